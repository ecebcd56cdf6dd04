"""Weighing the chains' votes for a cut against what a grammar of word types cannot see.

Chains cut too much where the list is short, and they cut a short or common word into affixes that it only resembles. So
each cut that has enough votes is judged again, by a logistic model with one set of weights for all languages. A cut's
*head* is all of the word before it, and its *tail* is the rest.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.tags import CERTAIN, Marginals, word_starts

Numbers = NDArray[Any]

THRESHOLD = 0.35
"""A cut is made where its vetted probability is above this."""
# They come from benchmarks/adaptor_vetting.py.
WEIGHTS = {
    "bias": 0.63,
    "votes": 2.62,
    "votes, if parsed as new": -2.01,
    "votes after this head": 2.26,
    "votes before this tail": 1.99,
    "tail hangs together": 0.33,
    "share of the uses of head or tail": -0.95,
    "short word": -4.14,
    "short stem": -0.85,
    "seeded": 0.45,
    "long list": 0.38,
    "long words": -0.93,
}
_LONG_LIST, _USES_WITHOUT_COUNTS = 3000, 1.1
# A cut may fall so far short of the votes' own threshold, and still be judged.
_FEWER_VOTES = 0.12
# The weights were fitted on lists within these bounds.
_LIST_SIZES, _MEAN_LENGTHS = (500, 50_000), (6, 14)
_BASE = 0x2545F4914F6CDD1D


def vetted_threshold(vetted: Numbers, was_made: Numbers, frequencies: Numbers) -> float:
    """A long list without counts says nothing of how many cuts are too many, so there vetting only moves them."""
    if len(frequencies) < _LONG_LIST or frequencies.mean() > _USES_WITHOUT_COUNTS:
        return THRESHOLD
    return float(np.quantile(vetted, 1 - was_made.mean()) / CERTAIN)


class _Words(NamedTuple):
    """Words laid end to end, to be read in one direction."""

    codes: Numbers
    lengths: Numbers
    votes: Numbers
    """For a cut after each letter. A word's end is certain."""

    @classmethod
    def both_ways(cls, words: Sequence[str], cuts: Numbers) -> tuple["_Words", "_Words"]:
        codes = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), dtype=np.uint32).astype(np.int64)
        starts, votes = word_starts(words), cuts / CERTAIN
        votes[starts[:-1]] = 1
        return cls(codes, np.diff(starts), np.roll(votes, -1)), cls(codes[::-1], np.diff(starts)[::-1], votes[::-1])

    def beginnings(self) -> tuple[Numbers, Numbers]:
        """For each letter, the hash of its word up to it, and its offset there."""
        starts = np.repeat(np.cumsum(self.lengths) - self.lengths, self.lengths)
        offsets = np.arange(len(self.codes)) - starts
        sums = np.cumsum(self.codes * np.cumprod(np.full(self.lengths.max(), _BASE))[offsets])
        return sums - np.r_[0, sums][starts], offsets


class _Beginnings:
    """For each beginning of a sampled word: the words that have it, their uses, and their votes for a cut after it."""

    def __init__(self, words: _Words, frequencies: Numbers) -> None:
        self._hashes, rows, counts = np.unique(words.beginnings()[0], return_inverse=True, return_counts=True)
        sums = [counts, np.bincount(rows, np.repeat(frequencies, words.lengths)), np.bincount(rows, words.votes)]
        self._sums = np.array(sums)

    def evidence(self, words: _Words, letters: Numbers, is_sampled: Numbers) -> tuple[Numbers, ...]:
        """For a cut after each of these letters: the uses of what precedes it, and its mean votes in all words.

        Then comes the logarithm of how well the letter itself follows from those before it, in the other words.
        """
        hashes, offsets = words.beginnings()
        holders, uses, votes = self._find(hashes[letters])
        holders_of_shorter, _, _ = self._find(hashes[letters - 1])
        others, others_of_shorter = (np.maximum(1 + each - is_sampled, 1) for each in (holders, holders_of_shorter))
        following = np.log(others / others_of_shorter) * (offsets[letters] > 0)
        return uses, (votes + words.votes[letters]) / (holders + 1), following

    def _find(self, hashes: Numbers) -> Numbers:
        rows = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        found: Numbers = self._sums[:, rows] * (self._hashes[rows] == hashes)
        return found


class Vetter:
    def __init__(
        self, words: Sequence[str], frequencies: Numbers, cuts: Numbers, threshold: float, seeded: bool
    ) -> None:
        """The sampled words, with the votes for their cuts, and the share of votes that makes one without vetting."""
        forwards, backwards = _Words.both_ways(words, cuts)
        self._sides = _Beginnings(forwards, frequencies), _Beginnings(backwards, frequencies[::-1])
        self._threshold, self._seeded = threshold, seeded
        self._size = float(np.clip(len(words), *_LIST_SIZES))
        self._mean_length = float(np.clip(forwards.lengths.mean(), *_MEAN_LENGTHS))

    def vetted(self, words: Sequence[str], frequencies: Numbers, marginals: Marginals) -> Marginals:
        """A word that was not sampled has the frequency zero."""
        places, features = self.features(words, frequencies, marginals.cuts)
        odds = sum(weight * features[name] for name, weight in WEIGHTS.items())
        cuts = np.zeros_like(marginals.cuts)
        cuts[places] = np.rint(CERTAIN / (1 + np.exp(-odds)))
        return marginals._replace(cuts=cuts)

    def features(self, words: Sequence[str], frequencies: Numbers, cuts: Numbers) -> tuple[Numbers, dict[str, Numbers]]:
        """The letters that may have a cut before them, and what is known of each such cut."""
        starts, is_cut = word_starts(words), cuts > (self._threshold - _FEWER_VOTES) * CERTAIN
        is_cut[starts[:-1]] = True
        morphs = np.flatnonzero(is_cut)
        longest = np.maximum.reduceat(np.diff(morphs, append=starts[-1]), np.searchsorted(morphs, starts[:-1]))
        is_cut[starts[:-1]] = False
        places = np.flatnonzero(is_cut)
        owners = np.searchsorted(starts, places, side="right") - 1
        uses, is_sampled = np.maximum(frequencies[owners], 1), frequencies[owners] > 0
        forwards, backwards = _Words.both_ways(words, cuts)
        head_uses, head_votes, _ = self._sides[0].evidence(forwards, places - 1, is_sampled)
        tail_uses, tail_votes, in_tail = self._sides[1].evidence(backwards, starts[-1] - 1 - places, is_sampled)
        votes, ones = cuts[places] / CERTAIN - self._threshold, np.ones(len(places))
        return places, {
            "bias": ones,
            "votes": votes,
            "votes, if parsed as new": votes * ~is_sampled,
            "votes after this head": head_votes - self._threshold,
            "votes before this tail": tail_votes - self._threshold,
            "tail hangs together": in_tail,
            "share of the uses of head or tail": uses / np.maximum(uses, np.minimum(head_uses, tail_uses)),
            "short word": 1 / np.diff(starts)[owners],
            "short stem": 1 / longest[owners],
            "seeded": ones * self._seeded,
            "long list": ones * np.log(self._size / 10_000),
            "long words": ones * np.log(self._mean_length / 9),
        }
