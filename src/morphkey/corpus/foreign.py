"""Finding lines in another language."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from morphkey.corpus.corpus import Passage
from morphkey.corpus.look_alikes import main_script
from morphkey.corpus.word_index import WordIndex
from morphkey.text.transliteration import script

# Translations may be half of a file, and then are no outliers. These are their usual languages.
_FUNCTION_WORDS = {
    "English": "the and of that with this was were they have from which his her for you are not is to it he she we",
    "Spanish": "que los las del por con una para como pero fue muy cuando está el y en es se de la",
    "French": "les des est une dans pour qui que avec sont pas vous nous elle du et il le de la",
    "Portuguese": "que não uma com para dos das foi ele ela são muito os em é de",
    "Indonesian": "yang dan dengan untuk tidak dari itu ini mereka saya akan sudah",
    "Russian": "что это как был была было они она его для при или все не на он и в с я мы",
}
_FEWEST_WORDS, _FEWEST_LETTERS = 3, 15

Line = list[str]


def foreign_lines(sentences: Sequence[Passage], vocabulary: WordIndex) -> list[Passage]:
    judged = [passage for passage in sentences if passage.text.count(" ") >= _FEWEST_WORDS - 1]
    if not judged or not vocabulary.counts:
        return []
    lines = [passage.text.split() for passage in judged]
    places = {*_by_script(lines, vocabulary), *_by_function_words(lines, vocabulary), *_by_spelling(lines, vocabulary)}
    return [judged[place] for place in sorted(places)]


def _by_script(lines: list[Line], vocabulary: WordIndex) -> Iterator[int]:
    main = main_script(vocabulary.letters)
    own = {letter for letter in vocabulary.letters if script(letter) == main}
    strange = {token for token, words in vocabulary.words_of.items() if words and own.isdisjoint(words[0])}
    for place, line in enumerate(lines):
        if not strange.isdisjoint(line) and sum(token in strange for token in line) > 0.6 * len(line):
            yield place


def _by_function_words(lines: list[Line], vocabulary: WordIndex) -> list[int]:
    lists = [set(words.split()) for words in _FUNCTION_WORDS.values()]
    listed = set.union(*lists)
    common = {token: words[0] for token, words in vocabulary.words_of.items() if words and words[0] in listed}
    held = {
        place: {common[token] for token in line if token in common}
        for place, line in enumerate(lines)
        if not common.keys().isdisjoint(line)
    }
    uses = Counter(word for words in held.values() for word in words)
    found = []
    for language in lists:
        together = {place: shared for place, words in held.items() if len(shared := words & language) > 1}
        # A word that mostly comes without the others is the corpus's own, and only looks the same.
        accompanied = Counter(word for words in together.values() for word in words)
        telling = {word for word, count in accompanied.items() if count >= 0.3 * uses[word]}
        places = [
            place
            for place, words in together.items()
            if len(sure := words & telling) >= max(2, min(4, len(lines[place]) / 5)) and max(map(len, sure)) > 2
        ]
        if len(places) > 0.6 * len(lines):
            return []
        found += places
    return found


def _by_spelling(lines: list[Line], vocabulary: WordIndex) -> Iterator[int]:
    """Lines made of rare words whose letters follow each other far more surprisingly than is usual."""
    words = list(vocabulary.counts)
    rates = _bits_a_letter(words)
    usual = np.median(rates)
    limit = usual + max(1.0, 3 * np.median(np.abs(rates - usual)))
    rare = max(5, vocabulary.counts.total() / 5000)
    odd = {word for index in np.flatnonzero(rates > limit) if vocabulary.counts[word := words[index]] <= rare}
    odd_tokens = {token for token, found in vocabulary.words_of.items() if found and found[0] in odd}
    for place, line in enumerate(lines):
        if not odd_tokens.isdisjoint(line):
            # Names are foreign in any language, so they are left out.
            plain = {token.lower(): token for token in line if token is line[0] or not token.istitle()}.values()
            strange = [token for token in plain if token in odd_tokens]
            letters = sum(map(len, strange))
            if len(strange) >= _FEWEST_WORDS and letters >= max(_FEWEST_LETTERS, 0.7 * sum(map(len, plain))):
                yield place


def _bits_a_letter(words: list[str]) -> NDArray[np.float64]:
    """What each word costs under a model of letter pairs and triples in which no use counts for itself."""
    points = np.frombuffer(("\n\n" + "\n".join(words) + "\n").encode("utf-32-le"), dtype=np.uint32)
    # Rare letters share a number if there are very many, which bounds the tables.
    codes = (np.cumsum(np.bincount(points) > 0, dtype=np.int64) % 128)[points]
    letter, before, earlier = codes[2:], codes[1:-1], np.where(codes[1:-1] == codes[0], 0, codes[:-2])

    def others(keys: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.bincount(keys)[keys] - 1

    chance = (others(letter) + 0.1) / len(letter)
    for context in (before, earlier << 7 | before):
        chance = (others(context << 7 | letter) + 5 * chance) / (others(context) + 5)
    sizes = np.array([len(word) + 1 for word in words])
    return np.add.reduceat(-np.log2(chance), np.cumsum(sizes) - sizes) / sizes
