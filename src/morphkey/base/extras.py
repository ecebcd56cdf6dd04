"""Libraries that only an extra installs."""

from importlib.util import find_spec

from morphkey.base.errors import InputError


def require_extra(extra: str, job: str, *modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise InputError(f"{job} needs {', '.join(missing)}.", f'Run `pip install "morphkey[{extra}]"`.')
