from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class NeuralSettings:
    methods: ClassVar[tuple[str, ...]] = ("nms", "ncrf")

    preset: str | None = None
    """nms, ncrf: default, paper-quc or paper-ckt."""
    ensemble: int | None = None
    """nms, ncrf: how many networks to average."""
