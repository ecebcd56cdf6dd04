"""Speed, taps, errors and uptake in a typing trial.

People differ far more than their sentences do, so a measure is worked out for each person first. Means, intervals
and tests are over people.
"""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from scipy.special import stdtr, stdtrit

from morphkey.base.errors import InputError
from morphkey.corpus.sources import Sources
from morphkey.trial.copying import CopyCounts, count_copy
from morphkey.trial.log import TrialLog, read_logs

CHARACTERS_A_WORD = 5
"""The convention in studies of typing, whatever the language's real words are like."""

_log = logging.getLogger(__name__)

# Each gives a measure's numerator and denominator.
_RATIOS: dict[str, Callable[[CopyCounts], tuple[float, float]]] = {
    "characters_per_minute": lambda sums: (60 * sums.timed_characters, sums.seconds),
    "words_per_minute": lambda sums: (60 * sums.timed_characters / CHARACTERS_A_WORD, sums.seconds),
    "keystrokes_per_character": lambda sums: (sums.keystrokes, sums.characters),
    "word_taps_per_100_characters": lambda sums: (100 * sums.word_taps, sums.characters),
    "part_taps_per_100_characters": lambda sums: (100 * sums.part_taps, sums.characters),
    "errors_left_percent": lambda sums: (100 * sums.errors, sums.compared),
    "deleted_percent": lambda sums: (100 * sums.deleted, sums.entered),
    "wrong_taps_percent": lambda sums: (100 * sums.wrong_taps, sums.word_taps + sums.part_taps),
    "uptake_percent": lambda sums: (100 * sums.chances_taken, sums.chances),
    "written_by_taps_percent": lambda sums: (100 * sums.entered_by_taps, sums.entered),
}
MEASURES = (*_RATIOS, "ease")


class Mean(NamedTuple):
    """A mean over people. Its 95% interval, and the p-value of its being zero, need two who differ."""

    value: float
    people: int
    low: float | None = None
    high: float | None = None
    p_value: float | None = None


class SentenceRow(NamedTuple):
    participant: int
    run: str
    condition: str
    turn: int
    target: str
    typed: str
    counts: CopyCounts


@dataclass(frozen=True)
class TrialResults:
    people: int
    means: dict[str, dict[str, Mean | None]]
    """By condition, then by measure. None where there is nothing to count."""
    differences: dict[tuple[str, str], dict[str, Mean | None]]
    """For each pair of conditions, the first less the second, within each person who met both."""
    sentences: list[SentenceRow]

    def as_json(self) -> dict[str, Any]:
        def written(means: dict[str, Mean | None], *fields: str) -> dict[str, Any]:
            return {name: mean and {field: getattr(mean, field) for field in fields} for name, mean in means.items()}

        sentences = Counter(row.condition for row in self.sentences)
        return {
            "people": self.people,
            "conditions": {
                name: {"sentences": sentences[name]} | written(means, "value", "low", "high", "people")
                for name, means in self.means.items()
            },
            "differences": [
                {"first": first, "second": second} | written(means, *Mean._fields)
                for (first, second), means in self.differences.items()
            ],
        }


def analyse_trial(logs: Sources) -> TrialResults:
    """Read the logs of one trial, from files, folders or `Text`, and compare its conditions."""
    runs = read_logs(logs)
    if not any(run.copies for run in runs):
        raise InputError("No sentence was finished, apart from practice.", "Run the trial to its end.", runs[0].source)
    _warn_of_design(runs)
    rows = [_rows(run) for run in runs]
    conditions = runs[0].conditions
    scores = {name: [_scores(run, own, name) for run, own in zip(runs, rows, strict=True)] for name in conditions}

    def differences(first: str, second: str, measure: str) -> list[float]:
        pairs = zip(scores[first], scores[second], strict=True)
        return [one[measure] - other[measure] for one, other in pairs if measure in one and measure in other]

    return TrialResults(
        sum(bool(own) for own in rows),
        {
            name: {measure: _mean([own[measure] for own in scores[name] if measure in own]) for measure in MEASURES}
            for name in conditions
        },
        {
            (first, second): {measure: _mean(differences(first, second, measure)) for measure in MEASURES}
            for place, first in enumerate(conditions)
            for second in conditions[place + 1 :]
        },
        [row for own in rows for row in own],
    )


def _rows(run: TrialLog) -> list[SentenceRow]:
    return [
        SentenceRow(
            run.participant,
            run.run,
            copy.condition,
            run.order.index(copy.condition) + 1,
            copy.target,
            copy.typed,
            count_copy(copy, run.orthography),
        )
        for copy in run.copies
    ]


def _scores(run: TrialLog, rows: Sequence[SentenceRow], condition: str) -> dict[str, float]:
    """One person's measures under one condition, without those that have nothing to count."""
    counts = [row.counts for row in rows if row.condition == condition]
    if not counts:
        return {}
    sums = CopyCounts._make(map(sum, zip(*counts, strict=True)))
    ratios = {measure: ratio(sums) for measure, ratio in _RATIOS.items()}
    scores = {measure: part / whole for measure, (part, whole) in ratios.items() if whole}
    return scores | ({"ease": run.ratings[condition]} if condition in run.ratings else {})


def _mean(values: Sequence[float]) -> Mean | None:
    """By Student's t, since a bootstrap of so few people gives intervals that are too narrow."""
    if not values:
        return None
    mean, people = fmean(values), len(values)
    error = stdev(values) / sqrt(people) if people > 1 else 0
    if error < 1e-9:
        return Mean(mean, people)
    margin = error * float(stdtrit(people - 1, 0.975))
    return Mean(mean, people, mean - margin, mean + margin, 2 * float(stdtr(people - 1, -abs(mean) / error)))


def _warn_of_design(runs: Sequence[TrialLog]) -> None:
    for run in runs:
        if not run.is_finished:
            _log.warning("%s: this person stopped early. The sentences that they finished count.", run.source)
    for number, times in Counter(run.participant for run in runs).items():
        if times > 1:
            _log.warning("%d runs have the number %d. They count as different people.", times, number)
    if interrupted := sum(copy.interrupted for run in runs for copy in run.copies):
        _log.warning("Sentences during which the page was left do not count towards speed (%d).", interrupted)
    count = len(runs[0].conditions)
    orders = count * (1 + count % 2)
    used = Counter(tuple(run.order) for run in runs)
    if len(used) < orders or len(set(used.values())) > 1:
        _log.warning(
            "The orders are not balanced, so practice or tiredness may favour a condition. "
            "Number people 1, 2, 3 and so on, up to a multiple of %d.",
            orders,
        )
