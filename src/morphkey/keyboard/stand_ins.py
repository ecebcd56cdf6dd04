"""What people type in place of a letter that is hard to reach."""

from collections.abc import Iterable

import regex

from morphkey.text.orthography import APOSTROPHES, Orthography
from morphkey.text.typed_forms import ethiopic_consonant, typed_forms, typed_pairs

StandIn = tuple[str, str]
"""What is typed, and the letters that it may stand for, in normal spelling. If nothing is typed, they are one."""

_LETTER = regex.compile(r"[\p{L}\p{M}]")


def stand_ins(letters: str, orthography: Orthography) -> list[StandIn]:
    """Those that the user declared, and each letter's usual ones."""
    usual = ((typed, letter) for letter in letters for typed in sorted(typed_forms(letter)))
    pairs = (
        tuple(map(orthography.normalise, pair)) for pair in (*orthography.stand_ins, *usual, *typed_pairs(letters))
    )
    return list(dict.fromkeys((typed, meant) for typed, meant in pairs if typed != meant))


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
