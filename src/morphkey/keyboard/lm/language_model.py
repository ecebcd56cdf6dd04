"""The language model: a state and a symbol go in, and a state and the next symbol's probabilities come out.

The corpus's n-grams are corrected by a network, and interpolated with two caches (Kuhn and De Mori, 1990): n-gram
counts of what a session has learned, and of the text before the caret. The decoder uses `advance` and `predict`, and
never looks inside a state or a table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import FIRST_LETTER, GAP, SPACE
from morphkey.keyboard.lm.automaton import (
    BOUNDARY_STEPS,
    ORDER,
    Contexts,
    Probabilities,
    advance_contexts,
    mix_in,
    unpack_automaton,
)
from morphkey.keyboard.lm.network import FIRST_LETTERS, LAST_LETTERS, POWER, Activations, correct, input_rows
from morphkey.keyboard.tables import KeyboardTables, Network
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, Symbols, Trie, follow, grow, with_room
from morphkey.keyboard.tuning import ADAPTATION, CACHE_FEATURES, as_records

CACHE_ORDER = 14
"""The longest n-gram counted in the writer's own text."""

# A state holds the contexts in the corpus and in each cache. Of the word so far, it holds the last letters from the end
# backwards, the first letters, the length and the node in the lexicon.
LEARNED = ORDER + 1
RECENT = LEARNED + CACHE_ORDER
LAST = RECENT + CACHE_ORDER
FIRST = LAST + LAST_LETTERS
LENGTH = FIRST + FIRST_LETTERS
WORD = LENGTH + 1
STATE = WORD + 1

State = NDArray[np.int32]


class LanguageModel(NamedTuple):
    ngrams: Trie
    lexicon: Trie
    network: Network
    activations: Activations
    learned: Trie
    recent: Trie
    cache_weights: NDArray[np.void]
    """A record of `tuning.CACHE_FEATURES` for the learned cache, and one for the recent cache."""

    @classmethod
    def of(cls, tables: KeyboardTables, lexicon: Trie) -> "LanguageModel":
        """A model whose caches are empty. `lexicon` is that of the tables, unpacked."""
        empty, weights = np.zeros(1, dtype=NODE), as_records(CACHE_FEATURES, tables.cache_weights)
        ngrams, network = unpack_automaton(tables.ngrams), tables.network
        return cls(ngrams, lexicon, network, Activations.of(network), empty, empty, weights)

    def having_learned(self, symbols: Symbols) -> "LanguageModel":
        """The model with a text added to its learned cache. The earlier model must no longer be used."""
        count_into(learned := with_room(self.learned, CACHE_ORDER * len(symbols)), symbols)
        return self._replace(learned=learned)

    def adapted_to(self, symbols: Symbols, alphabet_size: int) -> "LanguageModel":
        """The model with the learned cache weighed more if that would have helped with this text, and less if not.

        So learning gains where a writer stays on a topic, and costs next to nothing where sentences are unrelated.
        """

        def shifted(step: float) -> "LanguageModel":
            weights = self.cache_weights.copy()
            weights["in_lexicon"][0] += step
            return self._replace(cache_weights=weights)

        above, below = (score(shifted(step), start_state(), symbols, np.empty(alphabet_size)) for step in (0.5, -0.5))
        weight, longest = self.cache_weights["in_lexicon"].item(0), ADAPTATION["longest_step"]
        gradient = above - below - ADAPTATION["toll"] * len(symbols)
        step = min(max(ADAPTATION["rate"] * gradient, -longest), longest)
        return shifted(min(max(weight + step, ADAPTATION["least"]), ADAPTATION["most"]) - weight)

    def after(self, symbols: Symbols) -> tuple["LanguageModel", State]:
        """The model with the text before the caret as its recent cache, and its state at the end of that text."""
        count_into(recent := np.zeros(len(symbols) * CACHE_ORDER, dtype=NODE), symbols[1:])
        read(model := self._replace(recent=recent), state := start_state(), symbols[-ORDER:])
        return model, state


def start_state() -> State:
    state = np.full(STATE, OUTSIDE, dtype=np.int32)
    state[0] = state[LEARNED] = state[RECENT] = state[LAST:] = ROOT
    return state


@kernel
def advance(model: LanguageModel, before: State, symbol: int, after: State) -> float:
    """Fill `after`, which may be `before`, and return the probability that a morph ends with the symbol."""
    length = before[LENGTH]
    for place in range(LENGTH - 1, LAST, -1):
        after[place] = GAP if symbol == SPACE else before[place if place >= FIRST else place - 1]
    if symbol == SPACE:
        after[LAST], after[LENGTH], after[WORD] = GAP, 0, ROOT
    else:
        after[LAST], after[LENGTH], after[WORD] = symbol, length + 1, follow(model.lexicon, int64(before[WORD]), symbol)
        if length < FIRST_LETTERS:
            after[FIRST + length] = symbol
    advance_contexts(model.learned, before[LEARNED:RECENT], symbol, after[LEARNED:RECENT])
    advance_contexts(model.recent, before[RECENT:LAST], symbol, after[RECENT:LAST])
    longest = after[advance_contexts(model.ngrams, before[:LEARNED], symbol, after[:LEARNED])]
    return model.ngrams[longest].value / BOUNDARY_STEPS


@kernel
def predict(model: LanguageModel, state: State, probabilities: Probabilities) -> int:
    """Fill `probabilities` (symbols,) for the next symbol, and return the length of the corpus's longest context."""
    for symbol in range(len(probabilities)):
        probabilities[symbol] = 1 / len(probabilities)
    total, longest, in_word, word = 1.0, int64(0), int64(state[LENGTH]), int64(state[WORD])
    for length in range(ORDER):
        if state[length] != OUTSIDE and model.ngrams[state[length]].child != ROOT:
            total = mix_in(model.ngrams, state[length], 1.0, probabilities, total)
            longest = length
    if len(model.network.outputs):
        _normalise(probabilities, total)
        classes = model.network.outputs.shape[1] + POWER
        input_rows(state[LAST:LENGTH], in_word, longest, word, classes, model.activations.rows)
        total = correct(model.network, model.activations, model.lexicon, word, probabilities)
    weights = model.cache_weights
    total = _mix_in_cache(model.learned, state[LEARNED:RECENT], weights[:1], longest, state, probabilities, total)
    total = _mix_in_cache(model.recent, state[RECENT:LAST], weights[1:], longest, state, probabilities, total)
    _normalise(probabilities, total)
    return longest


@kernel
def _normalise(probabilities: Probabilities, total: float) -> None:
    for symbol in range(len(probabilities)):
        probabilities[symbol] /= total


@kernel
def _mix_in_cache(
    cache: Trie,
    contexts: Contexts,
    weights: NDArray[np.void],
    longest: int,
    state: State,
    probabilities: Probabilities,
    total: float,
) -> float:
    """Each context's log weight is linear in its features. `longest` is the length of the corpus's longest context."""
    weight, in_word = weights[0], state[LENGTH]
    base = weight.base + weight.corpus_length * longest + weight.in_lexicon * (state[WORD] != OUTSIDE)
    for length, context in enumerate(contexts):
        if context == OUTSIDE or cache[context].child == ROOT:
            break
        count, followers = np.float64(cache[context].weight), np.float64(cache[context].value)
        log_weight = base + weight.length * np.log(length + 1)
        log_weight += weight.count * np.log(count) + weight.followers * np.log(followers)
        if length > in_word:
            log_weight += weight.whole_word if length == in_word + 1 else weight.earlier_word
        total = mix_in(cache, context, np.exp(log_weight), probabilities, total)
    return total


@kernel
def read(model: LanguageModel, state: State, symbols: Symbols) -> None:
    """Move `state` past the symbols."""
    for symbol in symbols:
        advance(model, state, symbol, state)


@kernel
def score(model: LanguageModel, state: State, symbols: Symbols, probabilities: Probabilities) -> float:
    """Move `state` past the symbols, and return the log-probability of their letters and of the spaces after them."""
    total = 0.0
    for symbol in symbols:
        if symbol >= FIRST_LETTER or (symbol == SPACE and state[LAST] >= FIRST_LETTER):
            predict(model, state, probabilities)
            total += np.log(probabilities[symbol])
        advance(model, state, symbol, state)
    return total


@kernel
def count_into(cache: Trie, symbols: Symbols) -> None:
    """Add a text's n-grams. A node's weight is its count, and its value the number of its children."""
    for start in range(len(symbols)):
        node = int64(ROOT)
        cache[node].weight += 1
        for symbol in symbols[start : start + CACHE_ORDER]:
            parent, node = node, grow(cache, node, symbol)
            cache[parent].value += cache[node].weight == 0
            cache[node].weight += 1
