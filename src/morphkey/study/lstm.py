"""AWD-LSTM (Merity, Keskar and Socher, 2017)."""

import warnings
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from morphkey.study.presets import Recipe

# Weight drop makes a new matrix for each window, so the copy that cuDNN warns of cannot be avoided.
warnings.filterwarnings("ignore", "RNN module weights are not part of single contiguous chunk", UserWarning)

State = list[tuple[Tensor, Tensor]]
"""The hidden values and the cells of each layer, each of shape (1, batch, width)."""


class Output(NamedTuple):
    """Both tensors are (time, batch, embedding). They differ only in training."""

    dropped: Tensor
    raw: Tensor
    state: State


class AwdLstm(nn.Module):
    """It draws from `random` and not from PyTorch's global generator, so runs that share a process stay apart."""

    def __init__(self, units: int, recipe: Recipe, seed: int = 0) -> None:
        super().__init__()
        self.recipe = recipe
        self.random = torch.Generator().manual_seed(seed)
        widths = [recipe.embedding, *[recipe.hidden] * (recipe.layers - 1), recipe.embedding]
        self.embeddings = nn.Parameter(torch.empty(units, recipe.embedding).uniform_(-0.1, 0.1, generator=self.random))
        self.bias = nn.Parameter(torch.zeros(units))
        self.layers = nn.ModuleList(nn.LSTM(inputs, width) for inputs, width in pairwise(widths))
        self.widths = widths[1:]
        for layer, width in zip(self.layers, self.widths, strict=True):
            for weights in layer.parameters():
                nn.init.uniform_(weights, -(width**-0.5), width**-0.5, generator=self.random)

    def move_to(self, device: torch.device) -> "AwdLstm":
        if device != self.random.device:
            self.random = torch.Generator(device).manual_seed(self.random.initial_seed())
        return self.to(device)

    def start(self, batch: int) -> State:
        return [(self.bias.new_zeros(1, batch, width), self.bias.new_zeros(1, batch, width)) for width in self.widths]

    def forward(self, ids: Tensor, state: State) -> Output:
        """Read `ids`, of shape (time, batch)."""
        recipe = self.recipe
        values = functional.embedding(ids, self.embeddings)
        if self.training and recipe.embedding_dropout:
            values = values * self._mask((len(self.embeddings), 1), recipe.embedding_dropout)[ids]
        after = []
        for depth, (layer, before) in enumerate(zip(self.layers, state, strict=True)):
            values = self._drop_across_time(values, recipe.layer_dropout if depth else recipe.input_dropout)
            values, layer_state = torch.func.functional_call(layer, self._dropped_weights(layer), (values, before))
            after.append(layer_state)
        return Output(self._drop_across_time(values, recipe.output_dropout), values, after)

    def logits(self, values: Tensor) -> Tensor:
        """The output layer is tied to the embeddings."""
        return functional.linear(values, self.embeddings, self.bias)

    def _dropped_weights(self, layer: nn.Module) -> dict[str, Tensor]:
        """Weight drop: one mask on the recurrent matrix for the whole window, so the fused kernel still serves."""
        if not self.training or not self.recipe.weight_drop:
            return {}
        weights = layer.get_parameter("weight_hh_l0")
        return {"weight_hh_l0": weights * self._mask(weights.shape, self.recipe.weight_drop)}

    def _drop_across_time(self, values: Tensor, rate: float) -> Tensor:
        return values * self._mask(values.shape[1:], rate) if self.training and rate else values

    def _mask(self, shape: tuple[int, ...], rate: float) -> Tensor:
        return torch.rand(shape, generator=self.random, device=self.bias.device).ge_(rate).div_(1 - rate)
