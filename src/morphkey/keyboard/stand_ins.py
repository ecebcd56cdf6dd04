"""What people type in place of a letter that is hard to reach."""

import unicodedata

from morphkey.text.orthography import Orthography

StandIn = tuple[str, str]
"""What is typed, and the letters that it may stand for, in normal spelling. If nothing is typed, they are one."""


def stand_ins(letters: str, orthography: Orthography) -> list[StandIn]:
    """Accents, apostrophes and hyphens may be left out."""
    return [(plain, letter) for letter in letters if (plain := _plain(letter)) != letter]


def _plain(letter: str) -> str:
    if letter in "'-" or unicodedata.category(letter) in ("Mn", "Lm", "Sk"):
        return ""
    return unicodedata.normalize("NFD", letter)[0]
