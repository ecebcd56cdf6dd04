"""Slice sampling of each adaptor's discount and concentration (Johnson and Goldwater, 2009)."""

import math
from typing import Any, NamedTuple

import numpy as np

from morphkey.base.jit import entry_point, inlined
from morphkey.segment.adaptor.chart import Chart
from morphkey.segment.adaptor.compiling import NONE
from morphkey.segment.adaptor.seating import Seating, queue_tables, uniform, update_totals
from morphkey.segment.adaptor.yields import Integers

# The discount's prior is uniform, and the concentration's is this Gamma distribution. Each is cut off at bounds that
# keep the arithmetic sound. The concentration is sampled as its logarithm.
CONCENTRATION_SHAPE, CONCENTRATION_SCALE = 0.1, 10.0
_LOWEST = (1e-6, math.log(1e-6))
_HIGHEST = (1 - 1e-6, math.log(1e9))


class Restaurant(NamedTuple):
    """All that the probability of a seating depends on."""

    customers: int
    tables: int
    sizes: Integers
    """The distinct sizes of the tables,"""
    tables_of_size: Integers
    """and, by size, how many tables have it."""


@entry_point
def resample_hyperparameters(chart: Chart, seating: Seating, scratch: Integers, rounds: int) -> float:
    """Change the adaptors' records and masses in `chart`, and return the log-probability of the seatings.

    `scratch` is two rows of zeros, longer than any table is large.
    """
    log_probability = 0.0
    for number in range(len(chart.symbols)):
        symbol, distinct = chart.symbols[number], 0
        if symbol.base == NONE:
            continue
        tables = seating.queue[: queue_tables(seating, number)]
        for index in tables:
            size = seating.tables[index].customers
            scratch[0, distinct] = size
            distinct += scratch[1, size] == 0
            scratch[1, size] += 1
        restaurant = Restaurant(symbol.customers, symbol.tables, scratch[0, :distinct], scratch[1])
        old_discount = symbol.discount
        for turn in range(2 * rounds):
            if turn % 2 or symbol.discount > 0:
                _slice_step(symbol, restaurant, turn % 2, seating.pools[0])
        update_totals(symbol)
        log_probability += _log_seating(restaurant, symbol.discount, symbol.concentration)
        for size in restaurant.sizes:
            scratch[1, size] = 0
        for index in tables:
            slot = seating.tables[index].slot
            if slot != NONE:
                chart.mass[slot] += old_discount - symbol.discount
    return log_probability


@inlined
def _slice_step(symbol: Any, restaurant: Restaurant, which: int, pools: Any) -> None:
    """Resample the discount (0) or the concentration (1), shrinking the whole range towards its present value."""
    present = math.log(symbol.concentration) if which else symbol.discount
    low, high = min(_LOWEST[which], present), max(_HIGHEST[which], present)
    level, candidate = math.inf, present
    while True:
        discount = symbol.discount if which else candidate
        concentration = math.exp(candidate) if which else symbol.concentration
        prior = CONCENTRATION_SHAPE * math.log(concentration) - concentration / CONCENTRATION_SCALE
        height = _log_seating(restaurant, discount, concentration) + prior
        if level == math.inf:
            level = height + math.log(1 - uniform(pools))
        elif height >= level:
            symbol.discount, symbol.concentration = discount, concentration
            return
        elif candidate < present:
            low = candidate
        else:
            high = candidate
        candidate = low + (high - low) * uniform(pools)


@inlined
def _log_seating(restaurant: Restaurant, discount: float, concentration: float) -> float:
    """Pitman's formula: the product of (b + ia) over tables, and of Γ(size - a) / Γ(1 - a), over Γ(b + n) / Γ(b)."""
    total = math.lgamma(concentration) - math.lgamma(concentration + restaurant.customers)
    if discount > 0:
        ratio = concentration / discount
        total += restaurant.tables * np.log(discount) + math.lgamma(ratio + restaurant.tables) - math.lgamma(ratio)
    else:
        total += restaurant.tables * np.log(concentration)
    for size in restaurant.sizes:
        total += restaurant.tables_of_size[size] * math.lgamma(size - discount)
    return total - restaurant.tables * math.lgamma(1 - discount)
