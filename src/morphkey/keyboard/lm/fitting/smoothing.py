"""How far to trust each context, and which of its counts, before falling back on a shorter one.

    P(c | h) = sum_j gate_j(h) * evidence_j(hc) / evidence_j(h) + gate_back(h) * P(c | h without its first symbol)

The gate is a small network over facts about h, fitted on held-out text. Unfitted, it is close to Kneser-Ney.
It runs only here: its results are baked into the n-grams' weights.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import GAP, SPACE, STOP
from morphkey.keyboard.lm.fitting.ngrams import Floats, Level
from morphkey.keyboard.lm.fitting.tokens import Stream

# The unfitted gate's weight for each column of `_evidence`, then for falling back.
PRIOR = np.array([0.25, 1.0, 0.05, 0.05, 0.05, 0.75], dtype=np.float32)
FACTS = 18
WHOLE_BEGINNING = 10
HIDDEN = 24
CHUNK = 30_000
# Each level in progress holds several copies of its counts, so this bounds the memory.
_MOST_THREADS = 3
ANALYSED_WEIGHT = 3.0
"""Analysed text is scarce, and usually nearer to what people write than the rest."""


class Gate(NamedTuple):
    inner: Floats
    inner_bias: Floats
    outer: Floats
    outer_bias: Floats

    @classmethod
    def unfitted(cls, random: np.random.Generator) -> "Gate":
        inner = (random.standard_normal((FACTS, HIDDEN)) / FACTS**0.5).astype(np.float32)
        inner_bias, outer = np.full(HIDDEN, 0.2, dtype=np.float32), np.zeros((HIDDEN, len(PRIOR)), dtype=np.float32)
        # A word list gives nothing to fit on, so one unit starts out trusting the whole beginning of a word.
        inner[:, 0], inner_bias[0], outer[0, -1] = np.arange(FACTS) == WHOLE_BEGINNING, 0, -1.5
        return cls(inner, inner_bias, outer, np.log(PRIOR))

    def shares(self, facts: Floats, totals: Floats) -> tuple[Floats, Floats]:
        """Each context's shares, which sum to one, and the hidden layer behind them."""
        hidden = np.maximum(facts @ self.inner + self.inner_bias, 0)
        shares = np.exp(np.clip(hidden @ self.outer + self.outer_bias, -12, 12)) * totals
        return shares / row_sums(shares)[:, None], hidden


class Examples(NamedTuple):
    """Held-out symbols. Each has a run of rows, one for each of its contexts from the longest to the empty one."""

    facts: NDArray[Any]
    totals: Floats
    chances: Floats
    """What each kind of evidence makes of the symbol that came."""
    rows: NDArray[np.int64]
    """For each symbol, how many rows it has."""
    weight: Floats


def row_sums(matrix: Floats) -> Floats:
    # Several times as fast as sum(axis=1) on narrow rows.
    return matrix @ np.ones(matrix.shape[1], dtype=np.float32)


def bake(levels: list[Level], gate: Gate, meter: Meter = UNMETERED) -> Iterator[Floats]:
    """For each level after the empty one, the part of P(c | h) that h gives by itself."""

    def weigh(depth: int) -> Floats:
        level = levels[depth + 1]
        evidence = _evidence(level)
        totals = _totals(evidence, level, len(levels[depth]))
        contexts = np.flatnonzero(totals[:, 0])
        for chunk in np.array_split(contexts, len(contexts) // CHUNK + 1):
            some = totals.take(chunk, axis=0)
            shares, _ = gate.shares(_facts(levels, depth, chunk, some), some)
            totals[chunk] = shares / np.maximum(some, 1e-9)
        return row_sums(evidence * totals.take(level.parent, axis=0)[:, :-1])

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        baked = pool.map(weigh, range(len(levels) - 1))
        for weights, part in zip(baked, meter.parts(*map(len, levels[1:])), strict=True):
            part.show(1)
            yield weights


def examples(levels: list[Level], held_out: Stream, symbols: int, meter: Meter = UNMETERED) -> Examples:
    symbol = held_out.symbol
    # Marks are context only, and the space after one is certain.
    predicted = (symbol != GAP) & (symbol != STOP) & ~np.isin(np.roll(symbol, 1), (GAP, STOP))
    places, context = np.arange(len(symbol)), np.zeros(len(symbol), dtype=np.int64)
    found: list[list[NDArray[Any]]] = [[], [], [], []]
    for depth, level in enumerate(meter.over(levels[1:])):
        evidence = _evidence(level)
        totals = _totals(evidence, level, len(levels[depth]))[context]
        keys, wanted = level.parent.astype(np.int64) * symbols + level.symbol, context * symbols + symbol[places]
        ngram = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        seen = keys[ngram] == wanted
        chances = np.full_like(totals, 0 if depth else 1 / symbols)
        chances[:, :-1] = evidence[ngram] * seen[:, None] / np.maximum(totals[:, :-1], 1e-9)
        used = predicted[places] & (totals[:, 0] > 0)
        facts = _facts(levels, depth, context[used], totals[used]).astype(np.float16, order="C")
        for column, part in zip(found, (places[used], facts, totals[used], chances[used]), strict=True):
            column.append(part)
        goes_on = seen & (places + 1 < len(symbol))
        places, context = places[goes_on] + 1, ngram[goes_on]
    places = np.concatenate(found.pop(0)[::-1])
    order = np.argsort(places, kind="stable")
    # One column at a time, to hold few copies.
    facts, totals, chances = (np.concatenate(found.pop(0)[::-1])[order] for _ in range(3))
    weight = np.where(held_out.analysed[predicted], ANALYSED_WEIGHT, 1).astype(np.float32)
    return Examples(facts, totals, chances, np.unique_counts(places).counts, weight)


def _evidence(level: Level) -> Floats:
    """The first two columns add up to a continuation count, so weighing them apart is discounting."""
    columns = [np.ones_like(level.count), level.contexts - 1, level.count - 1, level.pages - 1, level.analysed]
    return np.column_stack(columns)


def _totals(evidence: Floats, level: Level, contexts: int) -> Floats:
    """Each context's evidence. Falling back, the last column, is weighed by the number of different followers."""
    totals = np.empty((contexts, len(PRIOR)), dtype=np.float32)
    for column in range(evidence.shape[1]):
        totals[:, column] = np.bincount(level.parent, evidence[:, column], contexts)
    totals[:, -1] = totals[:, 0]
    return totals


def _facts(levels: list[Level], depth: int, contexts: NDArray[np.int64], totals: Floats) -> Floats:
    """Facts about contexts of one length, each scaled to lie around zero."""
    level, shorter = levels[depth], levels[max(depth - 1, 0)]
    spaces, first, suffix = level.spaces[contexts], level.first[contexts], level.suffix[contexts]
    facts = np.empty((FACTS, len(contexts)), dtype=np.float32)
    facts[:5] = np.log1p(totals[:, :-1].T) / 2 - 1
    facts[5] = np.log1p(depth) - 1.5
    facts[6] = np.log1p(level.in_word[contexts], dtype=np.float32) - 1
    facts[7] = spaces >= 1
    facts[8] = spaces >= 2
    facts[9] = first == SPACE
    facts[WHOLE_BEGINNING] = (first == SPACE) & (spaces == 1)
    facts[11] = first == STOP
    facts[12] = level.symbol[contexts] == SPACE
    facts[13] = np.log1p(level.unique_ends[contexts], dtype=np.float32)
    facts[14] = np.log(level.contexts[contexts]) / 2 - 0.5
    facts[15] = np.log(shorter.count[suffix]) / 2 - 2
    facts[16] = np.log(shorter.contexts[suffix]) / 2 - 1
    facts[17] = level.boundary[contexts] - 0.3
    return facts.T
