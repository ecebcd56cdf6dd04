"""What looks wrong but stops no job."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from morphkey.base.errors import Change, InputError, Wording

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Any)

_collections: ContextVar[tuple[list["Finding"], ...]] = ContextVar("collections", default=())


class Finding(NamedTuple):
    """Something that looks wrong: the first place where it was seen, how often, and the changes that would mend it."""

    kind: str
    problem: str
    remedy: str = ""
    source: str = ""
    line: int | None = None
    times: int = 1
    changes: tuple[Change, ...] = ()

    def worded(self, wording: Wording) -> str:
        more = f" ({self.times:,} in all.)" if self.times > 1 else ""
        return InputError(self.problem + more, self.remedy, self.source, self.line, self.changes).worded(wording)

    def __str__(self) -> str:
        return self.worded(Change.as_keyword)


def warn(finding: Finding) -> None:
    """Give a finding to the workflow that is running, and to the `morphkey` logger as its record's `msg`."""
    for findings in _collections.get():
        findings.append(finding)
    logging.getLogger("morphkey").warning(finding)


@contextmanager
def collect_findings() -> Iterator[list[Finding]]:
    """A list that gains each finding of the work that this thread does inside the block."""
    findings: list[Finding] = []
    token = _collections.set((*_collections.get(), findings))
    try:
        yield findings
    finally:
        _collections.reset(token)


def with_findings(workflow: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Fill in the `findings` of the dataclass that a workflow returns."""

    @wraps(workflow)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with collect_findings() as findings:
            return replace(workflow(*arguments, **keywords), findings=tuple(findings))

    return run
