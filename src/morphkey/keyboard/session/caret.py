"""What the text before the caret tells a keyboard."""

import unicodedata
from typing import TYPE_CHECKING, NamedTuple

import regex

from morphkey.keyboard.layouts import UNDER_DIGITS
from morphkey.text.breaks import SEPARATORS
from morphkey.text.orthography import APOSTROPHES, GAP, PAUSE, STOP, TERMINALS, Orthography, fold_look_alikes
from morphkey.text.variants import Variants, in_first_ways, in_order_of_use

if TYPE_CHECKING:
    from morphkey.keyboard.keyboard import Keyboard

CONTEXT = 400
"""Only this many code points before the word being typed are read."""

WANTS_A_SPACE = regex.compile(rf"(?![{SEPARATORS}])[{TERMINALS}\p{{Pe}}…”»]")
ENDS_A_NUMBER = regex.compile(r"[\p{N}%‰°]")


class Style(NamedTuple):
    """The spelling to write suggestions in."""

    apostrophe: str
    decomposed: bool
    variants: Variants
    second_apostrophe: str
    """This one is a letter of its own, so it shows nothing of the style."""

    def following(self, words: str) -> "Style":
        """This style, changed wherever the words show another."""
        last = max(map(words.rfind, APOSTROPHES.replace(self.second_apostrophe, "")))
        composed, decomposed = unicodedata.is_normalized("NFC", words), unicodedata.is_normalized("NFD", words)
        return Style(
            words[last] if last >= 0 else self.apostrophe,
            self.decomposed if composed and decomposed else not composed,
            in_order_of_use(self.variants, fold_look_alikes(words).lower()) if self.variants else (),
            self.second_apostrophe,
        )

    def write(self, normal: str) -> str:
        text = in_first_ways(normal, self.variants)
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


def word_at_caret(context: str, keyboard: "Keyboard") -> str:
    """The word being typed, where the lexicon decides whether a doubtful sign belongs to it."""
    orthography, attests = keyboard.orthography, keyboard.attests
    typed, spelled = orthography.word_at_end(context), orthography.word_at_end(context.translate(keyboard.signs))
    # A sign that may stand for a letter does so before another letter, or where a known word goes on with it.
    has_signs = len(spelled) > len(typed) and not _wants_space(context[: -len(spelled)])
    if has_signs and (context[-1] == spelled[-1] or attests(orthography.normalise(spelled))):
        typed = context[-len(spelled) :]
    typed = _with_stray_digit(context, typed, keyboard)
    # An apostrophe at the start is a quotation mark if only that makes the word known.
    normal = orthography.normalise(typed)
    if normal[:1] == "'" and len(normal) > 2 and not attests(normal[:3]) and attests(normal[1:]):
        return typed[1:]
    return typed


def _with_stray_digit(context: str, typed: str, keyboard: "Keyboard") -> str:
    """A lone digit among letters is a slip from the row below it, if a known word begins so or more letters follow."""
    head = context[: len(context) - len(typed)]
    if not (letters := UNDER_DIGITS.get(head[-1:])):
        return typed
    start = keyboard.orthography.word_at_end(head[:-1])
    if _wants_space(head[: -1 - len(start)]) or len(start + typed) < 2:
        return typed
    is_known = any(keyboard.attests(keyboard.orthography.normalise(start + letter + typed)) for letter in letters)
    return start + head[-1] + typed if is_known or (start and typed) else typed


def _wants_space(text: str) -> bool:
    return bool(WANTS_A_SPACE.match(text[-1:]) or ENDS_A_NUMBER.match(text[-1:]))


def read_lead(text: str, orthography: Orthography) -> Lead:
    written = sentence_tokens(text[-CONTEXT:], orthography)
    usual = Style(orthography.apostrophe, orthography.decomposed, orthography.variants, orthography.second_apostrophe)
    style = usual.following(" ".join(written))
    return Lead(list(map(orthography.normalise, written)), style, _wants_space(text))


def sentence_tokens(text: str, orthography: Orthography) -> list[str]:
    """A STOP, then the text's tokens as written. Of a run of punctuation only the last counts, as in training."""
    tokens = [STOP]
    for token in orthography.tokens(text):
        if token in (GAP, STOP, PAUSE) and tokens[-1] in (GAP, STOP, PAUSE):
            tokens.pop()
        tokens.append(token)
    return tokens
