"""The baseline: the commonest words that begin with what was typed, as a Keyman word list offers them."""

import heapq
from bisect import bisect_left
from collections.abc import Mapping

from morphkey.keyboard.suggestion import SLOTS, Suggestion


class WordList:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._words = sorted(counts)
        self._answers: dict[str, list[Suggestion]] = {}

    def suggest(self, context: str) -> list[Suggestion]:
        prefix = context.rpartition(" ")[2]
        if prefix not in self._answers:
            matches = self._words[bisect_left(self._words, prefix) : bisect_left(self._words, prefix + "\U0010ffff")]
            best = heapq.nlargest(SLOTS, matches, key=self._counts.__getitem__)
            self._answers[prefix] = [Suggestion(word[len(prefix) :] + " ", 0, word, "word", True) for word in best]
        return self._answers[prefix]
