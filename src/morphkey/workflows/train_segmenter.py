"""Training a segmenter from files."""

from dataclasses import replace
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.progress import Progress, silent
from morphkey.corpus.corpus import Corpus
from morphkey.corpus.reading import ReadOptions, corpus_orthography, log_findings, read_as_written, resolve_quotations
from morphkey.corpus.sources import Sources
from morphkey.model import Model
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.registry import choose_method, warn_of_unused_settings
from morphkey.text.orthography import Orthography
from morphkey.workflows.saving import ModelFiles


def train_segmenter(
    files: Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    method: str = "auto",
    seed: int = 0,
    output: StrPath | None = None,
    overwrite: bool = False,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Model:
    """Learn to cut words. `settings` are the further fields of SegmenterSettings, such as `grammar` and `sweeps`."""
    chosen = SegmenterSettings(method, seed, **settings)
    inputs = (files, gold, affixes, reading, settings.get("grammar"))
    results = ModelFiles(output, None, inputs, overwrite)
    _, orthography, data = prepare(files, gold, affixes, reading or ReadOptions(), progress)
    model = fit_segmenter(data, orthography, chosen, progress)
    warn_of_unused_settings([model.method], settings)
    results.write(model)
    return replace(model, inputs=inputs)


def prepare(
    files: Sources,
    gold: Sources,
    affixes: Sources,
    reading: ReadOptions,
    progress: Progress,
    *,
    never: Sources = None,
    most_characters: int | None = None,
) -> tuple[Corpus, Orthography, TrainingData]:
    progress("Reading")
    corpus = read_as_written(files, gold=gold, affixes=affixes, never=never, options=reading)
    if most_characters and (characters := sum(len(passage.text) for passage in corpus.passages())) > most_characters:
        problem = f"The text has {characters:,} characters, and a keyboard is built from {most_characters:,} at most."
        raise InputError(problem, "Give the part that is most like what people will type.", corpus.source)
    log_findings(corpus.files)
    resolve_quotations(corpus)
    progress("Finding the alphabet")
    orthography = corpus_orthography(corpus, reading)
    progress("Counting the words")
    return corpus, orthography, training_data(corpus, orthography)


def fit_segmenter(
    data: TrainingData, orthography: Orthography, settings: SegmenterSettings, progress: Progress = silent
) -> Model:
    return Model.train(orthography, choose_method(settings.method, data), data, settings, progress)
