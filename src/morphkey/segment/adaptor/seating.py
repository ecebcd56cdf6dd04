"""The Chinese restaurants: who sits at which table, and the tree that labels each table.

A tree is kept as a list of its choices, last first: a node for each rule that was chosen and each table that was sat
at. The nodes below a table belong to that table's own list, its *label*. Each word is kept as a table too, of no
restaurant, so that one move resamples both.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from morphkey.base.jit import inlined
from morphkey.base.processor import indexed_forward
from morphkey.segment.adaptor.chart import Chart
from morphkey.segment.adaptor.compiling import NONE, Records, record_type
from morphkey.segment.adaptor.yields import Integers

TABLE = record_type(
    cuts=np.int64,  # A bit for each offset where a morph starts or ends.
    position=np.int32,  # Where in the corpus its yield can be found.
    slot=np.int32,  # NONE if its yield has no number, so that nobody else can come.
    customers=np.int32,
    next=np.int32,  # The next table of the same slot, or the next free one.
    previous=np.int32,
    label=np.int32,
    symbol=np.int16,
    size=np.int8,
    pinned=np.bool_,  # Whether gold fixes its cuts.
)
NODE = record_type(
    choice=np.int32,  # A table if the symbol is adapted, and otherwise a rule's slot.
    next=np.int32,
    symbol=np.int16,
    start=np.int8,
    end=np.int8,
)
# A node as one move meets it, with offsets into the span being parsed.
VISIT = record_type(
    symbol=np.int64,
    start=np.int64,
    end=np.int64,
    choice=np.int64,
    owner=np.int64,  # The table whose label holds the node,
    shift=np.int64,  # and where that table starts.
    cached=np.float64,  # The probabilities of an old and of a new table, without this customer.
    new=np.float64,
)
POOLS = record_type(
    words=np.int64,  # They have the first tables.
    free_table=np.int64,
    unused_table=np.int64,
    free_node=np.int64,
    unused_node=np.int64,
    random=np.uint64,
    rejections=np.int64,
)


@indexed_forward
class Seating(NamedTuple):
    tables: Records
    nodes: Records
    heads: NDArray[np.int32]
    """The first table of each slot."""
    pools: Records
    order: Integers
    """The index of each word, as a sweep takes them."""
    queue: Integers
    """Likewise for the tables of one restaurant."""
    stack: Records
    visits: Records
    """The old tree of the move in hand, and after it the proposed one."""


@inlined
def uniform(pools: Any) -> float:
    """A number from [0, 1), by SplitMix64."""
    pools.random += uint64(0x9E3779B97F4A7C15)
    bits = pools.random
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return ((bits ^ (bits >> uint64(31))) >> uint64(11)) * 2.0**-53


@inlined
def new_table(seating: Seating, symbol: int, slot: int, position: int, size: int) -> int:
    pools = seating.pools[0]
    index = pools.free_table
    if index == NONE:
        index = pools.unused_table
        pools.unused_table += 1
    else:
        pools.free_table = seating.tables[index].next
    table = seating.tables[index]
    table.symbol, table.slot, table.position, table.size = symbol, slot, position, size
    table.customers, table.label, table.cuts, table.pinned = 0, NONE, 0, False
    return index


@inlined
def add_node(seating: Seating, visit: Any) -> None:
    pools, owner = seating.pools[0], seating.tables[visit.owner]
    index = pools.free_node
    if index == NONE:
        index = pools.unused_node
        pools.unused_node += 1
    else:
        pools.free_node = seating.nodes[index].next
    node = seating.nodes[index]
    node.symbol, node.choice, node.next = visit.symbol, visit.choice, owner.label
    node.start, node.end = visit.start - visit.shift, visit.end - visit.shift
    owner.label = index


@inlined
def free_label(seating: Seating, index: int) -> None:
    pools = seating.pools[0]
    while index != NONE:
        node = seating.nodes[index]
        following, node.next, pools.free_node = node.next, pools.free_node, index
        index = following


@inlined
def free_table(seating: Seating, index: int) -> None:
    pools, table = seating.pools[0], seating.tables[index]
    free_label(seating, table.label)
    table.symbol, table.next, pools.free_table = NONE, pools.free_table, index


@inlined
def update_totals(symbol: Any) -> None:
    symbol.total = symbol.customers + symbol.concentration
    symbol.new_table_mass = symbol.tables * symbol.discount + symbol.concentration


@inlined
def count_choice(chart: Chart, seating: Seating, symbol: Any, choice: int, change: int) -> None:
    """Add a use of a rule or a customer of a table, or with a change of -1 take one away."""
    if symbol.base == NONE:
        chart.mass[choice] += change
        symbol.total += change
        return
    table = seating.tables[choice]
    opens_or_closes = table.customers == (1 if change < 0 else 0)
    table.customers += change
    symbol.customers += change
    symbol.tables += change * opens_or_closes
    update_totals(symbol)
    if table.slot == NONE:
        return
    chart.mass[table.slot] += change * (1 - symbol.discount * opens_or_closes)
    if not opens_or_closes:
        return
    if change > 0:
        link(seating, choice)
    else:
        unlink(seating, choice)
    if table.previous == NONE and table.next == NONE:
        chart.holders[table.slot // symbol.stride] += change
        if change < 0:
            # Rounding must not leave any mass where there is no table.
            chart.mass[table.slot] = 0.0


@inlined
def link(seating: Seating, index: int) -> None:
    """Make a table the first of its slot."""
    table = seating.tables[index]
    table.previous, table.next = NONE, seating.heads[table.slot]
    seating.heads[table.slot] = index
    if table.next != NONE:
        seating.tables[table.next].previous = index


@inlined
def unlink(seating: Seating, index: int) -> None:
    table = seating.tables[index]
    if table.previous == NONE:
        seating.heads[table.slot] = table.next
    else:
        seating.tables[table.previous].next = table.next
    if table.next != NONE:
        seating.tables[table.next].previous = table.previous


@inlined
def queue_tables(seating: Seating, symbol: int) -> int:
    """Write the index of each table of a restaurant in `seating.queue`, and return how many they are."""
    count = 0
    for index in range(seating.pools[0].words, seating.pools[0].unused_table):
        seating.queue[count] = index
        count += seating.tables[index].symbol == symbol
    return count


@inlined
def cuts_within(cuts: int, start: int, end: int) -> int:
    """The cuts of a span, from its own start, with both of its ends."""
    return ((cuts >> start) & ((1 << (end - start)) - 1)) | 1 | (1 << (end - start))


@inlined
def cached_mass(chart: Chart, seating: Seating, symbol: Any, slot: int, wanted: int) -> float:
    """The mass of a slot's tables. If `wanted` is not NONE, only of those that have these cuts."""
    if wanted == NONE:
        return chart.mass[slot]
    mass, index = 0.0, seating.heads[slot]
    while index != NONE:
        table = seating.tables[index]
        mass += (table.customers - symbol.discount) * (table.cuts == wanted)
        index = table.next
    return mass


@inlined
def update_cuts(chart: Chart, seating: Seating, table: Any) -> None:
    cuts, index = 1 | (1 << table.size), table.label
    while index != NONE:
        node = seating.nodes[index]
        symbol = chart.symbols[node.symbol]
        if symbol.role != NONE:
            cuts |= (1 << node.start) | (1 << node.end)
        elif symbol.holds_morphs and symbol.base != NONE:
            cuts |= seating.tables[node.choice].cuts << node.start
        index = node.next
    table.cuts = cuts
