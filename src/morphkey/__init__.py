"""Predictive text that offers word parts, for languages whose words are too many to list."""

import lazy_loader

# The public names are listed in __init__.pyi. Each is imported on first use, so that the command line starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
