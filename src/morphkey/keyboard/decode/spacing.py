"""Whether a space was missed inside the typed letters, or the one before them is a stray.

Each is one more edit of the channel, weighed against all the readings of the letters as they are spaced. A space is
missed only after a known word, so a long word that the corpus lacks is not cut in two for being new.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.lm.automaton import Probabilities
from morphkey.keyboard.lm.language_model import LanguageModel, State, advance, predict, without_recent
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, follow
from morphkey.keyboard.tuning import CHANNEL, SETTINGS

JOINED = 0


class Spacing(NamedTuple):
    place: int
    """How many of the typed letters come before the missed space, or JOINED if they go on with the word before."""
    probability: float


class Spacer:
    def __init__(self, model: LanguageModel, learned: Trie, unspaced: State, symbols: int, may_join: bool) -> None:
        """`unspaced` is the state before the last space. The model has no recent cache, which would vouch for it."""
        self._model, self._learned, self._may_join = model, learned, may_join
        self._unspaced, self._probabilities = without_recent(unspaced), np.empty(symbols)
        self._scratch = np.empty((2, len(self._unspaced)), dtype=np.int32)

    def other_spacing(self, typed: Symbols, as_spaced: float) -> Spacing | None:
        """The likeliest, if it is likely enough. `as_spaced` is the log-probability of the letters as they stand."""
        least = as_spaced + log(SETTINGS["least_spacing"] / (1 - SETTINGS["least_spacing"]))
        odds = (log(CHANNEL["stray_space"]) if self._may_join else -np.inf, log(CHANNEL["missed_space"]))
        room = (self._scratch, self._probabilities)
        place, found = _likeliest(self._model, self._learned, self._unspaced, typed, *odds, least, *room)
        return None if place == OUTSIDE else Spacing(place, 1 / (1 + exp(as_spaced - found)))


@kernel
def _likeliest(
    model: LanguageModel,
    learned: Trie,
    unspaced: State,
    typed: Symbols,
    stray: float,
    missed: float,
    least: float,
    scratch: NDArray[np.int32],
    probabilities: Probabilities,
) -> tuple[int, float]:
    """The place of the likeliest other spacing and its log-probability, or OUTSIDE if none passes `least`."""
    best, head, rest = int64(OUTSIDE), scratch[0], scratch[1]
    if stray > -np.inf:
        predict(model, unspaced, probabilities)
        found = _scored(model, unspaced, typed, stray - np.log(probabilities[SPACE]), least, rest, probabilities)
        if found > least:
            best, least = int64(JOINED), found
    advance(model, unspaced, int64(SPACE), head)
    word, own, done, so_far = int64(ROOT), int64(ROOT), 0, missed
    for place in range(1, len(typed)):
        word, own = follow(model.lexicon, word, typed[place - 1]), follow(learned, own, typed[place - 1])
        if follow(model.lexicon, word, int64(SPACE)) == follow(learned, own, int64(SPACE)) == OUTSIDE:
            continue
        so_far, done = _scored(model, head, typed[done:place], so_far, least, head, probabilities), place
        if so_far <= least:
            break
        predict(model, head, probabilities)
        advance(model, head, int64(SPACE), rest)
        found = _scored(model, rest, typed[place:], so_far + np.log(probabilities[SPACE]), least, rest, probabilities)
        if found > least:
            best, least = place, found
    return best, least


@kernel
def _scored(
    model: LanguageModel,
    before: State,
    symbols: Symbols,
    total: float,
    least: float,
    after: State,
    probabilities: Probabilities,
) -> float:
    """Add the symbols' log-probability to `total`, and fill `after`. This stops once the total is down to `least`."""
    for place, symbol in enumerate(symbols):
        if total > least:
            predict(model, after if place else before, probabilities)
            total += np.log(probabilities[symbol])
            advance(model, after if place else before, symbol, after)
    return total
