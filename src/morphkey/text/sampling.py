"""Judging a large corpus by a part of it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    """At most so many of the items, evenly spaced."""
    return items[:: len(items) // most + 1]


def share(items: Sequence[Item], holds: Callable[[Item], object]) -> float:
    return sum(1 for item in items if holds(item)) / max(1, len(items))
