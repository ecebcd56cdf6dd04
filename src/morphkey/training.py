"""Training a segmenter from files."""

from morphkey.corpus.corpus import Corpus
from morphkey.corpus.reading import ReadOptions, corpus_orthography, read_corpus
from morphkey.corpus.sources import Sources
from morphkey.model import Model
from morphkey.progress import Progress, silent
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.registry import choose_method
from morphkey.text.orthography import Orthography


def train_segmenter(
    files: Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    method: str = "auto",
    seed: int = 0,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: object,
) -> Model:
    """Learn to cut words. `settings` are the further fields of SegmenterSettings, such as `grammar` and `sweeps`."""
    chosen = SegmenterSettings(method, seed, **settings)  # type: ignore[arg-type]
    _, orthography, data = prepare(files, gold, affixes, reading or ReadOptions(), progress)
    return fit_segmenter(data, orthography, chosen, progress)


def prepare(
    files: Sources, gold: Sources, affixes: Sources, reading: ReadOptions, progress: Progress
) -> tuple[Corpus, Orthography, TrainingData]:
    progress("Reading")
    corpus = read_corpus(files, gold=gold, affixes=affixes, options=reading)
    orthography = corpus_orthography(corpus, reading)
    return corpus, orthography, training_data(corpus, orthography)


def fit_segmenter(
    data: TrainingData, orthography: Orthography, settings: SegmenterSettings, progress: Progress = silent
) -> Model:
    return Model.train(orthography, choose_method(settings.method, data), data, settings, progress)
