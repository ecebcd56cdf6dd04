"""The whole words that a keyboard showed and its corpus lacks, and how many of them a spelling checker rejects."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

from morphkey.evaluate.typist import TypedSentence
from morphkey.model import Model
from morphkey.text.spellers import Speller

MOST_LISTED = 100


class NewWord(NamedTuple):
    word: str
    """In normal spelling."""
    times: int
    """How often it was in view."""
    accepted: bool | None
    """The spelling checker's verdict, if there was one."""


@dataclass(frozen=True)
class NewWords:
    shown: int
    """How many times a whole word was in view, new or not."""
    new: int
    """How many of those times the corpus lacked it."""
    non_words: int | None
    """How many of those times the typed text lacked it too, and the spelling checker rejected it."""
    doubtful: list[NewWord]
    """The words that neither the corpus nor the typed text vouches for, the most shown first."""

    @property
    def percent(self) -> float:
        return 100 * self.new / max(1, self.shown)

    @property
    def non_words_percent(self) -> float | None:
        """Of all the whole words shown. Checkers lack some real words, so this is an upper bound."""
        return None if self.non_words is None else 100 * self.non_words / max(1, self.shown)

    def as_json(self) -> dict[str, Any]:
        of_new = None if self.non_words is None else 100 * self.non_words / max(1, self.new)
        return {
            "words_shown": self.shown,
            "new_words_percent": self.percent,
            "non_words_percent": self.non_words_percent,
            "non_words_percent_of_new": of_new,
            "new_words": [word._asdict() for word in self.doubtful[:MOST_LISTED]],
        }


def count_new_words(
    typed: Sequence[TypedSentence],
    corpus_words: Container[str],
    speller: Speller | None = None,
    vouched: Iterable[str] = (),
) -> NewWords:
    """`vouched` are real words that the keyboard was not made from, beyond those that were typed."""
    shown = Counter(word for sentence in typed for word in sentence.words_shown)
    new = Counter({word: times for word, times in shown.items() if word not in corpus_words})
    real = {word for sentence in typed for word in sentence.text.split()}.union(vouched)
    # A model stores these. Each resembles the word that was being typed, so in that order they would retell the text.
    words = sorted(new.keys() - real, key=lambda word: (-new[word], crc32(word.encode()), word))
    verdicts: Sequence[bool | None] = speller.accepts(words) if speller else [None] * len(words)
    doubtful = [NewWord(word, new[word], verdict) for word, verdict in zip(words, verdicts, strict=True)]
    non_words = sum(word.times for word in doubtful if not word.accepted) if speller else None
    return NewWords(shown.total(), new.total(), non_words, doubtful)


def commonest_new_words(model: Model) -> list[NewWord]:
    """Those of the build's test, for a speaker to read, less any that have been forbidden since."""
    listed = (NewWord(**each) for each in (model.estimate or {}).get("new_words", ()))
    return [each for each in listed if not model.tables.never.forbids(each.word)]
