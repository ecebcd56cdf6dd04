"""The outside pass, which turns a filled chart into the probability of each tag at each token."""

from typing import Any, NamedTuple

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from morphkey.segment.adaptor.chart import (
    Box,
    Chart,
    Floats,
    Span,
    box_of,
    cell,
    derives,
    entry_point,
    fill_step,
    inlined,
    split_range,
)
from morphkey.segment.adaptor.compiling import NONE, Records, record_type
from morphkey.segment.adaptor.tags import FIRST_MORPH_TAG
from morphkey.segment.adaptor.yields import TOKEN_BITS, UNLISTED, Integers, Tokens

# One way in which a cached yield is cut into morphs.
ANALYSIS = record_type(symbol=np.int64, probability=np.float64, first_tag=np.int64)
# A cell with less of a word's probability than this, shared among its letters, is not followed further.
_NEGLIGIBLE = 1e-3


class Lexicon(NamedTuple):
    """The yields of a learned grammar, as a trie, and their analyses."""

    keys: Integers
    """As in Yields."""
    first_child: Integers
    """The keys that extend yield `y` are those from `first_child[y]` up to `first_child[y + 1]`."""
    analyses: Records
    first_analysis: Integers
    """Likewise."""
    tags: NDArray[np.uint8]


@entry_point
def add_tag_marginals(
    chart: Chart, lexicon: Lexicon, tokens: Tokens, outside: Floats, probabilities: NDArray[np.float32]
) -> None:
    """Add to `probabilities`, by token and tag, working in `chart` and `outside`. An underived word adds nothing."""
    for word in range(len(tokens.starts) - 1):
        start, end = tokens.starts[word], tokens.starts[word + 1]
        size, step = end - start, chart.symbols[0].first_step + 0
        _number_spans(chart, lexicon, tokens.codes[start:end])
        while step < chart.symbols[0].end_step:
            step = fill_step(chart, step, Span(start - start, size))
        total = derives(chart, 0, 0, size, size)
        if total > 1e-300:
            _clear(chart, outside, size)
            outside[cell(0, 0, size, size)] = 1 / total
            _outside_pass(chart, lexicon, outside, size, probabilities[start:end])


@inlined
def _number_spans(chart: Chart, lexicon: Lexicon, codes: Integers) -> None:
    row = 0
    for start in range(len(codes)):
        chart.first[start], number = row, UNLISTED
        for end in range(start, len(codes)):
            if end == start or number != UNLISTED:
                key = number << TOKEN_BITS | codes[end]
                low, count = lexicon.first_child[number], lexicon.first_child[number + 1] - lexicon.first_child[number]
                while count > 1:
                    low += count // 2 * (lexicon.keys[low + count // 2] <= key)
                    count -= count // 2
                number = low + 1 if count and lexicon.keys[low] == key else UNLISTED
            chart.numbers[row] = number
            row += 1


@inlined
def _matters(symbol: Any) -> bool:
    return symbol.holds_morphs or symbol.role != NONE


@inlined
def _clear(chart: Chart, outside: Floats, size: int) -> None:
    for number in range(len(chart.symbols)):
        if _matters(chart.symbols[number]):
            for index in range(cell(number, 0, 0, size), cell(number, size, 0, size)):
                outside[index] = 0.0


@inlined
def _outside_pass(
    chart: Chart, lexicon: Lexicon, outside: Floats, size: int, probabilities: NDArray[np.float32]
) -> None:
    """Go through the cells in the reverse of the order they were filled in, as far down as the morphs."""
    last, inside, least = chart.symbols[0].end_step - 1, chart.inside, _NEGLIGIBLE / size
    while last >= chart.symbols[0].first_step:
        first = last + 1 - max(chart.steps[last].component, 1)
        box = box_of(chart.steps[last], chart.symbols[chart.steps[last].symbol], size)
        box = box if first == last else Box(0, size - 1, 0, size)
        if _matters(chart.symbols[chart.steps[last].symbol]):
            for start in range(box.first_start, box.last_start + 1):
                for end in range(box.last_end, max(box.first_end, start + 1) - 1, -1):
                    for index in range(last, first - 1, -1):
                        number = chart.steps[uint64(index)].symbol
                        here = cell(number, start, end, size)
                        # A cell that was not filled may hold anything, but then nothing is outside it.
                        if outside[here] * inside[here] > least:
                            _propagate(chart, lexicon, outside, number, start, end, size, probabilities)
        last = first - 1


@inlined
def _propagate(
    chart: Chart,
    lexicon: Lexicon,
    outside: Floats,
    number: int,
    start: int,
    end: int,
    size: int,
    probabilities: NDArray[np.float32],
) -> None:
    symbol, inside, around = chart.symbols[number], chart.inside, outside[cell(number, start, end, size)]
    if symbol.role != NONE:
        for token in range(start, end):
            probabilities[token, FIRST_MORPH_TAG + 2 * symbol.role + (token > start)] += (
                around * inside[cell(number, start, end, size)]
            )
    elif symbol.base != NONE:
        outside[cell(symbol.base, start, end, size)] += around * symbol.new_table_mass
        cached = chart.numbers[chart.first[start] + end - start - 1]
        for index in range(lexicon.first_analysis[cached], lexicon.first_analysis[cached + 1]):
            analysis = lexicon.analyses[index]
            for offset in range(end - start if analysis.symbol == number else 0):
                probabilities[start + offset, lexicon.tags[analysis.first_tag + offset]] += (
                    around * analysis.probability
                )
    else:
        for index in range(symbol.first_rule, symbol.end_rule):
            rule = chart.rules[index]
            left, weight = chart.symbols[rule.left], around * chart.mass[rule.slot] / symbol.total
            if rule.right == NONE:
                outside[cell(rule.left, start, end, size)] += weight * (left.shortest <= end - start <= left.longest)
                continue
            for split in split_range(left, chart.symbols[rule.right], start, end):
                before, after = cell(rule.left, start, split, size), cell(rule.right, split, end, size)
                outside[before] += weight * inside[after]
                outside[after] += weight * inside[before]
