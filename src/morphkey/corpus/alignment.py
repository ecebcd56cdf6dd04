"""Carrying linguists' underlying morphs over to the word as it is written."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from morphkey.corpus.limits import MAX_ALIGNED_CHARACTERS
from morphkey.text.segmentation import Cuts


class Alignment(NamedTuple):
    cuts: Cuts | None
    """None if the morphs say nothing sure of the word."""
    spelled: bool


def align(word: str, morphs: Sequence[str]) -> Alignment:
    if "".join(morphs).lower() == word.lower():
        return Alignment(tuple(accumulate(map(len, morphs[:-1]))), True)
    return Alignment(None, False)
