"""Training a segmenter from files."""

from dataclasses import replace
from typing import Any

from morphkey.base.files import StrPath
from morphkey.base.findings import with_findings
from morphkey.base.progress import Progress, silent
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Sources, as_sources
from morphkey.model import Model
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.registry import choose_method, warn_of_unused_settings
from morphkey.text.orthography import Orthography
from morphkey.workflows.prepare import prepare
from morphkey.workflows.saving import ModelFiles


@with_findings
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
    files, gold, affixes = map(as_sources, (files, gold, affixes))
    inputs = (files, gold, affixes, reading, settings.get("grammar"))
    results = ModelFiles(output, None, inputs, overwrite)
    corpus, orthography, _ = prepare(
        {"text": files, "gold": gold, "affixes": affixes}, reading=reading, progress=progress
    )
    model = fit_segmenter(training_data(corpus, orthography), orthography, chosen, progress)
    warn_of_unused_settings([model.method], settings)
    results.write(model)
    return replace(model, inputs=inputs)


def fit_segmenter(
    data: TrainingData, orthography: Orthography, settings: SegmenterSettings, progress: Progress = silent
) -> Model:
    return Model.train(orthography, choose_method(settings.method, data), data, settings, progress)
