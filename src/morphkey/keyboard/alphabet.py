"""Letters as small numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping

from morphkey.text import orthography

# Punctuation is spelled as a word of one symbol, and every word is followed by SPACE. A sentence begins with STOP.
# Nothing is counted across a GAP, which also stands for any letter that the alphabet lacks.
GAP, SPACE, STOP, PAUSE = range(4)
FIRST_LETTER = 4
MOST_SYMBOLS = 2048

_RESERVED = orthography.GAP + " " + orthography.STOP + orthography.PAUSE


class Alphabet:
    def __init__(self, letters: str) -> None:
        self.letters = letters
        self.symbols = _RESERVED + letters
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}

    @classmethod
    def of(cls, words: Mapping[str, int]) -> "Alphabet":
        """The letters of these words, commonest first."""
        counts: Counter[str] = Counter()
        for word, count in words.items():
            for letter in word:
                counts[letter] += count
        ranked = (letter for letter, _ in counts.most_common() if letter not in _RESERVED)
        return cls("".join(ranked)[: MOST_SYMBOLS - FIRST_LETTER])

    def __len__(self) -> int:
        return len(self.symbols)

    def encode(self, text: str) -> list[int]:
        return [self._numbers.get(letter, GAP) for letter in text]

    def decode(self, numbers: Iterable[int]) -> str:
        return "".join([self.symbols[number] for number in numbers])
