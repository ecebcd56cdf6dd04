"""The analyses that supervised methods learn from."""

from morphkey.base.errors import Change, InputError
from morphkey.segment.protocol import LONGEST_TRAINING_WORD, TrainingData
from morphkey.text.segmentation import Segmentation


def usable_analyses(data: TrainingData) -> list[Segmentation]:
    """Each word's commonest analysis, and then any alternative that is at least half as common."""
    return [
        Segmentation(word, cuts)
        for word, analyses in data.gold.items()
        if len(word) <= LONGEST_TRAINING_WORD
        for cuts, count in analyses.most_common()
        if 2 * count >= max(analyses.values())
    ]


def require_gold(data: TrainingData) -> list[Segmentation]:
    analyses = usable_analyses(data)
    if not any(analysis.cuts for analysis in analyses):
        problem = "This method learns from words cut into morphs, and there are none."
        raise InputError(
            problem, "Choose the method auto, which can do without, or give some.", changes=[Change("gold")]
        )
    return analyses
