"""Pitman-Yor adaptor grammars (Johnson, Griffiths and Goldwater, 2007): morphs learned from a list of words."""

from morphkey.base.progress import Progress, silent
from morphkey.base.storage import Record
from morphkey.segment.adaptor.segmenter import AdaptorSegmenter
from morphkey.segment.protocol import SegmenterSettings, TrainingData


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress = silent) -> AdaptorSegmenter:
    # Numba is slow to import, and a restored segmenter may do without it.
    from morphkey.segment.adaptor.learning import learn

    return restore(learn(data, settings, progress))


def restore(record: Record) -> AdaptorSegmenter:
    return AdaptorSegmenter(record)
