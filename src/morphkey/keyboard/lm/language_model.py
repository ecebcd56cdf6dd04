"""The language model: a state and a symbol go in, and a state and the next symbol's probabilities come out.

The n-grams of the corpus's varieties are mixed, after a network has corrected those of the first. The result is
interpolated with two caches (Kuhn and De Mori, 1990): n-gram counts of what a session has learned, and of the text
before the caret. The decoder uses `advance` and `predict`, and never looks inside a state or a table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import FIRST_LETTER, GAP, MOST_SYMBOLS, SPACE
from morphkey.keyboard.lm.automaton import (
    ORDER,
    Contexts,
    Probabilities,
    advance_contexts,
    mix_in,
    predict_ngrams,
    unpack_automata,
)
from morphkey.keyboard.lm.mixture import PART, REMEMBERED, VARIETY, Varieties, credit, describe, share_out
from morphkey.keyboard.lm.network import FIRST_LETTERS, LAST_LETTERS, POWER, Activations, correct, input_rows
from morphkey.keyboard.tables import KeyboardTables, Network
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, Symbols, Trie, follow, grow, with_room
from morphkey.keyboard.tuning import ADAPTATION, CACHE_FEATURES, as_records

CACHE_ORDER = 14
"""The longest n-gram counted in the writer's own text."""

# A state holds the contexts in each cache. Of the word so far, it holds the last letters from the end backwards, the
# first letters, the length and the node in the lexicon. Then comes a part for each variety.
LEARNED = 0
RECENT = LEARNED + CACHE_ORDER
LAST = RECENT + CACHE_ORDER
FIRST = LAST + LAST_LETTERS
LENGTH = FIRST + FIRST_LETTERS
WORD = LENGTH + 1
PARTS = WORD + 1

State = NDArray[np.int32]


class LanguageModel(NamedTuple):
    ngrams: Trie
    varieties: Varieties
    by_variety: Probabilities
    """(varieties, MOST_SYMBOLS): room for what each predicts."""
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
        ngrams, roots = unpack_automata(tables.automata)
        varieties, room = np.zeros(len(roots), dtype=VARIETY), np.empty((len(roots), MOST_SYMBOLS))
        varieties["root"], varieties["weights"] = roots, [variety.weights for variety in tables.varieties]
        varieties["is_second_language"] = [variety.is_second_language for variety in tables.varieties]
        network = tables.network
        return cls(ngrams, varieties, room, lexicon, network, Activations.of(network), empty, empty, weights)

    def start(self) -> State:
        state = np.zeros(PARTS + PART * len(self.varieties), dtype=np.int32)
        state[LEARNED + 1 : RECENT] = state[RECENT + 1 : LAST] = OUTSIDE
        parts = state[PARTS:].reshape(-1, PART)
        parts[:, 0], parts[:, 1 : ORDER + 1] = self.varieties["root"], OUTSIDE
        return state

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

        probes = (shifted(ADAPTATION["probe"]), shifted(-ADAPTATION["probe"]))
        above, below = (score(model, self.start(), symbols, np.empty(alphabet_size)) for model in probes)
        weight, longest = self.cache_weights["in_lexicon"].item(0), ADAPTATION["longest_step"]
        gradient = above - below - ADAPTATION["toll"] * len(symbols)
        step = min(max(ADAPTATION["rate"] * gradient, -longest), longest)
        return shifted(min(max(weight + step, ADAPTATION["least"]), ADAPTATION["most"]) - weight)

    def with_recent(self, symbols: Symbols) -> "LanguageModel":
        """The model with the text before the caret as its recent cache."""
        count_into(recent := np.zeros(len(symbols) * CACHE_ORDER, dtype=NODE), symbols[1:])
        return self._replace(recent=recent)

    def state_after(self, symbols: Symbols) -> State:
        read(self, state := self.start(), symbols[-REMEMBERED if len(self.varieties) > 1 else -ORDER :])
        return state


def without_recent(state: State) -> State:
    """The state as the model would have it without its recent cache."""
    state = state.copy()
    state[RECENT + 1 : LAST] = OUTSIDE
    return state


@kernel
def advance(model: LanguageModel, before: State, symbol: int, after: State) -> None:
    """Fill `after`, which may be `before`."""
    length = before[LENGTH]
    if len(model.varieties) > 1:
        for place in range(PARTS, len(before)):
            after[place] = before[place]
        if is_predicted(before, symbol):
            credit(model.ngrams, model.varieties, after[PARTS:], symbol)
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
    for at in range(PARTS, len(before), PART):
        advance_contexts(model.ngrams, before[at : at + ORDER + 1], symbol, after[at : at + ORDER + 1])


@kernel
def is_predicted(state: State, symbol: int) -> bool:
    """Letters are, and the space after a word. Punctuation is only context."""
    return symbol >= FIRST_LETTER or (symbol == SPACE and state[LAST] >= FIRST_LETTER)


@kernel
def predict(model: LanguageModel, state: State, probabilities: Probabilities) -> tuple[int, float, float]:
    """Fill `probabilities` (symbols,) for the next symbol.

    Return the length of the corpus's longest context, the probability that a morph ends here, and the probability that
    the word is in a second language.
    """
    if len(model.varieties) > 1:
        (longest, boundary, second), total = _mix_varieties(model, state, probabilities), 1.0
    else:
        total, longest, boundary = predict_ngrams(model.ngrams, state[PARTS : PARTS + ORDER + 1], probabilities)
        total, second = _correct(model, state, longest, probabilities, total), 0.0
    weights = model.cache_weights
    total = _mix_in_cache(model.learned, state[LEARNED:RECENT], weights[:1], longest, state, probabilities, total)
    total = _mix_in_cache(model.recent, state[RECENT:LAST], weights[1:], longest, state, probabilities, total)
    _normalise(probabilities, total)
    return longest, boundary, second


@kernel
def _mix_varieties(model: LanguageModel, state: State, probabilities: Probabilities) -> tuple[int, float, float]:
    symbols = len(probabilities)
    for number, variety in enumerate(model.varieties):
        part, own = state[PARTS + number * PART :], model.by_variety[number, :symbols]
        total, longest, variety.boundary = predict_ngrams(model.ngrams, part[: ORDER + 1], own)
        describe(part, total, variety.features)
        variety.context = longest
        _normalise(own, _correct(model, state, longest, own, total) if number == 0 else total)
    share_out(model.varieties)
    for symbol in range(symbols):
        probabilities[symbol] = 0.0
    context = boundary = second = 0.0
    for number, variety in enumerate(model.varieties):
        for symbol in range(symbols):
            probabilities[symbol] += variety.share * model.by_variety[number, symbol]
        context += variety.share * variety.context
        boundary += variety.share * variety.boundary
        second += variety.share * variety.is_second_language
    return int64(context + 0.5), boundary, second


@kernel
def _correct(model: LanguageModel, state: State, longest: int, probabilities: Probabilities, total: float) -> float:
    """Run the network, if there is one, on `probabilities`, which sum to `total`. Return their new sum."""
    if not len(model.network.outputs):
        return total
    _normalise(probabilities, total)
    word, classes = int64(state[WORD]), model.network.outputs.shape[1] + POWER
    input_rows(state[LAST:LENGTH], int64(state[LENGTH]), longest, word, classes, model.activations.rows)
    return correct(model.network, model.activations, model.lexicon, word, probabilities)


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
        if is_predicted(state, symbol):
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
