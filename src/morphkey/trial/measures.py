"""Speed, taps, errors and uptake in a typing trial.

People differ far more than their sentences do, so a measure is worked out for each person first. Means, intervals
and tests are over people.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import inf, sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn, with_findings
from morphkey.corpus.sources import Sources
from morphkey.evaluate.signature import signature
from morphkey.evaluate.significance import ROUNDING, percent_interval, student_interval, student_p_value
from morphkey.keyboard.suggestion import HowMany
from morphkey.trial.copying import LEAST_COPIED, CopyCounts, count_copy
from morphkey.trial.log import TrialLog, read_logs
from morphkey.trial.people import people_of

CHARACTERS_A_WORD = 5
"""The convention in studies of typing, whatever the language's real words are like."""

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
    "suggestions_per_character": lambda sums: (sums.suggestions_shown, sums.characters),
}
MEASURES = (*_RATIOS, "ease")
_PERCENT = (0, 100)
_RANGES = {measure: _PERCENT if measure.endswith("percent") else (0, inf) for measure in _RATIOS} | {"ease": (1, 5)}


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
    """Without those that were cut short."""
    signature: str
    findings: tuple[Finding, ...] = ()
    offers: dict[str, HowMany] = field(default_factory=dict)
    """Many or few, for the conditions that were given one or the other."""

    def as_json(self) -> dict[str, Any]:
        def written(means: dict[str, Mean | None], *fields: str) -> dict[str, Any]:
            return {name: mean and {each: getattr(mean, each) for each in fields} for name, mean in means.items()}

        sentences = Counter(row.condition for row in self.sentences)
        return {
            "people": self.people,
            "conditions": {
                name: {"sentences": sentences[name], "offer": self.offers.get(name)}
                | written(means, "value", "low", "high", "people")
                for name, means in self.means.items()
            },
            "differences": [
                {"first": first, "second": second} | written(means, *Mean._fields)
                for (first, second), means in self.differences.items()
            ],
            "signature": self.signature,
        }


@with_findings
def analyse_trial(logs: Sources) -> TrialResults:
    """Read the logs of one trial, from files, folders or `Text`, and compare its conditions."""
    runs = people_of(read_logs(logs))
    rows = [_rows(run) for run in runs]
    if not any(rows):
        raise InputError("No sentence was finished, apart from practice.", "Run the trial to its end.", runs[0].source)
    for finding in _faults_of_design(runs, rows):
        warn(finding)
    conditions = runs[0].conditions
    scores = {name: [_scores(run, own, name) for run, own in zip(runs, rows, strict=True)] for name in conditions}

    def mean(name: str, measure: str) -> Mean | None:
        return _mean([own[measure] for own in scores[name] if measure in own], *_RANGES[measure])

    def difference(first: str, second: str, measure: str) -> Mean | None:
        pairs, (least, most) = zip(scores[first], scores[second], strict=True), _RANGES[measure]
        gaps = [one[measure] - other[measure] for one, other in pairs if measure in one and measure in other]
        return _mean(gaps, least - most, most - least)

    return TrialResults(
        sum(bool(own) for own in rows),
        {name: {measure: mean(name, measure) for measure in MEASURES} for name in conditions},
        {pair: {measure: difference(*pair, measure) for measure in MEASURES} for pair in combinations(conditions, 2)},
        [row for own in rows for row in own],
        signature("trial", page=runs[0].trial, characters_a_word=CHARACTERS_A_WORD, least_copied=LEAST_COPIED),
        offers=runs[0].offers,
    )


def _rows(run: TrialLog) -> list[SentenceRow]:
    return [
        SentenceRow(
            run.participant,
            copy.run,
            copy.condition,
            run.order.index(copy.condition) + 1,
            copy.target,
            copy.typed,
            counts,
        )
        for copy in run.copies
        if (counts := count_copy(copy, run.orthography))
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


def _mean(values: Sequence[float], least: float, most: float) -> Mean | None:
    """By Student's t, since a bootstrap of so few people gives intervals that are too narrow."""
    if not values:
        return None
    mean, people = fmean(values), len(values)
    error = stdev(values) / sqrt(people) if people > 1 else 0
    _, low, high = (percent_interval if (least, most) == _PERCENT else student_interval)(mean, error, people)
    if error < ROUNDING or low is None or high is None:
        return Mean(mean, people)
    return Mean(mean, people, float(max(low, least)), float(min(high, most)), student_p_value(mean, error, people))


def _faults_of_design(runs: Sequence[TrialLog], rows: Sequence[Sequence[SentenceRow]]) -> Iterator[Finding]:
    for run, own in zip(runs, rows, strict=True):
        if not run.is_finished:
            problem = "This person stopped early. The sentences that they finished count."
            yield Finding("stopped early", problem, "", run.source)
        if short := len(run.copies) - len(own):
            problem = "A sentence was cut short, and is left out of every measure."
            yield Finding("cut short", problem, "", run.source, times=short)
        if run.changed_page:
            problem = "This run was begun on another export of the trial, so its keyboards may have changed."
            yield Finding("changed page", problem, "Leave this log out unless the models were the same.", run.source)
    for name in dict.fromkeys(name for run in runs for name in run.familiar):
        problem = f"The model {name} seems to have been built from the trial's sentences, which flatters it."
        yield Finding("familiar", problem, "Run the trial with sentences that no model has seen.")
    if interrupted := sum(copy.interrupted for run in runs for copy in run.copies):
        problem = f"Sentences that were retried, or during which the page was left, are not timed ({interrupted})."
        yield Finding("interrupted", problem)
    count = len(runs[0].conditions)
    orders = count * (1 + count % 2)
    used = Counter(tuple(run.order) for run in runs)
    if len(used) < orders or len(set(used.values())) > 1:
        problem = "The orders are not balanced, so practice or tiredness may favour a condition."
        yield Finding("unbalanced", problem, f"Number people 1, 2, 3 and so on, up to a multiple of {orders}.")
