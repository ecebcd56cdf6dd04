"""When each answer was given. Two copies of a project share its beginning, so a merge can tell what is new."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from morphkey.base.files import patiently
from morphkey.base.spreadsheet import spreadsheet
from morphkey.project.layout import DECISIONS
from morphkey.project.tables import read_cells

HISTORY = f"{DECISIONS}/history.csv"
TAKEN_BACK = "(taken back)"
"""The answer of an event that removed one."""


class Event(NamedTuple):
    when: str
    """Empty if the answer was written into a table by hand."""
    table: str
    word: str
    answer: str
    giver: str = ""
    """The copy that it was merged from. Empty if it was given here."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def read_history(path: Path) -> list[Event]:
    rows = read_cells(path)[1:] if path.is_file() else []
    return [Event(*row) for row in rows if len(row) == len(Event._fields)]


def add_to_history(path: Path, events: Iterable[Event]) -> None:
    """Only the new rows are written, so that an answer stays quick however many there are."""
    header, line_end, rows = spreadsheet(Event._fields, events).partition("\r\n")
    if rows:
        with patiently(lambda: path.open("ab")) as file:
            file.write((rows if file.tell() else header + line_end + rows).encode())
