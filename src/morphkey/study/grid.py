"""The ten models, and the jobs that train and test them over the folds and the data curve."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from morphkey.study.jobs import Job
from morphkey.study.material import Fold, Material, shuffled
from morphkey.study.modelling import Lines, train_model
from morphkey.study.presets import Settings
from morphkey.study.segmenter_task import Cutter
from morphkey.study.typists import type_with_keyboard, type_with_model, type_with_word_list

MORPHS = "MS"
STATISTICAL = {"BPE": "bpe", "Unigram": "unigram", "WordPiece": "wordpiece"}
SINGLE_WAY = (MORPHS, *STATISTICAL)
FINE_TUNED = {f"{name}2{MORPHS}": name for name in STATISTICAL}
"""Each with the model that it starts from."""
TWO_WAY = {f"{MORPHS}+{name}": name for name in STATISTICAL}
MODELS = (*SINGLE_WAY, *FINE_TUNED, *TWO_WAY)
CURVE_MODELS = (*SINGLE_WAY, *FINE_TUNED)
KEYBOARD, WORD_LIST = "morphkey", "Word list"


class Cell(NamedTuple):
    """One model on one fold, or on a share of the first fold's training sentences."""

    model: str
    fold: int
    percent: int
    training: Job | None
    typing: Job | None


class Grid:
    def __init__(self, material: Material, cutters: Mapping[str, Cutter], settings: Settings) -> None:
        """`cutters` has one for each single-way model."""
        self.material, self.cutters, self.settings = material, cutters, settings

    def folds(self, morph_segmenter: Job) -> Iterator[Cell]:
        typed = self.material.typed
        # Typing a character takes about as long as training on one unit.
        cost = sum(map(len, typed))
        for number in range(1, self.settings.preset.folds + 1):
            fold, place = self.material.fold(number, self.settings.seed), f"fold {number}"
            for model, training in self._trainings(MODELS, fold, number, place).items():
                typing = Job(f"Typing with {model}, {place}", type_with_model, (typed,), training, cost)
                yield Cell(model, number, 100, training, typing)
            arguments = (fold.training, typed)
            for model, task, needs in (
                (KEYBOARD, type_with_keyboard, morph_segmenter),
                (WORD_LIST, type_with_word_list, None),
            ):
                yield Cell(model, number, 100, None, Job(f"Typing with {model}, {place}", task, arguments, needs, cost))

    def curve(self) -> Iterator[Cell]:
        """Its last point is the first fold itself, so those jobs have the same keys and run once."""
        fold, steps = self.material.fold(1, self.settings.seed), self.settings.preset.curve_steps
        for step in range(1, steps + 1):
            percent = 100 * step // steps
            share = fold._replace(training=fold.training[: len(fold.training) * step // steps])
            for model, training in self._trainings(CURVE_MODELS, share, 1, f"{percent}% of fold 1").items():
                yield Cell(model, 1, percent, training, None)

    def _trainings(self, models: Sequence[str], fold: Fold, number: int, place: str) -> dict[str, Job]:
        jobs: dict[str, Job] = {}
        for model in models:
            recipe = self.settings.preset.recipe
            if model in FINE_TUNED:
                recipe = replace(recipe, learning_rate=self.settings.fine_tune_rate or recipe.learning_rate)
            cut_by = (MORPHS, TWO_WAY[model]) if model in TWO_WAY else (MORPHS if model in FINE_TUNED else model,)
            lines = self._lines(fold, [self.cutters[name] for name in cut_by])
            cost = sum(line.count(" ") + 2 for line in lines.training)
            arguments = (lines, recipe, self.settings.seed + number)
            jobs[model] = Job(f"{model}, {place}", train_model, arguments, jobs.get(FINE_TUNED.get(model, "")), cost)
        return jobs

    def _lines(self, fold: Fold, cutters: list[Cutter]) -> Lines:
        """Two-way data is doubled after the split, so no sentence is learned in one cut and tested in the other."""
        training, validation = (
            shuffled([cut(sentence) for sentence in part for cut in cutters], self.settings.seed) for part in fold
        )
        return Lines(training, validation, [list(map(cut, self.material.test)) for cut in cutters])
