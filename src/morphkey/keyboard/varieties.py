"""What a build found of each kind of text in its corpus."""

from collections.abc import Sequence
from typing import NamedTuple


class VarietyFigures(NamedTuple):
    """The percentages and the gain are None where too little could be held out."""

    sources: Sequence[str]
    """Its files, the largest first."""
    words: int
    is_typical: bool
    is_second_language: bool
    importance: float
    """From 0 to 1: how much the keyboard is fitted to it."""
    saved: float | None = None
    word_list: float | None = None
    gain: float | None = None
    """The points that twice as much of it would add on such text, going by what less of it saves."""


def most_wanted(varieties: Sequence[VarietyFigures]) -> VarietyFigures | None:
    """The kind of text of which one more page would help most, if that was measured."""
    measured = [each for each in varieties if each.gain is not None and not each.is_second_language]
    return max(measured, key=lambda each: each.importance * (each.gain or 0) / each.words, default=None)
