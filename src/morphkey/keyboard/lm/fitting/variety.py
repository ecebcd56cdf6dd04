"""Fitting the n-grams of one variety."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import Meter
from morphkey.keyboard.lm.automaton import BYTES_AN_NGRAM, NO_NGRAMS, ORDER
from morphkey.keyboard.lm.fitting.descent import fit_gate
from morphkey.keyboard.lm.fitting.holdout import Split
from morphkey.keyboard.lm.fitting.ngrams import Level, count_ngrams
from morphkey.keyboard.lm.fitting.pruning import prune
from morphkey.keyboard.lm.fitting.smoothing import Examples, Gate, examples
from morphkey.keyboard.lm.fitting.stream import Spelling
from morphkey.keyboard.lm.fitting.tokens import Tokens

SPARE_NGRAMS = 5_000_000
"""Up to about this many n-grams whose contexts occur once are counted, since a small corpus has room for them."""
WIDEST_LEVEL = 1_200_000
"""So many n-grams of each length are counted at most, unless the keyboard has room for more than twice that."""
GATE_FOLD, GATE_FOLDS, GATE_SYMBOLS = 0.1, 5, 100_000
# How much a variety counts for, beside the largest plain one. A list without counts says little of what people write.
TYPICAL_IMPORTANCE, LIST_IMPORTANCE = 5.0, 0.01
SIZE_POWER = 0.3
"""A plain variety counts for this power of its share of the text, so size has a say and drowns nothing."""
SECOND_LANGUAGE_IMPORTANCE = 0.4
"""Beside the variety that counts for most."""

Fold = tuple[Tokens, Tokens, Meter]
"""Training text, held-out text, and the fold's share of the progress."""


class VarietyFitter:
    """Sets a little text aside for `split.test`. The gate is trained without it."""

    def __init__(
        self, tokens: Tokens, number: int, spelling: Spelling, symbols: int, size: int, random: np.random.Generator
    ) -> None:
        """`tokens` are those of all the varieties, and `size` is the keyboard's bytes."""
        varieties = int(tokens.variety[-1]) + 1
        self.tokens = own = tokens.select(tokens.variety == number) if varieties > 1 else tokens
        self.number, self.size, self.split = number, int(own.lengths().sum()), Split(own, random, varieties)
        self.is_second_language = bool(own.second_language[own.is_word].any())
        self.is_typical = bool(own.typical[own.is_word].any())
        self.importance = self._importance(tokens)
        self._spelling = spelling.without_cuts() if self.is_second_language else spelling
        self._symbols, self._random = symbols, random
        self._unique_suffixes = int(np.clip(SPARE_NGRAMS // self.size, 2, ORDER))
        self._widest = max(WIDEST_LEVEL, size // BYTES_AN_NGRAM // 2)
        self._gate: Gate | None = None
        # Counting beside all the other text is slow, and a fold needs it only for what privacy would take away.
        self._witnesses = tokens.select((tokens.variety != number) & own.private.any())

    def _importance(self, whole: Tokens) -> float:
        if self.is_second_language:
            return SECOND_LANGUAGE_IMPORTANCE * (TYPICAL_IMPORTANCE if whole.typical.any() else 1)
        if self.is_typical:
            return TYPICAL_IMPORTANCE
        if self.tokens.running.mean() < 0.5 and self.tokens.frequency.mean() < 1.5:
            return LIST_IMPORTANCE
        # A listed word without a count says nothing of how much text there is.
        amounts = np.bincount(
            whole.variety, whole.frequency * (whole.running | (whole.frequency > 1)) * ~whole.second_language
        )
        return float((amounts[self.number] + 1) / (amounts.max() + 1)) ** SIZE_POWER

    def train_gate(self, meter: Meter) -> None:
        folding, descending = meter.parts(8, 1)
        self._gate = Gate.unfitted(self._random)
        if found := [self._examples(*fold) for fold in self.folds(GATE_SYMBOLS, GATE_FOLD, GATE_FOLDS, folding)]:
            self._gate = fit_gate(Examples.joined(found), self._random, descending)

    def folds(self, wanted: int, largest: float, most: int, meter: Meter) -> Iterator[Fold]:
        """A small variety is held out fold by fold, until `wanted` symbols have been."""
        parts = meter.parts(*[1] * min(ceil(wanted / (largest * self.split.symbols)), most))
        for number, part in enumerate(parts):
            rest, held_out = self.split.fold(number, min(largest, wanted / self.split.symbols))
            if rest.has_words and held_out.has_words:
                yield self._among_witnesses(rest), held_out, part

    def automaton(self, tokens: Tokens, most: int, meter: Meter) -> NDArray[np.uint8]:
        """Its `most` best n-grams in these tokens. Those of other varieties are only witnesses."""
        assert self._gate
        counting, pruning = meter.parts(1, 1)
        levels = self._count(tokens, counting)
        return prune(levels, self._gate, self._symbols, most, pruning) if len(levels) > 1 else NO_NGRAMS

    def _among_witnesses(self, own: Tokens) -> Tokens:
        others = self._witnesses
        if not len(others.token):
            return own
        is_earlier = others.variety < self.number
        return Tokens.joined([others.select(is_earlier), own, others.select(~is_earlier)])

    def _count(self, tokens: Tokens, meter: Meter) -> list[Level]:
        own = replace(tokens, counted=tokens.counted & (tokens.variety == self.number))
        return count_ngrams(self._spelling.spell(own), self._unique_suffixes, self._widest, meter)

    def _examples(self, rest: Tokens, held_out: Tokens, meter: Meter) -> Examples:
        counting, looking_up = meter.parts(8, 1)
        return examples(self._count(rest, counting), self._spelling.spell(held_out), self._symbols, looking_up)


def share_room(varieties: list[VarietyFitter], most: int) -> list[int]:
    """So many n-grams, shared by the varieties' importance and size."""
    claims = np.sqrt([variety.importance * variety.size for variety in varieties])
    return [int(most * share) for share in claims / claims.sum()]
