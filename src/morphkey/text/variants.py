"""The ways in which one letter is written, such as ā and â, or x̱ and x_.

Each way is decomposed and in small letters, and is often only the mark that differs.
"""

import unicodedata
from functools import lru_cache

import regex

Variants = tuple[tuple[str, ...], ...]
"""For each letter that has several ways, those ways. The first is the one to write."""


def in_first_ways(text: str, variants: Variants) -> str:
    """The text, decomposed if any letter has variants."""
    if not variants:
        return text
    pattern, first_of = _rewriting(variants)
    return pattern.sub(lambda found: first_of[found[0]], unicodedata.normalize("NFD", text))


def in_order_of_use(variants: Variants, text: str) -> Variants:
    """With each letter's way first that the text used last. The text is in small letters, without look-alikes."""
    decomposed = unicodedata.normalize("NFD", text) if variants else ""
    return tuple(tuple(sorted(ways, key=decomposed.rfind, reverse=True)) for ways in variants)


def shown(way: str) -> str:
    """For people. A mark needs something to stand on."""
    return unicodedata.normalize("NFC", "◌" * bool(unicodedata.combining(way[0])) + way)


@lru_cache(maxsize=64)
def _rewriting(variants: Variants) -> tuple[regex.Pattern[str], dict[str, str]]:
    cases = (str.upper, str.capitalize, str)
    first_of = {case(way): case(ways[0]) for case in cases for ways in variants for way in ways[1:]}
    return regex.compile("|".join(map(regex.escape, sorted(first_of, key=len, reverse=True)))), first_of
