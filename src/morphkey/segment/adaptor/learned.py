"""What is kept of the samples for parsing new words: a grammar with probabilities, and its caches."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from morphkey.segment.adaptor.grammar import Adaptor, Grammar, Rule
from morphkey.storage import Record, pack_strings, unpack_strings

# A cache entry with fewer customers than this, on average, is left to the rules.
_FEWEST_CUSTOMERS = 0.5


class Entry(NamedTuple):
    """A subtree in a cache. One that holds morphs has a tag for each token of its yield; the others have none."""

    parent: str
    tokens: str
    tags: bytes


class LearnedGrammar(NamedTuple):
    grammar: Grammar
    """Each weight is the rule's probability."""
    caches: dict[Entry, float]
    """The probability of each entry. What an adaptor's entries leave over is that of a new table."""

    def to_record(self) -> Record:
        parents = {parent: index for index, parent in enumerate(self.grammar.adaptors)}
        return {
            "rules": [[rule.parent, list(rule.children), rule.weight] for rule in self.grammar.rules],
            "adaptors": list(parents),
            "roles": self.grammar.roles,
            "parents": np.array([parents[entry.parent] for entry in self.caches], dtype=np.uint8),
            "yields": pack_strings(entry.tokens for entry in self.caches),
            # No tag is as great as a line break's code.
            "tags": pack_strings(entry.tags.decode() for entry in self.caches),
            "probabilities": np.array(list(self.caches.values()), dtype=np.float32),
        }

    @classmethod
    def from_record(cls, record: Record) -> "LearnedGrammar":
        rules = tuple(Rule(parent, tuple(children), weight) for parent, children, weight in record["rules"])
        parents = [record["adaptors"][index] for index in record["parents"].tolist()]
        entries = map(Entry, parents, unpack_strings(record["yields"]), map(str.encode, unpack_strings(record["tags"])))
        return cls(
            Grammar(rules, dict.fromkeys(record["adaptors"], Adaptor()), record["roles"]),
            dict(zip(entries, record["probabilities"].tolist(), strict=True)),
        )


class Sample(NamedTuple):
    """The grammar as one chain has it at one time."""

    learned: LearnedGrammar
    customers: Counter[Entry]


class Average:
    """The mean of samples of one grammar."""

    def __init__(self) -> None:
        self._grammars: list[Grammar] = []
        self._customers: Counter[Entry] = Counter()
        self._caches: dict[Entry, float] = {}

    def add(self, sample: Sample) -> None:
        self._grammars.append(sample.learned.grammar)
        self._customers.update(sample.customers)
        for entry, probability in sample.learned.caches.items():
            self._caches[entry] = self._caches.get(entry, 0.0) + probability

    def result(self) -> LearnedGrammar:
        count = len(self._grammars)
        rules = (rule._replace(weight=rule.weight / count) for grammar in self._grammars for rule in grammar.rules)
        kept = (entry for entry in self._caches if self._customers[entry] >= _FEWEST_CUSTOMERS * count)
        return LearnedGrammar(
            replace(self._grammars[0], rules=()).with_rules(rules),
            {entry: self._caches[entry] / count for entry in kept},
        )
