"""The chart: a grammar's present weights and caches, and the room in which one span is parsed with them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import inlined, int64
from morphkey.base.processor import indexed_forward
from morphkey.segment.adaptor.compiling import MAX_TOKENS, NONE, CompiledGrammar, Records, record_type
from morphkey.segment.adaptor.yields import Integers, Yields

Floats = NDArray[np.float64]

# So many cells are filled at once. They are one line of the processor's cache.
LANES = 8
# A row has room for lanes that begin at any token. Its odd number of lines spreads the rows over the whole cache.
_ROW = 9 * LANES
_ROWS_A_SYMBOL = MAX_TOKENS + 1
LISTED = record_type(cell=np.uint32, number=np.uint32)


@indexed_forward
class Chart(NamedTuple):
    symbols: Records
    rules: Records
    steps: Records
    mass: Floats
    """The weight of each rule, and that of each yield in each cache. An index of this array is a *slot*."""
    holders: NDArray[np.uint8]
    """For each yield, how many caches hold it, and one more if it is a literal. Few yields have any mass."""
    numbers: NDArray[np.int32]
    first: Integers
    """With `numbers`, as in Yields."""
    listed: Records
    """The spans being parsed whose yields have holders, shortest first,"""
    listed_up_to: Integers
    """and how many of them there are of at most each length."""
    inside: Floats
    """By symbol, length and start, as `cell` lays them out. Lengths that a symbol never has stay zero."""


class Span(NamedTuple):
    """The tokens being parsed."""

    position: int
    size: int


class Lengths(NamedTuple):
    shortest: int
    longest: int


class Box(NamedTuple):
    """The cells of a symbol that a parse can use."""

    shortest: int
    longest: int
    first_start: int
    last_end: int
    starts_there: bool
    ends_there: bool
    """Whether they all start at `first_start`, and whether they all end at `last_end`."""


def working_space(symbols: int) -> dict[str, Any]:
    """The fields of a Chart that a parse writes over."""
    cells = np.zeros(symbols * _ROWS_A_SYMBOL * _ROW + LANES)
    return {
        "listed": np.empty(MAX_TOKENS**2, dtype=LISTED),
        "listed_up_to": np.zeros(MAX_TOKENS + 1, dtype=np.int64),
        # Rows begin where lines of the processor's cache do.
        "inside": cells[-(cells.ctypes.data // cells.itemsize) % LANES :],
    }


def empty_chart(prepared: CompiledGrammar, yields: Yields, literals: NDArray[np.int32]) -> tuple[Chart, Integers]:
    """A chart with empty caches, and the slot of each of the grammar's rules, or NONE if it needs none.

    `literals` holds the yield of each of the grammar's literals.
    """
    symbols, rules = prepared.symbols.copy(), prepared.rules.copy()
    # The caches of one yield lie together, since they are read together.
    symbols["offset"][prepared.adapted] = np.arange(len(prepared.adapted))
    symbols["stride"] = np.where(symbols["base"] == NONE, 1, len(prepared.adapted))
    size = int(yields.up_to_length[-1]) * len(prepared.adapted)
    for number in np.flatnonzero(symbols["longest_literal"]):
        symbols["offset"][number] = size
        size += yields.up_to_length[: symbols["longest_literal"][number] + 1][-1]
    rules["slot"] = size + np.arange(len(rules))
    literal_parents = np.array([literal.symbol for literal in prepared.literals], dtype=np.int64)
    parents = np.r_[np.repeat(np.arange(len(symbols)), symbols["end_rule"] - symbols["first_rule"]), literal_parents]
    slots = np.r_[rules["slot"], symbols["offset"][literal_parents] + literals]
    origins = np.array([*prepared.origins, *(literal.origin for literal in prepared.literals)])
    mass = np.zeros(size + len(rules))
    # A helper's one rule has the origin NONE, and so the last weight.
    mass[slots] = np.array([*(rule.weight for rule in prepared.grammar.rules), 1.0])[origins]
    symbols["total"] = np.bincount(parents, mass[slots], len(symbols))
    rule_slots = np.full(len(prepared.grammar.rules) + 1, NONE)
    rule_slots[origins] = slots
    holders = np.zeros(yields.up_to_length[-1], dtype=np.uint8)
    holders[literals] = 1
    space = working_space(len(symbols))
    return Chart(symbols, rules, prepared.steps, mass, holders, yields.numbers, yields.first, **space), rule_slots[:-1]


@inlined
def cell(symbol: int, start: int, end: int) -> int:
    """An index of `inside`."""
    return (symbol * _ROWS_A_SYMBOL + end - start) * _ROW + start


@inlined
def number_at(chart: Chart, position: int, length: int) -> int:
    return chart.numbers[chart.first[position] + length - 1]


@inlined
def slot_of(chart: Chart, symbol: Any, position: int, length: int) -> int:
    return symbol.offset + symbol.stride * number_at(chart, position, length)


@inlined
def lengths_of(chart: Chart, number: int) -> Lengths:
    symbol = chart.symbols[number]
    return Lengths(symbol.shortest, symbol.longest)


@inlined
def box_of(chart: Chart, step: Any, size: int, shortest: int, longest: int) -> Box:
    """Where a step's symbol can stand among `size` tokens, with a length from `shortest` to `longest`."""
    own, room = lengths_of(chart, step.symbol), size - step.before - step.after
    least = max(shortest, own.shortest, room if step.starts_there and step.ends_there else 0)
    most = min(longest, own.longest, room)
    return Box(least, most, int64(step.before), size - step.after, step.starts_there, step.ends_there)


@inlined
def starts_in(box: Box, length: int) -> range:
    last = box.last_end - length
    return range(last if box.ends_there else box.first_start, (box.first_start if box.starts_there else last) + 1)


@inlined
def split_range(chart: Chart, rule: Any, start: int, end: int) -> range:
    """Where the two children of a rule can meet."""
    left, right = lengths_of(chart, rule.left), lengths_of(chart, rule.right)
    return range(max(start + left.shortest, end - right.longest), min(start + left.longest, end - right.shortest) + 1)
