"""The visible sheets of a workbook."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from morphkey.base.errors import InputError
from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.formats.never import read_every_cell
from morphkey.corpus.formats.rows import Row, split_header
from morphkey.corpus.formats.seeds import add_seeds, named_role
from morphkey.corpus.formats.table import has_language, read_table
from morphkey.corpus.kinds import REVIEW_SHEET_NAME
from morphkey.corpus.limits import MAX_FILE_BYTES, MAX_SHEET_CELLS

_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]*(?<!/)>""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s>/]")
_UNKNOWN_NAME = re.compile(rb"<(?:\w+:)?v>#NAME\?<")
_USE_OF_STRING = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>([0-9]{1,9})""")


Grid = Sequence[list[str]]


def read_workbook(parts: dict[str, bytes], collector: Collector) -> None:
    collector.container = "Excel workbook"
    # The library gives such a cell as empty.
    if collector.purpose == "never" and any(_UNKNOWN_NAME.search(data) for data in parts.values()):
        problem = "A cell shows #NAME?, as it does if an entry begins with a hyphen."
        raise collector.error(problem, "Format the column as text, and type the entry again.")
    read_visible_sheets(*_grids(_checked(parts, collector), collector), collector)


def read_xls(document: Document, collector: Collector) -> None:
    """The format itself keeps a sheet within the limit."""
    collector.container = "Excel workbook"
    try:
        grids, hidden = _grids(document.data, collector)
    except InputError as error:
        problem = "This is an old Word file, or a locked or damaged Word or Excel file."
        raise NotText(problem, "Save it as .docx or .xlsx, without a password.", document.name) from error
    read_visible_sheets(grids, hidden, collector)


def read_sheets(parts: dict[str, bytes], collector: Collector) -> dict[str, list[Row]]:
    """The visible sheets that have cells."""
    return _filled(_grids(_checked(parts, collector), collector)[0])


def read_visible_sheets(grids: Mapping[str, Grid], hidden: Sequence[str], collector: Collector) -> None:
    sheets = _filled(grids)
    if collector.purpose == "never":
        # Reading a hidden list could keep a name, and passing it over could fail to forbid one.
        for name in hidden:
            problem = f"The sheet {quoted(name)} is hidden, so it is unclear whether it belongs to the list."
            raise collector.error(problem, "Show it, or delete it.")
        for rows in sheets.values():
            read_every_cell(rows, collector)
        return
    chosen = collector.picked(sheets, collector.options.tiers)
    if len(sheets) > 1:
        chosen = chosen or _in_the_language(sheets, collector)
        collector.report.choices.append(f"sheet {', '.join(chosen)} of {', '.join(sheets)}")
        for name, rows in sheets.items():
            collector.offer("sheet", name, list(filter(None, rows[len(rows) // 2].cells)), "text" * (name in chosen))
    for name in chosen or sheets:
        if role := named_role(name):
            collector.report.format = "table of affixes"
            for row in split_header(sheets[name])[1]:
                add_seeds(next(filter(None, row.cells)), role, collector, row.line)
        else:
            read_table(sheets[name], collector, verbatim=name == REVIEW_SHEET_NAME)


def _in_the_language(sheets: dict[str, list[Row]], collector: Collector) -> list[str]:
    chosen = [name for name, rows in sheets.items() if named_role(name) or has_language(rows, collector)]
    if not (chosen := chosen or [name for name, rows in sheets.items() if split_header(rows)[0]]):
        changes = collector.choices("tiers", {name: " ".join(rows[0].cells).strip() for name, rows in sheets.items()})
        raise collector.error(
            "It is not clear which sheet holds the text.", "Pick those in the language.", changes=changes
        )
    for name in (name for name in sheets if name not in chosen):
        problem = f"The sheet {quoted(name)} has no column in the language, so it is not read."
        collector.note("sheet", problem, "If it is in the language, pick it too.", None)
    return chosen


def _checked(parts: dict[str, bytes], collector: Collector) -> bytes:
    """The library gets the parts whose size was checked, not the archive that they came from."""
    _check_shared_strings(parts, collector)
    with zipfile.ZipFile(checked := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            _check_part(data, collector)
            archive.writestr(name, data)
    return checked.getvalue()


def _grids(data: bytes, collector: Collector) -> tuple[dict[str, Grid], list[str]]:
    """The visible sheets, and the names of the hidden ones that have cells."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names}
        shown = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
        grids: dict[str, Grid] = {
            name: [[]] * sheet.start[0] + [list(map(_cell_text, cells)) for cells in sheet.to_python()]
            for name, sheet in sheets.items()
            if sheet.start and name in shown
        }
    except BaseException as error:
        # On some damaged files the library panics, which is no Exception.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        raise collector.error(f"This workbook is damaged: {error}.", "Save it again as .xlsx.") from error
    return grids, [name for name, sheet in sheets.items() if sheet.start and name not in shown]


def _filled(grids: Mapping[str, Grid]) -> dict[str, list[Row]]:
    sheets = {
        name: [Row(line, cells) for line, cells in enumerate(grid, 1) if any(cells)] for name, grid in grids.items()
    }
    return {name: rows for name, rows in sheets.items() if rows}


def check_span(cells: int, collector: Collector) -> None:
    if cells > MAX_SHEET_CELLS:
        raise collector.error(
            f"A sheet spans over {MAX_SHEET_CELLS:,} cells.", "Delete stray cells far from the table."
        )


def _check_shared_strings(parts: dict[str, bytes], collector: Collector) -> None:
    """A text is stored once however many cells have it, but the library copies it into each."""
    sizes = list(map(len, _SHARED_STRING.split(parts.get("xl/sharedStrings.xml", b""))[1:]))
    uses = (int(found[1]) for data in parts.values() for found in _USE_OF_STRING.finditer(data))
    if sum(sizes[number] for number in uses if number < len(sizes)) > MAX_FILE_BYTES:
        raise collector.error(f"Its cells hold over {MAX_FILE_BYTES // 10**6} MB.", "Use a part of it.")


def _check_part(data: bytes, collector: Collector) -> None:
    """The library lays a sheet out in full, so one far cell would take gigabytes."""
    if b"<!ENTITY" in data:
        raise collector.error("This workbook defines XML entities, which morphkey does not expand.", "Save it again.")
    columns, height = set[bytes](), 0
    for cell in _CELL.finditer(data):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    check_span(height * max(map(_column_number, columns), default=0), collector)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return tidy(str(cell))
    # With exactly three decimals it could be taken for thousands.
    return str(int(cell)) if cell.is_integer() else str(cell) + "0" * (str(cell)[-4:-3] == ".")
