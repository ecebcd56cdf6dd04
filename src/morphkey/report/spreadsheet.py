"""Tables that a spreadsheet opens with a double click, in the right encoding and with every cell left as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet runs a cell that starts with one of these signs, even after blanks, and may hide a first apostrophe.
_NEEDS_GUARD = re.compile(r"['\t\r\n]|\s*[-+=@＋－＝＠]")


def spreadsheet(header: Sequence[str], rows: Iterable[Sequence[str | int | float]]) -> str:
    """A CSV file's text, to be saved as UTF-8. Its byte-order mark is what tells Excel the encoding."""
    text = io.StringIO()
    # Quotes keep a cell whole in programs that also split at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guard(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows))
    return "\ufeff" + text.getvalue()


def _guard(cell: str) -> str:
    """Put an apostrophe before a cell that would be run or changed."""
    return "'" + cell if _NEEDS_GUARD.match(cell) else cell
