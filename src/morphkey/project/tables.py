"""The tables of a speaker's decisions: two columns, with the rows in the order in which they were made."""

import csv
import re
import unicodedata
from enum import Enum
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.base.spreadsheet import read_spreadsheet
from morphkey.corpus.document import Document
from morphkey.corpus.replacements import workbook_rows
from morphkey.project.layout import DECISIONS
from morphkey.project.likeness import title_of, titles_in
from morphkey.text.orthography import fold_look_alikes

Rows = list[list[str]]

SKIPPED = ""
"""The answer to a card that was passed over. It counts for nothing."""
# A narrow space can stand inside a word.
_SPACE = re.compile(r"[^\S\u202f]")


class Table(Enum):
    """Each has a file under decisions/, a header, and the answers that it allows if they are few."""

    PARTS = "word-parts", ("word", "morphs"), ()
    NEW_WORDS = "new-words", ("word", "answer"), ("right", "wrong")
    NAMES = "names", ("word", "answer"), ("keep", "drop")
    NEVER = "never", ("word", "answer"), ("never",)
    REFUSED = "refused", ("word", "answer"), ("refused",)
    REPLACEMENTS = "replacements", ("wrong", "right"), ()
    STAND_INS = "stand-ins", ("meant", "typed"), ()

    def __init__(self, stem: str, header: tuple[str, str], answers: tuple[str, ...]) -> None:
        self.stem, self.header, self.answers = stem, header, answers
        self.path = f"{DECISIONS}/{stem}.csv"

    def key(self, written: str) -> str:
        """What is the same in two spellings of one word, or of one answer. A capital may mark a name."""
        composed = unicodedata.normalize("NFC", written)
        return composed.lower() if self in (Table.PARTS, Table.NEW_WORDS, Table.REPLACEMENTS) else composed

    def parse(self, cells: Rows, source: str) -> Rows:
        """The header and the rows, even after someone has edited them in a spreadsheet."""
        lines = [(line, row) for line, row in enumerate(cells, 1) if any(row)]
        names = _names(cells)
        if set(self.header) <= set(names):
            _, written = lines.pop(0)
        else:
            # Whoever lists bare words may head them with the first column's name alone.
            lines = lines[1:] if list(filter(None, names)) == [self.header[0]] else lines
            written = names = list(self.header)
        own = [names.index(name) for name in self.header]

        def in_order(row: list[str]) -> list[str]:
            """The table's own two columns, and then any that someone has added."""
            row = row + [""] * (len(written) - len(row))
            return [row[column] for column in own] + [cell for column, cell in enumerate(row) if column not in own]

        rows = [in_order(written)]
        for line, row in lines:
            word, answer, *notes = in_order(row)
            answer = answer.lower() if self.answers else answer
            # Where there is only one answer to give, listing the word gives it.
            if word and len(self.answers) == 1:
                answer = answer or self.answers[0]
            if (word or answer) and (remedy := self.fault_in(word, answer)):
                raise InputError(f"“{f'{word} {answer}'[:60]}” cannot be read.", remedy, source, line)
            if word:
                rows.append([word, answer, *notes])
        return rows

    def fault_in(self, word: str, answer: str) -> str:
        """What to write instead, or nothing if the row is sound."""
        # A never list's line may have several words, and is refused as a whole.
        if not word or (_SPACE.search(word + answer) and not (len(self.answers) == 1 and answer in self.answers)):
            return "Write one word, with no space in it."
        if answer == SKIPPED:
            return ""
        if self.answers and answer not in self.answers:
            return f"Write {' or '.join(self.answers)}, or leave the cell empty."
        if self is Table.PARTS and _spelling(answer.replace(">", "")) != _spelling(word):
            return "Spell the word in both columns alike, with > between its parts in the second."
        return ""


PILES = (Table.PARTS, Table.NEW_WORDS, Table.NAMES)
"""The tables that cards fill, the most useful first."""
SPELLINGS = (Table.REPLACEMENTS, Table.STAND_INS)
FORBIDDING = {Table.NEW_WORDS: "wrong", Table.NAMES: "drop", Table.NEVER: "never"}
"""The answers that keep a word from being suggested."""


def read_cells(path: Path) -> Rows:
    if (document := Document(path)).is_archive:
        return [row.cells for row in workbook_rows(document)]
    try:
        return [[] if row[0].startswith("sep=") else row for row in read_spreadsheet(document.text)]
    except csv.Error as error:
        raise InputError(f"This is not a table: {error}.", "Save it as a CSV file.", path) from None


def table_by_name(name: str) -> Table | None:
    """A copy is named after its table, whatever a program or a person has added."""
    return next((table for table in Table if title_of(table.path) in titles_in(name)), None)


def table_by_content(cells: Rows) -> Table | None:
    """By its header and, among the tables that share one, by its answers."""
    names = _names(cells)
    for table in (each for each in Table if set(each.header) <= set(names)):
        column = names.index(table.header[1])
        given = {row[column].lower() for row in cells if len(row) > column} - {SKIPPED, table.header[1]}
        if not table.answers or (given and given <= set(table.answers)):
            return table
    return None


def has_header_of(table: Table, cells: Rows) -> bool:
    return set(table.header) <= set(_names(cells))


def _names(cells: Rows) -> list[str]:
    return [cell.lower() for cell in next(filter(any, cells), [])]


def _spelling(word: str) -> str:
    return unicodedata.normalize("NFC", fold_look_alikes(word))
