"""Methods by name. Each is imported only when it is used."""

from importlib import import_module
from typing import cast

from morphkey.errors import InputError
from morphkey.segment.protocol import Method, TrainingData

_MODULES = {
    "adaptor": "adaptor",
    "crf": "semimarkov",
    "nms": "neural.nms",
    "ncrf": "neural.ncrf",
    "morfessor": "morfessor",
    "bpe": "subwords.bpe",
    "unigram": "subwords.unigram",
    "wordpiece": "subwords.wordpiece",
}
METHODS = tuple(_MODULES)


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}.", f"Choose auto, {', '.join(METHODS)}.")
    try:
        return cast(Method, import_module(f"morphkey.segment.{_MODULES[name]}"))
    except ModuleNotFoundError as error:
        if error.name != "torch":
            raise
        remedy = "Install it with: pip install 'morphkey[neural]'"
        raise InputError(f"The method {name} needs PyTorch.", remedy) from error


def choose_method(name: str, data: TrainingData) -> str:
    """Resolve `auto` to the best method for the data."""
    if name != "auto":
        return name
    return "crf" if data.gold else "adaptor"
