"""How far to trust each context, and which of its counts, before backing off to a shorter one.

    P(c | h) = sum_j gate_j(h) * evidence_j(hc) / evidence_j(h) + back_off(h) * P(c | h without its first symbol)

The gate is a small network over features of h, fitted on held-out text. Unfitted, it is close to interpolated
Kneser-Ney. It runs only here: its results are baked into the n-grams' weights.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.cores import usable_cores
from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import GAP, SPACE, STOP
from morphkey.keyboard.lm.fitting.ngrams import Floats, Level
from morphkey.keyboard.lm.fitting.stream import Stream

# The gate has a column for each kind of evidence, and a last one for backing off. These are their unfitted weights.
PRIOR = {"types": 0.25, "continuation": 1.0, "count": 0.05, "pages": 0.05, "back_off": 0.75}
TYPES, BACK_OFF, EVIDENCE = 0, -1, slice(-1)
# Each is scaled to lie around zero: see `_features`.
FEATURES = (
    *("types", "continuation", "count", "pages", "length", "in_word", "one_space", "two_spaces"),
    *("starts_word", "is_word_prefix", "starts_sentence", "ends_word", "unique_suffixes", "own_continuation"),
    *("suffix_count", "suffix_continuation", "boundary", "unwitnessed"),
)
HIDDEN = 40
CHUNK = 30_000
# Each level in progress holds several copies of its counts, so this bounds the memory.
_MOST_THREADS = 3


class Gate(NamedTuple):
    inner: Floats
    inner_bias: Floats
    outer: Floats
    outer_bias: Floats

    @classmethod
    def unfitted(cls, random: np.random.Generator) -> "Gate":
        inner = (random.standard_normal((len(FEATURES), HIDDEN)) / len(FEATURES) ** 0.5).astype(np.float32)
        inner_bias, outer = np.full(HIDDEN, 0.2, dtype=np.float32), np.zeros((HIDDEN, len(PRIOR)), dtype=np.float32)
        # A word list gives nothing to fit on, so one unit starts out trusting a prefix of a word.
        inner[:, 0], inner_bias[0], outer[0, BACK_OFF] = np.array(FEATURES) == "is_word_prefix", 0, -1.5
        return cls(inner, inner_bias, outer, np.log(list(PRIOR.values()), dtype=np.float32))

    def shares(self, features: Floats, totals: Floats) -> tuple[Floats, Floats]:
        """Each context's shares, which sum to one, and the hidden layer behind them."""
        hidden = np.maximum(features @ self.inner + self.inner_bias, 0)
        shares = np.exp(np.clip(hidden @ self.outer + self.outer_bias, -12, 12)) * totals
        return shares / row_sums(shares)[:, None], hidden


class Examples(NamedTuple):
    """Held-out symbols. Each has a run of rows, one for each of its contexts from the longest to the empty one."""

    features: NDArray[Any]
    totals: Floats
    probabilities: Floats
    """What each kind of evidence makes of the symbol that came."""
    rows: NDArray[np.int64]
    """For each symbol, how many rows it has."""

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def row_sums(matrix: Floats) -> Floats:
    # This is several times as fast as sum(axis=1) on narrow rows. With five columns on AVX-512, OpenBLAS can
    # flag stale numbers on its stack as invalid, though they are no part of any sum.
    with np.errstate(invalid="ignore"):
        return matrix @ np.ones(matrix.shape[1], dtype=np.float32)


def bake(levels: list[Level], gate: Gate, meter: Meter = UNMETERED) -> Iterator[Floats]:
    """For each level after the empty one, the part of P(c | h) that h gives by itself."""

    def level_weights(depth: int) -> Floats:
        level = levels[depth + 1]
        evidence = _evidence(level)
        totals = _totals(evidence, level, levels[depth])
        contexts = np.flatnonzero(totals[:, TYPES])
        for chunk in np.array_split(contexts, len(contexts) // CHUNK + 1):
            some = totals.take(chunk, axis=0)
            shares, _ = gate.shares(_features(levels, depth, chunk, some), some)
            totals[chunk] = shares / np.maximum(some, 1e-9)
        return row_sums(evidence * totals.take(level.parent, axis=0)[:, EVIDENCE])

    with ThreadPoolExecutor(usable_cores(_MOST_THREADS)) as pool:
        baked = pool.map(level_weights, range(len(levels) - 1))
        for weights, part in zip(baked, meter.parts(*map(len, levels[1:])), strict=True):
            part.show(1)
            yield weights


def examples(levels: list[Level], held_out: Stream, symbols: int, meter: Meter = UNMETERED) -> Examples:
    _, symbol = held_out.spelled_out()
    # Punctuation marks are context only, and the space after one is certain.
    predicted = (symbol != GAP) & (symbol != STOP) & ~np.isin(np.roll(symbol, 1), (GAP, STOP))
    places, context = np.arange(len(symbol)), np.zeros(len(symbol), dtype=np.int64)
    found: list[list[NDArray[Any]]] = [[], [], [], []]
    for depth, level in enumerate(meter.over(levels[1:])):
        evidence = _evidence(level)
        totals = _totals(evidence, level, levels[depth])[context]
        ngram = level.find(context, symbol[places])
        seen = (level.parent[ngram] == context) & (level.symbol[ngram] == symbol[places])
        probabilities = np.full_like(totals, 0 if depth else 1 / symbols)
        probabilities[:, EVIDENCE] = evidence[ngram] * seen[:, None] / np.maximum(totals[:, EVIDENCE], 1e-9)
        used = predicted[places] & (totals[:, TYPES] > 0)
        features = _features(levels, depth, context[used], totals[used]).astype(np.float16, order="C")
        for column, part in zip(found, (places[used], features, totals[used], probabilities[used]), strict=True):
            column.append(part)
        goes_on = seen & (places + 1 < len(symbol))
        places, context = places[goes_on] + 1, ngram[goes_on]
    places = np.concatenate(found.pop(0)[::-1])
    order = np.argsort(places, kind="stable")
    # One column at a time, to hold few copies.
    features, totals, probabilities = (np.concatenate(found.pop(0)[::-1])[order] for _ in range(3))
    return Examples(features, totals, probabilities, np.unique_counts(places).counts)


def _evidence(level: Level) -> Floats:
    """The EVIDENCE columns of PRIOR. The first two add up to a continuation count, so weighing them discounts it."""
    columns = [np.ones_like(level.count), level.continuation - 1, level.count - 1, level.pages - 1]
    return np.column_stack(columns)


def _totals(evidence: Floats, level: Level, contexts: Level) -> Floats:
    """Each context's evidence. Backing off is weighed by the number of different followers, as in Witten-Bell."""
    totals = np.empty((len(contexts), len(PRIOR)), dtype=np.float32)
    for column in range(evidence.shape[1]):
        totals[:, column] = np.bincount(level.parent, evidence[:, column], len(contexts))
    totals[:, BACK_OFF] = totals[:, TYPES] + contexts.unwitnessed
    return totals


def _features(levels: list[Level], depth: int, contexts: NDArray[np.int64], totals: Floats) -> Floats:
    """A row of FEATURES for each of these contexts, which have `depth` symbols."""
    level, shorter = levels[depth], levels[max(depth - 1, 0)]
    spaces, first, suffix = level.spaces[contexts], level.first[contexts], level.suffix[contexts]
    columns = dict(zip(PRIOR, np.log1p(totals[:, EVIDENCE].T) / 2 - 1, strict=False)) | {
        "length": np.full(len(contexts), np.log1p(depth) - 1.5),
        "in_word": np.log1p(level.in_word[contexts], dtype=np.float32) - 1,
        "one_space": spaces >= 1,
        "two_spaces": spaces >= 2,
        "starts_word": first == SPACE,
        "is_word_prefix": (first == SPACE) & (spaces == 1),
        "starts_sentence": first == STOP,
        "ends_word": level.symbol[contexts] == SPACE,
        "unique_suffixes": np.log1p(level.unique_suffixes[contexts], dtype=np.float32),
        "own_continuation": np.log(level.continuation[contexts]) / 2 - 0.5,
        "suffix_count": np.log(shorter.count[suffix]) / 2 - 2,
        "suffix_continuation": np.log(shorter.continuation[suffix]) / 2 - 1,
        "unwitnessed": np.log1p(level.unwitnessed[contexts], dtype=np.float32),
        "boundary": level.boundary[contexts] - 0.3,
    }
    return np.array([columns[name] for name in FEATURES], dtype=np.float32).T
