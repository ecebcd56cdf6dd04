"""The study from end to end: segmenters first, then the grid on a cluster."""

from dataclasses import replace

from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.segment.neural.layers import best_device
from morphkey.segment.protocol import SegmenterSettings
from morphkey.study.cluster import connect, run_jobs
from morphkey.study.grid import MODELS, MORPHS, STATISTICAL, Cell, Grid
from morphkey.study.jobs import Job, Store
from morphkey.study.material import Material
from morphkey.study.presets import Settings
from morphkey.study.results import Run, SegmenterResult, Study, Trained
from morphkey.study.segmenter_task import Cutter, segmenter_job
from morphkey.study.typists import Typed
from morphkey.study.units import OPEN, text_of


def conduct(
    material: Material, settings: Settings, store: Store, scheduler: str | None, workers: int | None, progress: Progress
) -> Study:
    study = Study(settings, material, _choose_example(material.typed), {}, [], [], [], {})
    if settings.preset_name == "paper" and not scheduler:
        # A network of this size takes gigabytes, so a worker on each core could exhaust the memory.
        workers = workers or 1
        if best_device().type == "cpu":
            warn(Finding("no GPU", "No GPU was found. On a processor the paper preset takes hours for each run."))
    progress("Reaching the scheduler" if scheduler else "Starting workers")
    with connect(scheduler, workers) as client:
        morph_job, cutters = _train_segmenters(study, store, progress)
        grid = Grid(material, cutters, settings)
        progress("Planning the runs")
        folds, curve = list(grid.folds(morph_job)), list(grid.curve()) if settings.curve else []
        jobs = [job for cell in folds + curve for job in (cell.training, cell.typing) if job]
        failures = run_jobs(client, jobs, store, progress)
    named = {job.key: job.name for job in reversed(jobs)}
    study.failures |= {named[key]: reason for key, reason in failures.items()}
    for cell in folds:
        (study.runs if cell.model in MODELS else study.baselines).append(_gather(cell, store))
    study.curve = [_gather(cell, store) for cell in curve]
    return study


def _train_segmenters(study: Study, store: Store, progress: Progress) -> tuple[Job, dict[str, Cutter]]:
    """These run here and not on the cluster, because a grammar is a file on this machine."""
    settings, jobs, cutters = study.settings, {}, {}

    def train(job: Job, method: str) -> Record:
        result = store.run_here(job, lambda step, *rest, **named: progress(f"{method}: {step}", *rest, **named))
        study.segmenters[method] = SegmenterResult(result["scores"], Cutter(result)(text_of(study.example)))
        return result

    plain = SegmenterSettings(seed=settings.seed)
    size = settings.segmenter.vocabulary_size
    used = {MORPHS: settings.segmenter}
    used |= {name: replace(plain, method=method, vocabulary_size=size) for name, method in STATISTICAL.items()}
    for model, chosen in used.items():
        jobs[model] = segmenter_job(study.material, chosen, cut_text=True)
        cutters[model] = Cutter(train(jobs[model], chosen.method))
    for method in settings.preset.compared:
        if method not in study.segmenters:
            job = segmenter_job(study.material, replace(plain, method=method), cut_text=False)
            try:
                train(job, method)
            except Exception as error:
                # No language model needs this segmenter, so the study can go on without it.
                study.failures[job.name] = f"{type(error).__name__}: {error}"
                warn(Finding("failed job", f"{job.name} failed: {study.failures[job.name]}"))
    return jobs[MORPHS], cutters


def _choose_example(lines: list[str]) -> str:
    """The gold sentence with most cuts among those short enough for a table. No model's result has a say."""
    return max(lines, key=lambda line: (len(text_of(line)) <= 40, line.count(OPEN + " ")))


def _gather(cell: Cell, store: Store) -> Run:
    training, typing = (store.get(job) if job else None for job in (cell.training, cell.typing))
    paper, every_key = (
        Typed.of(typing[name]) if typing and name in typing else None for name in ("paper", "every_key")
    )
    return Run(cell.model, cell.fold, cell.percent, Trained.of(training) if training else None, paper, every_key)
