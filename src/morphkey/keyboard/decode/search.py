"""Finding every likely way for the word to begin and go on, as far as its end, given the readings of what was typed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import FIRST_LETTER, GAP, SPACE
from morphkey.keyboard.decode.readings import Beam
from morphkey.keyboard.decode.tree import Tree, child_of, expand
from morphkey.keyboard.lm.language_model import LanguageModel
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, follow
from morphkey.keyboard.tuning import Tuning

MOST_PATHS = 3000
"""Enough for every reading of the longest word, and for their continuations."""
LONGEST_COMPLETION = 48

PATH = np.dtype(
    [
        ("prior", np.float64),  # the probability that the word begins so, given what was typed
        ("probability", np.float64),  # the same, less what was passed over
        ("onward", np.float64),  # the part of the prior that has taken in all the typed letters
        ("discount", np.float64),  # what is left by having passed over the path or a prefix of it
        ("opening", np.float64),  # the prior one symbol past the typed letters
        ("weakest", np.float64),  # the least probability of any one symbol past them
        ("worth", np.float64),  # for the ranker to fill in
        ("parent", np.int32),
        ("node", np.int32),
        ("symbol", np.int32),
        ("length", np.int32),
        ("as_typed", np.int32),  # how many of its first symbols are the typed ones
        ("unknown", np.int32),  # its length at the last letter that the alphabet lacks
        ("attested", np.int32),  # how many of its first symbols begin a word of the corpus
        ("word", np.int32),  # its node in each of the guides' tries
        ("accepted", np.int32),
        ("learned", np.int32),
        ("passed", np.int32),
    ]
)
Paths = NDArray[np.void]


class Guides(NamedTuple):
    """What a search keeps track of, beside the language model."""

    lexicon: Trie
    accepted: Trie
    """New words that a spelling checker has accepted."""
    learned: Trie
    """The writer's own words."""
    passed: Trie
    """The suggestions that were shown for this word and not taken."""


@kernel
def search(
    model: LanguageModel,
    tree: Tree,
    guides: Guides,
    typed: Symbols,
    readings: Beam,
    least: float,
    tuning: Tuning,
    paths: Paths,
) -> int:
    """Fill `paths` breadth first with the prefixes whose probability is `least` or more, and return how many."""
    root, found = paths[0], int64(0)
    root.parent, root.node, root.symbol, root.length = OUTSIDE, ROOT, GAP, 0
    root.as_typed = root.unknown = root.attested = 0
    root.word = root.accepted = root.learned = root.passed = ROOT
    # When what was passed over held most of the probability, the rest is worth a closer look.
    for _ in range(2):
        root.prior = root.probability = root.discount = root.opening = root.weakest = 1.0
        root.onward = _shares(tree, readings, int64(ROOT))[0]
        found, index = int64(1), int64(0)
        while index < found:
            if paths[index].symbol != SPACE and paths[index].length < len(typed) + LONGEST_COMPLETION:
                found = _branch(model, tree, guides, typed, readings, least, tuning, paths, index, found)
            index += 1
        if root.probability > tuning[0].closer_look:
            break
        least *= root.probability
    return found


@kernel
def _shares(tree: Tree, readings: Beam, node: int) -> tuple[float, float]:
    """The readings' share that ends at a node, and their share that goes on past it."""
    total = here = past = 0.0
    for reading in readings:
        total += reading.weight
        # A child is always younger than its parent.
        above = reading.node
        while above > node:
            above = tree.prefixes[above].parent
        if reading.node == node:
            here += reading.weight
        elif above == node:
            past += reading.weight
    return here / total, past / total


@kernel
def _branch(
    model: LanguageModel,
    tree: Tree,
    guides: Guides,
    typed: Symbols,
    readings: Beam,
    least: float,
    tuning: Tuning,
    paths: Paths,
    index: int,
    found: int,
) -> int:
    """Add a path's likely children after the `found` paths so far, and return their new number."""
    parent, node = paths[index], int64(paths[index].node)
    expand(model, tree, node)
    for symbol, probability in enumerate(tree.probabilities[node]):
        onward, past = parent.onward * probability * (symbol >= FIRST_LETTER or symbol == SPACE), 0.0
        child = follow(tree.trie, node, symbol) if parent.prior > parent.onward else OUTSIDE
        if child != OUTSIDE:
            here, past = _shares(tree, readings, child)
            onward += here
        if (onward + past) * parent.discount < least or found == len(paths):
            continue
        path = paths[found]
        path.parent, path.node, path.symbol = index, child_of(tree, node, symbol), symbol
        path.onward, path.prior, path.discount = onward, onward + past, parent.discount
        path.probability, path.length = path.prior * path.discount, parent.length + 1
        is_typed = parent.as_typed == parent.length < len(typed) and typed[parent.length] == symbol
        path.as_typed, path.unknown = parent.as_typed + is_typed, path.length if symbol == GAP else parent.unknown
        path.opening = parent.opening if parent.length > len(typed) else path.prior
        path.weakest = min(parent.weakest, path.prior / parent.prior) if path.length > len(typed) else 1.0
        path.word = follow(guides.lexicon, int64(parent.word), symbol)
        path.attested = parent.attested + (path.word != OUTSIDE)
        path.accepted = follow(guides.accepted, int64(parent.accepted), symbol)
        path.learned = follow(guides.learned, int64(parent.learned), symbol)
        path.passed = follow(guides.passed, int64(parent.passed), symbol)
        if path.passed != OUTSIDE and guides.passed[path.passed].value:
            is_overlooked = path.as_typed < len(typed)
            path.passed, path.discount = OUTSIDE, tuning[0].overlooked if is_overlooked else tuning[0].passed_over
            loss, above = path.prior * (1 - path.discount), found
            while above != OUTSIDE:
                paths[above].probability -= loss
                above = paths[above].parent
        found += path.probability >= least
    return found
