"""Learning from few gold words, with the help of an adaptor grammar.

A teacher CRF has the grammar's marginals as features, and learns from the gold where the grammar's habits differ from
the linguist's. It analyses a sample of the text, and a student learns from those analyses and the gold (self-training).
The student has only the usual features, so the grammar is neither stored nor needed for new words.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Meter, Progress
from morphkey.corpus.corpus import Affix
from morphkey.segment.adaptor import segmenter as adaptor
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.semimarkov.descent import EPOCHS, featuriser, fit_weights
from morphkey.segment.semimarkov.encoding import encode
from morphkey.segment.semimarkov.evidence import Evidence
from morphkey.segment.semimarkov.examples import Batch
from morphkey.segment.semimarkov.features import Cut, Lattice, build_lattice
from morphkey.segment.semimarkov.inference import WEIGHT_UNIT, infer, pack_weights, with_sums
from morphkey.text.segmentation import Segmentation

# One rule for all languages, chosen on held-out halves of the gold of seven.
_ENOUGH_GOLD_WORDS = 400
_FEWEST_RAW_WORDS, _LONGEST_RAW_WORD = 150, 40
_SAMPLED_WORDS, _GUESSED_WORDS, _BATCH_WORDS = 5000, 3000, 256
_CHAINS, _SWEEPS = 12, 10
_GRAMMAR_WORTH = 14
"""Beside the teacher's marginals, the grammar's own have the weight of so many gold words."""
_THRESHOLD = 0.42
_STUDENT_EPOCHS, _GOLD_REPEATS = 4, 4
# These two corrections are whole with no gold, and fade as it grows.
_SHRINKAGE = 0.45
_CUT_BIAS, _WORDS_AT_HALF_BIAS = 0.9, 250

_FINE_STEPS, _COARSE_STEPS, _AT_AN_EDGE = (0.05, 0.15, 0.3, 0.5, 0.75), (0.15, 0.5), 3
# The teacher's further features have rows past those of all dense features.
_FIRST_ROW, _ROWS_A_TEMPLATE = 2**16, 16

CutMarginals = Mapping[str, NDArray[np.float64]]


def sample_words(gold_words: int, raw: Sequence[str], seed: int) -> list[str]:
    """The raw words to learn from. None, if there is gold enough to do without them or too little text."""
    usable = sorted(word for word in raw if 1 < len(word) <= _LONGEST_RAW_WORD) if _scarcity(gold_words) else []
    order = np.random.default_rng(seed).permutation(len(usable))[:_SAMPLED_WORDS]
    return [usable[index] for index in order] if len(usable) >= _FEWEST_RAW_WORDS else []


def guess_analyses(
    gold: Batch, sample: list[str], affixes: list[Affix], vowels: str, random: np.random.Generator, progress: Progress
) -> list[Segmentation]:
    """The teacher's analyses of some of the sample."""
    known = list(dict.fromkeys(example.word for example in gold.examples))
    grammar = _sample_grammar([*known, *sample], affixes, int(random.integers(2**32)), progress)
    marginals = dict(zip([*known, *sample], grammar.cut_probabilities([*known, *sample]), strict=True))
    featurise = partial(teacher_lattice, vowels, marginals)
    fitting, guessing = Meter(progress, "Learning from the gold").parts(1, 1)
    weights = fit_weights([gold], featurise, EPOCHS, random, fitting.show)
    packed = pack_weights(with_cut_bias(weights, gold.evidence, len(known)))
    share, guessed = _GRAMMAR_WORTH / (_GRAMMAR_WORTH + len(known)), []
    threshold = (1 - share) * _THRESHOLD + share * grammar.threshold
    for words in guessing.batches(sample[:_GUESSED_WORDS], _BATCH_WORDS):
        lattice = featurise(words, gold.evidence, len(weights))
        taught = infer(with_sums(lattice, packed)).cuts.sum(axis=1)
        for word, first, last in zip(words, lattice.firsts, lattice.lasts, strict=True):
            is_cut = (1 - share) * taught[first + 1 : last] + share * marginals[word] > threshold
            guessed.append(Segmentation(word, tuple((1 + np.flatnonzero(is_cut)).tolist())))
    return guessed


def _sample_grammar(words: list[str], affixes: list[Affix], seed: int, progress: Progress) -> adaptor.AdaptorSegmenter:
    """The grammar never sees the gold's cuts, or it would seem to the teacher to be always right."""
    settings = SegmenterSettings(seed=seed, chains=_CHAINS, sweeps=_SWEEPS)
    return adaptor.train(TrainingData(Counter(words), affixes=affixes), settings, progress)


def teacher_lattice(
    vowels: str, marginals: CutMarginals, words: Sequence[str], evidence: Evidence, weight_rows: int
) -> Lattice:
    """Beside the usual features, a cut has the grammar's marginals there and one letter to each side.

    Each also goes with the pattern of vowels around the cut, which shows up a grammar that cuts clusters a letter off.
    """
    encoded = encode(words, vowels)
    lattice = build_lattice(encoded, evidence, weight_rows)
    probabilities = np.concatenate([[0], *(part for word in words for part in ([0], marginals[word], [0])), [0]])
    here = np.digitize(probabilities, _COARSE_STEPS)
    here[lattice.firsts] = here[lattice.lasts] = _AT_AN_EDGE
    before, after = np.roll(here, 1), np.roll(here, -1)
    is_vowel = np.isin(np.append(encoded.symbols, 0), encode([vowels], "").symbols[1:-1])
    shape = 2 * np.roll(is_vowel, 1) + is_vowel
    pairs = (here, before), (here, after), (shape, before), (shape, here), (shape, after)
    values = [*(probabilities > step for step in _FINE_STEPS), *(4 * first + second for first, second in pairs)]
    rows = _FIRST_ROW + _ROWS_A_TEMPLATE * np.arange(len(values)) + np.column_stack(values)
    return lattice._replace(cut_features=np.hstack([lattice.cut_features, rows.astype(np.uint32)]))


def fit_student(
    taught: Batch, gold_examples: int, vowels: str, random: np.random.Generator, progress: Progress
) -> NDArray[np.int16]:
    """The first examples of `taught` are the gold's, and the rest are guesses."""
    gold, meter = taught._replace(examples=taught.examples[:gold_examples]), Meter(progress, "Training the segmenter")
    weights = fit_weights([taught, *[gold] * _GOLD_REPEATS], featuriser(vowels), _STUDENT_EPOCHS, random, meter.show)
    # The student takes the guesses for true, and would be too sure of itself.
    return np.round(weights * (1 - _SHRINKAGE * _scarcity(gold_examples))).astype(np.int16)


def with_cut_bias(weights: NDArray[np.int16], evidence: Evidence, gold_words: int) -> NDArray[np.int16]:
    """A CRF learns the cuts of few words by heart, and so cuts new words too seldom. Raise the score of every cut."""
    # The first window holds no letters, so all cuts share its row.
    row = featuriser("")(["aa"], evidence, len(weights)).cut_features[:, Cut.FIRST_WINDOW].max()
    biased = weights.copy()
    biased[row] += round(_CUT_BIAS / (1 + gold_words / _WORDS_AT_HALF_BIAS) / WEIGHT_UNIT)
    return biased


def _scarcity(gold_words: int) -> float:
    return max(0.0, 1 - gold_words / _ENOUGH_GOLD_WORDS)
