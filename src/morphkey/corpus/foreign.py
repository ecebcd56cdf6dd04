"""Finding lines in another language."""

from collections import Counter
from collections.abc import Callable, Sequence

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
_LANGUAGES = [set(words.split()) for words in _FUNCTION_WORDS.values()]
_FEWEST_WORDS, _FEWEST_LETTERS = 3, 15
_LETTER_BITS = 7


def foreign_lines(sentences: Sequence[Passage], vocabulary: WordIndex) -> list[Passage]:
    judged = [passage for passage in sentences if passage.text.count(" ") >= _FEWEST_WORDS - 1]
    if not judged or not vocabulary.counts:
        return []
    main = main_script(vocabulary.letters)
    own = {letter for letter in vocabulary.letters if script(letter) == main}
    other_script = set(_tokens_whose_word(own.isdisjoint, vocabulary))
    odd = set(_tokens_whose_word(_oddly_spelled(vocabulary).__contains__, vocabulary))
    function_words = _tokens_whose_word(set.union(*_LANGUAGES).__contains__, vocabulary)
    suspects = {*other_script, *odd, *function_words}
    places, held = set[int](), dict[int, set[str]]()
    for place, passage in enumerate(judged):
        line = passage.text.split()
        if not (found := [token for token in line if token in suspects]):
            continue
        if len(found) > 1 and (sum(token in other_script for token in found) > 0.6 * len(line) or _is_odd(line, odd)):
            places.add(place)
        if words := {function_words[token] for token in found if token in function_words}:
            held[place] = words
    return [judged[place] for place in sorted(places.union(_by_function_words(judged, held)))]


def _tokens_whose_word(holds: Callable[[str], bool], vocabulary: WordIndex) -> dict[str, str]:
    return {token: words[0] for token, words in vocabulary.words_of.items() if words and holds(words[0])}


def _by_function_words(lines: Sequence[Passage], held: dict[int, set[str]]) -> list[int]:
    """`held` has the function words of each line that has any, by its place."""
    uses = Counter(word for words in held.values() for word in words)
    found = []
    for language in _LANGUAGES:
        together = {place: shared for place, words in held.items() if len(shared := words & language) > 1}
        # A word that mostly comes without the others is the corpus's own, and only looks the same.
        accompanied = Counter(word for words in together.values() for word in words)
        telling = {word for word, count in accompanied.items() if count >= 0.3 * uses[word]}
        places = [
            place
            for place, words in together.items()
            if len(sure := words & telling) >= max(2, min(4, len(lines[place].text.split()) / 5))
            and max(map(len, sure)) > 2
        ]
        if len(places) > 0.6 * len(lines):
            return []
        found += places
    return found


def _is_odd(line: list[str], odd: set[str]) -> bool:
    """Whether a line is made of oddly spelled tokens. Names are foreign in any language, so they are left out."""
    if sum(token in odd for token in line) < _FEWEST_WORDS:
        return False
    plain = {token.lower(): token for place, token in enumerate(line) if not place or not token.istitle()}.values()
    strange = [token for token in plain if token in odd]
    letters = sum(map(len, strange))
    return len(strange) >= _FEWEST_WORDS and letters >= max(_FEWEST_LETTERS, 0.7 * sum(map(len, plain)))


def _oddly_spelled(vocabulary: WordIndex) -> set[str]:
    """The rare words whose letters follow each other far more surprisingly than is usual."""
    words = list(vocabulary.counts)
    rates = _bits_a_letter(words, sorted(map(ord, ["\n", *vocabulary.letters])))
    usual = np.median(rates)
    limit = usual + max(1.0, 3 * np.median(np.abs(rates - usual)))
    rare = max(5, vocabulary.counts.total() / 5000)
    return {word for index in np.flatnonzero(rates > limit) if vocabulary.counts[word := words[index]] <= rare}


def _bits_a_letter(words: list[str], alphabet: list[int]) -> NDArray[np.float64]:
    """What each word costs under a model of letter pairs and triples in which no use counts for itself."""
    size = 2**_LETTER_BITS
    # Rare letters share a number if there are very many, which bounds the tables.
    codes = np.zeros(alphabet[-1] + 1, np.int32)
    codes[alphabet] = np.arange(1, len(alphabet) + 1) % size
    triples = _triples(words, codes)
    seen, counts = np.unique(triples, return_counts=True)

    def others(contexts: NDArray[np.int32]) -> NDArray[np.floating]:
        return np.bincount(contexts, counts)[contexts] - 1.0

    letter, pair = seen % size, seen % size**2
    probability = (others(letter) + 0.1) / counts.sum()
    for ngram in (pair, seen):
        probability = (others(ngram) + 5 * probability) / (others(ngram // size) + 5)
    bits = np.zeros(seen[-1] + 1)
    bits[seen] = -np.log2(probability)
    lengths = np.array([len(word) + 1 for word in words])
    return np.add.reduceat(bits[triples], np.cumsum(lengths) - lengths) / lengths


def _triples(words: list[str], codes: NDArray[np.int32]) -> NDArray[np.int32]:
    """Each letter and each word's end, in one number with the two letters before it in its word."""
    coded = codes[np.frombuffer(("\n\n" + "\n".join(words) + "\n").encode("utf-32-le"), dtype=np.uint32)]
    earlier = np.where(coded[1:-1] == coded[0], 0, coded[:-2])
    return (earlier << _LETTER_BITS | coded[1:-1]) << _LETTER_BITS | coded[2:]
