"""What is kept of the samples for parsing new words: a grammar with learned weights, and its caches."""

from typing import NamedTuple

import numpy as np

from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.segment.adaptor.grammar import Adaptor, Grammar, Rule


class Entry(NamedTuple):
    """A subtree in a cache. One that holds morphs has a tag for each token of its yield; the others have none."""

    parent: str
    tokens: str
    tags: bytes


class LearnedGrammar(NamedTuple):
    grammar: Grammar
    """Each weight is the rule's pseudo-count and its count together."""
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
