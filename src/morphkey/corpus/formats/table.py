"""Tables, from text or from a spreadsheet: word lists, gold, seeds and CLDF examples."""

import re
from collections.abc import Sequence

from morphkey.corpus.analyses import (
    canonical_words,
    gold_passage,
    has_arrow,
    is_analysis_of,
    read_marked,
    spelled_passage,
)
from morphkey.corpus.collector import Collector, name_key, quoted
from morphkey.corpus.corpus import Passage, Role
from morphkey.corpus.decoding import NotText
from morphkey.corpus.formats.column_names import column_kind
from morphkey.corpus.formats.columns import Columns, Table
from morphkey.corpus.formats.counts import read_counts
from morphkey.corpus.formats.entries import add_entries, add_meanings, are_entries
from morphkey.corpus.formats.glossary import glossary_rows
from morphkey.corpus.formats.labels import Line, has_labels
from morphkey.corpus.formats.leftovers import without_leftovers
from morphkey.corpus.formats.lines import TRANSDUCER_TAGS, read_lines
from morphkey.corpus.formats.never import read_every_cell
from morphkey.corpus.formats.rows import Row, filled_cells, is_filled, split_header, without_frame, without_headings
from morphkey.corpus.formats.seeds import add_seeds, is_comment, named_role, read_seeds
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import has_letters, with_morphemes
from morphkey.corpus.pairing import pair_words
from morphkey.text.sampling import share, spread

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
        read_column([(row.line, " ".join(filter(None, row.cells))) for row in rows], collector)
        return
    if wide := next((row for row in (Row(0, header), *rows) if any(row.cells[MAX_COLUMNS:])), None):
        raise collector.error(f"This row has over {MAX_COLUMNS:,} columns.", "Give each entry a row.", wide.line)
    if _is_our_sheet(header) and not verbatim:
        rows = [Row(row.line, [_FORMULA_GUARD.sub("", cell) for cell in row.cells]) for row in rows]
    table = Table(header, rows, collector)
    collector.choose(lambda: _read_columns(table), has_choice=len(table.rivals) > 1)


def read_column(lines: Sequence[Line], collector: Collector) -> None:
    """Lines that no delimiter parts."""
    if collector.purpose == "affixes":
        read_seeds(lines, collector)
    elif collector.purpose == "text" and (rows := glossary_rows(lines)) and not has_labels(lines, with_times=True):
        read_table(rows, collector)
    else:
        read_lines(lines, collector)


def has_language(rows: Sequence[Row], collector: Collector) -> bool:
    """Whether any column may be in the language. A sheet of notes or a table of contents has none."""
    sample = spread(split_header(rows)[1], 100)
    columns = range(min(50, max((len(row.cells) for row in sample), default=0)))
    return bool(collector.language.passing({column: filled_cells(sample, column) for column in columns}))


def _read_columns(table: Table) -> None:
    collector, columns = table.collector, table.columns()
    rows = without_frame(table.rows, table.has_header, columns.text[0], columns.count, collector)
    rows = _usable(without_headings(rows, columns.text, collector), columns, collector)
    if columns.language is not None:
        languages = [name_key(row.cell(columns.language)) for row in rows]
        texts = [row.cell(columns.text[0]) for row in rows]
        chosen = {"", *choose_languages((pair for pair in zip(languages, texts, strict=True) if pair[0]), collector)}
        rows = [row for row, language in zip(rows, languages, strict=True) if language in chosen]
    first = columns.text[0]
    if columns.glosses is not None and not columns.analyses:
        add_meanings([(row.cell(first), row.cell(columns.glosses)) for row in rows], collector)
    for column in columns.stems:
        _read_seeds(rows, column, columns.role, named_role(table.names[column]) or "stem", collector)
    are_all_seeds = collector.purpose == "affixes" or column_kind(table.names[first]) == "seed"
    seeds, words = list[Row](), list[Row]()
    for row in rows:
        is_seed = not columns.analyses and (are_all_seeds or named_role(row.cell(columns.role)))
        (seeds if is_seed else words).append(row)
    for column in columns.text:
        _read_seeds(seeds, column, columns.role, named_role(table.names[column]), collector)
    if words or not seeds:
        read_passages(words, columns, collector)
    else:
        collector.report.format = "table of affixes"


def _read_seeds(rows: Sequence[Row], column: int, roles: int | None, unsaid: Role | None, collector: Collector) -> None:
    forms = {(row.cell(column), named_role(row.cell(roles)) or unsaid): row.line for row in rows}
    for (form, role), line in forms.items():
        add_seeds(form if is_filled(form) else "", role, collector, line)


def _holds_answers(header: Sequence[str], rows: Sequence[Row]) -> bool:
    names = [name.lower() for name in header]
    return {"word", "answer"} <= set(names) and all(row.cell(names.index("answer")).lower() in _ANSWERS for row in rows)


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
    items = [row if has_letters(row.cells[0]) or row.is_lone else Row(row.line, row.cells[1:]) for row in rows]
    return items if _is_one_column([], items) else rows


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


def _is_one_column(header: Sequence[str], rows: Sequence[Row]) -> bool:
    """True also of prose with a stray tab here and there."""
    if sum(map(bool, header)) > 1 or share(rows, lambda row: row.is_lone) < 0.8:
        return False
    several = [list(filter(None, row.cells)) for row in rows if not row.is_lone]
    return not several or (_is_prose(rows) and not any(">" in cells[1] or cells[0] == cells[1] for cells in several))


def _is_prose(rows: Sequence[Row]) -> bool:
    return share(rows, lambda row: " " in "".join(row.cells)) > 0.5


def _is_our_sheet(header: Sequence[str]) -> bool:
    """Only in the sheets that morphkey writes is a first apostrophe a guard against formulas rather than a letter."""
    return any(name.lower() in ("morphs", "morph") for name in header)


def read_passages(rows: Sequence[Row], columns: Columns, collector: Collector) -> None:
    first = columns.text[0]
    if columns.analyses or share([row.cell(first) for row in rows[:500]], has_arrow) > 0.05:
        _read_gold(rows, columns, collector)
    elif columns.count is not None:
        _read_counted(rows, columns, collector)
    else:
        _read_forms(rows, columns, collector)


def _read_forms(rows: Sequence[Row], columns: Columns, collector: Collector) -> None:
    is_only, taken = len(columns.text) == 1, set[str]()
    for column in columns.text:
        cells = _cells(rows, column, collector, is_only)
        if column != columns.text[0]:
            # A lemma stands in many rows, and is often one of the forms too.
            cells = list({text: (row, text) for row, text in reversed(cells) if text not in taken}.values())[::-1]
        taken.update(text for _, text in cells)
        lines = without_leftovers([(row.line, text) for row, text in cells], collector)
        passages = [Passage(text, collector.source, line) for line, text in lines]
        if are_entries([passage.text for passage in passages]):
            add_entries(passages, collector)
        else:
            collector.add_lines(passages)
    collector.report.format = "word list" if collector.corpus.entries else "table of sentences"


def _cells(rows: Sequence[Row], column: int, collector: Collector, is_only: bool = True) -> list[tuple[Row, str]]:
    """Those that are not empty. An empty one is a fault only if it leaves its row with no text."""
    for row in rows if is_only else ():
        if not row.cell(column):
            collector.skip("the row has no text.", f"Fill in column {column + 1}, or delete the row.", row.line)
    return [(row, text) for row in rows if is_filled(text := row.cell(column))]


def _read_counted(rows: Sequence[Row], columns: Columns, collector: Collector) -> None:
    collector.report.format = "word list with counts"
    for column in columns.text:
        cells, entries = _cells(rows, column, collector, is_only=len(columns.text) == 1), []
        written = [row.cell(columns.count) for row, _ in cells]
        for (row, text), cell, count in zip(cells, written, read_counts(written, collector), strict=True):
            if cell and count is None:
                problem = f"{quoted(cell)} is not a count, so the word is counted once."
                collector.note("count", problem, "Write a whole number.", row.line)
            entries.append(Passage(text, collector.source, row.line, (), (), count or 1))
        if columns.has_meanings:
            add_entries(entries, collector)
        else:
            collector.corpus.entries += entries


def _read_gold(rows: Sequence[Row], columns: Columns, collector: Collector) -> None:
    first, *others = columns.text
    is_canonical = bool(columns.analyses) and columns.exact and _is_canonical(rows, columns)
    cells = _cells(rows, first, collector, is_only=not others)
    # Beside a column of analyses, counts are those of a text that is given too.
    is_counted = columns.count is not None and not columns.analyses
    counts = read_counts([row.cell(columns.count) if is_counted else "1" for row, _ in cells], collector)
    passages = [
        passage._replace(frequency=count or 1) if is_counted else passage
        for (row, text), count in zip(cells, counts, strict=True)
        if (passage := _analysed(text, row, columns, is_canonical, collector)).text
    ]
    for column in others:
        passages += [collector.passage(text, row.line) for row, text in _cells(rows, column, collector, False)]
    collector.add_lines(passages)
    exact = "gold table" if columns.exact else "CLDF examples"
    collector.report.format = "gold table (canonical)" if is_canonical else exact


def _is_canonical(rows: Sequence[Row], columns: Columns) -> bool:
    """Whether morphs are given in their underlying forms, as in the SIGMORPHON 2022 task, rather than mistyped."""
    analysed = [row for row in rows if is_filled(row.cell(columns.analyses[0]))]
    pairs = [(row.cell(columns.text[0]), row.cell(columns.analyses[0])) for row in spread(analysed, 500)]
    return any(" @@" in cell for _, cell in pairs) or (
        len(pairs) >= 20 and sum(not is_analysis_of(*pair) for pair in pairs) > 0.1 * len(pairs)
    )


def _analysed(text: str, row: Row, columns: Columns, is_canonical: bool, collector: Collector) -> Passage:
    # Older CLDF datasets write the tab between words as an escape.
    analyses = [cell.replace("\\t", " ") for column in columns.analyses if is_filled(cell := row.cell(column))]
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
