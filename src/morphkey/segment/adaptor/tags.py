"""What an analysis says of each letter: whether a morph begins or goes on there, and with which role."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.grammar import ROLES

# Tag 0 is that of tokens in no morph. Then each role has a tag for a morph's first token, and one for its others.
FIRST_MORPH_TAG = 1
TAGS = FIRST_MORPH_TAG + 2 * len(ROLES)
CERTAIN = 255


class Marks(NamedTuple):
    """For each letter of some words laid end to end."""

    cuts: NDArray[np.uint8]
    """The chance of a cut before it, out of CERTAIN."""
    roles: NDArray[np.uint8]
    """Its likeliest role, as an index of ROLES."""

    @classmethod
    def from_chances(cls, chances: NDArray[Any]) -> "Marks":
        """From a row for each letter with the chance of each tag. A letter that no morph holds counts as a stem's."""
        beginning, going_on = chances[:, FIRST_MORPH_TAG::2], chances[:, FIRST_MORPH_TAG + 1 :: 2]
        roles = beginning + going_on
        roles[:, ROLES.index("stem")] += 1e-6
        cuts = np.minimum(beginning @ np.ones(len(ROLES), dtype=np.float32), 1)
        return cls(np.rint(CERTAIN * cuts).astype(np.uint8), roles.argmax(axis=1).astype(np.uint8))
