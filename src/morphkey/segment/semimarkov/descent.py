"""Averaged AdaGrad on a softmax-margin loss (Gimpel and Smith, 2010), with features dropped at random."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import entry_point
from morphkey.base.processor import indexed_forward
from morphkey.segment.semimarkov.encoding import encode
from morphkey.segment.semimarkov.evidence import Evidence
from morphkey.segment.semimarkov.examples import Batch, Example
from morphkey.segment.semimarkov.features import Lattice, build_lattice
from morphkey.segment.semimarkov.inference import COLUMNS, WEIGHT_UNIT, Marginals, forward_backward

# One rule for all languages, chosen by cross-validation on the gold of seven.
EPOCHS = 15
_BATCH_WORDS = 16
_RATE = 0.05
_OWN_RATE = 0.7
"""A feature moves all its columns together, and each by itself at this share of the rate."""
_MARGIN = 1.5
_DROPOUT = 0.3
_UNAVERAGED_SHARE = 0.3
_LEAST_GRADIENT = 2e-3
_LEAST_WEIGHT = 0.01
_ROWS_A_LETTER = 16
_FEWEST_BITS, _MOST_BITS = 17, 21


Featuriser = Callable[[Sequence[str], Evidence, int], Lattice]
"""Takes words, evidence and the number of rows of weights."""


@indexed_forward
class _AdaGrad(NamedTuple):
    weights: NDArray[np.float32]
    squares: NDArray[np.float32]
    """AdaGrad's sums of squared gradients: for each column, and then for all together."""
    lag: NDArray[np.float32]
    """How far the weights are ahead of their average over training."""


def featuriser(vowels: str) -> Featuriser:
    return lambda words, evidence, weight_rows: build_lattice(encode(words, vowels), evidence, weight_rows)


def fit_weights(
    folds: Sequence[Batch],
    featurise: Featuriser,
    epochs: int,
    random: np.random.Generator,
    report: Callable[[float], None],
) -> NDArray[np.int16]:
    words = [example.word for fold in folds for example in fold.examples]
    rows = 2 ** min(max((_ROWS_A_LETTER * sum(map(len, words))).bit_length(), _FEWEST_BITS), _MOST_BITS)
    weights = np.zeros((rows, COLUMNS), dtype=np.float32)
    optimiser = _AdaGrad(weights, np.ones((rows, COLUMNS + 1), dtype=np.float32), np.zeros_like(weights))
    for epoch in range(epochs):
        batches = _batches(folds, min(_BATCH_WORDS, 1 + len(words) // 20), random)
        for number, batch in enumerate(batches):
            report(done := (epoch + number / len(batches)) / epochs)
            lateness = max(0.0, (done - _UNAVERAGED_SHARE) / (1 - _UNAVERAGED_SHARE))
            _step(batch.examples, _held_out_lattice(batch, featurise, rows), optimiser, lateness, random)
    averaged = (weights - optimiser.lag) * (1 - _DROPOUT)
    averaged[np.abs(averaged) < _LEAST_WEIGHT] = 0
    return np.round(averaged / WEIGHT_UNIT).astype(np.int16)


def without(evidence: Evidence, examples: Sequence[Example]) -> Evidence:
    """A copy that knows nothing of how the examples use their morphs."""
    table = evidence.table.copy()
    np.subtract.at(table, _uses(examples), 1)
    return evidence._replace(table=table)


def _uses(examples: Sequence[Example]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    morphs = np.concatenate([example.morphs for example in examples])
    return morphs["evidence_row"], morphs["role"]


def _batches(folds: Sequence[Batch], size: int, random: np.random.Generator) -> list[Batch]:
    batches = []
    for examples, evidence in folds:
        shuffled = [examples[index] for index in random.permutation(len(examples))]
        batches += [Batch(shuffled[start : start + size], evidence) for start in range(0, len(examples), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def _held_out_lattice(batch: Batch, featurise: Featuriser, weight_rows: int) -> Lattice:
    """Hide the batch's own morphs from the evidence, or the model would learn that every morph is a known one."""
    uses = _uses(batch.examples)
    np.subtract.at(batch.evidence.table, uses, 1)
    lattice = featurise([example.word for example in batch.examples], batch.evidence, weight_rows)
    np.add.at(batch.evidence.table, uses, 1)
    return lattice


def _step(
    batch: list[Example], lattice: Lattice, optimiser: _AdaGrad, lateness: float, random: np.random.Generator
) -> None:
    morphs = np.concatenate([example.morphs for example in batch])
    starts, ends, roles = morphs["start"], morphs["end"], morphs["role"]
    firsts = np.repeat(lattice.firsts, [len(example.morphs) for example in batch])
    inner = np.flatnonzero(starts)
    # The roles before and after a cut add up to 0, 1, 3 or 4, in the order of the kinds of cut.
    role_sums = roles[inner - 1] + roles[inner]
    gold_cuts = (firsts[inner] + starts[inner], role_sums - (role_sums > 2))
    gold_morphs = (lattice.spans.offsets[firsts + ends] - (ends - starts), roles)

    marginals = Marginals.blank(lattice)
    parts = (lattice.morph_features, marginals.morphs, gold_morphs), (lattice.cut_features, marginals.cuts, gold_cuts)
    for features, scores, _ in parts:
        features *= random.integers(256, size=features.shape, dtype=np.uint8) >= 256 * _DROPOUT
        _add_scores(optimiser.weights, features, scores)
    marginals.cuts[:] += _MARGIN
    marginals.cuts[gold_cuts[0]] -= 2 * _MARGIN
    for _, scores, _ in parts:
        np.exp(scores, out=scores)
    forward_backward(lattice, marginals)
    for features, gradients, gold in parts:
        gradients[gold] -= 1
        _update_weights(optimiser, features, gradients, lateness)


@entry_point
def _add_scores(weights: NDArray[np.float32], features: NDArray[np.uint32], scores: NDArray[np.float64]) -> None:
    """Fill `scores`, by item and column, with the sum of the weights of the item's features."""
    for item in range(len(features)):
        first = second = third = fourth = np.float32(0)
        for number in range(features.shape[1]):
            row = features[item, number]
            first += weights[row, 0]
            second += weights[row, 1]
            third += weights[row, 2]
            fourth += weights[row, 3]
        scores[item, 0], scores[item, 1], scores[item, 2], scores[item, 3] = first, second, third, fourth


@entry_point
def _update_weights(
    optimiser: _AdaGrad, features: NDArray[np.uint32], gradients: NDArray[np.float64], lateness: float
) -> None:
    """Take an AdaGrad step (Duchi et al., 2011) in all of `optimiser`. `gradients` is by item and column."""
    weights, squares, lag = optimiser
    for item in range(len(features)):
        total, size = 0.0, 0.0
        for column in range(COLUMNS):
            total += gradients[item, column]
            size += abs(gradients[item, column])
        if size < _LEAST_GRADIENT:
            continue
        for number in range(features.shape[1]):
            row = features[item, number]
            if row != 0:
                squares[row, COLUMNS] += total * total
                shared = total / math.sqrt(squares[row, COLUMNS])
                for column in range(COLUMNS):
                    gradient = gradients[item, column]
                    squares[row, column] += gradient * gradient
                    step = _RATE * (shared + _OWN_RATE * gradient / math.sqrt(squares[row, column]))
                    weights[row, column] -= step
                    lag[row, column] -= lateness * step
