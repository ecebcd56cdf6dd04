"""A trained LSTM as a keyboard: for the paper's typist, and after every key for the ordinary one."""

import heapq
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from morphkey.evaluate.perplexity import LetterModel
from morphkey.keyboard.suggestion import SLOTS, Suggestion
from morphkey.study.fitting import END_ID
from morphkey.study.lstm import AwdLstm
from morphkey.study.units import LAST, OPEN, SPECIAL, WHOLE, UnitIds

_BATCH = 64
# Older cuts in a word are forgotten, so that a very long word costs no more a key than a long one.
_LONGEST_UNIT = 40


@torch.no_grad()
def offered_units(network: AwdLstm, vocabulary: UnitIds, line: str) -> list[bool]:
    """For each unit of the line, whether it is among the three likeliest known units after those before it."""
    ids = torch.tensor(vocabulary.encode(line)[:-1], device=network.bias.device)
    values = network(torch.cat([ids.new_tensor([END_ID]), ids[:-1]])[:, None], network.start(1)).raw[:, 0]
    logits = network.logits(values)
    likelier = (logits[:, len(SPECIAL) :] > logits.gather(1, ids[:, None])).sum(dim=1)
    return ((ids >= len(SPECIAL)) & (likelier < SLOTS)).tolist()


@dataclass
class _Cut:
    """A place in the word being typed where a unit may begin."""

    offset: int
    score: float
    """The forward log-probability: that of the word's letters up to here, summed over all ways to cut them."""
    state: torch.Tensor
    """The network's state after the likeliest of those ways, in one row."""
    following: NDArray[np.float32]
    """The log-probability of each unit that may come next."""
    spelling: float = 0.0
    """The cost of the letters since the cut, if they begin an unknown unit."""


class _Step(NamedTuple):
    """The likeliest unit that ends at some key, with the state to read it from."""

    unit: int
    state: torch.Tensor
    score: float


class EveryKeyPredictor:
    """Suggests the rest of a unit after any key, summing over the ways to cut the letters typed so far.

    It answers for the prefixes of the given sentences only, which it works out in advance: reading many sentences in
    step is far quicker than a call to the network for each key. No answer depends on the text that follows.
    """

    def __init__(
        self, network: AwdLstm, vocabulary: UnitIds, letter_model: LetterModel, sentences: Sequence[str]
    ) -> None:
        self._network, self._vocabulary, self._letter_model = network, vocabulary, letter_model
        self._spellings = [unit[:-1] for unit in vocabulary.known]
        self._completions = cache(self._find_completions)
        self._answers: dict[str, list[Suggestion]] = {}
        ordered = sorted(sentences, key=len)
        for start in range(0, len(ordered), _BATCH):
            self._read(ordered[start : start + _BATCH])

    def suggest(self, context: str) -> list[Suggestion]:
        return self._answers[context]

    def _read(self, sentences: list[str]) -> None:
        blank = self._network.bias.new_zeros(2 * sum(self._network.widths))
        steps = {index: _Step(END_ID, blank, 0.0) for index in range(len(sentences))}
        cuts: list[list[_Cut]] = [[] for _ in sentences]
        for caret in range(len(sentences[-1]) + 1):
            for index, cut in zip(list(steps), self._advance(list(steps.values()), caret), strict=True):
                text = sentences[index]
                in_word = caret > 0 and text[caret - 1] != " "
                cuts[index] = [*cuts[index][1 - _LONGEST_UNIT :], cut] if in_word else [cut]
                if text[:caret] not in self._answers:
                    self._answers[text[:caret]] = self._suggestions(text[:caret], cuts[index])
                if caret < len(text):
                    steps[index] = self._take_key(text[: caret + 1], cuts[index])
                else:
                    del steps[index]

    @torch.no_grad()
    def _advance(self, steps: list[_Step], caret: int) -> Iterator[_Cut]:
        network = self._network
        parts = torch.stack([step.state for step in steps])[None].split([w for w in network.widths for _ in "hc"], 2)
        state = [
            (hidden.contiguous(), cells.contiguous()) for hidden, cells in zip(parts[::2], parts[1::2], strict=True)
        ]
        output = network(torch.tensor([[step.unit for step in steps]], device=network.bias.device), state)
        following = network.logits(output.raw[0]).log_softmax(dim=1).cpu().numpy()
        states = torch.cat([part[0] for layer in output.state for part in layer], dim=1)
        return (_Cut(caret, step.score, *rest) for step, *rest in zip(steps, states, following, strict=True))

    def _take_key(self, typed: str, cuts: list[_Cut]) -> _Step:
        """A letter may end an open unit, and a space ends the word's last."""
        key, letters, ways = typed[-1], typed.removesuffix(" "), []
        for cut in cuts:
            if not (spelling := letters[cut.offset :]):
                continue
            if key != " ":
                cut.spelling += self._letter_model.next_cost(spelling[:-1], key)
            mark = OPEN if key != " " else LAST if cut.offset and typed[cut.offset - 1] != " " else WHOLE
            unit, score = self._vocabulary.ids.get(spelling + mark), cut.score
            if unit is None:
                unit = self._vocabulary.ids[mark]
                score -= cut.spelling + self._letter_model.next_cost(spelling, LetterModel.EDGE)
            ways.append(_Step(unit, cut.state, score + cut.following.item(unit)))
        best = max(ways, key=itemgetter(2))
        total = best.score + math.log(sum(math.exp(way.score - best.score) for way in ways))
        return best._replace(score=0.0 if key == " " else total)

    def _suggestions(self, typed: str, cuts: list[_Cut]) -> list[Suggestion]:
        word = typed.rpartition(" ")[2]
        found = []
        for cut in cuts:
            units = self._completions(typed[cut.offset :], len(typed) - cut.offset == len(word))
            if len(units) > SLOTS:
                units = units[cut.following[units].argpartition(-SLOTS)[-SLOTS:]]
            for unit in units.tolist():
                written = self._vocabulary.units[unit]
                insert = written[len(typed) - cut.offset : -1] + " " * (written[-1] != OPEN)
                found.append((insert, cut.score + cut.following.item(unit)))
        highest = max((score for _, score in found), default=0.0)
        probabilities: defaultdict[str, float] = defaultdict(float)
        for insert, score in found:
            probabilities[insert] += math.exp(score - highest)
        return [
            Suggestion(insert, 0, word + insert.rstrip(), "word" if insert.endswith(" ") else "morph", False)
            for insert in heapq.nlargest(SLOTS, probabilities, key=probabilities.__getitem__)
        ]

    def _find_completions(self, prefix: str, starts_word: bool) -> NDArray[np.int64]:
        """The units that begin so, can stand at this place in a word, and would save a key."""
        start, end = (bisect_left(self._spellings, bound) for bound in (prefix, prefix + "\U0010ffff"))
        shortest = {OPEN: len(prefix) + 2, WHOLE if starts_word else LAST: len(prefix) + 1}
        known = self._vocabulary.known
        fitting = [i for i in range(start, end) if len(known[i]) - 1 >= shortest.get(known[i][-1], math.inf)]
        return np.array(fitting, dtype=np.int64) + len(SPECIAL)
