"""Training an AWD-LSTM on a stream of unit ids, and scoring one."""

import copy
import itertools
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from morphkey.base.progress import Progress, silent
from morphkey.study.lstm import AwdLstm, Output
from morphkey.study.presets import Recipe
from morphkey.study.units import END, SPECIAL, Ids

END_ID = SPECIAL.index(END)
GRADIENT_LIMIT = 0.25
_PADDING = -100
_SCORING_WINDOW = 32
# On a processor, logits are made for this many cells at a time, which stay in its cache.
_LOGIT_CELLS = 1 << 19


class History(NamedTuple):
    losses: list[float]
    """The mean loss of a validation unit after each epoch."""
    seconds: list[float]
    """The time that each epoch took: this thread's processor time, or the clock's on a GPU."""


def fit(network: AwdLstm, training: Ids, validation: Ids, seed: int, progress: Progress = silent) -> History:
    """Train until the validation loss stops falling, and leave the network with its best weights."""
    recipe, history = network.recipe, History([], [])
    trainer = Trainer(network, training, seed)
    clock = time.perf_counter if network.bias.is_cuda else time.thread_time
    best, most_epochs = network.state_dict(), recipe.most_epochs(len(training))

    def report(share: float) -> None:
        done = len(history.losses)
        progress("Training", done + share, most_epochs, f"epoch {done + 1} at {share:.0%}")

    for epoch in itertools.islice(itertools.count(1), most_epochs):
        start = clock()
        candidate = trainer.run_epoch(report)
        loss = float(unit_losses(candidate, validation[: recipe.validation_units]).mean())
        if not np.isfinite(loss):
            raise FloatingPointError(f"the loss is {loss} after epoch {epoch}; try a lower learning rate")
        if loss < min(history.losses, default=np.inf):
            best = copy.deepcopy(candidate.state_dict())
        history.losses.append(loss)
        history.seconds.append(clock() - start)
        if epoch - best_epoch(history.losses) >= recipe.patience:
            break
    network.load_state_dict(best)
    network.eval()
    return history


def best_epoch(losses: list[float]) -> int:
    return int(np.argmin(losses)) + 1


class Trainer:
    def __init__(self, network: AwdLstm, stream: Ids, seed: int) -> None:
        recipe, device = network.recipe, network.bias.device
        self.network, self.random = network, np.random.default_rng(seed)
        self.inputs, self.targets = _columns(stream, recipe.batch, device)
        self.optimiser = torch.optim.Adam(network.parameters(), weight_decay=recipe.weight_decay, fused=True)
        self.average = copy.deepcopy(network) if recipe.averaging else network
        counts = torch.as_tensor(np.bincount(stream, minlength=len(network.bias)) + 0.1, dtype=torch.float32)
        self.unigram = (counts / counts.sum()).to(device)
        proposal = self.unigram**0.5
        # The probability that each unit is drawn for the sampled softmax.
        sampled = recipe.sampled_units
        self.inclusion = (sampled * proposal / proposal.sum()).clamp(max=1) if sampled else None
        # Starting from the units' frequencies spares the first epoch the work of learning them.
        with torch.no_grad():
            network.bias.copy_(self.unigram.log())

    def run_epoch(self, report: Callable[[float], None] = lambda share: None) -> AwdLstm:
        """Make one pass, and return the network that stands for it."""
        network, recipe, averaged = self.network.train(), self.network.recipe, 0
        state = network.start(self.inputs.shape[1])
        for window in windows(len(self.inputs), recipe, self.random):
            report(window.start / len(self.inputs))
            output = network(self.inputs[window], state)
            state = [(hidden.detach(), cells.detach()) for hidden, cells in output.state]
            self.optimiser.zero_grad()
            (self._cross_entropy(output.dropped, self.targets[window]) + penalties(output, recipe)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), GRADIENT_LIMIT)
            # A short window would otherwise weigh as much as a long one.
            self.optimiser.param_groups[0]["lr"] = recipe.learning_rate * len(output.raw) / recipe.window
            self.optimiser.step()
            if recipe.averaging and 2 * window.stop > len(self.inputs):
                averaged += 1
                for mean, weights in zip(self.average.parameters(), network.parameters(), strict=True):
                    mean.data.lerp_(weights.data, 1 / averaged)
        return self.average

    def _cross_entropy(self, values: Tensor, targets: Tensor) -> Tensor:
        real = targets != _PADDING
        values, targets = (values.flatten(0, 1), targets.flatten()) if real.all() else (values[real], targets[real])
        if self.inclusion is None:
            return functional.cross_entropy(self.network.logits(values), targets)
        # Sampled softmax (Jean et al., 2015): the window's targets and some units drawn at random stand for all units.
        # Dividing each term by its probability of being there keeps the probabilities right for the full softmax.
        present = torch.rand(self.unigram.shape, generator=self.network.random, device=values.device) < self.inclusion
        present[targets] = True
        units = present.nonzero()[:, 0]
        absence = torch.log1p(-self.inclusion[units]) + len(targets) * torch.log1p(-self.unigram[units])
        bias = self.network.bias.index_select(0, units) - torch.log(-torch.expm1(absence))
        logits = functional.linear(values, self.network.embeddings.index_select(0, units), bias)
        return functional.cross_entropy(logits, present.cumsum(0)[targets] - 1)


def windows(length: int, recipe: Recipe, random: np.random.Generator) -> Iterator[slice]:
    """Cut a stream at other places in each epoch: lengths scatter round the window's, or now and then round half."""
    start = 0
    while start < length:
        mean = recipe.window if random.random() < 0.95 else recipe.window / 2
        end = min(length, start + max(5, round(random.normal(mean, 5))))
        yield slice(start, end)
        start = end


def penalties(output: Output, recipe: Recipe) -> Tensor | float:
    """Activation regularisation on the dropped outputs, and temporal regularisation on the raw ones."""
    total: Tensor | float = 0.0
    if recipe.activation_penalty:
        total = total + recipe.activation_penalty * output.dropped.square().mean()
    if recipe.temporal_penalty and len(output.raw) > 1:
        total = total + recipe.temporal_penalty * output.raw.diff(dim=0).square().mean()
    return total


@torch.no_grad()
def unit_losses(network: AwdLstm, stream: Ids) -> NDArray[np.float64]:
    """The negative log-probability of each unit under the full softmax. State carries across sentences."""
    network.eval()
    inputs, targets = _columns(stream, network.recipe.batch, network.bias.device)
    # Small results, kept between the large logits, would scatter the heap over gigabytes. So they share one tensor.
    state, losses = network.start(inputs.shape[1]), network.bias.new_empty(targets.shape)
    rows = inputs.numel() if inputs.is_cuda else max(64, _LOGIT_CELLS // len(network.bias))
    for start in range(0, len(inputs), _SCORING_WINDOW):
        window = slice(start, start + _SCORING_WINDOW)
        values, _, state = network(inputs[window], state)
        values, wanted, window_losses = values.flatten(0, 1), targets[window].flatten(), losses[window].view(-1)
        for first in range(0, len(values), rows):
            some = slice(first, first + rows)
            window_losses[some] = functional.cross_entropy(network.logits(values[some]), wanted[some], reduction="none")
    return losses.T.flatten()[: len(stream)].double().cpu().numpy()


def _columns(stream: Ids, batch: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """Inputs and targets as (time, batch), each column a stretch of the stream. Every unit is a target once."""
    # A small stream gets fewer columns, so that each is long enough to give context.
    batch = max(1, min(batch, len(stream) // 100))
    spare = -len(stream) % batch
    inputs = np.pad(stream[:-1], (1, spare), constant_values=END_ID)
    targets = np.pad(stream, (0, spare), constant_values=_PADDING)
    return (
        torch.from_numpy(inputs.reshape(batch, -1).T.copy()).to(device),
        torch.from_numpy(targets.reshape(batch, -1).T.copy()).to(device),
    )
