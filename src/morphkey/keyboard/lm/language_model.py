"""The language model: a state and a symbol go in, and a state and the next symbol's probabilities come out.

The corpus's n-grams are interpolated with two caches (Kuhn and De Mori, 1990): n-gram counts of what a session has
learned, and of the text before the caret. Callers use `start_state`, `advance`, `predict` and `read`, and never look
inside a state or a table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.lm.automaton import BOUNDARY_STEPS, ORDER, Contexts, Probabilities, advance_contexts, mix_in
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, grow

CACHE_ORDER = 14
"""The longest n-gram counted in the writer's own text."""

# A state holds the contexts in the corpus and in each cache, then the length of the word so far.
LEARNED = ORDER + 1
RECENT = LEARNED + CACHE_ORDER
IN_WORD = RECENT + CACHE_ORDER
STATE = IN_WORD + 1

State = NDArray[np.int32]


class LanguageModel(NamedTuple):
    ngrams: Trie
    learned: Trie
    recent: Trie
    cache_weights: NDArray[np.void]
    """A record of `tuning.CACHE_FEATURES` for the learned cache, and one for the recent cache."""


def start_state() -> State:
    state = np.full(STATE, OUTSIDE, dtype=np.int32)
    state[[0, LEARNED, RECENT, IN_WORD]] = 0
    return state


@kernel
def advance(model: LanguageModel, before: State, symbol: int, after: State) -> float:
    """Fill `after`, which may be `before`, and return the probability that a morph ends with the symbol."""
    after[IN_WORD] = 0 if symbol == SPACE else before[IN_WORD] + 1
    advance_contexts(model.learned, before[LEARNED:RECENT], symbol, after[LEARNED:RECENT])
    advance_contexts(model.recent, before[RECENT:IN_WORD], symbol, after[RECENT:IN_WORD])
    longest = after[advance_contexts(model.ngrams, before[:LEARNED], symbol, after[:LEARNED])]
    return model.ngrams[longest].value / BOUNDARY_STEPS


@kernel
def predict(model: LanguageModel, state: State, probabilities: Probabilities) -> float:
    """Fill `probabilities` (symbols,) for the next symbol, up to a factor, and return their sum."""
    for symbol in range(len(probabilities)):
        probabilities[symbol] = 1 / len(probabilities)
    total, longest, in_word = 1.0, int64(0), state[IN_WORD]
    for length in range(ORDER):
        if state[length] != OUTSIDE and model.ngrams[state[length]].child != ROOT:
            total = mix_in(model.ngrams, state[length], 1.0, probabilities, total)
            longest = length
    weights = model.cache_weights
    total = _mix_in_cache(model.learned, state[LEARNED:RECENT], weights[:1], longest, in_word, probabilities, total)
    return _mix_in_cache(model.recent, state[RECENT:IN_WORD], weights[1:], longest, in_word, probabilities, total)


@kernel
def _mix_in_cache(
    cache: Trie,
    contexts: Contexts,
    weights: NDArray[np.void],
    longest: int,
    in_word: int,
    probabilities: Probabilities,
    total: float,
) -> float:
    """Each context's log weight is linear in its features. `longest` is the length of the corpus's longest context."""
    weight = weights[0]
    for length, context in enumerate(contexts):
        if context == OUTSIDE or cache[context].child == ROOT:
            break
        count, followers = np.float64(cache[context].weight), np.float64(cache[context].value)
        score = weight.base + weight.length * np.log(length + 1) + weight.corpus_length * longest
        score += weight.count * np.log(count) + weight.followers * np.log(followers)
        if length > in_word:
            score += weight.whole_word if length == in_word + 1 else weight.earlier_word
        total = mix_in(cache, context, np.exp(score), probabilities, total)
    return total


@kernel
def read(model: LanguageModel, state: State, symbols: Symbols, scored: int, probabilities: Probabilities) -> float:
    """Move `state` past the symbols, and return the log-probability of the last `scored` of them."""
    log_probability = 0.0
    for index, symbol in enumerate(symbols):
        if index >= len(symbols) - scored:
            total = predict(model, state, probabilities)
            log_probability += np.log(probabilities[symbol] / total)
        advance(model, state, symbol, state)
    return log_probability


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
