"""Which words a speaker should check next."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

# How many letters before and after a place make a context.
_CONTEXTS = ((1, 2), (2, 1), (2, 2))
_WORTH_OF_A_REPEAT = 0.3
_LEAST_DOUBT = 0.1
_COST_POWER = 0.25
"""A longer word shows more, but takes longer to check."""


def choose_words(
    frequencies: Mapping[str, int], probabilities: Iterable[NDArray[np.float64]], checked: Iterable[str], count: int
) -> list[str]:
    """Choose words of `frequencies`, best first. `probabilities` has each one's probability of a cut at each place.

    Checking a word shows whether a cut belongs in each of its contexts. A context is worth the model's doubt about it,
    summed over the vocabulary, and less for each chosen word that already shows it. So frequent, uncertain and varied
    words win, and the greedy choice is near the best (Nemhauser et al., 1978).
    """
    worth: defaultdict[tuple[str, int], float] = defaultdict(float)
    for (word, frequency), cuts in zip(frequencies.items(), probabilities, strict=True):
        doubts = (_weight(frequency) * (_LEAST_DOUBT + cuts * (1 - cuts))).tolist()
        for number, context in enumerate(_contexts(word)):
            worth[context] += doubts[number // len(_CONTEXTS)]
    shown = Counter(context for word in checked for context in _contexts(word))

    def gain(word: str) -> float:
        total = sum(worth[context] * _WORTH_OF_A_REPEAT ** shown[context] for context in dict.fromkeys(_contexts(word)))
        return total * math.sqrt(_weight(frequencies[word])) / len(word) ** _COST_POWER

    # Gains only fall, so a word whose fresh gain still tops the heap is the best without looking at the others.
    heap, chosen = [(-gain(word), word) for word in frequencies], list[str]()
    heapq.heapify(heap)
    while heap and len(chosen) < count:
        word = heapq.heappop(heap)[1]
        if heap and (fresh := (-gain(word), word)) > heap[0]:
            heapq.heappush(heap, fresh)
        else:
            chosen.append(word)
            shown.update(set(_contexts(word)))
    return chosen


def _weight(frequency: int) -> float:
    return 1 + math.log(max(1, frequency))


def _contexts(word: str) -> list[tuple[str, int]]:
    padded = f"  {word}  "
    return [
        (padded[place - left : place + right], left) for place in range(3, len(word) + 2) for left, right in _CONTEXTS
    ]
