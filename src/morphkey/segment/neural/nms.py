"""NeuralMorphemeSegmentation (Sorokin and Kravtsova, 2018): convolution towers over one-hot letters."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import torch
from torch import Tensor, nn

from morphkey.segment.neural.ensemble import Preset, restore_ensemble, train_ensemble
from morphkey.segment.neural.layers import Convolutions, Tagger
from morphkey.segment.neural.tags import TAGS, Batch

# The paper presets are Tables 7 and 8 of Kosyak and Tyers (2022).
PRESETS = {
    "default": Preset({"layers": 2, "windows": [5], "filters": 128, "dense_units": 64}, members=3),
    "paper-quc": Preset({"layers": 3, "windows": [3, 4], "filters": 96, "dense_units": 64}),
    "paper-ckt": Preset({"layers": 3, "windows": [4, 5, 6], "filters": 96, "dense_units": 20}),
}
_DROPOUT = 0.3
_LEARNING_RATE = 0.003


class Nms(Tagger):
    def __init__(self, symbols: int, layers: int, windows: Sequence[int], filters: int, dense_units: int) -> None:
        super().__init__()
        self.symbols = symbols
        sizes = list(pairwise([symbols, *[filters] * layers]))
        self.towers = nn.ModuleList(Convolutions(sizes, window, _DROPOUT) for window in windows)
        self.dense = nn.Sequential(
            nn.Linear(filters * len(windows), dense_units), nn.ReLU(), nn.Linear(dense_units, TAGS)
        )
        # Letters are tagged one by one. Decoding only rules out illegal sequences.
        self.register_buffer("transitions", torch.zeros(TAGS, TAGS), persistent=False)

    def forward(self, batch: Batch) -> Tensor:
        letters = nn.functional.one_hot(batch.symbols, self.symbols).float()
        joined = torch.cat([tower(letters, batch.word_numbers) for tower in self.towers], dim=1)
        return self.dense(joined)[batch.is_letter].log_softmax(dim=1)

    def loss(self, batch: Batch, tags: Tensor) -> Tensor:
        return nn.functional.nll_loss(self(batch), tags, reduction="sum") / len(batch.present)

    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), _LEARNING_RATE, fused=True)

    @staticmethod
    def pool(scores: Tensor) -> Tensor:
        """The log of the mean probability."""
        return scores.logsumexp(dim=0) - math.log(len(scores))


train = partial(train_ensemble, Nms, PRESETS)
restore = partial(restore_ensemble, Nms)
