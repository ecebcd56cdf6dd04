"""A beam search for the likeliest analyses of a word by itself, and learning its weights from the gold.

A stretch of the word may be a piece that the gold has, a known morpheme under a rule, or a new one under a rule.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import inlined, int64, kernel
from morphkey.segment.labels.features import (
    JOINT_FEATURES,
    MARGIN,
    OWN_FEATURES,
    STEP,
    Floats,
    Scratch,
    descend,
    joint_features,
    mixed,
    multiply_add,
    own_features,
    prior,
    row_of,
    weight_of,
)
from morphkey.segment.labels.inventory import (
    BASE,
    EDGE,
    LONGEST_WORD,
    NEW,
    NONE,
    POWERS,
    UNCHANGED,
    Index,
    Integers,
    Inventory,
    Letters,
)

BEAM = 8
LONGEST_MORPH, LONGEST_DROPPED = 30, 4
MOST_ZEROS = 2
"""So many morphs without letters may follow each other."""
# A new morpheme is tried only with the rules that so many of a thousand pieces have.
_PRODUCTIVE = 1
# A step is dropped if it is so far behind the best that ends at the same letter, and not even scored if its prior is.
_BEHIND, _HOPELESS = 5.0, 4.0
_RATE = 0.12
_LINE_BREAK = 10

# Each place in the word has a beam for each number of zero morphs. After those come the beam of whole analyses, the
# step that is being tried, and the gold's steps.
_LAYERS = MOST_ZEROS + 1
_WHOLE = (LONGEST_WORD + 1) * _LAYERS
_TRIED = (_WHOLE + 1) * BEAM
_GOLD = _TRIED + 1
MOST_STEPS = (LONGEST_WORD + 1) * _LAYERS


class Paths(NamedTuple):
    """Analyses. The steps of each are those from its start to the next one's."""

    steps: NDArray[Any]
    starts: Integers


def new_scratch() -> Scratch:
    return Scratch(
        letters=np.zeros(LONGEST_WORD + 2 * MARGIN, dtype=np.int64),
        prefixes=np.zeros(LONGEST_WORD + 1, dtype=np.int64),
        powers=POWERS,
        rows=np.zeros(OWN_FEATURES + JOINT_FEATURES, dtype=np.int64),
        steps=np.zeros(_GOLD + MOST_STEPS + 1, dtype=STEP),
        sizes=np.zeros(_WHOLE + 1, dtype=np.int64),
        best=np.zeros(LONGEST_WORD + 2, dtype=np.float32),
    )


@inlined
def _bucket(index: Index, key: int) -> tuple[int, int]:
    bucket = (multiply_add(key, int64(BASE), int64(0)) >> 32) & (len(index.starts) - 2)
    return index.starts[bucket], index.starts[bucket + 1]


@inlined
def _stretch(scratch: Scratch, start: int, end: int) -> int:
    return multiply_add(-scratch.powers[end - start], scratch.prefixes[start], scratch.prefixes[end])


@kernel
def extended(path: int, step: Any) -> int:
    """The hash of an analysis with one more step. It leaves out where the cuts fall."""
    return mixed(path, step.form if step.morpheme == NEW else int64(step.morpheme))


@inlined
def _try(inventory: Inventory, weights: Floats, scratch: Scratch, length: int, beam: int) -> None:
    """Add the step that is being tried to each analysis that it can follow, and keep the best in `beam`."""
    steps, sizes, best = scratch.steps, scratch.sizes, scratch.best
    step = steps[_TRIED]
    first, stop, place, own = step.start * _LAYERS, (step.start + 1) * _LAYERS, int64(step.end), 0.0
    if beam == _WHOLE:
        place += 1
    else:
        own = prior(inventory, step)
        if best[step.start] + own < best[place] - _HOPELESS:
            return
        own_features(inventory, scratch, step, length)
        own += weight_of(scratch.rows, int64(0), OWN_FEATURES, weights)
        if step.start == step.end:
            first, stop = beam - 1, beam
    for source in range(first, stop):
        for parent in range(source * BEAM, source * BEAM + sizes[source]):
            earlier = steps[parent]
            if earlier.score + own < best[place] - _BEHIND:
                continue
            joint_features(inventory, scratch, earlier, step)
            score = earlier.score + own + weight_of(scratch.rows, int64(OWN_FEATURES), len(scratch.rows), weights)
            path, rival = extended(earlier.path, step), beam * BEAM
            is_repeated = False
            for other in range(beam * BEAM, beam * BEAM + sizes[beam]):
                if steps[other].path == path:
                    rival, is_repeated = other, True
                    break
                if steps[other].score < steps[rival].score:
                    rival = other
            if not is_repeated and sizes[beam] < BEAM:
                rival = beam * BEAM + sizes[beam]
                sizes[beam] += 1
            elif steps[rival].score >= score:
                continue
            step.score, step.path, step.parent = score, path, parent
            step.news = earlier.news + (step.morpheme == NEW)
            steps[rival] = step
            best[place] = max(best[place], score)


@inlined
def _try_pieces(inventory: Inventory, weights: Floats, scratch: Scratch, length: int, beam: int, key: int) -> None:
    index, step = inventory.by_spelling, scratch.steps[_TRIED]
    first, stop = _bucket(index, key)
    for entry in range(first, stop):
        if index.keys[entry] == key:
            piece = inventory.pieces[index.values[entry]]
            step.piece, step.morpheme, step.rule = index.values[entry], piece.morpheme, piece.rule
            step.form = inventory.morphemes[piece.morpheme].form
            _try(inventory, weights, scratch, length, beam)


@inlined
def _try_rule(inventory: Inventory, weights: Floats, scratch: Scratch, length: int, number: int) -> None:
    index, step, rule = inventory.by_form, scratch.steps[_TRIED], inventory.rules[number]
    start, end = int64(step.start), int64(step.end)
    if end - start <= rule.dropped:
        return
    if rule.at_start:
        form = multiply_add(
            rule.added, scratch.powers[end - start - rule.dropped], _stretch(scratch, start + rule.dropped, end)
        )
    else:
        form = multiply_add(_stretch(scratch, start, end - rule.dropped), scratch.powers[rule.added_size], rule.added)
    step.form, step.rule, step.piece, step.morpheme = form, number, NONE, NEW
    first, stop = _bucket(index, form)
    for entry in range(first, stop):
        if index.keys[entry] == form:
            step.morpheme = index.values[entry]
            _try(inventory, weights, scratch, length, end * _LAYERS)
    if step.morpheme == NEW and (number == UNCHANGED or (rule.per_mille >= _PRODUCTIVE and end - start > 1)):
        _try(inventory, weights, scratch, length, end * _LAYERS)


@inlined
def _try_rules(inventory: Inventory, weights: Floats, scratch: Scratch, length: int, trigger: int) -> None:
    index = inventory.by_trigger
    first, stop = _bucket(index, trigger)
    for entry in range(first, stop):
        if index.keys[entry] == trigger:
            _try_rule(inventory, weights, scratch, length, index.values[entry])


@kernel
def _search(inventory: Inventory, weights: Floats, scratch: Scratch, words: Letters, word: int) -> int:
    """Fill the beam of whole analyses, and return the word's length."""
    length = words.starts[word + 1] - words.starts[word]
    for place in range(length + MARGIN):
        scratch.letters[MARGIN + place] = words.codes[words.starts[word] + place] if place < length else 0
    for place in range(length):
        scratch.prefixes[place + 1] = multiply_add(
            scratch.prefixes[place], int64(BASE), scratch.letters[MARGIN + place]
        )
    for beam in range((length + 1) * _LAYERS):
        scratch.sizes[beam] = 0
    for place in range(1, length + 2):
        scratch.best[place] = -np.inf
    scratch.steps[0].morpheme, scratch.sizes[0], scratch.sizes[_WHOLE], scratch.best[0] = EDGE, 1, 0, 0
    step = scratch.steps[_TRIED]
    for end in range(length + 1):
        step.end = end
        # Pieces come first, so that their scores rule out most of the rest.
        for start in range(max(0, end - LONGEST_MORPH), end):
            step.start = start
            _try_pieces(inventory, weights, scratch, length, end * _LAYERS, _stretch(scratch, start, end))
        for start in range(max(0, end - LONGEST_MORPH), end):
            step.start = start
            _try_rule(inventory, weights, scratch, length, int64(UNCHANGED))
            for size in range(1, min(LONGEST_DROPPED, end - start) + 1):
                _try_rules(inventory, weights, scratch, length, _stretch(scratch, end - size, end))
                opening = multiply_add(int64(_LINE_BREAK), scratch.powers[size], _stretch(scratch, start, start + size))
                _try_rules(inventory, weights, scratch, length, opening)
        step.start = end
        after_letter = multiply_add(int64(_LINE_BREAK), int64(BASE), scratch.letters[MARGIN + end - 1])
        for zeros in range(1, _LAYERS):
            _try_pieces(inventory, weights, scratch, length, end * _LAYERS + zeros, after_letter)
    step.morpheme, step.piece, step.rule = EDGE, NONE, UNCHANGED
    _try(inventory, weights, scratch, length, int64(_WHOLE))
    return length


@kernel
def find_paths(
    inventory: Inventory,
    weights: Floats,
    scratch: Scratch,
    words: Letters,
    first: int,
    found: Paths,
    whole: NDArray[Any],
) -> int:
    """Analyse words from `first` on, while `found` has room, and return the number of the next word.

    Each analysis gets an entry of `whole`, with its score, its hash as `path`, and its word's number as `parent`.
    """
    steps, count = scratch.steps, 0
    for word in range(first, len(words.starts) - 1):
        if found.starts[count] + BEAM * MOST_STEPS > len(found.steps):
            return word
        _search(inventory, weights, scratch, words, word)
        for last in range(_WHOLE * BEAM, _WHOLE * BEAM + scratch.sizes[_WHOLE]):
            if steps[last].score < scratch.best[steps[last].end + 1] - _BEHIND:
                continue
            size, at = 0, steps[last].parent
            while at:
                size, at = size + 1, steps[at].parent
            at = steps[last].parent
            for place in range(size):
                found.steps[found.starts[count] + size - 1 - place] = steps[at]
                at = steps[at].parent
            whole[count] = steps[steps[last].parent]
            whole[count].score, whole[count].parent = steps[last].score, word
            found.starts[count + 1] = found.starts[count] + size
            count += 1
    return len(words.starts) - 1


@kernel
def _walk(
    inventory: Inventory, weights: Floats, squares: Floats, scratch: Scratch, length: int, at: int, gradient: float
) -> float:
    """The score of the analysis that ends with this step. Its weights are moved against any gradient."""
    score = 0.0
    while at:
        step, first = scratch.steps[at], int64(OWN_FEATURES)
        if step.morpheme != EDGE:
            own_features(inventory, scratch, step, length)
            score, first = score + prior(inventory, step), int64(0)
        at = step.parent
        joint_features(inventory, scratch, scratch.steps[at], step)
        score += weight_of(scratch.rows, first, len(scratch.rows), weights)
        for template in range(first, len(scratch.rows) if gradient else 0):
            descend(weights, squares, row_of(scratch.rows[template], template, len(weights)), gradient, _RATE)
    return score


@kernel
def learn_paths(
    inventory: Inventory,
    weights: Floats,
    squares: Floats,
    scratch: Scratch,
    words: Letters,
    gold: Paths,
    order: Integers,
) -> None:
    """Raise the probability of each gold analysis among those that the search finds for its word."""
    steps = scratch.steps
    for word in order:
        length = _search(inventory, weights, scratch, words, word)
        right, size = int64(0), gold.starts[word + 1] - gold.starts[word]
        for place in range(size + 1):
            steps[_GOLD + place] = gold.steps[gold.starts[word] + place] if place < size else steps[_TRIED]
            step, earlier = steps[_GOLD + place], steps[right]
            step.parent, step.path = right, extended(earlier.path, step)
            step.news, right = earlier.news + (step.morpheme == NEW), _GOLD + place
        steps[right].score = _walk(inventory, weights, squares, scratch, length, right, 0.0)
        first, stop, path = _WHOLE * BEAM, _WHOLE * BEAM + scratch.sizes[_WHOLE], steps[right].path
        top = max(scratch.best[length + 1], steps[right].score)
        wrong = 0.0
        for last in range(first, stop):
            if steps[last].path != path:
                wrong += math.exp(steps[last].score - top)
            elif steps[last].score > steps[right].score:
                right = last
        total = wrong + math.exp(steps[right].score - top)
        for last in range(first, stop):
            share = math.exp(steps[last].score - top) / total
            if steps[last].path != path and share > 0.002:
                _walk(inventory, weights, squares, scratch, length, last, share)
        if wrong > 0.002 * total:
            _walk(inventory, weights, squares, scratch, length, right, -wrong / total)


@kernel
def hash_paths(paths: Paths, hashed: Integers) -> None:
    for number in range(len(hashed)):
        for at in range(paths.starts[number], paths.starts[number + 1]):
            hashed[number] = extended(hashed[number], paths.steps[at])
