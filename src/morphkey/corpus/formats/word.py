"""The body of a Word document, as it would print with tracked changes accepted, without notes and page headers."""

import re
import unicodedata
from collections.abc import Iterator

from morphkey.base.errors import InputError
from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.decoding import decode
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document
from morphkey.corpus.formats.columns import Row
from morphkey.corpus.formats.markup import Element, parse
from morphkey.corpus.formats.never import read_every_cell
from morphkey.corpus.formats.plain import list_rows
from morphkey.corpus.formats.table import read_table
from morphkey.corpus.formats.word_elements import is_on, name_of, text_in, value_of
from morphkey.corpus.formats.word_marks import drop_unshown, without_blocked_words
from morphkey.corpus.sources import Text

_CODE = re.compile(r"(?![dD][89a-fA-F])[0-9a-fA-F]{4}")


def read_body(data: bytes, styles: bytes | None, collector: Collector) -> None:
    """Line numbers count paragraphs, line breaks and table rows."""
    root = parse(decode(data, collector.source), collector)
    _drop_unprinted(root)
    _spell_symbols(root, collector)
    unshown = drop_unshown(root, parse(decode(styles, collector.source), collector) if styles else None)
    lines: list[str] = []
    tables: list[list[Row]] = []
    _read_blocks(root, lines, tables)
    if collector.purpose != "never":
        _read_text(lines, tables, collector)
    elif unshown:
        # A line through a name may take it off the list, or say that the name must go.
        problem = f"It is unclear whether struck, hidden or blacked-out words such as {quoted(unshown[0])} are entries."
        raise collector.error(problem, "Delete them, or show them plainly.")
    else:
        _read_list(lines, tables, collector)
    collector.report.format = f"Word document: {collector.report.format}"


def _drop_unprinted(root: Element) -> None:
    # Former settings, old places of moved text, second copies of text boxes, tab stops and ruby glosses.
    names = ("rPrChange", "pPrChange", "moveFrom", "del", "Fallback", "tabs", "rt")
    for unwanted in list(root.iter(*(f"{{*}}{name}" for name in names))):
        unwanted.clear()
    # An empty field of a form shows Word's own prompt.
    for prompt in list(filter(is_on, root.iter("{*}showingPlcHdr"))):
        next(prompt.iterancestors("{*}sdt"), prompt).clear()


def _read_list(lines: list[str], tables: list[list[Row]], collector: Collector) -> None:
    prose = Document(Text("\n".join(lines), collector.source))
    for part in (list_rows(prose, collector), *tables):
        read_every_cell(part, collector)


def _read_text(lines: list[str], tables: list[list[Row]], collector: Collector) -> None:
    prose = sum(map(len, lines))
    tabled = sum(len(cell) for table in tables for row in table for cell in row.cells)
    # A few lines beside a table are its title.
    if prose and not (tabled > prose and sum(map(bool, lines)) <= 2):
        read_document(Document(Text("\n".join(lines), collector.source)), collector)
    for table in tables:
        try:
            read_table(table, collector)
        except InputError as error:
            if tabled > prose:
                raise
            collector.skip(f"a table. {error.problem}", error.remedy, table[0].line, error.changes)


def _spell_symbols(root: Element, collector: Collector) -> None:
    """A sign from Insert Symbol is stored as its number."""
    for symbol in root.iter("{*}sym"):
        symbol.text = chr(int(code, 16)) if _CODE.fullmatch(code := value_of(symbol, "char")) else "\ufffd"
        if unicodedata.category(symbol.text) == "Co":
            problem = f"The sign U+{code} has a shape only in the font {quoted(value_of(symbol, 'font'))}."
            collector.note_once("garbled", problem, "If it is a letter, insert it from a Unicode font.", None)


def _read_blocks(parent: Element, lines: list[str], tables: list[list[Row]]) -> None:
    for block in parent:
        if name_of(block) == "p":
            lines += without_blocked_words(text_in(block)).split("\n")
        elif name_of(block) == "tbl":
            rows = [_cells(row) for row in _parts(block, "tr")]
            tables.append([Row(number, cells) for number, cells in enumerate(rows, len(lines) + 1) if cells])
            lines += [""] * len(rows)
        else:
            _read_blocks(block, lines, tables)


def _parts(parent: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child in parent:
        yield from [child] if name_of(child) == name else _parts(child, name)


def _cells(row: Element) -> list[str]:
    """Merged and skipped cells are filled in, so that each column keeps its place."""
    cells = [""] * _span(row.find("{*}trPr/{*}gridBefore"))
    for cell in _parts(row, "tc"):
        cells += [tidy(without_blocked_words(text_in(cell))), *[""] * (_span(cell.find("{*}tcPr/{*}gridSpan")) - 1)]
    return cells


def _span(setting: Element | None) -> int:
    return int(value) if setting is not None and (value := value_of(setting)).isdecimal() and len(value) < 3 else 0
