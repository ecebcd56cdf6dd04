"""The measures of the SIGMORPHON 2022 shared task on morpheme segmentation (Batsuren et al., 2022).

They compare morphs as strings, with the gold as its file has it. Where that is canonical, as in `city @@s` for
`cities`, no cutting of the word can be wholly right, and only a model with labels can score well.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from morphkey.corpus.corpus import Passage
from morphkey.evaluate.significance import Bootstrap, Interval
from morphkey.model import Model
from morphkey.segment.interlinear import Labelled, in_sigmorphon_style
from morphkey.segment.labels.examples import labelled_words


class SharedTaskScores(NamedTuple):
    """Percentages of morphs, counting those in the longest common subsequence of each line as right."""

    precision: float
    recall: float
    f1: Interval
    distance: float
    """The mean over lines of the edit distance in characters, with one mark between morphs."""


def score_shared_task(model: Model, passages: Iterable[Passage]) -> SharedTaskScores | None:
    """None unless the gold's morphs were kept as its file has them."""
    passages = list(passages)
    if gold := [passage for passage in passages if passage.canonical]:
        return score_morphs(zip(_morphs(model, gold), (passage.canonical for passage in gold), strict=True))
    lines = list(_glossed_lines(model, [passage for passage in passages if passage.morphemes]))
    return score_morphs(lines) if lines else None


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


def _morphs(model: Model, passages: Sequence[Passage]) -> list[list[str]]:
    """Each passage as the model writes it in the task's format, parted at its spaces."""
    words, gaps = model.orthography.words_and_gaps("\n".join(passage.text for passage in passages))
    written = in_sigmorphon_style(Labelled(model.labelling()(words, gaps), gaps))
    return [line.replace(" @@", " ").split() for line in written.split("\n")]


def _glossed_lines(model: Model, passages: Sequence[Passage]) -> Iterator[tuple[list[str], list[str]]]:
    """Of an interlinear text, only the analysed words count."""
    found = iter(model.label("\n".join(passage.text for passage in passages)))
    for passage in passages:
        pairs = [(next(found), morphemes) for _, morphemes in labelled_words(passage, model.orthography)]
        if gold := [each.form for _, morphemes in pairs for each in morphemes]:
            yield [form for word, morphemes in pairs if morphemes for form in word.forms], gold
