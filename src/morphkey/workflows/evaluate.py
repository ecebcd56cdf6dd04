"""Scoring a model on a test file."""

from dataclasses import dataclass
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.progress import Progress, silent
from morphkey.corpus.reading import ReadOptions, read_corpus
from morphkey.corpus.sources import Sources
from morphkey.evaluate.boundaries import BoundaryScores, score_boundaries
from morphkey.evaluate.keystrokes import KeystrokeScores, plain_sentences, score_keystrokes
from morphkey.model import Model, as_model


@dataclass(frozen=True)
class Evaluation:
    keystrokes: KeystrokeScores | None
    """None if the model has no keyboard."""
    boundaries: BoundaryScores | None
    """None if the test has no analyses."""

    def as_json(self) -> dict[str, Any]:
        scores = self.keystrokes.as_json() if self.keystrokes else {}
        return scores | ({"boundaries": self.boundaries.as_json()} if self.boundaries else {})


def evaluate_model(
    model: Model | StrPath,
    test: Sources,
    *,
    learn: bool = False,
    overlook: float = 0.0,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Type the test's words through the model and through a word list, and score the cuts if the test is gold.

    With `learn`, the model learns each sentence once it is typed. `overlook` is the typist's chance of missing a
    useful suggestion.
    """
    model = as_model(model)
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
    return Evaluation(
        score_keystrokes(model.keyboard, counts, sentences, learn=learn, overlook=overlook, progress=progress),
        boundaries,
    )
