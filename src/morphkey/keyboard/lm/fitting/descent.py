"""Fitting the gate to held-out text, by Adam on the log-likelihood."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.lm.fitting.ngrams import Floats
from morphkey.keyboard.lm.fitting.smoothing import Examples, Gate, row_sums

BATCH = 500
MOST_STEPS = 800
MOST_EPOCHS = 5
LEARNING_RATE = 0.02
WARM_UP = 20


def fit_gate(examples: Examples, random: np.random.Generator, meter: Meter = UNMETERED) -> Gate:
    """Few examples get few steps, so the gate of a tiny corpus stays near Kneser-Ney."""
    gate = Gate.unfitted(random)
    symbols = len(examples.rows)
    steps = min(MOST_STEPS, MOST_EPOCHS * symbols // BATCH)
    first_row = np.cumsum(examples.rows) - examples.rows
    means, squares = ([np.zeros_like(weights) for weights in gate] for _ in range(2))
    for step in meter.over(range(1, steps + 1)):
        batch = _batch(examples, first_row, random.integers(symbols, size=BATCH))
        rate = LEARNING_RATE * min(1, step / WARM_UP, 2 * (1 - step / steps) + 0.01)
        for weights, slope, mean, square in zip(gate, loss_and_slopes(gate, batch)[1], means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
    return gate


def loss_and_slopes(gate: Gate, examples: Examples) -> tuple[float, list[Floats]]:
    """The weighted mean of -log P over the examples, and its gradient for each part of the gate."""
    rows = examples.rows
    last_row = np.cumsum(rows) - 1
    first_row = last_row - rows + 1
    shares, hidden = gate.shares(examples.facts, examples.totals)
    # A row is reached only by falling back from all the longer contexts before it.
    falls = np.log(shares[:, -1], dtype=np.float64)
    fallen = np.cumsum(falls) - falls
    reach = np.exp(fallen - np.repeat(fallen[first_row], rows)).astype(np.float32)
    credit = shares * examples.chances * reach[:, None]
    chance = np.add.reduceat(row_sums(credit), first_row) + 1e-30
    credit *= np.repeat(examples.weight / chance, rows)[:, None]
    so_far = np.cumsum(row_sums(credit), dtype=np.float64)
    credit[:, -1] += np.repeat(so_far[last_row], rows) - so_far
    outer = (shares * row_sums(credit)[:, None] - credit) / len(rows)
    inner = (outer @ gate.outer.T) * (hidden > 0)
    slopes = [examples.facts.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum(axis=0)]
    return float(-np.mean(examples.weight * np.log(chance))), slopes


def _batch(examples: Examples, first_row: NDArray[np.int64], chosen: NDArray[np.int64]) -> Examples:
    rows = examples.rows[chosen]
    taken = np.repeat(first_row[chosen] - (np.cumsum(rows) - rows), rows) + np.arange(rows.sum())
    facts, totals, chances = (np.take(column, taken, axis=0) for column in examples[:3])
    return Examples(facts.astype(np.float32), totals, chances, rows, examples.weight[chosen])
