"""Training the network on what the n-grams get wrong in text that they have not seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphkey.base.jit import int64, kernel
from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import FIRST_LETTER, SPACE
from morphkey.keyboard.lm.automaton import Probabilities
from morphkey.keyboard.lm.fitting.adam import descend
from morphkey.keyboard.lm.fitting.ngrams import Floats
from morphkey.keyboard.lm.fitting.smoothing import row_sums
from morphkey.keyboard.lm.language_model import LAST, LENGTH, WORD, LanguageModel, State, advance, predict
from morphkey.keyboard.lm.network import IN_LEXICON, INPUTS, LETTER_INPUTS, OTHER_ROWS, POWER, input_rows
from morphkey.keyboard.tables import NO_NETWORK, Network
from morphkey.keyboard.trie import ROOT, Symbols, first_child

HIDDEN = 96
EMBEDDING = 12
MOST_CLASSES = 128
BATCH = 512
EPOCHS = 3
FEWEST_STEPS, MOST_EPOCHS = 400, 20
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.5
CHECKED = 0.05
"""The share of the examples that is not trained on, but decides whether the network is kept."""


class Residuals(NamedTuple):
    """A row for each held-out symbol. Columns are classes: the commonest symbols, and one for the rest."""

    rows: NDArray[np.int32]
    """Its inputs, as `network.input_rows` gives them."""
    log_probabilities: Floats
    """What the n-grams expected."""
    in_lexicon: NDArray[np.bool_]
    target: NDArray[np.int32]

    @classmethod
    def joined(cls, parts: list["Residuals"]) -> "Residuals":
        """The list is emptied as it is copied, since its parts are the largest thing that a build holds."""
        rows = sum(len(part.target) for part in parts)
        whole = cls._make(np.empty((rows, *column.shape[1:]), column.dtype) for column in parts[0])
        while parts:
            start = rows - len(parts[-1].target)
            for column, values in zip(whole, parts.pop(), strict=True):
                column[start:rows] = values
            rows = start
        return whole

    def at(self, places: NDArray[np.int64]) -> "Residuals":
        return Residuals._make(column.take(places, axis=0) for column in self)


class Weights(NamedTuple):
    """Each letter has one short embedding for all its places, which lets little text go further."""

    embedding: Floats
    places: Floats
    others: Floats
    outputs: Floats

    def inputs(self) -> Floats:
        return np.concatenate([*(self.embedding @ self.places), self.others])


def network_bytes(symbols: int) -> int:
    return HIDDEN * ((LETTER_INPUTS + 1) * min(symbols, MOST_CLASSES) + OTHER_ROWS - POWER)


def residuals(model: LanguageModel, text: Symbols, symbols: int) -> Residuals:
    """`model` has neither network nor caches. Only letters, and the spaces after them, are predicted."""
    is_letter = text >= FIRST_LETTER
    wanted = is_letter | (text == SPACE) & np.roll(is_letter, 1)
    shape = (int(wanted.sum()), min(symbols, MOST_CLASSES))
    rows, expected, in_lexicon = (
        np.empty((shape[0], INPUTS), np.int32),
        np.full(shape, 1e-30, np.float32),
        np.zeros(shape, np.bool_),
    )
    _predict_each(model, model.start(), text, wanted, np.empty(symbols), rows, expected, in_lexicon)
    return Residuals(
        rows, np.log(expected, out=expected), in_lexicon, np.minimum(text[wanted], shape[1] - 1).astype(np.int32)
    )


@kernel
def _predict_each(
    model: LanguageModel,
    state: State,
    text: Symbols,
    wanted: NDArray[np.bool_],
    probabilities: Probabilities,
    rows: NDArray[np.int32],
    expected: Floats,
    in_lexicon: NDArray[np.bool_],
) -> None:
    """Fill a row of the last three arrays for each wanted symbol of the text."""
    row, classes = 0, expected.shape[1]
    for place, symbol in enumerate(text):
        if wanted[place]:
            longest, word = predict(model, state, probabilities)[0], int64(state[WORD])
            input_rows(state[LAST:LENGTH], int64(state[LENGTH]), longest, word, classes, rows[row])
            for following, probability in enumerate(probabilities):
                expected[row, min(following, classes - 1)] += probability
            child = first_child(model.lexicon, word)
            while child != ROOT:
                in_lexicon[row, min(model.lexicon[child].symbol, classes - 1)] = True
                child = int64(model.lexicon[child].sibling)
            row += 1
        advance(model, state, symbol, state)


def train_network(examples: Residuals, random: np.random.Generator, meter: Meter = UNMETERED) -> Network:
    """The network, or NO_NETWORK if it does not beat the n-grams on the examples that it was not trained on."""
    count, classes = examples.log_probabilities.shape
    trained = int((1 - CHECKED) * count)
    weights = initial_weights(classes, random)
    steps = max(EPOCHS * trained // BATCH, min(FEWEST_STEPS, MOST_EPOCHS * trained // BATCH))
    checked = examples.at(np.arange(trained, count))
    before, _ = loss_and_gradients(weights, checked)

    def gradients() -> Weights:
        return loss_and_gradients(weights, examples.at(random.integers(trained, size=BATCH)))[1]

    descend(weights, gradients, steps, LEARNING_RATE, WEIGHT_DECAY, meter)
    if loss_and_gradients(weights, checked)[0] >= before:
        return NO_NETWORK
    (inputs, input_scale), (outputs, output_scale) = _as_bytes(weights.inputs()), _as_bytes(weights.outputs)
    return Network(inputs, outputs, input_scale * output_scale)


def initial_weights(classes: int, random: np.random.Generator) -> Weights:
    """Their outputs are zero, so training starts from the n-grams."""
    embedding = random.standard_normal((classes, EMBEDDING), dtype=np.float32)
    places = 0.05 * random.standard_normal((LETTER_INPUTS, EMBEDDING, HIDDEN), dtype=np.float32)
    return Weights(
        embedding, places, np.zeros((OTHER_ROWS, HIDDEN), np.float32), np.zeros((HIDDEN, classes - POWER), np.float32)
    )


def loss_and_gradients(weights: Weights, batch: Residuals) -> tuple[float, Weights]:
    """The mean of -log P over the batch, and its gradients."""
    (size, classes), table = batch.log_probabilities.shape, weights.inputs()
    ones, row_starts = np.ones(batch.rows.size, np.float32), np.arange(0, batch.rows.size + 1, INPUTS, dtype=np.int32)
    inputs = csr_array((ones, batch.rows.ravel(), row_starts), shape=(size, len(table)))
    hidden = np.maximum(inputs @ table, 0)
    outputs = hidden @ weights.outputs
    logits = (1 + outputs[:, [POWER]]) * batch.log_probabilities + outputs[:, [IN_LEXICON]] * batch.in_lexicon
    errors = np.exp(np.clip(logits + outputs[:, :classes], -60, 60))
    errors /= row_sums(errors)[:, None]
    loss = -np.log(errors[np.arange(size), batch.target]).mean()
    errors[np.arange(size), batch.target] -= 1
    outputs[:, :classes] = errors
    outputs[:, POWER], outputs[:, IN_LEXICON] = (
        row_sums(errors * batch.log_probabilities),
        row_sums(errors * batch.in_lexicon),
    )
    outputs /= size
    by_row = inputs.T @ ((outputs @ weights.outputs.T) * (hidden > 0))
    by_letter = by_row[:-OTHER_ROWS].reshape(LETTER_INPUTS, classes, -1)
    return float(loss), Weights(
        embedding=(by_letter @ weights.places.transpose(0, 2, 1)).sum(axis=0),
        places=weights.embedding.T @ by_letter,
        others=by_row[-OTHER_ROWS:],
        outputs=hidden.T @ outputs,
    )


def _as_bytes(weights: Floats) -> tuple[NDArray[np.int8], float]:
    scale = float(np.abs(weights).max()) / 127
    return np.rint(weights / scale).astype(np.int8), scale
