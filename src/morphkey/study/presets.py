"""The sizes of the study."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from morphkey.base.errors import InputError
from morphkey.segment.protocol import SegmenterSettings

LEAST_EPOCHS = 4


@dataclass(frozen=True)
class Recipe:
    """How one AWD-LSTM is built and trained. The defaults are the paper's Table 12."""

    layers: int = 3
    embedding: int = 256
    hidden: int = 3000
    """The width of every layer but the last, which is as wide as the embeddings that it is tied to."""
    output_dropout: float = 0.4
    layer_dropout: float = 0.1
    input_dropout: float = 0.1
    embedding_dropout: float = 0.0
    weight_drop: float = 0.2
    activation_penalty: float = 0.0
    temporal_penalty: float = 0.0
    window: int = 100
    batch: int = 128
    learning_rate: float = 1e-3
    weight_decay: float = 1.2e-6
    patience: int = 5
    epochs: int | None = None
    """The most passes over the data."""
    budget: int | None = None
    """Once a run has made LEAST_EPOCHS passes and trained on this many units in all, it begins no further pass."""
    least_count: int = 1
    """Units seen less often are unknown, and are spelled out."""
    sampled_units: int | None = None
    """About how many units each training step's softmax draws beside its targets. None takes them all."""
    averaging: bool = False
    """Whether each epoch is judged by the mean of the weights over its second half."""
    validation_units: int | None = None
    """The most units of the validation set that are scored after each epoch."""

    def most_epochs(self, units: int) -> int | None:
        """The cap for training data of this size. None leaves the end to `patience` alone."""
        affordable = self.budget and max(LEAST_EPOCHS, math.ceil(self.budget / units))
        return min(filter(None, (self.epochs, affordable)), default=None)

    def changed(self, changes: Mapping[str, Any]) -> "Recipe":
        kinds = {field.name: field.type for field in fields(self)}
        for name, value in changes.items():
            if name not in kinds:
                raise InputError(f"There is no setting {name!r}.", f"Choose from {', '.join(kinds)}.")
            if wanted := _unmet(name, kinds[name], value):
                raise InputError(f"The setting {name} cannot be {value!r}.", f"Give {wanted}.")
        return replace(self, **changes)


def _unmet(name: str, kind: Any, value: Any) -> str:
    """What a setting must be, if the value is not that."""
    if kind is bool:
        return "" if isinstance(value, bool) else "true or false"
    if kind is not float:
        fits = isinstance(value, kind) and not isinstance(value, bool) and (value is None or value > 0)
        return "" if fits else "a whole number above 0" + ("" if kind is int else ", or null for no limit")
    limit = 1 if "drop" in name else math.inf
    if type(value) in (int, float) and 0 <= value < limit and (value or name != "learning_rate"):
        return ""
    return "a number " + ("above 0" if name == "learning_rate" else "from 0" + " to below 1" * (limit == 1))


class Preset(NamedTuple):
    recipe: Recipe
    folds: int
    curve_steps: int
    """How many equal shares the data curve has."""
    compared: tuple[str, ...]
    """The morph segmenters that are scored beside the chosen one."""
    sentences: int | None = None
    """The most sentences of text that are used."""
    typed_sentences: int | None = None


class Settings(NamedTuple):
    preset_name: str
    preset: Preset
    """With the user's changes made."""
    segmenter: SegmenterSettings
    seed: int
    fine_tune_rate: float | None
    """None keeps the recipe's learning rate, as the paper advises."""
    curve: bool

    @property
    def is_smoke(self) -> bool:
        """Such a run only shows that every step works, so it names no winner and gives no p-value."""
        return self.preset_name == "smoke"


_PAPER_SEGMENTERS = ("morfessor", "nms", "ncrf")
# On validation data one wider layer beat two narrow ones, and took less time.
_SMALL = Recipe(
    layers=1,
    embedding=160,
    hidden=160,
    output_dropout=0.3,
    input_dropout=0.15,
    weight_drop=0.1,
    window=20,
    batch=48,
    learning_rate=0.006,
    budget=6_000_000,
    least_count=2,
    sampled_units=200,
    averaging=True,
    validation_units=15_000,
)
_TINY = replace(_SMALL, embedding=48, batch=16, learning_rate=0.012, epochs=3)

PRESETS = {
    "smoke": Preset(_TINY, 2, 2, (), sentences=1000, typed_sentences=50),
    "cpu": Preset(_SMALL, 10, 10, _PAPER_SEGMENTERS),
    "paper": Preset(Recipe(), 10, 10, _PAPER_SEGMENTERS),
}
