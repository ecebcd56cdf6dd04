"""How much a column, a tier or a line looks like the language that a keyboard is for.

Nothing is known of that language, so `score` goes by what it is not: a major language, a tag, a number or a constant.
Where several things pass, the job's other texts say how the language is spelled.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, TypeVar

import regex

from morphkey.corpus.corpus import Corpus
from morphkey.corpus.major_languages import common_words, frequencies, major_chance
from morphkey.text.sampling import share, spread

if TYPE_CHECKING:
    from morphkey.corpus.spelling import Spelling

Key = TypeVar("Key")

PASSING = 0.5
_PASSING_BY_NAME = 0.45

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’][\p{L}\p{M}]+)*")
# Addresses, files' names, persons such as 1sg, and markup.
_NO_WORD = regex.compile(r"(?m)(?<!\S)\S*(?:://|@\w|\w\.[a-z]\w\w$)\S*|\b\d(?:sg|pl|du|[spd])\b|</?\w[^<>]*>")
_LETTERS = regex.compile(r"[\p{L}\p{M}'’\s]+")
_SAMPLED_CELLS, _SAMPLED_CHARACTERS, _SAMPLED_WORDS = 300, 200, 5000
_FEWEST_KNOWN_WORDS, _ENOUGH_WORDS = 10, 50


def words_in(cells: Sequence[str]) -> list[str]:
    """Those of a sample of the cells, in small letters."""
    return _WORD.findall(_NO_WORD.sub(" ", _sample(cells)).lower())


def score(cells: Sequence[str]) -> float:
    """From 0 to 1. It is over PASSING for words and sentences of any language but the major ones."""
    text = _sample(cells)
    rows, written = text.count("\n") + 1, _WORD.findall(worded := _NO_WORD.sub(" ", text))
    if not written or (len(cells) > 1 and len(set(cells)) == 1):
        return 0.0
    counts = Counter(written)
    words = [word.lower() for word in written if not _is_tag(word, counts[word])]
    in_words = sum(map(len, _LETTERS.findall(worded))) / len(text)
    # Tags and names come back all the time, and few letters spell them all.
    variety = sum(map(len, counts)) / (2.5 * rows)
    return min(1, variety) * min(1, in_words / 0.8) * len(words) / len(written) * (1 - major_share(words))


def major_share(words: Sequence[str]) -> float:
    """About how many of these words are one major language's, from 0 to 1."""
    counts = Counter(words)
    shares = (
        sum(count * major_chance(word, language[word]) for word, count in counts.items() if word in language)
        for language in frequencies()
    )
    return max(shares) / len(words) if words else 0.0


def may_be_major(words: Sequence[str]) -> bool:
    """A cheap test, which spares a plain text the loading of rare words."""
    return any(share(words, language.__contains__) > PASSING for language in common_words())


def is_major(text: str) -> bool:
    return major_share(words_in([text])) > PASSING


def spelling_of(words: Iterable[str]) -> "Spelling":
    from morphkey.corpus.spelling import Spelling

    return Spelling(words)


class Language:
    """What is known of the language: the files of a job that left nothing to choose. Their order does not matter."""

    def __init__(self, texts: Sequence[Corpus] = (), is_second: bool = False) -> None:
        """A second language, which people write beside their own, is most likely a major one."""
        self._texts, self._is_second = texts, is_second

    @cached_property
    def spelling(self) -> "Spelling | None":
        """None if there are too few words to go by. A text in a major language says nothing."""
        words = set[str]()
        for text in self._texts:
            for passages in (text.sentences, text.entries):
                own = words_in([passage.text for passage in spread(passages, _SAMPLED_CELLS)])
                words.update(own if major_share(own) < PASSING else ())
        return spelling_of(spread(sorted(words), _SAMPLED_WORDS)) if len(words) >= _FEWEST_KNOWN_WORDS else None

    def passing(self, samples: Mapping[Key, Sequence[str]], named: Collection[Key] = ()) -> list[Key]:
        """Those that may be the language.

        One that scores far under the best is a mixture, such as a gloss line, unless it is `named` as text.
        """
        if self._is_second and (major := [key for key in samples if major_share(words_in(samples[key])) > PASSING]):
            return major
        scores = {key: score(cells) for key, cells in samples.items()}
        least = max(PASSING, 0.7 * max(scores.values(), default=0))
        return [key for key in samples if scores[key] >= (_PASSING_BY_NAME if key in named else least)]

    def nearest(self, samples: Mapping[Key, Sequence[str]]) -> list[Key]:
        """Those that are spelled most like the other texts, or all if there are none."""
        if len(samples) < 2 or not self.spelling:
            return list(samples)
        words = {key: list(set(words_in(cells))) for key, cells in samples.items()}
        strangeness = {key: self.spelling.strangeness(words[key]) for key in samples}
        least = max(0, min(strangeness.values()))
        # The forms of one column have one ending, which the texts may lack.
        return [key for key in samples if strangeness[key] < least + 2 * _margin(words[key])]

    def spells(self, ours: Sequence[str], theirs: Sequence[str], are_kin: bool) -> bool:
        """Whether some cells are spelled as those are that are taken for the language, or as the other texts."""
        own, other = set(words_in(ours)), list(set(words_in(theirs)))
        spellings = [each for each in (spelling_of(own), self.spelling) if each and len(each) >= _ENOUGH_WORDS]
        if are_kin and spellings:
            # A phonetic transcription is akin to its word too.
            letters = set("".join(own)).union(*(spelling.letters for spelling in spellings))
            return share("".join(other), letters.__contains__) > 0.95
        return are_kin or any(spelling.strangeness(other) < _margin(other) for spelling in spellings)

    def among(self, samples: Mapping[Key, Sequence[str]], named: Collection[Key] = ()) -> list[Key]:
        return self.nearest({key: samples[key] for key in self.passing(samples, named)})


def _is_tag(word: str, uses: int) -> bool:
    """Some languages are written in capitals, but their words are longer, and seldom come back."""
    return word.isascii() and word.isupper() and (uses > 1 or 1 < len(word) <= 3)


def _margin(words: Sequence[str]) -> float:
    """How many bits more a letter may cost by chance, in so many words of the same language."""
    return 0.4 + 2 / sqrt(max(1, len(words)))


def _sample(cells: Sequence[str]) -> str:
    return "\n".join(cell[:_SAMPLED_CHARACTERS] for cell in spread(cells, _SAMPLED_CELLS))
