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
from morphkey.corpus.formats.table import read_table
from morphkey.corpus.sources import Text

_CODE = re.compile(r"(?![dD][89a-fA-F])[0-9a-fA-F]{4}")
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_body(data: bytes, styles: bytes | None, collector: Collector) -> None:
    """Line numbers count paragraphs, line breaks and table rows."""
    root = parse(decode(data, collector.source), collector)
    _drop_hidden(root, parse(decode(styles, collector.source), collector) if styles else None)
    _spell_symbols(root, collector)
    # Old places of moved text, second copies of text boxes, tab stops and ruby glosses.
    for unwanted in list(root.iter("{*}moveFrom", "{*}del", "{*}Fallback", "{*}pPr", "{*}rt")):
        unwanted.clear()
    lines: list[str] = []
    tables: list[list[Row]] = []
    _read_blocks(root, lines, tables)
    prose = sum(map(len, lines))
    tabled = sum(len(cell) for table in tables for row in table for cell in row.cells)
    # A few lines beside a table are its title.
    if prose and (collector.purpose == "never" or not (tabled > prose and sum(map(bool, lines)) <= 2)):
        read_document(Document(Text("\n".join(lines), collector.source)), collector)
    for table in tables:
        try:
            read_table(table, collector)
        except InputError as error:
            if tabled > prose:
                raise
            collector.skip(f"a table. {error.problem}", error.remedy, table[0].line, error.changes)
    collector.report.format = f"Word document: {collector.report.format}"


def _drop_hidden(root: Element, styles: Element | None) -> None:
    hiding = {
        _value(style, "styleId")
        for style in (styles.iter("{*}style") if styles is not None else ())
        if _is_on(style.find("{*}rPr/{*}vanish"))
    }
    for former in list(root.iter("{*}rPrChange", "{*}pPrChange")):
        former.clear()
    # An empty field of a form shows Word's own prompt.
    for prompt in list(filter(_is_on, root.iter("{*}showingPlcHdr"))):
        next(prompt.iterancestors("{*}sdt"), prompt).clear()
    for mark in list(root.iter("{*}vanish", "{*}strike", "{*}dstrike", "{*}rStyle", "{*}pStyle")):
        holder = next(mark.iterancestors("{*}r", "{*}pPr"), None)
        if holder is None or not (_value(mark) in hiding if _name(mark).endswith("Style") else _is_on(mark)):
            continue
        if _name(mark) == "pStyle":
            next(mark.iterancestors("{*}p"), holder).clear()
        # A lone letter with a line through it is how some people type a barred letter.
        elif "strike" not in _name(mark) or len(_text(holder).strip()) > 2:
            holder.clear()


def _spell_symbols(root: Element, collector: Collector) -> None:
    """A sign from Insert Symbol is stored as its number."""
    for symbol in root.iter("{*}sym"):
        symbol.text = chr(int(code, 16)) if _CODE.fullmatch(code := _value(symbol, "char")) else "\ufffd"
        if unicodedata.category(symbol.text) == "Co":
            problem = f"The sign U+{code} has a shape only in the font {quoted(_value(symbol, 'font'))}."
            collector.note_once("garbled", problem, "If it is a letter, insert it from a Unicode font.", None)


def _read_blocks(parent: Element, lines: list[str], tables: list[list[Row]]) -> None:
    for block in parent:
        if _name(block) == "p":
            lines += _text(block).split("\n")
        elif _name(block) == "tbl":
            rows = [_cells(row) for row in _parts(block, "tr")]
            tables.append([Row(number, cells) for number, cells in enumerate(rows, len(lines) + 1) if cells])
            lines += [""] * len(rows)
        else:
            _read_blocks(block, lines, tables)


def _parts(parent: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child in parent:
        yield from [child] if _name(child) == name else _parts(child, name)


def _cells(row: Element) -> list[str]:
    """Merged and skipped cells are filled in, so that each column keeps its place."""
    cells = [""] * _span(row.find("{*}trPr/{*}gridBefore"))
    for cell in _parts(row, "tc"):
        cells += [tidy(_text(cell)), *[""] * (_span(cell.find("{*}tcPr/{*}gridSpan")) - 1)]
    return cells


def _span(setting: Element | None) -> int:
    return int(value) if setting is not None and (value := _value(setting)).isdecimal() and len(value) < 3 else 0


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")


def _value(element: Element, attribute: str = "val") -> str:
    return element.get(str(element.tag).removesuffix(_name(element)) + attribute, "")


def _text(block: Element) -> str:
    pieces = (
        (each.text or "") if (name := _name(each)) in ("t", "sym") else "\n" if name == "p" else _SIGNS.get(name, "")
        for each in block.iterdescendants()
    )
    return "".join(pieces)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
