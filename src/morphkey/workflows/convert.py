"""Any readable files, as gold lines."""

from collections.abc import Iterator
from itertools import pairwise

from morphkey.base.errors import Change
from morphkey.base.findings import Finding, warn
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.morphs import has_letters
from morphkey.corpus.pairing import strip_punctuation
from morphkey.corpus.reading import LEARNED, ReadOptions, corpus_orthography, gathered
from morphkey.corpus.scripts import write_in_one_script
from morphkey.corpus.sources import Source, Sources
from morphkey.recipe import Recipe
from morphkey.text.segmentation import Segmentation, cuts_between
from morphkey.workflows.prepare import (
    add_checked,
    as_recipe,
    checked_parts,
    read_files,
    tell_findings,
    with_right_words,
)

_HEADINGS = {"prefix": "###PREFIXES###", "stem": "###STEMS###", "suffix": "###SUFFIXES###"}


def convert(
    files: Recipe | Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    words: bool = False,
    write_as: Source | None = None,
    reading: ReadOptions | None = None,
) -> list[str]:
    """Lines of `text<TAB>analysis`, or of the text alone where there is no analysis. A list's counts stay beside it.

    With `words`, each analysed word gets a line and the rest is left out. Seeds are written, in the format of an affix
    file, if there is nothing else, as when a file is given as `affixes`.
    """
    corpus = _as_written(as_recipe(files, gold=gold, affixes=affixes, reading=reading, write_as=write_as))
    passages = list(corpus.passages())
    if not passages:
        return list(_affix_lines(corpus))
    if corpus.affixes:
        problem = f"Left out: {len(corpus.affixes):,} stems and affixes."
        warn(
            Finding(
                "left out", problem, "To write them, give only their file, as affixes.", changes=(Change("affixes"),)
            )
        )
    if words:
        return list(dict.fromkeys(line for passage in passages for line in _word_lines(passage)))
    if unanalysed := sum(len(passage.unanalysed) for passage in passages):
        problem = f"Words without an analysis, written whole in lines that have one: {unanalysed:,}."
        remedy = "They would be learned as single morphs, so train on the original file, or write only analysed words."
        warn(Finding("unanalysed", problem, remedy, changes=(Change("words", True),)))
    counted = (
        not corpus.sentences
        and any(entry.frequency > 1 for entry in passages)
        and not any(entry.analyses for entry in passages)
    )
    return [f"{passage.text}\t{passage.frequency}" if counted else gold_line(passage) for passage in passages]


def _as_written(recipe: Recipe) -> Corpus:
    """Unlike a corpus to learn from, it keeps its quotation marks and its doubtful lines."""
    corpus, checked = gathered(with_right_words(recipe, read_files(recipe)), *LEARNED), checked_parts(recipe)
    write_in_one_script([corpus, checked], recipe.reading)
    tell_findings(recipe, corpus)
    if checked.entries:
        add_checked(corpus, checked, corpus_orthography(corpus, recipe.reading))
    return corpus


def gold_line(passage: Passage) -> str:
    return "\t".join([passage.text, *(">".join(Segmentation(passage.text, cuts).morphs) for cuts in passage.analyses)])


def _word_lines(passage: Passage) -> Iterator[str]:
    starts = [0, *(offset + 1 for offset, char in enumerate(passage.text) if char == " "), len(passage.text) + 1]
    unanalysed = set(passage.unanalysed)
    for start, following in pairwise(starts) if passage.analyses else ():
        token = passage.text[start : following - 1]
        word = strip_punctuation(token)
        if start not in unanalysed and has_letters(word):
            first = start + token.index(word)
            inside = (cuts_between(cuts, first, first + len(word)) for cuts in passage.analyses)
            yield gold_line(passage._replace(text=word, analyses=tuple(dict.fromkeys(inside))))


def _affix_lines(corpus: Corpus) -> Iterator[str]:
    for role, heading in _HEADINGS.items():
        if forms := dict.fromkeys(affix.form for affix in corpus.affixes if affix.role == role):
            yield heading
            yield from forms
