"""A number for each substring that matters, so that looking one up in a cache or a lexicon is an array index."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.tags import word_starts

# The empty string, and every substring that has no number. It never has any mass.
UNLISTED = 0
TOKEN_BITS = 21

Integers = NDArray[np.int64]


class Tokens(NamedTuple):
    """Strings laid end to end, as code points."""

    codes: Integers
    starts: Integers
    """Where each string starts, and then where the last one ends."""

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Tokens":
        codes = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), dtype="<u4").astype(np.int64)
        return cls(codes, word_starts(strings))

    def room(self) -> Integers:
        """How many tokens there are from each one to the end of its string."""
        return np.repeat(self.starts[1:], np.diff(self.starts)) - np.arange(len(self.codes))


def letters_among(starts: Integers, before: str, after: str) -> NDArray[np.bool_]:
    """Which tokens are no edges, if each word stands between `before` and `after`, of one token or none."""
    letters = np.ones(starts[-1], dtype=np.bool_)
    letters[starts[:-1]] &= not before
    letters[starts[1:] - 1] &= not after
    return letters


class Yields(NamedTuple):
    """Numbers rise with length, and then follow the alphabet."""

    numbers: NDArray[np.int32]
    first: Integers
    """The substring of `length` tokens from `position` is `numbers[first[position] + length - 1]`."""
    keys: Integers
    """For each number from 1, that of the substring less its last token, shifted past that token's code."""
    up_to_length: Integers
    """How many numbers are enough for the substrings of at most each length."""

    def of_strings(self, tokens: Tokens) -> NDArray[np.int32]:
        """The number of each whole string."""
        return self.numbers[self.first[tokens.starts[:-1]] + np.diff(tokens.starts) - 1]


def number_substrings(tokens: Tokens, listed_from: int) -> Yields:
    """Number the substrings that occur twice, and the beginnings of the strings from index `listed_from` on.

    A substring that occurs once is never in a cache while its word is being parsed, and most substrings are such.
    """
    room = tokens.room()
    listed = np.zeros(len(room), dtype=np.int64)
    listed[tokens.starts[listed_from:-1]] = 1
    counted = np.arange(len(room)) < tokens.starts[listed_from]
    positions = np.flatnonzero(counted | (listed > 0))
    first = np.zeros(len(room), dtype=np.int64)
    first[positions] = np.cumsum(room[positions]) - room[positions]
    numbers = np.zeros(room[positions].sum(), dtype=np.int32)
    parents = np.zeros(len(positions), dtype=np.int64)
    keys, up_to_length = [parents[:0]], [1]
    while len(positions):
        length = len(up_to_length)
        extended = parents << TOKEN_BITS | tokens.codes[positions + length - 1]
        distinct, which = np.unique(extended, return_inverse=True)
        kept = np.bincount(which, weights=1 + listed[positions]) > 1
        found = np.where(kept, up_to_length[-1] + np.cumsum(kept) - 1, UNLISTED)[which]
        numbers[first[positions] + length - 1] = found
        keys.append(distinct[kept])
        up_to_length.append(up_to_length[-1] + len(keys[-1]))
        going_on = (found != UNLISTED) & (room[positions] > length)
        positions, parents = positions[going_on], found[going_on]
    return Yields(numbers, first, np.concatenate(keys), np.array(up_to_length))
