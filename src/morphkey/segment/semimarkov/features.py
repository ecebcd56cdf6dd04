"""The features of each possible morph and of each possible cut, hashed to rows of one table of weights."""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from morphkey.base.jit import compiled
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
from morphkey.segment.semimarkov.spelling import (
    CONSONANTS,
    LETTERS,
    LONGEST_MORPH,
    MIXER,
    SHAPE,
    Spans,
    Spelled,
    list_spans,
    stretch_hash,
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
_MORPH_FEATURES = 27
_CUT_FEATURES = len(_CUT_WINDOWS) + 9

_LONGEST_BY_SHAPE = 7

# Counts are compared on a log scale, on which one step is a factor of e ** (1 / 4).
_LEVELS = np.round(4 * np.log1p(np.arange(2048))).astype(np.uint8)


class Lattice(NamedTuple):
    """Some words, with the rows of weights that score each way to cut them. Row 0 stands for no feature."""

    firsts: NDArray[np.int64]
    lasts: NDArray[np.int64]
    spans: Spans
    morph_features: NDArray[np.uint32]
    """By span."""
    cut_features: NDArray[np.uint32]
    """By place."""
    evidence_rows: NDArray[np.uint32]
    """By start and size."""


class _Findings(NamedTuple):
    """The evidence on the stretch of each start and size."""

    rows: NDArray[np.uint32]
    levels: NDArray[np.int16]
    """How often other words hold the stretch."""


def describe(spelled: Spelled, evidence: Evidence, weight_rows: int) -> Lattice:
    spans, places = list_spans(spelled), len(spelled.inverse_powers)
    rows = np.full((places, LONGEST_MORPH + 1), len(evidence.keys), dtype=np.uint32)
    findings = _Findings(rows, np.zeros((places, LONGEST_MORPH + 2), dtype=np.int16))
    _look_up(spelled, evidence, findings)
    morphs = np.zeros((len(spans.starts), _MORPH_FEATURES), dtype=np.uint32)
    cuts = np.zeros((places, _CUT_FEATURES), dtype=np.uint32)
    shift = np.uint64(65 - weight_rows.bit_length())
    _describe_spelling(spelled, spans, evidence.table, findings, shift, morphs)
    _describe_evidence(spelled, spans, evidence.table, findings, morphs)
    _describe_cuts(spelled, evidence.table, findings, shift, cuts)
    return Lattice(spelled.firsts, spelled.lasts, spans, morphs, cuts, rows)


@compiled(nogil=True, _nrt=False)
def _look_up(spelled: Spelled, evidence: Evidence, findings: _Findings) -> None:
    sums, inverse_powers, (keys, table, buckets, shift) = spelled.sums[LETTERS], spelled.inverse_powers, evidence
    rows, levels = findings
    for word in range(len(spelled.firsts)):
        first, last = spelled.firsts[word], spelled.lasts[word]
        # A word of the corpus must not be evidence for itself, or new words would look unlike those in training.
        own = table[find_row(keys, buckets, shift, stretch_hash(sums, inverse_powers, first, last)), IS_WORD]
        for start in range(first - 1, last + 1):
            for size in range(1, min(LONGEST_MORPH, last + 1 - start) + 1):
                hashed = stretch_hash(sums, inverse_powers, start, start + size)
                rows[start, size] = find_row(keys, buckets, shift, hashed)
        # A second pass, with no search to wait for, lets the processor fetch many rows at once.
        for start in range(first - 1, last + 1):
            for size in range(1, min(LONGEST_COUNTED, last + 1 - start) + 1):
                levels[start, size] = _level(np.int64(table[rows[start, size], OCCURRENCES]) - own)


@register_jitable
def _level(count: Any) -> Any:
    return _LEVELS[max(0, count)] if count < 2048 else _LEVELS[min(count, LARGEST_COUNT) >> 5] + 14


@register_jitable
def _general(template: int, value: Any, detail: int) -> int:
    """The row of a feature with few values. These lie together at the table's start, where they stay in the cache."""
    return 1 + (template * 8 + detail) * 256 + (value & 255)


@register_jitable
def _fall(template: int, level: int, lower: int) -> int:
    return _general(template, (level - lower + 1) >> 1, 0)


@register_jitable
def _slot(template: int, hashed: Any, shift: Any) -> Any:
    """The row of a feature that holds a string."""
    return ((hashed * np.uint64(257) + np.uint64(template)) * MIXER) >> shift


@compiled(nogil=True, _nrt=False)
def _describe_evidence(
    spelled: Spelled, spans: Spans, table: NDArray[np.uint16], findings: _Findings, out: NDArray[np.uint32]
) -> None:
    """Features that carry over to morphs which the gold lacks. Most are told apart by the morph's length."""
    symbols, (rows, levels) = spelled.symbols, findings
    for word in range(len(spelled.firsts)):
        first, last = spelled.firsts[word], spelled.lasts[word]
        for span in range(spans.offsets[first], spans.offsets[last]):
            start, end = spans.starts[span], spans.ends[span]
            size, edges = end - start, (start == first) + 2 * (end == last)
            row, level, length = rows[start, size], levels[start, size], min(size, 6)
            prefixes, stems, suffixes = table[row, PREFIX], table[row, STEM], table[row, SUFFIX]
            as_stem, as_affix = np.int64(table[row, GUESSED_STEM]), np.int64(table[row, GUESSED_AFFIX])
            out[span, 0] = _general(0, min(size, 12), edges)
            out[span, 1] = _general(1, min(_level(np.int64(prefixes + stems + suffixes)) // 3, 6), length)
            out[span, 2] = _general(2, (prefixes > 0) + 2 * (stems > 0) + 4 * (suffixes > 0), length)
            out[span, 3] = _general(3, np.int64(table[row, SEEDED]), min(size, 3))
            out[span, 4] = _general(4, np.int64(table[row, IS_WORD]) if edges < 3 else 2, length)
            out[span, 5] = _general(5, min((level + 3) // 4, 5), length)
            out[span, 6] = _general(6, min(_level(as_stem) // 3, 8), length)
            out[span, 7] = _general(7, min(_level(as_affix) // 3, 8), length)
            # How seldom the stretch is a morph where it occurs.
            rarity = min(max(level + 8 - _level(as_stem + as_affix), 0) // 3, 9)
            out[span, 8] = _general(8, rarity if level else 10, length)
            out[span, 9] = _general(9, symbols[start - 1], length)
            out[span, 10] = _general(10, symbols[start], length)
            out[span, 11] = _general(11, symbols[end - 1], length)
            out[span, 12] = _general(12, symbols[end], length)
            if size > 2:
                # How much commoner the morph is than itself with a letter more, and rarer than with a letter less.
                out[span, 13] = _fall(13, level, levels[start - 1, size + 1])
                out[span, 14] = _fall(14, level, levels[start, size + 1])
                out[span, 15] = _fall(15, levels[start + 1, size - 1], level)
                out[span, 16] = _fall(16, levels[start, size - 1], level)


@compiled(nogil=True, _nrt=False)
def _describe_spelling(
    spelled: Spelled, spans: Spans, table: NDArray[np.uint16], findings: _Findings, shift: Any, out: NDArray[np.uint32]
) -> None:
    """Features of a morph's own letters. Most spans are long and new, and could only make the table larger."""
    letters, consonants, shapes = spelled.sums[LETTERS], spelled.sums[CONSONANTS], spelled.sums[SHAPE]
    inverse_powers = spelled.inverse_powers
    for word in range(len(spelled.firsts)):
        first, last = spelled.firsts[word], spelled.lasts[word]
        opening = stretch_hash(letters, inverse_powers, first, min(first + 2, last))
        ending = stretch_hash(letters, inverse_powers, max(last - 2, first), last)
        for span in range(spans.offsets[first], spans.offsets[last]):
            start, end = spans.starts[span], spans.ends[span]
            if table[findings.rows[start, end - start], IN_GOLD]:
                morph = stretch_hash(letters, inverse_powers, start, end)
                out[span, 17] = _slot(17, morph, shift)
                out[span, 18] = _slot(18, morph + np.uint64((start == first) + 2 * (end == last)), shift)
                out[span, 19] = _slot(19, morph * MIXER + opening, shift)
                out[span, 20] = _slot(20, morph * MIXER + ending, shift)
                out[span, 21] = _slot(21, stretch_hash(letters, inverse_powers, start - 1, end), shift)
                out[span, 22] = _slot(22, stretch_hash(letters, inverse_powers, start, end + 1), shift)
            if end - start <= _LONGEST_BY_SHAPE:
                out[span, 23] = _slot(23, stretch_hash(consonants, inverse_powers, start, end), shift)
                out[span, 24] = _slot(24, stretch_hash(shapes, inverse_powers, start, end), shift)
                if end - start > 2:
                    # Allomorphs often differ only in their first or last letter.
                    out[span, 25] = _slot(25, stretch_hash(letters, inverse_powers, start + 1, end), shift)
                    out[span, 26] = _slot(26, stretch_hash(letters, inverse_powers, start, end - 1), shift)


@compiled(nogil=True, _nrt=False)
def _describe_cuts(
    spelled: Spelled, table: NDArray[np.uint16], findings: _Findings, shift: Any, out: NDArray[np.uint32]
) -> None:
    views, inverse_powers, letters, (rows, levels) = spelled.sums, spelled.inverse_powers, spelled.sums[0], findings
    for word in range(len(spelled.firsts)):
        first, last = spelled.firsts[word], spelled.lasts[word]
        opening = stretch_hash(letters, inverse_powers, first, min(first + 2, last))
        ending = stretch_hash(letters, inverse_powers, max(last - 2, first), last)
        for place in range(first + 1, last):
            before, after = place - first, last - place
            back, ahead = min(before + 1, LONGEST_COUNTED - 1), min(after + 1, LONGEST_COUNTED - 1)
            out[place, 0] = _general(17, min(before, 8), 0)
            out[place, 1] = _general(18, min(after, 8), 0)
            head, tail = rows[first, min(before, LONGEST_MORPH)], rows[place, min(after, LONGEST_MORPH)]
            out[place, 2] = _general(19, np.int64(table[head, IS_WORD]), min(before, 5))
            out[place, 3] = _general(20, np.int64(table[tail, IS_WORD]), min(after, 5))
            # How unexpected the next letter is after the word's beginning, and the last one before its rest.
            out[place, 4] = _fall(21, levels[place - back, back], levels[place - back, back + 1])
            out[place, 5] = _fall(22, levels[place, ahead], levels[place - 1, ahead + 1])
            # Affixes at the two ends of a word often go together.
            out[place, 6] = _slot(56, stretch_hash(letters, inverse_powers, first, place) * MIXER + ending, shift)
            out[place, 7] = _slot(57, stretch_hash(letters, inverse_powers, place, last) * MIXER + opening, shift)
            out[place, 8] = _slot(58, stretch_hash(letters, inverse_powers, place, place + 2) * MIXER + opening, shift)
            for number in range(len(_CUT_WINDOWS)):
                left, right = place - _CUT_WINDOWS[number, 1], place + _CUT_WINDOWS[number, 2]
                if left >= first - 1 and right <= last + 1:
                    window = stretch_hash(views[_CUT_WINDOWS[number, 0]], inverse_powers, left, right)
                    out[place, 9 + number] = _slot(60 + number, window, shift)
