"""Rules that join a mark to the letter before it, so that any order of keys gives the corpus's Unicode form."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from morphkey.keyboard.keys.letters import is_mark

_STACKED = 2
"""So many marks may be added to any letter that has a key."""


def joining_rules(texts: Iterable[str], form: Literal["NFC", "NFD"]) -> dict[str, str]:
    """For keys that write these texts: what may stand before the caret, and what it becomes. The longest come first."""
    written = sorted(set(texts))
    marks = [text for text in written if len(text) == 1 and is_mark(text)]
    rules: dict[str, str] = {}
    # Marks come first, since a rule that puts two of them in order serves every letter.
    letters = [*marks, *(text for text in written if text[0].isalpha())]
    for _ in range(_STACKED):
        typed = [letter + mark for letter in letters for mark in marks]
        for text in sorted(typed, key=len):
            if (joined := unicodedata.normalize(form, text)) != _applied(rules, text):
                rules[text] = joined
        letters = sorted({unicodedata.normalize(form, text) for text in typed if not is_mark(text)})
    return dict(sorted(rules.items(), key=lambda rule: -len(rule[0])))


def _applied(rules: dict[str, str], text: str) -> str:
    start = next((start for start in range(len(text)) if text[start:] in rules), None)
    return text if start is None else text[:start] + rules[text[start:]]
