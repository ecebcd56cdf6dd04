"""What the raw text, the gold and the affix list say of each string of letters."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import inlined
from morphkey.base.processor import indexed_forward
from morphkey.corpus.corpus import Affix, Role
from morphkey.segment.semimarkov.encoding import LETTERS, EncodedWords, encode, substring_hash

ROLES: tuple[Role, ...] = get_args(Role)
PREFIX, STEM, SUFFIX = range(3)

# Columns. The first three count the gold words that use the string in each role, and IN_GOLD says whether any does.
# SEEDED has a bit for each role that the affix list gives it. The guesses are how often the words of the raw text seem
# to use it, in quarters.
IN_GOLD, SEEDED, IS_WORD, GUESSED_STEM, GUESSED_AFFIX, OCCURRENCES = range(3, 9)
LONGEST_COUNTED = 12
LARGEST_COUNT = 2**16 - 1

# The sieve reads so many more bits of a key than the buckets do.
_SIEVE_BITS = 2
_LEAST_COUNT = 2
_MOST_COUNTED = 500_000


@indexed_forward
class Evidence(NamedTuple):
    keys: NDArray[np.uint32]
    """The strings' hashes, in order."""
    table: NDArray[np.uint16]
    """A row for each key, and a last row of zeros for all other strings."""
    buckets: NDArray[np.uint32]
    """The first row whose key, shifted right by `shift`, is at least the index."""
    shift: int
    sieve: NDArray[np.uint8]
    """A bit for each value of a key's first bits. It stays in the processor's cache, and tells most absent keys."""

    @classmethod
    def of(cls, keys: NDArray[np.uint32], table: NDArray[np.uint16]) -> "Evidence":
        bits = len(keys).bit_length()
        sizes = np.bincount(keys >> (32 - bits), minlength=2**bits)
        occurs = np.zeros(2 ** (bits + _SIEVE_BITS), dtype=np.bool_)
        occurs[keys >> (32 - bits - _SIEVE_BITS)] = True
        buckets = np.r_[0, np.cumsum(sizes)].astype(np.uint32)
        return cls(keys, table, buckets, 32 - bits, np.packbits(occurs, bitorder="little"))

    def with_guesses(self, uses: NDArray[np.float64]) -> "Evidence":
        """A copy, given how often the raw text seems to use each row as a stem and as an affix."""
        table = self.table.copy()
        table[:-1, [GUESSED_STEM, GUESSED_AFFIX]] = np.minimum(np.round(4 * uses[:-1]), LARGEST_COUNT)
        return self._replace(table=table)

    def rows(self, strings: Sequence[str]) -> NDArray[np.int64]:
        """The rows of strings that were given to `gather_evidence`."""
        return np.searchsorted(self.keys, _whole_keys(encode(strings, "")))


@inlined
def key_of(hashed: Any) -> Any:
    return hashed >> np.uint64(32)


@inlined
def may_hold(evidence: Evidence, key: Any) -> Any:
    bit = np.int64(key) >> (evidence.shift - _SIEVE_BITS)
    return (evidence.sieve[bit >> 3] >> (bit & 7)) & 1


@inlined
def bucket_start(evidence: Evidence, key: Any) -> Any:
    return evidence.buckets[np.int64(key) >> evidence.shift]


@inlined
def find_row(evidence: Evidence, key: Any, start: Any) -> int:
    """Search from the start of the key's bucket."""
    row: Any = np.int64(start)
    keys, last = evidence.keys, len(evidence.keys) - 1
    # Few keys are third in their bucket, so two steps without a branch leave the processor little to mispredict.
    for _ in range(2):
        row += keys[min(row, last)] < key
    while row < last and keys[row] < key:
        row += 1
    return int(row) if keys[min(row, last)] == key else len(keys)


def gather_evidence(words: Sequence[str], morphs: Sequence[tuple[str, int]], affixes: Sequence[Affix]) -> Evidence:
    """`words` are the corpus's distinct words; `morphs` are those of each distinct gold word, with their roles."""
    encoded = encode(words, "")
    counted, counts = _count_substrings(encoded)
    forms = [form for form, _ in morphs] + [affix.form for affix in affixes]
    word_keys, form_keys = _whole_keys(encoded), _whole_keys(encode(forms, ""))
    keys = np.unique(np.concatenate([counted, word_keys, form_keys]))
    table = np.zeros((len(keys) + 1, OCCURRENCES + 1), dtype=np.int64)
    table[np.searchsorted(keys, counted), OCCURRENCES] = counts
    table[np.searchsorted(keys, word_keys), IS_WORD] = 1
    rows = np.searchsorted(keys, form_keys)
    np.add.at(table, (rows[: len(morphs)], np.array([role for _, role in morphs], dtype=int)), 1)
    table[rows[: len(morphs)], IN_GOLD] = 1
    for row, affix in zip(rows[len(morphs) :], affixes, strict=True):
        table[row, SEEDED] |= 1 << ROLES.index(affix.role)
    return Evidence.of(keys, np.minimum(table, LARGEST_COUNT).astype(np.uint16))


def _count_substrings(encoded: EncodedWords) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The keys and counts of the substrings that recur, with or without the edges of their words."""
    sizes = encoded.lasts - encoded.firsts + 1
    starts, limits = np.arange(sizes.sum()), np.repeat(encoded.lasts + 1, sizes)
    found = []
    for size in range(1, LONGEST_COUNTED + 1):
        starts = starts[starts + size <= limits[starts]]
        found.append(_keys(encoded, starts, starts + size))
    keys, counts = np.unique(np.concatenate(found), return_counts=True)
    least = _LEAST_COUNT
    while np.count_nonzero(counts >= least) > _MOST_COUNTED:
        least += 1
    return keys[counts >= least], counts[counts >= least]


def _whole_keys(encoded: EncodedWords) -> NDArray[np.uint32]:
    return _keys(encoded, encoded.firsts, encoded.lasts)


def _keys(encoded: EncodedWords, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.uint32]:
    return key_of(substring_hash(encoded.sums[LETTERS], encoded.inverse_powers, starts, ends)).astype(np.uint32)
