"""A CRF that tags letters by the n-grams around them."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pycrfsuite

from morphkey.errors import InputError
from morphkey.progress import Progress
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.storage import Record
from morphkey.text.segmentation import Segmentation


def _features(word: str) -> list[list[str]]:
    padded = f"^{word}$"
    return [
        ["bias"]
        + [f"l{padded[max(0, at - n) : at]}" for n in range(1, 6)]
        + [f"r{padded[at : at + n]}" for n in range(1, 6)]
        for at in range(1, len(word) + 1)
    ]


class CrfSegmenter:
    def __init__(self, weights: bytes) -> None:
        self.weights = weights
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open_inmemory(weights)

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        return [
            Segmentation(
                word, tuple(at for at, tag in enumerate(self.tagger.tag(_features(word))) if at and tag == "B")
            )
            for word in words
        ]

    def to_record(self) -> Record:
        return {"weights": np.frombuffer(self.weights, dtype=np.uint8)}


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> CrfSegmenter:
    if not data.gold:
        raise InputError("The crf method learns from words cut into morphs.", "Give some with --gold.")
    progress("Training the segmenter")
    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "max_iterations": 100}, verbose=False)
    for word, analyses in data.gold.items():
        cuts = analyses.most_common(1)[0][0]
        trainer.append(_features(word), ["B" if not at or at in cuts else "M" for at in range(len(word))])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "crf")))
        return CrfSegmenter(Path(folder, "crf").read_bytes())


def restore(record: Record) -> CrfSegmenter:
    return CrfSegmenter(record["weights"].tobytes())
