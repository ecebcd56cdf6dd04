"""Tables, from text or from a spreadsheet: word lists, gold, seeds and CLDF examples."""

import re
from collections import Counter
from collections.abc import Sequence

from morphkey.corpus.analyses import gold_passage
from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.corpus import Passage
from morphkey.corpus.formats.columns import Columns, Row, column_kind, find_columns, is_header, parse_count
from morphkey.corpus.formats.lines import is_comment, read_lines, share
from morphkey.corpus.formats.seeds import add_seeds, named_role, read_seeds
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.limits import MAX_COUNT
from morphkey.corpus.morphs import marked_role

_HEADER_WITHIN = 10
_FORMULA_GUARD = re.compile(r"^'(?='|\s*[-+=@＋－＝＠])")


def read_table(rows: Sequence[Row], collector: Collector) -> None:
    header, rows = split_header([row for row in rows if any(row.cells) and not is_comment(row.cells[0])])
    if collector.purpose == "never" and sum(map(bool, header)) == 1:
        # It may be a header or a word, and leaving out a word does more harm.
        header, rows = [], [Row(0, header), *rows]
    if not header:
        rows = [
            Row(row.line, row.cells[:-1]) if row.cells[-1][:1] == "#" and any(row.cells[:-1]) else row for row in rows
        ]
    if not rows:
        return
    if _is_one_column(header, rows):
        lines = [(row.line, " ".join(filter(None, row.cells))) for row in rows]
        (read_seeds if collector.purpose == "affixes" else read_lines)(lines, collector)
        return
    columns = find_columns(header, rows, collector)
    if _is_our_sheet(header):
        rows = [Row(row.line, [_FORMULA_GUARD.sub("", cell) for cell in row.cells]) for row in rows]
    if columns.language is not None:
        languages = choose_languages(Counter(filter(None, (row.cell(columns.language) for row in rows))), collector)
        rows = [row for row in rows if row.cell(columns.language) in (*languages, "")]
    names = [header[column] if column < len(header) else "" for column in columns.text]
    forms = [row.cell(columns.text[0]) for row in rows[:500]]
    if not columns.analyses and (
        collector.purpose == "affixes"
        or (
            collector.purpose != "never"
            and (
                columns.role is not None
                or column_kind(names[0]) == "seed"
                or share(forms, lambda form: form and marked_role(form)) > 0.5
            )
        )
    ):
        collector.report.format = "table of affixes"
        for row in rows:
            for column, name in zip(columns.text, names, strict=True):
                add_seeds(row.cell(column), named_role(row.cell(columns.role)) or named_role(name), collector, row.line)
    else:
        _read_passages(rows, columns, collector)


def split_header(rows: Sequence[Row]) -> tuple[list[str], Sequence[Row]]:
    """The header, if there is one, and the rows under it. What stands above it is a title."""
    width = Counter(sum(map(bool, row.cells)) for row in rows[:200]).most_common(1)[0][0] if rows else 0
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        filled = sum(map(bool, row.cells))
        if is_header(row.cells) and (filled > 1 or width == 1):
            # Joining files repeats their header.
            return row.cells, [each for each in rows[index + 1 :] if each.cells != row.cells]
        if filled >= max(2, width) or (width == 1 and " " not in "".join(row.cells)):
            break
    return [], rows


def _is_one_column(header: Sequence[str], rows: Sequence[Row]) -> bool:
    """True also of prose with a stray tab here and there."""
    several = [filled for row in rows if len(filled := [cell for cell in row.cells if cell]) > 1]
    if sum(map(bool, header)) > 1 or len(several) > 0.2 * len(rows):
        return False
    is_prose = sum(" " in "".join(row.cells) for row in rows) > 0.5 * len(rows)
    return not several or (is_prose and not any(">" in cells[1] or cells[0] == cells[1] for cells in several))


def _is_our_sheet(header: Sequence[str]) -> bool:
    """Only in the sheets that morphkey writes is a first apostrophe a guard against formulas rather than a letter."""
    return any(name.lower() in ("morphs", "morph") for name in header)


def _read_passages(rows: Sequence[Row], columns: Columns, collector: Collector) -> None:
    passages: list[Passage] = []
    # A gold table's counts are those of a text that is given too.
    count_column = None if columns.analyses else columns.count
    for row in rows:
        texts = [text for column in columns.text if (text := row.cell(column))]
        if not texts:
            collector.skip(
                "the row has no text.", f"Fill in column {columns.text[0] + 1}, or delete the row.", row.line
            )
            continue
        count = parse_count(cell) if (cell := row.cell(count_column)) else 1
        if count is None:
            if not passages and row is rows[0]:
                continue
            problem = f"{quoted(cell)} is not a count, so the word is counted once."
            collector.note("count", problem, "Write a whole number.", row.line)
        # Older CLDF datasets write the tab between words as an escape.
        analyses = [row.cell(column).replace("\\t", " ") for column in columns.analyses]
        passage = gold_passage(texts[0], analyses, collector, row.line, columns.exact)
        passages.append(passage._replace(frequency=min(count or 1, MAX_COUNT)))
        passages += [collector.passage(text, row.line) for text in texts[1:]]
    if count_column is None:
        collector.add_lines(passages)
    else:
        collector.corpus.entries += passages
    plain = (
        "word list with counts"
        if count_column is not None
        else "table of sentences"
        if collector.corpus.sentences
        else "word list"
    )
    collector.report.format = plain if not columns.analyses else "gold table" if columns.exact else "CLDF examples"
