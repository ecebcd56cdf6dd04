"""Adam with decoupled weight decay (Kingma and Ba, 2015; Loshchilov and Hutter, 2019)."""

from collections.abc import Callable, Sequence

import numpy as np

from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.lm.fitting.ngrams import Floats

WARM_UP = 20


def descend(
    parameters: Sequence[Floats],
    gradients: Callable[[], Sequence[Floats]],
    steps: int,
    learning_rate: float,
    weight_decay: float = 0.0,
    meter: Meter = UNMETERED,
) -> None:
    """Change the parameters in place. `gradients` gives theirs on a new batch. The rate falls over the second half."""
    means, squares = ([np.zeros_like(weights) for weights in parameters] for _ in range(2))
    for step in meter.over(range(1, steps + 1)):
        rate = learning_rate * min(1, step / WARM_UP, 2 * (1 - step / steps) + 0.01)
        for weights, gradient, mean, square in zip(parameters, gradients(), means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights *= 1 - rate * weight_decay
            weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
