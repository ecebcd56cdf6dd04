"""From a recipe to a corpus and its orthography: the first step of every job that learns."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.findings import warn
from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus.checks import LeftOut, leave_out
from morphkey.corpus.corpus import NOT_READ, Corpus, Passage
from morphkey.corpus.folders import is_project
from morphkey.corpus.inputs import Input, Use
from morphkey.corpus.reading import (
    LEARNED,
    ReadFile,
    check_given,
    corpus_orthography,
    entries_of,
    gathered,
    log_findings,
    read_inputs,
    resolve_quotations,
)
from morphkey.corpus.respelling import respell
from morphkey.corpus.scripts import write_in_one_script
from morphkey.corpus.second_language import admit_second_language
from morphkey.corpus.sources import Data, Sources, Text, as_sources
from morphkey.corpus.word_index import WordIndex
from morphkey.keyboard.withheld import Wishes
from morphkey.recipe import Answers, Recipe
from morphkey.text.orthography import Orthography

_RIGHT_WORDS, _CHECKED_PARTS = "the words that speakers accepted", "the word parts that speakers checked"


@dataclass
class Material:
    """What a recipe's files and answers come to."""

    corpus: Corpus
    """All that may be learned from, in the language itself."""
    orthography: Orthography
    second_language: Corpus
    """What only a keyboard learns from, and only as whole words."""
    parts: list[Corpus]
    """The corpus again, in the parts that were asked for."""
    test: Corpus
    wishes: Wishes
    private_words: dict[str, set[int]]
    """Those that only private text has, in too few sentences to be stored, each with those sentences' numbers."""
    left_out: list[LeftOut]

    @property
    def both_languages(self) -> Corpus:
        return Corpus.joined([self.corpus, self.second_language]) if self.second_language.files else self.corpus


def as_recipe(files: Recipe | Sources, **changes: Any) -> Recipe:
    """For the arguments of a public function. A project's folder stands for its recipe, and not for all its files."""
    if isinstance(files, Recipe):
        return files.changed(**changes)
    sources = as_sources(files)
    projects = [each for each in sources if not isinstance(each, Text) and is_project(Path(each))]
    if len(projects) > 1:
        raise InputError("This is a second project.", "Give one, and merge the other's answers into it.", projects[1])
    if not projects:
        return Recipe().changed(sources, **changes)

    from morphkey.project.folder import Project
    from morphkey.project.recipes import first_recipe

    return first_recipe(Project(projects[0])).changed([each for each in sources if each not in projects], **changes)


def read(recipe: Recipe, progress: Progress = silent, *, quietly: bool = False) -> Material:
    return prepare(recipe, read_files(recipe, progress), progress, quietly=quietly)


def read_files(recipe: Recipe, progress: Progress = silent) -> list[ReadFile]:
    """Parse each file. Recipes that differ only in their script can share the result."""
    progress("Reading")
    return [*read_inputs(recipe.inputs, recipe.reading, Meter(progress, "Reading")), *recipe.not_read]


def prepare(
    recipe: Recipe,
    files: Sequence[ReadFile],
    progress: Progress = silent,
    *,
    parts: Sequence[Sequence[Use]] = (LEARNED,),
    quietly: bool = False,
) -> Material:
    """The files stay as they are. The test has no say in the orthography."""
    sent = [correction for file in files for correction in file.corrections]
    recipe = replace(recipe, answers=recipe.answers.with_corrections(sent))
    reading, answers = recipe.reading, recipe.answers
    files = with_right_words(recipe, files)
    corpora, test, checked = [gathered(files, *uses) for uses in parts], gathered(files, "test"), checked_parts(recipe)
    never, keep, spellers, second = (gathered(files, use) for use in ("never", "keep", "speller", "second_language"))
    write_in_one_script([*corpora, test, checked], reading)
    if not quietly:
        tell_findings(recipe, never, keep, spellers, *corpora, second, test)
    for each in (*corpora, second, test):
        resolve_quotations(each)
    progress("Finding the alphabet")
    left_out: list[LeftOut] = []
    for each in corpora if reading.leave_out or reading.dropped_lines else ():
        left_out += leave_out(each, corpus_orthography(each, reading), reading)
    corpus = Corpus.joined(corpora)
    orthography = corpus_orthography(corpus, reading)
    orthography = admit_second_language(second, orthography, reading)
    respell(corpus, orthography, answers.spellings)
    wishes = _wishes(entries_of(never), entries_of(keep), answers)
    private = _private_words(Corpus.joined([corpus, second]), orthography, wishes)
    add_checked(corpus, checked, orthography, private)
    corpus.files += spellers.files
    progress("Counting the words")
    return Material(corpus, orthography, second, corpora, test, wishes, private, left_out)


def with_right_words(recipe: Recipe, files: Sequence[ReadFile]) -> list[ReadFile]:
    """The files, if they are enough to go on with, and the words that speakers accepted as one more word list."""
    for file in files:
        fault = file.report.findings[0] if file.report.format == NOT_READ else None
        # Without it, the keyboard would offer what it forbids.
        if fault and file.input.use == "never" and file.input.is_optional:
            raise InputError(fault.problem, fault.remedy, fault.source, fault.line, fault.changes)
    is_of_project = any(file.input.is_optional for file in files) or bool(recipe.not_read)
    if is_of_project and not any(file.input.use in LEARNED and file.report.format != NOT_READ for file in files):
        tell_findings(recipe, gathered(files, *LEARNED))
        raise InputError("The project has no text that can be read.", "Add a text or a word list.")
    check_given(recipe.inputs)
    right = Data.of(([word] for word in recipe.answers.right), _RIGHT_WORDS, [1] * len(recipe.answers.right))
    return [*files, *(read_inputs([Input(right)], recipe.reading.overall()) if right.rows else ())]


def checked_parts(recipe: Recipe) -> Corpus:
    cuts = Data.of(([morphs.replace(">", ""), morphs] for morphs in recipe.answers.cuts), _CHECKED_PARTS)
    return gathered(read_inputs([Input(cuts, "gold")], recipe.reading.overall()) if cuts.rows else [], "gold")


def add_checked(corpus: Corpus, checked: Corpus, orthography: Orthography, private: Container[str] = ()) -> None:
    """Gold counts as text, so a word must go with the last text that had it, which may be withdrawn or made private."""
    if not checked.entries:
        return
    known = WordIndex(corpus.passages(), orthography).counts

    def is_in_use(entry: Passage) -> bool:
        return all(word in known and word not in private for word in orthography.words_in(entry.text))

    if kept := list(filter(is_in_use, checked.entries)):
        checked.files[0].entries = len(kept)
        corpus.entries += kept
        corpus.files += checked.files


def tell_findings(recipe: Recipe, *corpora: Corpus) -> None:
    for note in recipe.notes:
        warn(note)
    for corpus in corpora:
        log_findings(corpus.files)


def _private_words(corpus: Corpus, orthography: Orthography, wishes: Wishes) -> dict[str, set[int]]:
    if not corpus.private_sources:
        return {}

    from morphkey.keyboard.lm.fitting.tokens import private_words

    return private_words(corpus, orthography, wishes.kept(corpus, orthography))


def _wishes(never: list[str], keep: list[str], answers: Answers) -> Wishes:
    wrong_spellings = (wrong for wrong, _ in answers.spellings)
    return Wishes(
        never=(*never, *answers.never),
        wrong=answers.wrong,
        keep=tuple(keep),
        approved=(*answers.kept_names, *answers.right),
        dropped=(*answers.dropped_names, *wrong_spellings),
    )
