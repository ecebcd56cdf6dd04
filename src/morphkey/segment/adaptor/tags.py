"""What an analysis says of each letter: whether a morph begins or goes on there, and with which role."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.grammar import ROLES, STEM
from morphkey.text.segmentation import Segmentation

# Tag 0 is that of tokens in no morph. Then each role has a tag for a morph's first token, and one for its others.
FIRST_MORPH_TAG = 1
TAGS = FIRST_MORPH_TAG + 2 * len(ROLES)
CERTAIN = 255


def word_starts(words: Sequence[str]) -> NDArray[np.int64]:
    """Where each word starts when they are laid end to end, and then where the last one ends."""
    return np.cumsum([0, *map(len, words)])


class Marginals(NamedTuple):
    """For each letter of some words laid end to end."""

    cuts: NDArray[np.uint8]
    """The probability of a cut before it, out of CERTAIN."""
    roles: NDArray[np.uint8]
    """Its likeliest role, as an index of ROLES."""

    @classmethod
    def from_tags(cls, probabilities: NDArray[Any]) -> "Marginals":
        """From probabilities by letter and tag. A letter that no morph holds counts as a stem's."""
        beginning, going_on = probabilities[:, FIRST_MORPH_TAG::2], probabilities[:, FIRST_MORPH_TAG + 1 :: 2]
        roles = beginning + going_on
        roles[:, STEM] += 1e-6
        cuts = np.minimum(beginning @ np.ones(len(ROLES), dtype=np.float32), 1)
        return cls(np.rint(CERTAIN * cuts).astype(np.uint8), roles.argmax(axis=1).astype(np.uint8))

    def segmentations(self, words: Sequence[str], threshold: float) -> list[Segmentation]:
        """Cut wherever the probability is above the threshold. A morph has the role of most of its letters."""
        starts, begins = word_starts(words), self.cuts > threshold * CERTAIN
        begins[starts[:-1]] = True
        morphs = np.flatnonzero(begins)
        first_morphs = np.searchsorted(morphs, starts)
        offsets = tuple((morphs - np.repeat(starts[:-1], np.diff(first_morphs))).tolist())
        confidence = tuple((self.cuts[morphs] / CERTAIN).round(2).tolist())
        votes = [np.add.reduceat(self.roles == role, morphs, dtype=np.int32) for role in range(len(ROLES))]
        likeliest = _with_stems(np.argmax(votes, axis=0), np.diff(morphs, append=starts[-1]), first_morphs)
        roles = tuple(np.array(ROLES, dtype=object)[likeliest].tolist())
        return [
            Segmentation(word, offsets[first + 1 : end], confidence[first + 1 : end], roles[first:end])
            for word, (first, end) in zip(words, pairwise(first_morphs.tolist()), strict=True)
        ]


def _with_stems(
    roles: NDArray[np.int64], lengths: NDArray[np.int64], first_morphs: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Votes can leave a word with affixes alone. Its stem is then the longer of its last prefix and first suffix."""
    prefixes, suffixes = (
        np.add.reduceat(roles == ROLES.index(role), first_morphs[:-1], dtype=np.int64) for role in ("prefix", "suffix")
    )
    lacking = prefixes + suffixes == np.diff(first_morphs)
    first, end, prefixes = first_morphs[:-1][lacking], first_morphs[1:][lacking], prefixes[lacking]
    before, after = np.maximum(first + prefixes - 1, first), np.minimum(first + prefixes, end - 1)
    roles[np.where(lengths[before] >= lengths[after], before, after)] = STEM
    return roles
