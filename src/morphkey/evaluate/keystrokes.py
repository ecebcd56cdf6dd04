"""Keystrokes saved by a keyboard and by a word list, on the same sentences."""

import re
from bisect import bisect_left
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.evaluate.new_words import NewWords, count_new_words
from morphkey.evaluate.signature import signature
from morphkey.evaluate.significance import FEWEST_ROWS, Bootstrap, Difference, Interval, paired_difference
from morphkey.evaluate.typist import TypedSentence, Typist
from morphkey.evaluate.wordlist import WordList
from morphkey.keyboard.tuning import READING_COST
from morphkey.text.orthography import STOP, Orthography
from morphkey.text.segmentation import Segmentation, cuts_between
from morphkey.text.spellers import Speller

if TYPE_CHECKING:
    from morphkey.keyboard.keyboard import Keyboard

FEWEST_WORDS = 100
"""A shorter text gets no interval."""


@dataclass(frozen=True)
class Savings:
    """All figures are percentages, or None where there is nothing to count."""

    saved: Interval
    after_reading: float
    """What is saved if each suggestion that is shown costs READING_COST keystrokes to read."""
    on_seen_words: float | None
    on_unseen_words: float | None
    useful_of_shown: float | None
    on_boundary: float | None
    """The share of word parts tapped that end on a gold boundary."""
    word_part_taps: int
    slips: int
    mended_by_a_tap: float | None
    """The share of the slips that needed no backspace."""
    sentences: list[TypedSentence]

    @property
    def clicks_per_character(self) -> float:
        return 1 - self.saved.value / 100

    def less(self, other: "Savings") -> Difference:
        """The points saved beyond another predictor's on the same text."""
        ours, theirs = (_stretches(word_counts(side.sentences)) for side in (self, other))
        return paired_difference(ours, theirs, saving)

    def as_json(self) -> dict[str, Any]:
        return {
            "saved_percent": self.saved.value,
            "saved_percent_interval": None if self.saved.low is None else [self.saved.low, self.saved.high],
            "saved_after_reading_percent": self.after_reading,
            "clicks_per_character": self.clicks_per_character,
            "saved_percent_on_seen_words": self.on_seen_words,
            "saved_percent_on_unseen_words": self.on_unseen_words,
            "useful_percent_of_shown": self.useful_of_shown,
            "word_part_taps": self.word_part_taps,
            "on_boundary_percent": self.on_boundary,
            "slips": self.slips,
            "mended_by_a_tap_percent": self.mended_by_a_tap,
        }


@dataclass(frozen=True)
class KeystrokeScores:
    keyboard: Savings
    word_list: Savings
    characters: int
    unseen_percent: float
    """Of the words typed, those that the corpus lacks."""
    new_words: NewWords
    signature: str

    @classmethod
    def of(
        cls,
        typed: list[TypedSentence],
        listed: list[TypedSentence],
        counts: Mapping[str, int],
        new_words: NewWords,
        signature: str,
    ) -> "KeystrokeScores":
        """From the same sentences, as they were typed with the keyboard and with the word list."""
        words = [word for sentence in typed for word in sentence.text[:-1].split(" ")]
        unseen = 100 * sum(word not in counts for word in words) / len(words)
        characters = sum(sentence.characters for sentence in typed)
        return cls(_savings(typed, counts), _savings(listed, counts), characters, unseen, new_words, signature)

    def as_json(self) -> dict[str, Any]:
        totals = {"characters": self.characters, "unseen_words_percent": self.unseen_percent}
        others = {"word_list": self.word_list.as_json(), "signature": self.signature}
        return self.keyboard.as_json() | totals | self.new_words.as_json() | others


def score_keystrokes(
    keyboard: "Keyboard",
    counts: Mapping[str, int],
    sentences: Sequence[Passage],
    typist: Typist,
    *,
    speller: Speller | None = None,
    progress: Progress = silent,
    step: str = "Typing",
) -> KeystrokeScores:
    """Type sentences of words in normal spelling.

    `counts` makes the word list, which never learns. It corrects if the typist slips, and only then, since
    corrections would take its slots for nothing.
    """
    from morphkey.keyboard.session.session import Session

    ours, theirs = Meter(progress, step).parts(9, 1)
    typed = list(typist.type(Session(keyboard.plain(), slots=typist.slots), ours.over(sentences)))
    word_list = WordList(counts, typist.slots, corrects=typist.slips > 0)
    listed = list(replace(typist, learn=False).type(word_list, theirs.over(sentences)))
    signed = signature("keystrokes", **typist.signed(), speller=speller and speller.name)
    return KeystrokeScores.of(typed, listed, counts, count_new_words(typed, counts, speller), signed)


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
    words = word_counts(typed)
    is_seen = np.array([word in seen for sentence in typed for word in sentence.text[:-1].split(" ")])
    shown = sum(sentence.shown for sentence in typed)
    by_tap = sum(sentence.mended_by_a_tap for sentence in typed)
    slips = by_tap + sum(sentence.mended_by_hand for sentence in typed)
    on_boundary = [
        end in sentence.morph_ends
        for sentence in typed
        if sentence.morph_ends is not None
        for end in sentence.word_part_taps
    ]
    return Savings(
        saved_interval(words),
        float(saving(words[:, 0].sum() + READING_COST * shown, words[:, 1].sum())),
        float(saving(*words[is_seen].sum(axis=0))) if is_seen.any() else None,
        float(saving(*words[~is_seen].sum(axis=0))) if not is_seen.all() else None,
        _percent(sum(sentence.useful for sentence in typed), shown),
        _percent(sum(on_boundary), len(on_boundary)),
        sum(len(sentence.word_part_taps) for sentence in typed),
        slips,
        _percent(by_tap, slips),
        typed,
    )


def word_counts(typed: list[TypedSentence]) -> NDArray[np.int64]:
    """A row for each word with its space: the keystrokes that it took, and its characters."""
    rows = []
    for sentence in typed:
        starts = [stroke.start for stroke in sentence.strokes]
        for word in re.finditer("[^ ]* ", sentence.text):
            rows.append((bisect_left(starts, word.end()) - bisect_left(starts, word.start()), len(word[0])))
    return np.array(rows)


def saved_interval(words: NDArray[np.int64]) -> Interval:
    bootstrap = Bootstrap(_stretches(words))
    # Slips can cost more keystrokes than suggestions save.
    can_be_negative = (words[:, 0] > words[:, 1]).any()
    return bootstrap.interval(saving) if can_be_negative else bootstrap.percent(saving)


def _stretches(words: NDArray[np.int64]) -> NDArray[np.int64]:
    """The totals of a few long stretches of the text. Neighbouring sentences share a topic, so are not independent."""
    parts = np.array_split(words, FEWEST_ROWS if len(words) >= FEWEST_WORDS else 1)
    return np.array([part.sum(axis=0) for part in parts])


def saving(keystrokes: Any, characters: Any) -> Any:
    """The percentage saved, as a Statistic."""
    return 100 * (1 - keystrokes / characters)


def _percent(part: float, whole: float) -> float | None:
    return float(100 * part / whole) if whole else None
