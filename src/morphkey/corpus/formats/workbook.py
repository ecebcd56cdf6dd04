"""The visible sheets of an Excel workbook."""

import io
import re
import zipfile
from collections.abc import Sequence

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from morphkey.base.kinds import REVIEW_SHEET_NAME
from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.formats.columns import Row
from morphkey.corpus.formats.never import read_every_cell
from morphkey.corpus.formats.seeds import add_seeds, named_role
from morphkey.corpus.formats.table import read_table, split_header
from morphkey.corpus.limits import MAX_FILE_BYTES, MAX_SHEET_CELLS

_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]*(?<!/)>""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s>/]")
_UNKNOWN_NAME = re.compile(rb"<(?:\w+:)?v>#NAME\?<")
_USE_OF_STRING = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>([0-9]{1,9})""")


def read_workbook(parts: dict[str, bytes], collector: Collector) -> None:
    if collector.purpose == "never":
        _read_lists(parts, collector)
        return
    sheets = read_sheets(parts, collector)
    # Beside sheets with a header, one without is likely to hold notes.
    headed = [name for name, rows in sheets.items() if named_role(name) or split_header(rows)[0]]
    picked = collector.picked(sheets, collector.options.tiers)
    chosen = picked or headed
    for name in sheets if headed and not picked else ():
        if name not in headed:
            problem = f"The sheet {quoted(name)} has no header, so it is taken for notes and not read."
            collector.note("sheet", problem, "If it holds words, give it a header like the others.", None)
    if not chosen and len(sheets) > 1:
        changes = collector.choices("tiers", {name: " ".join(rows[0].cells).strip() for name, rows in sheets.items()})
        raise collector.error("This has several sheets, none with a header.", "Pick those to read.", changes=changes)
    for name in chosen or sheets:
        if role := named_role(name):
            collector.report.format = "table of affixes"
            for row in split_header(sheets[name])[1]:
                add_seeds(next(filter(None, row.cells)), role, collector, row.line)
        else:
            read_table(sheets[name], collector, verbatim=name == REVIEW_SHEET_NAME)
    if len(sheets) > 1:
        collector.report.choices.append(f"sheet {', '.join(chosen)} of {', '.join(sheets)}")
    collector.report.format = f"Excel workbook: {collector.report.format}"


def _read_lists(parts: dict[str, bytes], collector: Collector) -> None:
    """Every sheet is a list. Reading a hidden one could keep a name, and passing it over could fail to forbid one."""
    sheets = read_sheets(parts, collector)
    for name in read_sheets(parts, collector, hidden=True):
        problem = f"The sheet {quoted(name)} is hidden, so it is unclear whether it belongs to the list."
        raise collector.error(problem, "Show it, or delete it.")
    # The library gives such a cell as empty.
    if any(_UNKNOWN_NAME.search(data) for data in parts.values()):
        problem = "A cell shows #NAME?, as it does if an entry begins with a hyphen."
        raise collector.error(problem, "Format the column as text, and type the entry again.")
    for rows in sheets.values():
        read_every_cell(rows, collector)


def read_sheets(parts: dict[str, bytes], collector: Collector, hidden: bool = False) -> dict[str, list[Row]]:
    """The visible sheets that have cells, or else the hidden ones."""
    _check_shared_strings(parts, collector)
    # The library gets the parts whose size was checked, not the archive that they came from.
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, data in parts.items():
            _check_part(data, collector)
            archive.writestr(name, data)
    checked.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(checked)
        is_hidden = {sheet.name: sheet.visible != SheetVisibleEnum.Visible for sheet in workbook.sheets_metadata}
        wanted = [name for name in is_hidden if is_hidden[name] == hidden]
        grids = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in wanted}
        return {
            name: rows
            for name, grid in grids.items()
            if grid.start and (rows := _rows(grid.to_python(), grid.start[0] + 1))
        }
    except CalamineError as error:
        raise collector.error(f"This workbook is damaged: {error}.", "Save it again as .xlsx.") from error


def _rows(grid: Sequence[Sequence[object]], first: int) -> list[Row]:
    rows = (Row(number, [_cell_text(cell) for cell in cells]) for number, cells in enumerate(grid, first))
    return [row for row in rows if any(row.cells)]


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
    if height * max(map(_column_number, columns), default=0) > MAX_SHEET_CELLS:
        problem = f"A sheet spans over {MAX_SHEET_CELLS:,} cells."
        raise collector.error(problem, "Delete stray cells far from the table.")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return tidy(str(cell))
    # With exactly three decimals it could be taken for thousands.
    return str(int(cell)) if cell.is_integer() else str(cell) + "0" * (str(cell)[-4:-3] == ".")
