"""Choosing among a word's candidates by its neighbours, and by how often the gold has each."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import inlined, int64, kernel
from morphkey.segment.labels.candidates import Candidates
from morphkey.segment.labels.features import Floats, band, descend, mixed, row_of
from morphkey.segment.labels.inventory import BASE, NEW, NONE, Integers, hashes

_RATE = 0.06
# The search has learned from the gold's own words, so how far to trust it cannot be learned from them too.
_TRUST_IF_NEW, _TRUST_IF_KNOWN = 0.8, 0.5
_UNSEEN_USES = 0.1
# The words of the line that are at most so far away count too, wherever they stand.
_NEAR = 10
_BLANKS = " \t\xa0\ufeff"


class Text(NamedTuple):
    """Running words."""

    words: Integers
    """The number of each one's type."""
    capitals: NDArray[np.bool_]
    opens: NDArray[np.bool_]
    """Whether each is the first of its line."""
    before: Integers
    """A hash of the punctuation before each, and of whether it opens its line. It is zero if there is neither."""
    after: Integers

    @classmethod
    def of(cls, words: Integers, gaps: Sequence[str], capitals: NDArray[np.bool_]) -> "Text":
        """`gaps` stand before each word, and after the last."""
        numbers = {gap: number for number, gap in enumerate(dict.fromkeys(gaps))}
        kinds = np.fromiter(map(numbers.__getitem__, gaps), np.int64, len(gaps))
        lines = [gap.replace("\r", "\n").split("\n") for gap in numbers]
        breaks = np.array([len(parts) > 1 for parts in lines])[kinds]
        breaks[0] = breaks[-1] = True
        before = hashes([parts[-1].strip(_BLANKS)[-1:] for parts in lines])[kinds[:-1]] * 2 + breaks[:-1]
        after = hashes([parts[0].strip(_BLANKS)[:1] for parts in lines])[kinds[1:]] * 2 + breaks[1:]
        return cls(words, capitals, breaks[:-1], before, after)


class Choices(NamedTuple):
    """What the kernels need in order to choose for each running word."""

    table: NDArray[Any]
    steps: NDArray[Any]
    tags: Integers
    """For each step."""
    starts: Integers
    words: Integers
    lines: Integers
    """The number of each running word's line."""
    clues: Integers
    """A row of hashes for each running word: its own, and then those that say what stands around it."""
    scores: NDArray[np.float64]
    """Room for those of one word's candidates."""

    @classmethod
    def of(cls, candidates: Candidates, morphemes: NDArray[Any], types: Integers, text: Text) -> "Choices":
        """`types` has the hash of each type of word."""
        table, steps = candidates
        starts, tags = candidates.starts(len(types)), np.r_[morphemes["tag"], NEW][steps["morpheme"]]
        usual, lines = table.take(starts[text.words]), np.cumsum(text.opens.astype(np.int64))
        clues = _clues(text, lines, types[text.words], tags[usual["first"]], tags[usual["stop"] - 1])
        return cls(table, steps, tags, starts, text.words, lines, clues, np.zeros(np.diff(starts).max()))


def _clues(text: Text, lines: Integers, words: Integers, first_tags: Integers, last_tags: Integers) -> Integers:
    """A neighbour counts with its letters, and with the first and last tags of its usual analysis."""
    places, after = np.arange(len(words)), text.after

    def beside(values: Integers, offset: int) -> Integers:
        own_line = np.roll(lines, -offset) == lines
        return np.roll(values, -offset) * (own_line & (places >= -offset) & (places < len(words) - offset))

    stops = np.flatnonzero(after)
    clause_end = stops[np.searchsorted(stops, places)]
    columns = [
        np.zeros_like(words),
        text.before * 2 + text.capitals,
        after,
        np.minimum(clause_end - places, 3) + after[clause_end] * BASE,
        *(beside(words, offset) for offset in (-2, -1, 1, 2)),
        *(beside(tags, offset) for tags in (first_tags, last_tags) for offset in (-2, -1, 1, 2)),
        beside(last_tags, 1) * BASE + after,
        beside(last_tags, -1) * BASE + beside(last_tags, 1),
        last_tags[clause_end],
    ]
    return np.column_stack([words, *(column * BASE + number for number, column in enumerate(columns))])


@inlined
def _weight(weights: Floats, squares: Floats, feature: int, gradient: float) -> float:
    row = row_of(feature, 0, len(weights))
    if gradient:
        descend(weights, squares, row, gradient, _RATE)
    return weights[row]


@inlined
def _score(
    choices: Choices, weights: Floats, squares: Floats, place: int, number: int, own: int, gradient: float
) -> float:
    """That of one candidate for one running word. In training, the word's `own` analysis counts once less."""
    word, candidate, total = choices.words[place], choices.table[number], -int64(own != NONE)
    for other in range(choices.starts[word], choices.starts[word + 1]):
        total += choices.table[other].uses
    uses = candidate.uses - (number == own)
    score = (_TRUST_IF_KNOWN if total else _TRUST_IF_NEW) * candidate.score + math.log(uses + _UNSEEN_USES)
    score += _weight(weights, squares, mixed(band(uses), band(total)), gradient)
    for at in range(candidate.first, candidate.stop + 1):
        key = choices.tags[at] if at < candidate.stop else candidate.path
        for column in range(1, choices.clues.shape[1]):
            score += _weight(weights, squares, mixed(key, choices.clues[place, column]), gradient)
        for other in range(max(0, place - _NEAR), min(len(choices.words), place + _NEAR + 1)):
            if other != place and choices.lines[other] == choices.lines[place]:
                score += _weight(weights, squares, mixed(key, choices.clues[other, 0]), gradient)
    return score


@inlined
def _weigh(choices: Choices, weights: Floats, place: int, own: int) -> int:
    """Fill `choices.scores` with the probabilities of a running word's candidates, and return the likeliest."""
    first, scores = choices.starts[choices.words[place]], choices.scores
    count, best = choices.starts[choices.words[place] + 1] - first, 0
    for number in range(count):
        scores[number] = _score(choices, weights, weights, place, first + number, own, 0.0) if count > 1 else 0.0
        best = number if scores[number] > scores[best] else best
    top, total = scores[best], 0.0
    for number in range(count):
        scores[number] = math.exp(scores[number] - top)
        total += scores[number]
    for number in range(count):
        scores[number] /= total
    return first + best


@kernel
def learn_choices(choices: Choices, weights: Floats, squares: Floats, order: Integers, right: Integers) -> None:
    for place in order:
        word, own = choices.words[place], right[place]
        _weigh(choices, weights, place, own if choices.table[own].uses else NONE)
        for number in range(choices.starts[word], choices.starts[word + 1]):
            gradient = choices.scores[number - choices.starts[word]] - (number == own)
            if abs(gradient) > 0.002:
                _score(choices, weights, squares, place, number, own if choices.table[own].uses else NONE, gradient)


@kernel
def choose(choices: Choices, weights: Floats, chosen: Integers, probabilities: Floats) -> None:
    """Each running word gets its best candidate, and a row with the probabilities of all that it has."""
    for place in range(len(chosen)):
        word = choices.words[place]
        chosen[place] = _weigh(choices, weights, place, int64(NONE))
        for number in range(choices.starts[word + 1] - choices.starts[word]):
            probabilities[place, number] = choices.scores[number]


@kernel
def add_confidence(choices: Choices, chosen: Integers, probabilities: Floats, confidence: NDArray[np.float64]) -> None:
    """For each chosen morph, a row with the probabilities that its word has that form, and that form and gloss."""
    table, steps, row = choices.table, choices.steps, 0
    for place in range(len(chosen)):
        word = choices.words[place]
        for at in range(table[chosen[place]].first, table[chosen[place]].stop):
            for number in range(choices.starts[word], choices.starts[word + 1]):
                has_form = has_gloss = False
                for other in range(table[number].first, table[number].stop):
                    if steps[other].form == steps[at].form:
                        has_form, has_gloss = True, has_gloss or choices.tags[other] == choices.tags[at]
                confidence[row, 0] += has_form * probabilities[place, number - choices.starts[word]]
                confidence[row, 1] += has_gloss * probabilities[place, number - choices.starts[word]]
            row += 1
