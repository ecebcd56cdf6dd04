"""Tables that a spreadsheet opens with a double click, in the right encoding and with every cell left as text."""

import csv
import io
import re
import zipfile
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


def read_spreadsheet(text: str) -> list[list[str]]:
    """The rows that `spreadsheet` wrote, even after a program has saved them with semicolons or tabs."""
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text), delimiter=delimiter)
    return [[(cell[1:] if _guard(cell[1:]) == cell else cell).strip() for cell in row or [""]] for row in rows]


def workbook(
    name: str, header: Sequence[str], rows: Sequence[Sequence[str | int]], widths: Sequence[int], comment: bytes
) -> bytes:
    """An .xlsx file of one sheet, which unlike a CSV file loses no letter when it is saved again."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(name)
        # The format "@" keeps what is typed later as text too. The prefix keeps a first apostrophe through an edit.
        text, guarded = (book.add_format({"num_format": "@", "quote_prefix": prefix}) for prefix in (False, True))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width, text)
        sheet.write_row(0, 0, header, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        number = book.add_format({"align": "center"})
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(line, column, cell, guarded if _NEEDS_GUARD.match(cell) else text)
                else:
                    sheet.write_number(line, column, cell, number)
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = comment
    return file.getvalue()


def _guard(cell: str) -> str:
    """Put an apostrophe before a cell that would be run or changed."""
    return "'" + cell if _NEEDS_GUARD.match(cell) else cell
