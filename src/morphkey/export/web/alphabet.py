"""Which letters are a language's own, and which others of its script a writer may want."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache

import regex

from morphkey.text.orthography import count_letters

RARE = 0.001
"""A letter with a smaller share of the text than this goes to the second page, unless the layout has a place for it."""
LARGEST_ALPHABET = 1000
"""A script with more letters than this, as Han has, is written with a keyboard of its own."""

_SYLLABLE = regex.compile(r"(.* SYLLAB\w+ .*?)([AEIOU]+)")
_SHARED = ("MODIFIER", "COMBINING")


def _script_name(letter: str) -> str:
    """The first word of its Unicode name."""
    return unicodedata.name(letter, "").partition(" ")[0]


def main_script(letters: Counter[str]) -> str:
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        if letter.isalpha() and _script_name(letter) not in _SHARED:
            scripts[_script_name(letter)] += count
    return max(scripts, key=scripts.__getitem__, default="LATIN")


def foreign_letters(words: Mapping[str, int], letters: Counter[str], script: str) -> set[str]:
    """Those of other scripts, unless they are common in the language's own words, as θ is in some Latin spellings."""
    others = {letter for letter in letters if letter.isalpha() and _script_name(letter) not in (script, *_SHARED)}
    at_home = count_letters(
        {
            word: count
            for word, count in words.items()
            if not others.isdisjoint(word) and 2 * sum(letter in others for letter in word) <= len(word)
        }
    )
    least = RARE * letters.total()
    return {letter for letter in others if at_home[letter] <= max(least, letters[letter] / 2)}


def whole_alphabet(script: str, letters: Collection[str]) -> list[str]:
    """The script's small letters and then its marks, in Unicode's order, which puts the basic ones first."""
    planes = {ord(letter) >> 16 for letter in letters if _script_name(letter) == script}
    found = [letter for plane in sorted(planes) for letter in _letters_by_script(plane).get(script, ())]
    return sorted(found, key=lambda letter: not letter.isalpha()) if len(found) <= LARGEST_ALPHABET else []


def likely_letters(alphabet: Collection[str], letters: Collection[str]) -> set[str]:
    """Those made only of parts that the corpus has: a letter and an accent, or a syllable's consonant and vowel."""
    known = {part for letter in letters for part in _parts(letter)}
    return {letter for letter in alphabet if known.issuperset(_parts(letter))}


def _parts(letter: str) -> tuple[str, ...]:
    syllable = _SYLLABLE.fullmatch(unicodedata.name(letter, ""))
    return syllable.groups() if syllable else tuple(unicodedata.normalize("NFD", letter))


@cache
def _letters_by_script(plane: int) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for letter in map(chr, range(plane << 16, (plane + 1) << 16)):
        # What normalising changes is a variant for printers, or is typed as a letter and a mark.
        if unicodedata.category(letter) in ("Ll", "Lo", "Lm", "Mn", "Mc") and unicodedata.is_normalized("NFKC", letter):
            found.setdefault(_script_name(letter), []).append(letter)
    return found
