"""The trained labeller, and its record."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Record, unpack_strings
from morphkey.segment.labels.candidates import Candidates, given, searched
from morphkey.segment.labels.context import Choices, Text, add_confidence, choose
from morphkey.segment.labels.features import STEP
from morphkey.segment.labels.inventory import (
    LONGEST_WORD,
    MORPHEME,
    NEW,
    NONE,
    PIECE,
    RULE,
    Integers,
    Inventory,
    Rule,
    hashes,
    spans,
)
from morphkey.segment.labels.search import Paths
from morphkey.segment.labels.spelling import Spelling
from morphkey.text.labels import Analysis, Label
from morphkey.text.orthography import Orthography

WELL_KNOWN = 4
"""A word that the gold has so often gets no other analyses than the gold's."""


class Labeller:
    """The record's `words` are the gold's. Their analyses are numbered in that order, from `word_starts`."""

    def __init__(self, record: Record, orthography: Orthography) -> None:
        self.record, self.spelling = record, Spelling(orthography, *record["spelling"])
        self.morphemes, pieces = _records(record["morphemes"], MORPHEME), _records(record["pieces"], PIECE)
        rules = _records(record["rules"], RULE)
        self.inventory = Inventory.of(self.morphemes, pieces, rules, record["spellings"], record["triggers"])
        self.weights, self.context_weights = (record[name].astype(np.float32) for name in ("weights", "context"))
        self._rules = [Rule(*rule) for rule in record["rule_letters"]]
        self._forms, self._glosses = unpack_strings(record["forms"]), unpack_strings(record["glosses"])
        self._before, self._after = unpack_strings(record["marks_before"]), unpack_strings(record["marks_after"])
        self._gold_marks = unpack_strings(record["gold_marks"])
        self._gold_words = {word: number for number, word in enumerate(unpack_strings(record["words"]))}

    @property
    def has_glosses(self) -> bool:
        return any(self._glosses)

    @cached_property
    def gold(self) -> Paths:
        starts, numbers, ends = (self.record[name].astype(np.int64) for name in ("path_starts", "steps", "step_ends"))
        steps, pieces = np.zeros(len(numbers), dtype=STEP), self.inventory.pieces.take(numbers)
        steps["piece"], steps["morpheme"], steps["rule"] = numbers, pieces["morpheme"], pieces["rule"]
        steps["form"], steps["end"], steps["start"] = self.morphemes["form"][pieces["morpheme"]], ends, np.roll(ends, 1)
        steps["start"][starts[:-1]] = 0
        return Paths(steps, starts)

    def candidates(self, keys: Sequence[str]) -> Candidates:
        known = np.array([self._gold_words.get(key, NONE) for key in keys])
        starts, uses = self.record["word_starts"], self.record["uses"]
        sizes = np.where(known == NONE, 0, starts[known + 1] - starts[known])
        own = given(self.gold, uses, spans(starts[known], sizes), np.repeat(np.arange(len(keys)), sizes))
        doubtful = np.flatnonzero(np.bincount(own.table["word"], own.table["uses"], len(keys)) < WELL_KNOWN)
        return Candidates.joined([own, *searched(self.inventory, self.weights, keys, doubtful)]).merged()

    def label(self, words: Sequence[str], gaps: Sequence[str], with_confidence: bool = True) -> list[Analysis]:
        """The running words of a text, as written. `gaps` stand before each, and after the last.

        Without confidences it is faster, because a word's uses share their analyses.
        """
        if not words:
            return []
        keys, text = self.text_of(words, gaps)
        choices = Choices.of(self.candidates(keys), self.morphemes, hashes(keys), text)
        chosen = np.zeros(len(words), dtype=np.int64)
        probabilities = np.zeros((len(words), len(choices.scores)), dtype=np.float32)
        choose(choices, self.context_weights, chosen, probabilities)
        uses = list(zip(words, chosen.tolist(), (text.opens & text.capitals).tolist(), strict=True))
        distinct = list(dict.fromkeys(uses))
        table = choices.table.take([candidate for _, candidate, _ in distinct])
        sizes = table["stop"] - table["first"]
        steps = choices.steps.take(spans(table["first"], sizes))
        rows = zip(*(steps[name].tolist() for name in ("start", "end", "morpheme", "rule")), strict=True)
        analyses = {
            use: self._analysis(use[0], keys[word], list(islice(rows, size)), gold, use[2])
            for use, word, size, gold in zip(
                distinct, table["word"].tolist(), sizes.tolist(), table["gold"].tolist(), strict=True
            )
        }
        found = list(map(analyses.__getitem__, uses))
        return _with_confidence(found, choices, chosen, probabilities) if with_confidence else found

    def text_of(self, words: Sequence[str], gaps: Sequence[str]) -> tuple[list[str], Text]:
        """The distinct keys of the words, and the text as their numbers."""
        keys: dict[str, int] = {}
        written = {word: number for number, word in enumerate(dict.fromkeys(words))}
        # What is too long to be a word is given the place of one letter, and comes back whole.
        spelled = (key if len(key := self.spelling.key(word)) <= LONGEST_WORD else "\n" for word in written)
        types = np.array([keys.setdefault(key, len(keys)) for key in spelled])
        running = np.fromiter(map(written.__getitem__, words), np.int64, len(words))
        return list(keys), Text.of(types[running], gaps, np.array([word[0].isupper() for word in written])[running])

    def _analysis(self, word: str, key: str, steps: Sequence[tuple[int, ...]], gold: int, opens: bool) -> Analysis:
        if key == "\n":
            return Analysis(word, (Label(word, word, None, "", True, 0.0, 0.0),))
        letters = word if len(word) == len(key) else key
        ranks = [self._stem_ranks[morpheme] + end - start for start, end, morpheme, _ in steps]
        stem = ranks.index(max(ranks))
        labels, earlier = [], NEW
        for place, (start, end, morpheme, rule) in enumerate(steps):
            if morpheme == NEW:
                form, gloss = self.spelling.new_form(self._rules[rule].applied(key[start:end]), letters[start:end]), ""
            else:
                form, gloss = self._forms[morpheme], self._glosses[morpheme]
            if not place:
                mark = ""
                form = self.spelling.with_capital(form, morpheme == NEW, opens) if word[0].isupper() else form
            elif gold != NONE:
                mark = self._gold_marks[gold][place - 1]
            else:
                # It is the affix or clitic that has a mark of its own, and not its host.
                mark = (self._after[earlier] if place <= stem else self._before[morpheme]) or "-"
            labels.append(Label(letters[start:end], form, gloss or None, mark, place == stem, 0.0, 0.0))
            earlier = morpheme
        return Analysis(word, tuple(labels))

    @cached_property
    def _stem_ranks(self) -> list[float]:
        """A word's stem is its longest morph, unless that is far commoner than another or has a grammatical gloss."""
        is_grammatical = np.array([gloss.isupper() or gloss[:1].isdigit() for gloss in self._glosses])
        return [*(-1.5 * np.log(self.morphemes["words"]) - 10 * is_grammatical).tolist(), 0.0]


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


def _records(columns: Integers, kind: np.dtype[Any]) -> NDArray[Any]:
    return np.array(columns, dtype=np.int64).view(kind).ravel()
