"""The trained segmenter: sampled results for the words it was trained on, and the learned grammar for all others."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Progress
from morphkey.base.storage import Record, unpack_strings
from morphkey.corpus.corpus import Affix
from morphkey.segment.adaptor.learned import LearnedGrammar
from morphkey.segment.adaptor.tags import CERTAIN, Marginals, word_starts
from morphkey.segment.adaptor.vetting import Vetter
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.text.segmentation import Segmentation

if TYPE_CHECKING:
    from morphkey.segment.adaptor.parser import Parser

# Words are cut so many at a time, which bounds the memory.
_BATCH = 10_000


class AdaptorSegmenter:
    """The record's `words` are those of the corpus. The first `sampled` of them have Marginals: `cuts` and `roles`.

    Those are the chains' votes, from which keyboards learn. `vetted` has the probabilities by which words are cut, and
    their threshold. It is None if the votes themselves decide.
    """

    # Votes are averaged over two grammars and over like places, so even a cut that is beyond doubt seldom gets more.
    sure_from: ClassVar[float] = 0.8

    def __init__(self, record: Record) -> None:
        self.record = record
        self.threshold: float = record["threshold"]

    def to_record(self) -> Record:
        return self.record

    def frequencies(self) -> dict[str, int]:
        """The words of the corpus."""
        return dict(zip(unpack_strings(self.record["words"]), self.record["frequencies"].tolist(), strict=True))

    def seeds(self) -> list[Affix]:
        return [Affix(form=form, role=role) for form, role in self.record["seeds"]]

    def unvetted(self) -> "AdaptorSegmenter":
        return AdaptorSegmenter(_without_vetting(self.record))

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        found = []
        for at in range(0, len(words), _BATCH):
            batch = words[at : at + _BATCH]
            if vetted := self.record["vetted"]:
                found += self._vetted(batch).segmentations(batch, vetted["threshold"])
            else:
                found += self.votes(batch).segmentations(batch, self.threshold)
        return found

    def cut_probabilities(self, words: Sequence[str]) -> list[NDArray[np.float64]]:
        """For each word, the probability of a cut at each offset from 1 up to its last letter's."""
        found = []
        for at in range(0, len(words), _BATCH):
            batch = words[at : at + _BATCH]
            probabilities = self.votes(batch).cuts / CERTAIN
            found += [probabilities[start + 1 : end] for start, end in pairwise(word_starts(batch).tolist())]
        return found

    def votes(self, words: Sequence[str]) -> Marginals:
        return self._marginals(words, self.record["cuts"], self._parsed)

    def _vetted(self, words: Sequence[str]) -> Marginals:
        def of_new(new: Sequence[str]) -> Marginals:
            return self._vetter.vetted(new, np.zeros(len(new)), self._parsed(new))

        return self._marginals(words, self.record["vetted"]["cuts"], of_new)

    def _parsed(self, words: Sequence[str]) -> Marginals:
        return Marginals.from_tags(self._parser.tag_marginals(words))

    def _marginals(
        self, words: Sequence[str], cuts: NDArray[np.uint8], of_new: Callable[[Sequence[str]], Marginals]
    ) -> Marginals:
        starts = word_starts(words)
        lengths = np.diff(starts)
        stored = np.array([self._stored_at.get(word, -1) for word in words])
        known = np.repeat(stored >= 0, lengths)
        places = (np.repeat(stored - starts[:-1], lengths) + np.arange(starts[-1]))[known]
        marginals = Marginals(np.empty(starts[-1], dtype=np.uint8), np.empty(starts[-1], dtype=np.uint8))
        marginals.cuts[known], marginals.roles[known] = cuts[places], self.record["roles"][places]
        if new := [words[index] for index in np.flatnonzero(stored < 0).tolist()]:
            parsed = of_new(new)
            marginals.cuts[~known], marginals.roles[~known] = parsed.cuts, parsed.roles
        return marginals

    @cached_property
    def _stored_at(self) -> dict[str, int]:
        sampled = unpack_strings(self.record["words"])[: self.record["sampled"]]
        return dict(zip(sampled, word_starts(sampled).tolist(), strict=False))

    @cached_property
    def _vetter(self) -> Vetter:
        words, record = list(self._stored_at), self.record
        return Vetter(
            words, record["frequencies"][: len(words)], record["cuts"], self.threshold, record["vetted"]["seeded"]
        )

    @cached_property
    def _parser(self) -> "Parser":
        # Numba is slow to import, and known words do without it.
        from morphkey.segment.adaptor.parser import Parser

        return Parser(LearnedGrammar.from_record(self.record["grammar"]))


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> AdaptorSegmenter:
    from morphkey.segment.adaptor.learning import learn

    return restore(learn(data, settings, progress))


def _without_vetting(record: Record) -> Record:
    return record | {"vetted": None}


# Version 1 cut words by the votes alone, and goes on doing so.
MIGRATIONS = (_without_vetting,)
restore = AdaptorSegmenter
