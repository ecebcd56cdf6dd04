"""Accents that are one and the same mark in two conventions, as the macron and the circumflex are in Cree."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import regex

from morphkey.text.sampling import spread

LENGTH_MARKS = "\u0304\u0302"
"""The macron and the circumflex."""

_ACCENT = regex.compile("[\u0300-\u036f]")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_MOST_ACCENTS = 8
_SAMPLED_LINES = 20_000


def infer_alike_accents(lines: Sequence[str]) -> str:
    """The accents that are alike, the commonest first. A length mark that the corpus lacks is like the one it has."""
    sample = spread(lines, _SAMPLED_LINES)
    decomposed = [unicodedata.normalize("NFD", line.lower()) for line in sample if not line.isascii()]
    in_lines = [Counter(_ACCENT.findall(line)) for line in decomposed]
    uses = Counter(accent for line in in_lines for accent in line.elements())
    words = set(_WORD.findall(" ".join(decomposed)))
    in_words = [Counter(found) for word in words if len(found := _ACCENT.findall(word)) > 1]
    alike = ""
    for usual, other in combinations([accent for accent, _ in uses.most_common(_MOST_ACCENTS)], 2):
        keep_apart = _keep_apart(usual, other, in_lines) or _keep_apart(usual, other, in_words)
        if alike[:1] in ("", usual) and keep_apart and _spell_same_words(usual, other, words):
            alike = (alike or usual) + other
    present, absent = sorted(LENGTH_MARKS, key=uses.__getitem__, reverse=True)
    if uses[present] > len(sample) / 50 and not uses[absent] and (present in alike or not alike):
        return (alike or present) + absent
    return alike


def _keep_apart(first: str, second: str, in_texts: list[Counter[str]]) -> bool:
    """Accents that mean different things, such as tones, meet in one line or word. Conventions do not."""
    kinds = Counter((text[first] > 0, text[second] > 0) for text in in_texts if text[first] + text[second] > 1)
    fewer = min(kinds[True, False], kinds[False, True])
    return fewer >= 2 and kinds[True, True] <= 0.2 * fewer


def _spell_same_words(usual: str, other: str, words: set[str]) -> bool:
    """The accents of two languages keep apart too."""
    have_twins = [word.replace(other, usual) in words for word in words if other in word]
    return sum(have_twins) > 0.03 * len(have_twins)
