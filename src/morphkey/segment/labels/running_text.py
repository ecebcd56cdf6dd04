"""Labelling running text, a part at a time. Each word is searched once, and each of its uses is chosen for."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.labels.candidates import Candidates
from morphkey.segment.labels.context import Choices, Text, add_confidence, choose
from morphkey.segment.labels.inventory import LONGEST_WORD, Integers, hashes, spans
from morphkey.segment.labels.labeller import NO_WORD, Labeller
from morphkey.text.labels import Analysis, Label

_REMEMBERED_WORDS = 30_000

Use = tuple[str, int]
"""A word as written, and twice the number of its candidate, plus one if its capital opens a line."""


class RunningText:
    """Remembers recent words, since running text repeats most of its own."""

    def __init__(self, labeller: Labeller) -> None:
        self._labeller = labeller
        self._forget()

    def _forget(self) -> None:
        self.keys: list[str] = []
        """Those of the types of words, by their numbers."""
        self._types: dict[str, int] = {}
        self._written: dict[str, int] = {}
        """Twice the number of each word's type, plus one if it has a capital."""
        self._analyses: dict[Use, Analysis] = {}
        self.candidates, self.hashes = self._labeller.candidates([]), hashes([])

    def read(self, words: Sequence[str], gaps: Sequence[str]) -> Text:
        """The words as numbers. Those that are new get their candidates."""
        if len(self._written) > _REMEMBERED_WORDS:
            self._forget()
        for word in [word for word in dict.fromkeys(words) if word not in self._written]:
            key = self._labeller.spelling.key(word)
            number = self._types.setdefault(key if len(key) <= LONGEST_WORD else NO_WORD, len(self._types))
            self._written[word] = 2 * number + word[0].isupper()
        if new := list(islice(self._types, len(self.keys), None)):
            found = self._labeller.candidates(new)
            found.table["word"] += len(self.keys)
            self.candidates, self.hashes = Candidates.joined([self.candidates, found]), np.r_[self.hashes, hashes(new)]
            self.keys += new
        types, capitals = np.divmod(np.fromiter(map(self._written.__getitem__, words), np.int64, len(words)), 2)
        return Text.of(types, gaps, capitals > 0)

    def label(self, words: Sequence[str], gaps: Sequence[str], confidence: bool = True) -> list[Analysis]:
        """The words of whole lines, as written. `gaps` stand before each, and after the last.

        Without confidences it is faster, because a word's uses share their analyses.
        """
        if not words:
            return []
        text = self.read(words, gaps)
        choices = Choices.of(self.candidates, self._labeller.morphemes, self.hashes, text)
        chosen = np.zeros(len(words), dtype=np.int64)
        probabilities = np.zeros((len(words), len(choices.scores)), dtype=np.float32)
        choose(choices, self._labeller.context_weights, chosen, probabilities)
        uses = list(zip(words, (2 * chosen + (text.opens & text.capitals)).tolist(), strict=True))
        self._write_out([use for use in set(uses) if use not in self._analyses])
        found = list(map(self._analyses.__getitem__, uses))
        return _with_confidence(found, choices, chosen, probabilities) if confidence else found

    def _write_out(self, uses: Sequence[Use]) -> None:
        table = self.candidates.table.take([number // 2 for _, number in uses])
        sizes = table["stop"] - table["first"]
        steps = self.candidates.steps.take(spans(table["first"], sizes))
        rows = zip(*(steps[name].tolist() for name in ("start", "end", "morpheme", "rule")), strict=True)
        columns = table["word"].tolist(), sizes.tolist(), table["gold"].tolist()
        for (word, number), kind, size, gold in zip(uses, *columns, strict=True):
            analysis = self._labeller.analysis(word, self.keys[kind], list(islice(rows, size)), gold, bool(number % 2))
            self._analyses[word, number] = analysis


def _with_confidence(
    analyses: Sequence[Analysis], choices: Choices, chosen: Integers, probabilities: NDArray[np.float32]
) -> list[Analysis]:
    confidence = np.zeros(((choices.table["stop"] - choices.table["first"])[chosen].sum(), 2))
    add_confidence(choices, chosen, probabilities, confidence)
    pairs = iter(np.minimum(confidence, 1).round(3).tolist())
    return [
        Analysis(
            word,
            tuple(
                Label(*label[:5], of_form, of_gloss if label.gloss else 0.0)
                for label, (of_form, of_gloss) in zip(labels, pairs, strict=False)
            ),
        )
        for word, labels in analyses
    ]
