"""The measures of the SIGMORPHON 2022 shared task on morpheme segmentation (Batsuren et al., 2022).

They compare morphs as strings, with the gold as its file has it. Where that is canonical, as in `city @@s` for
`cities`, no cutting of the word can be wholly right. So they are far lower than scores against aligned cuts.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from morphkey.corpus.corpus import Passage
from morphkey.evaluate.significance import Bootstrap, Interval
from morphkey.model import Model


class SharedTaskScores(NamedTuple):
    """Percentages of morphs, counting those in the longest common subsequence of each line as right."""

    precision: float
    recall: float
    f1: Interval
    distance: float
    """The mean over lines of the edit distance in characters, with one mark between morphs."""


def score_shared_task(model: Model, passages: Iterable[Passage]) -> SharedTaskScores | None:
    """None unless the gold's morphs were kept as its file has them."""
    gold = [passage for passage in passages if passage.canonical]
    found = _morphs(model, [passage.text for passage in gold])
    return score_morphs(zip(found, (passage.canonical for passage in gold), strict=True)) if gold else None


def score_morphs(lines: Iterable[tuple[Sequence[str], Sequence[str]]]) -> SharedTaskScores:
    """Each line is the morphs that were found, and the gold's."""
    counts = np.array([_count("|".join(found), "|".join(gold)) for found, gold in lines])
    right, found, gold, distance = counts.sum(axis=0).tolist()
    f1 = Bootstrap(counts[:, :3]).percent(lambda right, found, gold: 200 * right / (found + gold))
    return SharedTaskScores(100 * right / found, 100 * right / gold, f1, distance / len(counts))


def _count(found: str, gold: str) -> tuple[int, int, int, int]:
    """As in the task's own scorer, a bar parts morphs even where the text has one."""
    ours, theirs = found.split("|"), gold.split("|")
    return LCSseq.similarity(ours, theirs), len(ours), len(theirs), Levenshtein.distance(found, gold)


def _morphs(model: Model, texts: Sequence[str]) -> Iterator[list[str]]:
    """Each text parted at its spaces and at the model's cuts."""
    words = [list(model.orthography.find_words(text)) for text in texts]
    distinct = list(dict.fromkeys(word[0] for found in words for word in found))
    cuts = {each.word: each.cuts for each in model.segment_words(distinct)}
    for text, found in zip(texts, words, strict=True):
        offsets = [0, *(word.start() + cut for word in found for cut in cuts[word[0]]), len(text)]
        yield [morph for start, end in pairwise(offsets) for morph in text[start:end].split()]
