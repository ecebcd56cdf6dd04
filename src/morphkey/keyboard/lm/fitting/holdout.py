"""Holding text out: blocks of sentences from running text, and single occurrences from the counts of a word list."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from morphkey.keyboard.lm.fitting.tokens import GAP_TOKEN, MARKS, STOP_TOKEN, Tokens

# Neighbouring sentences share a topic, so they are held out together, as a new text would come.
LONGEST_BLOCK = 3000
FEWEST_BLOCKS = 40
SHORTEST_COPY = 5

TEST_SHARE, TEST_SYMBOLS = 0.1, 12_000
TEST_WORDS, FEWEST_TESTED_WORDS = 100, 1000
"""A text of the second size gives a test of at least the first, however its blocks fall."""
FEWEST_TESTED_IN_A_MIXTURE = 300
"""So few words give a test too, if other text is there to learn from."""
SOURCE_SHARES = (0.25, 0.5)
"""Whole files are held out up to the first of these shares of the text that makes a test."""
ENOUGH_TEXT = 20_000
"""With fewer symbols of running text than this, and more in word lists, the lists are held out too."""
ENOUGH_TEST_TEXT, FEWEST_ENTRIES = 2_000, 100
"""With less running text than the first, the test is drawn from the lists, if they have as many words as the second."""


class Split:
    """Sets `test` aside, and parts the rest into folds.

    Where the text comes in several files, the test is from some of them, and no `training_part` has any of those. The
    folds do, so that the final keyboard loses nothing.

    A word list is *thinned*: each occurrence that its counts stand for is held out by itself, so a rare word may leave
    the list while a common one only loses some of its count. That is how new text differs from the corpus.
    """

    def __init__(self, tokens: Tokens, random: np.random.Generator, varieties: int = 1) -> None:
        """The tokens are those of one among so many `varieties`, whose tests are together as long as a lone one."""
        self._tokens, self._random, most = tokens, random, TEST_SYMBOLS / varieties
        self._fewest_words = FEWEST_TESTED_WORDS if varieties == 1 else FEWEST_TESTED_IN_A_MIXTURE
        self._keys, lengths = split_keys(tokens, random), tokens.lengths()
        self._running = int(lengths[tokens.running].sum())
        pool = tokens.running & tokens.typical
        if (pool & (tokens.token >= len(MARKS))).sum() < FEWEST_TESTED_IN_A_MIXTURE:
            pool = tokens.running
        self._test_share = min(TEST_SHARE * lengths[pool].sum(), most) / max(1, self._running)
        self._held_sources = _choose_sources(tokens, pool, self._test_share * self._running, random)
        self.tests_sources = bool(self._held_sources.any())
        self._choose_test(self._held_sources if self.tests_sources else pool)
        self.test = tokens.select(self._keys < self._test_share)
        self.tests_a_list = False

        is_thinned = self._running < min(ENOUGH_TEXT, lengths[~tokens.running].sum())
        self._listed = ~tokens.running & is_thinned
        starts = tokens.token[self._listed] == GAP_TOKEN
        starts[:1] = True
        self._entry = np.cumsum(starts) - 1
        self._entry_lengths = np.bincount(self._entry, lengths[self._listed])
        counts = tokens.frequency[self._listed][starts]
        # A list may have lost its rare words, or have counts per million, so its least count stands for one occurrence.
        self._unit = max(1, float(counts.min())) if len(counts) else 1
        self._occurrences = np.rint(counts / self._unit).astype(np.int64)
        if len(counts) > 0.9 * self._occurrences.sum():
            # Without counts, there is no telling how often a typed word will be listed. Most will be, as if seen twice.
            self._occurrences, self._unit = 2 * self._occurrences, self._unit / 2
        elif len(counts) >= FEWEST_ENTRIES and self._running < ENOUGH_TEST_TEXT:
            tested = random.binomial(self._occurrences, min(TEST_SHARE, most / self.symbols))
            self.test, self._test_share, self.tests_a_list = self._as_sentences(tested), 0, True
            self._occurrences -= tested

    def _choose_test(self, pool: NDArray[np.bool_]) -> None:
        """Give the pool's first blocks the keys below the test's share, and spread all other keys above it."""
        keys, is_word = self._keys, self._tokens.token >= len(MARKS)
        share = self._test_share * self._running / max(1, int(self._tokens.lengths()[pool].sum()))
        if (is_word & self._tokens.running).sum() >= self._fewest_words:
            share = max(share, np.nextafter(np.sort(keys[pool & is_word])[TEST_WORDS - 1], 1))
        tested = np.where(pool, min(share, np.nextafter(1, 0)), 0)
        self._keys = np.where(keys < tested, 0, 1 - (1 - self._test_share) * (1 - keys) / (1 - tested))

    @property
    def symbols(self) -> int:
        """How much there is to hold out."""
        return max(1, self._running + int(self._occurrences @ self._entry_lengths))

    def training_part(self, share: float) -> Tokens:
        """A share of all that is not in `test`. Word lists that are not thinned stay whole."""
        kept = (self._keys >= 1 - share * (1 - self._test_share)) & ~self._held_sources
        return self._with_counts(kept, self._random.binomial(self._occurrences, share))

    def fold(self, number: int, share: float) -> tuple[Tokens, Tokens]:
        """What is left for training, and the held-out text. The sentences of folds of one size do not overlap."""
        fold_of = np.floor((self._keys - self._test_share) / share)
        held_out, drawn = self._tokens.running & (fold_of == number), self._random.binomial(self._occurrences, share)
        rest = self._with_counts(~held_out & (self._keys >= self._test_share), self._occurrences - drawn)
        return rest, self._as_sentences(drawn, np.flatnonzero(held_out))

    def _with_counts(self, kept: NDArray[np.bool_], occurrences: NDArray[np.int64]) -> Tokens:
        frequency = self._tokens.frequency.copy()
        frequency[self._listed] = np.ceil(occurrences * self._unit)[self._entry]
        return replace(self._tokens, frequency=frequency).select(kept & (frequency > 0))

    def _as_sentences(self, occurrences: NDArray[np.int64], text: NDArray[np.int64] | None = None) -> Tokens:
        """The tokens at `text`, then the entries in a random order, each occurrence as a sentence of its own."""
        entries = self._random.permutation(np.repeat(np.arange(len(occurrences)), occurrences))
        sizes = np.bincount(self._entry, minlength=len(occurrences))
        shift = (np.cumsum(sizes) - sizes)[entries] - (np.cumsum(sizes[entries]) - sizes[entries])
        places = np.flatnonzero(self._listed)[np.repeat(shift, sizes[entries]) + np.arange(sizes[entries].sum())]
        found = self._tokens.select(places if text is None else np.append(text, places))
        token = np.where(~found.running & (found.token == GAP_TOKEN), STOP_TOKEN, found.token).astype(np.int32)
        return replace(found, token=token, frequency=np.ones_like(found.frequency), running=np.ones_like(found.running))


def split_keys(tokens: Tokens, random: np.random.Generator) -> NDArray[np.float64]:
    """A number from 0 to 1 for each token of a sentence, and 1 for word lists.

    Any range of keys is a fair share of the text, in whole blocks of sentences.
    """
    keys, text = np.ones(len(tokens.token)), tokens.running
    if text.any():
        lengths = tokens.lengths()[text]
        offset = np.cumsum(lengths) - lengths
        size = int(np.clip(offset[-1] // FEWEST_BLOCKS, 1, LONGEST_BLOCK))
        sentence_start = np.maximum.accumulate(offset * (tokens.token[text] == STOP_TOKEN))
        # Only a text without line breaks or full stops is cut inside a sentence.
        block = np.unique_inverse(np.maximum(sentence_start, offset - LONGEST_BLOCK) // size).inverse_indices
        keys[text] = (random.permutation(block[-1] + 1)[block] + 0.5) / (block[-1] + 1)
    keep_copies_together(tokens, keys)
    return keys


def _choose_sources(
    tokens: Tokens, pool: NDArray[np.bool_], test_symbols: float, random: np.random.Generator
) -> NDArray[np.bool_]:
    """The tokens of some whole files of the pool, or none if no choice of files makes a test and leaves enough."""
    source = tokens.source.copy()
    if len(np.unique(source[pool])) > 1:
        # A second copy of a file is no other source, however short its sentences are.
        keep_copies_together(tokens, source, shortest=2)
        sizes = np.bincount(source, tokens.lengths() * pool)
        words = np.bincount(source, pool & (tokens.token >= len(MARKS)))
        for share in SOURCE_SHARES if words.sum() >= FEWEST_TESTED_WORDS else ():
            chosen, room = [], share * sizes.sum()
            for number in random.permutation(np.flatnonzero(sizes)):
                if sizes[number] <= room:
                    chosen.append(number)
                    room -= sizes[number]
            if words[chosen].sum() >= TEST_WORDS and 2 * sizes[chosen].sum() >= test_symbols:
                return tokens.running & np.isin(source, chosen)
    return np.zeros_like(pool)


def keep_copies_together(tokens: Tokens, keys: NDArray[np.number], shortest: int = SHORTEST_COPY) -> None:
    """Give each sentence the key of its first copy, or of a typical one if there is any.

    A held-out sentence with a copy in the training text would make every model look too good.
    """
    starts = np.flatnonzero(tokens.running & (tokens.token == STOP_TOKEN)).tolist()
    sentences = list(pairwise([*starts, int(tokens.running.sum())]))
    first: dict[bytes, int] = {}
    for start, end in (
        sorted(sentences, key=lambda span: not tokens.typical[span[0]]) if tokens.typical.any() else sentences
    ):
        if end - start > shortest and (original := first.setdefault(tokens.token[start:end].tobytes(), start)) != start:
            keys[start:end] = keys[original]
