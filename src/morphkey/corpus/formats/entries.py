"""A dictionary's entries: which are words, which are seeds, and what in them is neither."""

import re
from collections.abc import Sequence

import regex

from morphkey.corpus.collector import Collector
from morphkey.corpus.corpus import Passage
from morphkey.corpus.formats.seeds import add_lexeme, add_meaning
from morphkey.corpus.morphs import ZERO_MORPHS, has_letters
from morphkey.text.sampling import share, spread

_SAMPLE = 2000
_HOMOGRAPH_NUMBER = regex.compile(r"(?<=[\p{L}\p{M}'’-])(?:[ _#.]?[1-9¹²³⁴-⁹₁-₉]| ?\([1-9]\)| (?:I{1,3}|IV))$")
_INNER_DIGIT = regex.compile(r"\p{N}(?=\p{L})")
_REMARK = re.compile(r" (?:\([^()]*\)|\[[^\[\]]*\]|“[^“”]*”|\"[^\"]*\"|‘[^‘]*’$)")
_BETWEEN_VARIANTS = re.compile(r"[,;] | [/~;=] |(?<=\w{3})[/;](?=\w{3})|/(?=-)|(?<=-)/")
_SENTENCE_END = (".", "!", "?")


def are_entries(texts: Sequence[str]) -> bool:
    """Whether these are mostly lone words, once their numbers, remarks and variants are taken off."""
    firsts = [_forms(text)[0] for text in spread(texts, _SAMPLE)]
    return (
        share(firsts, lambda form: " " not in _HOMOGRAPH_NUMBER.sub("", form) and form[-1:] not in _SENTENCE_END) > 0.6
    )


def add_entries(entries: Sequence[Passage], collector: Collector) -> None:
    """Each gives its forms: as seeds if a hyphen shows them to be bound, and otherwise as words."""
    letters = digits_that_are_letters([entry.text for entry in entries])
    for entry in entries:
        if entry.text.isalpha() and entry.text not in ZERO_MORPHS:
            collector.corpus.entries.append(entry)
            continue
        for form in filter(has_letters, _forms(entry.text)):
            add_lexeme(without_number(form, letters), "", collector, entry.line, entry.frequency)


def add_meanings(glossed: Sequence[tuple[str, str]], collector: Collector) -> None:
    """Keep the gloss of each headword, for each of its variants."""
    letters = digits_that_are_letters([headword for headword, _ in glossed])
    for headword, gloss in glossed:
        for form in _forms(headword):
            add_meaning(without_number(form, letters), gloss, collector)


def digits_that_are_letters(headwords: Sequence[str]) -> set[str]:
    """Those that words have inside them too, as 7 for a glottal stop. Where most words end in one, they are tones."""
    sample = spread(headwords, _SAMPLE)
    inner = [digit for word in sample for digit in _INNER_DIGIT.findall(word)]
    if share(sample, lambda word: word[-1:].isdigit()) > 0.7 or len(inner) > 0.3 * len(sample):
        return {char for word in headwords for char in word if char.isdigit()}
    return {digit for digit in set(inner) if inner.count(digit) > 0.002 * len(sample)} | {"7"}


def without_number(headword: str, letters: set[str]) -> str:
    """A dictionary tells its homographs apart as iglu1 and iglu2."""
    return headword if headword[-1:] in letters else _HOMOGRAPH_NUMBER.sub("", headword)


def _forms(text: str) -> list[str]:
    return _BETWEEN_VARIANTS.split(_REMARK.sub("", text))
