"""The one trie that n-grams, words and caches are kept in. It maps each string to a `weight` and a `value`."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel

NODE = np.dtype(
    [("child", np.int32), ("sibling", np.int32), ("weight", np.float32), ("symbol", np.uint16), ("value", np.uint16)]
)
ROOT = 0
"""Also what `child` and `sibling` hold where there is none."""
OUTSIDE = -1
"""Where a walk is after it has left the trie."""

Trie = NDArray[np.void]
Symbols = NDArray[np.int64]


@kernel
def first_child(trie: Trie, node: int) -> int:
    return int64(ROOT) if node == OUTSIDE else int64(trie[node].child)


@kernel
def follow(trie: Trie, node: int, symbol: int) -> int:
    if node == OUTSIDE:
        return OUTSIDE
    node = trie[node].child
    while node != ROOT:
        if trie[node].symbol == symbol:
            return node
        node = trie[node].sibling
    return OUTSIDE


@kernel
def follow_all(trie: Trie, symbols: Symbols, node: int) -> int:
    for symbol in symbols:
        node = follow(trie, node, symbol)
    return node


@kernel
def grow(trie: Trie, node: int, symbol: int) -> int:
    """Follow `symbol`, adding its node if need be. The root, which has no sibling, counts the other nodes there."""
    child = follow(trie, node, symbol)
    if child == OUTSIDE:
        trie[ROOT].sibling += 1
        child = trie[ROOT].sibling
        trie[child].symbol = symbol
        trie[child].sibling = trie[node].child
        trie[node].child = child
    return child


@kernel
def add_strings(trie: Trie, strings: Symbols, end: int) -> None:
    """Each string is followed by `end`, and its last node gets the value 1."""
    node = int64(ROOT)
    for symbol in strings:
        if symbol == end:
            trie[node].value = 1
            node = ROOT
        else:
            node = grow(trie, node, symbol)


def with_room(trie: Trie, more: int) -> Trie:
    """The trie, or a larger copy if so many more nodes would not fit."""
    needed = trie[ROOT]["sibling"] + 1 + more
    return trie if needed <= len(trie) else np.concatenate([trie, np.zeros(needed // 2 + more, dtype=NODE)])


def set_of(strings: list[list[int]]) -> Trie:
    """A trie in which the last node of each string has the value 1."""
    # A string may hold a GAP, for a letter that the alphabet lacks.
    flat = [symbol for string in strings for symbol in (*string, OUTSIDE)]
    trie = np.zeros(len(flat) + 1, dtype=NODE)
    add_strings(trie, np.array(flat, dtype=np.int64), OUTSIDE)
    return trie
