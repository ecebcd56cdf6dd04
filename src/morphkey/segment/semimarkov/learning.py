"""Training in two rounds: quick models guess the raw text's morphs, and the last model weighs those guesses.

With few gold words, `self_training` takes the place of both.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Meter, Progress
from morphkey.segment.gold import require_gold
from morphkey.segment.protocol import LONGEST_TRAINING_WORD, SegmenterSettings, TrainingData
from morphkey.segment.semimarkov.descent import EPOCHS, featuriser, fit_weights, without
from morphkey.segment.semimarkov.encoding import find_vowels
from morphkey.segment.semimarkov.evidence import PREFIX, STEM, SUFFIX, Evidence
from morphkey.segment.semimarkov.examples import Batch, training_set
from morphkey.segment.semimarkov.segmenter import SemiMarkovSegmenter
from morphkey.segment.semimarkov.segmenter import restore as restore
from morphkey.segment.semimarkov.self_training import fit_student, guess_analyses, sample_words, with_cut_bias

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
    words, random = [*gold, *raw], np.random.default_rng(settings.seed)
    whole, vowels = training_set(analyses, words, data.affixes), find_vowels(words)
    if sample := sample_words(len(gold), raw, settings.seed):
        guessed = guess_analyses(whole, sample, data.affixes, vowels, random, progress)
        taught = training_set([*analyses, *guessed], words, data.affixes)
        weights = fit_student(taught, len(whole.examples), vowels, random, progress)
        return SemiMarkovSegmenter(vowels, taught.evidence, weights, gold)
    folds, evidence = [whole], whole.evidence
    if raw and len(whole.examples) >= _FOLDS:
        folds, evidence = _add_guesses(whole, raw, vowels, random, progress)
    weights = fit_weights(folds, featuriser(vowels), EPOCHS, random, Meter(progress, "Training the segmenter").show)
    return SemiMarkovSegmenter(vowels, evidence, with_cut_bias(weights, evidence, len(gold)), gold)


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
        weights = fit_weights(
            [Batch(rest, evidence)], featuriser(vowels), _QUICK_EPOCHS, random, lambda done: report(done / 2)
        )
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
