"""The trained CRF, and its record."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from morphkey.base.cores import usable_cores
from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.segment.semimarkov.encoding import encode
from morphkey.segment.semimarkov.evidence import OCCURRENCES, Evidence
from morphkey.segment.semimarkov.features import Lattice, Packed, build_lattice
from morphkey.segment.semimarkov.inference import Marginals, infer, pack_weights
from morphkey.text.segmentation import Cuts, Segmentation

# Few enough that a batch's features stay in the processor's cache.
_BATCH_WORDS = 256
# F1 is highest when the threshold is half of it (Lipton et al., 2014).
_THRESHOLD = 0.45
_MOST_THREADS = 4

Inference = tuple[Sequence[str], Lattice, Marginals]


@dataclass(frozen=True)
class SemiMarkovSegmenter:
    sure_from: ClassVar[float] = 1.0

    vowels: str
    evidence: Evidence
    weights: NDArray[np.int16]
    gold: dict[str, Cuts]
    """Words that were annotated are cut as they were there."""

    @cached_property
    def _packed(self) -> Packed:
        return pack_weights(self.weights)

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        found = []
        for batch, lattice, marginals in self.infer(words):
            probabilities = _cut_marginals(marginals)
            positions = np.flatnonzero(probabilities > _THRESHOLD)
            bounds = np.searchsorted(positions, lattice.lasts)
            cuts = tuple((positions - np.repeat(lattice.firsts, np.diff(bounds, prepend=0))).tolist())
            confidence = tuple(probabilities[positions].tolist())
            found += [
                Segmentation(word, cuts[start:stop], confidence[start:stop])
                if (known := self.gold.get(word)) is None
                else Segmentation(word, known, (1.0,) * len(known))
                for word, (start, stop) in zip(batch, pairwise([0, *bounds.tolist()]), strict=True)
            ]
        return found

    def cut_probabilities(self, words: Sequence[str]) -> Iterator[NDArray[np.float64]]:
        """For each word, the probability of a cut after each letter but its last."""
        for _, lattice, marginals in self.infer(words):
            probabilities = _cut_marginals(marginals)
            yield from (
                probabilities[first + 1 : last] for first, last in zip(lattice.firsts, lattice.lasts, strict=True)
            )

    def infer(self, words: Sequence[str]) -> Iterator[Inference]:
        """The marginals of the words, a batch at a time. The kernels let go of the interpreter's lock."""
        batches = [words[start : start + _BATCH_WORDS] for start in range(0, len(words), _BATCH_WORDS)]
        threads = min(usable_cores(_MOST_THREADS), len(batches))
        if threads <= 1:
            yield from map(self._infer_batch, batches)
            return
        with ThreadPoolExecutor(threads) as pool:
            under_way: deque[Future[Inference]] = deque()
            for batch in batches:
                under_way.append(pool.submit(self._infer_batch, batch))
                if len(under_way) > threads:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()

    def _infer_batch(self, words: Sequence[str]) -> Inference:
        lattice = build_lattice(encode(words, self.vowels), self.evidence, len(self.weights), self._packed)
        return words, lattice, infer(lattice)

    def to_record(self) -> Record:
        return {
            "vowels": self.vowels,
            "keys": self.evidence.keys,
            "occurrences": self.evidence.table[:, OCCURRENCES],
            "marks": _pack_rows(self.evidence.table[:, :OCCURRENCES]),
            "weights": _pack_rows(self.weights),
            "gold": pack_strings(" ".join(Segmentation(*analysis).morphs) for analysis in self.gold.items()),
        }


def restore(record: Record) -> SemiMarkovSegmenter:
    table = np.column_stack([_unpack_rows(record["marks"]), record["occurrences"]])
    gold = (Segmentation.from_morphs(analysis.split(" ")) for analysis in unpack_strings(record["gold"]))
    return SemiMarkovSegmenter(
        record["vowels"],
        Evidence.of(record["keys"], table),
        _unpack_rows(record["weights"]),
        {analysis.word: analysis.cuts for analysis in gold},
    )


def _cut_marginals(marginals: Marginals) -> NDArray[np.float64]:
    return np.minimum(np.einsum("pk->p", marginals.cuts), 1)


def _pack_rows(table: NDArray[Any]) -> Record:
    """Leave out the rows of zeros, which are most."""
    used = table.any(axis=1)
    return {"rows": len(table), "used": np.packbits(used), "values": table[used]}


def _unpack_rows(record: Record) -> NDArray[Any]:
    table = np.zeros((record["rows"], record["values"].shape[1]), dtype=record["values"].dtype)
    table[np.flatnonzero(np.unpackbits(record["used"]))] = record["values"]
    return table
