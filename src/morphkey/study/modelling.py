"""The task that trains one language model and scores it on the test text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from morphkey.base.progress import Progress
from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.evaluate.perplexity import LetterModel
from morphkey.segment.neural.layers import best_device
from morphkey.study.fitting import fit, unit_losses
from morphkey.study.lstm import AwdLstm
from morphkey.study.presets import Recipe
from morphkey.study.units import UnitIds, count_units


class Lines(NamedTuple):
    """What one model sees, as lines of units."""

    training: list[str]
    validation: list[str]
    tests: list[list[str]]
    """The test sentences under each segmenter that the model learns from."""


class LanguageModel(NamedTuple):
    network: AwdLstm
    vocabulary: UnitIds
    letter_model: LetterModel


def train_model(progress: Progress, base: Record | None, lines: Lines, recipe: Recipe, seed: int) -> Record:
    """Train from scratch, or fine-tune the model of the run `base`."""
    # Sums come out alike only with a fixed number of threads, and a worker a core uses the cores best.
    torch.set_num_threads(1)
    counts = count_units(lines.training)
    vocabulary = UnitIds(unit for unit, count in counts.items() if count >= recipe.least_count)
    network = AwdLstm(len(vocabulary), recipe, seed)
    if base:
        carry_over(restore_model(base), network, vocabulary)
    network.move_to(best_device())
    history = fit(network, vocabulary.stream(lines.training), vocabulary.stream(lines.validation), seed, progress)
    spellings = sorted({unit[:-1] for unit in counts})
    model = LanguageModel(network, vocabulary, LetterModel(spellings))
    return {
        "recipe": vars(recipe),
        "units": pack_strings(vocabulary.known),
        "spellings": pack_strings(spellings),
        "weights": {name: values.cpu().numpy() for name, values in network.state_dict().items()},
        "device": network.bias.device.type,
        "history": history._asdict(),
        "test": np.mean([score_lines(model, test) for test in lines.tests], axis=0),
    }


def restore_model(run: Record) -> LanguageModel:
    vocabulary = UnitIds(unpack_strings(run["units"]))
    network = AwdLstm(len(vocabulary), Recipe(**run["recipe"]))
    network.load_state_dict({name: torch.tensor(values) for name, values in run["weights"].items()})
    return LanguageModel(network.eval(), vocabulary, LetterModel(unpack_strings(run["spellings"])))


@torch.no_grad()
def carry_over(base: LanguageModel, network: AwdLstm, vocabulary: UnitIds) -> None:
    """Start from the base's recurrent layers, and from its embeddings of the units that both vocabularies hold."""
    network.layers.load_state_dict(base.network.layers.state_dict())
    shared = [unit for unit in vocabulary.units if unit in base.vocabulary.ids]
    embeddings = base.network.embeddings[[base.vocabulary.ids[unit] for unit in shared]]
    network.embeddings[[vocabulary.ids[unit] for unit in shared]] = embeddings


class Scores(NamedTuple):
    """A row for each of these, and a column for each sentence, make the `test` array of a run."""

    loss: np.ndarray
    """The network's negative log-likelihood of the units and the end."""
    spelling: np.ndarray
    """What spelling the unknown units adds to it."""
    units: np.ndarray
    unknown: np.ndarray


def score_lines(model: LanguageModel, lines: Sequence[str]) -> Scores:
    units = np.array([line.count(" ") + 1 for line in lines])
    losses = unit_losses(model.network, model.vocabulary.stream(lines))
    unknown = [[unit[:-1] for unit in line.split(" ") if unit not in model.vocabulary.ids] for line in lines]
    return Scores(
        loss=np.add.reduceat(losses, np.cumsum(units + 1) - (units + 1)),
        spelling=np.array([sum(map(model.letter_model.cost, spellings)) for spellings in unknown]),
        units=units,
        unknown=np.array(list(map(len, unknown))),
    )
