"""What a keyboard must never offer.

A *rule* is a string that a forbidden word shows when a space is put on each side of it. So " word " forbids one word,
" stem" all that begin so, "ending " all that end so, and "name" all that hold it. "|word|" forbids it as a part between
hyphens, apostrophes or the word's edges. Rules may be secret or hurtful, so only their fingerprints are stored.
Those have 32 bits, so a thousand rules also forbid about one other word in four million.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from zlib import crc32

import numpy as np

from morphkey.base.storage import Record

JOINERS = "-':\u202f"
"""What sets an affix apart from a name, as in no-Bongekile, Sarah's and NRK:s."""
DISTINCTIVE = 5
"""From so many letters on, a string seldom stands inside another word by accident."""


def rules_of(entry: str) -> set[str]:
    """The rules for one word in normal spelling, with * for any letters at its start or end."""
    text = entry.strip("*")
    if not text:
        return set()
    if text != entry:
        return {" " * (entry[0] != "*") + text + " " * (entry[-1] != "*")}
    return {f"|{text}|" if len(text) >= DISTINCTIVE else f" {text} "}


def _open_lengths(rules: Iterable[str]) -> frozenset[int]:
    """The lengths of those rules that must be looked for all along a word."""
    return frozenset(len(rule) for rule in rules if not rule[0] == rule[-1] in " |")


def _rules_against(word: str, lengths: Iterable[int]) -> Iterator[str]:
    """Every rule that would forbid the word, given the lengths of the open ones."""
    padded = f" {word} "
    yield padded
    edges = [place for place, letter in enumerate(padded) if letter == " " or letter in JOINERS]
    yield from (f"|{padded[start + 1 : end]}|" for start, end in combinations(edges, 2))
    for length in lengths:
        yield from _stretches(padded, length)


def words_against(rules: Collection[str], words: Iterable[str]) -> dict[str, list[str]]:
    """The words that each rule forbids, for the rules that forbid any."""
    lengths, wanted = _open_lengths(rules), set(rules)
    # Most words hold the start of no rule, which is quick to see.
    shortest = min(lengths, default=0)
    starts = {rule[:shortest] for rule in rules}
    found = defaultdict(list)
    for word in words if rules else ():
        may_match = lengths and not starts.isdisjoint(_stretches(f" {word} ", shortest))
        for rule in wanted.intersection(_rules_against(word, lengths if may_match else ())):
            found[rule].append(word)
    return dict(found)


def _stretches(text: str, length: int) -> list[str]:
    return [text[start : start + length] for start in range(len(text) - length + 1)]


@dataclass(frozen=True)
class NeverList:
    fingerprints: frozenset[int] = frozenset()
    lengths: frozenset[int] = frozenset()

    def with_rules(self, rules: Collection[str]) -> "NeverList":
        return NeverList(self.fingerprints | set(map(_fingerprint, rules)), self.lengths | _open_lengths(rules))

    def forbids(self, word: str) -> bool:
        """Whether a word or a word part, in normal spelling, may be neither offered nor learned."""
        found = map(_fingerprint, _rules_against(word, self.lengths))
        return bool(self.fingerprints) and not self.fingerprints.isdisjoint(found)

    def to_record(self) -> Record:
        return {"fingerprints": np.array(sorted(self.fingerprints), dtype=np.uint32), "lengths": sorted(self.lengths)}

    @classmethod
    def restore(cls, record: Record) -> "NeverList":
        return cls(frozenset(record["fingerprints"].tolist()), frozenset(record["lengths"]))


def _fingerprint(rule: str) -> int:
    return crc32(rule.encode("utf-16-le", "surrogatepass"))
