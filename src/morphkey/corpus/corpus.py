"""What every reader gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from morphkey.text.segmentation import Cuts

Role = Literal["prefix", "stem", "suffix"]


class Passage(NamedTuple):
    """A sentence, a paragraph or an entry of a word list, as written."""

    text: str
    source: str
    line: int
    analyses: tuple[Cuts, ...] = ()
    """Each accepted analysis, as the offsets in `text` where one morph meets the next. Empty if there is none."""
    unanalysed: tuple[int, ...] = ()
    """Offsets in `text` of the space-separated tokens on which the analyses say nothing."""
    frequency: int = 1


class Affix(NamedTuple):
    form: str
    role: Role


@dataclass
class Corpus:
    sentences: list[Passage] = field(default_factory=list)
    """Running text, in its order."""
    entries: list[Passage] = field(default_factory=list)
    """Words from lists. Their order says nothing of what follows what."""
    affixes: list[Affix] = field(default_factory=list)
    """Seeds for the segmenter. They are not words for the keyboard."""

    def passages(self) -> Iterator[Passage]:
        yield from self.sentences
        yield from self.entries
