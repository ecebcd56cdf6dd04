"""From the gold's analyses to the inventory of morphemes, pieces and rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Record, pack_strings
from morphkey.corpus.alignment import stretch_ends
from morphkey.corpus.morphs import bare
from morphkey.segment.labels.examples import Example
from morphkey.segment.labels.inventory import EDGE, LONGEST_WORD, NONE, UNCHANGED, Integers, Rule, hashes
from morphkey.segment.labels.search import LONGEST_DROPPED, Paths
from morphkey.segment.labels.spelling import Spelling
from morphkey.text.labels import Morpheme

IRREGULAR = 1
"""In place of a rule, for a change that is too long or too rare to be tried on other morphemes."""
_LONGEST_ADDED, _MOST_RULES_A_TRIGGER = 6, 16
_MOST_MORPHS = 50

Entry = tuple[str, str]
"""A form and its gloss."""
Reading = tuple[str, tuple[Entry, ...]]
"""A word's key and one of its analyses."""


class Gathered:
    def __init__(self, examples: Sequence[Example], dictionary: Sequence[Morpheme], spelling: Spelling) -> None:
        self._spelling, self._key = spelling, cache(spelling.key)
        self._glosses = _usual_glosses(examples, dictionary, spelling)
        self.readings = list(map(cache(self._reading), examples))
        """That of each example, if it can be learned from."""
        self._marks: defaultdict[Reading, Counter[str]] = defaultdict(Counter)
        for example, reading in zip(examples, self.readings, strict=True):
            if reading:
                self._marks[reading]["".join(morpheme.mark or "-" for morpheme in example.morphemes[1:])] += 1
        # In alphabetical order, so that the model does not recite the text.
        self.numbers = {reading: number for number, reading in enumerate(sorted(self._marks))}
        used = {entry for _, entries in self.numbers for entry in entries}
        forms = {self._form_key(form) for form, _ in used}
        self._listed = sorted(
            {(form, gloss) for form, gloss, _ in dictionary if (key := self._form_key(form)) and key not in forms}
        )
        self._morphemes = {entry: number for number, entry in enumerate([*sorted(used), *self._listed])}

    def _reading(self, example: Example) -> Reading | None:
        key, morphemes = self._key(example.word), self._spelling.stored(example)
        if max(len(key), *(len(self._key(each.form)) for each in morphemes)) > LONGEST_WORD:
            return None
        entries = tuple((form, gloss or self._glosses.get(self._key(form), "")) for form, gloss, _ in morphemes)
        return (key, entries) if len(entries) <= _MOST_MORPHS else None

    def _form_key(self, form: str) -> str:
        return self._key(letters)[:LONGEST_WORD] if (letters := bare(form)) else ""

    def record(self) -> Record:
        """All of a labeller's but the weights, and the counts that `counted` gives."""
        keys = [self._form_key(form) for form, _ in self._morphemes]
        pieces: dict[tuple[str, int], int] = {}
        steps, step_ends = [], []
        for word, entries in self.numbers:
            numbers = [self._morphemes[entry] for entry in entries]
            ends = _ends(word, [keys[number] for number in numbers])
            for number, (start, end) in zip(numbers, pairwise((0, *ends)), strict=True):
                letters = word[start:end] or "\n" + (word[end - 1] if end else "\0")
                steps.append(pieces.setdefault((letters, number), len(pieces)))
            step_ends += ends
        for number in map(self._morphemes.__getitem__, self._listed):
            pieces[keys[number], number] = len(pieces)
        changes = [Rule.between(letters, keys[number]) for letters, number in pieces]
        rules, rule_record = _rules([letters for letters, _ in pieces], changes)
        words = Counter(word for word, _ in self.numbers)
        names = hashes([gloss or "\n" + form for form, gloss in self._morphemes])
        counts = np.zeros((len(keys), 3), dtype=np.int64)
        rows = [(number, rules.get(change, IRREGULAR), 0) for (_, number), change in zip(pieces, changes, strict=True)]
        return {
            "spelling": list(self._spelling[1:]),
            "forms": pack_strings(form for form, _ in self._morphemes),
            "glosses": pack_strings(gloss for _, gloss in self._morphemes),
            "listed": len(self._listed),
            "morphemes": np.column_stack([hashes(keys), hashes([key[-2:] for key in keys]), names, counts]),
            "pieces": np.array(rows, dtype=np.int32),
            "spellings": np.column_stack([hashes([letters for letters, _ in pieces]), np.arange(len(pieces))]),
            **rule_record,
            "words": pack_strings(words),
            "word_starts": np.cumsum([0, *words.values()]),
            "uses": np.array([self._marks[reading].total() for reading in self.numbers], dtype=np.int32),
            "path_starts": np.cumsum([0, *(len(entries) for _, entries in self.numbers)], dtype=np.int32),
            "steps": np.array(steps, dtype=np.int32),
            "step_ends": np.array(step_ends, dtype=np.uint8),
            **self._marks_record(),
        }

    def _marks_record(self) -> Record:
        usual = [self._marks[reading].most_common(1)[0][0] for reading in self.numbers]
        before, after = defaultdict[Entry, list[str]](list), defaultdict[Entry, list[str]](list)
        for (_, entries), marks in zip(self.numbers, usual, strict=True):
            for (left, right), mark in zip(pairwise(entries), marks, strict=True):
                after[left].append(mark)
                before[right].append(mark)
        # The last entry, which is empty, is that of new morphemes.
        return {"gold_marks": pack_strings(usual)} | {
            name: pack_strings([*(_commonest(side[entry]) for entry in self._morphemes), ""])
            for name, side in (("marks_before", before), ("marks_after", after))
        }


def counted(
    morphemes: NDArray[Any], pieces: NDArray[Any], listed: int, gold: Paths, is_used: NDArray[np.bool_]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The tables with the counts of some of the gold's analyses. The last `listed` of each are a dictionary's."""
    morphemes, pieces = morphemes.copy(), pieces.copy()
    numbers = gold.steps["morpheme"]
    kept, tags = np.repeat(is_used, np.diff(gold.starts)), morphemes["tag"][numbers]
    for table, column in ((morphemes, numbers), (pieces, gold.steps["piece"])):
        table["words"] = np.bincount(column[kept], minlength=len(table))
        table["words"][len(table) - listed :] = 1
    for name, shift, edges in (("leader", 1, gold.starts[:-1]), ("follower", -1, gold.starts[1:] - 1)):
        beside = np.roll(tags, shift)
        beside[edges] = EDGE
        morphemes[name] = _commonest_by(numbers[kept].astype(np.int64), beside[kept], len(morphemes))
    return morphemes, pieces


def _commonest_by(owners: Integers, values: Integers, size: int) -> Integers:
    distinct, numbers = np.unique_inverse(values)
    pairs, counts = np.unique_counts(owners << 32 | numbers)
    found, rising = np.full(size, NONE), pairs[np.argsort(counts, kind="stable")]
    found[rising >> 32] = distinct[rising & 0xFFFFFFFF]
    return found


def _commonest(values: Sequence[str]) -> str:
    return max(dict.fromkeys(values), key=values.count, default="")


def _ends(word: str, forms: Sequence[str]) -> list[int]:
    """Zero morphs take no letters. If the rest cannot be aligned, the first takes them all."""
    spelled = [form for form in forms if form]
    if not spelled or not (found := stretch_ends(word, spelled)):
        return [len(word)] * len(forms)
    following, end = iter(found), 0
    return [end := next(following) if form else end for form in forms]


def _usual_glosses(examples: Iterable[Example], dictionary: Sequence[Morpheme], spelling: Spelling) -> dict[str, str]:
    """For the morphs that the gold leaves without a gloss: what their forms have elsewhere, or in the dictionary."""
    counts = Counter(morpheme[:2] for example in examples for morpheme in example.morphemes if morpheme.gloss)
    entries = [*(entry[:2] for entry in reversed(dictionary)), *sorted(counts, key=counts.__getitem__)]
    return {spelling.key(form): gloss for form, gloss in entries}


def _rules(spellings: Sequence[str], changes: Sequence[Rule]) -> tuple[Mapping[Rule, int], Record]:
    """Those that two pieces share, each with its number."""
    regular = [
        (rule, rule.trigger(letters))
        for letters, rule in zip(spellings, changes, strict=True)
        if (rule.dropped or rule.added) and letters[0] != "\n" and len(rule.dropped) < len(letters)
        if len(rule.dropped) <= LONGEST_DROPPED and len(rule.added) <= _LONGEST_ADDED
    ]
    counts = Counter(rule for rule, _ in regular)
    unchanged = Rule(False, "", "")
    rules = [unchanged, unchanged, *(rule for rule, count in counts.most_common() if count > 1)]
    numbers = {rule: number for number, rule in enumerate(rules)} | {unchanged: UNCHANGED}
    taken, triggers = Counter[str](), []
    for (rule, trigger), _ in Counter(pair for pair in regular if pair[0] in numbers).most_common():
        taken[trigger] += 1
        if taken[trigger] <= _MOST_RULES_A_TRIGGER:
            triggers.append((trigger, numbers[rule]))
    added = hashes([rule.added for rule in rules]).tolist()
    rows = [
        (rule.at_start, len(rule.dropped), letters, len(rule.added), counts[rule] * 1000 // len(spellings))
        for rule, letters in zip(rules, added, strict=True)
    ]
    return numbers, {
        "rule_letters": [list(rule) for rule in rules],
        "rules": np.array(rows, dtype=np.int64),
        "triggers": np.column_stack(
            [hashes([letters for letters, _ in triggers]), np.array([number for _, number in triggers], dtype=np.int64)]
        ),
    }
