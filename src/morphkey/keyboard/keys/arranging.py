"""Rows of keys for any alphabet: a familiar layout if the letters fit one, and otherwise alphabetical."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil

from morphkey.keyboard.keys.letters import RARE, Letters, in_order, is_mark, share_of

WIDEST_ROW = 12
CONTROLS = 2
"""Shift and Backspace take two places in the last row."""
MOST_ROWS = 5

_ROOMY_ROW = 10
_ALPHABETICAL_ROWS = 4
_ENOUGH = 0.97
"""More rows or narrower keys must earn their place, which they do not once this share of the text has a key."""
_LEAST_TONE_BEARERS = 4


def arrange(letters: Letters) -> list[str]:
    """The letters that are typed with one touch."""
    if not letters.usual:
        return _alphabetical_rows(letters)
    usual = list(letters.usual.rows)
    counts, width = letters.own, max(map(len, usual))
    if share_of(counts, _lacking(counts, usual)[2 * width :]) > 1 - _ENOUGH:
        counts = _with_tones_apart(counts)
    own = _lacking(counts, usual)
    if rows := _at_the_ends(usual, in_order(own)):
        return rows
    own = own[: 2 * width if share_of(counts, own[WIDEST_ROW:]) > 1 - _ENOUGH else WIDEST_ROW]
    return [*_even_rows(in_order(own), WIDEST_ROW), *usual]


def room_in(rows: Sequence[Sequence[object]], row: int, width: int = WIDEST_ROW) -> int:
    return width - len(rows[row]) - (CONTROLS if row == len(rows) - 1 else 0)


def _common(counts: Counter[str]) -> list[str]:
    least = RARE * counts.total()
    return [letter for letter, count in counts.most_common() if count >= least]


def _lacking(counts: Counter[str], rows: Sequence[str]) -> list[str]:
    return [letter for letter in _common(counts) if letter not in "".join(rows)]


def _at_the_ends(usual: Sequence[str], own: Sequence[str]) -> list[str] | None:
    """A few letters go at the ends of the rows, as å, ö and ä do in Swedish. None if they do not fit."""
    rows, rest = list(usual), "".join(own)
    for width in (WIDEST_ROW - 1, WIDEST_ROW):
        for row in (1, 0, 2):
            room = max(0, room_in(rows, row, width))
            rows[row], rest = rows[row] + rest[:room], rest[room:]
    return None if rest else rows


def _with_tones_apart(counts: Counter[str]) -> Counter[str]:
    """Where accents make too many letters for a keyboard, those that many letters bear get keys of their own."""
    bearers = defaultdict(set)
    for letter in _common(counts):
        base, *marks = list(unicodedata.normalize("NFD", letter))
        for mark in filter(is_mark, marks):
            bearers[mark].add(base)
    tones = {mark for mark, bases in bearers.items() if len(bases) >= _LEAST_TONE_BEARERS}
    apart = Counter[str]()
    for letter, count in counts.items():
        parts = unicodedata.normalize("NFD", letter)
        toneless = unicodedata.normalize("NFC", "".join(part for part in parts if part not in tones))
        for part in (*toneless, *(part for part in parts if part in tones)):
            apart[part] += count
    return apart


def _alphabetical_rows(letters: Letters) -> list[str]:
    common = _common(letters.own) or letters.ranked
    is_roomy = share_of(letters.own, common[_ALPHABETICAL_ROWS * _ROOMY_ROW - CONTROLS :]) <= 1 - _ENOUGH
    width = _ROOMY_ROW if is_roomy else WIDEST_ROW
    rows = _even_rows([*in_order(common[: _ALPHABETICAL_ROWS * width - CONTROLS]), *[""] * CONTROLS], width)
    return [row[::-1] if letters.is_right_to_left else row for row in rows if row]


def _even_rows(letters: Sequence[str], width: int) -> list[str]:
    size = ceil(len(letters) / ceil(len(letters) / width))
    return ["".join(letters[start : start + size]) for start in range(0, len(letters), size)]
