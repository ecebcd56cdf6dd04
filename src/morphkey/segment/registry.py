"""Methods by name. Each is imported only when it is used."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from importlib import import_module
from typing import cast

from morphkey.base.errors import InputError
from morphkey.base.extras import require_extra
from morphkey.base.findings import Finding, warn
from morphkey.segment.gold import usable_analyses
from morphkey.segment.protocol import Method, TrainingData
from morphkey.segment.settings import OWNERS

_MODULES = {
    "adaptor": "adaptor.segmenter",
    "crf": "semimarkov.learning",
    "nms": "neural.nms",
    "ncrf": "neural.ncrf",
    "morfessor": "morfessor",
    "bpe": "subwords.bpe",
    "unigram": "subwords.unigram",
    "wordpiece": "subwords.wordpiece",
}
METHODS = tuple(_MODULES)
_SUPERVISED = ("crf", "nms", "ncrf")
# From so many words cut in the gold, the CRF beats an adaptor grammar that is held to them.
_ENOUGH, _ENOUGH_WITH_LITTLE_TEXT = 25, 10
_LITTLE_TEXT_WORDS, _FEW_CUT_WORDS = 200, 100


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}.", f"Choose auto, {', '.join(METHODS)}.")
    if name in ("nms", "ncrf"):
        require_extra("neural", f"The method {name}", "torch")
    return cast(Method, import_module(f"morphkey.segment.{_MODULES[name]}"))


def choose_method(name: str, data: TrainingData) -> str:
    """Resolve `auto` to the best method for the data, and say what is wrong with the gold or lacking in it."""
    for finding in data.findings:
        warn(finding)
    cut_words = len({analysis.word for analysis in usable_analyses(data) if analysis.cuts})
    needed = _ENOUGH_WITH_LITTLE_TEXT if len(data.words) < _LITTLE_TEXT_WORDS else _ENOUGH
    chosen = name if name != "auto" else "crf" if cut_words >= needed else "adaptor"
    if 0 < cut_words < _FEW_CUT_WORDS and (name == "auto" or name in _SUPERVISED):
        outcome = (
            "so expect many wrong cuts"
            if chosen in _SUPERVISED
            else "too few to learn from, so morphs are learned from the text and those words guide it"
        )
        remedy = "A few hundred work well, and `morphkey review` chooses the most useful."
        warn(Finding("little gold", f"Words cut in the gold: only {cut_words}, {outcome}.", remedy))
    return chosen


def warn_of_unused_settings(methods: Collection[str], settings: Mapping[str, object]) -> None:
    for owner in (owner for owner in OWNERS if set(owner.methods).isdisjoint(methods)):
        for name in (field.name.replace("_", " ") for field in fields(owner) if settings.get(field.name) is not None):
            takers = f"{', '.join(owner.methods)}, not {', '.join(methods)}"
            warn(Finding("unused setting", f"The setting “{name}” had no effect: it is for {takers}."))
