"""The Metropolis-Hastings move of Johnson et al. (2007): take a tree out, draw another, and keep one of the two.

The chart is filled once, without the tree, so it knows nothing of the counts that the tree itself adds. Each choice of
a table is drawn with those counts all the same, which lets two parts of a word share a new table. A tree's probability
over its probability of being proposed is then a constant times its *weight*: the product, over its nodes, of the node's
value under the running counts over its value in the chart.
"""

from typing import Any

from morphkey.base.jit import entry_point, inlined, int64
from morphkey.base.processor import prefetch, short_loop
from morphkey.segment.adaptor.chart import Chart, Span, box_of, cell, slot_of, split_range, starts_in
from morphkey.segment.adaptor.compiling import NONE
from morphkey.segment.adaptor.inside import fill_step, list_spans
from morphkey.segment.adaptor.seating import (
    Seating,
    add_node,
    cached_mass,
    count_choice,
    cuts_within,
    free_label,
    free_table,
    link,
    new_table,
    queue_tables,
    uniform,
    unlink,
    update_cuts,
)
from morphkey.segment.adaptor.yields import Integers


@entry_point
def sweep(chart: Chart, seating: Seating, relabelled: Integers) -> None:
    """Resample each word's tree, and then each label of the given adapted symbols, which come children first.

    This changes all of `seating`, and the masses and totals in `chart`.
    """
    # One loop serves words and labels, so that the move is compiled once.
    for turn in range(-1, len(relabelled)):
        if turn == 0:
            _pin_tables(chart, seating)
        if turn < 0:
            root, owners = 0, seating.order
        else:
            number = relabelled[turn]
            root, owners = chart.symbols[number].base, seating.queue[: queue_tables(seating, number)]
        for place in range(len(owners)):
            if place + 2 < len(owners):
                _fetch_early(chart, seating, owners[place + 1], owners[place + 2])
            _resample(chart, seating, owners[place], root)


@inlined
def _fetch_early(chart: Chart, seating: Seating, following: int, after_that: int) -> None:
    """Ask for the memory that the next moves begin with, which on a long list is seldom in the processor's cache."""
    prefetch(chart.first, seating.tables[after_that].position)
    table = seating.tables[following]
    prefetch(seating.nodes, table.label)
    for position in range(table.position, table.position + table.size):
        short_loop()
        prefetch(chart.numbers, chart.first[position])


@inlined
def _pin_tables(chart: Chart, seating: Seating) -> None:
    """Fix the cuts of just those tables of several morphs that gold words sit at."""
    tables, end = seating.tables, seating.pools[0].unused_table
    for index in range(seating.pools[0].words, end):
        tables[index].pinned = False
    # Each pass reaches at least one level further down.
    spreading = True
    while spreading:
        spreading = False
        for index in range(end):
            at = tables[index].label if tables[index].pinned else NONE
            while at != NONE:
                node, symbol = seating.nodes[at], chart.symbols[seating.nodes[at].symbol]
                if symbol.holds_morphs and symbol.base != NONE and not tables[node.choice].pinned:
                    tables[node.choice].pinned = spreading = True
                at = node.next


@inlined
def _resample(chart: Chart, seating: Seating, owner: int, root: int) -> None:
    table, pools = seating.tables[owner], seating.pools[0]
    span, gold = Span(int64(table.position), int64(table.size)), table.cuts if table.pinned else NONE
    old_label = table.label
    old_end, old_weight = _remove(chart, seating, old_label, span, gold)
    list_spans(chart, span)
    step = int64(chart.symbols[root].first_step)
    while step < chart.symbols[root].end_step:
        filled, step = chart.steps[step], fill_step(chart, step, span.size)
        if gold != NONE:
            _constrain(chart, seating, filled, span, gold)
    end, accepted = old_end, False
    if chart.inside[cell(root, 0, span.size)] > 0:
        old_weight *= _chart_weight(chart, seating, old_end)
        table.label = NONE
        end, weight = _draw(chart, seating, owner, root, old_end, gold)
        accepted = old_label == NONE or uniform(pools) * old_weight < weight
        pools.rejections += not accepted
        free_label(seating, old_label if accepted else table.label)
    if not accepted:
        table.label = old_label
        # Customers leave before the old ones return, so that no table is without customers in between.
        for index in range(end - 1, -1, -1):
            visit = seating.visits[index]
            count_choice(chart, seating, chart.symbols[visit.symbol], visit.choice, 1 if index < old_end else -1)
    _free_empty_tables(chart, seating, 0 if accepted else old_end, old_end if accepted else end)
    if table.symbol != NONE and chart.symbols[table.symbol].holds_morphs:
        update_cuts(chart, seating, table)


@inlined
def _wanted(symbol: Any, gold: int, start: int, end: int) -> int:
    return cuts_within(gold, start, end) if gold != NONE and symbol.holds_morphs else NONE


@inlined
def _remove(chart: Chart, seating: Seating, label: int, span: Span, gold: int) -> tuple[int, float]:
    """Uncount a tree in the reverse of the order it was drawn in, which brings back each node's running counts.

    Return the number of visits, and the running probabilities of the rules. Emptied tables are freed later.
    """
    count, probability, depth, shift, index = 0, 1.0, 0, 0, label
    while index != NONE or depth:
        if index == NONE:
            depth -= 1
            index, shift = seating.stack[depth].choice, seating.stack[depth].shift
            continue
        node, visit = seating.nodes[index], seating.visits[count]
        symbol = chart.symbols[node.symbol]
        visit.symbol, visit.choice, visit.start, visit.end = (
            node.symbol,
            node.choice,
            shift + node.start,
            shift + node.end,
        )
        count, index = count + 1, node.next
        count_choice(chart, seating, symbol, visit.choice, -1)
        if symbol.base == NONE:
            probability *= chart.mass[node.choice] / symbol.total
            continue
        table, wanted = seating.tables[node.choice], _wanted(symbol, gold, visit.start, visit.end)
        visit.cached = 0.0 if table.slot == NONE else cached_mass(chart, seating, symbol, int64(table.slot), wanted)
        visit.cached, visit.new = visit.cached / symbol.total, symbol.new_table_mass / symbol.total
        if table.customers == 0:
            seating.stack[depth].choice, seating.stack[depth].shift = index, shift
            depth, index, shift = depth + 1, table.label, visit.start
    return count, probability


@inlined
def _chart_weight(chart: Chart, seating: Seating, count: int) -> float:
    """The rest of the old tree's weight, which needs the chart."""
    share = 1.0
    for index in range(count):
        visit = seating.visits[index]
        symbol = chart.symbols[visit.symbol]
        if symbol.base == NONE:
            share *= symbol.total / chart.mass[visit.choice]
        else:
            running = visit.cached + visit.new * chart.inside[cell(symbol.base, visit.start, visit.end)]
            share *= running / chart.inside[cell(visit.symbol, visit.start, visit.end)]
    return share


@inlined
def _constrain(chart: Chart, seating: Seating, step: Any, span: Span, gold: int) -> None:
    """Allow a morph only where gold has one, and a table of several morphs only if it is cut as gold is."""
    symbol = chart.symbols[step.symbol]
    if symbol.role == NONE and not (symbol.holds_morphs and symbol.base != NONE):
        return
    box = box_of(chart, step, span.size, 1, span.size)
    for length in range(box.shortest, box.longest + 1):
        for start in starts_in(box, length):
            end = start + length
            here, wanted = cell(step.symbol, start, end), cuts_within(gold, start, end)
            if not (gold >> start) & (gold >> end) & 1 or (symbol.role != NONE and wanted != 1 | 1 << (end - start)):
                chart.inside[here] = 0.0
            elif symbol.holds_morphs:
                slot = slot_of(chart, symbol, span.position + start, end - start)
                new = symbol.new_table_mass * chart.inside[cell(symbol.base, start, end)]
                chart.inside[here] = (cached_mass(chart, seating, symbol, slot, wanted) + new) / symbol.total


@inlined
def _push(seating: Seating, depth: int, symbol: int, start: int, end: int, owner: int, shift: int) -> int:
    task = seating.stack[depth]
    task.symbol, task.start, task.end, task.owner, task.shift = symbol, start, end, owner, shift
    return depth + 1


@inlined
def _draw(chart: Chart, seating: Seating, owner: int, root: int, first: int, gold: int) -> tuple[int, float]:
    """Draw and count a label, from the top and from the left. Return the end of its visits, and its weight."""
    position, size, pools = seating.tables[owner].position, int64(seating.tables[owner].size), seating.pools[0]
    count, weight, depth = first, 1.0, _push(seating, 0, root, 0, size, owner, 0)
    while depth:
        depth -= 1
        task, visit = seating.stack[depth], seating.visits[count]
        number, start, end, owner, shift = task.symbol, task.start, task.end, task.owner, task.shift
        if number == NONE:
            # The label of a new table is now whole.
            update_cuts(chart, seating, seating.tables[owner])
            continue
        visit.symbol, visit.start, visit.end, visit.owner, visit.shift = number, start, end, owner, shift
        symbol, inside = chart.symbols[number], chart.inside[cell(number, start, end)]
        if symbol.base != NONE:
            slot, wanted = slot_of(chart, symbol, position + start, end - start), _wanted(symbol, gold, start, end)
            cached = cached_mass(chart, seating, symbol, slot, wanted)
            running = cached + symbol.new_table_mass * chart.inside[cell(symbol.base, start, end)]
            weight *= running / (symbol.total * inside)
            remaining = uniform(pools) * running
            if remaining < cached:
                visit.choice = _table_at(seating, symbol, slot, wanted, remaining)
            else:
                listed = NONE if slot == symbol.offset else slot
                visit.choice = new_table(seating, number, listed, position + start, end - start)
                if symbol.holds_morphs:
                    depth = _push(seating, depth, NONE, start, end, visit.choice, start)
                depth = _push(seating, depth, symbol.base, start, end, visit.choice, start)
            count_choice(chart, seating, symbol, visit.choice, 1)
        else:
            remaining = uniform(pools) * inside * symbol.total
            index, split = _rule_at(chart, symbol, start, end, position, remaining)
            if index == NONE:
                visit.choice = slot_of(chart, symbol, position + start, end - start)
            else:
                rule = chart.rules[index]
                visit.choice = rule.slot
                if rule.right != NONE:
                    depth = _push(seating, depth, rule.right, split, end, owner, shift)
                depth = _push(seating, depth, rule.left, start, split, owner, shift)
            if not symbol.has_choice and symbol.role == NONE:
                continue
            weight *= symbol.total / chart.mass[visit.choice]
        add_node(seating, visit)
        count += 1
    # Rules are counted last, because they had to be drawn with the weights that the chart was filled with.
    for index in range(first, count):
        visit = seating.visits[index]
        symbol = chart.symbols[visit.symbol]
        if symbol.base == NONE:
            weight *= chart.mass[visit.choice] / symbol.total
            count_choice(chart, seating, symbol, visit.choice, 1)
    return count, weight


@inlined
def _table_at(seating: Seating, symbol: Any, slot: int, wanted: int, remaining: float) -> int:
    """The table at which `remaining` runs out. It moves to the front, so that large tables are found soon."""
    chosen, index = NONE, int64(seating.heads[slot])
    while index != NONE and remaining >= 0:
        table = seating.tables[index]
        if wanted == NONE or table.cuts == wanted:
            chosen, remaining = index, remaining - (table.customers - symbol.discount)
        index = table.next
    unlink(seating, chosen)
    link(seating, chosen)
    return chosen


@inlined
def _rule_at(chart: Chart, symbol: Any, start: int, end: int, position: int, remaining: float) -> tuple[int, int]:
    """The rule, or NONE for a literal, and the split at which `remaining` runs out, or else the last possible."""
    chosen = NONE, end
    if end - start <= symbol.longest_literal:
        remaining -= chart.mass[slot_of(chart, symbol, position + start, end - start)]
    for index in range(symbol.first_rule, symbol.end_rule):
        rule = chart.rules[index]
        if remaining < 0:
            break
        if rule.right == NONE:
            part = chart.inside[cell(rule.left, start, end)]
            if part > 0:
                chosen, remaining = (int64(index), end), remaining - chart.mass[rule.slot] * part
            continue
        for split in split_range(chart, rule, start, end):
            part = chart.inside[cell(rule.left, start, split)] * chart.inside[cell(rule.right, split, end)]
            if part > 0:
                chosen, remaining = (int64(index), split), remaining - chart.mass[rule.slot] * part
                if remaining < 0:
                    break
    return chosen


@inlined
def _free_empty_tables(chart: Chart, seating: Seating, first: int, end: int) -> None:
    """Free the tables that only the discarded tree sat at."""
    for index in range(first, end):
        visit = seating.visits[index]
        if chart.symbols[visit.symbol].base != NONE:
            table = seating.tables[visit.choice]
            if table.customers == 0 and table.symbol != NONE:
                free_table(seating, visit.choice)
