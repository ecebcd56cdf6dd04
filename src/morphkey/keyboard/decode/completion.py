"""The best ways to go on with one word, given the text before it."""

from collections.abc import Collection
from itertools import takewhile
from math import exp

import numpy as np

from morphkey.keyboard.decode.choice import CANDIDATE, SHORTLIST, choose
from morphkey.keyboard.decode.search import MOST_PATHS, PATH, Guides, search
from morphkey.keyboard.decode.slips import correction_candidates
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lm.automaton import ORDER, Contexts
from morphkey.keyboard.lm.language_model import CACHE_ORDER, STATE, LanguageModel, count_into, read, start_state
from morphkey.keyboard.never import NeverList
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


def _is_forbidden(text: str, never: NeverList) -> bool:
    return never.forbids(text[:-1]) if text.endswith(" ") else never.forbids_prefix(text)


class Completer:
    def __init__(self, keyboard: Keyboard, memory: Memory, lead: list[str]) -> None:
        self._keyboard, self._memory, self._alphabet = keyboard, memory, memory.alphabet
        before = self._symbols(keyboard.spell_out(lead))
        # The text before the caret is a guide to this word alone. It is counted afresh for each, and never kept.
        recent = np.zeros(len(before) * CACHE_ORDER, dtype=NODE)
        count_into(recent, before[1:])
        self._model = LanguageModel(keyboard.ngrams, memory.counts, recent, keyboard.cache_weights)
        self._probabilities = np.empty(len(self._alphabet))
        self._paths = np.empty(MOST_PATHS, dtype=PATH)
        self._states = np.empty((MOST_PATHS, STATE), dtype=np.int32)
        self._start = start_state()
        read(self._model, self._start, before[-ORDER:], 0, self._probabilities)

    def offers(self, typed: str, passed: Collection[str]) -> list[Offer]:
        """The best offers for a word's prefix in normal spelling, best first."""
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
        mended = correction_candidates(self._keyboard.lexicon, self._alphabet, typed) if typed else {}
        if not mended:
            return []
        as_typed = self._log_probability(typed)
        odds = {
            meant: probability * exp(min(self._log_probability(meant) - as_typed, 50))
            for meant, probability in mended.items()
        }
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
        guides = Guides(self._keyboard.lexicon, rests, self._alphabet.joins, TUNING, attested_only)
        paths = self._paths[: search(self._model, guides, symbols, self._paths, self._states, self._probabilities)]
        candidates, never = np.empty(SHORTLIST + 1, dtype=CANDIDATE), self._keyboard.never
        while True:
            chosen = choose(paths, head_start, TUNING, candidates)
            offers = {
                each["path"]: self._offer(typed, each["path"], each["probability"] * each["worth"])
                for index, each in enumerate(candidates[: chosen.bit_length()])
                if chosen >> index & 1
            }
            if not (forbidden := [path for path, offer in offers.items() if _is_forbidden(offer.text, never)]):
                return list(offers.values())
            paths["boundary"][forbidden] = 0

    def _offer(self, typed: str, path: int, gain: float) -> Offer:
        symbols, words = [], []
        parent_of, symbol_of, word_of = self._paths["parent"], self._paths["symbol"], self._paths["word"]
        while path:
            symbols.append(symbol_of.item(path))
            words.append(word_of.item(path))
            path = parent_of.item(path)
        text = typed + self._alphabet.decode(reversed(symbols))
        attested, outside = words[0] != OUTSIDE, words.count(OUTSIDE)
        pattern = 0 if attested else self._memory.patterns.get(text.rstrip())
        if attested or (pattern is None and outside < len(words) and len(text) - outside >= NAME_STEM):
            pattern = self._keyboard.patterns[self._keyboard.lexicon["value"][words[outside]]]
        return Offer(text, gain, attested, pattern or 0)

    def _log_probability(self, typed: str) -> float:
        return self._read(self._symbols(typed), len(typed))

    def _read(self, symbols: Symbols, scored: int) -> float:
        state: Contexts = self._states[0]
        state[:] = self._start
        return read(self._model, state, symbols, scored, self._probabilities)

    def _symbols(self, text: str) -> Symbols:
        return np.array(self._alphabet.encode(text), dtype=np.int64)
