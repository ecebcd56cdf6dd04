"""Lists of words to forbid. Losing a word does more harm than keeping a stray one, so nothing is taken for a title."""

from collections.abc import Sequence

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.columns import HEADER_WITHIN, Row, column_kind
from morphkey.corpus.formats.counts import is_count
from morphkey.corpus.formats.lines import is_comment


def read_every_cell(rows: Sequence[Row], collector: Collector) -> None:
    """Only comments, numbers, and the columns that a header names as notes or counts are left out."""
    collector.report.format = "word list"
    rows = [row for row in rows if any(row.cells) and not is_comment(row.cells[0])]
    header = next((row for row in rows[:HEADER_WITHIN] if _is_header(row.cells)), Row(0, []))
    notes = _notes(header.cells)
    for line, cells in rows:
        for column, cell in enumerate(cells if line != header.line else ()):
            if is_comment(cell):
                break
            if cell and not is_count(cell) and not (line > header.line and column in notes):
                collector.corpus.entries.append(collector.passage(cell, line))


def _is_header(cells: Sequence[str]) -> bool:
    return 0 < len(_notes(cells)) < sum(map(bool, cells))


def _notes(header: Sequence[str]) -> set[int]:
    # Short names such as "no" are words of many languages.
    return {
        column
        for column, name in enumerate(header)
        if len(name) > 2 and column_kind(name) in ("other", "count", "role")
    }
