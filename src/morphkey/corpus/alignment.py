"""Carrying linguists' underlying morphs over to the word as it is written.

Each morph takes a stretch of the word, maybe an empty one, so that the edit distances add up to the least. The costs
follow what sound changes do: tones and accents change freely, sounds turn into similar ones, and most is lost or
added where morphs meet.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from morphkey.corpus.limits import MAX_ALIGNED_CHARACTERS
from morphkey.text.orthography import GRAPHEME, fold_look_alikes
from morphkey.text.segmentation import Cuts

_VOWELS = "aeiouyæøœɑɐɒɔəǝɛɜɨɪɯʉʊʌıаеёиоуыэюяәөүіαεηιουω"
_SIMILAR = (
    _VOWELS,
    *("bpfvwmɓ", "dtðþɗ", "gkqxɣhcɢχ'ʔ", "szcjʃʒß", "mnŋɲ", "lrłɬɾd", "yji", "wuo", "ts"),
    *("бпфвм", "дт", "гкӄқхғ", "сзшжчцщт", "мнӈң", "лрԓ", "йиьъ"),
)
_ACCENT, _VOWEL_CHANGE, _SIMILAR_SOUND, _OTHER_SOUND = 0.2, 0.8, 0.9, 1.45
_INSIDE = 1.1
# Of two sounds that meet, the first is lost more often than the second.
_LOST_AT_START, _LOST_AT_END = 0.85, 0.75
_ADDED_AT_EDGE, _PUNCTUATION, _LOST_MORPH = 0.9, 0.1, 0.6
_MOST_ADDED = 8
_BEAM = 4.0
# Below this share of letters in common, the morphs of another word would fit about as well.
_LEAST_LIKENESS = 0.55


class Alignment(NamedTuple):
    cuts: Cuts | None
    """None if the morphs say nothing sure of the word."""
    spelled: bool
    complete: bool = True
    """Whether every boundary between two morphs has a cut."""
    ends: tuple[int, ...] = ()
    """Where each morph ends, sure or not, if they do not spell the word."""


class _Letter(NamedTuple):
    whole: str
    base: str
    """Without accents."""
    is_sound: bool
    """Otherwise it is punctuation."""


def align(word: str, morphs: Sequence[str]) -> Alignment:
    """The cuts in `word` that its morphs, which are not empty, support."""
    if "".join(morphs) == word:
        return Alignment(tuple(accumulate(map(len, morphs[:-1]))), True)
    if max(len(word), sum(map(len, morphs))) > MAX_ALIGNED_CHARACTERS:
        return Alignment(None, False, False)
    return _align(word, tuple(morphs))


def stretch_ends(word: str, morphs: Sequence[str]) -> tuple[int, ...]:
    """Where in `word` each morph ends, however unlike it they are. Empty if they cannot be aligned at all."""
    if len(morphs) == 1:
        return (len(word),)
    found = align(word, morphs)
    return (*found.cuts, len(word)) if found.spelled and found.cuts else found.ends


@lru_cache(maxsize=50_000)
def _align(word: str, morphs: tuple[str, ...]) -> Alignment:
    graphemes = GRAPHEME.findall(word)
    offsets = [0, *accumulate(map(len, graphemes))]
    written = [_letter(grapheme) for grapheme in graphemes]
    underlying = [[_letter(grapheme) for grapheme in GRAPHEME.findall(morph)] for morph in morphs]
    if written == [letter for morph in underlying for letter in morph]:
        return Alignment(tuple(offsets[end] for end in accumulate(map(len, underlying[:-1]))), True)
    ends = _best_ends(written, underlying)
    stretches = [written[start:end] for start, end in pairwise((0, *ends))]
    shared = [_shared(morph, stretch) for morph, stretch in zip(underlying, stretches, strict=False)]
    present = [index for index, stretch in enumerate(stretches) if any(letter.is_sound for letter in stretch)]
    # A morph is recognised if half of it, and of its stretch, agree. One such morph fixes the cuts on both its sides.
    known = [
        2 * count >= max(len(morph), len(stretch)) - 0.5
        for count, morph, stretch in zip(shared, underlying, stretches, strict=False)
    ]
    cuts = tuple(offsets[ends[right - 1]] for left, right in pairwise(present) if known[left] or known[right])
    places = tuple(offsets[end] for end in ends)
    if not cuts or 2 * sum(shared) < _LEAST_LIKENESS * (len(written) + sum(map(len, underlying))):
        return Alignment(None, False, False, places)
    return Alignment(cuts, False, len(cuts) == len(morphs) - 1, places)


def _best_ends(written: list[_Letter], morphs: list[list[_Letter]]) -> tuple[int, ...]:
    """Where each morph's stretch ends. Empty if the word is far longer than its morphs."""
    paths: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    longest = max(map(len, morphs))
    for index, morph in enumerate(morphs):
        # A sound added between two morphs goes with the shorter, which is the affix.
        added = _ADDED_AT_EDGE + 0.02 * len(morph) / longest
        following: dict[int, tuple[float, tuple[int, ...]]] = {}
        for start, (cost, ends) in paths.items():
            stretch = written[start : start + len(morph) + _MOST_ADDED]
            for end, distance in enumerate(_distances(morph, stretch, added), start):
                if end not in following or cost + distance < following[end][0]:
                    following[end] = (cost + distance, (*ends, end))
        if index == len(morphs) - 1:
            return following.get(len(written), (0.0, ()))[1]
        least = min(cost for cost, _ in following.values())
        paths = {end: path for end, path in following.items() if path[0] < least + _BEAM}
    return ()


def _distances(morph: list[_Letter], stretch: list[_Letter], added: float) -> list[float]:
    """The edit distance from the morph to each beginning of the stretch."""
    # A hyphen in the word stays with the morph before it.
    row = [0.0, *accumulate(added if letter.is_sound else 2 * _PUNCTUATION for letter in stretch)]
    for place, letter in enumerate(morph, 1):
        is_last = place == len(morph)
        lost = _LOST_AT_END if is_last else _LOST_AT_START if place == 1 else _INSIDE
        lost, extra = lost if letter.is_sound else _PUNCTUATION, added if is_last else _INSIDE
        above, row = row, [cost := row[0] + lost]
        for other, diagonal, upper in zip(stretch, above, above[1:], strict=False):
            cost += extra if other.is_sound else _PUNCTUATION
            row.append(cost := min(cost, diagonal + _change(letter, other), upper + lost))
    row[0] += _LOST_MORPH
    return row


@lru_cache(maxsize=10_000)
def _change(underlying: _Letter, written: _Letter) -> float:
    if underlying.base == written.base:
        return 0.0 if underlying == written else _ACCENT
    if underlying.base in _VOWELS and written.base in _VOWELS:
        return _VOWEL_CHANGE
    if any(underlying.base in sounds and written.base in sounds for sounds in _SIMILAR):
        return _SIMILAR_SOUND
    return _OTHER_SOUND if underlying.base.isalnum() == written.base.isalnum() else 2 * _OTHER_SOUND


def _shared(morph: list[_Letter], stretch: list[_Letter]) -> float:
    """How many letters the two have in common, in order. A similar sound counts as a quarter."""
    row = [0.0] * (len(stretch) + 1)
    for letter in morph:
        above, row = row, [0.0]
        for column, other in enumerate(stretch):
            change = _change(letter, other)
            gain = 1.0 if change <= _ACCENT else 0.25 if change <= _SIMILAR_SOUND else 0.0
            row.append(max(above[column] + gain, above[column + 1], row[column]))
    return row[-1]


@lru_cache(maxsize=10_000)
def _letter(grapheme: str) -> _Letter:
    whole = unicodedata.normalize("NFD", fold_look_alikes(grapheme).lower()) or grapheme
    return _Letter(whole, whole[0], whole[0].isalnum() or whole[0] == "'")
