"""The one error that users are meant to see."""

from os import PathLike


class InputError(Exception):
    """A fault in what the user gave: where it is, what is wrong and how to mend it."""

    def __init__(
        self, problem: str, remedy: str = "", source: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem, remedy, source, line)
        self.problem, self.remedy, self.source, self.line = problem, remedy, source, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [str(self.source or ""), f"line {self.line}" if self.line else ""]))
        return f"{place}{': ' if place else ''}{self.problem} {self.remedy}".rstrip()
