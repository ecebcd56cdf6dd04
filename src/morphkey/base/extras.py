"""Libraries that only an extra installs."""

import sys
from importlib.util import find_spec

from morphkey.base.errors import InputError


class MissingExtraError(InputError):
    """A job needs libraries that the main install lacks."""


def require_extra(extra: str, job: str, *modules: str) -> None:
    """The remedy names this very Python and the extra's libraries, so it works however morphkey was installed."""
    if missing := [name for name in modules if find_spec(name) is None]:
        from importlib.metadata import requires

        lines = (line.partition(";") for line in requires("morphkey") or ())
        libraries = " ".join(f'"{library}"' for library, _, marker in lines if f"extra == '{extra}'" in marker)
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        remedy = f"Add morphkey[{extra}] by running this in a terminal: {python} -m pip install {libraries}"
        raise MissingExtraError(f"{job} needs {', '.join(missing)}.", remedy)
