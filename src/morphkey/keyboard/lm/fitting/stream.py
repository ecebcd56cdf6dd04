"""Text as symbols, with all that counting n-grams needs to know of each.

Only the word types are spelled out. A *place* in the text is a token's number times STRIDE, plus an offset in it.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import kernel
from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import GAP, SPACE, Alphabet
from morphkey.keyboard.lm.fitting.tokens import MARKS, Tokens

STRIDE = 128
"""More than the symbols of the longest word."""

# Places are visited in no order, so what is known of one lies together in memory.
LETTER = np.dtype(
    [
        ("cut", np.float32),  # the probability that another morph of the word begins after it
        ("symbol", np.uint16),
        ("following", np.uint16),
    ]
)
TOKEN = np.dtype(
    [
        ("frequency", np.float32),  # nothing if it is only a witness
        ("rarity", np.float32),  # one over the count of its type
        ("witness", np.int32),
        ("spelling", np.int32),  # where its type begins among the letters
        ("position", np.int32),  # how many symbols come before it
        ("following", np.uint16),  # the next token's first symbol
        ("public", np.bool_),
    ],
    align=True,
)

Places = NDArray[np.unsignedinteger]
Boundaries = Callable[[Sequence[str]], Iterable[NDArray[np.floating]]]
"""For each word, the probability that a morph ends after each letter but its last."""

_BATCH_WORDS = 8192


class Stream(NamedTuple):
    tokens: NDArray[np.void]
    letters: NDArray[np.void]
    """Those of the Spelling."""
    size: int
    """The number of symbols."""

    def spelled_out(self) -> tuple[Places, NDArray[np.uint16]]:
        """Every place in order, and its symbol."""
        kind = np.promote_types(np.min_scalar_type(len(self.tokens) * STRIDE), np.uint32)
        _spell_out(self, places := np.empty(self.size, kind), symbols := np.empty(self.size, np.uint16))
        return places, symbols


class Spelling(NamedTuple):
    letters: NDArray[np.void]
    """Every word type and its closing space, end to end."""
    start: NDArray[np.int64]
    """Where each type begins, and last the end."""

    @classmethod
    def of(
        cls,
        types: list[str],
        alphabet: Alphabet,
        boundaries: Boundaries,
        meter: Meter = UNMETERED,
        uncut: Container[str] = (),
    ) -> "Spelling":
        start = np.cumsum([0, *(len(word) + 1 for word in types)])
        letters = np.zeros(start[-1], dtype=LETTER)
        letters["symbol"] = alphabet.encode(" ".join(types) + " ")
        letters["following"], cut = np.roll(letters["symbol"], -1), letters["cut"]
        wanted = {
            word: at for word, at in zip(types, start.tolist(), strict=False) if word not in MARKS and word not in uncut
        }
        found = chain.from_iterable(map(boundaries, meter.batches(list(wanted), _BATCH_WORDS)))
        for at, probabilities in zip(wanted.values(), found, strict=True):
            cut[at : at + len(probabilities)] = probabilities
        return cls(letters, start)

    def without_cuts(self) -> "Spelling":
        letters = self.letters.copy()
        letters["cut"] = 0
        return Spelling(letters, self.start)

    def symbols(self, tokens: Tokens) -> NDArray[np.int64]:
        return self.spell(tokens).spelled_out()[1].astype(np.int64)

    def spell(self, tokens: Tokens) -> Stream:
        each, lengths = np.empty(len(tokens.token), dtype=TOKEN), np.diff(self.start).astype(np.int32)[tokens.token]
        each["frequency"], each["witness"] = tokens.frequency * tokens.counted, tokens.witness
        each["public"] = ~tokens.private
        each["rarity"] = tokens.counted / np.maximum(np.bincount(tokens.token, tokens.counted), 1)[tokens.token]
        each["spelling"], each["position"] = self.start[tokens.token], np.cumsum(lengths) - lengths
        each["following"] = np.append(self.letters["symbol"][each["spelling"][1:]], GAP)
        return Stream(each, self.letters, int(lengths.sum()))


@kernel
def _spell_out(stream: Stream, places: Places, symbols: NDArray[np.uint16]) -> None:
    for number, token in enumerate(stream.tokens):
        for offset in range(STRIDE):
            symbol = stream.letters[token.spelling + offset].symbol
            places[token.position + offset], symbols[token.position + offset] = number * STRIDE + offset, symbol
            if symbol == SPACE:
                break
