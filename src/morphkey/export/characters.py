"""What the runtime must know of Unicode, as patterns and tables that an old phone can read.

Its browser has no \\p{...}, no look-behind and no possessive quantifier. A pattern names one of `classes` as {letter}.
"""

import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import regex

from morphkey.keyboard.session.caret import ENDS_A_NUMBER, WANTS_A_SPACE
from morphkey.keyboard.stand_ins import PASSED_OVER
from morphkey.text import addresses
from morphkey.text.orthography import PAUSES, STOPS, STROKES, Orthography

EVERY_CHARACTER = np.arange(sys.maxunicode + 1, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
_PROPERTIES = {
    **{name: f"[{members}]" for name, members in addresses.CLASSES.items()},
    "stop": STOPS,
    "pause": PAUSES,
    "wants_a_space": WANTS_A_SPACE.pattern,
    "ends_a_number": ENDS_A_NUMBER.pattern,
    "passed_over": PASSED_OVER.pattern,
    "joins": r"[\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}]",
}
_LAST_CASED = 0x1FFFF


@cache
def classes() -> dict[str, str]:
    """The inside of a character class for each name."""
    spans = {
        name: [found.span() for found in regex.finditer(f"(?:{pattern})+", EVERY_CHARACTER)]
        for name, pattern in _PROPERTIES.items()
    }
    # Python's own idea of case may be of another Unicode version than that of `regex`.
    for name, has_case in (("upper", str.isupper), ("lower", str.islower)):
        flags = bytes(map(has_case, EVERY_CHARACTER[:_LAST_CASED]))
        spans[name] = [found.span() for found in regex.finditer(b"\1+", flags)]
    return {name: _ranges(found) for name, found in spans.items()}


@cache
def case_pairs() -> tuple[list[str], list[str]]:
    """Each letter followed by its small form, and each followed by its capital."""
    letters = EVERY_CHARACTER[:_LAST_CASED]
    return (
        [letter + small for letter in letters if (small := letter.lower()) != letter and letter not in "İΣ"],
        [letter + capital for letter in letters if (capital := letter.upper()) != letter and len(capital) == 1],
    )


def orthography_data(orthography: Orthography) -> dict[str, Any]:
    initial, medial, final = map(_escaped, orthography.letter_classes)
    opening = f"(?:[{initial}]+(?![{initial}]))?(?![{STROKES}])[{{letter}}]"
    word = f"{opening}(?:[{medial}]*(?![{medial}])[{{letter}}{{mark}}]+)*[{final}]*"
    unfinished = f"(?:[{medial}{{letter}}{{mark}}]*[{{letter}}])?[{initial}]*"
    if orthography.abbreviations:
        word = "|".join([*map(_escaped, orthography.dotted_words), word])
        prefixes = "|".join(_escaped(prefix[::-1]) for prefix in orthography.dotted_prefixes)
        unfinished = f"(?:{prefixes})(?![{{letter}}{{mark}}])|{unfinished}"
    # The last choice skips a run of symbols that begins no word, so that it is not scanned again from each of them.
    skipped = f"(?:(?![{{letter}}{{stop}}{{pause}}{{number}}])[{initial}])+"
    return {
        "token": f"({word})|([{{stop}}])|([{{pause}}])|([{{number}}])|{skipped}",
        # This one is matched on reversed text.
        "unfinishedWord": f"^(?:{unfinished})",
        "stretch": addresses.STRETCH,
        "signOfAddress": addresses.signs_of_address(orthography.medial),
        "misspelling": "|".join(map(_escaped, sorted(orthography.mended, key=len, reverse=True))),
        "mended": list(orthography.mended.items()),
        "apostrophe": orthography.apostrophe,
        "secondApostrophe": orthography.second_apostrophe,
        "separator": orthography.separator,
        "doubleHyphens": orthography.double_hyphens,
        "variants": orthography.variants,
        "respells": orthography.respells,
        "capitals": orthography.capitals,
        "caseless": orthography.caseless,
        "dotlessI": orthography.dotless_i,
        "decomposed": orthography.decomposed,
    }


def _ranges(spans: Iterable[tuple[int, int]]) -> str:
    return "".join("-".join(_escaped(chr(code)) for code in sorted({start, end - 1})) for start, end in spans)


def _escaped(text: str) -> str:
    return "".join(f"\\u{{{ord(char):X}}}" if char.isascii() else char for char in text)
