"""NCRF++ (Yang and Zhang, 2018) over letters: embeddings, width-3 convolutions and a CRF."""

from functools import partial

import torch
from torch import Tensor, nn

from morphkey.segment.neural.ensemble import Preset, restore_ensemble, train_ensemble
from morphkey.segment.neural.layers import Convolutions, Tagger
from morphkey.segment.neural.tags import TAGS, Batch, log_partition

# The paper presets are Tables 9 and 10 of Kosyak and Tyers (2022).
PRESETS = {
    "default": Preset({"layers": 4, "width": 96, "dropout": 0.3, "residual": True}, members=3),
    "paper-quc": Preset({"layers": 4, "width": 200, "dropout": 0.5, "residual": False}),
    "paper-ckt": Preset({"layers": 16, "width": 400, "dropout": 0.5, "residual": False}),
}
_WINDOW = 3
_LEARNING_RATE = 0.03


class Ncrf(Tagger):
    def __init__(self, symbols: int, layers: int, width: int, dropout: float, residual: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(symbols, width)
        self.convolutions = Convolutions([(width, width)] * layers, _WINDOW, dropout, residual)
        self.output = nn.Linear(width, TAGS)
        self.transitions = nn.Parameter(torch.zeros(TAGS, TAGS))

    def forward(self, batch: Batch) -> Tensor:
        return self.output(self.convolutions(self.embedding(batch.symbols), batch.word_numbers))[batch.is_letter]

    def loss(self, batch: Batch, tags: Tensor) -> Tensor:
        scores, word_numbers = self(batch), batch.word_numbers[batch.is_letter]
        steps = self.transitions[tags[:-1], tags[1:]] * (word_numbers[:-1] == word_numbers[1:])
        right = scores.gather(1, tags[:, None]).sum() + steps.sum()
        return (log_partition(scores, self.transitions, batch.present).sum() - right) / len(batch.present)

    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.Adagrad(self.parameters(), _LEARNING_RATE, foreach=True)

    @staticmethod
    def pool(scores: Tensor) -> Tensor:
        """The mean score, which multiplies the members' probabilities of each tag sequence."""
        return scores.mean(dim=0)


train = partial(train_ensemble, Ncrf, PRESETS)
restore = partial(restore_ensemble, Ncrf)
