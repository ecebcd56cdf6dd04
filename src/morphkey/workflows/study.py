"""The whole study, from files to a folder of tables."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from morphkey.base.errors import InputError
from morphkey.base.extras import require_extra
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress, silent
from morphkey.corpus.corpus import Corpus
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Sources
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings
from morphkey.segment.registry import choose_method, find_method, warn_of_unused_settings
from morphkey.study.jobs import Store
from morphkey.study.material import split_material
from morphkey.study.presets import PRESETS, Preset, Settings
from morphkey.workflows.prepare import as_recipe, prepare, read_files

if TYPE_CHECKING:
    from morphkey.study.results import Study

_EXTRA = ("torch", "distributed", "cryptography", "matplotlib", "tokenizers")


def run_study(
    files: Sources,
    *,
    gold: Sources,
    output: StrPath,
    test: Sources = None,
    affixes: Sources = None,
    preset: str = "cpu",
    folds: int | None = None,
    curve: bool = True,
    segmenter: str = "ncrf",
    segmenter_settings: Mapping[str, Any] | None = None,
    recipe: Mapping[str, Any] | None = None,
    fine_tune_rate: float | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    workers: int | None = None,
    overwrite: bool = False,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> "Study":
    """Train and test the ten language models, and write the results into the folder `output`.

    Without `test`, half of the gold is held out. `recipe` changes fields of the preset's Recipe, and
    `segmenter_settings` those of SegmenterSettings. A run that fails is in the result's `failures`, and stops no other.
    Local workers are new processes, so a script must call this under `if __name__ == "__main__":`.
    """
    require_extra("study", "The study", *_EXTRA)
    if scheduler and workers:
        raise InputError("A number of workers is for this machine, and a scheduler for others.", "Give one of them.")
    sources = as_recipe(files, gold=gold, affixes=affixes, test=test, reading=reading)
    sizes = _choose_preset(preset, folds, recipe or {})
    if fine_tune_rate is not None:
        sizes.recipe.changed({"learning_rate": fine_tune_rate})

    read = prepare(sources, read_files(sources, progress), progress, parts=[("text", "affixes"), ("gold",)])
    (text, analysed), orthography = read.parts, read.orthography
    material = split_material(text, analysed, read.test if sources.given_as("test") else None, orthography, sizes, seed)
    training_gold = Corpus([passage for passage in material.for_segmenters.passages() if passage.analyses])
    segmenter = choose_method(segmenter, training_data(training_gold, orthography))
    find_method(segmenter)
    warn_of_unused_settings([segmenter, "bpe", "unigram", "wordpiece"], segmenter_settings or {})
    cutting = SegmenterSettings(segmenter, seed, **segmenter_settings or {})
    chosen = Settings(preset, sizes, cutting, seed, fine_tune_rate, curve)
    for note in material.notes:
        warn(Finding("left out", note))

    from morphkey.report.study.folder import study_outputs, write_study
    from morphkey.study.conduct import conduct

    folder = Path(output)
    outputs = study_outputs(folder, (sources.files, segmenter_settings), overwrite)
    study = conduct(material, chosen, Store(folder / "finished"), scheduler, workers, progress)
    progress("Writing the report")
    write_study(study, outputs)
    return study


def _choose_preset(name: str, folds: int | None, changes: Mapping[str, Any]) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}.", f"Choose {', '.join(PRESETS)}.")
    if folds is not None and folds < 1:
        raise InputError(f"A study cannot have {folds} folds.", "Give 1 or more.")
    preset = PRESETS[name]
    return preset._replace(recipe=preset.recipe.changed(changes), folds=folds or preset.folds)
