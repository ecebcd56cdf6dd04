"""Counting the letter n-grams of a stream, one length at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import kernel
from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import FIRST_LETTER, GAP, SPACE, STOP
from morphkey.keyboard.lm.automaton import ORDER
from morphkey.keyboard.lm.fitting.tokens import Stream
from morphkey.keyboard.witnesses import FEWEST_WITNESSES, NO_WITNESS

# An n-gram that recurs all over a corpus is likelier to come again than one that a single page repeats.
PAGE = 2000
# The weight, in words, of the shorter n-gram's probability of a boundary.
BOUNDARY_PRIOR = 0.5

Floats = NDArray[np.float32]

# Places are visited in no order, so all that is known of one lies together in memory.
_PLACE = np.dtype(
    [
        ("frequency", np.float32),
        ("unfinished", np.float32),  # the word's rarity, if it goes on
        ("cut", np.float32),
        ("ngram", np.int32),  # the longest so far that ends here
        ("witness", np.int32),
        ("following", np.uint16),
        ("analysed", np.bool_),
    ],
    align=True,
)
_TALLY = np.dtype([(name, np.float32) for name in ("count", "pages", "analysed", "cuts", "unfinished", "witnesses")])


@dataclass
class Level:
    """The n-grams of one length, sorted by parent and symbol. `parent` and `suffix` index the level before."""

    parent: NDArray[np.int32]
    """The n-gram without its last symbol."""
    suffix: NDArray[np.int32]
    """The n-gram without its first symbol."""
    symbol: NDArray[np.uint16]
    count: Floats
    continuation: Floats
    """Kneser and Ney's (1995) continuation count: all occurrences within one longer n-gram count as one."""
    pages: Floats
    analysed: Floats
    """Occurrences in analysed text, which is often speech or another dialect."""
    boundary: Floats
    """The probability that a morph ends with this n-gram, if the word goes on."""
    unique_suffixes: NDArray[np.uint8]
    """How many of the n-gram's suffixes, itself included, occur once."""
    spaces: NDArray[np.uint8]
    words: NDArray[np.uint8]
    """How many words the n-gram has letters of."""
    in_word: NDArray[np.uint8]
    """Symbols since the last space."""
    first: NDArray[np.uint16]
    unwitnessed: NDArray[np.uint16]
    """How many different symbols follow the n-gram, but in too few sentences to be counted."""

    def __len__(self) -> int:
        return len(self.parent)


def count_ngrams(stream: Stream, symbols: int, unique_suffixes: int, meter: Meter = UNMETERED) -> list[Level]:
    """Level 0 is the empty n-gram. No n-gram holds a GAP, nor a STOP after its first symbol.

    A context that occurs once predicts what its suffix does, only more surely. So once it has `unique_suffixes`
    suffixes that occur once, itself included, what follows it is not counted.

    An n-gram that spans two words is left out unless FEWEST_WITNESSES different sentences have it. So nothing that is
    made from the levels can recite a sentence.
    """
    levels, places = [_root(stream)], _places(stream)
    ends = np.flatnonzero(stream.symbol != GAP).astype(np.int32)
    keys = stream.symbol[ends].astype(np.int64)
    while len(ends) and len(levels) <= ORDER:
        meter.show(1 - (1 - (len(levels) - 1) / ORDER) * len(ends) / len(places))
        order = np.argsort(keys, kind="stable")
        keys, ends = keys[order], ends[order]
        is_new = np.append(True, keys[1:] != keys[:-1])
        parent, symbol = np.divmod(keys[is_new], symbols)
        del keys, order
        ngram, symbol_after = np.cumsum(is_new, dtype=np.int32) - 1, np.empty(len(ends), dtype=np.uint16)
        suffix, tally = np.empty(len(parent), dtype=np.int32), np.zeros(len(parent), dtype=_TALLY)
        _visit(places, ends, ngram, symbol_after, suffix, tally)
        shorter = levels[-1]
        words = shorter.words[parent] + ((symbol >= FIRST_LETTER) & (shorter.symbol[parent] < FIRST_LETTER))
        kept = (words < 2) | (tally["witnesses"] >= FEWEST_WITNESSES)
        shorter.unwitnessed = np.bincount(parent[~kept], minlength=len(shorter)).astype(np.uint16)
        if not kept.any():
            break
        level = _level(shorter, parent[kept], symbol[kept], suffix[kept], words[kept], tally[kept])
        levels.append(level)
        stays = kept[ngram]
        ends, symbol_after, ngram = ends[stays], symbol_after[stays], np.cumsum(kept, dtype=np.int32)[ngram[stays]] - 1
        places["ngram"][ends] = ngram
        goes_on = (level.unique_suffixes[ngram] < unique_suffixes) & (symbol_after != GAP) & (symbol_after != STOP)
        keys = ngram[goes_on].astype(np.int64) * symbols + symbol_after[goes_on]
        ends = ends[goes_on] + 1
    return levels


def _places(stream: Stream) -> NDArray[np.void]:
    places = np.zeros(len(stream.symbol), dtype=_PLACE)
    places["frequency"], places["cut"], places["analysed"] = stream.frequency, stream.cut, stream.analysed
    places["witness"] = stream.witness
    places["following"] = np.append(stream.symbol[1:], GAP)
    places["unfinished"] = stream.rarity * (places["following"] != SPACE)
    return places


@kernel
def _visit(
    places: NDArray[np.void],
    ends: NDArray[np.int32],
    ngrams: NDArray[np.int32],
    symbol_after: NDArray[np.uint16],
    suffix: NDArray[np.int32],
    tally: NDArray[np.void],
) -> None:
    """Sum over the occurrences of each n-gram of one length.

    `ends`, `ngrams` and `symbol_after` have an entry for each occurrence, sorted by n-gram, and `suffix` and `tally`
    one for each n-gram. This fills the last three.
    """
    count = pages = analysed = cuts = unfinished = witnesses = 0.0
    last_witness = NO_WITNESS
    for index, ngram in enumerate(ngrams):
        place = places[ends[index]]
        if index == 0 or ngram != ngrams[index - 1]:
            count = pages = analysed = cuts = unfinished = witnesses = 0.0
            last_witness = NO_WITNESS
            suffix[ngram] = place.ngram
        count += place.frequency
        pages += pages == 0 or ends[index] // PAGE != ends[index - 1] // PAGE
        analysed += place.analysed
        cuts += place.unfinished * place.cut
        unfinished += place.unfinished
        if place.witness > last_witness:
            witnesses, last_witness = witnesses + 1, place.witness
        row = tally[ngram]
        row["count"], row.pages, row.analysed, row.cuts, row.unfinished = count, pages, analysed, cuts, unfinished
        row.witnesses, symbol_after[index] = witnesses, place.following


def _level(
    shorter: Level,
    parent: NDArray[np.int64],
    symbol: NDArray[np.int64],
    suffix: NDArray[np.int32],
    words: NDArray[np.uint8],
    tally: NDArray[np.void],
) -> Level:
    # The level keeps copies, so that the tally can be freed.
    count = tally["count"].copy()
    absorbed = np.bincount(suffix, count - 1, len(shorter))
    shorter.continuation = np.maximum(shorter.count - absorbed, 1).astype(np.float32)
    is_space = symbol == SPACE
    return Level(
        parent=parent.astype(np.int32),
        suffix=suffix,
        symbol=symbol.astype(np.uint16),
        count=count,
        continuation=count,
        pages=tally["pages"].copy(),
        analysed=tally["analysed"].copy(),
        boundary=(tally["cuts"] + BOUNDARY_PRIOR * shorter.boundary[suffix]) / (tally["unfinished"] + BOUNDARY_PRIOR),
        unique_suffixes=(shorter.unique_suffixes[suffix] + 1) * (count == 1),
        spaces=shorter.spaces[parent] + is_space,
        words=words,
        in_word=(shorter.in_word[parent] + 1) * ~is_space,
        first=np.where(shorter.first[parent] == GAP, symbol, shorter.first[parent]).astype(np.uint16),
        unwitnessed=np.zeros(len(count), dtype=np.uint16),
    )


def _root(stream: Stream) -> Level:
    index, symbol, small = np.zeros(1, np.int32), np.zeros(1, np.uint16), np.zeros(1, np.uint8)
    total = np.full(1, stream.frequency.sum(), dtype=np.float32)
    boundary = np.full(1, stream.cut.mean(dtype=np.float32), dtype=np.float32)
    return Level(index, index, symbol, total, total, total, total, boundary, small, small, small, small, symbol, symbol)
