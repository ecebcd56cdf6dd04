"""The page that tells a language worker what a build made of their text."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from math import log
from typing import NamedTuple

from morphkey.base.findings import Finding
from morphkey.corpus.corpus import FileReport
from morphkey.evaluate.estimate import KINDS, NO_ESTIMATE, CurvePoint, Estimate
from morphkey.evaluate.typist import TypedSentence
from morphkey.evaluate.wordlist import by_frequency
from morphkey.keyboard.tuning import READING_COST
from morphkey.keyboard.varieties import most_wanted
from morphkey.model import Model
from morphkey.report.pages import render_page
from morphkey.text.segmentation import Segmentation

SAMPLES = 8
MORPHS = 40
MOST_CUT_WORDS = 200_000
"""The commonest morphs are those of so many of the commonest words."""
NEW_WORDS = 40
EXAMPLES = 3
PROBLEMS = 200


class _Morph(NamedTuple):
    form: str
    words: int
    examples: list[Segmentation]


def build_report(
    model: Model,
    files: Sequence[FileReport],
    estimate: Estimate | None,
    problems: Sequence[Finding],
) -> bytes:
    counts = model.vocabulary.counts
    scores, curve = (estimate.scores, estimate.curve) if estimate else (None, [])
    return render_page(
        "build.html",
        files=files,
        method=model.method,
        withheld=model.withheld,
        words=sum(counts.values()),
        distinct=len(counts),
        scores=scores,
        reading_cost=READING_COST,
        varieties=model.varieties,
        wanted=most_wanted(model.varieties),
        is_typical=estimate and estimate.is_typical,
        with_slips=estimate and estimate.with_slips,
        caveat=KINDS[estimate.kind] if estimate else NO_ESTIMATE,
        gain=curve[-1].scores.keyboard.less(curve[-2].scores.keyboard) if len(curve) > 1 else None,
        new_words=scores.new_words.doubtful[:NEW_WORDS] if scores else [],
        curve=_plotted(curve) if len(curve) > 1 else [],
        samples=_samples(scores.keyboard.sentences) if scores else [],
        morphs=_commonest_morphs(model),
        problems=problems[:PROBLEMS],
        more_problems=max(0, len(problems) - PROBLEMS),
    )


def _plotted(curve: Sequence[CurvePoint]) -> list[tuple[float, CurvePoint]]:
    """Each point with its place from 0 to 1 along a logarithmic axis."""
    least, most = log(curve[0].words), log(curve[-1].words)
    return [((log(point.words) - least) / (most - least), point) for point in curve]


def _samples(sentences: list[TypedSentence]) -> list[TypedSentence]:
    """Sentences of a readable length, evenly spread, and chosen without regard to how well they went."""
    readable = [sentence for sentence in sentences if 25 <= sentence.characters <= 200] or sentences
    return readable[:: max(1, len(readable) // SAMPLES)][:SAMPLES]


def _commonest_morphs(model: Model) -> list[_Morph]:
    """Those that most words have, each with its commonest words."""
    homes: defaultdict[str, list[Segmentation]] = defaultdict(list)
    for word in model.segment_words(by_frequency(model.vocabulary.counts)[:MOST_CUT_WORDS]):
        if word.cuts:
            first, *inner, last = word.morphs
            for form in dict.fromkeys([first + "-", *(f"-{morph}-" for morph in inner), "-" + last]):
                homes[form].append(word)
    commonest = nlargest(MORPHS, homes, key=lambda form: len(homes[form]))
    return [_Morph(form, len(homes[form]), homes[form][:EXAMPLES]) for form in commonest]
