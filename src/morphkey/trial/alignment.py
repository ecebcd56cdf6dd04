"""Which word of the sentence a person was writing, in a copy with slips, and with words skipped or added."""

from bisect import bisect_left
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

MOST_WORDS = 300
"""No sentence has a third as many, so the rest of such a copy is no attempt at it."""
_NEARBY = 4


class Alignment:
    """Both texts are in normal spelling, with one space between words.

    The finished copy decides, since only what follows can tell a skipped word from a wrong one.
    """

    def __init__(self, sentence: str, copy: str) -> None:
        self._copy, self._words = copy + " ", [*sentence.split(), ""]
        written = copy.split()[:MOST_WORDS]
        self._starts = [0, *accumulate(len(word) + 1 for word in written)]
        self._meant = _align(self._words[:-1], written)
        last = len(" ".join([*self._words[: self._meant[-2]], written[-1]])) if written else 0
        self.reached = max(last, len(copy)) / len(sentence)
        """The share of the sentence that lies before the place where the copy ends."""

    def has_kept(self, earlier: str) -> bool:
        """Whether these whole words, with their spaces, begin the finished copy."""
        return self._copy.startswith(earlier)

    def words_after(self, earlier: str) -> list[str]:
        """The words that were due after `earlier`: whole words with their spaces, which may have been changed later."""
        number = bisect_left(self._starts, len(earlier), hi=len(self._starts) - 1)
        if not self.has_kept(earlier):
            nearby = range(max(0, number - _NEARBY), min(number + _NEARBY, len(self._starts)))
            number = min(nearby, key=lambda each: Levenshtein.distance(earlier, self._copy[: self._starts[each]]))
        return self._words[self._meant[number] : -1]


def _align(sentence: list[str], copy: list[str]) -> list[int]:
    """For each word of the copy, and for its end, the number of the sentence's word that was due there.

    It is the alignment of words that changes the fewest characters. A word of the copy stands for one of the
    sentence, for two if a space was left out, or for none.
    """
    # For what is left of both texts: the least cost, and how many words of each the first step takes.
    best = {(len(copy), len(sentence)): (0, 0, 0)}
    for written in reversed(range(len(copy) + 1)):
        for due in reversed(range(len(sentence) + 1)):
            steps = [
                (_cost(copy[written : written + ours], sentence[due : due + theirs]) + rest[0], ours, theirs)
                for ours, theirs in ((1, 1), (1, 0), (0, 1), (1, 2))
                if (rest := best.get((written + ours, due + theirs)))
            ]
            if steps:
                best[written, due] = min(steps, key=lambda step: step[0])
    meant: list[int] = []
    due = 0
    while len(meant) < len(copy):
        _, ours, theirs = best[len(meant), due]
        meant += [due] * ours
        due += theirs
    return [*meant, due]


def _cost(written: list[str], due: list[str]) -> int:
    """Joining costs a little more than its one space, or a skipped word would be joined to its neighbour."""
    return Levenshtein.distance(*("".join(word + " " for word in words) for words in (written, due))) + (len(due) > 1)
