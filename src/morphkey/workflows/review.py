"""A sheet of the words most worth a speaker's time, to correct and give back as gold."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.outputs import Output
from morphkey.base.progress import Progress, silent
from morphkey.base.spreadsheet import spreadsheet, workbook
from morphkey.corpus.corpus import Corpus
from morphkey.corpus.kinds import REVIEW, REVIEW_COMMENT, REVIEW_SHEET_NAME
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Sources
from morphkey.model import Model
from morphkey.recipe import Recipe
from morphkey.segment.data import training_data
from morphkey.segment.protocol import LONGEST_TRAINING_WORD, SegmenterSettings, UnsureSegmenter
from morphkey.segment.selection import choose_words
from morphkey.text.breaks import split_at_spaces
from morphkey.text.orthography import Orthography, count_tokens
from morphkey.text.segmentation import Segmentation
from morphkey.workflows.prepare import as_recipe, read
from morphkey.workflows.train_segmenter import fit_segmenter

_CANDIDATES = 20_000
_EXAMPLE_MARGIN = 40
_HEADER, _WIDTHS = ("word", "morphs", "count", "example"), (30, 40, 8, 90)


class ReviewRow(NamedTuple):
    guess: Segmentation
    frequency: int
    example: str
    """A stretch of the text around the word. Empty if the word is only in lists."""


def review(
    files: Recipe | Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    words: int = 200,
    seed: int = 0,
    output: StrPath | None = None,
    overwrite: bool = False,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> list[ReviewRow]:
    """Train the default segmenter, and choose up to `words` words that the gold lacks, the most useful first.

    `output` is a sheet to write them to, as `write_review_sheet` does.
    """
    recipe = as_recipe(files, gold=gold, affixes=affixes, reading=reading)
    sheet = _sheet(output, recipe.files, overwrite) if output else None
    material = read(recipe, progress)
    corpus, orthography = material.corpus, material.orthography
    data = training_data(corpus, orthography)
    if not (unchecked := unchecked_words(data.words, data.gold)):
        raise InputError("Every word is in the gold already, so there is none to check.", "Add a text or a word list.")
    model = fit_segmenter(data, orthography, SegmenterSettings(seed=seed), progress)
    rows = review_rows(model, corpus, unchecked, words, progress)
    if sheet:
        _fill(sheet, rows)
    return rows


def unchecked_words(counts: Mapping[str, int], gold: Collection[str]) -> Counter[str]:
    return Counter(
        {word: n for word, n in counts.items() if word not in gold and 1 < len(word) <= LONGEST_TRAINING_WORD}
    )


def review_rows(
    model: Model, corpus: Corpus, unchecked: Counter[str], words: int, progress: Progress
) -> list[ReviewRow]:
    progress("Choosing words")
    candidates = dict(unchecked.most_common(max(_CANDIDATES, words)))
    spelled = {model.orthography.in_letters(word): word for word in candidates}
    if isinstance(model.segmenter, UnsureSegmenter):
        probabilities = model.segmenter.cut_probabilities(list(spelled))
    else:
        probabilities = (np.full(len(word) - 1, 0.5) for word in spelled)
    counts = {letters: candidates[word] for letters, word in spelled.items()}
    gold = set(map(model.orthography.in_letters, model.gold_words))
    chosen = [spelled[letters] for letters in choose_words(counts, probabilities, gold, words)]
    progress("Finding examples")
    spellings, examples = find_uses(corpus, model.orthography, chosen)
    guesses = model.segment_words(
        [max(spellings[word], key=spellings[word].__getitem__, default=word) for word in chosen]
    )
    return [ReviewRow(guess, candidates[word], examples[word]) for word, guess in zip(chosen, guesses, strict=True)]


def write_review_sheet(rows: Sequence[ReviewRow], path: StrPath, *, overwrite: bool = False) -> None:
    """Write an .xlsx or a .csv file. An earlier sheet may hold corrections, so replacing it takes `overwrite`."""
    _fill(_sheet(path, (), overwrite), rows)


def _sheet(path: StrPath, inputs: object, overwrite: bool) -> Output:
    if Path(path).suffix.lower() not in (".xlsx", ".csv"):
        raise InputError("The sheet is an Excel workbook or a CSV file.", "End its name in .xlsx or .csv.", path)
    return Output(path, REVIEW, inputs, overwrite)


def _fill(sheet: Output, rows: Sequence[ReviewRow]) -> None:
    cells = [(row.guess.word, ">".join(row.guess.morphs), row.frequency, row.example) for row in rows]
    if Path(sheet.path).suffix.lower() == ".csv":
        sheet.write(spreadsheet(_HEADER, cells).encode())
    else:
        sheet.write(workbook(REVIEW_SHEET_NAME, _HEADER, cells, _WIDTHS, REVIEW_COMMENT))


def find_uses(
    corpus: Corpus, orthography: Orthography, words: Sequence[str]
) -> tuple[dict[str, Counter[str]], dict[str, str]]:
    """How each word is written, and its first use in a sentence."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    examples = dict.fromkeys(words, "")
    tokens = count_tokens(passage.text for passage in corpus.passages())
    holders = {token for token in tokens if not examples.keys().isdisjoint(orthography.words_in(token))}
    for passage in corpus.passages():
        if holders.isdisjoint(split_at_spaces(passage.text)):
            continue
        for found in orthography.find_words(passage.text):
            if (word := orthography.normalise(found[0])) in examples:
                spellings[word][found[0]] += passage.frequency
                if not examples[word] and " " in passage.text:
                    examples[word] = _around(passage.text, *found.span())
    return spellings, examples


def _around(text: str, start: int, end: int) -> str:
    before, after = text[max(0, start - _EXAMPLE_MARGIN) : start], text[end : end + _EXAMPLE_MARGIN]
    if start > _EXAMPLE_MARGIN:
        before = "…" + before.partition(" ")[2]
    if len(text) - end > _EXAMPLE_MARGIN:
        after = after.rpartition(" ")[0] + "…"
    return before + text[start:end] + after
