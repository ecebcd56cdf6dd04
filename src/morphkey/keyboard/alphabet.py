"""Letters as small numbers."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from morphkey.text import orthography
from morphkey.text.orthography import GRAPHEME, count_letters

# Punctuation is spelled as a word of one symbol, and every word is followed by SPACE. A sentence begins with STOP.
# Nothing is counted across a GAP, which also stands for any letter that the alphabet lacks.
GAP, SPACE, STOP, PAUSE = range(4)
FIRST_LETTER = 4
MOST_SYMBOLS = 2048
MOST_LETTERS = MOST_SYMBOLS - FIRST_LETTER

_RESERVED = orthography.GAP + " " + orthography.STOP + orthography.PAUSE


def letters_by_frequency(words: Mapping[str, int]) -> str:
    """Equally common letters stay in the order of their first use."""
    letters = (letter for letter in dict.fromkeys("".join(words)) if letter not in _RESERVED)
    return "".join(sorted(letters, key=count_letters(words).__getitem__, reverse=True))


class Alphabet:
    def __init__(self, letters: str) -> None:
        self.letters = letters
        self.symbols = _RESERVED + letters
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}

    @classmethod
    def of(cls, words: Mapping[str, int]) -> "Alphabet":
        """The letters of these words, commonest first."""
        return cls(letters_by_frequency(words)[:MOST_LETTERS])

    def __len__(self) -> int:
        return len(self.symbols)

    def encode(self, text: str) -> list[int]:
        return list(map(self._numbers.get, text, repeat(GAP)))

    def encode_array(self, text: str) -> NDArray[np.int64]:
        """As the kernels take it."""
        return np.array(self.encode(text), dtype=np.int64)

    def decode(self, numbers: Iterable[int]) -> str:
        return "".join([self.symbols[number] for number in numbers])

    def extended(self, text: str) -> "Alphabet":
        """This alphabet, then any letters of the text that it lacks."""
        new = "".join(letter for letter in dict.fromkeys(text) if letter not in self._numbers)
        return Alphabet((self.letters + new)[:MOST_LETTERS]) if new else self

    @cached_property
    def joins(self) -> NDArray[np.bool_]:
        """Whether each symbol belongs to the grapheme before it."""
        return np.array([len(GRAPHEME.findall("a" + symbol)) == 1 for symbol in self.symbols])
