"""Training a segmenter from files."""

from dataclasses import replace
from typing import Any

from morphkey.base.files import StrPath
from morphkey.base.findings import with_findings
from morphkey.base.progress import Progress, silent
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Sources
from morphkey.keyboard.withheld import withhold_senders
from morphkey.model import Model
from morphkey.recipe import Recipe
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.registry import choose_method, warn_of_unused_settings
from morphkey.text.orthography import Orthography
from morphkey.workflows.guarding import check_storable, fit_guarded
from morphkey.workflows.labelling import with_labeller
from morphkey.workflows.prepare import as_recipe, read
from morphkey.workflows.saving import ModelFiles


@with_findings
def train_segmenter(
    files: Recipe | Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    private: Sources = None,
    public: Sources = None,
    method: str = "auto",
    seed: int = 0,
    output: StrPath | None = None,
    overwrite: bool = False,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Model:
    """Learn to cut words, and to label their morphs if the gold or a dictionary has underlying forms or glosses.

    `settings` are the further fields of SegmenterSettings, such as `grammar` and `sweeps`. `private` and `public` are
    as in `build`.
    """
    chosen = SegmenterSettings(method, seed, **settings)
    recipe = as_recipe(files, gold=gold, affixes=affixes, private=private, public=public, reading=reading)
    recipe = replace(recipe, segmenter=chosen)
    results = ModelFiles(output, None, recipe.files, overwrite)
    material = read(recipe, progress)
    corpus, orthography = material.corpus, material.orthography
    data = training_data(corpus, orthography)
    withheld = withhold_senders(corpus, orthography, data.words, material.wishes)
    if data.words:
        check_storable(material, data, withheld)
    model = fit_guarded(material, data, withheld, chosen, progress).model
    model = with_labeller(model, material, seed, progress)
    warn_of_unused_settings([model.method], settings)
    results.write(model)
    return replace(model, inputs=recipe.files)


def fit_segmenter(
    data: TrainingData, orthography: Orthography, settings: SegmenterSettings, progress: Progress = silent
) -> Model:
    return Model.train(orthography, choose_method(settings.method, data), data, settings, progress)
