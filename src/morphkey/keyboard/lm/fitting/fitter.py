"""Fitting keyboards to a corpus, or to part of one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from morphkey.base.errors import InputError
from morphkey.base.progress import UNMETERED, Meter
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.lexicon import LONGEST_WORD, pack_commonest, unpack_lexicon
from morphkey.keyboard.lm.automaton import BYTES_AN_NGRAM, NO_NGRAMS
from morphkey.keyboard.lm.fitting.checking import SpellingCheck
from morphkey.keyboard.lm.fitting.grouping import sort_into_varieties
from morphkey.keyboard.lm.fitting.paradigms import missing_forms
from morphkey.keyboard.lm.fitting.residual import MOST_CLASSES, Residuals, network_bytes, residuals, train_network
from morphkey.keyboard.lm.fitting.stream import Boundaries, Spelling
from morphkey.keyboard.lm.fitting.tokens import MARKS, Tokens, number_words
from morphkey.keyboard.lm.fitting.variety import VarietyFitter, share_room
from morphkey.keyboard.lm.fitting.weighing import train_weights
from morphkey.keyboard.lm.language_model import LanguageModel
from morphkey.keyboard.never import NeverList
from morphkey.keyboard.suggestion import HowMany
from morphkey.keyboard.tables import (
    LONE_WEIGHTS,
    NO_NETWORK,
    NO_WORDS,
    KeyboardTables,
    Network,
    NewWords,
    PackedLexicon,
    Variety,
)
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
    offer: HowMany = "many"
    speller: Speller | None = None
    """With one, the only new words that are offered are those that it has accepted."""


class KeyboardFitter:
    """Sets a little of each variety aside for a test. The gates, the mixture and the network are trained without it."""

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
        tokens, self.written, self._patterns = numbered
        self.counts, self.sources = tokens.word_counts(), corpus.sources
        if not self.counts:
            raise InputError(
                f"No word has {LONGEST_WORD} letters or fewer.", "Give a text with spaces between its words."
            )
        self._alphabet = Alphabet.of(self.counts)
        made = self._made_forms(corpus, tokens)
        self._made = range(len(tokens.types), len(tokens.types) + len(made))
        tokens = replace(tokens, types=[*tokens.types, *made])
        self.tokens = sort_into_varieties(tokens)
        self._second_language = self.counts.keys() - self.tokens.own_language().word_counts().keys()
        self._spelling = Spelling.of(tokens.types, self._alphabet, boundaries, cutting, self._second_language)
        gold = (passage for passage in corpus.passages() if passage.analyses)
        self._gold_words = sum(passage.frequency * len(orthography.words_in(passage.text)) for passage in gold)
        is_large = tokens.lengths().sum() > LARGE_CORPUS
        self._size = int(1e6 * (settings.megabytes or (4 if is_large else 2))) - RESERVE

        self._random = np.random.default_rng(settings.seed)
        self.varieties = [
            VarietyFitter(self.tokens, number, self._spelling, len(self._alphabet), self._size, self._random)
            for number in range(int(self.tokens.variety[-1]) + 1)
        ]
        self._weights: list[list[float]] = []
        self._network = NO_NETWORK
        makes_words = settings.new_words != "none" and not settings.attested_only
        self._check = SpellingCheck(settings.speller, orthography) if settings.speller and makes_words else None

    def _made_forms(self, corpus: Corpus, tokens: Tokens) -> list[str]:
        """Only where lists are most of the corpus. A text shows by itself which stems and forms are in use."""
        stems = {self.orthography.normalise(affix.form) for affix in corpus.affixes if affix.role == "stem"}
        if not stems or self.settings.attested_only or tokens.running[tokens.is_word].mean() > 0.5:
            return []
        never, letters = self.settings.never, set(self._alphabet.letters)
        barred = {*self.settings.left_out, *self.counts}
        stems = {stem for stem in stems.difference(self.settings.left_out) if not never.forbids(stem)}
        forms = missing_forms(stems, tokens.select(~tokens.private).own_language().word_counts())
        spelled = (form for form in forms if len(form) <= LONGEST_WORD and letters.issuperset(form))
        return [form for form in spelled if form not in barred and not never.forbids(form)]

    @_on_one_thread
    def train(self, meter: Meter = UNMETERED) -> None:
        varieties, is_mixed = self.varieties, len(self.varieties) > 1
        gating, mixing, correcting = meter.parts(9, 4 * is_mixed, 20)
        for variety, part in zip(varieties, gating.parts(*(each.size for each in varieties)), strict=True):
            variety.train_gate(part)
        self._weights = LONE_WEIGHTS
        if is_mixed:
            rooms = share_room(varieties, self._size // BYTES_AN_NGRAM)
            self._weights = train_weights(varieties, rooms, self._bare_model, self._spelling, self._random, mixing)
        self._network = self._trained_network(correcting)

    def training_part(self, share: float) -> Tokens:
        return Tokens.joined([variety.split.training_part(share) for variety in self.varieties])

    @_on_one_thread
    def fit(self, tokens: Tokens, meter: Meter = UNMETERED) -> KeyboardTables:
        training, fitting, checking = meter.parts(0 if self._weights else 8, 1, 10 if self._check else 0)
        if not self._weights:
            self.train(training)
        if not self._check:
            return self._tables(tokens, 0, fitting)
        tables, counts = self._tables(tokens, ACCEPTED_SHARE, fitting), tokens.stored_counts()
        accepted = self._check.accepted_words(tables, counts, checking)
        lexicon = pack_commonest(accepted, {}, self._alphabet, self._size - tables.size)
        return replace(tables, accepted=lexicon, new_words="none")

    def vocabulary(self) -> Vocabulary:
        own = self.tokens.own_language()
        pairs = own.pair_counts(MOST_PAIRS) - (len(MARKS), len(MARKS), 0)
        whole = Vocabulary(self.counts | own.word_counts(), self.written, pairs)
        return whole.without(self.tokens.private_words() | self._second_language)

    def _tables(self, tokens: Tokens, spare: float, meter: Meter) -> KeyboardTables:
        """The n-grams leave the share `spare` of their room free."""
        meter.show(0)
        # The network knows all the text, so it would flatter a keyboard that is made from a small part.
        network = self._network if 2 * sum(tokens.word_counts().values()) > sum(self.counts.values()) else NO_NETWORK
        lexicon, cache_weights = self._lexicon(tokens), cache_weights_for(int(tokens.lengths().sum()))
        taken = replace(self._bare_tables([], []), network=network, lexicon=lexicon).size
        room, automata = int((1 - spare) * (self._size - taken)) // BYTES_AN_NGRAM, [NO_NGRAMS] * len(self.varieties)
        # The made forms come from all the words, so they would give a test away.
        counted = tokens.with_entries(self._made) if self._made and tokens is self.tokens else tokens
        # The smallest comes first, so that the larger get the room that it does not need.
        rising = sorted(self.varieties, key=lambda variety: variety.size)
        for done, part in enumerate(meter.parts(*(variety.size for variety in rising))):
            most = share_room(rising[done:], room - sum(map(len, automata)))[0]
            automata[rising[done].number] = rising[done].automaton(counted, most, part)
        tables = self._bare_tables(automata, self._weights)
        return replace(tables, network=network, lexicon=lexicon, cache_weights=cache_weights)

    def _bare_tables(self, automata: Sequence[NDArray[np.uint8]], weights: list[list[float]]) -> KeyboardTables:
        """With these automata for the first few varieties, and neither words nor a network."""
        settings, are_second = self.settings, (variety.is_second_language for variety in self.varieties)
        return KeyboardTables(
            letters=self._alphabet.letters,
            ngrams=np.concatenate([NO_NGRAMS, *automata]),
            varieties=list(map(Variety, map(len, automata), weights, are_second)),
            network=NO_NETWORK,
            lexicon=NO_WORDS,
            accepted=NO_WORDS,
            never=settings.never,
            cache_weights=cache_weights_for(0),
            gold_words=self._gold_words,
            new_words=settings.new_words,
            offer=settings.offer,
            attested_only=settings.attested_only,
        )

    def _bare_model(
        self, automata: Sequence[NDArray[np.uint8]], weights: list[list[float]], lexicon: PackedLexicon = NO_WORDS
    ) -> LanguageModel:
        return LanguageModel.of(self._bare_tables(automata, weights), unpack_lexicon(lexicon))

    def _lexicon(self, tokens: Tokens) -> PackedLexicon:
        """A word is worth room by its share of each variety, and by that variety's importance."""
        totals = np.maximum(np.bincount(tokens.variety, tokens.frequency, len(self.varieties)), 1)
        worth = np.array([variety.importance for variety in self.varieties]) / totals
        weighed = replace(tokens, frequency=tokens.frequency * (worth / worth.min()).astype(np.float32)[tokens.variety])
        return pack_commonest(weighed.stored_counts(), self._patterns, self._alphabet, LEXICON_SHARE * self._size)

    def _trained_network(self, meter: Meter) -> Network:
        """It is for the first variety alone."""
        (folding, descending), symbols, first = meter.parts(3, 2), len(self._alphabet), self.varieties[0]
        # A network can learn a word by heart, so it sees no private text.
        public = 1 - first.tokens.private.mean()
        is_little = public < 0.5 or public * first.split.symbols < FEWEST_NETWORK_SYMBOLS
        if is_little or network_bytes(symbols) > NETWORK_SHARE * self._size:
            return NO_NETWORK
        folds = first.folds(NETWORK_CELLS // min(symbols, MOST_CLASSES), NETWORK_FOLD, NETWORK_FOLDS, folding)
        missed = [self._residuals(rest, held, part) for rest, held, part in folds if not held.private.all()]
        return train_network(Residuals.joined(missed), self._random, descending) if missed else NO_NETWORK

    def _residuals(self, rest: Tokens, held_out: Tokens, meter: Meter) -> Residuals:
        first, *others = self.varieties
        lexicon = self._lexicon(Tokens.joined([rest.select(rest.variety == 0), *(each.tokens for each in others)]))
        room = share_room(self.varieties, (self._size - lexicon.words.nbytes) // BYTES_AN_NGRAM)[0]
        model = self._bare_model([first.automaton(rest, room, meter)], LONE_WEIGHTS, lexicon)
        return residuals(model, self._spelling.symbols(held_out.select(~held_out.private)), len(self._alphabet))
