"""What a segmentation method is given, and what it gives back."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, runtime_checkable

from numpy.typing import NDArray

from morphkey.base.findings import Finding
from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.corpus.corpus import Affix
from morphkey.segment.settings import MethodOptions
from morphkey.text.segmentation import Cuts, Segmentation

# No language needs more, and the time that most methods spend on a word grows faster than its length.
LONGEST_TRAINING_WORD = 100


@dataclass
class TrainingData:
    """All in normal spelling, and in alphabetical order, so that no stored list recites the text."""

    words: Counter[str]
    """Every word of the corpus, the gold ones too, with its frequency."""
    gold: dict[str, Counter[Cuts]] = field(default_factory=dict)
    """How often each word was given each analysis."""
    affixes: list[Affix] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """What looks wrong in the gold."""
    gold_in_letters: dict[str, list[Segmentation]] = field(default_factory=dict)
    """The analyses of those syllabic words whose morphs were given in letters."""
    guessed: frozenset[str] = frozenset()
    """The words of `gold` whose analyses are only another segmenter's."""

    def without(self, words: Container[str]) -> "TrainingData":
        return TrainingData(
            Counter({word: count for word, count in self.words.items() if word not in words}),
            {word: analyses for word, analyses in self.gold.items() if word not in words},
            [affix for affix in self.affixes if affix.role != "stem" or affix.form not in words],
            self.findings,
            self.gold_in_letters,
        )


@dataclass(frozen=True)
class SegmenterSettings(MethodOptions):
    method: str = "auto"
    seed: int = 0


class Segmenter(Protocol):
    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        """Cut non-empty words in normal spelling. Any letter and any length must work."""

    def to_record(self) -> Record: ...


@runtime_checkable
class UnsureSegmenter(Segmenter, Protocol):
    """One that knows how sure it is, as each that `auto` chooses does."""

    sure_from: ClassVar[float]
    """The probability from which a keyboard takes a cut as certain."""

    def cut_probabilities(self, words: Sequence[str]) -> Iterable[NDArray[Any]]:
        """For each word, the probability of a cut after each letter but its last."""


@runtime_checkable
class VettedSegmenter(Segmenter, Protocol):
    """One that gives up doubtful cuts, so that more words are wholly right."""

    def unvetted(self) -> Segmenter:
        """With those cuts too, for where a missed one does more harm than a wrong one."""


class Method(Protocol):
    """The module that the registry names for a method."""

    def train(self, data: TrainingData, settings: SegmenterSettings, progress: Progress) -> Segmenter: ...

    def restore(self, record: Record) -> Segmenter: ...
