"""The words that a language model is likeliest to make, for a spelling checker to judge."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import FIRST_LETTER, SPACE, Alphabet
from morphkey.keyboard.lm.automaton import Probabilities
from morphkey.keyboard.lm.language_model import LanguageModel, advance, predict

LONGEST_MADE = 40
_TRIES = 7
_ROOM = 48
"""Symbols for each word that is asked for, which is enough for twice as many long ones."""


def likeliest_words(model: LanguageModel, alphabet: Alphabet, about: int) -> dict[str, float]:
    """Roughly so many words, each with its probability. No other word is likelier than the least of them."""
    states, probabilities = np.tile(model.start(), (LONGEST_MADE + 1, 1)), np.empty((LONGEST_MADE + 1, len(alphabet)))
    advance(model, states[0], SPACE, states[0])
    word, text, found = np.empty(LONGEST_MADE + 1, np.int32), np.empty(about * _ROOM, np.int32), np.empty(2 * about)
    least, written, weights = 1 / about, text[:0], found[:0]
    # The number of words grows as the bound falls, by a power that differs from language to language.
    for _ in range(_TRIES):
        length = _walk(model, least, states, probabilities, word, text, found)
        count = int(np.count_nonzero(text[:length] == SPACE))
        if count < len(found) and length + LONGEST_MADE < len(text):
            written, weights = text[:length].copy(), found[:count].copy()
            if count > 0.7 * about:
                break
        # A long step could fall just short, and the costliest walk would then be made twice.
        lacking = about / max(1, count)
        least /= (lacking if lacking <= 10 else min(30, lacking / 8)) ** 1.1
    letters = np.array(list(map(ord, alphabet.symbols)), dtype="<u4")[written].tobytes().decode("utf-32-le")
    return dict(zip(letters.split(" "), weights.tolist(), strict=False))


@kernel
def _walk(
    model: LanguageModel,
    least: float,
    states: NDArray[np.int32],
    probabilities: Probabilities,
    word: NDArray[np.int32],
    text: NDArray[np.int32],
    found: Probabilities,
) -> int:
    """Go depth first through the prefixes whose probability is `least` or more.

    `states` and `probabilities` have a row for each length of `word`. This fills `text` with the words, each with its
    space, and `found` with their probabilities, and returns the length of the text.
    """
    depth = length = count = int64(0)
    predict(model, states[0], probabilities[0])
    word[0] = FIRST_LETTER - 1
    while depth >= 0 and count < len(found) and length + depth < len(text):
        if word[depth] + 1 == probabilities.shape[1]:
            depth -= 1
            continue
        word[depth] += 1
        symbol, probability = int64(word[depth]), probabilities[depth, word[depth]]
        if probability >= least and symbol == SPACE:
            for place in range(depth + 1):
                text[length + place] = word[place]
            found[count], length, count = probability, length + depth + 1, count + 1
        elif probability >= least and symbol >= FIRST_LETTER and depth < LONGEST_MADE:
            depth += 1
            advance(model, states[depth - 1], symbol, states[depth])
            predict(model, states[depth], probabilities[depth])
            word[depth] = SPACE - 1
            for following in range(probabilities.shape[1]):
                probabilities[depth, following] *= probability
    return length
