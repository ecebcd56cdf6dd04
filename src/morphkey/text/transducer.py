"""Which words an HFST transducer in optimised-lookup format accepts (Silfverberg and Lindén, 2009).

HFST's own bindings have no wheels for Windows or for recent Pythons. `pyhfst` lists every analysis, which is five
times slower than finding one path, and it accepts any word that goes on with a letter outside the alphabet.

All paths are followed at once, a letter at a time, so words that begin alike share that work.
"""

import re
import struct
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import compiled, int64, kernel

# A state is a row of the index table or, from FIRST_ARC on, a row of the arc table. That row says whether it is final.
# The next rows hold its arcs in the arc table, or in the index table where its arcs for each symbol start.
FIRST_ARC, NO_TARGET, NO_SYMBOL, EPSILON = 2**31, 2**32 - 1, 2**16 - 1, 0

# Flag diacritics read no letter: they set and test features along a path (Beesley and Karttunen, 2003).
OPERATORS = "PNRDCU"
SET, SET_NEGATIVE, REQUIRE, DISALLOW, CLEAR, UNIFY = range(len(OPERATORS))
NOT_A_FLAG = -1

# A letter outside the alphabet takes the arcs of these two symbols.
_WILDCARDS = ("@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@")
_FLAG = re.compile(rf"@([{OPERATORS}])\.([^.]+)(?:\.(.+))?@")
_TAG = re.compile(r"\+.+|.+\+|<.+>|\[.+\]")
_HEADER = struct.Struct("<HHII8xI32x")
_INDEX_ROW = [("input", "<u2"), ("target", "<u4")]
_ARC_ROW = [("input", "<u2"), ("output", "<u2"), ("target", "<u4")]


class _Tables(NamedTuple):
    starts: NDArray[np.uint32]
    """The index table."""
    arcs: NDArray[np.uint32]
    """Both have rows of input and target."""
    flags: NDArray[np.int64]
    """The operator, feature and value of each symbol. The value 0 stands for none."""
    wildcards: NDArray[np.int64]


Features = NDArray[np.int64]
Path = tuple[int, int, Features]
"""Where a path has got to: its state, a fingerprint of its features, and the features."""


class Transducer:
    def __init__(self, data: bytes) -> None:
        """Raises ValueError for anything but a whole transducer in this format."""
        start = 8 + int.from_bytes(data[5:7], "little") if data.startswith(b"HFST\0") else 0
        if len(data) < start + _HEADER.size or (start and b"type\0HFST_OL" not in data[:start]):
            raise ValueError("not in optimised-lookup format")
        inputs, symbol_count, index_rows, arc_rows, weighted = _HEADER.unpack_from(data, start)
        *names, tables = data[start + _HEADER.size :].split(b"\0", symbol_count)
        if not (0 < inputs <= symbol_count == len(names) and index_rows and weighted <= 1):
            raise ValueError("an impossible header")
        symbols = [name.decode() for name in names]
        index = np.frombuffer(tables, _INDEX_ROW, index_rows)
        arcs = np.frombuffer(tables, _ARC_ROW + [("weight", "<f4")] * weighted, arc_rows, index.nbytes)

        # The padding lets the search read past the last state without a test.
        index_table, arc_table = (np.column_stack([rows["input"], rows["target"]]) for rows in (index, arcs))
        self._tables = _Tables(
            np.pad(index_table, [(0, symbol_count + 1), (0, 0)], constant_values=NO_SYMBOL),
            np.pad(arc_table, [(0, 1), (0, 0)], constant_values=NO_SYMBOL),
            _flag_table(symbols),
            np.array([code for code, name in enumerate(symbols[:inputs]) if name in _WILDCARDS], np.int64),
        )
        self._letters = {
            name: code
            for code, name in enumerate(symbols[:inputs])
            if code and not _FLAG.match(name) and name not in _WILDCARDS
        }
        longer = sorted((name for name in self._letters if len(name) > 1), key=len, reverse=True)
        self._letter = re.compile("|".join([*map(re.escape, longer), "."]), re.DOTALL)

        tags = [code for code, name in enumerate(symbols) if _TAG.fullmatch(name)]
        self.is_generator = bool(np.isin(arcs["input"], tags).sum() > np.isin(arcs["output"], tags).sum())
        """Whether it reads grammatical tags, where an analyser writes them."""

    def accepts(self, words: Sequence[str]) -> list[bool]:
        """It is quickest if the words are in order. Raises IndexError if an arc leads outside the tables."""
        spelled = list(map(self._letter.findall, words))
        symbols = np.fromiter(map(self._letters.get, chain.from_iterable(spelled), repeat(NO_SYMBOL)), np.int64)
        accepted = np.zeros(len(words), np.bool_)
        _accept_each(self._tables, symbols, np.cumsum([0, *map(len, spelled)]), accepted)
        return accepted.tolist()


def _flag_table(symbols: list[str]) -> NDArray[np.int64]:
    table = np.full((len(symbols), 3), NOT_A_FLAG, np.int64)
    features: dict[str, int] = {}
    values: dict[str | None, int] = {None: 0}
    for code, name in enumerate(symbols):
        if flag := _FLAG.fullmatch(name):
            feature, value = features.setdefault(flag[2], len(features)), values.setdefault(flag[3], len(values))
            table[code] = OPERATORS.index(flag[1]), feature, value
    return table


@compiled(boundscheck=True)
def _accept_each(
    tables: _Tables, symbols: NDArray[np.int64], bounds: NDArray[np.int64], accepted: NDArray[np.bool_]
) -> None:
    """Fill `accepted`. `after[n]` holds the paths that have read n letters of the word, and of the one before it."""
    no_features = np.zeros(tables.flags[:, 1].max() + 1, np.int64)
    after, previous = [_with_silent_arcs(tables, [(int64(0), int64(0), no_features)])], symbols[:0]
    for number in range(len(accepted)):
        word, shared = symbols[bounds[number] : bounds[number + 1]], 0
        while shared < len(word) and shared < len(previous) and word[shared] == previous[shared]:
            shared += 1
        while len(after) > shared + 1:
            after.pop()
        while len(after) <= len(word) and len(after[-1]):
            after.append(_with_silent_arcs(tables, _after_letter(tables, after[-1], word[len(after) - 1])))
        for state, _, _ in after[-1]:
            accepted[number] |= _is_final(tables, state)
        previous = word


@compiled(boundscheck=True)
def _after_letter(tables: _Tables, paths: list[Path], letter: int) -> list[Path]:
    longer = paths[:0]
    for choice in range(len(tables.wildcards) if letter == NO_SYMBOL else 1):
        symbol = tables.wildcards[choice] if letter == NO_SYMBOL else letter
        for state, fingerprint, features in paths:
            arc = _first_arc(tables, state, symbol)
            while tables.arcs[arc, 0] == symbol:
                longer.append((int64(tables.arcs[arc, 1]), fingerprint, features))
                arc += 1
    return longer


@compiled(boundscheck=True)
def _with_silent_arcs(tables: _Tables, pending: list[Path]) -> list[Path]:
    """The paths, and all that they lead to without reading a letter. `pending` is emptied."""
    paths, seen = pending[:0], {(-1, 0)}
    while pending:
        state, fingerprint, features = path = pending.pop()
        # Loops that read nothing would never end, and ambiguous words would take exponential time.
        if (state, fingerprint) in seen:
            continue
        seen.add((state, fingerprint))
        paths.append(path)
        arc = _first_arc(tables, state, int64(EPSILON))
        while tables.arcs[arc, 0] != NO_SYMBOL:
            symbol, target = tables.arcs[arc, 0], int64(tables.arcs[arc, 1])
            operator, feature, value = tables.flags[symbol, 0], tables.flags[symbol, 1], tables.flags[symbol, 2]
            arc += 1
            if symbol == EPSILON:
                pending.append((target, fingerprint, features))
            elif operator == NOT_A_FLAG:
                break
            else:
                passes, result = _apply_flag(operator, value, features[feature])
                if passes and result == features[feature]:
                    pending.append((target, fingerprint, features))
                elif passes:
                    changed = features.copy()
                    changed[feature] = result
                    pending.append((target, _fingerprint(changed), changed))
    return paths


@compiled(boundscheck=True, _nrt=False)
def _first_arc(tables: _Tables, state: int, symbol: int) -> int:
    """Where the state's arcs for the symbol would begin. Flags are filed under EPSILON."""
    if state >= FIRST_ARC:
        return state + 1 - FIRST_ARC
    if tables.starts[state + 1 + symbol, 0] != symbol:
        return len(tables.arcs) - 1
    return int64(tables.starts[state + 1 + symbol, 1]) - FIRST_ARC


@compiled(boundscheck=True, _nrt=False)
def _is_final(tables: _Tables, state: int) -> bool:
    if state < FIRST_ARC:
        return tables.starts[state, 0] == NO_SYMBOL and tables.starts[state, 1] != NO_TARGET
    return tables.arcs[state - FIRST_ARC, 0] == NO_SYMBOL and tables.arcs[state - FIRST_ARC, 1] == 1


@kernel
def _apply_flag(operator: int, value: int, current: int) -> tuple[bool, int]:
    """Whether the path may go on, and the feature's value afterwards. A negative value means any but that one."""
    if operator in (REQUIRE, DISALLOW):
        holds = current == value if value else current != 0
        return holds == (operator == REQUIRE), current
    if operator == UNIFY:
        return current == value or (current <= 0 and current != -value), value
    return True, value if operator == SET else -value if operator == SET_NEGATIVE else 0


@kernel
def _fingerprint(features: NDArray[np.int64]) -> int:
    fingerprint = 0
    for value in features:
        fingerprint = fingerprint * 1_099_511_628_211 + value
    return fingerprint
