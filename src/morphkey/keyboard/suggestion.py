"""What a keyboard offers."""

from typing import Literal, NamedTuple, Protocol

SLOTS, MOST_SLOTS = 3, 8
"""How many suggestions are shown by default, and at most."""

HowMany = Literal["many", "few"]
"""Whether to show all that may save a key, or only what is expected to repay reading it."""


class Suggestion(NamedTuple):
    """To apply it, remove `delete` code points before the caret and add `insert`."""

    insert: str
    delete: int
    display: str
    kind: Literal["word", "morph"]
    """A word ends with a space. A morph ends at a boundary inside the word."""
    attested: bool
    """Whether the corpus holds this word, or a word that begins so."""


class Predictor(Protocol):
    def suggest(self, context: str) -> list[Suggestion]: ...
