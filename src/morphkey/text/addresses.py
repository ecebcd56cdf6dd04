"""Web addresses, mail addresses and handles. They are not words, and may be private.

An address is a whole stretch between spaces that shows one of a few signs. Old phones read these patterns too, so they
have no look-behind, and name a class of characters as {letter}. Case is ignored.
"""

from collections.abc import Callable
from functools import cache

import regex

from morphkey.text.breaks import SEPARATORS

CLASSES = {"letter": r"\p{L}", "mark": r"\p{M}", "number": r"\p{N}", "space": r"\s" + SEPARATORS}
STRETCH = r"[{letter}{number}@＠][^{space}]*[{letter}{mark}{number}/_@＠]"
"""What is hidden: the punctuation around an address stays. What can begin it can end it, or a run of @ would be
searched again from each."""

_DOMAINS = (
    "com|org|net|edu|gov|mil|info|biz|app|blog|online|site|school|education|church|africa|asia|news|xyz|dev|travel|"
    "museum|coop|shop|store|tech|cloud|social|wiki|website|academy|community|foundation|bible|kiwi|wales|cymru|scot|"
    "quebec|рф|рус|укр|бел|қаз|срб"
)
_SURE_SIGNS = (
    r"://",
    r"www\.[{letter}{number}]",
    r"[@＠][^@＠.{space}]+\.[{letter}]{2}",
    rf"[{{letter}}{{number}}]\.(?:{_DOMAINS}|(?:co|ac|gc|go)\.[a-z]{{2}})(?![{{letter}}{{mark}}])",
    r"[{letter}{number}]\.[a-z]{2,24}/",
)
# These prove nothing in a spelling that has the sign as a letter.
_LIKELY_SIGNS = {
    "@": r"[@＠][{letter}{number}_]",
    ".": r"[a-z0-9]{3}\.[a-z]{2}(?![{letter}{mark}'’ʼ-])",
}
_MAY_SHOW_ONE = regex.compile(r"\.\w|[@＠]|://")


def signs_of_address(letters: str) -> str:
    return "|".join([*_SURE_SIGNS, *(sign for symbol, sign in _LIKELY_SIGNS.items() if symbol not in letters)])


def without_addresses(text: str, letters: str = "") -> str:
    """Each address becomes a number, and offsets stay as they are. `letters` are the signs that may be letters."""
    return _hider(letters)(text) if _MAY_SHOW_ONE.search(text) else text


@cache
def _hider(letters: str) -> Callable[[str], str]:
    stretch, sign = (
        regex.compile(regex.sub(r"\{([a-z]+)\}", lambda name: CLASSES[name[1]], pattern), regex.I)
        for pattern in (STRETCH, signs_of_address(letters))
    )
    return lambda text: stretch.sub(
        lambda found: " 0".ljust(len(found[0])) if sign.search(found[0]) else found[0], text
    )
