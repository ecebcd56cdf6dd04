"""The noisy channel (Kernighan, Church and Gale, 1990): how likely the typed letters are, given those that were meant.

Each probability is relative to that of typing a letter rightly.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.keyboard.alphabet import FIRST_LETTER, GAP, Alphabet
from morphkey.keyboard.layouts import UNDER_DIGITS, neighbours
from morphkey.keyboard.stand_ins import StandIn
from morphkey.keyboard.trie import Symbols
from morphkey.keyboard.tuning import CHANNEL

LONGEST_EDIT = 4
_SHORT, _KEPT_CELLS = 5, 100_000
"""Typings of up to so many letters are kept, until their number times the alphabet's size reaches the second."""
# The typed letters from `start` to `end` were meant as the first `length` symbols of `meant`.
EDIT = np.dtype(
    [
        ("probability", np.float64),
        ("start", np.int32),
        ("end", np.int32),
        ("length", np.int32),
        ("meant", np.int32, (LONGEST_EDIT,)),
    ]
)

Touch = Mapping[str, float] | None
"""The probability that each key near the finger was the one meant, or None where that is unknown.

On a keyboard whose keys rewrite the last letter, another key may have given several letters or none. Each `REPLACES`
at its start then stands for one earlier letter that it would have replaced too.
"""
REPLACES = "\b"


class Typing(NamedTuple):
    """The letters of a word so far, with every way in which they may differ from what was meant."""

    symbols: Symbols
    substituted: NDArray[np.float64]
    """(letters, 2, symbols): that each letter was typed for each other symbol, as the first change or a further one."""
    omitted: NDArray[np.float64]
    """(letters, 2, symbols): that each symbol was left out before each letter, likewise."""
    edits: NDArray[np.void]


class Channel:
    def __init__(self, alphabet: Alphabet, stand_ins: Sequence[StandIn], keys: Mapping[str, str]) -> None:
        """`keys` has the neighbours of each letter on the keyboard's own layout. Any other has its usual ones."""
        self.alphabet, self.keys = alphabet, keys
        # In a script with no usual layout, the writer may well be on somebody else's keyboard and not on ours.
        self._is_usual = not keys or any(map(neighbours, keys))
        self._stand_ins: dict[str, list[list[int]]] = {}
        for typed, meant in stand_ins:
            if max(len(typed), len(meant)) <= LONGEST_EDIT and GAP not in (symbols := alphabet.encode(meant)):
                self._stand_ins.setdefault(typed, []).append(symbols)
        self._is_letter = np.arange(len(alphabet)) >= FIRST_LETTER
        self._omissible = self._row("")
        self._has_long_stand_ins = any(len(typed) > 1 or len(meant) > 1 for typed, meant in stand_ins)
        self._rows: dict[str, NDArray[np.float64]] = {}
        self._beginnings: dict[str, Typing] = {}

    def typing(self, typed: str, touches: Sequence[Touch] = ()) -> Typing:
        """`touches` belong to the last letters, and their keys are in normal spelling."""
        if any(touches) or len(typed) > _SHORT:
            return self._typing(typed, touches)
        # Most words begin in one of a few ways.
        if (known := self._beginnings.get(typed)) is None:
            known = self._typing(typed, ())
            if len(self._beginnings) * len(self.alphabet) < _KEPT_CELLS:
                self._beginnings[typed] = known
        return known

    def _typing(self, typed: str, touches: Sequence[Touch]) -> Typing:
        symbols, edits = self.alphabet.encode(typed), []
        known = [None] * len(typed) + list(touches)
        known = known[len(touches) :]
        rows = [self._likelihoods(letter, touch) for letter, touch in zip(typed, known, strict=True)]
        stand_in, slipped = np.reshape(rows, (len(typed), 2, len(self.alphabet))).transpose(1, 0, 2)
        # People notice slips and mend them as they go, so the further back one lies, the less likely it is to be left.
        unnoticed = [max(CHANNEL["unnoticed"] ** back, CHANNEL["never_noticed"]) for back in range(len(typed))][::-1]
        for end, (symbol, share) in enumerate(zip(symbols, unnoticed, strict=True), 1):
            if self._is_near(typed[end - 1]):
                edits.append(_edit(CHANNEL["extra"] * share, end - 1, end, []))
            if end > 1 and GAP != symbol != symbols[end - 2] != GAP:
                edits.append(_edit(CHANNEL["swap"] * share, end - 2, end, [symbol, symbols[end - 2]]))
            for start in range(max(0, end - LONGEST_EDIT), end) if self._has_long_stand_ins else ():
                for meant in self._stand_ins.get(typed[start:end], ()):
                    if (end - start, len(meant)) != (1, 1):
                        edits.append(_edit(CHANNEL["stand_in"], start, end, meant))
            for odds, replaced, meant in self._rewritings(typed[end - 1], known[end - 1]):
                if replaced <= end:
                    edits.append(_edit(odds * share, end - replaced, end, meant))
        shares = np.array(unnoticed).reshape(-1, 1, 1)
        habit = np.array([[1], [CHANNEL["further_stand_in"] / CHANNEL["stand_in"]]])
        return Typing(
            np.array(symbols, dtype=np.int64),
            habit * stand_in[:, None] + shares * slipped[:, None],
            habit * self._omissible + shares * CHANNEL["missing"] * self._is_letter,
            np.array(edits, dtype=EDIT),
        )

    def faultless(self, typed: str) -> Typing:
        nothing = np.zeros((len(typed), 2, len(self.alphabet)))
        return Typing(self.alphabet.encode_array(typed), nothing, nothing, np.array([], dtype=EDIT))

    def _likelihoods(self, letter: str, touch: Touch) -> NDArray[np.float64]:
        """(2, symbols): that the letter stands in for each symbol, and that it is a slip for it."""
        if touch and touch.get(letter, 0) > 0:
            odds = {key: min(1, probability / touch[letter]) for key, probability in touch.items() if len(key) == 1}
            return np.array([self._row(letter), self._slips(letter, odds, is_known=True)])
        if letter not in self._rows:
            odds = dict.fromkeys(self._neighbours(letter), CHANNEL["neighbour"])
            slips = self._slips(letter, odds, is_known=bool(odds) and self._is_usual)
            self._rows[letter] = np.array([self._row(letter), slips])
        return self._rows[letter]

    def _rewritings(self, letter: str, touch: Touch) -> Iterator[tuple[float, int, list[int]]]:
        """The odds of each key that would not have given one letter for one, how many it replaces, and by what."""
        if not touch or not touch.get(letter, 0) > 0:
            return
        for key, probability in touch.items():
            meant = self.alphabet.encode(key.lstrip(REPLACES))
            replaced = 1 + len(key) - len(meant)
            if (replaced, len(meant)) != (1, 1) and max(replaced, len(meant)) < LONGEST_EDIT and GAP not in meant:
                yield min(1, probability / touch[letter]), replaced, meant

    def _neighbours(self, letter: str) -> str:
        return self.keys.get(letter) or neighbours(letter) or UNDER_DIGITS.get(letter, "")

    def _row(self, typed: str) -> NDArray[np.float64]:
        row = np.zeros(len(self.alphabet))
        row[[meant[0] for meant in self._stand_ins.get(typed, ()) if len(meant) == 1]] = CHANNEL["stand_in"]
        return row

    def _slips(self, letter: str, odds: Mapping[str, float], is_known: bool) -> NDArray[np.float64]:
        # Where the layout is unknown, any letter may be a neighbour.
        row = np.full(len(self.alphabet), CHANNEL["far" if is_known else "unknown_layout"] * self._is_near(letter))
        for key, value in odds.items():
            row[self.alphabet.encode(key)] += value
            row += value * self._row(key)
        row[self.alphabet.encode(letter)] = 0
        return row * self._is_letter

    def _is_near(self, letter: str) -> bool:
        """Whether a keyboard for this alphabet has the letter. One of another script was not typed by mistake."""
        return any(key in self.alphabet.letters for key in letter + self._neighbours(letter))


def _edit(probability: float, start: int, end: int, meant: list[int]) -> tuple[float, int, int, int, list[int]]:
    return probability, start, end, len(meant), meant + [GAP] * (LONGEST_EDIT - len(meant))
