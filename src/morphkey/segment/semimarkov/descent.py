"""Averaged AdaGrad on a softmax-margin loss (Gimpel and Smith, 2010), with features dropped at random."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import compiled
from morphkey.segment.semimarkov.evidence import Evidence
from morphkey.segment.semimarkov.features import Lattice, describe
from morphkey.segment.semimarkov.inference import COLUMNS, WEIGHT_UNIT, Beliefs, weigh
from morphkey.segment.semimarkov.spelling import spell

# One rule for all languages, chosen by cross-validation on the gold of seven.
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


class Example(NamedTuple):
    word: str
    morphs: NDArray[np.int64]
    """A row for each morph: its start, its end, its role and its row of evidence."""


class Lesson(NamedTuple):
    """Some examples, and the evidence in whose light they are to be seen."""

    examples: list[Example]
    evidence: Evidence


class _Learner(NamedTuple):
    weights: NDArray[np.float32]
    squares: NDArray[np.float32]
    """AdaGrad's sums of squared gradients: for each column, and then for all together."""
    lag: NDArray[np.float32]
    """How far the weights are ahead of their average over training."""


def fit_weights(
    lessons: Sequence[Lesson], vowels: str, epochs: int, random: np.random.Generator, report: Callable[[float], None]
) -> NDArray[np.int16]:
    words = [example.word for lesson in lessons for example in lesson.examples]
    rows = 2 ** min(max((_ROWS_A_LETTER * sum(map(len, words))).bit_length(), _FEWEST_BITS), _MOST_BITS)
    weights = np.zeros((rows, COLUMNS), dtype=np.float32)
    learner = _Learner(weights, np.ones((rows, COLUMNS + 1), dtype=np.float32), np.zeros_like(weights))
    for epoch in range(epochs):
        batches = _batches(lessons, min(_BATCH_WORDS, 1 + len(words) // 20), random)
        for number, batch in enumerate(batches):
            report(done := (epoch + number / len(batches)) / epochs)
            lateness = max(0.0, (done - _UNAVERAGED_SHARE) / (1 - _UNAVERAGED_SHARE))
            _learn(batch.examples, _describe_as_new(batch, vowels, rows), learner, lateness, random)
    averaged = (weights - learner.lag) * (1 - _DROPOUT)
    averaged[np.abs(averaged) < _LEAST_WEIGHT] = 0
    return np.round(averaged / WEIGHT_UNIT).astype(np.int16)


def without(evidence: Evidence, examples: Sequence[Example]) -> Evidence:
    """A copy that knows nothing of how the examples use their morphs."""
    table = evidence.table.copy()
    np.subtract.at(table, _uses(examples), 1)
    return evidence._replace(table=table)


def _uses(examples: Sequence[Example]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    _, _, roles, rows = np.concatenate([example.morphs for example in examples]).T
    return rows, roles


def _batches(lessons: Sequence[Lesson], size: int, random: np.random.Generator) -> list[Lesson]:
    batches = []
    for examples, evidence in lessons:
        shuffled = [examples[index] for index in random.permutation(len(examples))]
        batches += [Lesson(shuffled[start : start + size], evidence) for start in range(0, len(examples), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def _describe_as_new(batch: Lesson, vowels: str, weight_rows: int) -> Lattice:
    """Hide the batch's own morphs from the evidence, or the model would learn that every morph is a known one."""
    uses = _uses(batch.examples)
    np.subtract.at(batch.evidence.table, uses, 1)
    lattice = describe(spell([example.word for example in batch.examples], vowels), batch.evidence, weight_rows)
    np.add.at(batch.evidence.table, uses, 1)
    return lattice


def _learn(
    batch: list[Example], lattice: Lattice, learner: _Learner, lateness: float, random: np.random.Generator
) -> None:
    starts, ends, roles, _ = np.concatenate([example.morphs for example in batch]).T
    firsts = np.repeat(lattice.firsts, [len(example.morphs) for example in batch])
    inner = np.flatnonzero(starts)
    # The roles before and after a cut add up to 0, 1, 3 or 4, in the order of the kinds of cut.
    role_sums = roles[inner - 1] + roles[inner]
    gold_cuts = (firsts[inner] + starts[inner], role_sums - (role_sums > 2))
    gold_morphs = (lattice.spans.offsets[firsts + ends] - (ends - starts), roles)

    beliefs = Beliefs.blank(lattice)
    parts = (lattice.morph_features, beliefs.morphs, gold_morphs), (lattice.cut_features, beliefs.cuts, gold_cuts)
    for features, scores, _ in parts:
        features *= random.integers(256, size=features.shape, dtype=np.uint8) >= 256 * _DROPOUT
        _add_up(learner.weights, features, scores)
    beliefs.cuts[:] += _MARGIN
    beliefs.cuts[gold_cuts[0]] -= 2 * _MARGIN
    for _, scores, _ in parts:
        np.exp(scores, out=scores)
    weigh(lattice, beliefs)
    for features, gradients, gold in parts:
        gradients[gold] -= 1
        _descend(learner, features, gradients, lateness)


@compiled(nogil=True, _nrt=False)
def _add_up(weights: NDArray[np.float32], features: NDArray[np.uint32], scores: NDArray[np.float64]) -> None:
    for item in range(len(features)):
        first = second = third = fourth = np.float32(0)
        for number in range(features.shape[1]):
            row = features[item, number]
            first += weights[row, 0]
            second += weights[row, 1]
            third += weights[row, 2]
            fourth += weights[row, 3]
        scores[item, 0], scores[item, 1], scores[item, 2], scores[item, 3] = first, second, third, fourth


@compiled(nogil=True, _nrt=False)
def _descend(learner: _Learner, features: NDArray[np.uint32], gradients: NDArray[np.float64], lateness: float) -> None:
    weights, squares, lag = learner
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
