"""The one error that users are meant to see, and remedies as data."""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike, fsdecode
from typing import NamedTuple

# Where memory is capped, a thread's stack or a library may be the first thing that does not fit.
_SIGNS_OF_NO_MEMORY = ("can't start new thread", "failed to map segment", "Cannot allocate memory", "paging file")


class Change(NamedTuple):
    """A setting that would mend a fault. The command line words it as an option, and the app as a button."""

    setting: str
    """Its name in Python: a keyword of the workflow, or a field of ReadOptions."""
    value: str | bool | tuple[str, ...] | None = None
    """What to set it to, if that is known. For a setting that is a table, the row to add."""
    sample: str = ""
    """A little of what would be read then, for the user to choose by."""
    file: str = ""
    """The one file that it is for, if it must not reach the others. The setting is then a field of FileOptions."""

    def as_keyword(self) -> str:
        keyword = f"{self.setting}={'…' if self.value is None else repr(self.value)}"
        return f"per_file={{{self.file!r}: FileOptions({keyword})}}" if self.file else keyword


Wording = Callable[[Change], str]


class InputError(Exception):
    """A fault in what the user gave: where it is, what is wrong and how to mend it. `changes` are alternatives."""

    def __init__(
        self,
        problem: str,
        remedy: str = "",
        source: str | PathLike[str] | None = None,
        line: int | None = None,
        changes: Sequence[Change] = (),
    ) -> None:
        super().__init__(problem, remedy, source, line, changes)
        self.problem, self.remedy, self.source, self.line, self.changes = problem, remedy, source, line, tuple(changes)

    def worded(self, wording: Wording) -> str:
        place = ", ".join(filter(None, [str(self.source or ""), f"line {self.line}" if self.line else ""]))
        message = f"{place}{': ' if place else ''}{self.problem} {self.remedy}".rstrip()
        shown = (wording(change) + (f" for “{change.sample}”" if change.sample else "") for change in self.changes)
        ways = " or ".join(dict.fromkeys(shown))
        return f"{message.removesuffix('.')} ({ways})." if ways else message

    def __str__(self) -> str:
        return self.worded(Change.as_keyword)


@contextmanager
def system_faults_explained() -> Iterator[None]:
    """Turn a lack of memory or disk, and whatever else the system refuses, into an InputError."""
    try:
        yield
    except (MemoryError, OSError, ImportError, RuntimeError) as error:
        said = f"{error} {error.__context__}"
        if isinstance(error, MemoryError) or any(sign in said for sign in _SIGNS_OF_NO_MEMORY):
            raise InputError("This computer ran out of memory.", "Close other programs, or give less text.") from error
        if not isinstance(error, OSError) or isinstance(error, BrokenPipeError):
            raise
        source = fsdecode(error.filename) if isinstance(error.filename, str | bytes | PathLike) else None
        raise InputError(f"{error.strerror or error}.", remedy_if_full(error), source) from error


def remedy_if_full(error: OSError) -> str:
    return "Free some room on the disk, and try again." if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
