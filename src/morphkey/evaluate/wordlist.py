"""The baseline: the commonest words that begin with what was typed, as a Keyman word list offers them."""

import heapq
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from math import exp

from morphkey.keyboard.layouts import neighbours
from morphkey.keyboard.suggestion import SLOTS, Suggestion

EDIT = exp(-5)
"""The weight that Keyman gives a wrong, missing, extra or swapped letter."""
NEIGHBOUR = 0.02
"""The weight of a neighbouring key, which Keyman takes from the touch."""
LEAST_WEIGHT = NEIGHBOUR**2
"""So a word may have two neighbouring keys, or one edit of another kind."""

_LAST_LETTER = "\U0010ffff"


def by_frequency(counts: Mapping[str, int]) -> list[str]:
    """The order in which a word list offers its words. Equally common ones go by their code points."""
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)


class WordList:
    """With `corrects`, a word's count is weighed by how like the typed letters its beginning is."""

    def __init__(self, counts: Mapping[str, int], slots: int = SLOTS, *, corrects: bool = False) -> None:
        self._counts, self._slots, self._corrects = counts, slots, corrects
        self._words = sorted(counts)
        self._longest = max(map(len, counts), default=0)
        self._offers = cache(self._find_offers)
        self._commonest = cache(self._find_commonest)
        self._readings = cache(self._find_readings)
        self._next_letters = cache(self._find_next_letters)

    def suggest(self, context: str) -> list[Suggestion]:
        typed = context.rpartition(" ")[2]
        # A correction drops one typed letter at most.
        return self._offers(typed) if len(typed) <= self._longest + 1 else []

    def _find_offers(self, typed: str) -> list[Suggestion]:
        scores: dict[str, float] = {}
        for prefix, weight in (self._readings(typed) if self._corrects else {typed: 1.0}).items():
            for word in self._commonest(prefix):
                scores[word] = max(scores.get(word, 0), weight * self._counts[word])
        offers = []
        for word in heapq.nlargest(self._slots, scores, key=scores.__getitem__):
            kept = len(typed) if word.startswith(typed) else 0
            offers.append(Suggestion(word[kept:] + " ", len(typed) - kept, word, "word", True))
        return offers

    def _find_commonest(self, prefix: str) -> list[str]:
        matches = self._words[bisect_left(self._words, prefix) : bisect_left(self._words, prefix + _LAST_LETTER)]
        return heapq.nlargest(self._slots, matches, key=self._counts.__getitem__)

    def _find_readings(self, typed: str) -> dict[str, float]:
        """The beginnings of words that may have been meant, each with its weight."""
        if not typed:
            return {"": 1.0}
        key, readings = typed[-1], dict[str, float]()

        def add(prefix: str, weight: float) -> None:
            if weight >= LEAST_WEIGHT and weight > readings.get(prefix, 0) and self._commonest(prefix):
                readings[prefix] = weight

        for prefix, weight in self._readings(typed[:-1]).items():
            add(prefix + key, weight)
            # Most readings have used up their edits, and can only go on as typed.
            if weight * NEIGHBOUR < LEAST_WEIGHT:
                continue
            add(prefix, weight * EDIT)
            for letter in self._next_letters(prefix):
                add(prefix + letter, weight * (NEIGHBOUR if key in neighbours(letter) else EDIT))
                add(prefix + letter + key, weight * EDIT)
        for prefix, weight in self._readings(typed[:-2]).items() if len(typed) > 1 else ():
            add(prefix + key + typed[-2], weight * EDIT)
        return readings

    def _find_next_letters(self, prefix: str) -> list[str]:
        letters, place = [], bisect_left(self._words, prefix + "\0")
        while place < len(self._words) and self._words[place].startswith(prefix):
            letters.append(self._words[place][len(prefix)])
            place = bisect_left(self._words, prefix + letters[-1] + _LAST_LETTER, place + 1)
        return letters
