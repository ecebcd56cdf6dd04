"""The body of a Word document, with tracked changes accepted. Notes, comments and page headers lie elsewhere."""

from morphkey.base.errors import InputError
from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.decoding import decode
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document
from morphkey.corpus.formats.columns import Row
from morphkey.corpus.formats.markup import Element, parse
from morphkey.corpus.formats.table import read_table
from morphkey.corpus.sources import Text

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_body(data: bytes, collector: Collector) -> None:
    """Line numbers count paragraphs, line breaks and table rows."""
    root = parse(decode(data, collector.source), collector)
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


def _read_blocks(parent: Element, lines: list[str], tables: list[list[Row]]) -> None:
    for block in parent:
        if _name(block) == "p":
            lines += _text(block).split("\n")
        elif _name(block) == "tbl":
            rows = [[tidy(_text(cell)) for cell in row.iterchildren("{*}tc")] for row in block.iterchildren("{*}tr")]
            tables.append([Row(number, cells) for number, cells in enumerate(rows, len(lines) + 1) if cells])
            lines += [""] * len(rows)
        else:
            _read_blocks(block, lines, tables)


def _text(block: Element) -> str:
    pieces = (
        (each.text or "") if (name := _name(each)) == "t" else "\n" if name == "p" else _SIGNS.get(name, "")
        for each in block.iterdescendants()
    )
    return "".join(pieces)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
