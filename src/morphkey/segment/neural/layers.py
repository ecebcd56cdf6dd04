"""What both networks are made of."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import torch
from torch import Tensor, nn

from morphkey.segment.neural.tags import Batch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Tagger(nn.Module, ABC):
    """Gives a score for each tag of each letter in a Batch."""

    transitions: Tensor

    @abstractmethod
    def loss(self, batch: Batch, tags: Tensor) -> Tensor:
        """The mean negative log-likelihood of a word's tags."""

    @abstractmethod
    def optimiser(self) -> torch.optim.Optimizer: ...

    @staticmethod
    @abstractmethod
    def pool(scores: Tensor) -> Tensor:
        """Join the scores of an ensemble's members, which are stacked on the first axis."""


class Convolutions(nn.Module):
    """Blocks of convolution, ReLU, dropout and batch normalisation, whose windows stop at the ends of a word."""

    def __init__(self, sizes: Iterable[tuple[int, int]], window: int, dropout: float, residual: bool = False) -> None:
        super().__init__()
        self.window, self.residual = window, residual
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Linear(window * given, made), nn.ReLU(), _Dropout(dropout), nn.BatchNorm1d(made))
            for given, made in sizes
        )

    def forward(self, vectors: Tensor, word_numbers: Tensor) -> Tensor:
        margins = ((self.window - 1) // 2, self.window // 2)
        neighbours = nn.functional.pad(word_numbers, margins, value=-1).unfold(0, self.window, 1)
        same_word = (neighbours == word_numbers[:, None]).to(vectors.dtype)[..., None]
        for block in self.blocks:
            padded = nn.functional.pad(vectors, (0, 0, *margins))
            windows = torch.stack([padded[shift : shift + len(vectors)] for shift in range(self.window)], dim=1)
            made = block((windows * same_word).flatten(1))
            vectors = vectors + made if self.residual else made
        return vectors


class _Dropout(nn.Module):
    """Several times faster on a CPU than the library's, which draws each Bernoulli variable by itself."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, vectors: Tensor) -> Tensor:
        return vectors * torch.rand_like(vectors).ge_(self.rate).div_(1 - self.rate) if self.training else vectors
