"""What a build expects its keyboard to save, from typing text that was held out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import log2
from typing import Any, NamedTuple

import numpy as np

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
from morphkey.keyboard.lm.fitting.tokens import Tokens
from morphkey.keyboard.lm.fitting.variety import VarietyFitter
from morphkey.keyboard.varieties import VarietyFigures

CURVE_SHARES = (1 / 25, 1 / 5)
_HEADLINE_SHARE = 0.25
_STORED_FIGURES = ("words", "is_typical", "is_second_language", "saved", "word_list")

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
    varieties: list[VarietyFigures]
    is_typical: bool
    """Whether it was measured on text that is like what people will write, and on no other."""
    is_private: bool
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
        # Nor may it hold the names of files, or depend on whether there was a curve.
        figures = [{name: getattr(each, name) for name in _STORED_FIGURES} for each in self.varieties]
        about = {"kind": self.kind, "is_typical": self.is_typical, "varieties": figures}
        return self.scores.as_json() | unlisted | about | {"with_slips": with_slips}


def estimate_savings(
    fitter: KeyboardFitter, *, with_curve: bool = False, progress: Progress = silent
) -> Estimate | None:
    """None if too little could be held out. The curve adds keyboards made from smaller shares of the text."""
    tests = {variety.number: test for variety in fitter.varieties if (test := _test_of(variety))}
    own = [variety for variety in fitter.varieties if variety.number in tests and not variety.is_second_language]
    if not own:
        return None
    # Everything else is measured on the varieties that the keyboard is fitted to most.
    least = _HEADLINE_SHARE * max(variety.importance for variety in own)
    headline = [variety for variety in own if variety.importance >= least]
    points, by_share = dict[int, CurvePoint](), dict[float, dict[int, KeystrokeScores]]()
    for share in (*CURVE_SHARES, 1) if with_curve else (1,):
        amount = f"{share:.0%} of the text" if share < 1 else "all but the held-out text"
        part = fitter.training_part(share)
        if counts := part.own_language().stored_counts():
            keyboard = Keyboard(fitter.fit(part, Meter(progress, f"Learning from {amount}")), fitter.orthography)
            typed = tests if share == 1 else {variety.number: tests[variety.number] for variety in own}
            by_share[share] = scores = _type_each(fitter, keyboard, part, typed, progress)
            words = sum(part.own_language().word_counts().values())
            points[words] = CurvePoint(words, _joined([scores[each.number] for each in headline], counts, fitter))
    if 1 not in by_share:
        return None
    test = [sentence for variety in headline for sentence in tests[variety.number]]
    with_slips, step = None, "Estimating its savings with slips"
    if _has_a_layout(test):
        with_slips = score_keystrokes(keyboard, counts, test, Typist(slips=USUAL_SLIPS), progress=progress, step=step)
    split = headline[0].split
    kind = "word list" if split.tests_a_list else "sources" if split.tests_sources else "same text"
    figures = variety_figures(fitter, by_share[1], by_share.get(CURVE_SHARES[-1], {}))
    is_typical = all(each.split.test.typical[each.split.test.is_word].all() for each in headline)
    return Estimate(kind, list(points.values()), with_slips, figures, is_typical, bool(fitter.tokens.private_words()))


def variety_figures(
    fitter: KeyboardFitter, scores: Mapping[int, KeystrokeScores], with_less: Mapping[int, KeystrokeScores]
) -> list[VarietyFigures]:
    """Savings grow about evenly with each doubling of the text, so the last step of the curve foretells the next."""
    found, greatest = [], max(variety.importance for variety in fitter.varieties)
    for variety in fitter.varieties:
        sizes = np.bincount(variety.tokens.source, variety.tokens.is_word * variety.tokens.frequency)
        sources = [fitter.sources[number] for number in np.argsort(-sizes, kind="stable") if sizes[number]]
        figures = VarietyFigures(
            sources, int(sizes.sum()), variety.is_typical, variety.is_second_language, variety.importance / greatest
        )
        if now := scores.get(variety.number):
            figures = figures._replace(saved=now.keyboard.saved.value, word_list=now.word_list.saved.value)
        if now and (before := with_less.get(variety.number)):
            step = now.keyboard.saved.value - before.keyboard.saved.value
            figures = figures._replace(gain=max(0.0, step / -log2(CURVE_SHARES[-1])))
        found.append(figures)
    return found


def _test_of(variety: VarietyFitter) -> list[Passage]:
    test = [Passage(sentence, "", 0) for sentence in variety.split.test.sentences()]
    return test if sum(len(sentence.text.split()) for sentence in set(test)) >= FEWEST_WORDS else []


def _type_each(
    fitter: KeyboardFitter, keyboard: Keyboard, part: Tokens, tests: Mapping[int, list[Passage]], progress: Progress
) -> dict[int, KeystrokeScores]:
    """A second language is compared with a word list of its own."""
    scores, own, step = {}, part.own_language().stored_counts(), "Estimating its savings"
    for number, test in tests.items():
        is_second = fitter.varieties[number].is_second_language
        counts = part.select(part.variety == number).stored_counts() if is_second else own
        scores[number] = score_keystrokes(
            keyboard, counts, test, Typist(), speller=fitter.settings.speller, progress=progress, step=step
        )
    return scores


def _joined(parts: list[KeystrokeScores], counts: Mapping[str, int], fitter: KeyboardFitter) -> KeystrokeScores:
    typed = [sentence for part in parts for sentence in part.keyboard.sentences]
    new_words = count_new_words(typed, counts, fitter.settings.speller, vouched=fitter.counts)
    if len(parts) == 1:
        return replace(parts[0], new_words=new_words)
    listed = [sentence for part in parts for sentence in part.word_list.sentences]
    return KeystrokeScores.of(typed, listed, counts, new_words, parts[0].signature)


def _has_a_layout(test: list[Passage]) -> bool:
    """Only letters on a known layout slip, so for another script savings with slips would be those without."""
    letters = [letter for sentence in test for letter in sentence.text if letter.isalpha()]
    return 2 * sum(bool(neighbours(letter)) for letter in letters) > len(letters)


def describe_estimate(estimate: Mapping[str, Any] | None) -> list[str]:
    """A model's `estimate` in a few sentences. That of an older model lacks some keys."""
    if not estimate:
        return [NO_ESTIMATE]
    saved = Interval(estimate["saved_percent"], *estimate["saved_percent_interval"] or ())
    kind_of_text = " of the typical text" if estimate.get("is_typical") else ""
    lines = [
        f"On {estimate['characters']:,} held-out characters{kind_of_text} it saves {saved.value:.1f}% of keystrokes "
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
