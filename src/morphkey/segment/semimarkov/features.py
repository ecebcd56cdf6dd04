"""The features of each span and each cut, as rows of one weight table (feature hashing: Weinberger et al., 2009).

Stored weights depend on all that is here, so a change needs a new version of the stored form.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.semimarkov.encoding import (
    CONSONANTS,
    LETTERS,
    LONGEST_MORPH,
    MIXER,
    SHAPE,
    EncodedWords,
    Spans,
    list_spans,
    substring_hash,
)
from morphkey.segment.semimarkov.evidence import (
    GUESSED_AFFIX,
    GUESSED_STEM,
    IN_GOLD,
    IS_WORD,
    LARGEST_COUNT,
    LONGEST_COUNTED,
    OCCURRENCES,
    PREFIX,
    SEEDED,
    STEM,
    SUFFIX,
    Evidence,
    find_row,
)
from morphkey.segment.semimarkov.kernels import helper, kernel

# A template gives each span or cut at most one feature, in the column that its name stands for.
Morph = IntEnum(
    "Morph",
    "LENGTH GOLD_COUNT GOLD_ROLES SEEDED_ROLES IS_WORD FREQUENCY GUESSED_STEM GUESSED_AFFIX RARITY "
    "LETTER_BEFORE FIRST_LETTER LAST_LETTER LETTER_AFTER GROWN_LEFT GROWN_RIGHT SHRUNK_LEFT SHRUNK_RIGHT "
    "FORM WITH_EDGES WITH_OPENING WITH_ENDING WITH_LETTER_BEFORE WITH_LETTER_AFTER "
    "CONSONANTS SHAPE BUT_FIRST_LETTER BUT_LAST_LETTER",
    start=0,
)
Cut = IntEnum(
    "Cut",
    "HEAD_LENGTH TAIL_LENGTH HEAD_IS_WORD TAIL_IS_WORD NEXT_SURPRISAL PREVIOUS_SURPRISAL "
    "HEAD_WITH_ENDING TAIL_WITH_OPENING NEXT_WITH_OPENING FIRST_WINDOW",
    start=0,
)

# A window is a view, and how many letters it takes in on the left and on the right of a cut.
_CUT_WINDOWS = np.array(
    [
        *[(LETTERS, size, 0) for size in range(6)],
        *[(LETTERS, 0, size) for size in range(1, 6)],
        *[(LETTERS, left, right) for left, right in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)]],
        *[(CONSONANTS, left, right) for left, right in [(3, 0), (0, 3), (4, 0), (0, 4), (2, 2)]],
        *[(SHAPE, size, size) for size in (1, 2, 3)],
    ]
)
# By column, the number that keeps a template's rows apart from those of the others.
_MORPH_SALTS = np.arange(len(Morph))
_CUT_SALTS = np.r_[17:23, 56:59, 60 : 60 + len(_CUT_WINDOWS)]

_LONGEST_BY_SHAPE = 7

# Counts are compared on a log scale, on which one step is a factor of e ** (1 / 4).
_LEVELS = np.round(4 * np.log1p(np.arange(2048))).astype(np.uint8)

Rows = NDArray[np.uint32]


class Lattice(NamedTuple):
    """Some words, with the rows of weights that score each way to cut them. Row 0 stands for no feature."""

    firsts: NDArray[np.int64]
    lasts: NDArray[np.int64]
    spans: Spans
    morph_features: Rows
    """By span and template."""
    cut_features: Rows
    """By position and template."""
    evidence_rows: Rows
    """By start and size."""


def build_lattice(encoded: EncodedWords, evidence: Evidence, weight_rows: int) -> Lattice:
    spans, positions = list_spans(encoded), len(encoded.inverse_powers)
    morphs = np.zeros((len(spans.starts), len(_MORPH_SALTS)), dtype=np.uint32)
    cuts = np.zeros((positions, len(_CUT_SALTS)), dtype=np.uint32)
    rows = np.full((positions, LONGEST_MORPH + 1), len(evidence.keys), dtype=np.uint32)
    levels = np.zeros((positions, LONGEST_MORPH + 2), dtype=np.int16)
    lattice = Lattice(encoded.firsts, encoded.lasts, spans, morphs, cuts, rows)
    shift = np.uint64(65 - weight_rows.bit_length())
    _look_up(encoded, evidence, rows, levels)
    _add_form_features(encoded, evidence.table, shift, lattice)
    _add_count_features(encoded, evidence.table, levels, lattice)
    _add_cut_features(encoded, evidence.table, levels, shift, lattice)
    return lattice


@kernel
def _look_up(encoded: EncodedWords, evidence: Evidence, rows: Rows, levels: NDArray[np.int16]) -> None:
    """Fill in, by start and size, each substring's row of evidence and the level of its count in other words."""
    sums, inverse_powers = encoded.sums[LETTERS], encoded.inverse_powers
    for word in range(len(encoded.firsts)):
        first, last = encoded.firsts[word], encoded.lasts[word]
        # A word of the corpus must not be evidence for itself, or new words would look unlike those in training.
        own = evidence.table[find_row(evidence, substring_hash(sums, inverse_powers, first, last)), IS_WORD]
        for start in range(first - 1, last + 1):
            for size in range(1, min(LONGEST_MORPH, last + 1 - start) + 1):
                rows[start, size] = find_row(evidence, substring_hash(sums, inverse_powers, start, start + size))
        # A second pass, with no search to wait for, lets the processor fetch many rows at once.
        for start in range(first - 1, last + 1):
            for size in range(1, min(LONGEST_COUNTED, last + 1 - start) + 1):
                levels[start, size] = _level(np.int64(evidence.table[rows[start, size], OCCURRENCES]) - own)


@helper
def _level(count: Any) -> Any:
    return _LEVELS[max(0, count)] if count < 2048 else _LEVELS[min(count, LARGEST_COUNT) >> 5] + 14


@helper
def _drop(level: int, lower: int) -> int:
    return (level - lower + 1) >> 1


@helper
def _dense(item: Any, column: int, value: Any, detail: int) -> None:
    """Set a feature that has few values. Such rows lie together at the table's start, and so stay in the cache."""
    features, salts = item[:2]
    features[column] = 1 + (salts[column] * 8 + detail) * 256 + (value & 255)


@helper
def _hashed(item: Any, column: int, hashed: Any) -> None:
    """Set a feature that holds a string."""
    features, salts, shift = item
    features[column] = ((hashed * np.uint64(257) + np.uint64(salts[column])) * MIXER) >> shift


@kernel
def _add_count_features(
    encoded: EncodedWords, table: NDArray[np.uint16], levels: NDArray[np.int16], lattice: Lattice
) -> None:
    """Fill the `morph_features` that carry over to morphs which the gold lacks. Most are told apart by length."""
    symbols, spans = encoded.symbols, lattice.spans
    for word in range(len(encoded.firsts)):
        first, last = encoded.firsts[word], encoded.lasts[word]
        for span in range(spans.offsets[first], spans.offsets[last]):
            start, end, morph = spans.starts[span], spans.ends[span], (lattice.morph_features[span], _MORPH_SALTS)
            size, edges = end - start, (start == first) + 2 * (end == last)
            row, level, length = lattice.evidence_rows[start, size], levels[start, size], min(size, 6)
            prefixes, stems, suffixes = table[row, PREFIX], table[row, STEM], table[row, SUFFIX]
            as_stem, as_affix = np.int64(table[row, GUESSED_STEM]), np.int64(table[row, GUESSED_AFFIX])
            _dense(morph, Morph.LENGTH, min(size, 12), edges)
            _dense(morph, Morph.GOLD_COUNT, min(_level(np.int64(prefixes) + stems + suffixes) // 3, 6), length)
            _dense(morph, Morph.GOLD_ROLES, (prefixes > 0) + 2 * (stems > 0) + 4 * (suffixes > 0), length)
            _dense(morph, Morph.SEEDED_ROLES, np.int64(table[row, SEEDED]), min(size, 3))
            _dense(morph, Morph.IS_WORD, np.int64(table[row, IS_WORD]) if edges < 3 else 2, length)
            _dense(morph, Morph.FREQUENCY, min((level + 3) // 4, 5), length)
            _dense(morph, Morph.GUESSED_STEM, min(_level(as_stem) // 3, 8), length)
            _dense(morph, Morph.GUESSED_AFFIX, min(_level(as_affix) // 3, 8), length)
            # How seldom the substring is a morph where it occurs.
            rarity = min(max(level + 8 - _level(as_stem + as_affix), 0) // 3, 9)
            _dense(morph, Morph.RARITY, rarity if level else 10, length)
            _dense(morph, Morph.LETTER_BEFORE, symbols[start - 1], length)
            _dense(morph, Morph.FIRST_LETTER, symbols[start], length)
            _dense(morph, Morph.LAST_LETTER, symbols[end - 1], length)
            _dense(morph, Morph.LETTER_AFTER, symbols[end], length)
            if size > 2:
                # How much commoner the morph is than itself with a letter more, and rarer than with a letter less.
                _dense(morph, Morph.GROWN_LEFT, _drop(level, levels[start - 1, size + 1]), 0)
                _dense(morph, Morph.GROWN_RIGHT, _drop(level, levels[start, size + 1]), 0)
                _dense(morph, Morph.SHRUNK_LEFT, _drop(levels[start + 1, size - 1], level), 0)
                _dense(morph, Morph.SHRUNK_RIGHT, _drop(levels[start, size - 1], level), 0)


@kernel
def _add_form_features(encoded: EncodedWords, table: NDArray[np.uint16], shift: Any, lattice: Lattice) -> None:
    """Fill the `morph_features` of a morph's own letters. Long, new spans get none: they would only crowd the table."""
    letters, consonants, shapes = encoded.sums[LETTERS], encoded.sums[CONSONANTS], encoded.sums[SHAPE]
    powers, spans = encoded.inverse_powers, lattice.spans
    for word in range(len(encoded.firsts)):
        first, last = encoded.firsts[word], encoded.lasts[word]
        opening = substring_hash(letters, powers, first, min(first + 2, last))
        ending = substring_hash(letters, powers, max(last - 2, first), last)
        for span in range(spans.offsets[first], spans.offsets[last]):
            start, end = spans.starts[span], spans.ends[span]
            morph = lattice.morph_features[span], _MORPH_SALTS, shift
            if table[lattice.evidence_rows[start, end - start], IN_GOLD]:
                form = substring_hash(letters, powers, start, end)
                _hashed(morph, Morph.FORM, form)
                _hashed(morph, Morph.WITH_EDGES, form + np.uint64((start == first) + 2 * (end == last)))
                _hashed(morph, Morph.WITH_OPENING, form * MIXER + opening)
                _hashed(morph, Morph.WITH_ENDING, form * MIXER + ending)
                _hashed(morph, Morph.WITH_LETTER_BEFORE, substring_hash(letters, powers, start - 1, end))
                _hashed(morph, Morph.WITH_LETTER_AFTER, substring_hash(letters, powers, start, end + 1))
            if end - start <= _LONGEST_BY_SHAPE:
                _hashed(morph, Morph.CONSONANTS, substring_hash(consonants, powers, start, end))
                _hashed(morph, Morph.SHAPE, substring_hash(shapes, powers, start, end))
                if end - start > 2:
                    # Allomorphs often differ only in their first or last letter.
                    _hashed(morph, Morph.BUT_FIRST_LETTER, substring_hash(letters, powers, start + 1, end))
                    _hashed(morph, Morph.BUT_LAST_LETTER, substring_hash(letters, powers, start, end - 1))


@kernel
def _add_cut_features(
    encoded: EncodedWords, table: NDArray[np.uint16], levels: NDArray[np.int16], shift: Any, lattice: Lattice
) -> None:
    """Fill `cut_features` inside each word. The head is what stands before the cut, and the tail what follows it."""
    letters, powers, rows = encoded.sums[LETTERS], encoded.inverse_powers, lattice.evidence_rows
    for word in range(len(encoded.firsts)):
        first, last = encoded.firsts[word], encoded.lasts[word]
        opening = substring_hash(letters, powers, first, min(first + 2, last))
        ending = substring_hash(letters, powers, max(last - 2, first), last)
        for at in range(first + 1, last):
            before, after, cut = at - first, last - at, (lattice.cut_features[at], _CUT_SALTS, shift)
            back, ahead = min(before + 1, LONGEST_COUNTED - 1), min(after + 1, LONGEST_COUNTED - 1)
            head, tail = rows[first, min(before, LONGEST_MORPH)], rows[at, min(after, LONGEST_MORPH)]
            _dense(cut, Cut.HEAD_LENGTH, min(before, 8), 0)
            _dense(cut, Cut.TAIL_LENGTH, min(after, 8), 0)
            _dense(cut, Cut.HEAD_IS_WORD, np.int64(table[head, IS_WORD]), min(before, 5))
            _dense(cut, Cut.TAIL_IS_WORD, np.int64(table[tail, IS_WORD]), min(after, 5))
            _dense(cut, Cut.NEXT_SURPRISAL, _drop(levels[at - back, back], levels[at - back, back + 1]), 0)
            _dense(cut, Cut.PREVIOUS_SURPRISAL, _drop(levels[at, ahead], levels[at - 1, ahead + 1]), 0)
            # Affixes at the two ends of a word often go together.
            _hashed(cut, Cut.HEAD_WITH_ENDING, substring_hash(letters, powers, first, at) * MIXER + ending)
            _hashed(cut, Cut.TAIL_WITH_OPENING, substring_hash(letters, powers, at, last) * MIXER + opening)
            _hashed(cut, Cut.NEXT_WITH_OPENING, substring_hash(letters, powers, at, at + 2) * MIXER + opening)
            for number in range(len(_CUT_WINDOWS)):
                view, left, right = _CUT_WINDOWS[number]
                if at - left >= first - 1 and at + right <= last + 1:
                    window = substring_hash(encoded.sums[view], powers, at - left, at + right)
                    _hashed(cut, Cut.FIRST_WINDOW + number, window)
