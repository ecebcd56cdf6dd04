"""Whether two files are versions or copies of one text, going by their names and by their words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from morphkey.base.errors import InputError
from morphkey.base.files import digest_of
from morphkey.corpus.corpus import NOT_READ
from morphkey.corpus.decoding import COMMON_ENCODINGS, is_utf8
from morphkey.corpus.inputs import Input
from morphkey.corpus.options import FileOptions, ReadOptions
from morphkey.corpus.reading import read_inputs

ALIKE = 0.5
"""Two texts are versions of one if the longer has this share of the shorter."""

# Texts of fewer words than this have too few runs of three to be compared by them.
_SHORT_TEXT = 30
_MOST_TRIED_COLUMNS = 20
_BETWEEN_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
# Apostrophes come and go between versions, and some of them are letters to Unicode.
_NOT_A_LETTER = regex.compile(r"[^\p{Ll}\p{Lo}\p{M}\s]+")
_COPY_NUMBER = re.compile(r" ?\(\d{1,4}\)$")


def folded(name: str) -> str:
    """What stays of a name or a path when it moves between Windows, a Mac and Linux."""
    return unicodedata.normalize("NFC", name).casefold()


def name_of(path: str, without_number: bool = False) -> str:
    """A file's folded name. The number is that in a (2).txt, which is added when a name is taken."""
    name = PurePosixPath(folded(path))
    return _COPY_NUMBER.sub("", name.stem) + name.suffix if without_number else name.name


def title_of(path: str) -> str:
    """The words of a file's name."""
    return " ".join(_BETWEEN_WORDS.split(PurePosixPath(name_of(path, without_number=True)).stem)).strip()


def titles_in(path: str) -> set[str]:
    """The titles of which this name could name a copy, as “Copy of a (conflict)” does of “a”, in any language."""
    words = list(filter(None, _BETWEEN_WORDS.split(name_of(path))))
    return {" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}


class Wording(NamedTuple):
    """What a file says when it is read in one way."""

    runs: NDArray[np.int64]
    """The hashes of its runs of three words."""
    words: frozenset[str]
    """Its words, if it is short."""
    cut_words: int
    offered: tuple[str, ...]

    def shared_with(self, other: "Wording") -> tuple[int, int]:
        """How much the two have in common, and how much the shorter has."""
        if self.words and other.words:
            return len(self.words & other.words), min(len(self.words), len(other.words))
        return len(np.intersect1d(self.runs, other.runs, assume_unique=True)), min(len(self.runs), len(other.runs))

    def likeness(self, other: "Wording") -> float:
        shared, shorter = self.shared_with(other)
        return shared / max(shorter, 1)


class Match(NamedTuple):
    likeness: float
    options: FileOptions
    """How to read the new file."""


def match(new: Path, old: Path, old_options: FileOptions) -> Match | None:
    """How like the old file the new one is, when it is read in the way that gives most of the old one's text.

    So an encoding, a format or a column's number is inherited only while it fits. None if the old file cannot be read.
    """
    if not (before := _wording(old, old_options)):
        return None
    readings = [(options, found) for options in _ways_to_read(new, old_options) if (found := _wording(new, options))]
    if not readings:
        return Match(0.0, FileOptions())
    options, now = max(readings, key=lambda each: (each[1].shared_with(before)[0], each[1].cut_words))
    if (likeness := now.likeness(before)) < ALIKE:
        return Match(likeness, FileOptions())
    # Without an earlier choice to go by, the reader asks for the encoding.
    return Match(likeness, options if old_options.encoding else replace(options, encoding=""))


def _ways_to_read(path: Path, old: FileOptions) -> Iterator[FileOptions]:
    """The old way comes first, so that it wins a tie."""
    encodings = [""] if is_utf8(path.read_bytes()) else list(dict.fromkeys([old.encoding, "", *COMMON_ENCODINGS]))
    picks = [old, replace(old, morph_tiers=()), FileOptions(format=old.format), FileOptions()]
    if any(map(str.isdecimal, old.tiers)):
        tables = (
            _wording(path, FileOptions(encoding=encoding, format=old.format, tiers=("1",))) for encoding in encodings
        )
        columns = [name for table in filter(None, tables) for name in table.offered if name.isdecimal()]
        picks += [replace(old, tiers=(column,), morph_tiers=()) for column in columns[:_MOST_TRIED_COLUMNS]]
    yield from dict.fromkeys(replace(pick, encoding=encoding) for pick, encoding in product(picks, encodings))


def _wording(path: Path, options: FileOptions) -> Wording | None:
    return _read_wording(path, digest_of(path), options)


@lru_cache(maxsize=64)
def _read_wording(path: Path, digest: str, options: FileOptions) -> Wording | None:
    """The digest is only part of the cache's key."""
    try:
        (file,) = read_inputs([Input(path, "text", options, is_optional=True)], ReadOptions())
    except InputError:
        return None
    if file.report.format == NOT_READ:
        return None
    lines = [*(passage.text for passage in file.corpus.passages()), *(form for form, _ in file.corpus.affixes)]
    words = _NOT_A_LETTER.sub("", folded(" ".join(lines))).split()
    runs = np.unique(np.fromiter(map(hash, zip(words, words[1:], words[2:], strict=False)), dtype=np.int64))
    return Wording(runs, frozenset(words if len(words) < _SHORT_TEXT else ()), file.report.words_cut, (*file.offered,))
