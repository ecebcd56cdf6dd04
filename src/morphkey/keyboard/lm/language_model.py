"""The chance of the next symbol, from the corpus's n-grams and from the writer's own."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.lm.automaton import ORDER, Chances, Contexts, advance, mix_in
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, grow

OWN_ORDER = 14
"""The longest n-gram counted in the writer's own text."""

# A state holds the contexts in the corpus, in learned text and in the text before the caret, then the length of the
# word so far.
LEARNED = ORDER + 1
RECENT = LEARNED + OWN_ORDER
IN_WORD = RECENT + OWN_ORDER
STATE = IN_WORD + 1


class Tables(NamedTuple):
    ngrams: Trie
    learned: Trie
    recent: Trie
    lexicon: Trie
    never: Trie
    joins: NDArray[np.bool_]
    """For each symbol, whether it is part of the grapheme before it."""
    tuning: NDArray[np.void]
    trust: NDArray[np.void]
    """How far to trust learned text, and recent text."""


def empty_state() -> Contexts:
    state = np.full(STATE, OUTSIDE, dtype=np.int32)
    state[[0, LEARNED, RECENT, IN_WORD]] = 0
    return state


@kernel
def step(tables: Tables, before: Contexts, symbol: int, after: Contexts) -> int:
    """Move a state past one symbol, and return the node of the longest n-gram that then matches."""
    after[IN_WORD] = 0 if symbol == SPACE else before[IN_WORD] + 1
    advance(tables.learned, before[LEARNED:RECENT], symbol, after[LEARNED:RECENT])
    advance(tables.recent, before[RECENT:IN_WORD], symbol, after[RECENT:IN_WORD])
    return after[advance(tables.ngrams, before[:LEARNED], symbol, after[:LEARNED])]


@kernel
def predict(tables: Tables, state: Contexts, chances: Chances) -> float:
    """Fill `chances` for the next symbol, and return what they sum to."""
    for symbol in range(len(chances)):
        chances[symbol] = 1 / len(chances)
    total, longest = 1.0, int64(0)
    for length in range(ORDER):
        if state[length] != OUTSIDE and tables.ngrams[state[length]].child != ROOT:
            total = mix_in(tables.ngrams, state[length], 1.0, chances, total)
            longest = length
    total = _mix_in_own(
        tables.learned, state[LEARNED:RECENT], tables.trust[:1], longest, state[IN_WORD], chances, total
    )
    return _mix_in_own(tables.recent, state[RECENT:IN_WORD], tables.trust[1:], longest, state[IN_WORD], chances, total)


@kernel
def _mix_in_own(
    own: Trie, contexts: Contexts, trusts: NDArray[np.void], longest: int, in_word: int, chances: Chances, total: float
) -> float:
    """Mix in counts from the writer's text. `longest` is the length of the corpus's longest context."""
    weights = trusts[0]
    for length, context in enumerate(contexts):
        if context == OUTSIDE or own[context].child == ROOT:
            break
        count, followers = np.float64(own[context].weight), np.float64(own[context].mark)
        trust = weights.base + weights.length * np.log(length + 1) + weights.corpus_length * longest
        trust += weights.count * np.log(count) + weights.followers * np.log(followers)
        if length > in_word:
            trust += weights.whole_word if length == in_word + 1 else weights.earlier_word
        total = mix_in(own, context, np.exp(trust), chances, total)
    return total


@kernel
def read(tables: Tables, state: Contexts, symbols: Symbols, scored: int, chances: Chances) -> float:
    """Move `state` past the symbols, and return the log of the chance of the last `scored` of them."""
    log_chance = 0.0
    for index, symbol in enumerate(symbols):
        if index >= len(symbols) - scored:
            total = predict(tables, state, chances)
            log_chance += np.log(chances[symbol] / total)
        step(tables, state, symbol, state)
    return log_chance


@kernel
def count_own(own: Trie, symbols: Symbols) -> None:
    """Count a text's n-grams. A node's weight is its count, and its mark the number of its children."""
    for start in range(len(symbols)):
        node = int64(ROOT)
        own[node].weight += 1
        for symbol in symbols[start : start + OWN_ORDER]:
            parent, node = node, grow(own, node, symbol)
            own[parent].mark += own[node].weight == 0
            own[node].weight += 1
