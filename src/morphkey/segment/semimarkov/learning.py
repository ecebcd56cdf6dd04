"""Training in two rounds: quick models guess the raw text's morphs, and the last model weighs those guesses."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Progress
from morphkey.corpus.corpus import Affix
from morphkey.segment.gold import require_gold
from morphkey.segment.protocol import LONGEST_TRAINING_WORD, SegmenterSettings, TrainingData
from morphkey.segment.semimarkov.descent import GOLD_MORPH, Batch, Example, fit_weights, without
from morphkey.segment.semimarkov.encoding import LONGEST_MORPH, find_vowels
from morphkey.segment.semimarkov.evidence import PREFIX, STEM, SUFFIX, Evidence, gather_evidence
from morphkey.segment.semimarkov.segmenter import SemiMarkovSegmenter
from morphkey.text.segmentation import Segmentation

_EPOCHS = 15
_QUICK_EPOCHS = 4
_FOLDS = 3
_MOST_WORDS = 100_000
"""Of a larger corpus only the commonest words are evidence."""
_LEAST_PROBABILITY = 0.01


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> SemiMarkovSegmenter:
    progress("Counting strings of letters")
    analyses = require_gold(data)
    gold = {analysis.word: data.gold[analysis.word].most_common(1)[0][0] for analysis in analyses}
    common = (word for word, _ in data.words.most_common(_MOST_WORDS))
    raw = [word for word in common if word not in gold and len(word) <= LONGEST_TRAINING_WORD]
    labelled = _label(analyses, data.affixes)
    evidence = gather_evidence([*gold, *raw], [morph for word in labelled for morph in word], data.affixes)
    examples, vowels = _examples(labelled, evidence), find_vowels([*gold, *raw])
    random, folds = np.random.default_rng(settings.seed), [Batch(examples, evidence)]
    if raw and len(examples) >= _FOLDS:
        folds, evidence = _add_guesses(folds[0], raw, vowels, random, progress)
    weights = fit_weights(folds, vowels, _EPOCHS, random, lambda done: progress("Training the segmenter", done, 1))
    return SemiMarkovSegmenter(vowels, evidence, weights, gold)


def _label(gold: Sequence[Segmentation], affixes: Sequence[Affix]) -> list[list[tuple[str, int]]]:
    """Gold does not say which morph is the stem, so take the one that is long and rare."""
    uses = Counter(morph for analysis in gold for morph in analysis.morphs)
    hints = {form: -1.0 for form, role in affixes if role != "stem"}
    hints |= {form: hints.get(form, 0) + 1.0 for form, role in affixes if role == "stem"}
    labelled = []
    for analysis in gold:
        morphs = analysis.morphs
        likeness = [len(morph) / 2 - math.log(uses[morph]) + hints.get(morph, 0) for morph in morphs]
        stem = likeness.index(max(likeness))
        roles = [PREFIX] * stem + [STEM] + [SUFFIX] * (len(morphs) - stem - 1)
        labelled.append(list(zip(morphs, roles, strict=True)))
    return labelled


def _examples(labelled: list[list[tuple[str, int]]], evidence: Evidence) -> list[Example]:
    rows, examples = iter(evidence.rows([form for word in labelled for form, _ in word]).tolist()), []
    for morphs in labelled:
        forms = [form for form, _ in morphs]
        ends = accumulate(map(len, forms))
        table = [(end - len(form), end, role, next(rows)) for end, (form, role) in zip(ends, morphs, strict=True)]
        if max(map(len, forms)) <= LONGEST_MORPH:
            examples.append(Example("".join(forms), np.array(table, dtype=GOLD_MORPH)))
    return examples


def _add_guesses(
    whole: Batch, raw: list[str], vowels: str, random: np.random.Generator, progress: Progress
) -> tuple[list[Batch], Evidence]:
    """Each fold of the gold sees the guesses of a model that never saw it, so they seem no better than they are."""
    folds, total = [], np.zeros((len(whole.evidence.table), 2))
    for fold in range(_FOLDS):

        def report(done: float, fold: int = fold) -> None:
            progress("Looking for morphs in the text", fold + done, _FOLDS)

        held_out = whole.examples[fold::_FOLDS]
        rest = [example for number, example in enumerate(whole.examples) if number % _FOLDS != fold]
        evidence = without(whole.evidence, held_out)
        weights = fit_weights([Batch(rest, evidence)], vowels, _QUICK_EPOCHS, random, lambda done: report(done / 2))
        uses = _guess_uses(SemiMarkovSegmenter(vowels, evidence, weights, {}), raw, report)
        folds.append(Batch(held_out, whole.evidence.with_guesses(uses)))
        total += uses
    return folds, whole.evidence.with_guesses(total / _FOLDS)


def _guess_uses(model: SemiMarkovSegmenter, words: list[str], report: Callable[[float], None]) -> NDArray[np.float64]:
    """For each row of evidence, the expected number of words that use it as a stem, and as an affix."""
    uses, done = np.zeros((len(model.evidence.table), 2)), 0
    for batch, lattice, marginals in model.infer(words):
        as_stem, as_affix = marginals.morphs[:, STEM], marginals.morphs[:, PREFIX] + marginals.morphs[:, SUFFIX]
        likely = np.flatnonzero(as_stem + as_affix > _LEAST_PROBABILITY)
        starts, ends = lattice.spans.starts[likely], lattice.spans.ends[likely]
        np.add.at(uses, lattice.evidence_rows[starts, ends - starts], np.column_stack([as_stem, as_affix])[likely])
        done += len(batch)
        report((1 + done / len(words)) / 2)
    return uses
