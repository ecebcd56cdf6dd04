from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class SubwordSettings:
    methods: ClassVar[tuple[str, ...]] = ("bpe", "unigram", "wordpiece")

    vocabulary_size: int | None = field(default=None, metadata={"most": 1_000_000})
    """bpe, unigram, wordpiece: how many subwords to keep."""
