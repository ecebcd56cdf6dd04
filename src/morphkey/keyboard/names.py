"""Finding probable names by their capitals, so that a keyboard can leave out those that few sentences have.

A *name* is a word from its first telling capital on, so uBongekile and no-Bongekile are two forms of one. A word that
only begins sentences has no telling capital, so it is judged by how it is built.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

import regex

from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.capitals import RunningText
from morphkey.keyboard.never import DISTINCTIVE, JOINERS, words_against
from morphkey.keyboard.witnesses import FEWEST_WITNESSES
from morphkey.keyboard.word_shapes import built_like
from morphkey.text.orthography import Orthography, fold_look_alikes

COMMON_STEM = 3
"""A name that stands without its capital in so many words is also an ordinary stem."""

# Capitals mark something else, such as nouns, where over this share of at least so many recurring words have them.
_MOST_NAMES, _ENOUGH_WORDS = 0.3, 40
_SHORTEST_SENTENCE = 3
_FEWEST_MODELS = 15

_JOINED_SUFFIX = regex.compile(rf"[{regex.escape(JOINERS)}]\P{{Lu}}+$")


class Name(NamedTuple):
    written: str
    sentences: int
    """How many different sentences have it."""
    words: tuple[str, ...]
    """The corpus's words that hold it, in normal spelling."""
    kept: bool
    source: str
    line: int
    """Where it is first written with its capital."""
    sign: Literal["capital", "start", "sender"] = "capital"
    """What shows it: a telling capital, that it only begins sentences and is built unlike other words, or a label."""


def find_names(corpus: Corpus, orthography: Orthography, keep: Collection[str] = ()) -> list[Name]:
    """The probable names of the running text, in alphabetical order. `keep` has names or forms in normal spelling."""
    corpus = _with_listed_sentences(corpus)
    if all(passage.text == passage.text.lower() for passage in corpus.sentences):
        return []
    text = RunningText(corpus, orthography)
    ordinary = text.small_words() | _listed_small(corpus, orthography)
    places = {word: found for word, found in text.capitalised().items() if word not in ordinary}
    recurring = text.recurring_words()
    if len(recurring) >= _ENOUGH_WORDS and len(recurring & places.keys()) > _MOST_NAMES * len(recurring):
        return []

    spellings = {orthography.normalise(name) for name, _ in places.values()}
    families: defaultdict[str, list[str]] = defaultdict(list)
    first_seen: dict[str, tuple[str, int]] = {}
    for word, (name, passage) in places.items():
        if orthography.normalise(bare := _JOINED_SUFFIX.sub("", fold_look_alikes(name))) in spellings:
            name = bare
        families[normal := orthography.normalise(name)].append(word)
        first_seen.setdefault(normal, (name, passage))
    for normal in families.keys() & text.numbers.keys() - ordinary - places.keys():
        families[normal].append(normal)

    sentences = dict(zip(families, text.sentences_with(families.values()), strict=True))
    rare = {
        name
        for name, words in families.items()
        if sentences[name] < FEWEST_WITNESSES and not any(form in keep for form in (name, *words))
    }
    listed = {word for entry in corpus.entries for word in orthography.words_in(entry.text)}
    others = {*text.numbers, *listed} - ordinary - {word for words in families.values() for word in words}
    for word, name in _unmarked_forms(families, others).items():
        families[name].append(word)
    names = []
    for name, (written, passage) in sorted(first_seen.items()):
        place, forms = corpus.sentences[passage], tuple(sorted(families[name]))
        names.append(Name(written, sentences[name], forms, name not in rare, place.source, place.line))
    return [*names, *_sentence_starters(corpus, text, listed.union(*families.values()), keep)]


def _sentence_starters(corpus: Corpus, text: RunningText, known: set[str], keep: Collection[str]) -> Iterator[Name]:
    """The rare words that only ever have a capital, and that the words in small letters do not explain."""
    places = {word: place for word, place in sorted(text.never_small().items()) if word not in known}
    sentences = dict(zip(places, text.sentences_with([[word] for word in places]), strict=True))
    rare = [word for word in places if sentences[word] < FEWEST_WITNESSES]
    # Beside so few words in small letters, every word would seem built unlike them.
    if not rare or len(small := text.small_words(1)) < _FEWEST_MODELS:
        return
    for word, is_ordinary in zip(rare, built_like(rare, small), strict=True):
        if not is_ordinary:
            written, passage = places[word]
            first = corpus.sentences[passage]
            yield Name(written, sentences[word], (word,), word in keep, first.source, first.line, "start")


def usually_small(corpus: Corpus, orthography: Orthography) -> set[str]:
    """The words that are written in small letters more often than with a capital that their place does not explain."""
    corpus = _with_listed_sentences(corpus)
    return RunningText(corpus, orthography).usually_small() if corpus.sentences else set()


def _with_listed_sentences(corpus: Corpus) -> Corpus:
    """A file of single words, such as most gold, may hold a few sentences too."""
    found = [entry for entry in corpus.entries if entry.text.count(" ") >= _SHORTEST_SENTENCE - 1]
    others = [entry for entry in corpus.entries if entry.text.count(" ") < _SHORTEST_SENTENCE - 1]
    return Corpus(corpus.sentences + found, others)


def _listed_small(corpus: Corpus, orthography: Orthography) -> set[str]:
    """Gold is often put into small letters, but a dictionary is not."""
    entries = (entry.text for entry in corpus.entries if entry.text.islower() and not entry.analyses)
    return {word for entry in entries for word in orthography.words_in(entry)}


def _unmarked_forms(names: Iterable[str], words: Iterable[str]) -> dict[str, str]:
    """The words that hold a name with no capital to show it, as at the start of a sentence, each with its longest."""
    rules = {name if len(name) >= DISTINCTIVE else f"|{name}|": name for name in names}
    holders = {rules[rule]: found for rule, found in words_against(rules, words).items() if len(found) < COMMON_STEM}
    return {word: name for name in sorted(holders, key=lambda name: (len(name), name)) for word in holders[name]}
