from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class AdaptorSettings:
    methods: ClassVar[tuple[str, ...]] = ("adaptor",)

    grammar: str | None = None
    """adaptor: a built-in grammar's name, or a grammar file."""
    sweeps: int | None = None
    """adaptor: passes over the words."""
    chains: int | None = field(default=None, metadata={"most": 10_000})
    """adaptor: independent runs to average."""
    cascaded: bool | None = None
    """adaptor: train again, with the commonest affixes found as seeds."""
    min_letters: int | None = None
    """adaptor: learn from no shorter word."""
    max_letters: int | None = None
    """adaptor: learn from no longer word."""
