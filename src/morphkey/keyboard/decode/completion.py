"""The best ways to go on with one word, given the text before it."""

from collections.abc import Collection
from itertools import takewhile
from math import exp

import numpy as np

from morphkey.keyboard.decode.choice import CANDIDATE, SHORTLIST, choose
from morphkey.keyboard.decode.search import MOST_PATHS, PATH, search
from morphkey.keyboard.decode.slips import meanings
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lm.automaton import ORDER, Contexts
from morphkey.keyboard.lm.language_model import OWN_ORDER, STATE, Tables, count_own, empty_state, read
from morphkey.keyboard.session.casing import Offer
from morphkey.keyboard.session.memory import Memory
from morphkey.keyboard.suggestion import SLOTS
from morphkey.keyboard.trie import NODE, OUTSIDE, Symbols, set_of
from morphkey.keyboard.tuning import SETTINGS, TUNING

MOST_CORRECTIONS = 2
LEAST_ODDS = 0.1
"""A correction is considered only if it is at least this likely beside the typed letters being right."""
CORRECTION_HEAD_START = 2
NAME_STEM = 4
"""An unseen word gets the capitals of the names that share at least this many letters with it."""


class Completer:
    def __init__(self, keyboard: Keyboard, memory: Memory, lead: list[str]) -> None:
        self._keyboard, self._memory, self._alphabet = keyboard, memory, memory.alphabet
        before = self._symbols(keyboard.spell_out(lead))
        # The text before the caret is a guide to this word alone. It is counted afresh for each, and never kept.
        recent = np.zeros(len(before) * OWN_ORDER, dtype=NODE)
        count_own(recent, before[1:])
        self._tables = Tables(
            keyboard.ngrams,
            memory.counts,
            recent,
            keyboard.lexicon,
            keyboard.never_trie,
            self._alphabet.joins,
            TUNING,
            keyboard.trust,
        )
        self._chances = np.empty(len(self._alphabet))
        self._paths = np.empty(MOST_PATHS, dtype=PATH)
        self._states = np.empty((MOST_PATHS, STATE), dtype=np.int32)
        self._start = empty_state()
        read(self._tables, self._start, before[-ORDER:], 0, self._chances)

    def offers(self, typed: str, passed: Collection[str]) -> list[Offer]:
        """The best offers for a word's beginning in normal spelling, best first."""
        # After a letter that the corpus lacks, as in another script, any guess would be junk.
        is_known = not typed or typed[-1] in self._alphabet.letters
        offers = self._complete(typed, passed, self._keyboard.attested_only, 0) if is_known else []
        if corrections := self._corrections(typed, passed):
            # No correction may stand where a word of the corpus that begins as typed could.
            merged = {offer.text: offer for offer in offers + self._complete(typed, passed, True, 0)}
            offers = sorted(merged.values(), key=lambda offer: not self._is_exact(offer, typed))[:SLOTS]
        for odds, correction in corrections:
            if len(offers) == SLOTS:
                guesses = [offer for offer in offers if not self._is_exact(offer, typed)]
                weakest = min(guesses, key=lambda offer: offer.gain, default=None)
                if odds < 1 or not weakest or weakest.gain >= correction.gain:
                    continue
                offers.remove(weakest)
            if all(offer.text != correction.text for offer in offers):
                weaker = (
                    offer.gain < correction.gain and not self._is_exact(offer, typed) for offer in reversed(offers)
                )
                offers.insert(len(offers) - sum(takewhile(bool, weaker)), correction)
        return offers

    def _is_exact(self, offer: Offer, typed: str) -> bool:
        return offer.text.startswith(typed) and (offer.attested or offer.text.rstrip() in self._memory.patterns)

    def _corrections(self, typed: str, passed: Collection[str]) -> list[tuple[float, Offer]]:
        """Offers that mend the typed letters, each with the odds that they need it."""
        mended = meanings(self._keyboard.lexicon, self._alphabet, typed) if typed else {}
        if not mended:
            return []
        as_typed = self._log_chance(typed)
        odds = {meant: chance * exp(min(self._log_chance(meant) - as_typed, 50)) for meant, chance in mended.items()}
        likeliest = sorted(odds, key=odds.__getitem__, reverse=True)[:MOST_CORRECTIONS]
        found = [
            (odds[meant], offer._replace(gain=offer.gain * odds[meant]))
            for meant in likeliest
            if odds[meant] >= LEAST_ODDS
            for offer in self._complete(meant, passed, True, CORRECTION_HEAD_START)
            if not offer.text.startswith(typed) and not typed.startswith(offer.text)
        ]
        least = SETTINGS["slot_cost"] * (1 + sum(odds.values()))
        found = [each for each in found if each[1].gain > least]
        return sorted(found, key=lambda each: -each[1].gain)[:MOST_CORRECTIONS]

    def _complete(self, typed: str, passed: Collection[str], attested_only: bool, head_start: int) -> list[Offer]:
        symbols = self._symbols(typed)
        self._read(symbols, 0)
        rests = set_of([self._alphabet.encode(text[len(typed) :]) for text in passed if text.startswith(typed)])
        paths = self._paths[
            : search(self._tables, symbols, rests, attested_only, self._paths, self._states, self._chances)
        ]
        candidates = np.empty(SHORTLIST + 1, dtype=CANDIDATE)
        chosen = choose(paths, head_start, TUNING, candidates)
        return [
            self._offer(typed, path, chance * worth)
            for index, (chance, worth, path, _) in enumerate(candidates[: chosen.bit_length()].tolist())
            if chosen >> index & 1
        ]

    def _offer(self, typed: str, path: int, gain: float) -> Offer:
        symbols, words = [], []
        while path:
            *_, path, symbol, _, word, _, _ = self._paths.item(path)
            symbols.append(symbol)
            words.append(word)
        text = typed + self._alphabet.decode(reversed(symbols))
        attested, outside = words[0] != OUTSIDE, words.count(OUTSIDE)
        pattern = 0 if attested else self._memory.patterns.get(text.rstrip())
        if attested or (pattern is None and outside < len(words) and len(text) - outside >= NAME_STEM):
            pattern = self._keyboard.patterns[self._keyboard.lexicon["mark"][words[outside]]]
        return Offer(text, gain, attested, pattern or 0)

    def _log_chance(self, typed: str) -> float:
        return self._read(self._symbols(typed), len(typed))

    def _read(self, symbols: Symbols, scored: int) -> float:
        state: Contexts = self._states[0]
        state[:] = self._start
        return read(self._tables, state, symbols, scored, self._chances)

    def _symbols(self, text: str) -> Symbols:
        return np.array(self._alphabet.encode(text), dtype=np.int64)
