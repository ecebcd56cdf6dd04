"""The features of each span and each cut, as rows of one weight table (feature hashing: Weinberger et al., 2009).

Stored weights depend on all that is here, so a change needs a new version of the stored form.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import entry_point, inlined
from morphkey.base.processor import indexed_forward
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
    bucket_start,
    find_row,
    key_of,
    may_hold,
)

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
Packed = NDArray[np.int64]
"""Trained weights, with each row made one integer, so that one addition sums its four columns."""
_UNTRAINED: Packed = np.zeros(0, dtype=np.int64)


@indexed_forward
class Lattice(NamedTuple):
    """Some words, with the rows of weights that score each way to cut them. Row 0 stands for no feature."""

    firsts: NDArray[np.int64]
    lasts: NDArray[np.int64]
    spans: Spans
    morph_features: NDArray[Any]
    """By span and template."""
    cut_features: NDArray[Any]
    """By position and template."""
    evidence_rows: Rows
    """By start and size."""


@indexed_forward
class _Job(NamedTuple):
    """What the kernels that fill a lattice read and work in."""

    encoded: EncodedWords
    evidence: Evidence
    shift: Any
    """A hash that is shifted right by this is a row of weights."""
    levels: NDArray[np.int16]
    """By start and size: the level of the substring's count in other words."""
    sought: NDArray[np.uint64]
    """The start, size, key and row of each substring of one word that the evidence may hold."""


def build_lattice(encoded: EncodedWords, evidence: Evidence, weight_rows: int, packed: Packed = _UNTRAINED) -> Lattice:
    """Given `packed` weights, each span and cut gets one column in place of its features: the sum of their weights."""
    spans, positions = list_spans(encoded), len(encoded.inverse_powers)
    # Features and sums have one type here, so that the kernel is compiled once for both.
    morphs = np.zeros((len(spans.starts), 1 if len(packed) else len(_MORPH_SALTS)), dtype=np.int64)
    cuts = np.zeros((positions, 1 if len(packed) else len(_CUT_SALTS)), dtype=np.int64)
    rows = np.full((positions, LONGEST_MORPH + 1), len(evidence.keys), dtype=np.uint32)
    lattice = Lattice(encoded.firsts, encoded.lasts, spans, morphs, cuts, rows)
    levels = np.zeros((positions, LONGEST_MORPH + 2), dtype=np.int16)
    sought = np.empty((LONGEST_MORPH * ((encoded.lasts - encoded.firsts).max() + 2), 4), dtype=np.uint64)
    _fill(_Job(encoded, evidence, np.uint64(65 - weight_rows.bit_length()), levels, sought), packed, lattice)
    if len(packed):
        return lattice
    return lattice._replace(morph_features=morphs.astype(np.uint32), cut_features=cuts.astype(np.uint32))


@entry_point
def _fill(job: _Job, packed: Packed, lattice: Lattice) -> None:
    """One word is done before the next, while its rows of evidence are still in the processor's cache."""
    for word in range(len(lattice.firsts)):
        first, last = lattice.firsts[word], lattice.lasts[word]
        _look_up(job, lattice.evidence_rows, first, last)
        _add_form_features(job, packed, lattice, first, last)
        _add_count_features(job, packed, lattice, first, last)
        _add_cut_features(job, packed, lattice, first, last)


@inlined
def _look_up(job: _Job, rows: Rows, first: int, last: int) -> None:
    """Fill in `rows` and `job.levels`. Each pass reads one table, so the processor can fetch many items at once."""
    evidence, sought, count = job.evidence, job.sought, 0
    sums, inverse_powers = job.encoded.sums[LETTERS], job.encoded.inverse_powers
    for start in range(first - 1, last + 1):
        for size in range(1, min(LONGEST_MORPH, last + 1 - start) + 1):
            key = key_of(substring_hash(sums, inverse_powers, start, start + size))
            sought[count, 0], sought[count, 1], sought[count, 2] = start, size, key
            count += may_hold(evidence, key)
    for index in range(count):
        sought[index, 3] = bucket_start(evidence, sought[index, 2])
    for index in range(count):
        sought[index, 3] = find_row(evidence, sought[index, 2], sought[index, 3])
    # A word of the corpus must not be evidence for itself, or new words would look unlike those in training.
    key = key_of(substring_hash(sums, inverse_powers, first, last))
    own = evidence.table[find_row(evidence, key, bucket_start(evidence, key)), IS_WORD]
    for index in range(count):
        at, length, row = sought[index, 0], sought[index, 1], sought[index, 3]
        rows[at, length] = row
        job.levels[at, length] = _level(np.int64(evidence.table[row, OCCURRENCES]) - own) * (length <= LONGEST_COUNTED)


@inlined
def _level(count: Any) -> Any:
    return _LEVELS[max(0, count)] if count < 2048 else _LEVELS[min(count, LARGEST_COUNT) >> 5] + 14


@inlined
def _drop(level: int, lower: int) -> int:
    return (level - lower + 1) >> 1


@inlined
def _set(features: Any, column: int, row: Any, packed: Packed) -> None:
    if len(packed):
        features[0] += packed[row]
    else:
        features[column] = row


@inlined
def _dense(item: Any, template: int, value: Any, detail: int) -> None:
    """Set a feature that has few values. Such rows lie together at the table's start, and so stay in the cache."""
    (features, packed, salts), column = item[:3], _column(template)
    _set(features, column, np.uint64(1 + (salts[column] * 8 + detail) * 256 + (value & 255)), packed)


@inlined
def _hashed(item: Any, template: int, hashed: Any) -> None:
    """Set a feature that holds a string."""
    (features, packed, salts, shift), column = item, _column(template)
    _set(features, column, ((hashed * np.uint64(257) + np.uint64(salts[column])) * MIXER) >> shift, packed)


@inlined
def _column(template: int) -> int:
    """Numba 0.62 takes no member of an enumeration as an index."""
    return template + 0


@inlined
def _add_count_features(job: _Job, packed: Packed, lattice: Lattice, first: int, last: int) -> None:
    """Fill the `morph_features` that carry over to morphs which the gold lacks. Most are told apart by length."""
    encoded, table, levels = job.encoded, job.evidence.table, job.levels
    symbols, spans = encoded.symbols, lattice.spans
    for span in range(spans.offsets[first], spans.offsets[last]):
        start, end, morph = spans.starts[span], spans.ends[span], (lattice.morph_features[span], packed, _MORPH_SALTS)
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


@inlined
def _add_form_features(job: _Job, packed: Packed, lattice: Lattice, first: int, last: int) -> None:
    """Fill the `morph_features` of a morph's own letters. Long, new spans get none: they would only crowd the table."""
    encoded, table, shift = job.encoded, job.evidence.table, job.shift
    letters, consonants, shapes = encoded.sums[LETTERS], encoded.sums[CONSONANTS], encoded.sums[SHAPE]
    powers, spans = encoded.inverse_powers, lattice.spans
    opening = substring_hash(letters, powers, first, min(first + 2, last))
    ending = substring_hash(letters, powers, max(last - 2, first), last)
    for span in range(spans.offsets[first], spans.offsets[last]):
        start, end = spans.starts[span], spans.ends[span]
        morph = lattice.morph_features[span], packed, _MORPH_SALTS, shift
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


@inlined
def _add_cut_features(job: _Job, packed: Packed, lattice: Lattice, first: int, last: int) -> None:
    """Fill `cut_features` inside each word. The head is what stands before the cut, and the tail what follows it."""
    encoded, table, levels, shift = job.encoded, job.evidence.table, job.levels, job.shift
    letters, powers, rows = encoded.sums[LETTERS], encoded.inverse_powers, lattice.evidence_rows
    opening = substring_hash(letters, powers, first, min(first + 2, last))
    ending = substring_hash(letters, powers, max(last - 2, first), last)
    for at in range(first + 1, last):
        before, after, cut = at - first, last - at, (lattice.cut_features[at], packed, _CUT_SALTS, shift)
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
