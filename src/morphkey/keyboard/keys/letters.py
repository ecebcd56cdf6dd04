"""Which letters are a language's own, and which others of its script a writer may want."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from morphkey.keyboard.layouts import LAYOUTS, Usual
from morphkey.text.direction import is_right_to_left
from morphkey.text.orthography import count_letters

RARE = 0.001
"""A letter with a smaller share of the text than this gets no key of its own, unless the usual layout has one."""
LARGEST_ALPHABET = 1000
"""A script with more letters than this, as Han has, is written with a keyboard of its own."""

_SYLLABLE = regex.compile(r"(.* SYLLAB\w+ .*?)([AEIOU]+)")
_SHARED = ("MODIFIER", "COMBINING")


@dataclass(frozen=True)
class Letters:
    """All that a layout knows of a corpus, so no word can reach a keyboard's keys."""

    own: Counter[str]
    """The uses of each of the language's letters, in normal spelling."""
    foreign: frozenset[str]
    script: str
    """The first word of its letters' Unicode names."""

    @classmethod
    def of(cls, words: Mapping[str, int], alphabet: str = "") -> "Letters":
        """`alphabet` may add letters that only private words have."""
        letters = count_letters(words)
        letters.update(letter for letter in alphabet if letter not in letters)
        script = _main_script(letters)
        foreign = _foreign_letters(words, letters, script)
        # Equally common letters go by their code points, so that their order says nothing of any word.
        return cls(Counter({each: letters[each] for each in sorted(letters.keys() - foreign)}), foreign, script)

    def __contains__(self, letter: str) -> bool:
        return letter in self.own or letter in self.foreign

    @property
    def ranked(self) -> list[str]:
        return [letter for letter, _ in self.own.most_common()]

    @cached_property
    def is_right_to_left(self) -> bool:
        return is_right_to_left(self.own)

    @cached_property
    def usual(self) -> Usual | None:
        """The layout that people know for these letters, if there is one."""
        best = max(LAYOUTS, key=lambda usual: share_of(self.own, "".join(usual.rows)))
        # Accents aside, most of a text must be written with its keys.
        plain = Counter[str]()
        for letter, count in self.own.items():
            plain[unicodedata.normalize("NFD", letter)[0]] += count
        return best if share_of(plain, "".join(best.rows)) >= 0.5 else None

    def others_of_script(self) -> tuple[list[str], list[str]]:
        """The script's letters that the corpus lacks: the likely ones, and the rest.

        A likely one has only parts that the corpus has: a letter and an accent, or a syllable's consonant and vowel.
        """
        known = {part for letter in self.own for part in parts_of(letter)}
        others = [letter for letter in _whole_alphabet(self.script, self.own) if letter not in self]
        likely = {letter for letter in others if known.issuperset(parts_of(letter))}
        return in_order(likely), [letter for letter in others if letter not in likely]


def share_of(letters: Counter[str], some: Iterable[str]) -> float:
    return sum(letters[letter] for letter in some) / max(1, letters.total())


def in_order(letters: Iterable[str]) -> list[str]:
    """Letters before marks and signs, and an accented letter beside its plain one."""
    return sorted(letters, key=lambda each: (not each[0].isalpha(), unicodedata.normalize("NFD", each)))


def is_mark(letter: str) -> bool:
    return unicodedata.category(letter[0])[0] == "M"


def parts_of(letter: str) -> tuple[str, ...]:
    """A syllable's consonant and vowel, by its Unicode name, or else a letter and its accents."""
    syllable = len(letter) == 1 and _SYLLABLE.fullmatch(unicodedata.name(letter, ""))
    return syllable.groups() if syllable else tuple(unicodedata.normalize("NFD", letter))


def _script_name(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _main_script(letters: Counter[str]) -> str:
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        if letter.isalpha() and _script_name(letter) not in _SHARED:
            scripts[_script_name(letter)] += count
    return max(scripts, key=scripts.__getitem__, default="LATIN")


def _foreign_letters(words: Mapping[str, int], letters: Counter[str], script: str) -> frozenset[str]:
    """Those of other scripts, unless they are common in the language's own words, as θ is in some Latin spellings."""
    others = {letter for letter in letters if letter.isalpha() and _script_name(letter) not in (script, *_SHARED)}
    if not others:
        return frozenset()
    at_home = count_letters(
        {
            word: count
            for word, count in words.items()
            if not others.isdisjoint(word) and 2 * sum(letter in others for letter in word) <= len(word)
        }
    )
    least = RARE * letters.total()
    return frozenset(letter for letter in others if at_home[letter] <= max(least, letters[letter] / 2))


def _whole_alphabet(script: str, letters: Collection[str]) -> list[str]:
    """The script's small letters and then its marks, in Unicode's order, which puts the basic ones first."""
    planes = {ord(letter) >> 16 for letter in letters if _script_name(letter) == script}
    found = [letter for plane in sorted(planes) for letter in _letters_by_script(plane).get(script, ())]
    return sorted(found, key=lambda letter: not letter.isalpha()) if len(found) <= LARGEST_ALPHABET else []


@cache
def _letters_by_script(plane: int) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for letter in map(chr, range(plane << 16, (plane + 1) << 16)):
        # What normalising changes is a variant for printers, or is typed as a letter and a mark.
        if unicodedata.category(letter) in ("Ll", "Lo", "Lm", "Mn", "Mc") and unicodedata.is_normalized("NFKC", letter):
            found.setdefault(_script_name(letter), []).append(letter)
    return found
