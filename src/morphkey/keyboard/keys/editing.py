"""A language worker's changes to the keys. Each names its key by its letter, so it holds in an older tab too."""

import re
from dataclasses import dataclass
from typing import Literal

from morphkey.base.errors import InputError
from morphkey.keyboard.keys.arranging import MOST_ROWS, room_in
from morphkey.keyboard.keys.layout import MOST_HELD, Arrangement, Key, Layout, check_letter, letters_in

Direction = Literal["left", "right", "up", "down"]

_CODE_POINTS = re.compile(r"(U\+(10|[0-9A-F])?[0-9A-F]{4}\b *)+", re.IGNORECASE)


@dataclass
class Editor:
    """Each method gives the arrangement after one change."""

    layout: Layout

    def __post_init__(self) -> None:
        self._rows = [list(row) for row in self.layout.rows]
        self._removed = list(self.layout.removed)

    def add(self, typed: str) -> Arrangement:
        """Give a letter a key of its own. It goes at the end of its base's row, or else where there is most room."""
        letter = self.normal(typed)
        if self._find(letter):
            raise InputError(f"{self.layout.written(letter)} has a key already.", "Choose it to move it.")
        holder = next((key.letter for row in self._rows for key in row if letter in key.held), "")
        self._take(letter)
        rows = self._rows
        near = self._find(holder)
        row = near[0] if near and room_in(rows, near[0]) else max(range(len(rows)), key=lambda at: room_in(rows, at))
        if room_in(rows, row) or len(rows) == MOST_ROWS:
            rows[row].append(Key(letter))
        else:
            rows.insert(0, [Key(letter)])
        return self._done()

    def hold(self, typed: str, under: str) -> Arrangement:
        """Put a letter under a long press on a key. Any that lay under its own key go with it."""
        letter = self.normal(typed)
        if letter == under:
            raise InputError("A key cannot lie under itself.", "Choose another key.")
        taken = self._take(letter)
        row, column = self._place_of(under)
        held = (*self._rows[row][column].held, letter)
        self._rows[row][column] = Key(under, held + taken.held[: max(0, MOST_HELD - len(held))])
        return self._done()

    def move(self, letter: str, direction: Direction) -> Arrangement:
        """One step. In a full row the key changes places with another, and above the top it starts a row."""
        rows, (row, column) = self._rows, self._place_of(letter)
        if direction in ("left", "right"):
            other = min(max(0, column + (1 if direction == "right" else -1)), len(rows[row]) - 1)
            return self.swap(letter, rows[row][other].letter)
        target = row + (1 if direction == "down" else -1)
        if target < 0 and len(rows) < MOST_ROWS:
            rows.insert(0, [rows[row].pop(column)])
        elif 0 <= target < len(rows):
            # The rows are centred, so the place straight above or below has another number.
            across = max(0, round(column + (len(rows[target]) - len(rows[row])) / 2))
            if not room_in(rows, target):
                return self.swap(letter, rows[target][min(across, len(rows[target]) - 1)].letter)
            rows[target].insert(across, rows[row].pop(column))
        return self._done()

    def swap(self, letter: str, other: str) -> Arrangement:
        rows, (row, column), (other_row, other_column) = self._rows, self._place_of(letter), self._place_of(other)
        rows[row][column], rows[other_row][other_column] = rows[other_row][other_column], rows[row][column]
        return self._done()

    def remove(self, letter: str) -> Arrangement:
        """Any of the corpus's letters that lay under its key find another place."""
        check_letter(letter)
        self._take(letter)
        self._removed.append(letter)
        return self._done()

    def normal(self, typed: str) -> str:
        """A letter as the layout has it. It may be given as U+014B, and a mark on the dotted circle of its key."""
        written = typed.strip(" \t\n").removeprefix("◌")
        if _CODE_POINTS.fullmatch(written):
            written = "".join(chr(int(code, 16)) for code in re.findall(r"\+(\w+)", written))
        letter = self.layout.orthography.normalise(written)
        check_letter(letter)
        return letter

    def _find(self, letter: str) -> tuple[int, int] | None:
        places = ((row, column) for row, keys in enumerate(self._rows) for column in range(len(keys)))
        return next(((row, column) for row, column in places if self._rows[row][column].letter == letter), None)

    def _place_of(self, letter: str) -> tuple[int, int]:
        if not (place := self._find(letter)):
            raise InputError("That key is no longer there.", "Choose one of the keys that are shown now.")
        return place

    def _take(self, letter: str) -> Key:
        """Out of its row, its long press or the removed letters."""
        self._removed = [each for each in self._removed if each != letter]
        if place := self._find(letter):
            return self._rows[place[0]].pop(place[1])
        if letter in letters_in(self._rows):
            for row in self._rows:
                row[:] = [Key(key.letter, tuple(each for each in key.held if each != letter)) for key in row]
        return Key(letter)

    def _done(self) -> Arrangement:
        return Arrangement(tuple(tuple(row) for row in self._rows if row), tuple(self._removed))
