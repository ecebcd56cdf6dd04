"""The features of one step in an analysis, as rows of a table of weights."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import inlined, int64, kernel
from morphkey.segment.labels.inventory import BASE, NEW, NONE, Integers, Inventory

Floats = NDArray[np.float32]

STEP = np.dtype(
    [(name, np.int64) for name in ("form", "path")]
    + [(name, np.int32) for name in ("start", "end", "morpheme", "piece", "rule", "parent", "news")]
    + [("score", np.float32)]
)
"""A morph of an analysis. `path` is the hash of the morphemes up to it, and `news` counts the new ones among them."""
OWN_FEATURES, JOINT_FEATURES = 22, 8
_MIXER = 0x3C6EF372FE94F82B
MARGIN = 4
"""So many zeros stand on each side of a word's letters."""


class Scratch(NamedTuple):
    letters: Integers
    prefixes: Integers
    """The hash of each beginning of the word."""
    powers: Integers
    rows: Integers
    steps: NDArray[Any]
    sizes: Integers
    best: Floats


@kernel
def multiply_add(first: int, second: int, added: int) -> int:
    """It wraps around, as NumPy does. In a kernel, signed numbers that overflow have no defined result."""
    return int64(np.uint64(first) * np.uint64(second) + np.uint64(added))


@kernel
def mixed(first: int, second: int) -> int:
    product = multiply_add(multiply_add(int64(first), int64(_MIXER), int64(second)), int64(BASE), int64(BASE))
    return product ^ (product >> 29)


@kernel
def band(count: int) -> int:
    return count if count < 4 else 4 if count < 7 else 5 if count < 15 else 6 if count < 50 else 7


@inlined
def prior(inventory: Inventory, step: Any) -> float:
    """The score that a step starts from."""
    if step.morpheme == NEW:
        return -4.0 - 0.4 * (step.end - step.start)
    if step.piece == NONE:
        return -3.0
    words = inventory.morphemes[step.morpheme].words
    return -1.5 + 0.5 * math.log(inventory.pieces[step.piece].words / math.sqrt(words))


@inlined
def own_features(inventory: Inventory, scratch: Scratch, step: Any, length: int) -> None:
    """Fill the rows with what does not depend on the other morphs."""
    rows, letters, start, end = scratch.rows, scratch.letters, step.start + MARGIN, step.end + MARGIN
    size, rule = end - start, int64(step.rule)
    place = (step.start == 0) + 2 * (step.end == length)
    if step.morpheme == NEW:
        kind, words, spelled, name = 0, 0, 0, mixed(NEW, rule)
    else:
        words = inventory.morphemes[step.morpheme].words
        name = mixed(int64(step.morpheme), int64(step.piece))
        kind, spelled = (1, 0) if step.piece == NONE else (2, inventory.pieces[step.piece].words)
    before, after = letters[start - 1], letters[end]
    two_before, two_after = mixed(before, letters[start - 2]), mixed(after, letters[end + 1])
    three_after, last = mixed(two_after, letters[end + 2]), letters[end - 1]
    last_two = mixed(last, letters[end - 2])
    last_three = mixed(last_two, letters[end - 3])
    change = mixed(rule, kind == 0)
    rows[0] = mixed(band(spelled) + 8 * band(words), kind)
    rows[1] = mixed(band(words) + 8 * min(size, 8), kind + 4 * place)
    rows[2] = mixed(min(size, 16), kind + 4 * (rule != 0) + 8 * (size == 0))
    rows[3] = mixed(int64(step.morpheme), place)
    rows[4] = mixed(name, place)
    rows[5] = mixed(name, before)
    rows[6] = mixed(name, two_before)
    rows[7] = mixed(name, after)
    rows[8] = mixed(name, two_after)
    rows[9] = mixed(name, three_after)
    rows[10] = mixed(rule, kind)
    rows[11] = mixed(rule, after)
    rows[12] = mixed(rule, mixed(last, two_after))
    rows[13] = mixed(change, last)
    rows[14] = mixed(change, last_two)
    rows[15] = mixed(change, last_three)
    rows[16] = mixed(change, letters[end - 2])
    rows[17] = mixed(change, letters[end - 3])
    rows[18] = mixed(last_two, two_after)
    rows[19] = mixed(kind, three_after)
    rows[20] = mixed(change, mixed(letters[start], before))
    rows[21] = mixed(kind + 4 * place, mixed(letters[start], letters[start + 1]))


@inlined
def joint_features(inventory: Inventory, scratch: Scratch, earlier: Any, step: Any) -> None:
    """Fill the rows after the step's own with what ties it to the steps before it."""
    rows, this, last = scratch.rows, int64(step.morpheme), int64(earlier.morpheme)
    tag = leader = this
    last_tag = follower = last
    ending = mixed(int64(earlier.rule), scratch.letters[earlier.end + MARGIN - 1])
    if this >= 0:
        tag, leader = inventory.morphemes[this].tag, inventory.morphemes[this].leader
    if last >= 0:
        known = inventory.morphemes[last]
        last_tag, follower, ending = known.tag, known.follower, known.ending
    rows[OWN_FEATURES] = mixed(last, this)
    rows[OWN_FEATURES + 1] = mixed(follower, tag)
    rows[OWN_FEATURES + 2] = mixed(last_tag, leader)
    rows[OWN_FEATURES + 3] = mixed(ending, this)
    rows[OWN_FEATURES + 4] = mixed(int64(earlier.rule), this)
    rows[OWN_FEATURES + 5] = mixed(mixed(int64(scratch.steps[earlier.parent].morpheme), last), this)
    rows[OWN_FEATURES + 6] = mixed(follower, leader)
    rows[OWN_FEATURES + 7] = mixed(
        min(earlier.news, 2), min(this, 0) + 4 * (follower == tag) + 8 * (leader == last_tag)
    )


@kernel
def row_of(feature: int, template: int, size: int) -> int:
    return ((feature & (size - 1)) + template * 7919) & (size - 1)


@inlined
def weight_of(rows: Integers, first: int, stop: int, weights: Floats) -> float:
    total = 0.0
    for template in range(first, stop):
        total += weights[row_of(rows[template], template, len(weights))]
    return total


@kernel
def descend(weights: Floats, squares: Floats, row: int, gradient: float, rate: float) -> None:
    """A step of AdaGrad."""
    squares[row] += gradient * gradient
    weights[row] -= rate * gradient / math.sqrt(squares[row])
