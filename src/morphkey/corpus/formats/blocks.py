"""What any document comes to, whatever it was saved as: lines of prose, and tables."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from lxml import etree

from morphkey.base.errors import InputError
from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document
from morphkey.corpus.formats.markup import Element
from morphkey.corpus.formats.never import read_every_cell
from morphkey.corpus.formats.plain import list_rows
from morphkey.corpus.formats.rows import Row
from morphkey.corpus.formats.table import has_language, read_table
from morphkey.corpus.formats.word_marks import without_blocked_words

_SPACES = re.compile(r"[ \t\r\n]+")

Shown = Literal["inline", "block", "verbatim", "tab", "space", "nothing", "unshown", "table"]
"""How an element shows. `nothing` is no part of the text, and `unshown` is text that was hidden or struck."""


@dataclass
class Blocks:
    """Line numbers count paragraphs, line breaks and table rows."""

    lines: list[str] = field(default_factory=list)
    tables: list[list[Row]] = field(default_factory=list)
    unshown: list[str] = field(default_factory=list)

    def add_table(self, rows: Sequence[list[str]]) -> None:
        if table := [Row(number, cells) for number, cells in enumerate(rows, len(self.lines) + 1) if any(cells)]:
            self.tables.append(table)
            self.lines += [""] * len(rows)


def read_blocks(blocks: Blocks, collector: Collector) -> None:
    prose = Document.of_prose(blocks.lines, collector.source)
    if collector.purpose == "never":
        if blocks.unshown:
            # A line through a name may take it off the list, or say that the name must go.
            word = quoted(blocks.unshown[0])
            problem = f"It is unclear whether struck, hidden or blacked-out words such as {word} are entries."
            raise collector.error(problem, "Delete them, or show them plainly.")
        for part in (list_rows(prose, collector), *blocks.tables):
            read_every_cell(part, collector)
        return
    written = sum(map(len, blocks.lines))
    are_tables_main = sum(len(cell) for table in blocks.tables for row in table for cell in row.cells) > written
    filled = [Row(0, [line]) for line in blocks.lines if line.strip()]
    # Beside a table, a few lines are its title, and those in a major language explain it.
    is_beside = len(filled) <= 2 and are_tables_main
    if blocks.tables and not is_beside and not has_language(filled, collector):
        is_beside = any(has_language(table, collector) for table in blocks.tables)
    if filled and not is_beside:
        read_document(prose, collector)
    if blocks.tables:
        collector.choose(lambda: _read_tables(blocks.tables, are_tables_main or is_beside, collector))


def _read_tables(tables: Sequence[list[Row]], are_main: bool, collector: Collector) -> None:
    are_ours = [has_language(table, collector) for table in tables] if len(tables) > 1 or not are_main else [True]
    for table, is_ours in zip(tables, are_ours, strict=True):
        if not is_ours and not collector.options.tiers and (any(are_ours) or not are_main):
            collector.skip("a table with no column in the language.", "", table[0].line)
            continue
        try:
            read_table(table, collector)
            collector.go_on()
        except InputError as error:
            if are_main:
                raise
            collector.skip(f"a table. {error.problem}", error.remedy, table[0].line, error.changes)


def walk(root: Element, shown: Callable[[Element], Shown], rows_of: Callable[[Element], list[list[str]]]) -> Blocks:
    """The blocks of HTML or OpenDocument text. In both, any run of white space in the file is one space."""
    blocks, pieces, open_kinds = Blocks(), list[str](), list[Shown]()

    def end_line() -> None:
        blocks.lines += (line for line in without_blocked_words("".join(pieces)).split("\n") if line.strip())
        pieces.clear()

    def add(text: str | None) -> None:
        if text:
            pieces.append(text if "verbatim" in open_kinds else _SPACES.sub(" ", text))

    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        kind = shown(element) if event == "start" else open_kinds.pop()
        if kind in ("block", "verbatim", "table"):
            end_line()
        if event == "end":
            add(element.tail if open_kinds else "")
            continue
        open_kinds.append(kind)
        if kind in ("inline", "block", "verbatim"):
            add(element.text)
            continue
        walker.skip_subtree()
        if kind == "table":
            blocks.add_table(rows_of(element))
        elif kind == "unshown":
            blocks.unshown += "".join(map(str, element.itertext())).split()
        pieces.append({"tab": "\t", "space": " "}.get(kind, ""))
    end_line()
    return blocks


def cell_text(blocks: Blocks) -> str:
    """A table inside a cell is only more of its text."""
    return tidy(" ".join([*blocks.lines, *(cell for table in blocks.tables for row in table for cell in row.cells)]))
