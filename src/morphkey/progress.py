"""How long jobs tell their caller where they are. Warnings go to the `morphkey` logger instead."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        """Report that `step` has reached `done` of `total`. A new step ends the one before."""


def silent(step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
    """The Progress of callers that want none."""
