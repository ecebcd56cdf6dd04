"""Columns of numbers: whether they are counts, and what their points and commas mean."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from statistics import fmean, median

from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.limits import MAX_COUNT

_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([,.' ’])[0-9]{3})(?:\1[0-9]{3}){0,3}(?:(?!\1)[.,][0-9]{1,20})?")
_PLAIN = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?")
_YEARS = range(1800, 2100)


def is_count(cell: str) -> bool:
    cell = _in_plain_digits(cell)
    return bool(_PLAIN.fullmatch(cell) or _GROUPED.fullmatch(cell))


def read_counts(cells: Sequence[str], collector: Collector | None = None) -> list[int | None]:
    """Each cell as a whole number from 1 up, or None if it is no number. Shares of a whole are scaled up to counts."""
    if all(cell.isdecimal() and len(cell) < 13 for cell in cells):
        return [int(cell) or 1 for cell in cells]
    return whole_counts(_read_numbers(cells, collector))


def whole_counts(given: Sequence[float | None]) -> list[int | None]:
    numbers = [number if number is not None and 0 <= number < inf else None for number in given]
    known = [number for number in numbers if number]
    scale = 1 / min(known) if known and max(known) <= 1 else 1
    return [None if number is None else min(max(1, round(number * scale)), MAX_COUNT) for number in numbers]


def _read_numbers(cells: Sequence[str], collector: Collector | None = None) -> list[float | None]:
    """1.234 has decimals in one country and thousands in another, so the column as a whole decides.

    If it cannot, the collector is told of the guess.
    """
    cells = list(map(_in_plain_digits, cells))
    doubtful = [
        cell for cell in cells if cell[-4:-3] in (".", ",") and _PLAIN.fullmatch(cell) and _GROUPED.fullmatch(cell)
    ]
    has_decimals = bool(doubtful) and _has_decimals(cells, doubtful)
    if has_decimals is None:
        # Most words are rare, so most whole counts are under a thousand.
        has_decimals = doubtful[0][-4] == "." and len(doubtful) > len(cells) / 2
        if collector:
            guess = f"{_number(doubtful[0], has_decimals):g}"
            problem = f"Counts such as {quoted(doubtful[0])} may have decimals or thousands. It is read as {guess}."
            collector.note("count", problem, "If that is wrong, save the counts as plain whole numbers.", None)
    return [_number(cell, has_decimals) for cell in cells]


def are_labels(cells: Sequence[str], before_text: bool) -> bool:
    """Whether these are years, or number the rows or pages, perhaps starting again with each chapter."""
    numbers = [number for number in _read_numbers(cells) if number is not None]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    return (
        (before_text and all(step > 0 for step in steps))
        or (len(steps) > 3 and steps.count(1) > 0.7 * len(steps))
        or (len(steps) > 4 and min(steps) >= 0 and not are_like_counts(cells))
        or (len(steps) > 1 and all(number % 1 == 0 and int(number) in _YEARS for number in numbers))
    )


def are_like_counts(cells: Sequence[str]) -> bool:
    """Words' counts come commonest first, or else a few lie far above the rest."""
    numbers = [number for number in _read_numbers(cells) if number is not None]
    return _descend(numbers) or fmean(numbers) > 1.5 * median(numbers)


def _has_decimals(cells: Sequence[str], doubtful: Sequence[str]) -> bool | None:
    mark, unclear = doubtful[0][-4], set(doubtful)
    for cell in cells:
        if cell not in unclear and (grouped := _GROUPED.fullmatch(cell)):
            return grouped[1] != mark
        # A column that groups thousands does so in every number, and has its decimals after the other mark.
        if cell not in unclear and _PLAIN.fullmatch(cell) and (mark in cell or (cell.isdecimal() and len(cell) > 3)):
            return mark == "." or mark in cell
    if len(doubtful) < len(cells):
        orders = [_descend([_number(cell, each) or 0 for cell in cells if is_count(cell)]) for each in (True, False)]
        if orders[0] != orders[1]:
            return orders[0]
    return None


def _number(cell: str, has_decimals: bool) -> float | None:
    if cell.isdecimal() and len(cell) < 16:
        return int(cell)
    plain, grouped = _PLAIN.fullmatch(cell), _GROUPED.fullmatch(cell)
    if grouped and not (plain and has_decimals):
        cell = cell.replace(grouped[1], "")
    return float(cell.replace(",", ".")) if plain or grouped else None


def _in_plain_digits(cell: str) -> str:
    return cell if cell.isascii() or len(cell) > 40 else unicodedata.normalize("NFKC", cell)


def _descend(numbers: Sequence[float]) -> bool:
    return all(earlier >= later for earlier, later in pairwise(numbers))
