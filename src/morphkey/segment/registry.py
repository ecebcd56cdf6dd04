"""Methods by name. Each is imported only when it is used."""

from importlib import import_module
from typing import cast

from morphkey.errors import InputError
from morphkey.segment.protocol import Method, TrainingData

METHODS = ("adaptor", "crf", "nms", "ncrf", "morfessor", "bpe", "unigram", "wordpiece")


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}.", f"Choose auto, {', '.join(METHODS)}.")
    return cast(Method, import_module(f"morphkey.segment.{name}"))


def choose_method(name: str, data: TrainingData) -> str:
    """Resolve `auto` to the best method for the data."""
    if name != "auto":
        return name
    return "crf" if data.gold else "morfessor"
