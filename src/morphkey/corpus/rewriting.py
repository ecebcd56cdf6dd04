"""Texts and passages in another script, word by word."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from morphkey.corpus.corpus import Passage
from morphkey.text.addresses import without_addresses
from morphkey.text.segmentation import Segmentation, cuts_between
from morphkey.text.syllabics import LANGUAGES, TABLES, is_syllabic
from morphkey.text.transliteration import Transliteration, respelled


class _Word(NamedTuple):
    start: int
    end: int
    converted: str


class Rewriter:
    """A word that does not convert whole stays as it is, and so does an address."""

    def __init__(self, table: Transliteration, mend: Callable[[str], str] = str) -> None:
        """`mend` corrects a word's spelling first."""
        self.table, self._mend = table, mend
        self._token = cache(self._rewrite_token)
        self._failures: dict[str, list[str]] = {}

    def text(self, text: str) -> str:
        return " ".join(map(self._token, text.split(" ")))

    def failures(self, text: str) -> list[str]:
        """The words that did not convert, in a text that has been rewritten."""
        return [word for token in text.split(" ") for word in self._failures.get(token, ())] if self._failures else []

    def passage(self, passage: Passage) -> Passage:
        """The cuts go along. Where the signs are syllables, the passage also keeps them as the letters had them."""
        if not passage.analyses:
            return passage._replace(text=self.text(passage.text), written=passage.text)
        words = list(self._words(passage.text))
        given = dict(reversed(passage.in_letters))

        def carry(word: Segmentation, converted: str) -> Segmentation:
            if word.word in given:
                return respelled(given[word.word], converted)
            return self.table.carry(respelled(word, self._mend(word.word))) or word

        rewritten = _with_words(passage, words, carry)._replace(written=passage.text)
        if not self.table.writes_syllables:
            return rewritten
        return rewritten._replace(in_letters=(*passage.in_letters, *_analyses_of(passage, words)))

    def read_in_letters(self, text: str, read: Callable[[str], Passage]) -> Passage:
        """The passage of a syllabic text whose morphs are given in letters. `read` analyses its alphabetic form."""
        spelled, words, shift = read(self.text(text)), [], 0
        for start, end, converted in self._words(text):
            words.append(_Word(start + shift, start + shift + len(converted), text[start:end]))
            shift += len(converted) - (end - start)
        return _with_words(spelled, words, self.table.carry_back)._replace(in_letters=_analyses_of(spelled, words))

    def _rewrite_token(self, token: str) -> str:
        return _replaced(token, list(self._words(token)))

    def _words(self, text: str) -> Iterator[_Word]:
        for found in self.table.find_words(without_addresses(text)):
            if (converted := self.table.convert(self._mend(found[0]))) is not None:
                yield _Word(*found.span(), converted)
            else:
                token = text[text.rfind(" ", 0, found.start()) + 1 :].partition(" ")[0]
                if found[0] not in (failed := self._failures.setdefault(token, [])):
                    failed.append(found[0])


def reader_of_signs(text: str, morphs: str, chosen: object) -> Rewriter | None:
    """What spells a syllabic text as its morphs are, if those are in letters. `chosen` may be a user's table."""
    if text.isascii() or not any(map(str.isalpha, morphs)):
        return None
    readers = map(Rewriter, _built_in_readers()) if is_syllabic(text) and not is_syllabic(morphs) else ()
    if isinstance(chosen, Transliteration) and chosen not in TABLES.values():
        own = _own_reader(chosen)
        if own and any(own.find_words(text)) and not any(own.find_words(morphs)):
            return Rewriter(own)
    return min(readers, key=lambda reader: Levenshtein.distance(reader.text(text), morphs.lower()), default=None)


@cache
def _built_in_readers() -> tuple[Transliteration, ...]:
    tables = [TABLES[f"{language}-Latn"] for language in LANGUAGES]
    return tuple(table.following(ways[0], way) for table in tables for ways in table.conventions for way in ways)


@lru_cache(maxsize=1)
def _own_reader(table: Transliteration) -> Transliteration | None:
    return (table.reversed() if table.writes_syllables else table) if table.changes_script else None


def _replaced(text: str, words: list[_Word]) -> str:
    pieces, done = [], 0
    for start, end, converted in words:
        pieces += [text[done:start], converted]
        done = end
    return "".join([*pieces, text[done:]])


def _with_words(passage: Passage, words: list[_Word], carry: Callable[[Segmentation, str], Segmentation]) -> Passage:
    text, analyses = _replaced(passage.text, words), []
    for cuts in passage.analyses:
        moved, done, shift = list[int](), 0, 0
        for start, end, converted in words:
            moved += [done + shift + cut - 1 for cut in cuts_between(cuts, done - 1, start + 1)]
            word = carry(Segmentation(passage.text[start:end], cuts_between(cuts, start, end)), converted)
            moved += [start + shift + cut for cut in word.cuts]
            done, shift = end, shift + len(converted) - (end - start)
        moved += [cut + shift for cut in cuts if cut >= done]
        analyses.append(tuple(cut for cut in dict.fromkeys(moved) if " " not in text[cut - 1 : cut + 1]))
    starts = [word.start for word in words]
    shifts = [0, *accumulate(len(converted) - (end - start) for start, end, converted in words)]
    unanalysed = tuple(offset + shifts[bisect_left(starts, offset)] for offset in passage.unanalysed)
    return passage._replace(text=text, analyses=tuple(dict.fromkeys(analyses)), unanalysed=unanalysed, in_letters=())


def _analyses_of(passage: Passage, words: list[_Word]) -> tuple[tuple[str, Segmentation], ...]:
    """Each analysis of each analysed word, after the word's other spelling."""
    unanalysed = set(passage.unanalysed)
    return tuple(
        (converted, Segmentation(passage.text[start:end], inside))
        for start, end, converted in words
        if passage.text.rfind(" ", 0, start) + 1 not in unanalysed
        for inside in dict.fromkeys(cuts_between(cuts, start, end) for cuts in passage.analyses)
    )
