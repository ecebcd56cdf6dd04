"""What people type in place of a letter that is hard to reach."""

import unicodedata
from collections.abc import Container, Iterable, Iterator

import regex

from morphkey.text.likenesses import sound_alikes, spacing_forms
from morphkey.text.orthography import APOSTROPHES, IN_WORD_MARKS, Orthography
from morphkey.text.typed_forms import ethiopic_consonant, typed_forms, typed_pairs

StandIn = tuple[str, str]
"""What is typed, and the letters that it may stand for, in normal spelling. If nothing is typed, they are one."""

_LETTER = regex.compile(r"[\p{L}\p{M}]")
PASSED_OVER = regex.compile(rf"[\p{{M}}\p{{Cf}}{IN_WORD_MARKS}]")


def stand_ins(letters: str, orthography: Orthography) -> list[StandIn]:
    """Those that the user declared, and each letter's usual ones."""
    usual = ((typed, letter) for letter in letters for typed in sorted(typed_forms(letter)))
    found = (*orthography.stand_ins, *usual, *typed_pairs(letters), *sound_alikes(letters), *_spaced_accents(letters))
    pairs = (tuple(map(orthography.normalise, pair)) for pair in found)
    return list(dict.fromkeys((typed, meant) for typed, meant in pairs if typed != meant and meant))


def _spaced_accents(letters: str) -> Iterator[StandIn]:
    """A sign after a letter for the accent on it, unless the sign is a letter itself."""
    for letter in letters:
        *rest, mark = list(unicodedata.normalize("NFD", letter))
        yield from (("".join(rest) + sign, letter) for sign in spacing_forms(mark) if sign not in letters)


def known_letters(letters: str, pairs: Iterable[StandIn], orthography: Orthography) -> str:
    """Those that the keyboard can make something of: its own, and those that are typed for one of them."""
    declared = (orthography.normalise(typed) for typed, _ in orthography.stand_ins)
    return "".join(dict.fromkeys("".join([letters, *(typed for typed, _ in pairs if len(typed) == 1), *declared])))


def without_unknown_marks(normal: str, known: Container[str]) -> str:
    """A word without the tones, vowel marks and joiners that are not `known`, as a corpus that omits them has it."""

    def plainer(letter: str) -> str:
        if PASSED_OVER.match(letter):
            return ""
        base, *marks = list(unicodedata.normalize("NFD", letter))
        forms = (unicodedata.normalize("NFC", base + mark) for mark in (*marks, ""))
        return next((form for form in forms if len(form) == 1 and form in known), letter)

    return "".join([letter if letter in known else plainer(letter) for letter in normal])


def key_sounds(letters: str, orthography: Orthography) -> list[tuple[str, str]]:
    """Each syllable's sign, with the keys that write it on a keyboard where a vowel rewrites its consonant."""
    sounds = list(orthography.alphabetic)
    for letter in letters:
        if consonant := ethiopic_consonant(letter):
            # Only the vowel's place in its series is known, which is all that has to match.
            sounds.append((letter, consonant + (str(ord(letter) % 8) if letter != consonant else "")))
    return sounds


def signs_for_letters(pairs: Iterable[StandIn]) -> dict[int, str]:
    """A table for `str.translate`, from each sign that is typed for a letter, such as ! for a click, to the letter."""
    table: dict[int, str] = {}
    for typed, meant in pairs:
        for sign in typed.replace("'", APOSTROPHES):
            if not _LETTER.match(sign):
                table.setdefault(ord(sign), meant[0])
    return table
