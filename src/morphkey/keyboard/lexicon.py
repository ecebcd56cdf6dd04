"""The corpus's words and their capitals. In its trie every word ends with a space."""

import zlib
from collections import Counter
from collections.abc import Mapping
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import SPACE, Alphabet
from morphkey.keyboard.tables import PackedLexicon
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, Symbols, Trie, first_child, follow, follow_all, grow

LONGEST_WORD = 100
"""Longer words are neither learned nor completed."""


def shared_length(first: str, second: str) -> int:
    """How many code points the two begin with alike."""
    return len(first) if second.startswith(first) else sum(takewhile(bool, map(str.__eq__, first, second)))


def pack_lexicon(patterns: Mapping[str, int], alphabet: Alphabet) -> PackedLexicon:
    """Pack words, each with its pattern of capitals (see `casing`).

    A word is stored as the length that it shares with the word before, the number of its pattern if the corpus has
    several, and the rest of its symbols. The whole is deflated.
    """
    ranked = (pattern for pattern, _ in Counter(patterns.values()).most_common() if pattern)
    numbers = {pattern: number for number, pattern in zip(range(256), [0, *ranked], strict=False)}
    packed: list[int] = []
    previous = ""
    for word in sorted(patterns):
        shared = shared_length(previous, word)
        packed += (shared, numbers.get(patterns[word], 0)) if len(numbers) > 1 else (shared,)
        packed += alphabet.encode(word[shared:] + " ")
        previous = word
    width = 1 if len(alphabet) <= 256 else 2
    deflated = zlib.compress(np.array(packed, dtype=f"<u{width}").tobytes())
    return PackedLexicon(np.frombuffer(deflated, dtype=np.uint8), width, list(numbers))


def pack_commonest(
    counts: Mapping[str, float], patterns: Mapping[str, int], alphabet: Alphabet, room: float
) -> PackedLexicon:
    """All the words, or the commonest that fit in so many bytes."""
    letters = set(alphabet.letters)
    words = [word for word in counts if letters.issuperset(word)]
    # Ties are broken by a hash, so that no end of the alphabet loses its words.
    words.sort(key=lambda word: zlib.crc32(word.encode()), reverse=True)
    words.sort(key=counts.__getitem__, reverse=True)
    while True:
        lexicon = pack_lexicon({word: patterns.get(word, 0) for word in words}, alphabet)
        fits = room / max(1, lexicon.words.nbytes)
        if fits >= 1 or not words:
            return lexicon
        del words[int(0.95 * fits * len(words)) :]


def packed_words(lexicon: PackedLexicon) -> Symbols:
    return np.frombuffer(zlib.decompress(lexicon.words.tobytes()), dtype=f"<u{lexicon.width}").astype(np.int64)


def unpack_lexicon(lexicon: PackedLexicon) -> Trie:
    """A node's value is the number of the pattern that all words below it have, or 0 if they differ."""
    packed = packed_words(lexicon)
    trie = np.zeros(len(packed) + 1, dtype=NODE)
    _add_words(trie, packed, len(lexicon.patterns) > 1, np.zeros(256, dtype=np.int64))
    return trie


@kernel
def find_neighbour(lexicon: Trie, word: Symbols, neighbour: Symbols) -> int:
    """Fill `neighbour` with a known word that is one edit from `word`, and return its length, or 0 if there is none.

    Both end with a space. An edit removes a letter, swaps it with the next, adds one or changes one.
    """
    node = int64(ROOT)
    for place, symbol in enumerate(word):
        rest = word[place + 1 :]
        if symbol != SPACE:
            if follow_all(lexicon, rest, node) != OUTSIDE:
                return _continued(neighbour, place, rest)
            if follow_all(lexicon, rest[1:], follow(lexicon, follow(lexicon, node, rest[0]), symbol)) != OUTSIDE:
                neighbour[place], neighbour[place + 1] = rest[0], symbol
                return _continued(neighbour, place + 2, rest[1:])
        child = first_child(lexicon, node)
        while child != ROOT:
            neighbour[place] = lexicon[child].symbol
            if follow_all(lexicon, word[place:], child) != OUTSIDE:
                return _continued(neighbour, place + 1, word[place:])
            if symbol != SPACE and follow_all(lexicon, rest, child) != OUTSIDE:
                return _continued(neighbour, place + 1, rest)
            child = int64(lexicon[child].sibling)
        neighbour[place], node = symbol, follow(lexicon, node, symbol)
    return 0


@kernel
def _continued(word: Symbols, length: int, rest: Symbols) -> int:
    for place, symbol in enumerate(rest):
        word[length + place] = symbol
    return length + len(rest)


@kernel
def _add_words(trie: Trie, packed: Symbols, has_patterns: bool, path: NDArray[np.int64]) -> None:
    at = 0
    while at < len(packed):
        length = packed[at]
        pattern = packed[at + 1] if has_patterns else 0
        at += 2 if has_patterns else 1
        for shared in range(1, length + 1):
            if trie[path[shared]].value != pattern:
                trie[path[shared]].value = 0
        while True:
            path[length + 1] = grow(trie, path[length], packed[at])
            length += 1
            trie[path[length]].value = pattern
            at += 1
            if packed[at - 1] == SPACE:
                break
