"""Lists of words to forbid, or of names to keep.

Losing an entry does more harm than keeping a stray one, so nothing is taken for a title. But notes are written in a
language's commonest words, which must not be forbidden with the entries.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

import regex

from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.formats.column_names import column_kind, header_key
from morphkey.corpus.formats.counts import is_count
from morphkey.corpus.formats.messages import looks_like_name
from morphkey.corpus.formats.rows import HEADER_WITHIN, Row
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import has_letters
from morphkey.text.sampling import share

_NAMES = {
    "entries": "name names firstname lastname surname fullname nickname person people speaker speakers sender "
    "village place community family clan nombre nombres nom noms nome имя",
    "notes": "note notes comment comments remark remarks reason reasons why explanation description gloss glosses "
    "meaning definition translation freetranslation example examples category type kind pos partofspeech role status "
    "answer consent gender sex age date year page line nota notas motivo razón comentario comentarios significado "
    "traducción fecha edad raison remarque remarques commentaire traduction примечание причина перевод дата",
    # These may hold a word's meaning or origin, but also a person's other name or the person who told of it.
    "notes or names": "english spanish french russian portuguese source language",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_COMMENT = re.compile(r"(?:^|\s)#+(?:\s.*|$)")
_FAILED_FORMULA = re.compile(r"#(?:N/A|[A-Z/0]+!|NAME\?)")
_LOST_LETTER = regex.compile(r"[\p{L}\p{M}*'’-]\?|\?[\p{L}\p{M}*'’?-]")
_SENTENCE_WORDS = 4


def read_every_cell(rows: Sequence[Row], collector: Collector) -> None:
    """Only comments, cells without letters, and the columns that a header names as notes are left out."""
    collector.report.format = "word list"
    rows = [row for row in rows if any(row.cells)]
    header = find_header(rows)
    body = [_without_comment(row) for row in rows if row.line > header.line]
    notes = _notes(header.cells, body)
    _refuse_unnamed_notes(header.cells, body, notes, collector)
    titles = [_without_comment(row) for row in rows if row.line < header.line]
    # The header may be a row of entries after all, so the names that morphkey does not know are kept.
    unknown = Row(header.line, [name.rstrip("?") for name in header.cells if not _kind(name) and not column_kind(name)])
    for line, cells in (*titles, unknown, *(_without_notes(row, notes) for row in body)):
        for cell in cells:
            _refuse_damage(cell, cells, line, collector)
            if has_letters(cell) and not is_count(cell):
                collector.corpus.entries.append(collector.passage(cell, line))
    if skipped := [header.cells[column] for column in sorted(notes) if any(map(has_letters, _cells(body, column)))]:
        problem = f"What stands under {', '.join(map(quoted, skipped))} is taken for notes, and not for entries."
        collector.note("notes", problem, "If such a column holds entries, name it “word” or “name”.", header.line)


def find_header(rows: Sequence[Row]) -> Row:
    """A row of no cells if there is none. A person may be called Page, so one known name is not enough."""
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        is_comment = row.cells[0].startswith("# ")
        if is_comment or sum(map(bool, row.cells)) < 2:
            continue
        known = [column for column, name in enumerate(row.cells) if _kind(name)]
        below = rows[index + 1 :]
        names_entries = any(_kind(name) == "entries" for name in row.cells)
        if names_entries and len({header_key(row.cells[column]) for column in known}) > 1:
            return row
        for column in known:
            if _kind(row.cells[column]) == "notes" and share(_cells(below, column), _is_no_entry) > 0.5:
                return row
    return Row(0, [])


def _kind(name: str) -> str | None:
    # Short names such as "no" are words of many languages, and an entry may have a star or a hyphen.
    if len(name) < 3 or name != name.strip("*-"):
        return None
    general = {"text": "entries", "seed": "entries", "count": "notes"}
    return _KINDS.get(header_key(name)) or general.get(column_kind(name) or "")


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _is_no_entry(cell: str) -> bool:
    return not has_letters(cell) or (" " in cell and cell.split()[-1].islower())


def _notes(header: Sequence[str], rows: Sequence[Row]) -> set[int]:
    def holds_names(column: int) -> bool:
        return share(_cells(rows, column), lambda cell: looks_like_name(cell) and not cell.islower()) > 0.5

    kinds = dict(enumerate(map(_kind, header[:MAX_COLUMNS])))
    doubtful = {column for column, kind in kinds.items() if kind == "notes or names" and not holds_names(column)}
    return doubtful | {column for column, kind in kinds.items() if kind == "notes"}


def _without_comment(row: Row) -> Row:
    """A comment runs to the end of its row, unless it is a cell's own, after an entry."""
    cells = takewhile(lambda cell: not _COMMENT.match(cell), row.cells)
    return Row(row.line, [_COMMENT.sub("", cell) for cell in cells])


def _without_notes(row: Row, notes: set[int]) -> Row:
    entries = [cell for column, cell in enumerate(row.cells) if cell and column not in notes]
    # A name that has nothing beside it is no note, but was typed into the wrong column.
    return Row(row.line, entries or [cell for cell in row.cells if looks_like_name(cell) and not _is_no_entry(cell)])


def _refuse_unnamed_notes(header: Sequence[str], rows: Sequence[Row], notes: set[int], collector: Collector) -> None:
    """Sentences beside a column of entries may be notes under a name that morphkey does not know."""

    def is_sentence(cell: str) -> bool:
        words = cell.split()
        is_list = sum(word.endswith((",", ";", "/")) for word in words) > len(words) / 3
        return len(words) >= _SENTENCE_WORDS and not is_list and share(words, lambda word: word == word.lower()) > 0.5

    beside = [row for row in rows if sum(map(has_letters, row.cells)) > 1]
    width = min(MAX_COLUMNS, max((len(row.cells) for row in beside), default=0))
    named = {column for column, name in enumerate(header) if _kind(name) == "entries"}
    for column in sorted(set(range(1, width)) - notes - named):
        if share(_cells(beside, column), is_sentence) >= 0.5:
            row = next(row for row in beside if is_sentence(row.cell(column)))
            problem = f"Column {column + 1} has sentences, which may be notes or entries: {quoted(row.cell(column))}."
            remedy = "In a first row, name each column of entries “word”, and each column of notes “notes”."
            raise collector.error(problem, remedy, row.line)


def _refuse_damage(cell: str, row: Sequence[str], line: int, collector: Collector) -> None:
    """An entry that has lost a letter would match nothing. Beside other cells, a lone ? says that one is not known."""
    if _FAILED_FORMULA.fullmatch(cell):
        problem = f"A spreadsheet has put {quoted(cell)} in place of an entry, as it does if one begins with a hyphen."
        raise collector.error(problem, "Format the column as text, and type the entry again.", line)
    is_all_lost = cell == "?" and not any(map(has_letters, row))
    if "\ufffd" in cell or ("?" not in collector.options.letters and (is_all_lost or _LOST_LETTER.search(cell))):
        problem = f"The entry {quoted(cell)} seems to have lost a letter, as happens when a file is not saved as UTF-8."
        remedy = "Type it again, and save the list as .xlsx or UTF-8. If ? is a letter, declare it as one."
        raise collector.error(problem, remedy, line)
