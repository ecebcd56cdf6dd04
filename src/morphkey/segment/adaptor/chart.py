"""The inside pass (Lari and Young, 1990): the probability that a symbol derives a span, by rule or from its cache."""

from typing import Any, NamedTuple

import numpy as np
from numba import uint64
from numba.extending import register_jitable
from numpy.typing import NDArray

from morphkey.base.jit import compiled
from morphkey.segment.adaptor.compiling import MAX_TOKENS, NONE, CompiledGrammar, Records
from morphkey.segment.adaptor.yields import Integers, Yields

# These functions allocate nothing, so Numba need not count references to arrays, which would cost more than their work.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
# A call would copy every field of the tuples that it passes.
inlined = register_jitable(forceinline=True, **_OPTIONS)
# A kernel that Python calls.
entry_point = compiled(nogil=True, **_OPTIONS)

Floats = NDArray[np.float64]


class Chart(NamedTuple):
    symbols: Records
    rules: Records
    steps: Records
    mass: Floats
    """The weight of each rule, and that of each yield in each cache. An index of this array is a *slot*."""
    numbers: NDArray[np.int32]
    first: Integers
    """With `numbers`, as in Yields."""
    inside: Floats
    """By symbol, start and end, as `cell` lays them out."""


class Span(NamedTuple):
    """The tokens being parsed."""

    position: int
    size: int


class Box(NamedTuple):
    """The cells to fill, by the least and greatest start and end."""

    first_start: int
    last_start: int
    first_end: int
    last_end: int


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
    inside = np.zeros(len(symbols) * (MAX_TOKENS + 1) ** 2)
    return Chart(symbols, rules, prepared.steps, mass, yields.numbers, yields.first, inside), rule_slots[:-1]


@inlined
def cell(symbol: int, start: int, end: int, size: int) -> Any:
    """An index of `inside`. It is unsigned, which spares each use the test for counting from the back."""
    return uint64((symbol * (size + 1) + start) * (size + 1) + end)


@inlined
def slot_of(chart: Chart, symbol: Any, position: int, length: int) -> int:
    return symbol.offset + symbol.stride * chart.numbers[uint64(chart.first[uint64(position)] + length - 1)]


@inlined
def box_of(step: Any, symbol: Any, size: int) -> Box:
    last_end = size - step.after
    last_start = last_end - symbol.shortest
    return Box(
        step.before + 0,
        min(step.before, last_start) if step.starts_there else last_start,
        last_end if step.ends_there else 0,
        last_end,
    )


@inlined
def split_range(left: Any, right: Any, start: int, end: int) -> range:
    """Where the two children of a rule can meet."""
    return range(max(start + left.shortest, end - right.longest), min(start + left.longest, end - right.shortest) + 1)


@inlined
def derives(chart: Chart, number: int, start: int, end: int, size: int) -> float:
    """A cell's value, also where the symbol is too short or too long for the span, and so the cell was not filled."""
    symbol = chart.symbols[number]
    return chart.inside[cell(number, start, end, size)] if symbol.shortest <= end - start <= symbol.longest else 0.0


@inlined
def fill_step(chart: Chart, index: int, span: Span) -> int:
    """Fill `chart.inside` for one step of a plan, or for one component, and return the index of the next step."""
    component = chart.steps[index].component
    # Mutually recursive symbols need one another's shorter spans, so they take turns at each cell, as in CKY.
    # Any other symbol fills its whole box at once, and the two outer loops run once.
    for start in range(span.size - 1 if component else 0, -1, -1):
        for end in range(start + 1, span.size + 1 if component else 2):
            for member in range(index, index + max(component, 1)):
                step = chart.steps[member]
                box = box_of(step, chart.symbols[step.symbol], span.size)
                if component:
                    if not (box.first_start <= start <= box.last_start and box.first_end <= end <= box.last_end):
                        continue
                    box = Box(start, start, end, end)
                _fill(chart, step.symbol, box, span)
    return index + max(component, 1)


@inlined
def _fill(chart: Chart, number: int, box: Box, span: Span) -> None:
    symbol, size = chart.symbols[number], span.size
    if symbol.base != NONE:
        _fill_adapted(chart, number, box, span)
        return
    if box.first_end == box.last_end:
        for start in range(box.first_start, box.last_start + 1):
            chart.inside[cell(number, start, box.last_end, size)] = 0.0
    elif box.first_start <= box.last_start:
        for index in range(cell(number, box.first_start, 0, size), cell(number, box.last_start + 1, 0, size)):
            chart.inside[index] = 0.0
    share = 1 / symbol.total
    if symbol.longest_literal:
        for start in range(box.first_start, box.last_start + 1):
            for end in range(max(box.first_end, start + 1), min(box.last_end, start + symbol.longest_literal) + 1):
                slot = slot_of(chart, symbol, span.position + start, end - start)
                chart.inside[cell(number, start, end, size)] = share * chart.mass[uint64(slot)]
    for index in range(symbol.first_rule, symbol.end_rule):
        rule = chart.rules[index]
        weight = share * chart.mass[rule.slot]
        if rule.right == NONE:
            _add_unary(chart, number, rule, weight, box, size)
        elif box.first_end == box.last_end:
            _add_binary_column(chart, number, rule, weight, box, size)
        else:
            _add_binary_rows(chart, number, rule, weight, box, size)


@inlined
def _fill_adapted(chart: Chart, number: int, box: Box, span: Span) -> None:
    symbol, inside = chart.symbols[number], chart.inside
    cached, new = 1 / symbol.total, symbol.new_table_mass / symbol.total
    offset, stride, shortest, longest = symbol.offset, symbol.stride, symbol.shortest, symbol.longest
    for start in range(box.first_start, box.last_start + 1):
        own, base = cell(number, start, 0, span.size), cell(symbol.base, start, 0, span.size)
        row = chart.first[uint64(span.position + start)] - start - 1
        for end in range(max(box.first_end, start + shortest), min(box.last_end, start + longest) + 1):
            mass = chart.mass[uint64(offset + stride * chart.numbers[uint64(row + end)])]
            inside[own + uint64(end)] = cached * mass + new * inside[base + uint64(end)]


@inlined
def _add_unary(chart: Chart, number: int, rule: Any, weight: float, box: Box, size: int) -> None:
    inside, shortest, longest = chart.inside, chart.symbols[rule.left].shortest, chart.symbols[rule.left].longest
    for start in range(box.first_start, box.last_start + 1):
        own, child = cell(number, start, 0, size), cell(rule.left, start, 0, size)
        for end in range(max(box.first_end, start + shortest), min(box.last_end, start + longest) + 1):
            inside[own + uint64(end)] += weight * inside[child + uint64(end)]


@inlined
def _add_binary_column(chart: Chart, number: int, rule: Any, weight: float, box: Box, size: int) -> None:
    inside, left, right, end = chart.inside, chart.symbols[rule.left], chart.symbols[rule.right], box.last_end
    for start in range(box.last_start, box.first_start - 1, -1):
        total = 0.0
        for split in split_range(left, right, start, end):
            total += inside[cell(rule.left, start, split, size)] * inside[cell(rule.right, split, end, size)]
        inside[cell(number, start, end, size)] += weight * total


@inlined
def _add_binary_rows(chart: Chart, number: int, rule: Any, weight: float, box: Box, size: int) -> None:
    """Starts fall and splits rise, so either child may be the symbol itself: a cell is whole before it is read."""
    inside, left, right = chart.inside, chart.symbols[rule.left], chart.symbols[rule.right]
    shortest, longest = right.shortest, right.longest
    for start in range(box.last_start, box.first_start - 1, -1):
        own = cell(number, start, 0, size)
        for split in range(start + left.shortest, min(start + left.longest, box.last_end - shortest) + 1):
            factor, rest = weight * inside[cell(rule.left, start, split, size)], cell(rule.right, split, 0, size)
            for end in range(split + shortest, min(box.last_end, split + longest) + 1):
                inside[own + uint64(end)] += factor * inside[rest + uint64(end)]
