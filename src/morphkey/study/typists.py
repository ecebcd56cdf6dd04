"""The tasks that type the gold test sentences through a language model, our keyboard or a word list."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.evaluate.morph_typist import type_by_morphs
from morphkey.evaluate.typist import TypedSentence, type_sentences
from morphkey.evaluate.wordlist import WordList
from morphkey.keyboard.session.session import Session
from morphkey.keyboard.suggestion import Predictor
from morphkey.model import Model
from morphkey.segment.neural.layers import best_device
from morphkey.study.modelling import restore_model
from morphkey.study.prediction import EveryKeyPredictor, offered_units
from morphkey.study.units import text_of, words_of


class Clicks(NamedTuple):
    """A row for each of these, and a column for each sentence, make the `clicks` array of a typist's result."""

    keystrokes: np.ndarray
    characters: np.ndarray
    taps: np.ndarray
    word_part_taps: np.ndarray
    taps_on_boundary: np.ndarray


class Typed(NamedTuple):
    clicks: Clicks
    marked: list[str]
    """Each sentence with what the taps wrote in square brackets."""

    @classmethod
    def of(cls, tally: Record) -> "Typed":
        return cls(Clicks(*tally["clicks"]), tally["marked"])


def type_with_model(progress: Progress, run: Record, lines: list[str]) -> Record:
    torch.set_num_threads(1)
    network, vocabulary, letter_model = restore_model(run)
    network.move_to(best_device())
    by_morphs = [type_by_morphs(words_of(line), offered_units(network, vocabulary, line)) for line in lines]
    predictor = EveryKeyPredictor(network, vocabulary, letter_model, list(map(text_of, lines)))
    return {"paper": _tally(by_morphs), "every_key": _type_every_key(predictor, lines)}


def type_with_word_list(progress: Progress, _: None, sentences: list[str], lines: list[str]) -> Record:
    counts = Counter(word for sentence in sentences for word in sentence.split(" "))
    return {"every_key": _type_every_key(WordList(counts), lines)}


def type_with_keyboard(progress: Progress, segmenter: Record, sentences: list[str], lines: list[str]) -> Record:
    corpus = Corpus([Passage(sentence, "", 0) for sentence in sentences])
    model = Model.restore(segmenter["model"]).train_keyboard(corpus)
    return {"every_key": _type_every_key(Session(model.keyboard.plain()), lines)}


def _type_every_key(predictor: Predictor, lines: list[str]) -> Record:
    return _tally(list(type_sentences(predictor, map(_as_passage, lines))))


def _as_passage(line: str) -> Passage:
    cuts, start = [], 0
    for word in words_of(line):
        cuts += [start + cut for cut in word.cuts]
        start += len(word.word) + 1
    return Passage(text_of(line), "", 0, (tuple(cuts),))


def _tally(sentences: Sequence[TypedSentence]) -> Record:
    counts = [
        (
            typed.keystrokes,
            typed.characters,
            sum(stroke.tapped for stroke in typed.strokes),
            len(typed.word_part_taps),
            sum(end in (typed.morph_ends or ()) for end in typed.word_part_taps),
        )
        for typed in sentences
    ]
    return {"clicks": np.array(counts).T, "marked": [typed.marked() for typed in sentences]}
