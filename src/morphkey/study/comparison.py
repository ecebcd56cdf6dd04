"""Whether the models differ: across folds as in the paper, and across test sentences."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from morphkey.evaluate.keystrokes import saving
from morphkey.evaluate.significance import Difference, Statistic, paired_difference, ratio
from morphkey.study.fitting import best_epoch
from morphkey.study.grid import MORPHS
from morphkey.study.results import Run, Study
from morphkey.study.typists import Typed

Row = dict[str, Any]
Columns = tuple[np.ndarray, np.ndarray]
"""What a statistic is made of, for each test sentence."""


def by_model(rows: Sequence[Row], column: str) -> dict[str, list[float]]:
    """Each model's values over the folds, for the models that have any."""
    values: dict[str, list[float]] = {}
    for row in rows:
        if column in row:
            values.setdefault(row["model"], []).append(row[column])
    return values


class Gaps(NamedTuple):
    """A model's score less that of the morph model. None where no fold has both."""

    loss: Difference | None
    """In nats a word: the logarithm of the ratio of word perplexities."""
    paper_ksr: Difference | None
    ksr: Difference | None
    real_morphs: Difference | None


def gaps_to_morph_model(study: Study, model: str) -> Gaps:
    """Paired bootstraps over test sentences, with each sentence's counts added up over the folds."""
    runs = {(run.model, run.fold): run for run in study.runs + study.baselines}
    pairs = [(run, runs[MORPHS, fold]) for (name, fold), run in runs.items() if name == model]
    words = np.array([sentence.count(" ") + 2 for sentence in study.material.test])

    def losses(run: Run) -> Columns | None:
        return (run.trained.scores.loss + run.trained.scores.spelling, words) if run.trained else None

    def gap(columns: Callable[[Run], Columns | None], statistic: Statistic) -> Difference | None:
        found = [(own, morphs) for run, other in pairs if (own := columns(run)) and (morphs := columns(other))]
        if not found:
            return None
        first, second = np.sum(found, axis=0)
        return paired_difference(first.T, second.T, statistic)

    return Gaps(
        loss=gap(losses, ratio),
        paper_ksr=gap(lambda run: _keystrokes(run.paper), saving),
        ksr=gap(lambda run: _keystrokes(run.every_key), saving),
        real_morphs=gap(_word_part_taps, lambda right, taps: 100 * ratio(right, taps)),
    )


def _keystrokes(typed: Typed | None) -> Columns | None:
    return (typed.clicks.keystrokes, typed.clicks.characters) if typed else None


def _word_part_taps(run: Run) -> Columns | None:
    if run.every_key and run.every_key.clicks.word_part_taps.any():
        return run.every_key.clicks.taps_on_boundary, run.every_key.clicks.word_part_taps
    return None


class Correlation(NamedTuple):
    pearson: float
    p_value: float
    spearman: float


def correlate(rows: Sequence[Row], perplexity: str, savings: str) -> Correlation | None:
    """Between log perplexity and savings, over the models' means, since one model's folds are not independent."""
    first, second = by_model(rows, perplexity), by_model(rows, savings)
    points = np.array([(np.mean(np.log(first[model])), np.mean(second[model])) for model in first if model in second])
    if len(points) < 3 or not np.isfinite(points).all() or not np.ptp(points, axis=0).all():
        return None
    pearson = stats.pearsonr(*points.T)
    return Correlation(pearson.statistic, pearson.pvalue, stats.spearmanr(*points.T).statistic)


class Effort(NamedTuple):
    """What it took one run to do as well on the validation data as the morph model of its fold did at its best."""

    epochs: int
    seconds: float
    scratch_epochs: int
    scratch_seconds: float


def efforts_to_match(study: Study, model: str) -> list[Effort]:
    """One for each fold in which the model got there. Only fine-tuned models share the morph model's units."""
    histories = {(run.model, run.fold): run.trained.history for run in study.runs if run.trained}
    efforts = []
    for (name, fold), history in histories.items():
        if name == model and (scratch := histories.get((MORPHS, fold))):
            best = best_epoch(scratch.losses)
            matching = (epoch for epoch, loss in enumerate(history.losses, 1) if loss <= min(scratch.losses))
            if epochs := next(matching, 0):
                efforts.append(Effort(epochs, sum(history.seconds[:epochs]), best, sum(scratch.seconds[:best])))
    return efforts
