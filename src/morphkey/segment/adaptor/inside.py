"""The inside pass (Lari and Young, 1990): the probability that a symbol derives a span, by rule or from its cache.

Spans of one length that start side by side do not depend on each other, so several are filled at once. Cells outside
a symbol's box hold meaningless values, which may grow without limit, but no cell inside a box ever reads them.
"""

from typing import NamedTuple

from morphkey.base.jit import inlined
from morphkey.base.processor import Lanes, add, load, multiply, short_loop, store, zero_lanes
from morphkey.segment.adaptor.chart import LANES, Box, Chart, Floats, Span, box_of, cell, lengths_of, number_at
from morphkey.segment.adaptor.compiling import NONE


class Strip(NamedTuple):
    """Some neighbouring cells of each length."""

    start: int
    slope: int
    """With each token of length, the start falls by this: 1 for cells that share their end, and otherwise 0."""
    shortest: int
    longest: int
    zero: Lanes
    """As wide as the strip."""


@inlined
def list_spans(chart: Chart, span: Span) -> None:
    """Find the spans that any cache or literal holds, which are a third of them or so. This precedes `fill_step`."""
    count = 0
    for length in range(1, span.size + 1):
        for start in range(span.size - length + 1):
            short_loop()
            number, listed = number_at(chart, span.position + start, length), chart.listed[count]
            listed.cell, listed.number = cell(0, start, start + length), number
            count += chart.holders[number] > 0
        chart.listed_up_to[length] = count


@inlined
def fill_step(chart: Chart, index: int, size: int) -> int:
    """Fill `chart.inside` for one step of a plan, or for one component, and return the index of the next step."""
    component = chart.steps[index].component
    end = index + max(component, 1)
    # Mutually recursive symbols need one another's shorter spans, so they take turns at each length, as in CKY.
    # Any other symbol fills its whole box at once, and the two loops run once.
    for length in range(1, size + 1 if component else 2):
        for member in range(index, end):
            step = chart.steps[member]
            box = box_of(chart, step, size, length, length if component else size)
            if box.shortest > box.longest:
                continue
            if box.starts_there or box.ends_there:
                _fill(chart, step.symbol, box, 1, zero_lanes(1))
            else:
                _fill(chart, step.symbol, box, (box.last_end - box.shortest) // LANES + 1, zero_lanes(LANES))
    return end


@inlined
def _strip(box: Box, index: int, zero: Lanes) -> Strip:
    if box.ends_there:
        return Strip(box.last_end, 1, box.shortest, box.longest, zero)
    start = box.first_start if box.starts_there else index * LANES
    return Strip(start, 0, box.shortest, min(box.longest, box.last_end - start), zero)


@inlined
def _fill(chart: Chart, number: int, box: Box, strips: int, zero: Lanes) -> None:
    symbol = chart.symbols[number]
    share = 1 / symbol.total
    for index in range(strips):
        _begin(chart, number, symbol.base, share * symbol.new_table_mass, _strip(box, index, zero))
    _add_listed(chart, number, share, box)
    # Starts fall and lengths rise, so either child may be the symbol itself: a cell is whole before it is read.
    for index in range(strips - 1, -1, -1):
        strip = _strip(box, index, zero)
        for place in range(symbol.first_rule, symbol.end_rule):
            rule = chart.rules[place]
            weight = share * chart.mass[rule.slot]
            if rule.right == NONE:
                _add_unary(chart, number, rule.left, weight, strip)
            else:
                _add_binary(chart, number, rule.left, rule.right, weight, strip)


@inlined
def _span_in(strip: Strip, length: int) -> tuple[int, int]:
    """The start and end of the first lane."""
    start = strip.start - strip.slope * length
    return start, start + length


@inlined
def _begin(chart: Chart, number: int, base: int, new_table: float, strip: Strip) -> None:
    """An adapted symbol begins with the probability of a new table, and any other with nothing."""
    for length in range(strip.shortest, strip.longest + 1):
        short_loop()
        (start, end), first = _span_in(strip, length), strip.zero
        if base != NONE:
            first = multiply(new_table, load(chart.inside, cell(base, start, end), first))
        store(chart.inside, cell(number, start, end), first)


@inlined
def _add_listed(chart: Chart, number: int, share: float, box: Box) -> None:
    """Add an adapted symbol's old tables, or another's literals."""
    symbol, own = chart.symbols[number], cell(number, 0, 0)
    longest = min(box.longest, symbol.longest_literal) if symbol.base == NONE else box.longest
    offset, stride = symbol.offset, symbol.stride
    for index in range(chart.listed_up_to[box.shortest - 1], chart.listed_up_to[longest]):
        short_loop()
        listed = chart.listed[index]
        chart.inside[own + listed.cell] += share * chart.mass[offset + stride * listed.number]


@inlined
def _add_to(inside: Floats, index: int, lanes: Lanes) -> None:
    store(inside, index, add(load(inside, index, lanes), lanes))


@inlined
def _add_unary(chart: Chart, number: int, child: int, weight: float, strip: Strip) -> None:
    inside, only = chart.inside, lengths_of(chart, child)
    for length in range(max(strip.shortest, only.shortest), min(strip.longest, only.longest) + 1):
        short_loop()
        start, end = _span_in(strip, length)
        _add_to(inside, cell(number, start, end), multiply(weight, load(inside, cell(child, start, end), strip.zero)))


@inlined
def _add_binary(chart: Chart, number: int, left: int, right: int, weight: float, strip: Strip) -> None:
    inside, zero, before, after = chart.inside, strip.zero, lengths_of(chart, left), lengths_of(chart, right)
    shortest, longest = before.shortest + after.shortest, before.longest + after.longest
    lengths = range(max(strip.shortest, shortest), min(strip.longest, longest) + 1)
    if before.shortest == before.longest or after.shortest == after.longest:
        # A child of one length leaves one split. That is the commonest kind of rule, and it is spared a loop.
        for length in lengths:
            short_loop()
            start, end = _span_in(strip, length)
            split = start + before.shortest if before.shortest == before.longest else end - after.shortest
            rest = multiply(weight, load(inside, cell(right, split, end), zero))
            _add_to(inside, cell(number, start, end), multiply(load(inside, cell(left, start, split), zero), rest))
        return
    for length in lengths:
        start, end = _span_in(strip, length)
        total, split = zero, start + before.shortest
        # There is always one split, and a child's cells are zero beyond its longest, so neither needs a test.
        while True:
            short_loop()
            rest = load(inside, cell(right, split, end), zero)
            total = add(total, multiply(load(inside, cell(left, start, split), zero), rest))
            if split == end - after.shortest:
                break
            split += 1
        _add_to(inside, cell(number, start, end), multiply(weight, total))
