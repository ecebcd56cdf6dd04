"""The best ways to go on with one word, given the text before it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from morphkey.base.jit import kernel
from morphkey.keyboard.decode.channel import Channel, Touch, Typing
from morphkey.keyboard.decode.choice import CHOICE, SHORTLIST, choose
from morphkey.keyboard.decode.ranker import CANDIDATE, RANKERS, Candidates, Ranker, Rules, rank
from morphkey.keyboard.decode.readings import READING, WIDTH, Beam, read_typing
from morphkey.keyboard.decode.search import MOST_PATHS, PATH, Guides, Paths, search
from morphkey.keyboard.decode.tree import Tree, is_full
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lm.language_model import LanguageModel, read
from morphkey.keyboard.suggestion import HowMany
from morphkey.keyboard.trie import OUTSIDE, ROOT, Trie, set_of
from morphkey.keyboard.tuning import SETTINGS, SLOT_COSTS, TUNING, Tuning

TREE_ROOM = 4096
LEAST_ENDING = 0.03
"""An ending fills an empty slot if it is so likely, given that the word goes on."""
ENDED = 1e-12
"""What is then left of the probability that the word has ended."""

_ENDINGS_TUNING = TUNING.copy()
_ENDINGS_TUNING["passed_over"] = ENDED


class Completion(NamedTuple):
    text: str
    """From the start of the word, in normal spelling, with a space if the word ends."""
    gain: float
    """The keystrokes that it is expected to save."""
    attested: int
    """How many of its first symbols begin a word of the corpus."""
    word: int
    """Their node in the lexicon."""


class Completer:
    def __init__(
        self, keyboard: Keyboard, model: LanguageModel, channel: Channel, learned: Trie, before: str, offer: HowMany
    ) -> None:
        """`model`, `channel` and the `learned` words are those of a session's memory. `before` is spelled out."""
        self._keyboard, self._channel, self._learned, self._offer = keyboard, channel, learned, offer
        self.log_probability = 0.0
        """Of the letters that were last asked about, over all their readings."""
        self._rules = Rules(
            channel.alphabet.joins, keyboard.least_new_word, keyboard.stray_cost, keyboard.attested_only
        )
        # The text before the caret is a guide to this word alone. It is counted afresh for each, and never kept.
        self._model = model.with_recent(symbols := channel.alphabet.encode_array(before))
        self.unspaced = self._model.state_after(symbols[:-1])
        """The state before the space that ends `before`."""
        read(self._model, state := self.unspaced.copy(), symbols[-1:])
        self._tree = Tree.rooted(state, len(channel.alphabet), TREE_ROOM)
        self.paths, self._candidates = np.empty(MOST_PATHS, dtype=PATH), np.empty(MOST_PATHS, dtype=CANDIDATE)

    def complete(
        self, typed: str, touches: Sequence[Touch], passed: Collection[str], slots: int, is_respaced: bool = False
    ) -> list[Completion]:
        """The best completions of a word's first letters in normal spelling, best first.

        If the word `is_respaced`, each also mends a space, so that even the typed letters themselves are worth a tap.
        """
        candidates = self.candidates(typed, touches, passed, slots, 1 if is_respaced else 2)
        if is_respaced:
            candidates["worth"] += SETTINGS["spacing_worth"]
        shortlist = np.empty(SHORTLIST + 1, dtype=CHOICE)
        while True:
            bits = choose(self.paths, candidates, slots, SLOT_COSTS[self._offer], shortlist)
            ranked = shortlist["candidate"][: bits.bit_length()].tolist()
            chosen = {each: self.completion(typed, each) for place, each in enumerate(ranked) if bits >> place & 1}
            if not (forbidden := [each for each, found in chosen.items() if self._is_forbidden(typed, found.text)]):
                return list(chosen.values())
            candidates["worth"][forbidden] = 0

    def endings(self, word: str, passed: Collection[str], chosen: Sequence[Completion], slots: int) -> list[Completion]:
        """The likeliest ways to go on with a whole word, for the slots that are empty.

        A learner may not know that it can go on. Nobody has vouched for these, so a new word is offered as a word part.
        """
        makes_words = self._rules.least_new_word <= 1
        rules = self._rules._replace(least_new_word=0.0) if makes_words else self._rules
        typing = self._channel.faultless(word)
        paths = self._decoded(word, typing, [*passed, word + " "], LEAST_ENDING, rules, _ENDINGS_TUNING)["path"]
        shares, taken = self.paths["probability"][paths] / self.paths["probability"][0], [each.text for each in chosen]
        found: list[Completion] = []
        for candidate in np.argsort(-shares, kind="stable").tolist():
            ending, path = self.completion(word, candidate), self.paths[paths[candidate]]
            if path["word"] == path["accepted"] == path["learned"] == OUTSIDE:
                ending = ending._replace(text=ending.text.rstrip(" "))
            is_apart = not any(ending.text.startswith(text) or text.startswith(ending.text) for text in taken)
            is_wanted = len(taken) < slots and shares[candidate] >= LEAST_ENDING and ending.text not in passed
            if is_wanted and is_apart and not self._is_forbidden(word, ending.text):
                taken.append(ending.text)
                found.append(ending._replace(gain=0.0))
        return found

    def candidates(
        self, typed: str, touches: Sequence[Touch], passed: Collection[str], slots: int, fewest_added: int = 2
    ) -> Candidates:
        """All that could be offered. They last until the next call."""
        rules = (
            self._rules if fewest_added == self._rules.fewest_added else self._rules._replace(fewest_added=fewest_added)
        )
        least = SETTINGS["least_probability"] / slots
        return self._decoded(typed, self._channel.typing(typed, touches), passed, least, rules, TUNING)

    def _decoded(
        self, typed: str, typing: Typing, passed: Collection[str], least: float, rules: Rules, tuning: Tuning
    ) -> Candidates:
        keyboard, alphabet = self._keyboard, self._channel.alphabet
        # What the typed letters have gone through was tapped, or as good as tapped.
        shown = set_of([alphabet.encode(text) for text in passed if not typed.startswith(text)])
        guides, room = Guides(keyboard.lexicon, keyboard.accepted, self._learned, shown), len(self._tree.trie)
        while True:
            beams = np.zeros((len(typed) + 1, WIDTH), dtype=READING)
            count, self.log_probability = _decode(
                self._model,
                self._tree,
                typing,
                beams,
                guides,
                least,
                RANKERS[self._offer],
                rules,
                tuning,
                self.paths,
                self._candidates,
            )
            if count != OUTSIDE:
                return self._candidates[:count]
            self._tree, room = Tree.rooted(self._tree.states[ROOT], len(alphabet), room), 2 * room

    def completion(self, typed: str, candidate: int) -> Completion:
        paths, index = self.paths, self._candidates["path"].item(candidate)
        parent_of, symbol_of, word_of = paths["parent"], paths["symbol"], paths["word"]
        as_typed, attested = paths["as_typed"].item(index), paths["attested"].item(index)
        lineage = []
        while index:
            lineage.append(index)
            index = parent_of.item(index)
        lineage.reverse()
        gain = self._candidates["probability"].item(candidate) * self._candidates["worth"].item(candidate)
        text = typed[:as_typed] + self._channel.alphabet.decode(map(symbol_of.item, lineage[as_typed:]))
        return Completion(text, gain, attested, word_of.item(lineage[attested - 1]) if attested else ROOT)

    def _is_forbidden(self, typed: str, text: str) -> bool:
        # A careless cut can leave a forbidden word as the part that a tap adds.
        return self._keyboard.never.forbids(text.rstrip(" ")) or self._keyboard.never.forbids(text[len(typed) :])


@kernel
def _decode(
    model: LanguageModel,
    tree: Tree,
    typing: Typing,
    beams: Beam,
    guides: Guides,
    least: float,
    ranker: Ranker,
    rules: Rules,
    tuning: Tuning,
    paths: Paths,
    candidates: Candidates,
) -> tuple[int, float]:
    """Fill `paths` and `candidates`.

    Return the number of candidates, or OUTSIDE if the tree ran out of room, and the log-probability of the typing.
    """
    log_probability = read_typing(model, tree, typing, tuning, beams)
    found = search(model, tree, guides, typing.symbols, beams[-1], least, tuning, paths)
    if is_full(tree):
        return OUTSIDE, log_probability
    return rank(ranker, tree, paths[:found], len(typing.symbols), rules, tuning, candidates), log_probability
