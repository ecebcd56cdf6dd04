"""Sums over every way to read a word as any prefixes, one stem and any suffixes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import compiled
from morphkey.segment.semimarkov.evidence import PREFIX, STEM, SUFFIX
from morphkey.segment.semimarkov.features import Lattice
from morphkey.segment.semimarkov.spelling import Spans

# The kinds of cut, by the roles on either side. A row of weights has a column for each kind of cut or each role.
PREFIX_PREFIX, PREFIX_STEM, STEM_SUFFIX, SUFFIX_SUFFIX = range(4)
COLUMNS = 4

# Trained weights are whole numbers of this size. A sum of them has 16 bits, which hold scores of up to 64 either way.
WEIGHT_UNIT = 1 / 512
_EXPONENTIALS = np.exp((np.arange(-(2**15), 2**15, 4) + 1.5) * WEIGHT_UNIT)


class Beliefs(NamedTuple):
    """`weigh` turns the exponentiated scores in the first two arrays into probabilities, working in the others."""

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


def pack_weights(weights: NDArray[np.int16]) -> NDArray[np.int64]:
    """Make each row one integer, so that one addition sums its four columns."""
    return weights.astype(np.int64) @ (1 << 16 * np.arange(COLUMNS))


def infer(lattice: Lattice, packed: NDArray[np.int64]) -> Beliefs:
    beliefs = Beliefs.blank(lattice)
    _potentials(packed, lattice.morph_features, _EXPONENTIALS, beliefs.morphs)
    _potentials(packed, lattice.cut_features, _EXPONENTIALS, beliefs.cuts)
    weigh(lattice, beliefs)
    return beliefs


@compiled(nogil=True, _nrt=False)
def _potentials(
    packed: NDArray[np.int64], features: NDArray[np.uint32], exponentials: NDArray[np.float64], out: NDArray[np.float64]
) -> None:
    for item in range(len(features)):
        # Each column starts halfway up its range, so that none borrows from the next.
        total = -0x7FFF_7FFF_7FFF_8000
        for row in features[item]:
            total += packed[row]
        for column in range(COLUMNS):
            out[item, column] = exponentials[np.uint16(total >> 16 * column) >> 2]


def weigh(lattice: Lattice, beliefs: Beliefs) -> None:
    """The forward-backward algorithm."""
    firsts, lasts, spans = lattice.firsts, lattice.lasts, lattice.spans
    # Every word starts with a prefix or its stem, and no word is cut at an edge.
    beliefs.leaving[firsts, : STEM + 1] = 1
    beliefs.cuts[firsts] = beliefs.cuts[lasts] = beliefs.cuts[0] = beliefs.cuts[-1] = 0
    _forward(spans, beliefs)
    _backward(firsts, lasts, spans, beliefs)


@compiled(nogil=True, _nrt=False)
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


@compiled(nogil=True, _nrt=False)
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
