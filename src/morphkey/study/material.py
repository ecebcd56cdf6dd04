"""The study's data, and the paper's splits of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from morphkey.base.errors import InputError
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.evaluate.keystrokes import plain_sentences
from morphkey.evaluate.typist import IN_VIEW
from morphkey.segment.data import analysed_words
from morphkey.study.presets import Preset
from morphkey.study.units import OPEN, line_of, text_of
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation

TEST_SHARE, VALIDATION_SHARE = 0.2, 0.25
LEAST_SENTENCES, LEAST_GOLD = 50, 5
LONGEST_TYPED = IN_VIEW
"""The language models are asked by the whole of a sentence so far."""

Item = TypeVar("Item")


class Fold(NamedTuple):
    training: list[str]
    validation: list[str]


@dataclass
class Material:
    """Sentences are words in normal spelling with a space between them. No sentence is in two parts."""

    orthography: Orthography
    modelling: list[str]
    test: list[str]
    for_segmenters: Corpus
    """The modelling sentences, the training half of the gold, word lists and affixes."""
    gold_test: Corpus
    typed: list[str]
    """The test half of the gold as lines of units."""
    notes: list[str]
    """What was left out, and why."""

    def fold(self, number: int, seed: int) -> Fold:
        """The paper's folds are independent shuffles, so they overlap, and asking for more changes none of them."""
        sentences = shuffled(self.modelling, seed, number)
        held = round(VALIDATION_SHARE * len(sentences))
        return Fold(sentences[held:], sentences[:held])


def shuffled(items: Sequence[Item], *seed: int) -> list[Item]:
    return [items[index] for index in np.random.default_rng(seed).permutation(len(items))]


def split_material(
    text: Corpus, gold: Corpus, test: Corpus | None, orthography: Orthography, preset: Preset, seed: int
) -> Material:
    notes = []
    training_gold, test_gold = _gold_halves(gold, test, orthography, seed)
    in_gold = {
        sentence for p in (*training_gold.passages(), *test_gold.passages()) for sentence in _sentences(p, orthography)
    }
    written = [sentence for passage in text.sentences for sentence in _sentences(passage, orthography)]
    sentences = shuffled([sentence for sentence in dict.fromkeys(written) if sentence not in in_gold], seed)
    if repeats := len(written) - len(sentences):
        notes.append(f"Sentences of the text left out because they repeat another or are in the gold: {repeats:,}.")
    if text.entries:
        notes.append(f"Entries of word lists, which train the segmenters only: {len(text.entries):,}.")
    if len(sentences) < (least := max(LEAST_SENTENCES, 5 * preset.folds)):
        raise InputError(
            f"Too little text for the folds: {len(sentences)} distinct sentences, where {least} are needed.",
            "Give more text, with a line break or a full stop after each sentence. Those in the gold do not count.",
        )
    if preset.sentences and len(sentences) > preset.sentences:
        notes.append(f"This preset uses {preset.sentences:,} of the text's {len(sentences):,} sentences.")
        del sentences[preset.sentences :]
    held = round(TEST_SHARE * len(sentences))
    for_segmenters = Corpus(
        [Passage(sentence, "", 0) for sentence in sentences[held:]] + training_gold.sentences,
        text.entries + training_gold.entries,
        text.affixes,
    )
    return Material(
        orthography,
        modelling=sentences[held:],
        test=sentences[:held],
        for_segmenters=for_segmenters,
        gold_test=test_gold,
        typed=_typed_lines(test_gold, orthography, preset, notes),
        notes=notes,
    )


def _gold_halves(gold: Corpus, test: Corpus | None, orthography: Orthography, seed: int) -> tuple[Corpus, Corpus]:
    def analysed(passages: list[Passage]) -> list[Passage]:
        return [passage for passage in passages if any(analysed_words(passage, orthography))]

    def words(passage: Passage) -> str:
        return " ".join(_sentences(passage, orthography))

    def half(passages: list[Passage]) -> list[Passage]:
        distinct = shuffled(list(dict.fromkeys(map(words, passages))), seed)
        chosen = set(distinct[::2])
        return [passage for passage in passages if words(passage) in chosen]

    def untested(passages: list[Passage]) -> list[Passage]:
        return [
            passage for passage in passages if tested.isdisjoint([words(passage), *_sentences(passage, orthography)])
        ]

    sentences, entries = analysed(gold.sentences), analysed(gold.entries)
    held = Corpus(analysed(test.sentences), analysed(test.entries)) if test else Corpus(half(sentences), half(entries))
    tested = {text for passage in held.passages() for text in (words(passage), *_sentences(passage, orthography))}
    kept = Corpus(untested(sentences), untested(entries))
    for use, part in (("test", held), ("train", kept)):
        lines = _gold_lines(part.passages(), orthography)
        if len(lines) < LEAST_GOLD or not any(OPEN + " " in line for line in lines):
            raise InputError(
                f"Too little gold to {use} on: {len(lines)} analysed sentences or words.",
                f"Training and testing each need {LEAST_GOLD} of their own, with some words cut, as in `walk>ed`.",
            )
    return kept, held


def _typed_lines(gold: Corpus, orthography: Orthography, preset: Preset, notes: list[str]) -> list[str]:
    every = _gold_lines(gold.sentences or gold.entries, orthography)
    if not gold.sentences:
        notes.append("The gold has no sentences, so the typists type its words one at a time.")
    lines = [line for line in every if len(text_of(line)) <= LONGEST_TYPED]
    if not lines:
        raise InputError(f"Every gold sentence has over {LONGEST_TYPED:,} characters.", "Put each on its own line.")
    if long := len(every) - len(lines):
        notes.append(f"Gold sentences not typed because they have over {LONGEST_TYPED:,} characters: {long:,}.")
    if preset.typed_sentences and len(lines) > preset.typed_sentences:
        notes.append(f"This preset types {preset.typed_sentences:,} of the {len(lines):,} gold test sentences.")
    return lines[: preset.typed_sentences]


def _sentences(passage: Passage, orthography: Orthography) -> list[str]:
    return [sentence.text for sentence in plain_sentences(Corpus([passage]), orthography)]


def _gold_lines(passages: Iterable[Passage], orthography: Orthography) -> list[str]:
    """The first analysis of each sentence. A word without one stands whole."""
    lines = []
    for sentence in plain_sentences(Corpus([passage._replace(unanalysed=()) for passage in passages]), orthography):
        cut = "\n".join(Segmentation(sentence.text, sentence.analyses[0]).morphs)
        lines.append(line_of(Segmentation.from_morphs(word.split("\n")) for word in cut.split(" ")))
    return lines
