"""Saying what was read from files, or what a model holds."""

import os
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from morphkey.base.files import StrPath
from morphkey.base.findings import Finding
from morphkey.base.kinds import MODEL, kind_of
from morphkey.base.progress import Progress, silent
from morphkey.corpus.checks import find_problems
from morphkey.corpus.corpus import Corpus, FileReport
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Source, Sources
from morphkey.corpus.word_index import WordIndex
from morphkey.recipe import Recipe
from morphkey.text.orthography import Orthography, all_tokens, count_graphemes
from morphkey.workflows.prepare import as_recipe, read


@dataclass
class Inspection:
    files: list[FileReport]
    words_in: dict[str, int]
    """The words of each file, by its name. An entry of a list counts once, whatever its count."""
    words: int
    distinct_words: int
    orthography: Orthography
    alphabet: dict[str, int]
    """Each letter with its accents, and its uses in the distinct words, from the commonest down."""
    findings: list[Finding]
    """Faults in reading, and then what would damage a model."""


@dataclass
class ModelInspection:
    source: str
    method: str
    has_keyboard: bool
    orthography: Orthography
    bytes_in: dict[str, int]
    """The size of each part."""


def inspect(
    files: Recipe | Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    write_as: Source | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> Inspection:
    """Read files as `build` would, and say what they hold and what looks wrong."""
    recipe = as_recipe(files, gold=gold, affixes=affixes, reading=reading, write_as=write_as)
    material = read(recipe, progress, quietly=True)
    corpus, orthography = material.corpus, material.orthography
    vocabulary = WordIndex(corpus.passages(), orthography)
    words = vocabulary.counts or [orthography.normalise(affix.form) for affix in corpus.affixes]
    alphabet = count_graphemes(map(orthography.upper, words) if orthography.capitals == "all" else words)
    words_in = _words_by_file(corpus, vocabulary)
    progress("Checking")
    return Inspection(
        files=corpus.files,
        words_in=words_in,
        words=vocabulary.counts.total(),
        distinct_words=len(vocabulary.counts),
        orthography=orthography,
        alphabet=dict(alphabet.most_common()),
        findings=[*recipe.notes, *find_problems(corpus, orthography, vocabulary, recipe.reading.kept_lines)],
    )


def inspect_model(path: StrPath) -> ModelInspection:
    from morphkey.model import load

    model = load(path)
    return ModelInspection(os.fspath(path), model.method, model.has_keyboard, model.orthography, model.bytes_in)


def is_model(path: Path) -> bool:
    """A damaged model counts too, so that its fault is named."""
    return path.is_file() and (path.suffix == ".morphkey" or kind_of(path) is MODEL)


def _words_by_file(corpus: Corpus, vocabulary: WordIndex) -> dict[str, int]:
    counts = dict.fromkeys((report.source for report in corpus.files), 0)
    if len(counts) == 1:
        return dict.fromkeys(counts, vocabulary.counts.total())
    for source, passages in groupby(corpus.passages(), lambda passage: passage.source):
        tokens = all_tokens(passage.text for passage in passages)
        counts[source] += sum(map(len, map(vocabulary.words_of.__getitem__, tokens)))
    return counts
