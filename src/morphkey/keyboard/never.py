"""What a keyboard must never offer."""

from collections.abc import Iterable


class NeverList:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)

    def forbids(self, word: str) -> bool:
        """Whether a whole word, in normal spelling, may be neither offered nor learned."""
        return word in self._words

    def forbids_prefix(self, text: str) -> bool:
        """Whether a word part that ends here may not be offered."""
        return text in self._words
