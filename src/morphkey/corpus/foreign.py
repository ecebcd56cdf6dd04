"""Finding lines in another language."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from morphkey.corpus.corpus import Passage
from morphkey.corpus.look_alikes import main_script
from morphkey.corpus.major_languages import common_words, major_chance
from morphkey.corpus.spelling import Spelling
from morphkey.corpus.word_index import WordIndex
from morphkey.text.transliteration import script

LIKELY, POSSIBLE = 0.6, 0.35
"""The share of a line's words that must be a major language's: to leave it out unseen, and to ask about it."""

_FEWEST_WORDS, _FEWEST_LETTERS = 3, 15
_FEWEST_MAJOR_LETTERS = 5


def foreign_lines(sentences: Sequence[Passage], vocabulary: WordIndex, least: float = LIKELY) -> list[Passage]:
    """Those in a major language, in another script, or spelled far unlike the rest."""
    if not sentences or not vocabulary.counts:
        return []
    main = main_script(vocabulary.letters)
    own = {letter for letter in vocabulary.letters if script(letter) == main}
    other_script = set(_tokens_whose_word(own.isdisjoint, vocabulary))
    odd = set(_tokens_whose_word(_oddly_spelled(vocabulary).__contains__, vocabulary))
    languages = [{word: common[word] for word in vocabulary.counts.keys() & common.keys()} for common in common_words()]
    likely = {word for language in languages for word in language if major_chance(word, language[word]) > POSSIBLE}
    major = _tokens_whose_word(likely.__contains__, vocabulary)
    suspects = {*other_script, *odd, *major}
    places, held = set[int](), dict[int, list[str]]()
    for place, passage in enumerate(sentences):
        line = passage.text.split()
        if not (found := [token for token in line if token in suspects]):
            continue
        is_in_other_script = sum(token in other_script for token in found) > 0.6 * len(line)
        if len(found) > 1 and len(line) >= _FEWEST_WORDS and (is_in_other_script or _is_odd(line, odd)):
            places.add(place)
        elif sum(token in major for token in found) > POSSIBLE * len(line):
            held[place] = [word for token in _without_names(line) for word in vocabulary.words_of.get(token, ())]
    for language in languages:
        places.update(_in_major_language(language, held, len(sentences), vocabulary.counts, least))
    return [sentences[place] for place in sorted(places)]


def _tokens_whose_word(holds: Callable[[str], bool], vocabulary: WordIndex) -> dict[str, str]:
    return {token: words[0] for token, words in vocabulary.words_of.items() if words and holds(words[0])}


def _in_major_language(
    language: dict[str, float], held: dict[int, list[str]], lines: int, counts: Counter[str], least: float
) -> list[int]:
    """Translations may be half of a file, and then are no outliers. But a whole corpus may be in a major language."""
    none = Counter[str]()
    suspects = [place for place, words in held.items() if _major_share(words, language, none, 1) > POSSIBLE]
    if len(suspects) > 0.8 * lines:
        return []
    # A word that is common in the other lines is the corpus's own, and only looks the same.
    in_suspects = Counter(word for place in suspects for word in held[place])
    own = Counter({word: counts[word] - uses for word, uses in in_suspects.items()})
    total = max(1000, counts.total() - in_suspects.total())
    return [place for place in suspects if _major_share(held[place], language, own, total) > least]


def _major_share(words: list[str], language: dict[str, float], own: Counter[str], total: int) -> float:
    """A lone word shows little, so each line counts as having part of one more."""
    known = [word for word in words if word in language]
    if sum(map(len, known)) < _FEWEST_MAJOR_LETTERS:
        return 0.0
    return sum(major_chance(word, language[word], own[word] / total) for word in known) / max(1.9, len(words))


def _without_names(line: list[str]) -> list[str]:
    """They are foreign in any language. A title has capitals all through."""
    plain = [token for place, token in enumerate(line) if not place or not token.istitle()]
    return plain if len(plain) > 1 or line[-1][-1] in ".,;" else line


def _is_odd(line: list[str], odd: set[str]) -> bool:
    """Whether a line is made of oddly spelled tokens."""
    if sum(token in odd for token in line) < _FEWEST_WORDS:
        return False
    plain = {token.lower(): token for place, token in enumerate(line) if not place or not token.istitle()}.values()
    strange = [token for token in plain if token in odd]
    letters = sum(map(len, strange))
    return len(strange) >= _FEWEST_WORDS and letters >= max(_FEWEST_LETTERS, 0.7 * sum(map(len, plain)))


def _oddly_spelled(vocabulary: WordIndex) -> set[str]:
    """The rare words whose letters follow each other far more surprisingly than is usual."""
    words = list(vocabulary.counts)
    rates = Spelling(words).own_bits
    usual = np.median(rates)
    limit = usual + max(1.0, 3 * np.median(np.abs(rates - usual)))
    rare = max(5, vocabulary.counts.total() / 5000)
    return {word for index in np.flatnonzero(rates > limit) if vocabulary.counts[word := words[index]] <= rare}
