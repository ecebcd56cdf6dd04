"""The words of a corpus in normal spelling, with where each is first seen."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from morphkey.corpus.corpus import Passage
from morphkey.text.breaks import split_at_spaces
from morphkey.text.orthography import Orthography, count_tokens


class WordIndex:
    """Each distinct token is parsed once, which is what makes the checks quick."""

    def __init__(self, passages: Iterable[Passage], orthography: Orthography) -> None:
        self.passages = list(passages)
        tokens = count_tokens(passage.text for passage in self.passages)
        self.words_of = {token: tuple(orthography.words_in(token)) for token in tokens}
        self.counts: Counter[str] = Counter()
        for words, count in zip(self.words_of.values(), tokens.values(), strict=True):
            for word in words:
                self.counts[word] = self.counts.get(word, 0) + count

    @cached_property
    def letters(self) -> Counter[str]:
        """How often each letter stands in the distinct words."""
        return Counter("".join(self.counts))

    def holding(self, spelling: str) -> list[str]:
        return [word for word in self.counts if spelling in word]

    def first_place(self, word: str) -> Passage:
        # Tokens are kept in the order of their first use.
        token = next(token for token, words in self.words_of.items() if word in words)
        return next(
            passage for passage in self.passages if token in passage.text and token in split_at_spaces(passage.text)
        )
