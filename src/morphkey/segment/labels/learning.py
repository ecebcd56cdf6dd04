"""Training a labeller: first the search for a word's analyses, and then the choice among them in context.

Most pieces of a gold word would be known only from that word. So the gold is dealt into folds, and each word is
searched with the inventory of the other folds, in which it looks as a new word will.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Meter, Progress
from morphkey.base.storage import Record, unpack_strings
from morphkey.segment.labels.candidates import Candidates, searched
from morphkey.segment.labels.context import Choices, learn_choices
from morphkey.segment.labels.examples import Example, LabelData, labelled_words
from morphkey.segment.labels.features import Floats
from morphkey.segment.labels.gathering import IRREGULAR, Gathered, counted
from morphkey.segment.labels.inventory import BASE, NEW, NONE, Integers, Inventory, Letters
from morphkey.segment.labels.labeller import Labeller
from morphkey.segment.labels.running_text import RunningText
from morphkey.segment.labels.search import Paths, hash_paths, learn_paths, new_scratch
from morphkey.segment.labels.spelling import Spelling
from morphkey.text.orthography import Orthography

_FOLDS = 10
_EPOCHS, _CONTEXT_EPOCHS = 4, 3
# A long list needs fewer passes.
_MOST_VISITS = 400_000
_WEIGHTS_A_STEP, _MOST_WEIGHTS = 32, 1 << 22
# AdaGrad's sums start from these. The larger keeps a neighbour that was seen once from deciding.
_FIRST_SQUARE, _FIRST_CONTEXT_SQUARE = 0.1, 1.0


def learn(data: LabelData, orthography: Orthography, seed: int, progress: Progress) -> Record | None:
    """None if no word can be learned from."""
    progress("Aligning the underlying forms")
    running = [
        Example(word, morphemes, not place)
        for passage in data.sentences
        for place, (word, morphemes) in enumerate(labelled_words(passage, orthography))
    ]
    examples = [*(each for each in running if each.morphemes), *data.words]
    gathered = Gathered(examples, data.dictionary, Spelling.of(examples, orthography))
    if not gathered.numbers:
        return None
    record, random = gathered.record(), np.random.default_rng(seed)
    record["has_sentences"] = bool(running)
    record["weights"], record["context"] = _zeros(len(record["steps"])), _zeros(len(running))
    folds = _Folds(Labeller(record, orthography), random)
    for name, table in zip(("morphemes", "pieces"), folds.counted(NONE), strict=True):
        record[name] = table.view(np.int64).reshape(len(table), -1)
    record["weights"] = folds.fit(random, Meter(progress, "Learning to label")).astype(np.float16)
    if running:
        progress("Learning from the words' neighbours")
        readings = iter(gathered.readings)
        right = [
            gathered.numbers[reading] if each.morphemes and (reading := next(readings)) else NONE for each in running
        ]
        _, gaps = orthography.words_and_gaps("\n".join(passage.text for passage in data.sentences))
        labeller = Labeller(record, orthography)
        weights = _fit_context(labeller, folds, [each.word for each in running], gaps, np.array(right), random)
        record["context"] = weights.astype(np.float16)
    return record


def _zeros(examples: int) -> Floats:
    return np.zeros(min(_MOST_WEIGHTS, 1 << (_WEIGHTS_A_STEP * examples + 1000).bit_length()), dtype=np.float32)


class _Folds:
    def __init__(self, labeller: Labeller, random: np.random.Generator) -> None:
        self._labeller, record = labeller, labeller.record
        words, sizes = unpack_strings(record["words"]), np.diff(record["word_starts"])
        self.of_analysis = np.repeat(random.permutation(len(words)) % _FOLDS, sizes)
        self._letters = Letters.of(
            [word for word, size in zip(words, sizes.tolist(), strict=True) for _ in range(size)]
        )
        rules = labeller.inventory.rules
        self.inventories = [
            Inventory.of(*self.counted(fold), rules, record["spellings"], record["triggers"]) for fold in range(_FOLDS)
        ]
        self.gold, self._is_possible = self._as_if_new()

    def counted(self, left_out: int) -> tuple[NDArray[np.void], NDArray[np.void]]:
        labeller = self._labeller
        tables = labeller.morphemes, labeller.inventory.pieces
        return counted(*tables, labeller.record["listed"], labeller.gold, self.of_analysis != left_out)

    def _as_if_new(self) -> tuple[Paths, NDArray[np.bool_]]:
        """Each gold analysis as the search would find it without its own fold, and whether it could."""
        gold = self._labeller.gold
        steps, folds = gold.steps.copy(), np.repeat(self.of_analysis, np.diff(gold.starts))
        is_lost = np.zeros(len(steps), dtype=bool)
        for fold, inventory in enumerate(self.inventories):
            lacks_piece = (folds == fold) & (inventory.pieces["words"][gold.steps["piece"]] == 0)
            is_new = lacks_piece & (inventory.morphemes["words"][gold.steps["morpheme"]] == 0)
            steps["piece"][lacks_piece], steps["morpheme"][is_new] = NONE, NEW
            is_homonym = is_new & np.isin(steps["form"], inventory.by_form.keys)
            is_lost |= is_homonym | (lacks_piece & (steps["rule"] == IRREGULAR))
        return Paths(steps, gold.starts), ~np.logical_or.reduceat(is_lost, gold.starts[:-1])

    def fit(self, random: np.random.Generator, meter: Meter) -> Floats:
        weights, scratch = np.zeros_like(self._labeller.weights), new_scratch()
        squares = np.full_like(weights, _FIRST_SQUARE)
        epochs = int(np.clip(_MOST_VISITS // len(self.of_analysis), 1, _EPOCHS))
        for turn in range(epochs * _FOLDS):
            meter.show(turn / epochs / _FOLDS)
            order = random.permutation(np.flatnonzero(self._is_possible & (self.of_analysis == turn % _FOLDS)))
            learn_paths(self.inventories[turn % _FOLDS], weights, squares, scratch, self._letters, self.gold, order)
        return weights


def _fit_context(
    labeller: Labeller,
    folds: _Folds,
    words: Sequence[str],
    gaps: Sequence[str],
    right: Integers,
    random: np.random.Generator,
) -> Floats:
    """`right` has the number of each running word's analysis. A word that the gold has only once is searched as new."""
    running = RunningText(labeller)
    text = running.read(words, gaps)
    keys, usual, uses = running.keys, running.candidates, labeller.record["uses"]
    totals = np.bincount(usual.table["word"], usual.table["uses"], len(keys))
    once = np.flatnonzero((right != NONE) & (totals[text.words] == 1))
    table = usual.table[~np.isin(usual.table["word"], text.words[once])]
    parts = [usual._replace(table=table)]
    for fold, inventory in enumerate(folds.inventories):
        parts += searched(inventory, labeller.weights, keys, text.words[once[folds.of_analysis[right[once]] == fold]])
    choices = Choices.of(Candidates.joined(parts).merged(), labeller.morphemes, running.hashes, text)
    paths, as_new = np.zeros(len(uses), dtype=np.int64), np.zeros(len(uses), dtype=np.int64)
    hash_paths(labeller.gold, paths)
    hash_paths(folds.gold, as_new)
    wanted = paths[right]
    wanted[once] = as_new[right[once]]
    names = choices.table["path"] * BASE + choices.table["word"]
    numbers = dict(zip(names.tolist(), range(len(names)), strict=True))
    answers = np.array([numbers.get(name, NONE) for name in (wanted * BASE + text.words).tolist()])
    weights = np.zeros_like(labeller.context_weights)
    squares = np.full_like(weights, _FIRST_CONTEXT_SQUARE)
    usable = np.flatnonzero((answers != NONE) & (right != NONE))
    for _ in range(_CONTEXT_EPOCHS):
        learn_choices(choices, weights, squares, random.permutation(usable), answers)
    return weights
