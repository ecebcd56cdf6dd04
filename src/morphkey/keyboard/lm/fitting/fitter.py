"""Fitting keyboards to a corpus, or to part of one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from heapq import nlargest
from math import ceil
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from morphkey.base.errors import InputError
from morphkey.base.progress import UNMETERED, Meter
from morphkey.base.storage import Record
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.lexicon import LONGEST_WORD, pack_lexicon
from morphkey.keyboard.lm.automaton import BYTES_AN_NGRAM, ORDER
from morphkey.keyboard.lm.fitting.descent import fit_gate
from morphkey.keyboard.lm.fitting.holdout import split_keys
from morphkey.keyboard.lm.fitting.ngrams import Level, count_ngrams
from morphkey.keyboard.lm.fitting.pruning import prune
from morphkey.keyboard.lm.fitting.smoothing import Examples, Gate, examples
from morphkey.keyboard.lm.fitting.tokens import Tokens, number_words
from morphkey.keyboard.never import NeverList
from morphkey.keyboard.tuning import trust_for
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation

LARGE_CORPUS = 4_000_000
"""Symbols. The default size is 2 MB up to here, and 4 MB beyond."""
RESERVE = 10_000
"""Bytes of the size that are left for the alphabet, the settings and the file's own header."""
LEXICON_SHARE = 0.6
SPARE_NGRAMS = 1_000_000
"""A small corpus has room for about this many n-grams whose contexts occur once."""

FOLD = 0.1
MOST_FOLDS = 5
TEST_SYMBOLS = 12_000
GATE_SYMBOLS = 100_000

# The gate's matrices are small. More threads only wait for each other, many times as long on a busy machine, and would
# make the rounding depend on the number of cores.
_on_one_thread = threadpool_limits.wrap(limits=1, user_api="blas")


@dataclass(frozen=True)
class KeyboardSettings:
    left_out: Collection[str] = ()
    """The corpus's words that are not learned, in normal spelling: rare names, and those that `never` forbids."""
    attested_only: bool = False
    megabytes: float | None = None
    seed: int = 0
    never: NeverList = field(default_factory=NeverList)


class KeyboardFitter:
    """Sets a little text aside for `test`. `train_gate` learns the smoothing without it, and `fit` makes keyboards."""

    def __init__(
        self,
        corpus: Corpus,
        orthography: Orthography,
        cuts: Mapping[str, Segmentation],
        settings: KeyboardSettings,
        meter: Meter = UNMETERED,
    ) -> None:
        self.settings, self.orthography = settings, orthography
        self.tokens, self.written, self._patterns = number_words(corpus, orthography, settings.left_out, meter)
        self.counts = self.tokens.word_counts()
        if not self.counts:
            raise InputError(
                f"No word has {LONGEST_WORD} letters or fewer.", "Give a text with spaces between its words."
            )
        self._alphabet = Alphabet.of(self.counts)
        self._spelling = self.tokens.spelling(self._alphabet, cuts)
        lengths = self.tokens.lengths()
        self._size = int(1e6 * (settings.megabytes or (2 if lengths.sum() <= LARGE_CORPUS else 4))) - RESERVE
        self._unique_suffixes = int(np.clip(SPARE_NGRAMS // lengths.sum(), 2, ORDER))

        self._random = np.random.default_rng(settings.seed)
        self._keys = split_keys(self.tokens, self._random)
        self._running = max(1, int(lengths[self.tokens.running].sum()))
        self._test_share = min(FOLD, TEST_SYMBOLS / self._running)
        self.test = self.tokens.select(self._keys < self._test_share)
        self._gate: Gate | None = None

    @_on_one_thread
    def train_gate(self, meter: Meter = UNMETERED) -> Gate:
        """A small corpus is held out fold by fold, until the gate has seen enough."""
        folding, descending = meter.parts(8, 1)
        folds = folding.parts(*[1] * min(ceil(GATE_SYMBOLS / (FOLD * self._running)), MOST_FOLDS))
        width = np.where(self.tokens.analysed, FOLD, min(FOLD, GATE_SYMBOLS / self._running))
        fold_of = np.where(self.tokens.running, np.floor((self._keys - self._test_share) / width), -1)
        self._gate = Gate.unfitted(self._random)
        if found := [each for fold, part in enumerate(folds) if (each := self._examples(fold_of == fold, part))]:
            self._gate = fit_gate(Examples.joined(found), self._random, descending)
        return self._gate

    def training_part(self, share: float) -> Tokens:
        """A share of the sentences that are not in `test`, with all word lists."""
        return self.tokens.select(self._keys >= 1 - share * (1 - self._test_share))

    @_on_one_thread
    def fit(self, tokens: Tokens, meter: Meter = UNMETERED) -> Record:
        training, counting, pruning = meter.parts(0 if self._gate else 8, 1, 1)
        gate = self._gate or self.train_gate(training)
        counting.show(0)
        lexicon = self._lexicon(tokens.word_counts())
        never = self.settings.never.to_record()
        room = self._size - lexicon["words"].nbytes - never["fingerprints"].nbytes
        levels = self._count(tokens, counting)
        return {
            "letters": self._alphabet.letters,
            "ngrams": prune(levels, gate, len(self._alphabet), room // BYTES_AN_NGRAM, pruning),
            "lexicon": lexicon,
            "never": never,
            "trust": trust_for(int(tokens.lengths().sum())),
            "attested_only": self.settings.attested_only,
        }

    def _count(self, tokens: Tokens, meter: Meter) -> list[Level]:
        return count_ngrams(tokens.spell(self._spelling), len(self._alphabet), self._unique_suffixes, meter)

    def _examples(self, held_out: NDArray[np.bool_], meter: Meter) -> Examples | None:
        rest = ~held_out & (self._keys >= self._test_share)
        if not self.tokens.select(held_out).has_words or not self.tokens.select(rest).has_words:
            return None
        counting, looking_up = meter.parts(8, 1)
        levels = self._count(self.tokens.select(rest), counting)
        return examples(levels, self.tokens.select(held_out).spell(self._spelling), len(self._alphabet), looking_up)

    def _lexicon(self, counts: dict[str, int]) -> Record:
        """All the words, or the commonest if they would crowd out the n-grams."""
        letters = set(self._alphabet.letters)
        words = [word for word in counts if letters.issuperset(word)]
        while True:
            lexicon = pack_lexicon({word: self._patterns.get(word, 0) for word in words}, self._alphabet)
            fits = LEXICON_SHARE * self._size / max(1, lexicon["words"].nbytes)
            if fits >= 1:
                return lexicon
            # Ties are broken by a hash, so that no end of the alphabet loses its words.
            words = nlargest(
                int(0.95 * fits * len(words)), words, key=lambda word: (counts[word], crc32(word.encode()))
            )
