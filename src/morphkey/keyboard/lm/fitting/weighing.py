"""Fitting the weights of a mixture to held-out text of all its varieties."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import kernel
from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import STOP
from morphkey.keyboard.lm.automaton import Probabilities
from morphkey.keyboard.lm.fitting.adam import descend
from morphkey.keyboard.lm.fitting.ngrams import Floats
from morphkey.keyboard.lm.fitting.stream import Spelling
from morphkey.keyboard.lm.fitting.tokens import STOP_TOKEN, Tokens
from morphkey.keyboard.lm.fitting.variety import VarietyFitter
from morphkey.keyboard.lm.language_model import LanguageModel, State, advance, is_predicted, predict
from morphkey.keyboard.lm.mixture import FEATURES, MIXTURE_FEATURES
from morphkey.keyboard.trie import Symbols

PRIOR = {"sureness": 0.5, "text": 0.3, "phrase": 0.7, "word": 0.8}
"""The weights that fitting starts from, and is drawn to as if by PRIOR_SYMBOLS more symbols. The constant's is zero."""
PRIOR_SYMBOLS = 10
FOLD, FOLDS, SYMBOLS = 0.2, 5, 20_000
SWITCHING = 0.5
"""How much the sentences count that change variety halfway, beside those of the less important variety."""
STEPS, BATCH, LEARNING_RATE = 300, 1000, 0.05

ModelOf = Callable[[Sequence[NDArray[np.uint8]], list[list[float]]], LanguageModel]
"""The mixture of these automata, with these weights."""


class Observations(NamedTuple):
    """A row for each held-out symbol."""

    features: Floats
    """(symbols, varieties, FEATURES)"""
    probabilities: Floats
    """(symbols, varieties): what each variety made of the symbol that came."""

    @classmethod
    def joined(cls, parts: Sequence["Observations"]) -> "Observations":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def train_weights(
    varieties: list[VarietyFitter],
    rooms: list[int],
    model_of: ModelOf,
    spelling: Spelling,
    random: np.random.Generator,
    meter: Meter,
) -> list[list[float]]:
    """In each round, every variety's text is held out from its own n-grams. A large one needs only one fold."""
    parts = meter.parts(*(variety.size for variety in varieties))
    folds = [_held_out_automata(*each) for each in zip(varieties, rooms, parts, strict=True)]
    samples: dict[tuple[int, ...], list[Observations]] = {pair: [] for pair in product(range(len(folds)), repeat=2)}
    for round_ in range(max(map(len, folds))):
        automata, texts = zip(*(own[min(round_, len(own) - 1)] for own in folds), strict=True)
        model = model_of(automata, prior_weights(len(folds)).tolist())
        for (first, second), found in samples.items():
            if round_ < len(folds[first]):
                text = texts[first] if first == second else switching(texts[first], texts[second], random)
                found.append(observe(model, spelling.symbols(text), int(spelling.letters["symbol"].max()) + 1))
    own = np.array([variety.importance for variety in varieties])
    importance = np.where(np.eye(len(own)), own, SWITCHING * np.minimum(own[:, None], own) / (len(own) - 1))
    return fit_weights(list(map(Observations.joined, samples.values())), importance.ravel(), random).tolist()


def _held_out_automata(variety: VarietyFitter, room: int, meter: Meter) -> list[tuple[NDArray[np.uint8], Tokens]]:
    """One that is too small for a fold has no text to be judged on, and is judged only on the others'."""
    folds = variety.folds(SYMBOLS, FOLD, FOLDS, meter)
    found = [(variety.automaton(rest, room, part), held_out) for rest, held_out, part in folds]
    return found or [(variety.automaton(variety.tokens, room, UNMETERED), variety.tokens.select(np.arange(0)))]


def prior_weights(varieties: int) -> Floats:
    return np.tile(np.array([PRIOR.get(name, 0) for name in MIXTURE_FEATURES], dtype=np.float32), (varieties, 1))


def observe(model: LanguageModel, text: Symbols, symbols: int) -> Observations:
    """The sentences are met as messages, of one and of three in turn."""
    shape = (len(text), len(model.varieties))
    found = Observations(np.empty((*shape, FEATURES), np.float32), np.empty(shape, np.float32))
    rows = _observe(model, model.start(), model.start(), text, np.empty(symbols), found)
    return Observations(found.features[:rows], found.probabilities[:rows])


@kernel
def _observe(
    model: LanguageModel, start: State, state: State, text: Symbols, probabilities: Probabilities, found: Observations
) -> int:
    row = sentences = 0
    for symbol in text:
        if is_predicted(state, symbol):
            predict(model, state, probabilities)
            for number, variety in enumerate(model.varieties):
                found.probabilities[row, number] = model.by_variety[number, symbol]
                for feature in range(FEATURES):
                    found.features[row, number, feature] = variety.features[feature]
            row += 1
        sentences += symbol == STOP
        advance(model, start if symbol == STOP and sentences % 4 < 2 else state, symbol, state)
    return row


def switching(first: Tokens, second: Tokens, random: np.random.Generator) -> Tokens:
    """Sentences that begin with a few words of one text, and go on with a few of another."""
    places = []
    openings, words = np.flatnonzero(first.token == STOP_TOKEN), np.flatnonzero(second.is_word)
    for opening in openings if len(words) else ():
        lead, rest, at = *random.integers(2, 7, size=2), random.integers(len(words))
        places += [
            *range(opening, min(opening + 1 + lead, len(first.token))),
            *(len(first.token) + words[at : at + rest]),
        ]
    return Tokens.joined([first, second]).select(np.array(places, dtype=np.int64))


def fit_weights(
    samples: Sequence[Observations], importance: NDArray[np.float64], random: np.random.Generator
) -> Floats:
    """(varieties, FEATURES). Each sample counts by its importance, however long it is."""
    whole, sizes = Observations.joined(samples), [len(sample.features) for sample in samples]
    prior = prior_weights(whole.features.shape[1])
    weights = prior.copy()
    if not sum(sizes):
        return weights
    chances = np.repeat(importance / np.maximum(sizes, 1), sizes)
    batches = iter(random.choice(sum(sizes), size=(STEPS, BATCH), p=chances / chances.sum()))
    pull = PRIOR_SYMBOLS * (chances**2).sum() / chances.sum() ** 2

    def gradients() -> list[Floats]:
        batch = next(batches)
        gradient = loss_and_gradient(weights, Observations(whole.features[batch], whole.probabilities[batch]))[1]
        return [gradient + pull * (weights - prior)]

    descend([weights], gradients, STEPS, LEARNING_RATE)
    return weights


def loss_and_gradient(weights: Floats, batch: Observations) -> tuple[float, Floats]:
    """The mean of -log P over the batch, and its gradient."""
    logits = np.einsum("svf,vf->sv", batch.features, weights)
    shares = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    joint = shares * batch.probabilities
    total = joint.sum(axis=1, keepdims=True) + 1e-30
    return float(-np.log(total).mean()), np.einsum("sv,svf->vf", shares - joint / total, batch.features) / len(total)
