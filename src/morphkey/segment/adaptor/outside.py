"""The outside pass, which turns a filled chart into the probability of each tag at each token."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import entry_point, inlined, int64
from morphkey.base.processor import indexed_forward, store, zero_lanes
from morphkey.segment.adaptor.chart import LANES, Chart, Floats, Span, box_of, cell, split_range, starts_in
from morphkey.segment.adaptor.compiling import NONE, Records, record_type
from morphkey.segment.adaptor.inside import fill_step, list_spans
from morphkey.segment.adaptor.tags import FIRST_MORPH_TAG
from morphkey.segment.adaptor.yields import TOKEN_BITS, UNLISTED, Integers, Tokens

# One way in which a cached yield is cut into morphs.
ANALYSIS = record_type(symbol=np.int64, probability=np.float64, first_tag=np.int64)
# A cell with less of a word's probability than this, shared among its letters, is not followed further.
_NEGLIGIBLE = 1e-3


@indexed_forward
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
        _parse(chart, lexicon, tokens.codes[start:end], outside, probabilities[start:end])


@inlined
def _parse(
    chart: Chart, lexicon: Lexicon, codes: Integers, outside: Floats, probabilities: NDArray[np.float32]
) -> None:
    size, step = len(codes), int64(chart.symbols[0].first_step)
    _number_spans(chart, lexicon, codes)
    list_spans(chart, Span(int64(0), size))
    while step < chart.symbols[0].end_step:
        step = fill_step(chart, step, size)
    total = chart.inside[cell(0, 0, size)]
    if total > 1e-300:
        _clear(chart, outside, size)
        outside[cell(0, 0, size)] = 1 / total
        _outside_pass(chart, lexicon, outside, size, probabilities)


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
            for length in range(1, size + 1):
                for start in range(0, size - length + 1, LANES):
                    store(outside, cell(number, start, start + length), zero_lanes(LANES))


@inlined
def _outside_pass(
    chart: Chart, lexicon: Lexicon, outside: Floats, size: int, probabilities: NDArray[np.float32]
) -> None:
    """Go through the cells in the reverse of the order they were filled in, as far down as the morphs."""
    last, inside, least = chart.symbols[0].end_step - 1, chart.inside, _NEGLIGIBLE / size
    while last >= chart.symbols[0].first_step:
        first = last + 1 - max(chart.steps[last].component, 1)
        if _matters(chart.symbols[chart.steps[last].symbol]):
            for length in range(size, 0, -1):
                for index in range(last, first - 1, -1):
                    step = chart.steps[index]
                    box = box_of(chart, step, size, length, length)
                    if box.shortest > box.longest:
                        continue
                    for start in starts_in(box, length):
                        here = cell(step.symbol, start, start + length)
                        if outside[here] * inside[here] > least:
                            _propagate(chart, lexicon, outside, step.symbol, start, start + length, probabilities)
        last = first - 1


@inlined
def _propagate(
    chart: Chart,
    lexicon: Lexicon,
    outside: Floats,
    number: int,
    start: int,
    end: int,
    probabilities: NDArray[np.float32],
) -> None:
    symbol, inside, around = chart.symbols[number], chart.inside, outside[cell(number, start, end)]
    if symbol.role != NONE:
        for token in range(start, end):
            probabilities[token, FIRST_MORPH_TAG + 2 * symbol.role + (token > start)] += (
                around * inside[cell(number, start, end)]
            )
    elif symbol.base != NONE:
        outside[cell(symbol.base, start, end)] += around * symbol.new_table_mass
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
            weight = around * chart.mass[rule.slot] / symbol.total
            if rule.right == NONE:
                outside[cell(rule.left, start, end)] += weight
                continue
            for split in split_range(chart, rule, start, end):
                before, after = cell(rule.left, start, split), cell(rule.right, split, end)
                outside[before] += weight * inside[after]
                outside[after] += weight * inside[before]
