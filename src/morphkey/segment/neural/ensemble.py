"""Training several taggers with early stopping, and cutting words with them together."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from morphkey.base.errors import InputError
from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.segment.gold import require_gold
from morphkey.segment.neural.layers import Tagger, best_device
from morphkey.segment.neural.tags import FIRST_LETTER, best_cuts, make_batch, tags_of
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.text.segmentation import Cuts, Segmentation

_BATCH_WORDS = 32
_PREDICTION_BATCH_WORDS = 256
_HELD_OUT_SHARE = 0.1
# Small gold is passed over several times an epoch, and large gold in part, so that patience means the same for all.
_EPOCH_BATCHES = 40
_MOST_EPOCHS = 60
_PATIENCE = 10
_LARGEST_GRADIENT = 5.0

Shape = dict[str, Any]


@dataclass(frozen=True)
class Preset:
    shape: Shape
    """The arguments of the network, after the size of its alphabet."""
    members: int = 1


class Ensemble:
    def __init__(self, letters: str, shape: Shape, members: list[Tagger]) -> None:
        self.letters, self.shape, self.members = letters, shape, members
        self.alphabet = {letter: number for number, letter in enumerate(letters, FIRST_LETTER)}

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        distinct, cuts = sorted(dict.fromkeys(words), key=len), []
        with _one_thread():
            for start in range(0, len(distinct), _PREDICTION_BATCH_WORDS):
                cuts += self._cut(distinct[start : start + _PREDICTION_BATCH_WORDS])
        found = dict(zip(distinct, cuts, strict=True))
        return [Segmentation(word, found[word]) for word in words]

    @torch.no_grad()
    def _cut(self, words: list[str]) -> list[Cuts]:
        batch = make_batch(words, self.alphabet, best_device())
        scores = self.members[0].pool(torch.stack([member.eval()(batch) for member in self.members]))
        transitions = torch.stack([member.transitions for member in self.members]).mean(dim=0)
        return best_cuts(scores, transitions, batch.present)

    def to_record(self) -> Record:
        members = {
            str(number): {name: weights.cpu().numpy().ravel() for name, weights in member.state_dict().items()}
            for number, member in enumerate(self.members)
        }
        return {"letters": self.letters, "shape": self.shape, "members": members}


def restore_ensemble(network: Callable[..., Tagger], record: Record) -> Ensemble:
    members = []
    for stored in record["members"].values():
        member = network(FIRST_LETTER + len(record["letters"]), **record["shape"])
        blank = member.state_dict()
        member.load_state_dict({name: torch.tensor(stored[name]).view_as(blank[name]) for name in blank})
        members.append(member.to(best_device()))
    return Ensemble(record["letters"], record["shape"], members)


def train_ensemble(
    network: Callable[..., Tagger],
    presets: Mapping[str, Preset],
    data: TrainingData,
    settings: SegmenterSettings,
    progress: Progress,
) -> Ensemble:
    if (preset := presets.get(settings.preset or "default")) is None:
        raise InputError(f"There is no preset {settings.preset!r}.", f"Choose {', '.join(presets)}.")
    gold = require_gold(data)
    ensemble = Ensemble("".join(sorted({letter for analysis in gold for letter in analysis.word})), preset.shape, [])
    count = settings.ensemble or preset.members
    for number in range(count):
        random = np.random.default_rng([settings.seed, number])
        with _one_thread(), torch.random.fork_rng():
            torch.manual_seed(int(random.integers(2**62)))
            member = network(FIRST_LETTER + len(ensemble.letters), **preset.shape).to(best_device())
            for epoch, errors in enumerate(_epochs(Ensemble(ensemble.letters, preset.shape, [member]), gold, random)):
                detail = f"network {number + 1} of {count}, {errors} errors on held-out words"
                progress("Training the networks", number + epoch / _MOST_EPOCHS, count, detail)
        ensemble.members.append(member)
    return ensemble


def _epochs(alone: Ensemble, gold: list[Segmentation], random: np.random.Generator) -> Iterator[int]:
    """Train the one member, yield each epoch's errors on words held out from it, and leave it at its best epoch."""
    (member,), shuffled = alone.members, [gold[index] for index in random.permutation(len(gold))]
    split = int(_HELD_OUT_SHARE * len(gold))
    held_out, batches = shuffled[:split] or shuffled, _batches(shuffled[split:], random)
    optimiser, fewest_errors, best_state, waited = member.optimiser(), np.inf, member.state_dict(), 0
    for _ in range(_MOST_EPOCHS):
        member.train()
        for _, analyses in zip(range(_EPOCH_BATCHES), batches, strict=False):
            batch = make_batch([analysis.word for analysis in analyses], alone.alphabet, best_device())
            tags = [tag for analysis in analyses for tag in tags_of(len(analysis.word), analysis.cuts)]
            optimiser.zero_grad()
            member.loss(batch, torch.tensor(tags, device=best_device())).backward()
            torch.nn.utils.clip_grad_norm_(member.parameters(), _LARGEST_GRADIENT, foreach=True)
            optimiser.step()
        found = alone.segment([analysis.word for analysis in held_out])
        errors = sum(len(set(guess.cuts) ^ set(right.cuts)) for guess, right in zip(found, held_out, strict=True))
        yield errors
        waited = 0 if errors < fewest_errors else waited + 1
        if errors <= fewest_errors:
            fewest_errors, best_state = errors, copy.deepcopy(member.state_dict())
        if waited == _PATIENCE:
            break
    member.load_state_dict(best_state)


def _batches(gold: list[Segmentation], random: np.random.Generator) -> Iterator[list[Segmentation]]:
    while True:
        for part in np.array_split(random.permutation(len(gold)), max(1, len(gold) // _BATCH_WORDS)):
            yield [gold[index] for index in part]


@contextmanager
def _one_thread() -> Iterator[None]:
    """Sums then run in one order, so a seed gives the same model on any number of cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
