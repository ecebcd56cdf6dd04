"""What every reader gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from morphkey.base.findings import Finding
from morphkey.text.labels import Morpheme
from morphkey.text.segmentation import Cuts, Segmentation

Role = Literal["prefix", "stem", "suffix"]
OfferKind = Literal["column", "tier", "sheet", "writing system"]
NOT_READ = "not read"
"""The format of a file that was passed over, or left out for a fault."""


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
    in_letters: tuple[tuple[str, Segmentation], ...] = ()
    """Syllabic words, each with an analysis that was given in letters, where a cut may fall inside a syllable."""
    morphemes: tuple[tuple[int, tuple[Morpheme, ...]], ...] = ()
    """For each word with underlying forms or glosses: the number of its space-separated token, and its morphemes."""
    canonical: tuple[str, ...] = ()
    """In canonical gold, the morphs of the first analysis as the file has them. They need not spell the text."""
    written: str = ""
    """The text as the file has it, if it has been brought into another script."""


class Affix(NamedTuple):
    form: str
    role: Role


class Offer(NamedTuple):
    """Something in a file that an option could pick."""

    kind: OfferKind
    name: str
    sample: str
    use: str = ""
    """What it was read as: "text", "morphs", "other" (counts or stems), or nothing."""


@dataclass
class FileReport:
    """What became of one file."""

    source: str
    format: str = ""
    choices: list[str] = field(default_factory=list)
    """The tiers, columns or languages that were read, where there were others."""
    offers: list[Offer] = field(default_factory=list)
    """All of them, whether read or not."""
    is_chat: bool = False
    """Whether it holds people's messages, each under its sender's name or its time."""
    is_private: bool = False
    """Whether nothing rare may be stored from it."""
    is_typical: bool = False
    """Whether it is like what people will write."""
    is_second_language: bool = False
    sentences: int = 0
    entries: int = 0
    affixes: int = 0
    words_with_morphs: int = 0
    """Words to which the file gives several morphs."""
    words_spelled: int = 0
    """Of those, the words that their morphs spell."""
    words_cut: int = 0
    """Of those, the words that kept a cut, whether spelled or aligned."""
    skipped_lines: int = 0
    findings: list[Finding] = field(default_factory=list)


@dataclass
class Corpus:
    sentences: list[Passage] = field(default_factory=list)
    """Running text, in its order."""
    entries: list[Passage] = field(default_factory=list)
    """Words from lists. Their order says nothing of what follows what."""
    affixes: list[Affix] = field(default_factory=list)
    """Seeds for the segmenter. They are not words for the keyboard."""
    files: list[FileReport] = field(default_factory=list)
    senders: list[Passage] = field(default_factory=list)
    """Each name that labels a message or a speaker's line, as written, at the first line that it labels."""
    conversion: Callable[[str], str] = str
    """What brought the text into one script, for lists that must match it."""
    cased: list[Passage] = field(default_factory=list)
    """The sentences in their former script, if that has capitals and the present one has none."""
    dictionary: list[Morpheme] = field(default_factory=list)
    """The entries of dictionaries that have a gloss."""

    @property
    def source(self) -> str:
        """The first few files, for a message about the whole."""
        return ", ".join(report.source for report in self.files[:3])

    @property
    def sources(self) -> list[str]:
        """The names of the files that gave passages, in their order."""
        return list(dict.fromkeys(passage.source for passage in self.passages()))

    @property
    def private_sources(self) -> set[str]:
        return {report.source for report in self.files if report.is_private}

    @classmethod
    def joined(cls, corpora: Sequence["Corpus"]) -> "Corpus":
        """Corpora that one job has read, and so has converted alike."""
        whole = cls(conversion=corpora[0].conversion if corpora else str)
        for part in corpora:
            whole.sentences += part.sentences
            whole.entries += part.entries
            whole.affixes += part.affixes
            whole.files += [replace(report, findings=list(report.findings)) for report in part.files]
            whole.senders += part.senders
            whole.cased += part.cased
            whole.dictionary += part.dictionary
        return whole

    def passages(self) -> Iterator[Passage]:
        yield from self.sentences
        yield from self.entries
