"""What a build expects its keyboard to save, from typing text that was held out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus.corpus import Passage
from morphkey.evaluate.keystrokes import FEWEST_WORDS, KeystrokeScores, score_keystrokes
from morphkey.evaluate.new_words import count_new_words
from morphkey.evaluate.significance import Interval
from morphkey.evaluate.typist import USUAL_SLIPS, Typist
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.layouts import neighbours
from morphkey.keyboard.lm.fitting.fitter import KeyboardFitter
from morphkey.keyboard.lm.fitting.holdout import FEWEST_TESTED_WORDS

CURVE_SHARES = (1 / 25, 1 / 5)

KINDS = {
    "same text": "The test passages came from the same text as the rest, so expect lower savings on other topics.",
    "sources": "The test came from whole files that were held out, so it stands for new texts like those files.",
    "word list": "The test was single words, drawn from the list by their counts. Running text may differ.",
}
NO_ESTIMATE = (
    f"Savings were not estimated: that takes about {FEWEST_TESTED_WORDS:,} words of text, "
    "not counting repeated sentences, so that enough can be held out for a test."
)


class CurvePoint(NamedTuple):
    words: int
    """How much text the keyboard and the word list were made from."""
    scores: KeystrokeScores


@dataclass(frozen=True)
class Estimate:
    kind: str
    """One of KINDS."""
    curve: list[CurvePoint]
    """From the least text to all that was not held out."""
    with_slips: KeystrokeScores | None
    is_private: bool = False
    """Whether the text has words that may not be stored."""

    @property
    def scores(self) -> KeystrokeScores:
        return self.curve[-1].scores

    def as_json(self) -> dict[str, Any]:
        with_slips = self.with_slips and self.with_slips.as_json()
        if with_slips:
            del with_slips["new_words"]
        # A model stores this, and a made-up word begins with what was typed.
        unlisted: dict[str, Any] = {"new_words": []} if self.is_private else {}
        return self.scores.as_json() | unlisted | {"kind": self.kind, "with_slips": with_slips}


def estimate_savings(
    fitter: KeyboardFitter, *, with_curve: bool = False, progress: Progress = silent
) -> Estimate | None:
    """None if too little could be held out. The curve adds keyboards made from smaller shares of the text."""
    test = [Passage(sentence, "", 0) for sentence in fitter.test.sentences()]
    if sum(len(sentence.text.split()) for sentence in set(test)) < FEWEST_WORDS:
        return None
    points: dict[int, CurvePoint] = {}
    speller = fitter.settings.speller
    for share in (*CURVE_SHARES, 1) if with_curve else (1,):
        amount = f"{share:.0%} of the text" if share < 1 else "all but the held-out text"
        part = fitter.training_part(share)
        if counts := part.stored_counts():
            keyboard = Keyboard(fitter.fit(part, Meter(progress, f"Learning from {amount}")), fitter.orthography)
            step, words = "Estimating its savings", sum(part.word_counts().values())
            scores = score_keystrokes(keyboard, counts, test, Typist(), speller=speller, progress=progress, step=step)
            new_words = count_new_words(scores.keyboard.sentences, counts, speller, vouched=fitter.counts)
            points[words] = CurvePoint(words, replace(scores, new_words=new_words))
    if not points:
        return None
    with_slips, step = None, "Estimating its savings with slips"
    if _has_a_layout(test):
        with_slips = score_keystrokes(keyboard, counts, test, Typist(slips=USUAL_SLIPS), progress=progress, step=step)
    kind = "word list" if fitter.split.tests_a_list else "sources" if fitter.split.tests_sources else "same text"
    return Estimate(kind, list(points.values()), with_slips, bool(fitter.tokens.private_words()))


def _has_a_layout(test: list[Passage]) -> bool:
    """Only letters on a known layout slip, so for another script savings with slips would be those without."""
    letters = [letter for sentence in test for letter in sentence.text if letter.isalpha()]
    return 2 * sum(bool(neighbours(letter)) for letter in letters) > len(letters)


def describe_estimate(estimate: Mapping[str, Any] | None) -> list[str]:
    """A model's `estimate` in a few sentences. That of an older model lacks some keys."""
    if not estimate:
        return [NO_ESTIMATE]
    saved = Interval(estimate["saved_percent"], *estimate["saved_percent_interval"] or ())
    lines = [
        f"On {estimate['characters']:,} held-out characters it saves {saved.value:.1f}% of keystrokes "
        f"({saved.span('.1f')}). A plain word list saves {estimate['word_list']['saved_percent']:.1f}%."
    ]
    if slips := estimate.get("with_slips"):
        lines.append(
            f"When one touch in {1 / USUAL_SLIPS:.0f} slips it saves {slips['saved_percent']:.1f}%, "
            f"and a word list that corrects saves {slips['word_list']['saved_percent']:.1f}%."
        )
    if (rejected := estimate.get("non_words_percent")) is not None:
        lines.append(f"The spelling checker rejects {rejected:.1f}% of the whole words that it shows.")
    return [*lines, KINDS[estimate.get("kind", "same text")]]
