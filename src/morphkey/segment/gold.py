"""Whether gold is enough to learn from, and what to say when it is not."""

from collections import Counter

from morphkey.errors import InputError
from morphkey.segment.protocol import LONGEST_TRAINING_WORD, TrainingData
from morphkey.text.segmentation import Cuts

Gold = dict[str, Counter[Cuts]]


def require_gold(data: TrainingData) -> Gold:
    """The gold that a supervised method trains on."""
    gold = {word: analyses for word, analyses in data.gold.items() if len(word) <= LONGEST_TRAINING_WORD}
    if not gold:
        problem = "This method learns from words cut into morphs, and there are none."
        raise InputError(problem, "Give some with --gold, or choose the method auto, which can do without.")
    if not any(cuts for analyses in gold.values() for cuts in analyses):
        problem = "No word of the gold is cut, so there is nothing to learn from it."
        raise InputError(problem, "Put > between morphs, as in `walked<TAB>walk>ed`.")
    return gold
