"""Words laid end to end as arrays, so that any substring of letters has a hash in constant time."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import entry_point, inlined
from morphkey.base.processor import indexed_forward

LONGEST_MORPH = 24

# Three views of the same letters: as they are, with all vowels alike, and as vowel or consonant.
LETTERS, CONSONANTS, SHAPE = range(3)
_EDGE, _VOWEL, _CONSONANT = 1, 2, 3

MIXER = np.uint64(0x9E3779B97F4A7C15)
_BASE = 0xD1342543DE82EF95
_COMMONEST_LETTERS = 200


@indexed_forward
class EncodedWords(NamedTuple):
    """An edge symbol stands before and after each word. A position is an offset among all these symbols."""

    symbols: NDArray[np.int64]
    """By position."""
    sums: NDArray[np.uint64]
    """By view and position: the sum of each earlier symbol times the base to the power of its position."""
    inverse_powers: NDArray[np.uint64]
    firsts: NDArray[np.int64]
    """The position of each word's first letter."""
    lasts: NDArray[np.int64]
    """The position after each word's last letter."""


@indexed_forward
class Spans(NamedTuple):
    """Every substring that could be a morph, ordered by its end and then by its start."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    offsets: NDArray[np.int64]
    """By position: how many spans end there or earlier."""


def encode(words: Sequence[str], vowels: str) -> EncodedWords:
    codes = np.frombuffer("\0".join(["", *words, ""]).encode("utf-32-le", "surrogatepass"), dtype="<u4")
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    lasts = np.cumsum(lengths + 1)
    is_vowel = (codes == np.array(list(map(ord, vowels)), dtype=np.uint32)[:, None]).any(axis=0)
    symbols = np.empty((3, len(codes)), dtype=np.uint64)
    symbols[LETTERS] = codes + (_CONSONANT + 1)
    symbols[CONSONANTS] = np.where(is_vowel, _VOWEL, symbols[LETTERS])
    symbols[SHAPE] = np.where(is_vowel, _VOWEL, _CONSONANT)
    symbols[:, 0] = symbols[:, lasts] = _EDGE
    sums = np.zeros((3, len(codes) + 1), dtype=np.uint64)
    np.cumsum(symbols * _powers(_BASE, len(codes)), axis=1, out=sums[:, 1:])
    inverse_powers = _powers(pow(_BASE, -1, 2**64), len(codes) + 1)
    return EncodedWords(symbols[LETTERS].astype(np.int64), sums, inverse_powers, lasts - lengths, lasts)


def _powers(base: int, count: int) -> NDArray[np.uint64]:
    return _first_powers(base, 1 << count.bit_length())[:count]


@lru_cache(maxsize=8)
def _first_powers(base: int, count: int) -> NDArray[np.uint64]:
    return np.cumprod(np.full(count, base, dtype=np.uint64), dtype=np.uint64)


@inlined
def substring_hash(sums: Any, inverse_powers: Any, start: Any, end: Any) -> Any:
    """A polynomial hash modulo 2**64, whose high bits are the good ones. It works on arrays and in kernels."""
    return (sums[end] - sums[start]) * inverse_powers[start] * MIXER


def list_spans(encoded: EncodedWords) -> Spans:
    lengths = encoded.lasts - encoded.firsts
    counted = np.minimum(lengths, LONGEST_MORPH)
    starts, ends = np.empty((2, (counted * (2 * lengths - counted + 1) // 2).sum()), dtype=np.int64)
    spans = Spans(starts, ends, np.zeros(len(encoded.symbols), dtype=np.int64))
    _fill_spans(encoded.firsts, encoded.lasts, spans)
    return spans


@entry_point
def _fill_spans(firsts: NDArray[np.int64], lasts: NDArray[np.int64], spans: Spans) -> None:
    count = 0
    for word in range(len(firsts)):
        for end in range(firsts[word], lasts[word] + 1):
            for start in range(max(firsts[word], end - LONGEST_MORPH), end):
                spans.starts[count], spans.ends[count] = start, end
                count += 1
            spans.offsets[end] = count


def find_vowels(words: Sequence[str]) -> str:
    """Sukhotin's algorithm: vowels stand beside consonants more often than beside each other."""
    text = "\0".join(words)
    letters = sorted(letter for letter, _ in Counter(text).most_common(_COMMONEST_LETTERS) if letter != "\0")
    numbers = np.full(ord(max(text)) + 1, len(letters))
    numbers[list(map(ord, letters))] = range(len(letters))
    numbered, size = numbers[np.frombuffer(text.encode("utf-32-le"), dtype="<u4")], len(letters) + 1
    pairs = np.bincount(numbered[:-1] * size + numbered[1:], minlength=size**2).reshape(size, size)[:-1, :-1]
    beside = pairs + pairs.T
    np.fill_diagonal(beside, 0)
    excess, vowels = beside.sum(axis=1), ""
    while excess[best := excess.argmax()] > 0:
        vowels += letters[best]
        excess -= 2 * beside[best]
        excess[best] = 0
    return vowels
