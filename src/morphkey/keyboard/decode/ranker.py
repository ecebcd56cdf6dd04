"""Judging each path as a suggestion: how likely it is to be right, and how many keystrokes it then saves.

The language model's probability is only one guide to the first, and the path's length a poor one to the second, since
a long ending that follows from its first letter would be offered after that letter anyway. A small network gives both.
It is the same for every language. `benchmarks/tuning.py` fits one for each kind of offer on held-out typing, and writes
`ranker.json`. For few offers, what a tap saves includes the reading that it spares.
"""

import json
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.decode.search import Paths
from morphkey.keyboard.decode.tree import Tree
from morphkey.keyboard.trie import OUTSIDE
from morphkey.keyboard.tuning import Tuning

# In the order in which `_describe` and the runtime give them.
FEATURE_NAMES = (
    *("constant", "share", "prior", "not_passed_over", "opening", "weakest_step", "last_step", "added", "typed"),
    *("is_word", "is_attested", "unattested", "typed_is_unattested", "context", "boundary", "likeliest_next"),
    *("is_correction", "deleted", "is_learned"),
)
FEATURES = len(FEATURE_NAMES)
LOG_ODDS, WORTH = range(2)

CANDIDATE = np.dtype(
    [
        ("probability", np.float64),
        ("worth", np.float64),  # keystrokes saved if it is right
        ("path", np.int64),
        ("features", np.float64, (FEATURES,)),
    ]
)
Candidates = NDArray[np.void]


class Ranker(NamedTuple):
    hidden: NDArray[np.float64]
    """(units, FEATURES)"""
    outputs: NDArray[np.float64]
    """(units, 2): each unit's weight in LOG_ODDS and in WORTH."""


class Rules(NamedTuple):
    """What may be offered."""

    joins: NDArray[np.bool_]
    """For each symbol, whether it is part of the grapheme before it."""
    least_new_word: float
    """The least probability of a whole word that nobody has vouched for."""
    stray_cost: float
    """The charge, in keystrokes, for a word part that ends inside a morph."""
    attested_only: bool
    fewest_added: int = 2
    """The symbols that a tap must add to save a key."""


RANKERS = {
    offer: Ranker(**{name: np.array(rows) for name, rows in weights.items()})
    for offer, weights in json.loads((files(__package__) / "ranker.json").read_bytes()).items()
}


@kernel
def rank(
    ranker: Ranker, tree: Tree, paths: Paths, typed: int, rules: Rules, tuning: Tuning, candidates: Candidates
) -> int:
    """Fill `candidates` with the paths that may be offered after `typed` letters, and return how many."""
    count = 0
    for index in range(1, len(paths)):
        path, candidate = paths[index], candidates[count]
        path.worth = 0.0
        boundary = _boundary(tree, paths, index, typed, rules, tuning)
        if boundary < tuning[0].least_boundary:
            continue
        _describe(tree, paths, index, typed, boundary, candidate.features)
        share = min(path.probability / paths[0].probability, tuning[0].surest)
        log_odds, worth = np.log(share / (1 - share)), 0.0
        for unit, weights in enumerate(ranker.hidden):
            activation = 0.0
            for feature in range(FEATURES):
                activation += weights[feature] * candidate.features[feature]
            log_odds += max(activation, 0) * ranker.outputs[unit, LOG_ODDS]
            worth += max(activation, 0) * ranker.outputs[unit, WORTH]
        # The ranker's typist overlooks nothing, so what was passed over keeps the share that the search left it.
        candidate.path, candidate.probability = index, share if path.discount < 1 else 1 / (1 + np.exp(-log_odds))
        path.worth, above = 1 + worth, int64(path.parent)
        # Where a word part can hardly end in any other way, the whole word must be worth more than it.
        while above and path.symbol == SPACE:
            if path.prior > tuning[0].sole_ending * paths[above].prior:
                path.worth = max(path.worth, paths[above].worth + tuning[0].whole_word_lead)
            above = int64(paths[above].parent)
        candidate.worth = path.worth - rules.stray_cost * (1 - boundary)
        is_new = path.symbol == SPACE and path.word == path.accepted == path.learned == OUTSIDE
        is_own = tree.prefixes[paths[path.parent].node].second < tuning[0].second_language
        count += not is_new or (is_own and candidate.probability >= rules.least_new_word)
    return count


@kernel
def _boundary(tree: Tree, paths: Paths, index: int, typed: int, rules: Rules, tuning: Tuning) -> float:
    """The probability that a morph or the word ends with a path, or 0 if the path may not be offered."""
    path = paths[index]
    if path.as_typed == typed:
        # A tap must save a key, and any guess straight after a letter of another script would be junk.
        is_useful = path.length >= typed + rules.fewest_added and not 0 < path.unknown == typed
    else:
        is_useful = path.onward > 0 and path.as_typed < path.length and not path.unknown
    if not is_useful or (rules.attested_only and path.word == OUTSIDE):
        return 0.0
    if path.symbol == SPACE:
        return 1.0
    if tree.prefixes[path.node].context == OUTSIDE:
        return 0.0
    following, joining = tree.probabilities[path.node], 0.0
    for symbol, joins in enumerate(rules.joins):
        joining += following[symbol] * joins
    # A word part must be likely to go on, and must not end inside a grapheme.
    goes_on = following[SPACE] < tuning[0].most_ending and joining < tuning[0].most_joining
    return tree.prefixes[path.node].boundary if goes_on else 0.0


@kernel
def _describe(tree: Tree, paths: Paths, index: int, typed: int, boundary: float, features: NDArray[np.float64]) -> None:
    """Fill `features` (FEATURES,), each scaled to lie around zero."""
    path = paths[index]
    parent, is_word = paths[path.parent], path.symbol == SPACE
    likeliest_next = 0.0
    if not is_word:
        for probability in tree.probabilities[path.node]:
            likeliest_next = max(likeliest_next, probability)
    for place, value in enumerate(
        (
            1.0,
            np.log(path.probability / paths[0].probability) / 2 + 1,
            np.log(path.prior) / 2 + 1,
            np.log(paths[0].probability),
            np.log(path.opening) / 2 + 0.5,
            np.log(path.weakest) / 2 + 0.5,
            np.log(path.prior / parent.prior),
            np.log(max(path.length - typed, 1)) - 1,
            np.log1p(typed) - 1,
            1.0 * is_word,
            1.0 * (path.word != OUTSIDE),
            np.log1p(path.length - path.attested),
            1.0 * (path.attested < typed),
            np.log1p(tree.prefixes[parent.node].context) - 2,
            boundary - 1,
            likeliest_next,
            1.0 * (path.as_typed < typed),
            np.log1p(typed - path.as_typed),
            1.0 * (path.learned != OUTSIDE),
        )
    ):
        features[place] = value
