"""What the gold says of morphemes, as arrays in which the search finds them by the hashes of their letters.

A *piece* is a morpheme with one of its spellings in words. A *rule* is a change at one end of a spelling that gives the
underlying form, such as dropping a last -i and adding -y.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

BASE = 0x2545F4914F6CDD1D
LONGEST_WORD = 100
POWERS = np.cumprod(np.r_[1, np.full(LONGEST_WORD, BASE)])
# In place of a morpheme's number: one that the gold lacks, and the edge of the word.
NEW, EDGE = -1, -2
NONE = -1
UNCHANGED = 0
"""The rule that changes nothing."""

MORPHEME = np.dtype([(name, np.int64) for name in ("form", "ending", "tag", "words", "leader", "follower")])
"""Its form's hash, that of its last letters, the hash of its gloss or else its form, the number of words that have it,
and the tags that most often come before and after it."""
PIECE = np.dtype([(name, np.int64) for name in ("morpheme", "rule", "words")])
RULE = np.dtype([(name, np.int64) for name in ("at_start", "dropped", "added", "added_size", "per_mille")])
"""The sizes of what it drops and adds, the hash of what it adds, and the share of all pieces that have it."""


class Rule(NamedTuple):
    at_start: bool
    dropped: str
    added: str

    @classmethod
    def between(cls, spelling: str, form: str) -> "Rule":
        start = _shared_start(spelling, form)
        end = _shared_start(spelling[::-1], form[::-1])
        if end > start:
            return cls(True, spelling[:-end], form[:-end])
        return cls(False, spelling[start:], form[start:])

    def applied(self, spelling: str) -> str:
        if self.at_start:
            return self.added + spelling[len(self.dropped) :]
        return spelling[: len(spelling) - len(self.dropped)] + self.added

    def trigger(self, spelling: str) -> str:
        """The letters that a spelling must begin or end with. Even a rule that only adds letters needs one."""
        size = max(1, len(self.dropped))
        return "\n" + spelling[:size] if self.at_start else spelling[-size:]


class Index(NamedTuple):
    """The values of a key are among those from `starts[bucket]` to `starts[bucket + 1]`, in their first order."""

    starts: Integers
    keys: Integers
    values: Integers

    @classmethod
    def of(cls, keys: Integers, values: Integers) -> "Index":
        size = 4 << len(keys).bit_length()
        buckets = (keys * BASE >> 32) & (size - 1)
        order = np.argsort(buckets, kind="stable")
        return cls(np.r_[0, np.cumsum(np.bincount(buckets, minlength=size))], keys[order], values[order])


class Inventory(NamedTuple):
    morphemes: NDArray[Any]
    pieces: NDArray[Any]
    rules: NDArray[Any]
    by_spelling: Index
    """Pieces. One without letters is found by a line break and the letter before it."""
    by_form: Index
    by_trigger: Index

    @classmethod
    def of(
        cls, morphemes: NDArray[Any], pieces: NDArray[Any], rules: NDArray[Any], spellings: Integers, triggers: Integers
    ) -> "Inventory":
        """`spellings` and `triggers` have rows of a hash, and the number of a piece or a rule."""
        spelled, known = spellings[pieces["words"][spellings[:, 1]] > 0], np.flatnonzero(morphemes["words"])
        by_form = Index.of(morphemes["form"][known], known)
        return cls(morphemes, pieces, rules, Index.of(*spelled.T), by_form, Index.of(*triggers.T))


class Letters(NamedTuple):
    """Words laid end to end."""

    codes: Integers
    starts: Integers

    @classmethod
    def of(cls, words: Sequence[str]) -> "Letters":
        codes = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
        return cls(codes.astype(np.int64), np.cumsum([0, *map(len, words)]))


def hashes(strings: Sequence[str]) -> Integers:
    """Polynomial ones, so that the hash of a changed stretch follows from that of the stretch."""
    codes, starts = Letters.of(strings)
    from_end = np.repeat(starts[1:], np.diff(starts)) - np.arange(len(codes)) - 1
    sums = np.r_[0, np.cumsum(codes * POWERS[np.minimum(from_end, LONGEST_WORD)])]
    return np.diff(sums[starts])


def spans(starts: Integers, sizes: Integers) -> Integers:
    """The numbers in each of these ranges, end to end."""
    return np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())


def _shared_start(first: str, second: str) -> int:
    shortest = min(len(first), len(second))
    return next((place for place in range(shortest) if first[place] != second[place]), shortest)
