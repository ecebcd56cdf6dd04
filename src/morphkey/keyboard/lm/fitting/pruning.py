"""Keeping the n-grams that matter most, by Stolcke's (1998) relative entropy."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.lm.automaton import pack_automaton
from morphkey.keyboard.lm.fitting.ngrams import Floats, Level
from morphkey.keyboard.lm.fitting.smoothing import Gate, bake

# An n-gram is of no use without the path to it, so a parent is worth at least this share of its best child.
PATH_SHARE = 0.7
BOUNDARY_WORTH = 0.3
HEAVY_PRUNING = 8

Mask = NDArray[np.bool_]


def prune(levels: list[Level], gate: Gate, symbols: int, most: int, meter: Meter = UNMETERED) -> NDArray[np.uint8]:
    """The packed automaton of the `most` best n-grams. Single symbols always stay. The levels are used up."""
    surplus = sum(map(len, levels[1:])) - max(most, len(levels[1]))
    # Dropping n-grams changes what the shorter ones must predict, and so which are worth keeping.
    rounds = 1 if surplus <= 0 else 3 if surplus > HEAVY_PRUNING * most else 2
    weights: list[Floats] = []
    kept: list[Mask] = []
    for baking in meter.parts(*[1] * rounds):
        if kept:
            _recount(levels, kept)
        weights.clear()
        weights += bake(levels, gate, baking)
        kept = _select(levels, weights, symbols, surplus)
    return _pack(levels, weights, kept)


def _select(levels: list[Level], weights: list[Floats], symbols: int, surplus: int) -> list[Mask]:
    worth = _worth(levels, weights, symbols)
    least = np.partition(np.concatenate(worth), surplus - 1)[surplus - 1] if surplus > 0 else -np.inf
    return [value > least for value in worth]


def _recount(levels: list[Level], kept: list[Mask]) -> None:
    """Continuation counts in which only the kept n-grams absorb occurrences."""
    for depth in range(len(levels) - 1, 1, -1):
        level, shorter = levels[depth], levels[depth - 1]
        absorbed = np.bincount(
            level.suffix, level.count - np.where(kept[depth - 1], 1, level.continuation), len(shorter)
        )
        shorter.continuation = np.maximum(shorter.count - absorbed, 1).astype(np.float32)


def _pack(levels: list[Level], weights: list[Floats], kept: list[Mask]) -> NDArray[np.uint8]:
    columns = []
    numbers, total = np.zeros(1, dtype=np.int64), 1
    for level, weight, stays in zip(levels[1:], weights, kept, strict=True):
        parent, weight = level.parent[stays], weight[stays]
        # What the dropped n-grams held goes to the back-off weight.
        odds = weight / _back_off(parent, weight, len(numbers))[parent]
        columns.append((numbers[parent], level.symbol[stays], odds, level.boundary[stays]))
        numbers, total = total - 1 + np.cumsum(stays), total + len(parent)
    parent, symbol, odds, boundary = map(np.concatenate, zip(*columns, strict=True))
    return pack_automaton(parent=parent, symbol=symbol, odds=odds, boundary=boundary)


def _worth(levels: list[Level], weights: list[Floats], symbols: int) -> list[Floats]:
    """What dropping each n-gram would cost. No n-gram is worth more than its parent."""
    worth = []
    shorter_probability, reach = np.full(1, 1 / symbols, dtype=np.float32), np.ones(1, dtype=np.float32)
    for depth, ((shorter, level), weight) in enumerate(zip(pairwise(levels), weights, strict=True), 1):
        back_off = _back_off(level.parent, weight, len(shorter))[level.parent]
        below, context_reach = shorter_probability[level.suffix], reach[level.parent]
        probability = weight + back_off * below
        # Counts overrate long contexts, so their probability of coming again is the model's own.
        reach = level.count / levels[0].count if depth <= 2 else context_reach * probability
        worth.append(
            context_reach * _divergence(probability, (back_off + weight) * below)
            + BOUNDARY_WORTH * reach * _divergence(level.boundary, shorter.boundary[level.suffix])
        )
        shorter_probability = probability
    worth[0][:] = np.inf
    for depth in range(len(worth) - 1, 0, -1):
        np.maximum.at(worth[depth - 1], levels[depth + 1].parent, worth[depth] * np.float32(PATH_SHARE))
    for depth in range(1, len(worth)):
        np.minimum(worth[depth], worth[depth - 1][levels[depth + 1].parent], out=worth[depth])
    return worth


def _back_off(parent: NDArray[np.int32], weight: Floats, contexts: int) -> Floats:
    return np.maximum(1 - np.bincount(parent, weight, contexts), 1e-5).astype(np.float32)


def _divergence(probability: Floats, estimate: Floats) -> Floats:
    probability, estimate = np.clip(probability, 1e-9, 1 - 1e-5), np.clip(estimate, 1e-9, 1 - 1e-5)
    return probability * np.log(probability / estimate) + (1 - probability) * np.log((1 - probability) / (1 - estimate))
