"""What a study found."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from morphkey.base.storage import Record, unpack_strings
from morphkey.evaluate.perplexity import Size, character_perplexity, word_perplexity
from morphkey.study.fitting import History, best_epoch
from morphkey.study.material import Material
from morphkey.study.modelling import Scores
from morphkey.study.presets import Settings
from morphkey.study.typists import Clicks, Typed


class Trained(NamedTuple):
    history: History
    scores: Scores
    vocabulary: int
    device: str

    @classmethod
    def of(cls, run: Record) -> "Trained":
        return cls(History(**run["history"]), Scores(*run["test"]), len(unpack_strings(run["units"])), run["device"])


class Run(NamedTuple):
    """One model on one fold. A part is None if its job failed, or if the model has no such part."""

    model: str
    fold: int
    percent: int
    trained: Trained | None
    paper: Typed | None
    every_key: Typed | None


class SegmenterResult(NamedTuple):
    scores: dict[str, float]
    example: str
    """The study's example sentence as a line of units."""


@dataclass
class Study:
    settings: Settings
    material: Material
    example: str
    """The gold line that shows how the segmenters differ."""
    segmenters: dict[str, SegmenterResult]
    runs: list[Run]
    """The ten language models on each fold."""
    baselines: list[Run]
    curve: list[Run]
    failures: dict[str, str]
    """Why each failed job did, by its name."""

    def rows(self, runs: list[Run]) -> list[dict[str, Any]]:
        """The figures of each run, under their names in the CSV files. A figure that a run lacks is left out."""
        size = Size.of(self.material.test)
        return [
            {"model": run.model, "fold": run.fold, "percent": run.percent}
            | (_training_figures(run.trained, size) if run.trained else {})
            | (_typing_figures(run.paper.clicks, "paper_") if run.paper else {})
            | (_typing_figures(run.every_key.clicks, "") | _tap_figures(run.every_key.clicks) if run.every_key else {})
            for run in runs
        ]


def _training_figures(trained: Trained, size: Size) -> dict[str, float]:
    loss, spelling, units, unknown = (float(column.sum()) for column in trained.scores)
    return {
        "word_perplexity": word_perplexity(loss + spelling, size),
        "char_perplexity": character_perplexity(loss + spelling, size),
        "paper_word_perplexity": word_perplexity(loss, size),
        "paper_char_perplexity": character_perplexity(loss, size),
        "subword_perplexity": math.exp(loss / (units + size.lines)),
        "unknown_percent": 100 * unknown / units,
        "vocabulary": trained.vocabulary,
        "best_epoch": best_epoch(trained.history.losses),
        "epochs": len(trained.history.losses),
        "seconds": sum(trained.history.seconds),
    }


def _typing_figures(clicks: Clicks, prefix: str) -> dict[str, float]:
    per_character = float(clicks.keystrokes.sum() / clicks.characters.sum())
    return {f"{prefix}cpc": per_character, f"{prefix}ksr": 100 * (1 - per_character)}


def _tap_figures(clicks: Clicks) -> dict[str, float]:
    _, _, taps, word_parts, on_boundary = (int(np.sum(column)) for column in clicks)
    shares = {"word_part_percent": (word_parts, taps), "real_morph_percent": (on_boundary, word_parts)}
    return {name: 100 * part / whole for name, (part, whole) in shares.items() if whole}
