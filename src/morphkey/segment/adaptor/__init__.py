"""Pitman-Yor adaptor grammars (Johnson, Griffiths and Goldwater, 2007): morphs learned from a list of words."""

from typing import TYPE_CHECKING

from morphkey.progress import Progress, silent
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.storage import Record

if TYPE_CHECKING:
    from morphkey.segment.adaptor.segmenter import AdaptorSegmenter


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress = silent) -> "AdaptorSegmenter":
    from morphkey.segment.adaptor.learning import learn

    return restore(learn(data, settings, progress))


def restore(record: Record) -> "AdaptorSegmenter":
    from morphkey.segment.adaptor.segmenter import AdaptorSegmenter

    return AdaptorSegmenter(record)
