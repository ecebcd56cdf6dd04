"""Split keys, which say what parts of a corpus are held out."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from morphkey.keyboard.lm.fitting.tokens import STOP_TOKEN, Tokens

# Neighbouring sentences share a topic, so they are held out together, as a new text would come.
LONGEST_BLOCK = 3000
FEWEST_BLOCKS = 40
SHORTEST_COPY = 5


def split_keys(tokens: Tokens, random: np.random.Generator) -> NDArray[np.float64]:
    """A number from 0 to 1 for each token of a sentence, and 1 for word lists.

    Any range of keys is a fair share of the plain text and of the analysed text, in whole blocks of sentences.
    """
    keys, lengths = np.ones(len(tokens.token)), tokens.lengths()
    for kind in (tokens.running & tokens.analysed, tokens.running & ~tokens.analysed):
        if kind.any():
            offset = np.cumsum(lengths[kind]) - lengths[kind]
            size = int(np.clip(offset[-1] // FEWEST_BLOCKS, 1, LONGEST_BLOCK))
            sentence_start = np.maximum.accumulate(offset * (tokens.token[kind] == STOP_TOKEN))
            # Only a text without line breaks or full stops is cut inside a sentence.
            block = np.unique_inverse(np.maximum(sentence_start, offset - LONGEST_BLOCK) // size).inverse_indices
            keys[kind] = (random.permutation(block[-1] + 1)[block] + 0.5) / (block[-1] + 1)
    _keep_copies_together(tokens, keys)
    return keys


def _keep_copies_together(tokens: Tokens, keys: NDArray[np.float64]) -> None:
    """A held-out sentence with a copy in the training text would make every model look too good."""
    starts = np.flatnonzero(tokens.running & (tokens.token == STOP_TOKEN)).tolist()
    first: dict[bytes, int] = {}
    for start, end in pairwise([*starts, int(tokens.running.sum())]):
        if (
            end - start > SHORTEST_COPY
            and (original := first.setdefault(tokens.token[start:end].tobytes(), start)) != start
        ):
            keys[start:end] = keys[original]
