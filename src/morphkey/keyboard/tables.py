"""All that typing needs, packed as the model file and the exports hold it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Record


class PackedLexicon(NamedTuple):
    words: NDArray[np.uint8]
    """Deflated, in the layout that `lexicon.pack_lexicon` describes."""
    width: int
    """The bytes of one symbol."""
    patterns: list[int]
    """The patterns of capitals that words refer to by number."""


@dataclass(frozen=True)
class KeyboardTables:
    letters: str
    """The alphabet, commonest first."""
    ngrams: NDArray[np.uint8]
    """A row for each n-gram, as `automaton.pack_automaton` lays it out."""
    lexicon: PackedLexicon
    never: list[str]
    """The words that must not be suggested, in normal spelling."""
    trust: list[list[float]]
    """The cache weights of learned text and of recent text."""
    attested_only: bool

    def to_record(self) -> Record:
        return vars(self) | {"lexicon": self.lexicon._asdict()}

    @classmethod
    def restore(cls, record: Record) -> "KeyboardTables":
        unpacked: Record = {"lexicon": PackedLexicon(**record["lexicon"])}
        return cls(**record | unpacked)
