"""Fitting keyboards to a corpus, or to part of one."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from zlib import crc32

import numpy as np
from threadpoolctl import threadpool_limits

from morphkey.base.errors import InputError
from morphkey.base.progress import UNMETERED, Meter
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.lexicon import LONGEST_WORD, pack_lexicon, unpack_lexicon
from morphkey.keyboard.lm.automaton import BYTES_AN_NGRAM, ORDER
from morphkey.keyboard.lm.fitting.checking import SpellingCheck
from morphkey.keyboard.lm.fitting.descent import fit_gate
from morphkey.keyboard.lm.fitting.holdout import Split
from morphkey.keyboard.lm.fitting.ngrams import Level, count_ngrams
from morphkey.keyboard.lm.fitting.pruning import prune
from morphkey.keyboard.lm.fitting.residual import MOST_CLASSES, Residuals, network_bytes, residuals, train_network
from morphkey.keyboard.lm.fitting.smoothing import ANALYSED_WEIGHT, Examples, Gate, examples
from morphkey.keyboard.lm.fitting.stream import Boundaries, Spelling
from morphkey.keyboard.lm.fitting.tokens import MARKS, Tokens, number_words
from morphkey.keyboard.lm.language_model import LanguageModel
from morphkey.keyboard.never import NeverList
from morphkey.keyboard.tables import NO_NETWORK, NO_WORDS, KeyboardTables, Network, NewWords, PackedLexicon
from morphkey.keyboard.tuning import cache_weights_for
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.text.orthography import Orthography
from morphkey.text.spellers import Speller

LARGE_CORPUS = 4_000_000
"""Symbols. The default size is 2 MB up to here, and 4 MB beyond."""
RESERVE = 10_000
"""Bytes of the size that are left for the alphabet, the settings and the file's own header."""
MOST_PAIRS = 50_000
LEXICON_SHARE, ACCEPTED_SHARE = 0.6, 0.4
"""The most of the size that the corpus's words take, and the most of the rest that a checker's words take."""
SPARE_NGRAMS = 5_000_000
"""Up to about this many n-grams whose contexts occur once are counted, since a small corpus has room for them."""
WIDEST_LEVEL = 1_200_000
"""So many n-grams of each length are counted at most, unless the keyboard has room for more than twice that."""

GATE_FOLD, GATE_FOLDS, GATE_SYMBOLS = 0.1, 5, 100_000
NETWORK_FOLD, NETWORK_FOLDS = 0.25, 4
NETWORK_CELLS = 30_000_000
"""The network is trained on this many held-out symbols, divided by the size of the alphabet."""
FEWEST_NETWORK_SYMBOLS = 5_000
NETWORK_SHARE = 0.15
"""A keyboard has no network if that would take more of its size."""

# The networks are small. More threads only wait for each other, many times as long on a busy machine, and would make
# the rounding depend on the number of cores.
_on_one_thread = threadpool_limits.wrap(limits=1, user_api="blas")


@dataclass(frozen=True)
class KeyboardSettings:
    left_out: Collection[str] = ()
    """The corpus's words that are not learned, in normal spelling: rare names, and those that `never` forbids."""
    kept: Collection[str] = ()
    """The words that are stored even if only private text has them, and seldom."""
    attested_only: bool = False
    megabytes: float | None = None
    seed: int = 0
    never: NeverList = field(default_factory=NeverList)
    new_words: NewWords = "sure"
    speller: Speller | None = None
    """With one, the only new words that are offered are those that it has accepted."""


class KeyboardFitter:
    """Sets a little text aside for `test`. The gate and the network are trained without it."""

    def __init__(
        self,
        corpus: Corpus,
        orthography: Orthography,
        boundaries: Boundaries,
        settings: KeyboardSettings,
        meter: Meter = UNMETERED,
    ) -> None:
        self.settings, self.orthography = settings, orthography
        numbering, cutting = meter.parts(1, 1)
        numbered = number_words(corpus, orthography, settings.left_out, settings.kept, numbering)
        self.tokens, self.written, self._patterns = numbered
        self.counts = self.tokens.word_counts()
        if not self.counts:
            raise InputError(
                f"No word has {LONGEST_WORD} letters or fewer.", "Give a text with spaces between its words."
            )
        self._alphabet = Alphabet.of(self.counts)
        self._spelling = Spelling.of(self.tokens.types, self._alphabet, boundaries, cutting)
        self._gold_words = sum(self.tokens.select(self.tokens.analysed).word_counts().values())
        lengths = self.tokens.lengths()
        self._size = int(1e6 * (settings.megabytes or (2 if lengths.sum() <= LARGE_CORPUS else 4))) - RESERVE
        self._unique_suffixes = int(np.clip(SPARE_NGRAMS // lengths.sum(), 2, ORDER))
        self._widest = max(WIDEST_LEVEL, self._size // BYTES_AN_NGRAM // 2)

        self._random = np.random.default_rng(settings.seed)
        self.split = Split(self.tokens, self._random)
        self.test = self.split.test
        self._gate: Gate | None = None
        self._network = NO_NETWORK
        makes_words = settings.new_words != "none" and not settings.attested_only
        self._check = SpellingCheck(settings.speller, orthography) if settings.speller and makes_words else None

    @_on_one_thread
    def train(self, meter: Meter = UNMETERED) -> None:
        gating, correcting = meter.parts(9, 20)
        self._gate = self._trained_gate(gating)
        self._network = self._trained_network(correcting)

    def _trained_gate(self, meter: Meter) -> Gate:
        folding, descending = meter.parts(8, 1)
        unfitted = Gate.unfitted(self._random)
        found = [self._examples(*fold) for fold in self._folds(GATE_SYMBOLS, GATE_FOLD, GATE_FOLDS, folding)]
        return fit_gate(Examples.joined(found), self._random, descending) if found else unfitted

    def _trained_network(self, meter: Meter) -> Network:
        (folding, descending), symbols = meter.parts(3, 2), len(self._alphabet)
        # A network can learn a word by heart, so it sees no private text.
        public = 1 - self.tokens.private.mean()
        is_little = public < 0.5 or public * self.split.symbols < FEWEST_NETWORK_SYMBOLS
        if is_little or network_bytes(symbols) > NETWORK_SHARE * self._size:
            return NO_NETWORK
        folds = self._folds(NETWORK_CELLS // min(symbols, MOST_CLASSES), NETWORK_FOLD, NETWORK_FOLDS, folding)
        missed = [self._residuals(rest, held, part) for rest, held, part in folds if not held.private.all()]
        return train_network(Residuals.joined(missed), self._random, descending) if missed else NO_NETWORK

    def training_part(self, share: float) -> Tokens:
        return self.split.training_part(share)

    @_on_one_thread
    def fit(self, tokens: Tokens, meter: Meter = UNMETERED) -> KeyboardTables:
        training, fitting, checking = meter.parts(0 if self._gate else 8, 1, 10 if self._check else 0)
        if not self._gate:
            self.train(training)
        if not self._check:
            return self._tables(tokens, 0, fitting)
        tables, counts = self._tables(tokens, ACCEPTED_SHARE, fitting), tokens.stored_counts()
        accepted = self._check.accepted_words(tables, counts, checking)
        return replace(tables, accepted=self._lexicon(accepted, {}, self._size - tables.size), new_words="none")

    def _tables(self, tokens: Tokens, spare: float, meter: Meter) -> KeyboardTables:
        """The n-grams leave the share `spare` of their room free."""
        assert self._gate
        counting, pruning = meter.parts(1, 1)
        counting.show(0)
        settings, counts = self.settings, tokens.stored_counts()
        # The network knows all the text, so it would flatter a keyboard that is made from a small part.
        network = self._network if 2 * sum(tokens.word_counts().values()) > sum(self.counts.values()) else NO_NETWORK
        tables = KeyboardTables(
            letters=self._alphabet.letters,
            ngrams=np.zeros(0, dtype=np.uint8),
            network=network,
            lexicon=self._lexicon(counts, self._patterns, LEXICON_SHARE * self._size),
            accepted=NO_WORDS,
            never=settings.never,
            cache_weights=cache_weights_for(int(tokens.lengths().sum())),
            gold_words=self._gold_words,
            new_words=settings.new_words,
            attested_only=settings.attested_only,
        )
        most = int((1 - spare) * (self._size - tables.size)) // BYTES_AN_NGRAM
        return replace(
            tables, ngrams=prune(self._count(tokens, counting), self._gate, len(self._alphabet), most, pruning)
        )

    def _folds(self, wanted: int, largest: float, most: int, meter: Meter) -> Iterator[tuple[Tokens, Tokens, Meter]]:
        """Training and held-out text. A small corpus is held out fold by fold, until `wanted` symbols have been."""
        parts = meter.parts(*[1] * min(ceil(wanted / (largest * self.split.symbols)), most))
        for number, part in enumerate(parts):
            rest, held_out = self.split.fold(number, min(largest, wanted / self.split.symbols), largest)
            if rest.has_words and held_out.has_words:
                yield rest, held_out, part

    def vocabulary(self) -> Vocabulary:
        pairs = self.tokens.pair_counts(MOST_PAIRS) - (len(MARKS), len(MARKS), 0)
        return Vocabulary(self.counts, self.written, pairs).without(self.tokens.private_words())

    def _count(self, tokens: Tokens, meter: Meter) -> list[Level]:
        return count_ngrams(self._spelling.spell(tokens), self._unique_suffixes, self._widest, meter)

    def _examples(self, rest: Tokens, held_out: Tokens, meter: Meter) -> Examples:
        counting, looking_up = meter.parts(8, 1)
        return examples(self._count(rest, counting), self._spelling.spell(held_out), len(self._alphabet), looking_up)

    def _residuals(self, rest: Tokens, held_out: Tokens, meter: Meter) -> Residuals:
        tables = self._tables(rest, 0, meter)
        model = LanguageModel.of(tables, unpack_lexicon(tables.lexicon))
        held_out = held_out.select(~held_out.private)
        # Analysed text counts several times over, as it does for the gate.
        analysed = np.tile(np.flatnonzero(held_out.analysed & held_out.running), int(ANALYSED_WEIGHT) - 1)
        held_out = held_out.select(np.append(analysed, np.arange(len(held_out.token))))
        _, symbols = self._spelling.spell(held_out).spelled_out()
        return residuals(model, symbols.astype(np.int64), len(self._alphabet))

    def _lexicon(self, counts: Mapping[str, float], patterns: Mapping[str, int], room: float) -> PackedLexicon:
        """All the words, or the commonest that fit in so many bytes."""
        letters = set(self._alphabet.letters)
        words = [word for word in counts if letters.issuperset(word)]
        # Ties are broken by a hash, so that no end of the alphabet loses its words.
        words.sort(key=lambda word: crc32(word.encode()), reverse=True)
        words.sort(key=counts.__getitem__, reverse=True)
        while True:
            lexicon = pack_lexicon({word: patterns.get(word, 0) for word in words}, self._alphabet)
            fits = room / max(1, lexicon.words.nbytes)
            if fits >= 1 or not words:
                return lexicon
            del words[int(0.95 * fits * len(words)) :]
