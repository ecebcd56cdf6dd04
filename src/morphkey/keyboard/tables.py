"""All that typing needs, packed as the model file and the exports hold it."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Migration, Record
from morphkey.keyboard.never import NeverList


class PackedLexicon(NamedTuple):
    words: NDArray[np.uint8]
    """Deflated, in the layout that `lexicon.pack_lexicon` describes."""
    width: int
    """The bytes of one symbol."""
    patterns: list[int]
    """The patterns of capitals that words refer to by number."""


def _from_version_1(record: Record) -> Record:
    """Its never list was of whole words, in clear text."""
    return record | {"never": NeverList().with_rules([f" {word} " for word in record["never"]]).to_record()}


@dataclass(frozen=True)
class KeyboardTables:
    MIGRATIONS: ClassVar[tuple[Migration, ...]] = (_from_version_1,)

    letters: str
    """The alphabet, commonest first."""
    ngrams: NDArray[np.uint8]
    """A row for each n-gram, as `automaton.pack_automaton` lays it out."""
    lexicon: PackedLexicon
    never: NeverList
    trust: list[list[float]]
    """The cache weights of learned text and of recent text."""
    attested_only: bool

    def to_record(self) -> Record:
        return vars(self) | {"lexicon": self.lexicon._asdict(), "never": self.never.to_record()}

    @classmethod
    def restore(cls, record: Record) -> "KeyboardTables":
        unpacked: Record = {"lexicon": PackedLexicon(**record["lexicon"]), "never": NeverList.restore(record["never"])}
        return cls(**record | unpacked)
