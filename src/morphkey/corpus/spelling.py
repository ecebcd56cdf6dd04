"""Which letters follow each other in some words, and how surprising other words are by that."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_LETTER_BITS = 7
_SIZE = 2**_LETTER_BITS
_UNSEEN, _EDGE = 0, 1
"""The numbers of a letter that none of the words has, and of a word's start or end."""


class Spelling:
    """A model of letter pairs and triples. No word counts for itself, so its own words cost what new ones would."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = dict.fromkeys(words)
        self.letters = set("".join(self._words))
        alphabet = sorted(map(ord, self.letters))
        self._codes = np.zeros(max(alphabet, default=ord(" ")) + 2, np.int32)
        # Rare letters share a number if there are very many, which bounds the tables.
        self._codes[alphabet] = np.arange(len(alphabet)) % (_SIZE - 2) + 2
        self._codes[ord("\n")] = _EDGE
        self._seen, self._counts = np.unique(self._triples(list(self._words)), return_counts=True)

    def __len__(self) -> int:
        return len(self._words)

    @cached_property
    def own_bits(self) -> NDArray[np.float64]:
        return self.bits(list(self._words))

    def strangeness(self, words: Sequence[str]) -> float:
        """How many bits more a letter of these words costs than one of the model's own."""
        return float(self.bits(words).mean() - self.own_bits.mean()) if words else 0.0

    def bits(self, words: Sequence[str]) -> NDArray[np.float64]:
        """What a letter costs in each word."""
        lengths = np.array([len(word) + 1 for word in words])
        is_own = np.repeat([word in self._words for word in words], lengths)
        # Each triple is weighed once as the model's own, and once as a stranger's.
        keys, places = _distinct(self._triples(words) << 1 | is_own)
        triples, own = keys >> 1, keys & 1

        def others(modulus: int, divisor: int = 1) -> NDArray[np.float64]:
            counts = np.bincount(self._seen % modulus // divisor, self._counts, modulus // divisor)
            return counts[triples % modulus // divisor] - own

        probability = (others(_SIZE) + 0.1) / self._counts.sum()
        for modulus in (_SIZE**2, _SIZE**3):
            probability = (others(modulus) + 5 * probability) / (others(modulus, _SIZE) + 5)
        return np.add.reduceat(-np.log2(probability)[places], np.cumsum(lengths) - lengths) / lengths

    def _triples(self, words: Sequence[str]) -> NDArray[np.int32]:
        """Each letter and each word's end, in one number with the two letters before it in its word."""
        points = np.frombuffer(("\n\n" + "\n".join(words) + "\n").encode("utf-32-le", "replace"), dtype=np.uint32)
        coded = self._codes[np.minimum(points, len(self._codes) - 1)]
        earlier = np.where(coded[1:-1] == _EDGE, _UNSEEN, coded[:-2])
        return (earlier << _LETTER_BITS | coded[1:-1]) << _LETTER_BITS | coded[2:]


def _distinct(keys: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The distinct keys, and where each key is among them."""
    distinct = np.unique(keys)
    return distinct, np.searchsorted(distinct, keys)
