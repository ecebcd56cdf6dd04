"""Tables, from text or from a spreadsheet: word lists, gold, seeds and CLDF examples."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from morphkey.corpus.analyses import (
    canonical_words,
    gold_passage,
    has_arrow,
    is_analysis_of,
    read_marked,
    spelled_passage,
)
from morphkey.corpus.collector import Collector, name_key, quoted
from morphkey.corpus.corpus import Passage
from morphkey.corpus.decoding import NotText
from morphkey.corpus.formats.columns import HEADER_WITHIN, Columns, Row, column_kind, find_columns, is_header
from morphkey.corpus.formats.counts import read_counts
from morphkey.corpus.formats.lines import TRANSDUCER_TAGS, is_comment, read_lines
from morphkey.corpus.formats.never import read_every_cell
from morphkey.corpus.formats.seeds import add_meaning, add_seeds, named_role, read_seeds
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import has_letters, marked_role, with_morphemes
from morphkey.corpus.pairing import pair_words
from morphkey.text.sampling import share, spread

_TOTALS = ("total", "totals", "sum", "grand total", "итого")
_MISSING_NUMBERS = ("nan", "na", "inf", "infinity", "null", "none")
_ANSWERS = ("", "right", "wrong", "keep", "drop", "never", "refused")
_DOUBTS = ("*", "?", "#", "%")
_COUNTED_WORD = re.compile(r"[0-9]+ [^\s0-9]+")
_INSIDE_CANONICAL_WORD = re.compile(r"\s*[>-]+\s*")
_BETWEEN_CANONICAL_MORPHS = re.compile(r"[\s>-]+")
_FORMULA_GUARD = re.compile(r"^'(?='|\s*[-+=@＋－＝＠])")


def read_table(rows: Sequence[Row], collector: Collector, verbatim: bool = False) -> None:
    """`verbatim` says that the cells never passed through one of morphkey's CSV files."""
    if collector.purpose == "never":
        read_every_cell(rows, collector)
        return
    header, rows = split_header([row for row in rows if any(row.cells) and not is_comment(row.cells[0])])
    if _holds_answers(header, rows):
        remedy = "Some of its words were rejected. Merge it into a project, or drop it into the app."
        raise NotText("This is a table of a speaker's answers.", remedy, collector.source)
    if not header:
        # Keyman's lists may end a row with a comment.
        rows = [
            Row(row.line, row.cells[:-1]) if row.cells[-1][:1] == "#" and any(row.cells[:-1]) else row for row in rows
        ]
        rows = _without_bullets(_with_counts_apart(rows))
    if not rows:
        return
    if _is_one_column(header, rows):
        lines = [(row.line, " ".join(filter(None, row.cells))) for row in rows]
        (read_seeds if collector.purpose == "affixes" else read_lines)(lines, collector)
        return
    if wide := next((row for row in (Row(0, header), *rows) if any(row.cells[MAX_COLUMNS:])), None):
        raise collector.error(f"This row has over {MAX_COLUMNS:,} columns.", "Give each entry a row.", wide.line)
    columns = find_columns(header, rows, collector)
    rows = _without_frame(rows, bool(header), columns, collector)
    if _is_our_sheet(header) and not verbatim:
        rows = [Row(row.line, [_FORMULA_GUARD.sub("", cell) for cell in row.cells]) for row in rows]
    rows = _usable(rows, columns, collector)
    if columns.language is not None:
        languages = [name_key(row.cell(columns.language)) for row in rows]
        chosen = {"", *choose_languages(Counter(filter(None, languages)), collector)}
        rows = [row for row, language in zip(rows, languages, strict=True) if language in chosen]
    for row in rows if columns.glosses is not None and not columns.analyses else ():
        add_meaning(row.cell(columns.text[0]), row.cell(columns.glosses), collector)
    names = [header[column] if column < len(header) else "" for column in columns.text]
    if _holds_seeds(names[0], rows, columns, collector):
        collector.report.format = "table of affixes"
        for row in rows:
            for column, name in zip(columns.text, names, strict=True):
                add_seeds(row.cell(column), named_role(row.cell(columns.role)) or named_role(name), collector, row.line)
    else:
        read_passages(rows, columns, collector)


def _holds_answers(header: Sequence[str], rows: Sequence[Row]) -> bool:
    names = [name.lower() for name in header]
    return {"word", "answer"} <= set(names) and all(row.cell(names.index("answer")).lower() in _ANSWERS for row in rows)


def split_header(rows: Sequence[Row]) -> tuple[list[str], Sequence[Row]]:
    """The header, if there is one, and the rows under it. What stands above it is a title."""
    width = Counter(sum(map(bool, row.cells)) for row in rows[:200]).most_common(1)[0][0] if rows else 0
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        filled = sum(map(bool, row.cells))
        if is_header(row.cells) and (filled > 1 or width == 1):
            # Joining files repeats their header.
            return row.cells, [each for each in rows[index + 1 :] if each.cells != row.cells]
        ends_titles = filled >= max(2, width) or (width == 1 and " " not in "".join(row.cells))
        # A row of group names may stand above the columns' own.
        below = rows[index + 1].cells if index + 1 < len(rows) else []
        if ends_titles and not (width > 1 and index == 0 and all(map(column_kind, below))):
            break
    return [], rows


def _with_counts_apart(rows: Sequence[Row]) -> Sequence[Row]:
    """`uniq -c` puts a space between the count and the line, so that the two share a cell."""
    for column in (0, 1):
        if share([row.cell(column) for row in rows[:500]], _COUNTED_WORD.fullmatch) > 0.6:
            # Further in, it may be a gloss such as "3 dogs", unless the cell before it is an analyser's.
            if column and share([row.cell(0) for row in rows[:500]], TRANSDUCER_TAGS.search) <= 0.6:
                break
            cells = (row.cell(column) for row in rows)
            pairs = (cell.split(" ") if _COUNTED_WORD.fullmatch(cell) else ("", cell) for cell in cells)
            return [
                Row(line, [*pair, *row[:column], *row[column + 1 :]])
                for (line, row), pair in zip(rows, pairs, strict=True)
            ]
    return rows


def _without_bullets(rows: Sequence[Row]) -> Sequence[Row]:
    """In prose, the tab after an item's bullet or number makes no column."""
    if not _is_prose(spread(rows, 500)) or {has_letters(row.cells[0]) for row in rows} != {True, False}:
        return rows
    items = [row if has_letters(row.cells[0]) or _is_lone(row) else Row(row.line, row.cells[1:]) for row in rows]
    return items if _is_one_column([], items) else rows


def _without_frame(rows: Sequence[Row], has_header: bool, columns: Columns, collector: Collector) -> Sequence[Row]:
    """Leave out a title, a header of unknown names and a row of totals."""
    start, end = 0 if has_header else _title_rows(rows[:200], collector), len(rows)
    if columns.count is not None and len(rows) > start + 1:
        cell = rows[start].cell(columns.count)
        start += not has_header and cell.replace(" ", "").isalpha() and cell.lower() not in _MISSING_NUMBERS
        end -= rows[-1].cell(columns.text[0]).lower().rstrip(":") in _TOTALS and _is_total(rows[start:], columns.count)
    for row in (*rows[:start], *rows[end:]):
        reason = f"{quoted(' '.join(filter(None, row.cells)))} looks like a title, a header or a total."
        collector.skip(reason, "If it is an entry, write it like the other rows.", row.line)
    return rows[start:end]


def _usable(rows: Sequence[Row], columns: Columns, collector: Collector) -> Sequence[Row]:
    """Leave out what a linguist marked as ungrammatical, and what a transducer repeated or could not generate."""
    if columns.tags is None and columns.judgement is None and columns.exact:
        return rows
    kept: list[Row] = []
    for row in rows:
        text = row.cell(columns.text[0])
        if row.cell(columns.judgement).startswith(_DOUBTS) or (not columns.exact and text.startswith(_DOUBTS)):
            collector.skip(f"{quoted(text)} is marked as ungrammatical or doubtful.", "", row.line)
        elif columns.tags is not None and (TRANSDUCER_TAGS.search(text) or text.endswith(("+?", "???"))):
            collector.skip(f"the transducer gave no word for {quoted(row.cell(columns.tags))}.", "", row.line)
        elif columns.tags is None or not kept or kept[-1].cell(columns.text[0]) != text:
            kept.append(row)
    return kept


def _title_rows(rows: Sequence[Row], collector: Collector) -> int:
    """Lone cells above a full table are a title, or entries that lack their count or analysis."""
    above = list(takewhile(_is_lone, rows))
    below = rows[len(above) :]
    if not 0 < len(above) <= 3 or len(below) < 3 or any(map(_is_lone, below)):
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


def _is_lone(row: Row) -> bool:
    return len(row.cells) - row.cells.count("") == 1


def _is_total(rows: Sequence[Row], column: int) -> bool:
    *counts, last = (count or 0 for count in read_counts([row.cell(column) for row in rows]))
    return last == sum(counts)


def _is_one_column(header: Sequence[str], rows: Sequence[Row]) -> bool:
    """True also of prose with a stray tab here and there."""
    if sum(map(bool, header)) > 1 or share(rows, _is_lone) < 0.8:
        return False
    several = [list(filter(None, row.cells)) for row in rows if not _is_lone(row)]
    return not several or (_is_prose(rows) and not any(">" in cells[1] or cells[0] == cells[1] for cells in several))


def _is_prose(rows: Sequence[Row]) -> bool:
    return share(rows, lambda row: " " in "".join(row.cells)) > 0.5


def _is_our_sheet(header: Sequence[str]) -> bool:
    """Only in the sheets that morphkey writes is a first apostrophe a guard against formulas rather than a letter."""
    return any(name.lower() in ("morphs", "morph") for name in header)


def _holds_seeds(name: str, rows: Sequence[Row], columns: Columns, collector: Collector) -> bool:
    if columns.analyses:
        return False
    hyphenated = share([form for row in rows[:500] if (form := row.cell(columns.text[0]))], _is_affix)
    return collector.purpose == "affixes" or columns.role is not None or column_kind(name) == "seed" or hyphenated > 0.5


def _is_affix(form: str) -> bool:
    return " " not in form and bool(marked_role(form))


def read_passages(rows: Sequence[Row], columns: Columns, collector: Collector) -> None:
    passages: list[Passage] = []
    first, *others = columns.text
    # A gold table's counts are those of a text that is given too.
    count_column = None if columns.analyses else columns.count
    is_gold = bool(columns.analyses) or share([row.cell(first) for row in rows[:500]], has_arrow) > 0.05
    is_canonical = bool(columns.analyses) and columns.exact and _is_canonical(rows, columns)
    cells = [row.cell(count_column) for row in rows]
    counts = [1] * len(rows) if count_column is None else read_counts(cells, collector)
    for row, cell, count in zip(rows, cells, counts, strict=True):
        if others:
            passages += [collector.passage(text, row.line) for column in others if (text := row.cell(column))]
        text = row.cell(first)
        if not text and not others:
            collector.skip("the row has no text.", f"Fill in column {first + 1}, or delete the row.", row.line)
        if not text:
            continue
        if cell and count is None:
            problem = f"{quoted(cell)} is not a count, so the word is counted once."
            collector.note("count", problem, "Write a whole number.", row.line)
        frequency = count or 1
        if not is_gold:
            passages.append(Passage(text, collector.source, row.line, (), (), frequency))
        elif (passage := _analysed(text, row, columns, is_canonical, collector)).text:
            passages.append(passage._replace(frequency=frequency))
    if count_column is None:
        collector.add_lines(passages)
    else:
        collector.corpus.entries += passages
    if is_gold:
        collector.report.format = (
            "gold table (canonical)" if is_canonical else "gold table" if columns.exact else "CLDF examples"
        )
    elif count_column is not None:
        collector.report.format = "word list with counts"
    else:
        collector.report.format = "table of sentences" if collector.corpus.sentences else "word list"


def _is_canonical(rows: Sequence[Row], columns: Columns) -> bool:
    """Whether morphs are given in their underlying forms, as in the SIGMORPHON 2022 task, rather than mistyped."""
    sample = spread(rows, 500)
    pairs = [(row.cell(columns.text[0]), cell) for row in sample if (cell := row.cell(columns.analyses[0]))]
    return any(" @@" in cell for _, cell in pairs) or (
        len(pairs) >= 20 and sum(not is_analysis_of(*pair) for pair in pairs) > 0.1 * len(pairs)
    )


def _analysed(text: str, row: Row, columns: Columns, is_canonical: bool, collector: Collector) -> Passage:
    # Older CLDF datasets write the tab between words as an escape.
    analyses = [cell.replace("\\t", " ") for column in columns.analyses if (cell := row.cell(column))]
    if not analyses and has_arrow(text):
        text, cuts = read_marked(text)
        return spelled_passage(text, [cuts], collector, row.line)
    passage = gold_passage(text, analyses, collector, row.line, columns.exact, quiet=is_canonical)
    if analyses and not columns.exact:
        glosses = row.cell(columns.glosses).replace("\\t", " ")
        return with_morphemes(passage, pair_words(passage.text, analyses[0], glosses))
    if not is_canonical or not analyses:
        return passage
    first = analyses[0]
    # SIGMORPHON's analyses part morphs by spaces alone, and a hyphen in them is a letter or a token.
    is_spaced = " @@" in first or not set(first) & set(">-") - set(text)
    morphs = first.replace(" @@", " ").split(" ") if is_spaced else _BETWEEN_CANONICAL_MORPHS.split(first)
    words = canonical_words(passage.text, first if is_spaced else _INSIDE_CANONICAL_WORD.sub(" @@", first))
    return with_morphemes(passage._replace(canonical=tuple(filter(None, morphs))), words)
