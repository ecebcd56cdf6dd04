"""Beginnings of the corpus's words that a typist may have meant."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import LEFT_OUT, SPACE, Alphabet
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, follow, follow_all
from morphkey.keyboard.tuning import SETTINGS

MOST_READINGS = 2000
MOST_CANDIDATES = 12
SHORTEST_SLIP = 3

# A way to read the first `used` typed letters as a path in the lexicon.
READING = np.dtype([(name, np.int32) for name in ("parent", "node", "used", "slips", "omissions")])
Readings = NDArray[np.void]


def correction_candidates(lexicon: Trie, alphabet: Alphabet, typed: str) -> dict[str, float]:
    """Other prefixes, each with the probability that it would have been typed so.

    Any accents and apostrophes may be left out. Where no word begins as typed, one letter may also be wrong,
    missing, extra, or swapped with the next.
    """
    symbols = np.array(alphabet.encode(typed), dtype=np.int64)
    code_points = np.array([ord(letter) for letter in typed], dtype=np.int64)
    readings = np.empty(MOST_READINGS, dtype=READING)
    found = readings[: _read(lexicon, alphabet.bare, symbols, code_points, readings)]
    complete = found[(found["used"] == len(typed)) & (found["slips"] + found["omissions"] > 0)]
    probabilities: dict[str, float] = {}
    for parent, node, _, slips, omissions in sorted(complete.tolist(), key=lambda each: each[3:])[:MOST_CANDIDATES]:
        nodes = [node]
        while parent != OUTSIDE:
            parent, node, *_ = readings.item(parent)
            nodes.append(node)
        meant = alphabet.decode(lexicon["symbol"][list(dict.fromkeys(reversed(nodes)))[1:]].tolist())
        if meant != typed:
            probabilities.setdefault(meant, SETTINGS["slip"] ** slips * SETTINGS["omission"] ** omissions)
    return probabilities


@kernel
def _read(lexicon: Trie, bare: NDArray[np.int64], typed: Symbols, code_points: Symbols, readings: Readings) -> int:
    may_slip = len(typed) >= SHORTEST_SLIP and follow_all(lexicon, typed) == OUTSIDE
    zero = int64(0)
    count, index = _add(readings, zero, int64(OUTSIDE), int64(ROOT), zero, zero, zero), zero
    while index < count:
        reading = readings[index]
        node, used, slips, omissions = (
            int64(reading.node),
            int64(reading.used),
            int64(reading.slips),
            int64(reading.omissions),
        )
        can_slip = may_slip and slips == 0 and used < len(typed)
        if can_slip:
            count = _add(readings, count, index, node, used + 1, slips + 1, omissions)
        child = int64(lexicon[node].child) if 0 <= used < len(typed) else int64(ROOT)
        while child != ROOT:
            symbol = lexicon[child].symbol
            if symbol == typed[used]:
                count = _add(readings, count, index, child, used + 1, slips, omissions)
            elif bare[symbol] == code_points[used]:
                count = _add(readings, count, index, child, used + 1, slips, omissions + 1)
            elif symbol != SPACE:
                if bare[symbol] == LEFT_OUT:
                    count = _add(readings, count, index, child, used, slips, omissions + 1)
                elif can_slip:
                    count = _add(readings, count, index, child, used, slips + 1, omissions)
                if can_slip:
                    count = _add(readings, count, index, child, used + 1, slips + 1, omissions)
            if can_slip and used + 1 < len(typed) and symbol == typed[used + 1]:
                swapped = follow(lexicon, child, typed[used])
                if swapped != OUTSIDE:
                    # The reading half-way through a swap is only a link in the path.
                    count = _add(readings, count, index, child, int64(OUTSIDE), slips + 1, omissions)
                    count = _add(readings, count, count - 1, swapped, used + 2, slips + 1, omissions)
            child = int64(lexicon[child].sibling)
        index += 1
    return count


@kernel
def _add(readings: Readings, count: int, parent: int, node: int, used: int, slips: int, omissions: int) -> int:
    if count == len(readings):
        return count
    reading = readings[count]
    reading.parent, reading.node, reading.used, reading.slips, reading.omissions = parent, node, used, slips, omissions
    return count + 1
