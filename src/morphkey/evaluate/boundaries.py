"""How well a segmenter's cuts agree with gold ones. The edges of a word never count as boundaries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.errors import InputError
from morphkey.corpus.corpus import Corpus
from morphkey.evaluate.labels import LabelScores, score_labels
from morphkey.evaluate.shared_task import SharedTaskScores, score_shared_task
from morphkey.evaluate.signature import signature
from morphkey.evaluate.significance import FEWEST_ROWS, Bootstrap, Interval, ratio
from morphkey.model import Model
from morphkey.segment.data import analysed_words
from morphkey.text.segmentation import Cuts, Segmentation

_MISTYPED_SHARE = 0.02
"""Gold meant to spell its words may fail to in this share of them."""


class Judged(NamedTuple):
    """One occurrence of a word: how it was cut, and each way that the gold accepts."""

    found: Segmentation
    accepted: tuple[Cuts, ...]
    in_training: bool = False
    """Whether the gold that the segmenter learned from holds this word too."""

    @property
    def closest(self) -> Cuts:
        return min(self.accepted, key=lambda cuts: len(set(cuts) ^ set(self.found.cuts)))


class Counts(NamedTuple):
    """What one word adds to the totals. The same fields hold the totals, as arrays."""

    right_cuts: Any
    found_cuts: Any
    gold_cuts: Any
    word_precision: Any
    word_recall: Any
    cuttable_words: Any
    right_morphs: Any
    right_words: Any
    words: Any
    words_in_training: Any


class Agreement(NamedTuple):
    """Percentages. There is no precision if no cut was made, and no recall if there was none to find."""

    precision: float | None
    recall: float | None
    f1: Interval


@dataclass(frozen=True)
class BoundaryScores:
    pooled: Agreement
    """Over all boundaries."""
    averaged: Agreement
    """Averaged over words of two letters or more, as in Morpho Challenge's BPR."""
    morphs: Agreement
    """Over morphs, of which both ends must be right."""
    word_accuracy: Interval
    words: int
    words_in_training: int
    """How many of the words were also in the gold that the segmenter learned from."""
    pooled_on_new_words: Agreement | None
    """Leaving those out. None if that leaves nothing."""
    is_aligned: bool = False
    """Whether the gold's morphs did not spell its words, so that the scores above are against cuts found for them."""
    shared_task: SharedTaskScores | None = None
    """SIGMORPHON 2022's measures, for gold that is interlinear, canonical or in that task's format."""
    labels: LabelScores | None = None
    """SIGMORPHON 2023's, if the model and the gold have underlying forms or glosses."""
    signature: str = ""

    def notes(self) -> list[str]:
        """What must be said beside these scores."""
        notes = []
        if self.pooled.f1.low is None:
            notes.append(
                f"The test is too small to say how far these scores would hold on other words: intervals and p-values "
                f"need at least {FEWEST_ROWS} analysed sentences, or as many words on lines of their own."
            )
        if self.is_aligned:
            notes.append(
                "The gold's morphs do not spell its words, so morphkey aligned them and scored against those cuts. "
                + "Only SIGMORPHON's measures, which take the gold as it is, compare with published results."
                * bool(self.shared_task)
            )
        return notes

    def as_json(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in vars(self).items()}


def score_boundaries(model: Model, gold: Corpus) -> BoundaryScores:
    """Cut the analysed words of `gold` with the model and score them. Intervals resample sentences."""
    return score_model(model, gold, judge(model, gold))


def score_model(model: Model, gold: Corpus, judged: Sequence[Sequence[Judged]], **settings: object) -> BoundaryScores:
    """The scores of words already judged. The `settings` that made the model go into the signature."""
    cut, spelled = sum(report.words_cut for report in gold.files), sum(report.words_spelled for report in gold.files)
    is_aligned = cut - spelled > _MISTYPED_SHARE * cut
    return replace(
        score_judged(judged),
        is_aligned=is_aligned,
        shared_task=score_shared_task(model, gold.passages()),
        labels=score_labels(model, gold.passages()),
        signature=signature("boundaries", gold="aligned" if is_aligned else "surface", method=model.method, **settings),
    )


def judge(model: Model, gold: Corpus) -> list[list[Judged]]:
    """The analysed words of each passage that has any, as the model cuts them."""
    passages = [words for passage in gold.passages() if (words := list(analysed_words(passage, model.orthography)))]
    if not passages:
        raise InputError("The test data holds no words cut into morphs.", "Give lines such as `walked<TAB>walk>ed`.")
    distinct = list(dict.fromkeys(analyses[0].word for words in passages for analyses in words))
    found = dict(zip(distinct, model.segment_words(distinct), strict=True))

    def judged(analyses: list[Segmentation]) -> Judged:
        word = analyses[0].word
        accepted = tuple(analysis.cuts for analysis in analyses)
        return Judged(found[word], accepted, model.orthography.normalise(word) in model.gold_words)

    return [list(map(judged, words)) for words in passages]


def score_judged(passages: Sequence[Sequence[Judged]]) -> BoundaryScores:
    bootstrap = Bootstrap(count_table(passages))
    totals = Counts(*bootstrap.totals)
    new = [words for passage in passages if (words := [word for word in passage if not word.in_training])]
    return BoundaryScores(
        pooled=_agreement(bootstrap, _pooled),
        averaged=_agreement(bootstrap, _averaged),
        morphs=_agreement(bootstrap, _morphs, of_cuts=False),
        word_accuracy=bootstrap.percent(_word_accuracy),
        words=int(totals.words),
        words_in_training=int(totals.words_in_training),
        pooled_on_new_words=_agreement(Bootstrap(count_table(new)), _pooled) if new else None,
    )


def count_table(passages: Iterable[Iterable[Judged]]) -> NDArray[np.float64]:
    """A row of Counts for each passage."""
    return np.array([list(map(sum, zip(*map(count_word, words), strict=True))) for words in passages], dtype=np.float64)


def count_word(word: Judged) -> Counts:
    found, closest, length = set(word.found.cuts), word.closest, len(word.found.word)
    shared = [len(found.intersection(cuts)) for cuts in word.accepted]
    cuttable = length > 1
    return Counts(
        right_cuts=len(found.intersection(closest)),
        found_cuts=len(found),
        gold_cuts=len(closest),
        # BPR takes the best analysis for precision and for recall apart, and no cuts to find or to check is a success.
        word_precision=cuttable * (max(shared) / len(found) if found else 1),
        word_recall=cuttable * max(n / len(cuts) if cuts else 1 for n, cuts in zip(shared, word.accepted, strict=True)),
        cuttable_words=cuttable,
        right_morphs=len(set(pairwise((0, *word.found.cuts, length))) & set(pairwise((0, *closest, length)))),
        right_words=word.found.cuts == closest,
        words=1,
        words_in_training=word.in_training,
    )


def pooled_f1(*totals: Any) -> Any:
    """The main score, as a Statistic over the columns of `count_table`."""
    return _f1(*_pooled(Counts(*totals)))


def _pooled(totals: Counts) -> tuple[Any, Any]:
    return 100 * ratio(totals.right_cuts, totals.found_cuts, 1), 100 * ratio(totals.right_cuts, totals.gold_cuts, 1)


def _averaged(totals: Counts) -> tuple[Any, Any]:
    words = totals.cuttable_words
    return 100 * ratio(totals.word_precision, words, 1), 100 * ratio(totals.word_recall, words, 1)


def _morphs(totals: Counts) -> tuple[Any, Any]:
    right = 100 * totals.right_morphs
    return right / (totals.found_cuts + totals.words), right / (totals.gold_cuts + totals.words)


def _word_accuracy(*columns: Any) -> Any:
    totals = Counts(*columns)
    return 100 * totals.right_words / totals.words


def _f1(precision: Any, recall: Any) -> Any:
    return ratio(2 * precision * recall, precision + recall)


def _agreement(bootstrap: Bootstrap, measure: Any, of_cuts: bool = True) -> Agreement:
    totals = Counts(*bootstrap.totals)
    precision, recall = map(float, measure(totals))
    return Agreement(
        precision if totals.found_cuts or not of_cuts else None,
        recall if totals.gold_cuts or not of_cuts else None,
        bootstrap.percent(lambda *columns: _f1(*measure(Counts(*columns)))),
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Agreement | Interval | SharedTaskScores | LabelScores):
        return {name: _plain(part) for name, part in value._asdict().items()}
    return round(value, 2) if isinstance(value, float) else value
