"""Adding a keyboard to a model whose segmenter is trained."""

from morphkey.base.progress import UNMETERED, Meter
from morphkey.base.storage import Record
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.lm.fitting.fitter import KeyboardFitter, KeyboardSettings
from morphkey.keyboard.lm.fitting.tokens import MARKS
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.model import Model
from morphkey.segment.data import training_data
from morphkey.segment.protocol import TrainingData, UnsureSegmenter
from morphkey.text.segmentation import Segmentation

MOST_PAIRS = 50_000


def build_keyboard(corpus: Corpus, segmenter: Model, settings: KeyboardSettings | None = None) -> Model:
    """A keyboard for a segmenter that is already trained, without the estimate."""
    cuts = cut_words(segmenter, training_data(corpus, segmenter.orthography))
    return add_keyboard(segmenter, KeyboardFitter(corpus, segmenter.orthography, cuts, settings or KeyboardSettings()))


def cut_words(model: Model, data: TrainingData, meter: Meter = UNMETERED) -> dict[str, Segmentation]:
    """Every word's cuts: the gold's where it has any, and otherwise the segmenter's."""
    found = model.segment_words([word for word in data.words if word not in data.gold], meter)
    if isinstance(model.segmenter, UnsureSegmenter) and not model.segmenter.is_calibrated:
        found = [segmentation._replace(confidence=()) for segmentation in found]
    cuts = {segmentation.word: segmentation for segmentation in found}
    return cuts | {word: Segmentation(word, analyses.most_common(1)[0][0]) for word, analyses in data.gold.items()}


def add_keyboard(
    model: Model, fitter: KeyboardFitter, meter: Meter = UNMETERED, estimate: Record | None = None
) -> Model:
    pairs = fitter.tokens.pair_counts(MOST_PAIRS) - (len(MARKS), len(MARKS), 0)
    tables = fitter.fit(fitter.tokens, meter)
    return model.with_keyboard(tables, Vocabulary(fitter.counts, fitter.written, pairs), estimate)
