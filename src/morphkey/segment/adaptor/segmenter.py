"""The trained segmenter: sampled results for the words it was trained on, and the learned grammar for all others."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.grammar import ROLES
from morphkey.segment.adaptor.learned import LearnedGrammar
from morphkey.segment.adaptor.tags import CERTAIN, Marks
from morphkey.storage import Record, unpack_strings
from morphkey.text.segmentation import Segmentation

if TYPE_CHECKING:
    from morphkey.segment.adaptor.parser import Parser

# Words are cut so many at a time, which bounds the memory.
_BATCH = 10_000


class AdaptorSegmenter:
    """The record's `words` are those of the corpus. The first `sampled` of them have `cuts` and `roles`, as in Marks."""

    def __init__(self, record: Record) -> None:
        self.record = record

    def to_record(self) -> Record:
        return self.record

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings(self.record["words"])

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        return [found for at in range(0, len(words), _BATCH) for found in self._segment(words[at : at + _BATCH])]

    def cut_probabilities(self, words: Sequence[str]) -> list[NDArray[np.float64]]:
        """For each word, the chance of a cut at each offset from 1 up to its last letter's."""
        found = []
        for at in range(0, len(words), _BATCH):
            marks, starts = self._marks(words[at : at + _BATCH])
            chances = marks.cuts / CERTAIN
            found += [chances[start + 1 : end] for start, end in pairwise(starts.tolist())]
        return found

    def _segment(self, words: Sequence[str]) -> list[Segmentation]:
        marks, starts = self._marks(words)
        begins = marks.cuts > self.record["threshold"] * CERTAIN
        begins[starts[:-1]] = True
        morphs = np.flatnonzero(begins)
        first_morphs = np.searchsorted(morphs, starts)
        offsets = tuple((morphs - np.repeat(starts[:-1], np.diff(first_morphs))).tolist())
        confidence = tuple((marks.cuts[morphs] / CERTAIN).round(2).tolist())
        # A morph has the role of most of its letters.
        votes = np.add.reduceat(np.eye(len(ROLES), dtype=np.int32)[marks.roles], morphs)
        roles = tuple(np.array(ROLES, dtype=object)[votes.argmax(axis=1)].tolist())
        return [
            Segmentation(word, offsets[first + 1 : end], confidence[first + 1 : end], roles[first:end])
            for word, (first, end) in zip(words, pairwise(first_morphs.tolist()), strict=True)
        ]

    def _marks(self, words: Sequence[str]) -> tuple[Marks, NDArray[np.int64]]:
        """Also where each word starts among the letters, and where the last one ends."""
        lengths = np.array([len(word) for word in words])
        starts = np.r_[0, np.cumsum(lengths)]
        stored = np.array([self._stored_at.get(word, -1) for word in words])
        known = np.repeat(stored >= 0, lengths)
        places = (np.repeat(stored - starts[:-1], lengths) + np.arange(starts[-1]))[known]
        marks = Marks(np.empty(starts[-1], dtype=np.uint8), np.empty(starts[-1], dtype=np.uint8))
        marks.cuts[known], marks.roles[known] = self.record["cuts"][places], self.record["roles"][places]
        if new := [words[index] for index in np.flatnonzero(stored < 0).tolist()]:
            marks.cuts[~known], marks.roles[~known] = Marks.from_chances(self._parser.tag_chances(new))
        return marks, starts

    @cached_property
    def _stored_at(self) -> dict[str, int]:
        sampled = self.words[: self.record["sampled"]]
        return dict(zip(sampled, np.cumsum([0, *map(len, sampled)]).tolist(), strict=False))

    @cached_property
    def _parser(self) -> "Parser":
        # Numba is slow to import, and known words do without it.
        from morphkey.segment.adaptor.parser import Parser

        return Parser(LearnedGrammar.from_record(self.record["grammar"]))
