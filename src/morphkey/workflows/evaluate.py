"""Scoring a model on a test file."""

from dataclasses import dataclass
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn, with_findings
from morphkey.base.notebook import html_table
from morphkey.base.progress import Progress, silent
from morphkey.corpus.reading import ReadOptions, read_corpus
from morphkey.corpus.sources import Sources
from morphkey.evaluate.boundaries import BoundaryScores, score_boundaries
from morphkey.evaluate.keystrokes import KeystrokeScores, plain_sentences, score_keystrokes
from morphkey.evaluate.typist import Typist
from morphkey.keyboard.suggestion import SLOTS
from morphkey.model import Model, as_model
from morphkey.report.scores import boundary_table, keystroke_table
from morphkey.text.spellers import open_speller


@dataclass(frozen=True)
class Evaluation:
    keystrokes: KeystrokeScores | None
    """None if the model has no keyboard."""
    boundaries: BoundaryScores | None
    """None if the test has no analyses."""
    findings: tuple[Finding, ...] = ()

    def as_json(self) -> dict[str, Any]:
        scores = self.keystrokes.as_json() if self.keystrokes else {}
        return scores | ({"boundaries": self.boundaries.as_json()} if self.boundaries else {})

    def _repr_html_(self) -> str:
        typed, cut = self.keystrokes, self.boundaries
        savings = html_table(keystroke_table(typed), [typed.signature]) if typed else ""
        return savings + (html_table(boundary_table(cut), [*cut.notes(), cut.signature]) if cut else "")


@with_findings
def evaluate_model(
    model: Model | StrPath,
    test: Sources,
    *,
    learn: bool = False,
    overlook: float = 0.0,
    slips: float = 0.0,
    missed_spaces: float = 0.0,
    slots: int = SLOTS,
    speller: StrPath | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Type the test's words through the model and through a word list, and score the cuts and labels if it is gold.

    With `learn`, the model learns each sentence once it is typed. The typist sees `slots` suggestions, misses a
    useful one with the probability `overlook`, hits a neighbouring key with the probability `slips`, and leaves out
    a space with the probability `missed_spaces`. `speller` is a spelling checker, which judges the new words shown.
    """
    model, typist = as_model(model), Typist(slots, slips, overlook, learn, missed_spaces)
    progress("Reading")
    corpus = read_corpus(test, options=reading)
    sentences = plain_sentences(corpus, model.orthography)
    if not sentences:
        raise InputError("The test holds no words.", "Give sentences in the model's language.")
    is_gold = any(passage.analyses for passage in corpus.passages())
    boundaries = score_boundaries(model, corpus) if is_gold or not model.has_keyboard else None
    if not model.has_keyboard:
        return Evaluation(None, boundaries)
    counts = model.vocabulary.counts
    checker = open_speller(speller, counts) if speller else None
    keystrokes = score_keystrokes(model.keyboard, counts, sentences, typist, speller=checker, progress=progress)
    if slips and not keystrokes.keyboard.slips:
        problem = "No touch slipped: the test is very short, or morphkey knows no keyboard layout for its letters."
        warn(Finding("no slips", problem, "These are the savings of a typist who never slips."))
    return Evaluation(keystrokes, boundaries)
