"""Training several segmenters on the same split of the gold, and scoring them side by side."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from typing import Any

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, with_findings
from morphkey.base.notebook import html_table
from morphkey.base.outputs import Output
from morphkey.base.progress import Progress, silent
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Sources
from morphkey.evaluate.boundaries import BoundaryScores, Judged, count_table, judge, pooled_f1, score_model
from morphkey.evaluate.significance import paired_difference, written
from morphkey.recipe import Recipe
from morphkey.report.comparison import write_comparison
from morphkey.report.kinds import COMPARISON
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings
from morphkey.segment.registry import find_method, warn_of_unused_settings
from morphkey.workflows.prepare import as_recipe, read
from morphkey.workflows.train_segmenter import fit_segmenter

DEFAULT_METHODS = ("crf", "adaptor", "morfessor", "bpe", "unigram", *(["wordpiece"] if find_spec("tokenizers") else []))
_HELD_OUT_SHARE = 0.25


@dataclass(frozen=True)
class MethodResult:
    method: str
    scores: BoundaryScores
    p_value: float | None
    """Of its pooled F1 being the same as the best method's, by a paired bootstrap. None for the best, and
    for a test that is too small."""
    seconds: float
    judged: list[list[Judged]] = field(repr=False)


@dataclass(frozen=True)
class Comparison:
    results: list[MethodResult]
    """The best first."""
    inputs: object = field(default=(), compare=False, repr=False)
    """The files that were read, which the page never replaces."""
    findings: tuple[Finding, ...] = ()

    def summary(self) -> str:
        scores = self.results[0].scores
        size = f"Scored on {scores.words:,} words, of which {scores.words_in_training:,} are in the training gold too."
        return " ".join([size, *scores.notes()])

    def signatures(self) -> list[str]:
        return [result.scores.signature for result in self.results]

    def table(self) -> list[list[str]]:
        """A header, and a row for each method."""
        header = ["Method", "F1", "95% interval", "p", "Precision", "Recall", "BPR", "Morph F1", "Words", "Seconds"]
        if self.results[0].scores.shared_task:
            header += ["SIGMORPHON F1", "Distance"]
        return [header, *map(_row, self.results)]

    def _repr_html_(self) -> str:
        return html_table(self.table(), [self.summary()])

    def as_json(self) -> dict[str, Any]:
        return {
            result.method: result.scores.as_json() | {"p_value": result.p_value, "seconds": round(result.seconds, 2)}
            for result in self.results
        }

    def write_page(self, path: StrPath, *, overwrite: bool = False) -> None:
        """An HTML page with the table, and each test word as every method cuts it."""
        judged = {result.method: result.judged for result in self.results}
        write_comparison(path, self.summary(), self.table(), judged, self.inputs, overwrite, self.signatures())


@with_findings
def compare(
    files: Recipe | Sources = None,
    *,
    gold: Sources = None,
    test: Sources = None,
    affixes: Sources = None,
    methods: Sequence[str] = DEFAULT_METHODS,
    seed: int = 0,
    output: StrPath | None = None,
    overwrite: bool = False,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Comparison:
    """Score each method on `test`, or else on a quarter of the gold, which is then kept from training even as text.

    `output` is an HTML page to write.
    """
    methods = list(dict.fromkeys(methods))
    if not methods:
        raise InputError("There is no method to compare.", "Name at least one.")
    for method in methods:
        if method != "auto":
            find_method(method)  # A slip or a missing library should show before any training.
    recipe = as_recipe(files, gold=gold, affixes=affixes, test=test, reading=reading, grammar=settings.get("grammar"))
    inputs, has_test = recipe.files, bool(recipe.given_as("test"))
    if output:
        Output(output, COMPARISON, inputs, overwrite)  # So should a place that will be refused.
    material = read(recipe, progress)
    corpus, orthography, held_out = material.corpus, material.orthography, material.test
    if not has_test:
        corpus, held_out = _split(corpus, seed)
    data, results, trained = training_data(corpus, orthography), [], []
    signed = {"test": "given" if has_test else f"{_HELD_OUT_SHARE:.0%}", "seed": seed}
    signed |= {"affixes": bool(recipe.given_as("affixes"))} | settings
    for method in methods:
        report = _named_progress(progress, method)
        start = time.perf_counter()
        model = fit_segmenter(data, orthography, SegmenterSettings(method, seed, **settings), report)
        seconds = time.perf_counter() - start
        report("Cutting the test words")
        judged = judge(model, held_out)
        results.append(MethodResult(method, score_model(model, held_out, judged, **signed), None, seconds, judged))
        trained.append(model.method)
        data.findings.clear()  # They have been told once.
    warn_of_unused_settings(trained, settings)
    comparison = Comparison(_ranked(results), inputs)
    if output:
        comparison.write_page(output, overwrite=overwrite)
    return comparison


def _named_progress(progress: Progress, method: str) -> Progress:
    return lambda step, done=0, total=None, detail="": progress(f"{method}: {step}", done, total, detail)


def _split(corpus: Corpus, seed: int) -> tuple[Corpus, Corpus]:
    """Passages with the same text stay on the same side."""
    texts = list(dict.fromkeys(passage.text for passage in corpus.passages() if passage.analyses))
    if len(texts) < 1 / _HELD_OUT_SHARE:
        problem = f"The gold has {len(texts)} sentences or words cut into morphs: too few to keep some for testing."
        raise InputError(problem, "Give more gold, or a test set.", changes=[Change("gold"), Change("test")])
    chosen = set(random.Random(seed).sample(texts, int(_HELD_OUT_SHARE * len(texts))))

    def is_held_out(passage: Passage) -> bool:
        return bool(passage.analyses) and passage.text in chosen

    sentences, entries = (
        [each for each in kind if not is_held_out(each)] for kind in (corpus.sentences, corpus.entries)
    )
    held_out = Corpus(list(filter(is_held_out, corpus.passages())), files=corpus.files)
    return replace(corpus, sentences=sentences, entries=entries), held_out


def _ranked(results: list[MethodResult]) -> list[MethodResult]:
    best, *others = sorted(results, key=lambda result: -result.scores.pooled.f1.value)
    gaps = (paired_difference(count_table(best.judged), count_table(other.judged), pooled_f1) for other in others)
    return [best, *(replace(other, p_value=gap.p_value) for other, gap in zip(others, gaps, strict=True))]


def _row(result: MethodResult) -> list[str]:
    scores, f1 = result.scores, result.scores.pooled.f1
    figures = (
        scores.pooled.precision,
        scores.pooled.recall,
        scores.averaged.f1.value,
        scores.morphs.f1.value,
        scores.word_accuracy.value,
        result.seconds,
    )
    p_value = "<0.001" if result.p_value is not None and result.p_value < 0.001 else written(result.p_value, ".3f")
    task = scores.shared_task
    canonical = [written(task.f1.value), written(task.distance, ".2f")] if task else []
    return [result.method, written(f1.value), f1.span(".1f"), p_value, *map(written, figures), *canonical]
