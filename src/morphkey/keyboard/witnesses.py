"""Which sentence vouches for each word of a corpus, when a text that was pasted twice counts once.

A keyboard stores a sequence of words, a name, or anything from private text only if enough different sentences have it.
Copies are found by their words alone, so that other line breaks, punctuation or capitals do not hide one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

NO_WITNESS = -1
FEWEST_WITNESSES = 3

# A run of words that comes again is a copy if it is whole sentences both times. From QUOTATION words on, it need be
# whole only once, and from LONG_RUN words on, it may begin and end anywhere.
QUOTATION, LONG_RUN = 4, 8


def witnesses(words: NDArray[Any], sentences: NDArray[Any]) -> NDArray[np.int32]:
    """For each word, the number of its sentence, or NO_WITNESS if it only repeats earlier text.

    Both arrays have a number for each word of the corpus, in order: that of its type, and that of its sentence.
    """
    is_edge = np.diff(sentences, prepend=-1, append=-1) != 0
    found = sentences.astype(np.int32)
    starts, runs = np.arange(len(words)), np.zeros(len(words), dtype=np.int64)
    types = int(words.max(initial=0)) + 1
    for length in range(1, LONG_RUN + 1):
        _, runs, counts = np.unique(runs * types + words[starts + length - 1], return_inverse=True, return_counts=True)
        is_whole = is_edge[starts] & is_edge[starts + length]
        if length >= QUOTATION:
            is_whole = (np.bincount(runs, is_whole)[runs] > 0) | (length == LONG_RUN)
        copies = np.delete(starts[is_whole], np.unique(runs[is_whole], return_index=True)[1])
        found[copies[:, None] + np.arange(length)] = NO_WITNESS
        goes_on = (counts[runs] > 1) & (starts + length < len(words))
        starts, runs = starts[goes_on], runs[goes_on]
    return found


def retold(words: NDArray[Any], witness: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Whether each word is in the second telling of a run of QUOTATION words that the corpus has only twice.

    Such a run is not stored, but its words would stand out among the other rare ones if they counted twice.
    """
    runs, types, found = np.zeros(len(words), dtype=np.int64), int(words.max(initial=0)) + 1, np.zeros(len(words), bool)
    starts = np.arange(len(words))
    for offset in range(QUOTATION):
        goes_on = starts + offset < len(words)
        starts, keys = starts[goes_on], runs[goes_on] * types + words[starts[goes_on] + offset]
        _, first, runs, counts = np.unique_all(keys)
        is_second = (counts[runs] == 2) & (first[runs] != np.arange(len(runs)))
        again, recurs = starts[is_second], counts[runs] > 1
        starts, runs = starts[recurs], runs[recurs]
    found[again[:, None] + np.arange(QUOTATION)] = True
    return found & (witness != NO_WITNESS)


def count_witnesses(items: NDArray[Any], witness: NDArray[np.int32], size: int) -> NDArray[np.int64]:
    """How many different sentences have each of the items from 0 to `size`, given their occurrences."""
    vouched = witness != NO_WITNESS
    # Asked for the values alone, np.unique hashes them, which takes ten times as long as sorting.
    pairs = np.unique_counts(items[vouched].astype(np.int64) << 32 | witness[vouched]).values
    return np.bincount(pairs >> 32, minlength=size)
