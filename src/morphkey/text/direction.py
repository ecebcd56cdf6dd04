"""Which way a script runs."""

import unicodedata
from collections import Counter
from collections.abc import Mapping


def is_right_to_left(letters: Mapping[str, int]) -> bool:
    """Whether most of the letters, by their counts, are written from right to left."""
    directions = Counter[str]()
    for letter, count in letters.items():
        directions[unicodedata.bidirectional(letter)] += count
    return directions["R"] + directions["AL"] > directions["L"]
