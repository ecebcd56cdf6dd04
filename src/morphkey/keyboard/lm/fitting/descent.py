"""Fitting the gate to held-out text, by descent on the log-likelihood."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.lm.fitting.adam import descend
from morphkey.keyboard.lm.fitting.smoothing import BACK_OFF, Examples, Gate, row_sums

BATCH = 500
MOST_STEPS = 2400
MOST_EPOCHS = 12
LEARNING_RATE = 0.02


def fit_gate(examples: Examples, random: np.random.Generator, meter: Meter = UNMETERED) -> Gate:
    """Few examples get few steps, so the gate of a tiny corpus stays near Kneser-Ney."""
    gate = Gate.unfitted(random)
    symbols = len(examples.rows)
    steps = min(MOST_STEPS, MOST_EPOCHS * symbols // BATCH)
    first_row = np.cumsum(examples.rows) - examples.rows

    def gradients() -> Gate:
        return loss_and_gradients(gate, _batch(examples, first_row, random.integers(symbols, size=BATCH)))[1]

    descend(gate, gradients, steps, LEARNING_RATE, meter=meter)
    return gate


def loss_and_gradients(gate: Gate, examples: Examples) -> tuple[float, Gate]:
    """The mean of -log P over the examples, and its gradients, in the shape of the gate."""
    rows = examples.rows
    last_row = np.cumsum(rows) - 1
    first_row = last_row - rows + 1
    shares, hidden = gate.shares(examples.features, examples.totals)
    # A row is reached only by backing off from all the longer contexts before it.
    log_back_off = np.log(shares[:, BACK_OFF], dtype=np.float64)
    log_reach = np.cumsum(log_back_off) - log_back_off
    reach = np.exp(log_reach - np.repeat(log_reach[first_row], rows)).astype(np.float32)
    posterior = shares * examples.probabilities * reach[:, None]
    probability = np.add.reduceat(row_sums(posterior), first_row) + 1e-30
    posterior *= np.repeat(1 / probability, rows)[:, None]
    so_far = np.cumsum(row_sums(posterior), dtype=np.float64)
    posterior[:, BACK_OFF] += np.repeat(so_far[last_row], rows) - so_far
    outer = (shares * row_sums(posterior)[:, None] - posterior) / len(rows)
    inner = outer @ gate.outer.T.copy()
    inner *= hidden > 0
    gradients = Gate(
        inner=examples.features.T @ inner,
        inner_bias=row_sums(inner.T),
        outer=hidden.T @ outer,
        outer_bias=row_sums(outer.T),
    )
    return float(-np.mean(np.log(probability))), gradients


def _batch(examples: Examples, first_row: NDArray[np.int64], chosen: NDArray[np.int64]) -> Examples:
    rows = examples.rows[chosen]
    taken = np.repeat(first_row[chosen] - (np.cumsum(rows) - rows), rows) + np.arange(rows.sum())
    return Examples(
        features=examples.features.take(taken, axis=0).astype(np.float32),
        totals=examples.totals.take(taken, axis=0),
        probabilities=examples.probabilities.take(taken, axis=0),
        rows=rows,
    )
