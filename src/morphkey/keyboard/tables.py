"""All that typing needs, packed as the model file and the exports hold it."""

import zlib
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Migration, Record
from morphkey.keyboard.never import NeverList
from morphkey.keyboard.suggestion import HowMany
from morphkey.keyboard.tuning import AMPLE_GOLD


class PackedLexicon(NamedTuple):
    words: NDArray[np.uint8]
    """Deflated, in the layout that `lexicon.pack_lexicon` describes."""
    width: int
    """The bytes of one symbol."""
    patterns: list[int]
    """The patterns of capitals that words refer to by number."""


class Network(NamedTuple):
    """The weights that `lm.network` runs on. One with no hidden units changes nothing."""

    inputs: NDArray[np.int8]
    """(rows, hidden units)"""
    outputs: NDArray[np.int8]
    """(hidden units, classes of symbols + 2)"""
    scale: float
    """What one unit of an output is worth."""


class Variety(NamedTuple):
    """One kind of text, dialect, spelling or language in a keyboard's mixture."""

    ngrams: int
    """How many of the tables' rows are its own."""
    weights: list[float]
    """One for each of `mixture.MIXTURE_FEATURES`, unless there is nothing to mix."""
    is_second_language: bool = False


LONE_WEIGHTS = [[0.0]]
"""Those of a mixture of one."""
NO_NETWORK = Network(np.zeros((0, 0), dtype=np.int8), np.zeros((0, 0), dtype=np.int8), 0.0)
NO_WORDS = PackedLexicon(np.frombuffer(zlib.compress(b""), dtype=np.uint8), 1, [0])

NewWords = Literal["none", "sure", "all"]


def _from_version_1(record: Record) -> Record:
    """Its never list was of whole words, in clear text. It had no network and no spelling checker's words."""
    never = NeverList().with_rules([f" {word} " for word in record["never"]])
    added: Record = {"network": NO_NETWORK._asdict(), "accepted": NO_WORDS._asdict(), "new_words": "sure"}
    # How much gold it had is not known here, and ample gold gives the most careful word parts.
    added["gold_words"] = AMPLE_GOLD
    kept = {name: record[name] for name in ("letters", "ngrams", "lexicon", "attested_only")}
    return kept | added | {"never": never.to_record(), "cache_weights": [[*row, 0.0] for row in record["trust"]]}


def _from_version_2(record: Record) -> Record:
    """It is a mixture of one, and offers many."""
    return record | {"varieties": [Variety(len(record["ngrams"]), LONE_WEIGHTS[0])], "offer": "many"}


@dataclass(frozen=True)
class KeyboardTables:
    MIGRATIONS: ClassVar[tuple[Migration, ...]] = (_from_version_1, _from_version_2)

    letters: str
    """The alphabet, commonest first."""
    ngrams: NDArray[np.uint8]
    """A row for each n-gram, as `automaton.pack_automaton` lays it out. The varieties follow one another."""
    varieties: list[Variety]
    network: Network
    """It corrects the first variety."""
    lexicon: PackedLexicon
    accepted: PackedLexicon
    """Words that the corpus lacks and a spelling checker accepts."""
    never: NeverList
    cache_weights: list[list[float]]
    """For learned text, and for recent text."""
    gold_words: int
    """How many words the gold has, counting repeats."""
    new_words: NewWords
    """Which whole words to offer that are neither in the lexicons nor the writer's own."""
    offer: HowMany
    attested_only: bool
    """Whether word parts and the writer's words too must be in the corpus."""

    @property
    def automata(self) -> list[NDArray[np.uint8]]:
        """Each variety's n-grams."""
        return np.split(self.ngrams, np.cumsum([variety.ngrams for variety in self.varieties])[:-1])

    @property
    def size(self) -> int:
        """The bytes of its arrays."""
        arrays = (self.ngrams, self.network.inputs, self.network.outputs, self.lexicon.words, self.accepted.words)
        return sum(array.nbytes for array in (*arrays, self.never.to_record()["fingerprints"]))

    def to_record(self) -> Record:
        packed = {name: getattr(self, name)._asdict() for name in ("network", "lexicon", "accepted")}
        return vars(self) | packed | {"never": self.never.to_record(), "varieties": list(map(list, self.varieties))}

    @classmethod
    def restore(cls, record: Record) -> "KeyboardTables":
        unpacked: Record = {name: PackedLexicon(**record[name]) for name in ("lexicon", "accepted")}
        unpacked |= {"network": Network(**record["network"]), "never": NeverList.restore(record["never"])}
        unpacked["varieties"] = [Variety(*each) for each in record["varieties"]]
        return cls(**record | unpacked)
