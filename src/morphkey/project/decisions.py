"""A speaker's decisions: tables of two columns, in the order in which they were made."""

import csv
import re
from enum import Enum

from morphkey.base.errors import InputError
from morphkey.report.spreadsheet import read_spreadsheet
from morphkey.text.orthography import fold_look_alikes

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
    REPLACEMENTS = "replacements", ("wrong", "right"), ()
    STAND_INS = "stand-ins", ("meant", "typed"), ()

    def __init__(self, stem: str, header: tuple[str, str], answers: tuple[str, ...]) -> None:
        self.stem, self.header, self.answers = stem, header, answers
        self.path = f"decisions/{stem}.csv"

    def parse(self, text: str) -> list[list[str]]:
        """The header and the rows, even after someone has edited them in a spreadsheet."""
        try:
            lines = list(enumerate(read_spreadsheet(text), 1))
        except csv.Error as error:
            raise InputError(f"This is not a table: {error}.", "Save it as a CSV file.", self.path) from None
        lines = [(line, cells) for line, cells in lines if any(cells) and not cells[0].startswith("sep=")]
        names = [cell.lower() for cell in lines[0][1]] if lines else []
        if set(self.header) <= set(names):
            _, written = lines.pop(0)
        else:
            written = names = list(self.header)
        own = [names.index(name) for name in self.header]

        def in_order(cells: list[str]) -> list[str]:
            """The table's own two columns, and then any that someone has added."""
            cells = cells + [""] * (len(written) - len(cells))
            return [cells[column] for column in own] + [cell for column, cell in enumerate(cells) if column not in own]

        rows = [in_order(written)]
        for line, cells in lines:
            word, answer, *notes = in_order(cells)
            answer = answer.lower() if self.answers else answer
            if (word or answer) and (remedy := self.fault_in(word, answer)):
                raise InputError(f"“{f'{word} {answer}'[:60]}” cannot be read.", remedy, self.path, line)
            if word:
                rows.append([word, answer, *notes])
        return rows

    def fault_in(self, word: str, answer: str) -> str:
        """What to write instead, or nothing if the row is sound."""
        if not word or _SPACE.search(word + answer):
            return "Write one word, with no space in it."
        if answer == SKIPPED:
            return ""
        if self.answers and answer not in self.answers:
            return f"Write {' or '.join(self.answers)}, or leave the cell empty."
        if self is Table.PARTS and fold_look_alikes(answer.replace(">", "")) != fold_look_alikes(word):
            return "Spell the word in both columns alike, with > between its parts in the second."
        return ""


PILES = (Table.PARTS, Table.NEW_WORDS, Table.NAMES)
"""The tables that cards fill, the most useful first."""
SPELLINGS = (Table.REPLACEMENTS, Table.STAND_INS)
FORBIDDING = {Table.NEW_WORDS: "wrong", Table.NAMES: "drop", Table.NEVER: "never"}
"""The answers that keep a word from being suggested."""
