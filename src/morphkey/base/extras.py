"""Libraries that only an extra installs."""

import sys
from importlib.util import find_spec

from morphkey.base.errors import InputError


class MissingExtraError(InputError):
    """A job needs libraries that the main install lacks."""


def this_python() -> str:
    """As it is typed in a terminal."""
    return f'"{sys.executable}"' if " " in sys.executable else sys.executable


def require_extra(extra: str, job: str, *modules: str) -> None:
    """The remedy names this very Python and the extra's libraries, so it works however morphkey was installed."""
    if missing := [name for name in modules if find_spec(name) is None]:
        from importlib.metadata import requires

        lines = (line.partition(";") for line in requires("morphkey") or ())
        libraries = " ".join(f'"{library}"' for library, _, marker in lines if f"extra == '{extra}'" in marker)
        remedy = f"Add morphkey[{extra}] by running this in a terminal: {this_python()} -m pip install {libraries}"
        raise MissingExtraError(f"{job} needs {', '.join(missing)}.", remedy)
