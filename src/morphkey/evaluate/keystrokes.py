"""Keystrokes saved by a keyboard and by a word list, on the same sentences."""

import re
from bisect import bisect_left
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.evaluate.significance import Interval, interval
from morphkey.evaluate.typist import TypedSentence, type_sentences
from morphkey.evaluate.wordlist import WordList
from morphkey.text.orthography import STOP, Orthography
from morphkey.text.segmentation import Segmentation, cuts_between

if TYPE_CHECKING:
    from morphkey.keyboard.keyboard import Keyboard


@dataclass(frozen=True)
class Savings:
    """All figures are percentages, or None where there is nothing to count."""

    saved: Interval
    on_seen_words: float | None
    on_unseen_words: float | None
    useful_of_shown: float | None
    on_boundary: float | None
    """The share of word parts tapped that end on a gold boundary."""
    word_part_taps: int
    sentences: list[TypedSentence]

    @property
    def clicks_per_character(self) -> float:
        return 1 - self.saved.value / 100

    def as_json(self) -> dict[str, Any]:
        return {
            "saved_percent": self.saved.value,
            "saved_percent_interval": [self.saved.low, self.saved.high],
            "clicks_per_character": self.clicks_per_character,
            "saved_percent_on_seen_words": self.on_seen_words,
            "saved_percent_on_unseen_words": self.on_unseen_words,
            "useful_percent_of_shown": self.useful_of_shown,
            "word_part_taps": self.word_part_taps,
            "on_boundary_percent": self.on_boundary,
        }


@dataclass(frozen=True)
class KeystrokeScores:
    keyboard: Savings
    word_list: Savings
    characters: int
    unseen_percent: float
    """Of the words typed, those that the corpus lacks."""

    def as_json(self) -> dict[str, Any]:
        totals = {"characters": self.characters, "unseen_words_percent": self.unseen_percent}
        return self.keyboard.as_json() | totals | {"word_list": self.word_list.as_json()}


def score_keystrokes(
    keyboard: "Keyboard",
    counts: Mapping[str, int],
    sentences: Sequence[Passage],
    *,
    learn: bool = False,
    overlook: float = 0.0,
    progress: Progress = silent,
    step: str = "Typing",
) -> KeystrokeScores:
    """Type sentences of words in normal spelling. `counts` makes the word list, which never learns."""
    from morphkey.keyboard.session.session import Session

    ours, theirs = Meter(progress, step).parts(9, 1)
    typed = list(type_sentences(Session(keyboard.plain()), ours.over(sentences), learn=learn, overlook=overlook))
    listed = list(type_sentences(WordList(counts), theirs.over(sentences), overlook=overlook))
    words = [word for sentence in sentences for word in sentence.text.split(" ")]
    return KeystrokeScores(
        _savings(typed, counts),
        _savings(listed, counts),
        sum(sentence.characters for sentence in typed),
        100 * sum(word not in counts for word in words) / len(words),
    )


def plain_sentences(corpus: Corpus, orthography: Orthography) -> list[Passage]:
    """The corpus as words alone, in normal spelling, a sentence a passage, with the first analysis of each."""
    sentences = []
    for passage in corpus.passages():
        cuts = passage.analyses[0] if passage.analyses else ()
        groups: list[list[Segmentation]] = [[]]
        previous = 0
        for found in orthography.find_words(passage.text):
            start, end = found.span()
            if STOP in orthography.tokens(passage.text[previous:start]):
                groups.append([])
            groups[-1].append(orthography.to_normal(Segmentation(found[0], cuts_between(cuts, start, end))))
            previous = end
        for words in filter(None, groups):
            joined = Segmentation.from_morphs(" ".join("\n".join(word.morphs) for word in words).split("\n"))
            analyses = (joined.cuts,) if passage.analyses and not passage.unanalysed else ()
            sentences.append(Passage(joined.word, passage.source, passage.line, analyses))
    return sentences


def _savings(typed: list[TypedSentence], seen: Container[str]) -> Savings:
    keys, characters = np.zeros(2), np.zeros(2)
    for sentence in typed:
        starts = [stroke.start for stroke in sentence.strokes]
        for word in re.finditer("([^ ]+) ", sentence.text):
            kind = int(word[1] not in seen)
            keys[kind] += bisect_left(starts, word.end()) - bisect_left(starts, word.start())
            characters[kind] += len(word[0])
    rows = [(sentence.keystrokes, sentence.characters) for sentence in typed]
    on_boundary = [
        end in sentence.morph_ends
        for sentence in typed
        if sentence.morph_ends is not None
        for end in sentence.word_part_taps
    ]
    return Savings(
        interval(rows, lambda pressed, written: 100 * (1 - pressed / written)),
        _percent(characters[0] - keys[0], characters[0]),
        _percent(characters[1] - keys[1], characters[1]),
        _percent(sum(sentence.useful for sentence in typed), sum(sentence.shown for sentence in typed)),
        _percent(sum(on_boundary), len(on_boundary)),
        sum(len(sentence.word_part_taps) for sentence in typed),
        typed,
    )


def _percent(part: float, whole: float) -> float | None:
    return float(100 * part / whole) if whole else None
