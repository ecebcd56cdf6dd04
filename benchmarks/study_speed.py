"""Training speed and perplexity of the study's AWD-LSTM, beside a plain float32 nn.LSTM loop of the same size."""

import math
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import harness
import numpy as np
import torch
from torch import nn

import morphkey
from morphkey.study.fitting import Trainer, unit_losses
from morphkey.study.lstm import AwdLstm
from morphkey.study.material import shuffled
from morphkey.study.presets import PRESETS, Recipe
from morphkey.study.units import Ids, UnitIds, count_units, line_of

Rows = Iterator[tuple[str, ...]]


class PlainLoop(nn.Module):
    """The usual word language model, given our widths, tied weights, first bias, batch, window and learning rate."""

    def __init__(self, units: int, recipe: Recipe, stream: Ids) -> None:
        super().__init__()
        self.recipe, self.stream = recipe, stream
        widths = [recipe.embedding, *[recipe.hidden] * (recipe.layers - 1), recipe.embedding]
        self.embedding, self.output = nn.Embedding(units, recipe.embedding), nn.Linear(recipe.embedding, units)
        self.layers = nn.ModuleList(nn.LSTM(*pair) for pair in pairwise(widths))
        self.before, self.after = nn.Dropout(recipe.input_dropout), nn.Dropout(recipe.output_dropout)
        self.output.weight = nn.init.uniform_(self.embedding.weight, -0.1, 0.1)
        counts = np.bincount(stream, minlength=units) + 0.1
        self.output.bias.data = torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32)
        self.optimiser = torch.optim.Adam(self.parameters(), recipe.learning_rate, weight_decay=recipe.weight_decay)

    def losses(self, stream: Ids) -> Iterator[tuple[torch.Tensor, int]]:
        batch, window = self.recipe.batch, self.recipe.window
        columns = torch.from_numpy(stream[: len(stream) // batch * batch]).view(batch, -1).T.contiguous()
        states = [None] * len(self.layers)
        for inputs, targets in zip(columns[:-1].split(window), columns[1:].split(window), strict=True):
            values = self.embedding(inputs)
            for depth, layer in enumerate(self.layers):
                values, state = layer(self.before(values), states[depth])
                states[depth] = tuple(part.detach() for part in state)
            logits = self.output(self.after(values))
            yield nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten()), targets.numel()

    def run_epoch(self) -> "PlainLoop":
        for loss, _ in self.train().losses(self.stream):
            self.optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self.parameters(), 0.25)
            self.optimiser.step()
        return self


@torch.no_grad()
def perplexity(model: AwdLstm | PlainLoop, stream: Ids) -> float:
    if isinstance(model, AwdLstm):
        return math.exp(unit_losses(model, stream).mean())
    losses, sizes = zip(*model.eval().losses(stream), strict=True)
    return math.exp(np.average(losses, weights=sizes))


def streams(folder: Path) -> tuple[int, Ids, Ids]:
    """The size of the vocabulary, and training and validation morphs in the study's shares."""
    segmenter = morphkey.train_segmenter(folder / "text.txt", gold=folder / "gold.tsv", method="crf")
    sentences = [line.split() for line in (folder / "text.txt").read_text("utf-8").splitlines()]
    words = sorted({word for sentence in sentences for word in sentence})
    cut = dict(zip(words, segmenter.segment_words(words), strict=True))
    lines = shuffled([line_of(map(cut.get, sentence)) for sentence in sentences], 0)
    training, validation = lines[: len(lines) * 3 // 5], lines[len(lines) * 4 // 5 :]
    vocabulary = UnitIds(unit for unit, count in count_units(training).items() if count > 1)
    return len(vocabulary), vocabulary.stream(training), vocabulary.stream(validation)


def race(language: str, units: int, training: Ids, validation: Ids, recipes: dict[str, Recipe], epochs: int) -> Rows:
    """The contestants take turns by the epoch, so that a busy machine slows them alike. Each keeps its best epoch."""
    torch.manual_seed(0)
    contestants = {"plain `nn.LSTM` loop": PlainLoop(units, next(iter(recipes.values())), training)}
    contestants |= {name: Trainer(AwdLstm(units, recipe), training, 0) for name, recipe in recipes.items()}
    seconds, best = dict.fromkeys(contestants, 0.0), dict.fromkeys(contestants, math.inf)
    for _ in range(epochs):
        for name, contestant in contestants.items():
            start = time.process_time()
            model = contestant.run_epoch()
            seconds[name] += time.process_time() - start
            best[name] = min(best[name], perplexity(model, validation))
    for name, taken in seconds.items():
        speed, gain = epochs * len(training) / taken, next(iter(seconds.values())) / taken
        yield language, name, f"{speed:,.0f}", f"{gain:.2f}", f"{best[name]:.1f}"


def rows(options: Namespace) -> Rows:
    for language in options.languages:
        units, training, validation = streams(options.data / language)
        if options.paper:
            recipe = replace(PRESETS["paper"].recipe, batch=8)
            yield from race(language, units, training[:2400], validation[:800], {"`paper` preset": recipe}, 1)
        else:
            recipe = PRESETS["cpu"].recipe
            recipes = {"`cpu` preset": recipe, "the same without averaging": replace(recipe, averaging=False)}
            yield from race(language, units, training, validation, recipes, options.epochs)


if __name__ == "__main__":
    parser = harness.arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=["ckt", "quc"])
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--paper", action="store_true", help="a few steps of the paper's size, with a batch of 8")
    torch.set_num_threads(1)
    header = ["language", "training", "units a second", "times", "perplexity a unit"]
    harness.print_table(header, rows(parser.parse_args()))
