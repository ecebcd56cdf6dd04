"""Text spelled out as symbols, each with all that counting n-grams needs to know of its place."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import kernel
from morphkey.keyboard.alphabet import GAP, SPACE, Alphabet
from morphkey.keyboard.lm.fitting.tokens import Tokens
from morphkey.text.segmentation import Segmentation

CUT_STEPS = 255

# Places are visited in no order, so all that is known of one lies together, and four fit in a line of the cache.
PLACE = np.dtype(
    [
        ("frequency", np.float32),
        # Word parts are tapped in rare words, since common ones are offered whole. So those count most for cuts.
        ("rarity", np.float32),  # one over the word's count, or 0 at its last letter
        ("witness", np.int32),
        ("following", np.uint16),  # the next symbol
        ("cut", np.uint8),  # the probability that another morph begins with it, in CUT_STEPS
        ("analysed", np.bool_),
    ]
)


class Stream(NamedTuple):
    symbol: NDArray[np.uint16]
    places: NDArray[np.void]
    """A PLACE for each symbol."""


class Spelling(NamedTuple):
    """Every word type and its closing space, end to end."""

    symbol: NDArray[np.uint16]
    cut: NDArray[np.uint8]
    start: NDArray[np.int64]
    """Where each type begins, and last the end."""

    @classmethod
    def of(cls, types: list[str], alphabet: Alphabet, cuts: Mapping[str, Segmentation]) -> "Spelling":
        symbol = np.array(alphabet.encode(" ".join(types) + " "), dtype=np.uint16)
        start = np.cumsum([0, *(len(word) + 1 for word in types)])
        cut = bytearray(len(symbol))
        for word, at in zip(types, start.tolist(), strict=False):
            found = cuts.get(word, Segmentation(word))
            for end, probability in zip_longest(found.cuts, found.confidence, fillvalue=1):
                cut[at + end - 1] = round(probability * CUT_STEPS)
        return cls(symbol, np.frombuffer(cut, dtype=np.uint8), start)

    def spell(self, tokens: Tokens) -> Stream:
        each = np.zeros(len(tokens.token), dtype=PLACE)
        each["frequency"], each["witness"], each["analysed"] = tokens.frequency, tokens.witness, tokens.analysed
        each["rarity"] = 1 / np.bincount(tokens.token)[tokens.token]
        places = np.repeat(each, np.diff(self.start)[tokens.token])
        stream = Stream(np.empty(len(places), dtype=np.uint16), places)
        _fill_in_symbols(self, tokens.token, stream)
        return stream


@kernel
def _fill_in_symbols(spelling: Spelling, tokens: NDArray[np.int32], stream: Stream) -> None:
    """Fill `stream.symbol`, and those fields of the places that differ within a word."""
    at = 0
    for token in tokens:
        for source in range(spelling.start[token], spelling.start[token + 1]):
            symbol, place = spelling.symbol[source], stream.places[at]
            stream.symbol[at], place.cut, place.following = symbol, spelling.cut[source], GAP
            if at:
                stream.places[at - 1].following = symbol
                stream.places[at - 1].rarity *= symbol != SPACE
            at += 1
