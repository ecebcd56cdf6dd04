"""What the text before the caret tells a keyboard."""

import unicodedata
from typing import NamedTuple

import regex

from morphkey.text.accents import with_accent
from morphkey.text.breaks import SEPARATORS
from morphkey.text.orthography import APOSTROPHES, GAP, PAUSE, STOP, Orthography

CONTEXT = 400
"""Only this many code points before the word being typed are read."""

WANTS_A_SPACE = regex.compile(rf"(?![{SEPARATORS}])[\p{{Terminal_Punctuation}}\p{{Pe}}…”»]")
ENDS_A_NUMBER = regex.compile(r"[\p{N}%‰°]")


class Style(NamedTuple):
    """The spelling to write suggestions in."""

    apostrophe: str
    decomposed: bool
    accents: str
    """The accents that are alike, with the one to write first."""

    def following(self, words: str) -> "Style":
        """This style, changed wherever the words show another."""
        last = max(map(words.rfind, APOSTROPHES))
        composed, decomposed = unicodedata.is_normalized("NFC", words), unicodedata.is_normalized("NFD", words)
        accents = (
            sorted(self.accents, key=unicodedata.normalize("NFD", words).rfind, reverse=True) if self.accents else []
        )
        return Style(
            words[last] if last >= 0 else self.apostrophe,
            self.decomposed if composed and decomposed else not composed,
            "".join(accents),
        )

    def write(self, normal: str) -> str:
        text = with_accent(normal, self.accents, self.accents[0]) if self.accents else normal
        return unicodedata.normalize("NFD" if self.decomposed else "NFC", text.replace("'", self.apostrophe))


class Lead(NamedTuple):
    """The text before the word being typed."""

    tokens: list[str]
    """In normal spelling."""
    style: Style
    wants_space: bool
    """Whether it ends in punctuation or a number, which a word may not touch."""

    @property
    def starts_sentence(self) -> bool:
        return self.tokens[-1] == STOP


def read_lead(text: str, orthography: Orthography) -> Lead:
    written = sentence_tokens(text[-CONTEXT:], orthography)
    style = Style(orthography.apostrophe, orthography.decomposed, orthography.accents).following(" ".join(written))
    wants_space = WANTS_A_SPACE.match(text[-1:]) or ENDS_A_NUMBER.match(text[-1:])
    return Lead(list(map(orthography.normalise, written)), style, bool(wants_space))


def sentence_tokens(text: str, orthography: Orthography) -> list[str]:
    """A STOP, then the text's tokens as written. Of a run of punctuation only the last counts, as in training."""
    tokens = [STOP]
    for token in orthography.tokens(text):
        if token in (GAP, STOP, PAUSE) and tokens[-1] in (GAP, STOP, PAUSE):
            tokens.pop()
        tokens.append(token)
    return tokens
