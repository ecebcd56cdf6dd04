"""Morfessor Baseline (Virpioja et al., 2013), trained recursively on word types. It makes no use of gold."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count

import morfessor

from morphkey.base.progress import Meter, Progress
from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.segment.protocol import LONGEST_TRAINING_WORD, SegmenterSettings, TrainingData
from morphkey.text.segmentation import Segmentation

# Morfessor's own rule: stop when a pass gains less than this many nats a word.
_LEAST_GAIN = 0.005


class MorfessorSegmenter:
    """The model is the analyses of its training words, each with spaces between its morphs."""

    def __init__(self, analyses: list[str]) -> None:
        self.analyses = analyses

    @cached_property
    def _model(self) -> morfessor.BaselineModel:
        model = morfessor.BaselineModel()
        model.load_segmentations((1, analysis.replace(" ", ""), analysis.split(" ")) for analysis in self.analyses)
        return model

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        return [Segmentation.from_morphs(self._model.viterbi_segment(word)[0]) for word in words]

    def to_record(self) -> Record:
        return {"analyses": pack_strings(self.analyses)}


class _WatchedModel(morfessor.BaselineModel):  # type: ignore[misc]
    """A pass over a long list takes a minute, and the library has no other way to tell how far it is."""

    after_word: Callable[[], object]

    def _recursive_optimize(self, compound: str) -> list[str]:
        morphs = super()._recursive_optimize(compound)
        self.after_word()
        return morphs


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> MorfessorSegmenter:
    words = list(dict.fromkeys(word[:LONGEST_TRAINING_WORD] for word in data.words))
    morfessor.utils.show_progress_bar = False
    model = _WatchedModel()
    cost = model.load_data([(1, word) for word in words])
    # The library draws on the global generator, whose state is the caller's.
    callers_state = random.getstate()
    random.seed(settings.seed)
    try:
        for number in count(1):
            model.after_word = Meter(progress, f"Training Morfessor, pass {number}").over(words).__next__
            before, (_, cost) = cost, model.train_batch("recursive", max_epochs=1)
            if before - cost <= _LEAST_GAIN * len(words):
                break
    finally:
        random.setstate(callers_state)
    return MorfessorSegmenter([" ".join(model.segment(word)) for word in words])


def restore(record: Record) -> MorfessorSegmenter:
    return MorfessorSegmenter(unpack_strings(record["analyses"]))
