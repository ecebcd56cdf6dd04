"""Methods by name. Each is imported only when it is used."""

import logging
from collections.abc import Collection, Mapping
from importlib import import_module
from typing import cast

from morphkey.base.errors import InputError
from morphkey.segment.gold import usable_analyses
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
_SUPERVISED = ("crf", "nms", "ncrf")
_TAKERS = {
    **dict.fromkeys(("grammar", "sweeps", "chains", "cascaded", "min_letters", "max_letters"), ("adaptor",)),
    **dict.fromkeys(("preset", "ensemble"), ("nms", "ncrf")),
    "vocabulary_size": ("bpe", "unigram", "wordpiece"),
}
# Below 40 words cut in the gold, an adaptor grammar that is held to them beats the CRF, given text to learn from.
_ENOUGH_CUT_WORDS, _FEWEST_CUT_WORDS, _ENOUGH_TEXT_WORDS = 40, 10, 1000
_FEW_CUT_WORDS = 100

_log = logging.getLogger(__name__)


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}.", f"Choose auto, {', '.join(METHODS)}.")
    try:
        return cast(Method, import_module(f"morphkey.segment.{_MODULES[name]}"))
    except ModuleNotFoundError as error:
        if error.name != "torch":
            raise
        remedy = 'Install it with: pip install "morphkey[neural]"'
        raise InputError(f"The method {name} needs PyTorch.", remedy) from error


def choose_method(name: str, data: TrainingData) -> str:
    """Resolve `auto` to the best method for the data, and say what is wrong with the gold or lacking in it."""
    for finding in data.findings:
        _log.warning("%s", finding)
    cut_words = len({analysis.word for analysis in usable_analyses(data) if analysis.cuts})
    needed = _ENOUGH_CUT_WORDS if len(data.words) >= _ENOUGH_TEXT_WORDS else _FEWEST_CUT_WORDS
    chosen = name if name != "auto" else "crf" if cut_words >= needed else "adaptor"
    if 0 < cut_words < _FEW_CUT_WORDS and (name == "auto" or name in _SUPERVISED):
        outcome = (
            "so expect many wrong cuts"
            if chosen in _SUPERVISED
            else "too few to learn from, so morphs are learned from the text and those words guide it"
        )
        remedy = "A few hundred work well, and `morphkey review` chooses the most useful."
        _log.warning("Words cut in the gold: only %d, %s. %s", cut_words, outcome, remedy)
    return chosen


def warn_of_unused_settings(methods: Collection[str], settings: Mapping[str, object]) -> None:
    for name, takers in _TAKERS.items():
        if settings.get(name) is not None and set(takers).isdisjoint(methods):
            option = name.replace("_", "-")
            _log.warning("--%s had no effect: it is for %s, not %s.", option, ", ".join(takers), ", ".join(methods))
