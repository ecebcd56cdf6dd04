"""Predictive text that offers word parts, for languages whose words are too many to list."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Type checkers read the names here. At run time each is imported on first use, so that `--help` stays quick.
if TYPE_CHECKING:
    from morphkey.corpus.options import ReadOptions as ReadOptions
    from morphkey.corpus.published import download_corpus as download_corpus
    from morphkey.corpus.sources import Text as Text
    from morphkey.corpus.writing import convert as convert
    from morphkey.errors import InputError as InputError
    from morphkey.inspecting import inspect as inspect
    from morphkey.inspecting import inspect_model as inspect_model
    from morphkey.model import Model as Model
    from morphkey.model import load as load
    from morphkey.studying import run_study as run_study
    from morphkey.text.segmentation import Segmentation as Segmentation
    from morphkey.training import train_segmenter as train_segmenter

_HOMES = {
    "InputError": "errors",
    "Model": "model",
    "ReadOptions": "corpus.options",
    "Segmentation": "text.segmentation",
    "Text": "corpus.sources",
    "convert": "corpus.writing",
    "download_corpus": "corpus.published",
    "inspect": "inspecting",
    "inspect_model": "inspecting",
    "load": "model",
    "run_study": "studying",
    "train_segmenter": "training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'morphkey' has no attribute {name!r}")
    return getattr(import_module(f"morphkey.{_HOMES[name]}"), name)
