"""A table's rows, and the frame around them: a title, a header and a total."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from morphkey.corpus.analyses import has_arrow, is_analysis_of
from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.content import PASSING, major_share, score, words_in
from morphkey.corpus.formats.column_names import column_kind, is_header
from morphkey.corpus.formats.counts import is_count, read_counts
from morphkey.corpus.morphs import has_letters
from morphkey.text.sampling import share

HEADER_WITHIN = 10
"""How many rows may hold a header."""

_NOTHING = re.compile(r"[-_–—]*|#?[Nn]/[Aa]|NULL")
_SAMPLED_ROWS, _SAMPLED_COLUMNS = 200, 30
_TOTALS = ("total", "totals", "sum", "grand total", "итого")
_MISSING_NUMBERS = ("nan", "na", "inf", "infinity", "null", "none")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def is_lone(self) -> bool:
        return len(self.cells) - self.cells.count("") == 1


def is_filled(cell: str) -> bool:
    """Not empty, nor a sign that stands for an empty cell."""
    return not _NOTHING.fullmatch(cell)


def filled_cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if is_filled(cell := row.cell(column))]


def split_header(rows: Sequence[Row]) -> tuple[list[str], Sequence[Row]]:
    """The header, if there is one, and the rows under it. What stands above it is a title."""
    width = Counter(sum(map(bool, row.cells)) for row in rows[:_SAMPLED_ROWS]).most_common(1)[0][0] if rows else 0
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        filled, below = sum(map(bool, row.cells)), rows[index + 1 : index + _SAMPLED_ROWS]
        # A row of group names may stand above the columns' own.
        is_above_header = width > 1 and index == 0 and bool(below) and all(map(column_kind, below[0].cells))
        is_named = is_header(row.cells) and (filled > 1 or width == 1)
        if is_named or (filled > 1 and not is_above_header and _is_unlike(row, below)):
            # Joining files repeats their header.
            return row.cells, [each for each in rows[index + 1 :] if each.cells != row.cells]
        ends_titles = filled >= max(2, width) or (width == 1 and " " not in "".join(row.cells))
        if ends_titles and not is_above_header:
            break
    return [], rows


def _is_unlike(top: Row, below: Sequence[Row]) -> bool:
    """Whether a row of unknown names is a header, such as `1sg` and `2sg` above forms, or `Dansk` above small words."""
    first, second, *_ = filter(None, top.cells)
    if len(below) < 2 or is_count(second) or has_arrow(first + second) or is_analysis_of(first, second):
        return False
    cells = {column: filled_cells(below, column) for column in range(_SAMPLED_COLUMNS)}
    named = [column for column in cells if top.cell(column) and cells[column]]
    # The corner is empty where both the rows and the columns have names.
    if len(named) > 2 and not top.cell(0) and len(cells[0]) == len(below) and all(map(has_letters, top.cells[1:])):
        return True
    shapes = ({_shape(top.cells[column])}.isdisjoint(map(_shape, cells[column])) for column in named)
    if len(named) > 1 and all(shapes) and not any(top.cells[column].endswith(".") for column in named):
        return True
    own = [top.cells[column] for column in named if score(cells[column]) > PASSING]
    # One word of a major language may be a loan, with its meaning beside it.
    is_all_labels = (
        len(named) > 2 and len("".join(own)) > 3 and score([top.cells[each] for each in named]) < PASSING / 2
    )
    # A loan is like its meaning, or else in another language than it.
    are_two_labels = len(min(first, second, key=len)) > 3 and ratio(first, second) < 50
    is_all_labels |= are_two_labels and major_share(words_in([first, second])) > 0.9
    return bool(own) and (not words_in(own) or is_all_labels or (len(set(own)) > 1 and score(own) < PASSING / 2))


def _shape(cell: str) -> str:
    if not has_letters(cell):
        return "number"
    return "sentence" if cell.count(" ") > 1 or cell[-1] in ".!?" else "name" if cell[0].isupper() else "word"


def without_frame(
    rows: Sequence[Row], has_header: bool, text: int, count: int | None, into: Collector
) -> Sequence[Row]:
    """Leave out a title, a header that only the counts under it show, and a row of totals."""
    start, end = 0 if has_header else _title_rows(rows[:_SAMPLED_ROWS], into), len(rows)
    if count is not None and len(rows) > start + 1:
        name = rows[start].cell(count)
        if not has_header and name.replace(" ", "").isalpha() and name.lower() not in _MISSING_NUMBERS:
            start += 1
        if rows[-1].cell(text).lower().rstrip(":") in _TOTALS and _is_total(rows[start:], count):
            end -= 1
    for row in (*rows[:start], *rows[end:]):
        _skip(row, into)
    return rows[start:end]


def without_headings(rows: Sequence[Row], texts: Sequence[int], collector: Collector) -> Sequence[Row]:
    """A paradigm in several blocks has a header above each, after an empty row or a title."""
    if len(texts) < 2:
        return rows
    kept = list(rows[:1])
    for before, row in pairwise(rows):
        cells = [cell for column in texts if has_letters(cell := row.cell(column))]
        begins_block = row.line > before.line + 1 or before.is_lone
        if len(set(cells)) > 1 and (
            score(cells) < PASSING / 2 if begins_block else cells[0][0].isdecimal() and not words_in(cells)
        ):
            _skip(row, collector)
        else:
            kept.append(row)
    return kept


def _skip(row: Row, collector: Collector) -> None:
    reason = f"{quoted(' '.join(filter(None, row.cells)))} looks like a title, a header or a total."
    collector.skip(reason, "If it is an entry, write it like the other rows.", row.line)


def _title_rows(rows: Sequence[Row], collector: Collector) -> int:
    """Lone cells above a full table are a title, or entries that lack their count or analysis."""
    above = list(takewhile(lambda row: row.is_lone, rows))
    below = rows[len(above) :]
    if not 0 < len(above) <= 3 or len(below) < 3 or share(below, lambda row: row.is_lone):
        return 0
    text = "".join(above[-1].cells)
    is_apart = below[0].line > above[-1].line + 1 and below[1].line == below[0].line + 1
    is_unlike = is_header([text]) or (" " in text and not any(" " in row.cells[0] for row in below))
    if has_arrow(text) or (text[-1] in ".!?" and not is_apart):
        return 0
    if is_apart or is_unlike:
        return len(above)
    problem = f"{quoted(text)} stands alone above the table, and is read as an entry."
    collector.note("title", problem, "If it is a title, put an empty row under it.", above[-1].line)
    return 0


def _is_total(rows: Sequence[Row], column: int) -> bool:
    *counts, last = (count or 0 for count in read_counts([row.cell(column) for row in rows]))
    return last == sum(counts)
