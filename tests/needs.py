"""What some tests need beyond the main install. Without it they are skipped, except in CI, where they fail."""

import os
import shutil
from contextlib import suppress

import pytest

from morphkey.base.extras import MissingExtraError

IN_CI = os.environ.get("CI") == "true"
_OPTIONAL_MODULES = {"cryptography", "distributed", "matplotlib", "playwright", "torch"}


def program(*names):
    """The path of the first of these programs that is installed."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if IN_CI else pytest.skip)(f"This needs {names[0]} on PATH.")
    return path


def symlink(target, link):
    """Windows lets few users make one, and Wine only pretends to."""
    with suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        (pytest.fail if IN_CI else pytest.skip)("This needs symbolic links.")


def missing_extra(error):
    """Why to skip a test that raised this, if it only lacks one of the project's extras."""
    while error and not IN_CI:
        if isinstance(error, ModuleNotFoundError) and error.name in _OPTIONAL_MODULES:
            return f"This needs {error.name}."
        if isinstance(error, MissingExtraError):
            return error.problem
        error = error.__cause__
    return None
