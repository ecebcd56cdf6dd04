"""The trained labeller, and its record."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Record, unpack_strings
from morphkey.segment.labels.candidates import Candidates, given, searched
from morphkey.segment.labels.features import STEP
from morphkey.segment.labels.inventory import MORPHEME, NEW, NONE, PIECE, RULE, Integers, Inventory, Rule, spans
from morphkey.segment.labels.search import Paths
from morphkey.segment.labels.spelling import Spelling
from morphkey.text.labels import Analysis, Label
from morphkey.text.orthography import Orthography

WELL_KNOWN = 3
"""A word that the gold has so often gets no other analyses than the gold's."""
NO_WORD = "\n"
"""The key of what is too long to be a word, and comes back whole."""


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
        known = np.array([self._gold_words.get(key, NONE) for key in keys], dtype=np.int64)
        starts, uses = self.record["word_starts"], self.record["uses"]
        sizes = np.where(known == NONE, 0, starts[known + 1] - starts[known])
        own = given(self.gold, uses, spans(starts[known], sizes), np.repeat(np.arange(len(keys)), sizes))
        # Only sentences show how often a word's next use is analysed in a new way, so a list is taken at its word.
        enough = WELL_KNOWN if self.record["has_sentences"] else 1
        doubtful = np.flatnonzero(np.bincount(own.table["word"], own.table["uses"], len(keys)) < enough)
        return Candidates.joined([own, *searched(self.inventory, self.weights, keys, doubtful)]).merged()

    def analysis(self, word: str, key: str, steps: Sequence[tuple[int, ...]], gold: int, opens: bool) -> Analysis:
        """A candidate in the gold's way of writing. Each step is a start, an end, a morpheme and a rule."""
        if key == NO_WORD:
            return Analysis(word, (Label(word, word, None, "", True, 0.0, 0.0),))
        letters = next(each for each in (word, unicodedata.normalize("NFC", word), key) if len(each) == len(key))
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


def _records(columns: Integers, kind: np.dtype[Any]) -> NDArray[Any]:
    return np.array(columns, dtype=np.int64).view(kind).ravel()
