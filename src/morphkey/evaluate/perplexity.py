"""Perplexities that can be compared across segmenters: equations 4 to 6 of Kosyak and Tyers (2022)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Size(NamedTuple):
    """How much text was predicted. Spaces between words are characters; the end of a line is counted in `lines`."""

    lines: int
    words: int
    characters: int

    @classmethod
    def of(cls, sentences: Sequence[str]) -> "Size":
        return cls(len(sentences), sum(len(sentence.split()) for sentence in sentences), sum(map(len, sentences)))


def word_perplexity(loss: float, size: Size) -> float:
    """Equation 5. `loss` is that of equation 4: the negative log-likelihood of the text, line ends included."""
    return _exp(loss / (size.words + size.lines))


def character_perplexity(loss: float, size: Size) -> float:
    """Equation 6."""
    return _exp(loss / (size.characters + size.lines))


def _exp(power: float) -> float:
    # Text without spaces has words so long that their perplexity passes the largest float.
    return math.exp(power) if power < 709 else math.inf


class LetterModel:
    """The cost of spelling an unknown unit out: letter trigrams with Witten-Bell smoothing.

    Without it a segmenter would gain by leaving more of the text unknown.
    """

    EDGE = " "
    _CONTEXT = 2

    def __init__(self, spellings: Iterable[str]) -> None:
        self._followers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._costs: dict[tuple[str, str], float] = {}
        padded = (self.EDGE * self._CONTEXT + spelling + self.EDGE for spelling in spellings)
        order = self._CONTEXT + 1
        grams = Counter(text[end - order : end] for text in padded for end in range(order, len(text) + 1))
        for gram, count in grams.items():
            for start in range(order):
                self._followers[gram[start:-1]][gram[-1]] += count

    def cost(self, spelling: str) -> float:
        """The negative log-probability of these letters and then the end."""
        return sum(self.next_cost(spelling[:index], letter) for index, letter in enumerate(spelling + self.EDGE))

    def next_cost(self, before: str, letter: str) -> float:
        """The cost of one more letter, or of EDGE for the end."""
        key = (before[-self._CONTEXT :].rjust(self._CONTEXT, self.EDGE), letter)
        if key not in self._costs:
            self._costs[key] = -math.log(self._probability(*key))
        return self._costs[key]

    def _probability(self, context: str, letter: str) -> float:
        # All letters that training lacks share one place in the alphabet.
        probability = 1 / (len(self._followers[""]) + 1)
        for start in range(self._CONTEXT, -1, -1):
            if followers := self._followers.get(context[start:]):
                probability = (followers[letter] + len(followers) * probability) / (followers.total() + len(followers))
        return probability
