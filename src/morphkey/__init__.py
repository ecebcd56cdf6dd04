"""Predictive text that offers word parts, for languages whose words are too many to list."""

import lazy_loader

from morphkey.base.old_processors import check_processor

# The public names are listed in __init__.pyi. Each is imported on first use, so that the command line starts quickly.
_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name in __all__:
        check_processor()
    return _import_name(name)
