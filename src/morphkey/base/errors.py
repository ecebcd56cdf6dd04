"""The one error that users are meant to see, and remedies as data."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import NamedTuple

OUT_OF_MEMORY = "This computer ran out of memory. Close other programs, or give less text."
"""What each face says of a MemoryError."""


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
