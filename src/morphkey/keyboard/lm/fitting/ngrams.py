"""Counting the letter n-grams of a stream, one length at a time."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.base.processor import prefetch
from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import FIRST_LETTER, GAP, MOST_SYMBOLS, SPACE, STOP
from morphkey.keyboard.lm.automaton import ORDER
from morphkey.keyboard.lm.fitting.stream import STRIDE, Places, Stream
from morphkey.keyboard.trie import OUTSIDE
from morphkey.keyboard.witnesses import FEWEST_WITNESSES, NO_WITNESS

# An n-gram that recurs all over a corpus is likelier to come again than one that a single page repeats.
PAGE = 2000
# The weight, in words, of the shorter n-gram's probability of a boundary.
BOUNDARY_PRIOR = 0.5
# Where a level is too wide, one use of an n-gram inside a word ranks with so many sentences for one that spans two.
IN_WORD_STANDING = 4
# Past so many bits, by the frequencies of single symbols, a run of them may tell of one word. That allows three symbols
# of most alphabets, and two of a syllabary.
HARMLESS_BITS, LONGEST_HARMLESS = 14, 3

Floats = NDArray[np.float32]

_SUMS = ("count", "pages", "cuts", "rarity", "witnesses")
_TALLY = np.dtype([*((name, np.float32) for name in _SUMS), ("public", np.bool_)], align=True)
# So many occurrences ahead, memory is asked for what will be read.
_AHEAD = 16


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

    def find(self, parent: NDArray[np.integer], symbol: NDArray[np.uint16]) -> NDArray[np.int64]:
        """The number of each of these n-grams, or that of some other where the level lacks it."""
        keys, wanted = (p.astype(np.int64) << 16 | s for p, s in ((self.parent, self.symbol), (parent, symbol)))
        return np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)


class _Occurrences(NamedTuple):
    """Where the n-grams of one length stand in the stream. Those of one n-gram make a run, in the order of the text."""

    places: Places
    symbols: NDArray[np.uint16]
    """What stands at each place: the n-gram's last symbol, or once the runs have been visited, the next one."""
    edges: NDArray[np.int64]
    """Where each run begins, and last the end."""


def count_ngrams(stream: Stream, unique_suffixes: int, widest: int, meter: Meter = UNMETERED) -> list[Level]:
    """Level 0 is the empty n-gram. No n-gram holds a GAP, nor a STOP after its first symbol.

    A context that occurs once predicts what its suffix does, only more surely. So once it has `unique_suffixes`
    suffixes that occur once, itself included, what follows it is not counted.

    An n-gram that spans two words is left out unless FEWEST_WITNESSES different sentences have it. So nothing that is
    made from the levels can recite a sentence. Nor can it spell a rare word of private text, since the same holds for
    any n-gram that no public text has, unless it is too short to tell anything.

    No level has more than `widest` n-grams, which bounds the memory. Those that are left out are the rarest, most of
    which pruning would drop. The bar never falls from one level to the next, so each n-gram's suffix is there.
    """
    occurrences = _Occurrences(*stream.spelled_out(), np.array([0, stream.size]))
    levels = [_root(stream)]
    # For each run, its n-gram's number in the last level, or OUTSIDE if what follows it is not counted.
    contexts, bar = np.zeros(1, dtype=np.int32), 0.0
    while len(levels) <= ORDER:
        meter.show(1 - (1 - (len(levels) - 1) / ORDER) * len(occurrences.places) / stream.size)
        occurrences, parent = _lengthened(occurrences, contexts, barrier=STOP if len(levels) > 1 else GAP)
        symbol, tally = occurrences.symbols[occurrences.edges[:-1]], np.zeros(len(parent), dtype=_TALLY)
        _visit(stream, occurrences, tally)
        shorter = levels[-1]
        words = shorter.words[parent] + ((symbol >= FIRST_LETTER) & (shorter.symbol[parent] < FIRST_LETTER))
        is_counted = tally["count"] > 0
        is_whole_word = (words > 0) & (shorter.first[parent] == SPACE) & (symbol == SPACE)
        is_harmless = (len(levels) <= _longest_harmless(levels)) & ~is_whole_word
        is_kept = (words < 2) & (tally["public"] | is_harmless) | (tally["witnesses"] >= FEWEST_WITNESSES)
        standing = np.where(words < 2, IN_WORD_STANDING * tally["count"], tally["witnesses"]) * (is_kept & is_counted)
        if len(standing) > widest:
            bar = max(bar, np.partition(standing, -widest - 1)[-widest - 1])
        is_kept = standing > bar
        shorter.unwitnessed = np.bincount(parent[is_counted & ~is_kept], minlength=len(shorter)).astype(np.uint16)
        if not len(kept := np.flatnonzero(is_kept)):
            break
        levels.append(level := _level(shorter, parent[kept], symbol[kept], words[kept], tally.take(kept)))
        contexts = np.full(len(parent), OUTSIDE, dtype=np.int32)
        contexts[kept] = np.where(level.unique_suffixes < unique_suffixes, np.arange(len(kept)), OUTSIDE)
    return levels


def _longest_harmless(levels: list[Level]) -> int:
    if len(levels) == 1:
        return 1
    shares = levels[1].count / levels[1].count.sum()
    return min(int(HARMLESS_BITS / max(1, -shares @ np.log2(shares))), LONGEST_HARMLESS)


def _lengthened(
    shorter: _Occurrences, contexts: NDArray[np.int32], barrier: int
) -> tuple[_Occurrences, NDArray[np.int32]]:
    """The occurrences that are one symbol longer, and each new run's parent."""
    places, symbols = np.empty_like(shorter.places), np.empty_like(shorter.symbols)
    is_edge, children = np.zeros(len(places) + 1, dtype=np.bool_), np.zeros_like(contexts)
    scratch = np.zeros((2, MOST_SYMBOLS), dtype=np.int32)
    size = _sort_runs(shorter, contexts, barrier, places, symbols, is_edge, children, *scratch)
    is_edge[size] = True
    return _Occurrences(places[:size], symbols[:size], np.flatnonzero(is_edge)), np.repeat(contexts, children)


@kernel
def _sort_runs(
    shorter: _Occurrences,
    contexts: NDArray[np.int32],
    barrier: int,
    places: Places,
    symbols: NDArray[np.uint16],
    is_edge: NDArray[np.bool_],
    children: NDArray[np.int32],
    counts: NDArray[np.int32],
    distinct: NDArray[np.int32],
) -> int:
    """One pass of a radix sort: part each run by the following symbol, unless that is a GAP or the `barrier`.

    This fills `places`, `symbols` and `is_edge` for each occurrence that goes on, and returns how many do. `children`
    gets the number of parts of each run. The last two arrays are scratch space, and `counts` is left zero.
    """
    size = 0
    for run, context in enumerate(contexts):
        if context == OUTSIDE:
            continue
        start, stop, parts = shorter.edges[run], shorter.edges[run + 1], 0
        for symbol in shorter.symbols[start:stop]:
            if symbol != GAP and symbol != barrier:
                if not counts[symbol]:
                    place, parts = parts, parts + 1
                    while place and distinct[place - 1] > symbol:
                        distinct[place], place = distinct[place - 1], place - 1
                    distinct[place] = symbol
                counts[symbol] += 1
        # Each count gives way to the place where that symbol's next occurrence goes.
        for symbol in distinct[:parts]:
            is_edge[size] = True
            counts[symbol], size = size, size + counts[symbol]
        for index in range(start, stop):
            symbol = shorter.symbols[index]
            if symbol != GAP and symbol != barrier:
                places[counts[symbol]], symbols[counts[symbol]] = shorter.places[index], symbol
                counts[symbol] += 1
        for symbol in distinct[:parts]:
            counts[symbol] = 0
        children[run] = parts
    return size


@kernel
def _visit(stream: Stream, occurrences: _Occurrences, tally: NDArray[np.void]) -> None:
    """Sum over each run into its row of `tally`, and move each occurrence on to the next place and its symbol."""
    places, symbols, last = occurrences.places, occurrences.symbols, len(occurrences.places) - 1
    for run, row in enumerate(tally):
        count = pages = cuts = rarity = witnesses = 0.0
        last_page, last_witness, public = -1, NO_WITNESS, False
        for index in range(occurrences.edges[run], occurrences.edges[run + 1]):
            far, near = places[min(index + 2 * _AHEAD, last)], places[min(index + _AHEAD, last)]
            prefetch(stream.tokens, _parted(far)[0])
            number, offset = _parted(near)
            prefetch(stream.letters, stream.tokens[number].spelling + offset)
            number, offset = _parted(places[index])
            token = stream.tokens[number]
            letter = stream.letters[token.spelling + offset]
            page = (token.position + offset) // PAGE if token.frequency else last_page
            count += token.frequency
            pages += page != last_page
            public |= token.public
            witnesses += token.witness > last_witness
            last_page, last_witness = page, max(last_witness, token.witness)
            places[index] += STRIDE - offset if letter.symbol == SPACE else 1
            symbols[index] = token.following if letter.symbol == SPACE else letter.following
            # Word parts are tapped in rare words, since common ones are offered whole. So those count most for cuts.
            cuts += token.rarity * letter.cut
            rarity += token.rarity * (symbols[index] != SPACE)
        row["count"], row.pages = count, pages
        row.cuts, row.rarity, row.witnesses, row.public = cuts, rarity, witnesses, public


@kernel
def _parted(place: int) -> tuple[int, int]:
    """A place's token and offset. Unsigned division is a mere shift."""
    return int64(np.uint64(place) // np.uint64(STRIDE)), int64(np.uint64(place) % np.uint64(STRIDE))


def _level(
    shorter: Level,
    parent: NDArray[np.int32],
    symbol: NDArray[np.uint16],
    words: NDArray[np.uint8],
    tally: NDArray[np.void],
) -> Level:
    suffix = shorter.find(shorter.suffix[parent], symbol).astype(np.int32)
    # The level keeps copies, so that the tally can be freed.
    count = tally["count"].copy()
    absorbed = np.bincount(suffix, count - 1, len(shorter))
    shorter.continuation = np.maximum(shorter.count - absorbed, 1).astype(np.float32)
    is_space = symbol == SPACE
    return Level(
        parent=parent,
        suffix=suffix,
        symbol=symbol,
        count=count,
        continuation=count,
        pages=tally["pages"].copy(),
        boundary=(tally["cuts"] + BOUNDARY_PRIOR * shorter.boundary[suffix]) / (tally["rarity"] + BOUNDARY_PRIOR),
        unique_suffixes=(shorter.unique_suffixes[suffix] + 1) * (count == 1),
        spaces=shorter.spaces[parent] + is_space,
        words=words,
        in_word=(shorter.in_word[parent] + 1) * ~is_space,
        first=np.where(shorter.first[parent] == GAP, symbol, shorter.first[parent]),
        unwitnessed=np.zeros(len(count), dtype=np.uint16),
    )


def _root(stream: Stream) -> Level:
    index, symbol, small = np.zeros(1, np.int32), np.zeros(1, np.uint16), np.zeros(1, np.uint8)
    lengths = np.diff(stream.tokens["position"], append=stream.size)
    total = np.full(1, (stream.tokens["frequency"] * lengths).sum(), dtype=np.float32)
    boundary = np.full(1, stream.letters["cut"].mean(), dtype=np.float32)
    return Level(index, index, symbol, total, total, total, boundary, small, small, small, small, symbol, symbol)
