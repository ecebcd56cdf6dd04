"""Forward-backward over every analysis of a word as prefixes, a stem and suffixes, with Rabiner's (1989) scaling."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import entry_point
from morphkey.base.processor import indexed_forward
from morphkey.segment.semimarkov.encoding import Spans
from morphkey.segment.semimarkov.evidence import PREFIX, STEM, SUFFIX
from morphkey.segment.semimarkov.features import Lattice, Packed

# The kinds of cut, by the roles on either side. A row of weights has a column for each kind of cut or each role.
PREFIX_PREFIX, PREFIX_STEM, STEM_SUFFIX, SUFFIX_SUFFIX = range(4)
COLUMNS = 4

# Trained weights are whole numbers of this size. A sum of them has 16 bits, which hold scores of up to 64 either way.
WEIGHT_UNIT = 1 / 512
_EXPONENTIALS = np.exp((np.arange(-(2**15), 2**15, 4) + 1.5) * WEIGHT_UNIT)


@indexed_forward
class Marginals(NamedTuple):
    """The first two arrays hold potentials, which `forward_backward` turns into marginals, working in the others."""

    morphs: NDArray[np.float64]
    """By span and role."""
    cuts: NDArray[np.float64]
    """By position and kind."""
    alpha: NDArray[np.float64]
    """By position and role: the weight of the analyses so far whose last morph ends there. Each row sums to one."""
    alpha_cut: NDArray[np.float64]
    """By position and role: the same, with the cut into a next morph of that role."""
    scales: NDArray[np.float64]
    """By position: what `alpha` was multiplied by, so that no length of word overflows."""
    beta: NDArray[np.float64]
    """By position and role: the weight of the analyses of the rest whose first morph starts there."""

    @classmethod
    def blank(cls, lattice: Lattice) -> "Marginals":
        positions = len(lattice.cut_features)
        morphs, cuts = np.empty((len(lattice.morph_features), COLUMNS)), np.zeros((positions, COLUMNS))
        return cls(
            morphs,
            cuts,
            np.zeros((positions, 3)),
            np.zeros((positions, 3)),
            np.zeros(positions),
            np.zeros((positions, 3)),
        )


def pack_weights(weights: NDArray[np.int16]) -> Packed:
    return weights.astype(np.int64) @ (1 << 16 * np.arange(COLUMNS))


def with_sums(lattice: Lattice, packed: Packed) -> Lattice:
    """From a lattice of features, the one that `build_lattice` gives with these weights."""
    morphs, cuts = (packed[rows].sum(axis=1, keepdims=True) for rows in (lattice.morph_features, lattice.cut_features))
    return lattice._replace(morph_features=morphs, cut_features=cuts)


def infer(lattice: Lattice) -> Marginals:
    """The lattice holds sums of packed weights."""
    marginals = Marginals.blank(lattice)
    _potentials(lattice.morph_features, _EXPONENTIALS, marginals.morphs)
    _potentials(lattice.cut_features, _EXPONENTIALS, marginals.cuts)
    forward_backward(lattice, marginals)
    return marginals


@entry_point
def _potentials(sums: NDArray[np.int64], exponentials: NDArray[np.float64], out: NDArray[np.float64]) -> None:
    """Fill `out`, by item and column, with the exponentiated sum of the weights of the item's features."""
    for item in range(len(sums)):
        # Each column starts halfway up its range, so that none borrows from the next.
        total = sums[item, 0] - 0x7FFF_7FFF_7FFF_8000
        for column in range(COLUMNS):
            out[item, column] = exponentials[np.uint16(total >> 16 * column) >> 2]


def forward_backward(lattice: Lattice, marginals: Marginals) -> None:
    firsts, lasts, spans = lattice.firsts, lattice.lasts, lattice.spans
    # Every word starts with a prefix or its stem, and no word is cut at an edge.
    marginals.alpha_cut[firsts, : STEM + 1] = 1
    marginals.cuts[firsts] = marginals.cuts[lasts] = marginals.cuts[0] = marginals.cuts[-1] = 0
    _forward(spans, marginals)
    _backward(firsts, lasts, spans, marginals)


@entry_point
def _forward(spans: Spans, marginals: Marginals) -> None:
    """Fill `alpha`, `alpha_cut` and `scales`, and scale each potential of `morphs` by the positions inside it."""
    morphs, cuts, alpha, alpha_cut, scales, _ = marginals
    for end in range(1, len(spans.offsets)):
        if spans.offsets[end] == spans.offsets[end - 1]:
            continue
        prefix = stem = suffix = 0.0
        shrink = 1.0
        for span in range(spans.offsets[end] - 1, spans.offsets[end - 1] - 1, -1):
            start = spans.starts[span]
            for role in range(3):
                morphs[span, role] *= shrink
            prefix += alpha_cut[start, PREFIX] * morphs[span, PREFIX]
            stem += alpha_cut[start, STEM] * morphs[span, STEM]
            suffix += alpha_cut[start, SUFFIX] * morphs[span, SUFFIX]
            shrink *= scales[start]
        scale = scales[end] = 1 / (prefix + stem + suffix)
        prefix, stem, suffix = prefix * scale, stem * scale, suffix * scale
        alpha[end, PREFIX], alpha[end, STEM], alpha[end, SUFFIX] = prefix, stem, suffix
        alpha_cut[end, PREFIX] = prefix * cuts[end, PREFIX_PREFIX]
        alpha_cut[end, STEM] = prefix * cuts[end, PREFIX_STEM]
        alpha_cut[end, SUFFIX] = stem * cuts[end, STEM_SUFFIX] + suffix * cuts[end, SUFFIX_SUFFIX]


@entry_point
def _backward(firsts: NDArray[np.int64], lasts: NDArray[np.int64], spans: Spans, marginals: Marginals) -> None:
    """Fill `beta`, and replace the potentials in `morphs` and `cuts` with marginals."""
    morphs, cuts, alpha, alpha_cut, scales, beta = marginals
    for word in range(len(firsts)):
        last = lasts[word]
        for end in range(last, firsts[word], -1):
            cuts[end, PREFIX_PREFIX] *= beta[end, PREFIX]
            cuts[end, PREFIX_STEM] *= beta[end, STEM]
            cuts[end, STEM_SUFFIX] *= beta[end, SUFFIX]
            cuts[end, SUFFIX_SUFFIX] *= beta[end, SUFFIX]
            closing = 1 / (alpha[last, STEM] + alpha[last, SUFFIX]) if end == last else 0.0
            rest = (
                cuts[end, PREFIX_PREFIX] + cuts[end, PREFIX_STEM],
                cuts[end, STEM_SUFFIX] + closing,
                cuts[end, SUFFIX_SUFFIX] + closing,
            )
            for kind in range(COLUMNS):
                cuts[end, kind] *= alpha[end, max(kind - 1, PREFIX)]
            for span in range(spans.offsets[end - 1], spans.offsets[end]):
                start = spans.starts[span]
                for role in range(3):
                    weight = morphs[span, role] * scales[end] * rest[role]
                    beta[start, role] += weight
                    morphs[span, role] = alpha_cut[start, role] * weight
                morphs[span, 3] = 0
