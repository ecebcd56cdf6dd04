"""Where a keyboard learns that morphs end: a probability after every letter, and not only at the likeliest cuts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.alphabetic import pooled_by_sign, segment_in_letters
from morphkey.segment.protocol import Segmenter, UnsureSegmenter
from morphkey.text.segmentation import Cuts, Segmentation
from morphkey.text.transliteration import Transliteration

Probabilities = NDArray[np.floating]


@dataclass(frozen=True)
class Boundaries:
    segmenter: Segmenter
    to_letters: Transliteration | None
    gold: Mapping[str, Counter[Cuts]]

    def __call__(self, words: Sequence[str]) -> Iterator[Probabilities]:
        """For each word in normal spelling, the probability after each letter but its last."""
        guessed = self._guessed([word for word in words if word not in self.gold])
        for word in words:
            analyses = self.gold.get(word)
            yield _at_cuts(Segmentation(word, analyses.most_common(1)[0][0])) if analyses else next(guessed)

    def _guessed(self, words: Sequence[str]) -> Iterator[Probabilities]:
        segmenter, table = self.segmenter, self.to_letters
        if isinstance(segmenter, UnsureSegmenter):
            found = pooled_by_sign(segmenter, words, table) if table else segmenter.cut_probabilities(words)
            yield from (np.minimum(probabilities / segmenter.sure_from, 1) for probabilities in found)
        else:
            yield from map(_at_cuts, segment_in_letters(segmenter, words, table) if table else segmenter.segment(words))


def _at_cuts(found: Segmentation) -> Probabilities:
    probabilities = np.zeros(len(found.word) - 1)
    for cut, confidence in zip_longest(found.cuts, found.confidence, fillvalue=1):
        probabilities[cut - 1] = confidence
    return probabilities
