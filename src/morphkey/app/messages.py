"""Errors, findings and steps in the app's languages.

They are written once, in English, where they arise. messages.txt has each sentence's translations, and a message is
matched against it sentence by sentence, so one that is missing there stays English and costs no other.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import count
from typing import NamedTuple

LANGUAGES = ("en", "es", "fr", "ru")

_BLANK = re.compile(r"\{(\d?)\}")
# Only between quotation marks may what fills a blank run past the end of a sentence.
_FILLING = r"((?:“[^”]*”|(?![.:] )[^“])*?)"
_SENTENCE = re.compile(r"(?:“[^”]*”|.)+?(?:$|(?<=[.:?])(?= ))", re.S)
_LONGEST_MESSAGE = 2000


class Piece(NamedTuple):
    text: str
    is_translated: bool


class _Sentence(NamedTuple):
    start: str
    """What comes before its first blank."""
    pattern: str
    translations: dict[str, str]


def translate(message: str, language: str) -> Iterator[Piece]:
    """A sentence that names a command is left out, since the app's users have nowhere to type one."""
    rest = message.strip()[:_LONGEST_MESSAGE]
    while rest:
        piece, end = _first_sentence(rest, language)
        # A format is named after its document's, with a colon between.
        colon = ":" * rest.startswith(": ", end)
        rest = rest[end + len(colon) :].lstrip()
        if piece.is_translated or "`" not in piece.text:
            yield piece._replace(text=piece.text + colon)


def _first_sentence(text: str, language: str) -> tuple[Piece, int]:
    for sentence in _sentences():
        if text.startswith(sentence.start) and (found := re.match(sentence.pattern, text)):
            return Piece(_filled(sentence.translations[language], found.groups()), True), found.end()
    english = _SENTENCE.match(text)
    assert english
    return Piece(english[0], False), english.end()


def _filled(translation: str, fillings: tuple[str, ...]) -> str:
    """Blanks come in the order of the English, unless they are numbered."""
    places = count()
    return _BLANK.sub(lambda blank: fillings[int(blank[1]) - 1 if blank[1] else next(places)], translation)


@cache
def _sentences() -> list[_Sentence]:
    """Those that leave least to their blanks come first."""
    text = files("morphkey.app").joinpath("messages.txt").read_text(encoding="utf-8")
    rows = [line.split(" | ") for line in text.splitlines() if line and not line.startswith("# ")]
    sentences = []
    for row in sorted(rows, key=lambda row: -len(row[0].replace("{}", ""))):
        parts = row[0].split("{}")
        end = "(?=$| )" if row[0].endswith((".", ":", "?", ")")) else "(?=$|: )"
        pattern = _FILLING.join(map(re.escape, parts)) + end
        sentences.append(_Sentence(parts[0], pattern, dict(zip(LANGUAGES, row, strict=True))))
    return sentences
