"""The people of a trial. Someone who stops and starts over under the same number leaves several runs, and is one."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from morphkey.base.findings import Finding, warn
from morphkey.trial.log import Copy, TrialLog


def people_of(runs: Sequence[TrialLog]) -> list[TrialLog]:
    """One log for each person, from runs that are sorted by their numbers."""
    people = []
    for number, group in groupby(runs, key=lambda run: run.participant):
        own = _in_order(list(group))
        # Nobody needs to start over after finishing, so a second finished run is more likely a number given twice.
        others = [run for run in own if run.is_finished][1:]
        if others:
            problem = f"{len(others) + 1} finished runs have the number {number}. They count as different people."
            warn(Finding("same number", problem, "If one person typed them, leave out the later logs."))
        people += [_joined([run for run in own if run not in others]), *others]
    return people


def _in_order(runs: list[TrialLog]) -> list[TrialLog]:
    """The first release's logs do not say when they began. Of those, the shorter is the one that was given up."""
    if all(run.started for run in runs):
        return sorted(runs, key=lambda run: run.started)
    return sorted(runs, key=lambda run: run.progress)


def _joined(runs: Sequence[TrialLog]) -> TrialLog:
    """A sentence is quicker the second time, so its first whole copy counts, and no retry is timed."""
    if len(runs) == 1:
        return runs[0]
    copies: list[Copy] = []
    tried: set[str] = set()
    ratings: dict[str, int] = {}
    for run in runs:
        done = {copy.target for copy in copies if not copy.cut_short}
        new = [copy for copy in run.copies if copy.target not in done]
        copies += [replace(copy, interrupted=copy.interrupted or copy.target in tried) for copy in new]
        tried |= {*run.begun, *(copy.target for copy in run.copies)}
        ratings = run.ratings | ratings
    last = runs[-1]
    problem = f"Number {last.participant} started over, and is one person. The first copy of each sentence counts."
    remedy = "If these runs are of different people, give one of them another `participant` in its log."
    warn(Finding("started over", problem, remedy, last.source))
    return last._replace(copies=copies, ratings=ratings, changed_page=any(run.changed_page for run in runs))
