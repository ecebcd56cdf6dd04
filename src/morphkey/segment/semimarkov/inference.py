"""Sums over every way to read a word as any prefixes, one stem and any suffixes."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from morphkey.segment.semimarkov.evidence import PREFIX, STEM, SUFFIX
from morphkey.segment.semimarkov.features import Lattice
from morphkey.segment.semimarkov.spelling import Spans

# The kinds of cut, by the roles on either side. A row of weights has a column for each kind of cut or each role.
PREFIX_PREFIX, PREFIX_STEM, STEM_SUFFIX, SUFFIX_SUFFIX = range(4)
COLUMNS = 4


class Beliefs(NamedTuple):
    """`weigh` turns the scores in the first two arrays into probabilities. The others are its working space."""

    morphs: NDArray[np.float64]
    """By span and role."""
    cuts: NDArray[np.float64]
    """By place and kind."""
    arriving: NDArray[np.float64]
    """By place and role: the weight of the readings so far whose last morph ends there. Each row sums to one."""
    leaving: NDArray[np.float64]
    """By place and role: the same, with the cut into a next morph of that role."""
    scales: NDArray[np.float64]
    """By place: what `arriving` was multiplied by, so that no length of word overflows."""
    onward: NDArray[np.float64]
    """By place and role: the weight of the readings of the rest whose first morph starts there."""

    @classmethod
    def blank(cls, lattice: Lattice) -> "Beliefs":
        places = len(lattice.cut_features)
        morphs, cuts = np.empty((len(lattice.morph_features), COLUMNS)), np.zeros((places, COLUMNS))
        return cls(morphs, cuts, np.zeros((places, 3)), np.zeros((places, 3)), np.zeros(places), np.zeros((places, 3)))


def infer(lattice: Lattice, weights: NDArray[np.float32]) -> Beliefs:
    beliefs = Beliefs.blank(lattice)
    add_up(weights, lattice.morph_features, beliefs.morphs)
    add_up(weights, lattice.cut_features, beliefs.cuts)
    weigh(lattice.firsts, lattice.lasts, lattice.spans, beliefs)
    return beliefs


@njit(cache=True, nogil=True)
def add_up(weights: NDArray[np.float32], features: NDArray[np.uint32], scores: NDArray[np.float64]) -> None:
    for item in range(len(features)):
        first = second = third = fourth = np.float32(0)
        for number in range(features.shape[1]):
            row = features[item, number]
            first += weights[row, 0]
            second += weights[row, 1]
            third += weights[row, 2]
            fourth += weights[row, 3]
        scores[item, 0], scores[item, 1], scores[item, 2], scores[item, 3] = first, second, third, fourth


def weigh(firsts: NDArray[np.int64], lasts: NDArray[np.int64], spans: Spans, beliefs: Beliefs) -> None:
    """The forward-backward algorithm."""
    np.exp(beliefs.morphs, out=beliefs.morphs)
    np.exp(beliefs.cuts, out=beliefs.cuts)
    # Every word starts with a prefix or its stem, and no word is cut at an edge.
    beliefs.leaving[firsts, : STEM + 1] = 1
    beliefs.cuts[firsts] = beliefs.cuts[lasts] = beliefs.cuts[0] = beliefs.cuts[-1] = 0
    _forward(spans, beliefs)
    _backward(firsts, lasts, spans, beliefs)


@njit(cache=True, nogil=True)
def _forward(spans: Spans, beliefs: Beliefs) -> None:
    morphs, cuts, arriving, leaving, scales, _ = beliefs
    for end in range(1, len(spans.offsets)):
        if spans.offsets[end] == spans.offsets[end - 1]:
            continue
        prefix = stem = suffix = 0.0
        shrink = 1.0
        for span in range(spans.offsets[end] - 1, spans.offsets[end - 1] - 1, -1):
            start = spans.starts[span]
            for role in range(3):
                morphs[span, role] *= shrink
            prefix += leaving[start, PREFIX] * morphs[span, PREFIX]
            stem += leaving[start, STEM] * morphs[span, STEM]
            suffix += leaving[start, SUFFIX] * morphs[span, SUFFIX]
            shrink *= scales[start]
        scale = scales[end] = 1 / (prefix + stem + suffix)
        prefix, stem, suffix = prefix * scale, stem * scale, suffix * scale
        arriving[end, PREFIX], arriving[end, STEM], arriving[end, SUFFIX] = prefix, stem, suffix
        leaving[end, PREFIX] = prefix * cuts[end, PREFIX_PREFIX]
        leaving[end, STEM] = prefix * cuts[end, PREFIX_STEM]
        leaving[end, SUFFIX] = stem * cuts[end, STEM_SUFFIX] + suffix * cuts[end, SUFFIX_SUFFIX]


@njit(cache=True, nogil=True)
def _backward(firsts: NDArray[np.int64], lasts: NDArray[np.int64], spans: Spans, beliefs: Beliefs) -> None:
    morphs, cuts, arriving, leaving, scales, onward = beliefs
    for word in range(len(firsts)):
        last = lasts[word]
        for end in range(last, firsts[word], -1):
            cuts[end, PREFIX_PREFIX] *= onward[end, PREFIX]
            cuts[end, PREFIX_STEM] *= onward[end, STEM]
            cuts[end, STEM_SUFFIX] *= onward[end, SUFFIX]
            cuts[end, SUFFIX_SUFFIX] *= onward[end, SUFFIX]
            closing = 1 / (arriving[last, STEM] + arriving[last, SUFFIX]) if end == last else 0.0
            rest = (
                cuts[end, PREFIX_PREFIX] + cuts[end, PREFIX_STEM],
                cuts[end, STEM_SUFFIX] + closing,
                cuts[end, SUFFIX_SUFFIX] + closing,
            )
            for kind in range(COLUMNS):
                cuts[end, kind] *= arriving[end, max(kind - 1, PREFIX)]
            for span in range(spans.offsets[end - 1], spans.offsets[end]):
                start = spans.starts[span]
                for role in range(3):
                    weight = morphs[span, role] * scales[end] * rest[role]
                    onward[start, role] += weight
                    morphs[span, role] = leaving[start, role] * weight
                morphs[span, 3] = 0
