"""The corpus as a plain word list: the baseline in scores, and the source of word-list exports."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.storage import Record, pack_strings, unpack_strings


@dataclass(frozen=True)
class Vocabulary:
    counts: dict[str, int]
    """Each word in normal spelling."""
    written: dict[str, str]
    """The usual written form of the words that have another than their normal one."""
    pairs: NDArray[Any]
    """Common pairs of neighbouring words, commonest first: their two places in `counts`, and the pair's count."""

    def without(self, words: Container[str]) -> "Vocabulary":
        stays = np.array([word not in words for word in self.counts], dtype=bool)
        pairs = self.pairs[stays[self.pairs[:, :2]].all(axis=1)]
        pairs[:, :2] = (np.cumsum(stays) - 1)[pairs[:, :2]]
        counts = {word: count for word, count in self.counts.items() if word not in words}
        return Vocabulary(counts, {word: form for word, form in self.written.items() if word in counts}, pairs)

    def to_record(self) -> Record:
        return {
            "words": pack_strings(self.counts),
            "written": pack_strings(self.written.get(word, "") for word in self.counts),
            "counts": _narrow(np.array(list(self.counts.values()), dtype=np.uint64)),
            "pairs": _narrow(self.pairs),
        }

    @classmethod
    def restore(cls, record: Record) -> "Vocabulary":
        words = unpack_strings(record["words"])
        written = {word: form for word, form in zip(words, unpack_strings(record["written"]), strict=True) if form}
        return cls(dict(zip(words, record["counts"].tolist(), strict=True)), written, record["pairs"])


def _narrow(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
