"""Tables with two spellings in each row: a wrong one and the right one, or what is typed and what it stands for."""

import re
import unicodedata
from collections.abc import Iterator

from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.document import Document, open_documents
from morphkey.corpus.formats.plain import unquoted
from morphkey.corpus.formats.rows import Row
from morphkey.corpus.formats.seeds import is_comment
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Data, Source, Sources
from morphkey.text.orthography import Orthography

_ARROWS = {"->", "=>", "→", ">", "="}
_HEADERS = {
    ("wrong", "right"),
    ("from", "to"),
    ("old", "new"),
    ("find", "replace"),
    ("wrong", "correct"),
    ("typed", "meant"),
}
_CODE_POINT = re.compile(r"U\+((?!D[89A-F])[0-9A-F]{4}|1[0-9A-F]{4})")
_CSV_CELL = r'\s*("(?:[^"]|"")*"|[^\s,;"]+)\s*'
_CSV_ROW = re.compile(rf"{_CSV_CELL}[,;]{_CSV_CELL}(?:[,;].*)?")
_LONGEST_ROW, _SHORTEST_HEADING = 1000, 4
_LONGEST_STAND_IN = 4


def read_replacements(sources: Sources, options: ReadOptions | None = None) -> list[tuple[str, str]]:
    fold = Orthography().normalise
    pairs: dict[str, tuple[str, str]] = {}
    for wrong, right, collector, line in _pairs(sources, options):
        if fold(earlier := pairs.setdefault(fold(wrong), (wrong, right))[1]) != fold(right):
            problem = f"{quoted(wrong)} is already replaced by {quoted(earlier)}, whatever its case."
            raise collector.error(problem, "Keep one of the two rows.", line)
    return list(pairs.values())


def read_stand_ins(sources: Sources, options: ReadOptions | None = None) -> list[tuple[str, str]]:
    """One typed spelling may stand for several."""
    pairs = []
    for typed, meant, collector, line in _pairs(sources, options):
        if max(len(typed), len(meant)) > _LONGEST_STAND_IN:
            problem = f"{quoted(max(typed, meant, key=len))} has over {_LONGEST_STAND_IN} characters."
            raise collector.error(problem, "Give single letters or short groups, not words.", line)
        pairs.append((typed, meant))
    return pairs


def read_transliteration(source: Source, options: ReadOptions | None = None) -> list[tuple[str, str]]:
    """Of rows that begin alike the first is used, and the others serve for reading back."""
    rows = [(old, new) for old, new, _, _ in _pairs(source, options)]
    # A header may name the two scripts. No row of letters is so long on both sides.
    return rows[1:] if len(rows) > 1 and min(map(len, rows[0])) >= _SHORTEST_HEADING else rows


def _pairs(sources: Sources, options: ReadOptions | None) -> Iterator[tuple[str, str, Collector, int]]:
    """The cells of a row are parted by a tab, a comma, a semicolon, an arrow or a space."""
    fold = Orthography().normalise
    for document in open_documents(sources, options):
        collector = Collector(document.name, "text", ReadOptions())
        rows = [row for row in _rows(document) if any(row.cells) and not is_comment(row.cells[0])]
        rows = rows if isinstance(document.source, Data) else _under_header(rows)
        if not rows:
            raise collector.error("This table holds no replacements.", "Write the old spelling, a tab and the new one.")
        for line, cells in rows:
            spellings = [
                unicodedata.normalize("NFC", _CODE_POINT.sub(lambda found: chr(int(found[1], 16)), cell))
                for cell in cells[:2]
            ]
            if len(spellings) < 2 or any(len(fold(spelling).split()) != 1 for spelling in spellings):
                remedy = "Write the old spelling, a tab and the new one, neither with a space in it."
                raise collector.error(f"{quoted(' '.join(cells))} is not a replacement.", remedy, line)
            yield spellings[0], spellings[1], collector, line


def _under_header(rows: list[Row]) -> list[Row]:
    for index, row in enumerate(rows):
        names = tuple(map(str.lower, row.cells[:2]))
        if names in _HEADERS:
            return rows[index + 1 :]
        if names[::-1] in _HEADERS:
            return [Row(line, cells[1::-1]) for line, cells in rows[index + 1 :]]
    return rows


def workbook_rows(document: Document) -> list[Row]:
    from morphkey.corpus.formats.archives import xml_parts
    from morphkey.corpus.formats.workbook import read_sheets

    collector = Collector(document.name, "text", ReadOptions())
    return [row for rows in read_sheets(xml_parts(document, collector), collector).values() for row in rows]


def _rows(document: Document) -> list[Row]:
    if document.is_archive:
        return workbook_rows(document)
    lines = enumerate((line.strip()[:_LONGEST_ROW] for line in document.lines), 1)
    return [Row(number, _cells(line)) for number, line in lines if line.strip(",;") and not line.startswith("sep=")]


def _cells(line: str) -> list[str]:
    if "\t" in line or is_comment(line):
        return [unquoted(cell.strip()) for cell in line.split("\t")]
    if found := _CSV_ROW.fullmatch(line):
        return [unquoted(cell) for cell in found.groups()]
    cells = line.split()
    return cells[::2] if len(cells) == 3 and cells[1] in _ARROWS else cells if len(cells) == 2 else [line]
