"""Whether the models differ: across folds as in the paper, and across test sentences."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from morphkey.evaluate.anova import LEVEL, analyse_variance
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


class Measure(NamedTuple):
    """What models are ranked by."""

    column: str
    is_higher_better: bool
    counts: Callable[[Study, Run], Columns | None]
    statistic: Statistic


PERPLEXITY = Measure("word_perplexity", False, lambda study, run: _losses(study, run), ratio)
"""Its gaps are in nats a word: the logarithm of the ratio of word perplexities."""
PAPER_SAVINGS = Measure("paper_ksr", True, lambda _, run: _keystrokes(run.paper), saving)
SAVINGS = Measure("ksr", True, lambda _, run: _keystrokes(run.every_key), saving)
REAL_MORPHS = Measure(
    "real_morph_percent", True, lambda _, run: _word_part_taps(run), lambda right, taps: 100 * ratio(right, taps)
)


def gap(study: Study, measure: Measure, model: str, other: str = MORPHS) -> Difference | None:
    """The model's score less the other's, or None if no fold has both.

    It is a paired bootstrap over test sentences, with each sentence's counts added up over the folds.
    """
    runs = (run for run in study.runs + study.baselines if run.model in (model, other))
    counts = {(run.model, run.fold): measure.counts(study, run) for run in runs}
    pairs = [(own, counts.get((other, fold))) for (name, fold), own in counts.items() if name == model]
    if not (found := [(own, others) for own, others in pairs if own and others]):
        return None
    first, second = np.sum(found, axis=0)
    return paired_difference(first.T, second.T, measure.statistic)


def is_clear(difference: Difference) -> bool:
    return difference.p_value is not None and difference.p_value < LEVEL


class Ranking(NamedTuple):
    first: str
    groups: dict[str, str]
    """Each model's letters by the paper's LSD test, where a is the best. It takes two folds."""
    joint_best: list[str]
    """The models of group a that the bootstrap does not find worse either."""


def rank(study: Study, rows: Sequence[Row], measure: Measure) -> Ranking:
    sign = -1 if measure.is_higher_better else 1
    costs = {model: [sign * value for value in values] for model, values in by_model(rows, measure.column).items()}
    first, anova = min(costs, key=lambda model: fmean(costs[model]), default=""), analyse_variance(costs)
    groups = anova.groups if anova else {}

    def is_beaten(model: str) -> bool:
        # The report shows every model's gap to the morph model, so none of those gaps may contradict the ranking.
        rivals = set(costs) if model == MORPHS else {first, MORPHS}
        gaps = (gap(study, measure, model, rival) for rival in rivals - {model})
        return any(found and is_clear(found) and sign * found.value > 0 for found in gaps)

    return Ranking(first, groups, [model for model in groups if "a" in groups[model] and not is_beaten(model)])


def _losses(study: Study, run: Run) -> Columns | None:
    words = np.array([sentence.count(" ") + 2 for sentence in study.material.test])
    return (run.trained.scores.loss + run.trained.scores.spelling, words) if run.trained else None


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
