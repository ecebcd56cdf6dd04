"""The study's figures."""

import io
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from morphkey.study.comparison import Row, by_model
from morphkey.study.grid import FINE_TUNED, MODELS, MORPHS
from morphkey.study.results import Study

# Shapes as well as colours tell the models apart, for print and for colour-blind readers.
_MARKERS = dict(zip(MODELS, "osD^v<>PX*", strict=True))
_COLOURS = {model: f"C{index}" for index, model in enumerate(MODELS)}
_WIDTH = 3.8
"""Inches. At this width the labels keep their size on a phone, and in one column of a paper."""


class Plot(NamedTuple):
    file: str
    caption: str
    figure: Figure

    def saved(self, kind: str) -> bytes:
        """The bytes of an `svg` or `pdf` file, which are the same each time."""
        file = io.BytesIO()
        with matplotlib.rc_context({"svg.hashsalt": "morphkey"}):
            self.figure.savefig(file, format=kind, metadata={"Date" if kind == "svg" else "CreationDate": None})
        return file.getvalue()


def data_curve(rows: Sequence[Row]) -> Plot:
    figure, (epochs, perplexity) = _pair()
    for model in (MORPHS, *FINE_TUNED):
        points = [row for row in rows if row["model"] == model and "best_epoch" in row]
        for axes, column in ((epochs, "best_epoch"), (perplexity, "word_perplexity")):
            _draw(axes, model, [row["percent"] for row in points], [row[column] for row in points])
    epochs.set(xlabel="Training data, %", ylabel="Best epoch")
    epochs.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    perplexity.set(xlabel="Training data, %", ylabel="Word perplexity")
    caption = "Figure 1. Best epoch and word perplexity as the training data grows, from scratch and fine-tuned."
    return _finish("figure-1", caption, figure)


def savings_by_perplexity(rows: Sequence[Row]) -> Plot:
    figure, pair = _pair()
    perplexities = by_model(rows, "word_perplexity")
    for axes, column, title in zip(pair, ("paper_ksr", "ksr"), ("The paper's typist", "After every key"), strict=True):
        for model, savings in by_model(rows, column).items():
            _draw(axes, model, [fmean(perplexities[model])], [fmean(savings)], line="none")
        axes.set(title=title, xlabel="Word perplexity", ylabel="Keystrokes saved, %")
        axes.xaxis.set_major_locator(MaxNLocator(4))
    return _finish("savings", "Savings against perplexity: each model's mean over the folds.", figure)


def validation_losses(study: Study) -> Plot:
    figure = Figure(figsize=(_WIDTH, 3.6), layout="constrained")
    axes = figure.subplots()
    for run in study.runs:
        if run.trained and run.fold == 1 and run.model in (MORPHS, *FINE_TUNED):
            losses = run.trained.history.losses
            _draw(axes, run.model, range(1, len(losses) + 1), losses)
    axes.set(xlabel="Epoch", ylabel="Validation loss, nats a unit")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _finish("fine-tuning", "Learning morphs from scratch and by fine-tuning, on fold 1.", figure)


def _pair() -> tuple[Figure, Sequence[Axes]]:
    figure = Figure(figsize=(_WIDTH, 6.4), layout="constrained")
    return figure, figure.subplots(2, 1)


def _draw(axes: Axes, model: str, across: Sequence[float], up: Sequence[float], line: str = "-") -> None:
    axes.plot(across, up, label=model, marker=_MARKERS[model], color=_COLOURS[model], linestyle=line)
    axes.grid(visible=True, alpha=0.3)


def _finish(file: str, caption: str, figure: Figure) -> Plot:
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return Plot(file, caption, figure)
