"""What a labeller learns from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morphkey.corpus.corpus import Passage
from morphkey.text.labels import Morpheme
from morphkey.text.orthography import Orthography


class Example(NamedTuple):
    """One use of a word in the gold."""

    word: str
    morphemes: tuple[Morpheme, ...]
    opens: bool = True
    """Whether it is the first of its sentence, or stands alone."""


class LabelData(NamedTuple):
    sentences: Sequence[Passage]
    words: Sequence[Example]
    """Those whose neighbours are unknown, or must not be learned."""
    dictionary: Sequence[Morpheme]


def labelled_words(passage: Passage, orthography: Orthography) -> Iterator[tuple[str, tuple[Morpheme, ...]]]:
    """Each word of the passage as written, with its morphemes if the gold gives them."""
    given_for: dict[int, list[tuple[Morpheme, ...]]] = {}
    for token, morphemes in passage.morphemes:
        given_for.setdefault(token, []).append(morphemes)
    found_in: dict[int, list[str]] = {}
    token = done = 0
    for found in orthography.find_words(passage.text):
        token += passage.text.count(" ", done, done := found.start())
        found_in.setdefault(token, []).append(found[0])
    for token, words in found_in.items():
        analyses = given_for.get(token, [])
        yield from zip(words, analyses if len(analyses) == len(words) else [()] * len(words), strict=True)
