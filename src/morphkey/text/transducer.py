"""Which words an HFST transducer in optimised-lookup format accepts (Silfverberg and Lindén, 2009).

HFST's own bindings have no wheels for Windows or for recent Pythons. `pyhfst` lists every analysis, which is five
times slower than finding one path, and it accepts any word that goes on with a letter outside the alphabet.
"""

import re
import struct
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import compiled, int64

# A state is a row of the index table or, from FIRST_ARC on, a row of the arc table. That row says whether it is final.
# The next rows hold its arcs in the arc table, or in the index table where its arcs for each symbol start.
FIRST_ARC, NO_TARGET, NO_SYMBOL, EPSILON = 2**31, 2**32 - 1, 2**16 - 1, 0

# Flag diacritics read no letter: they set and test features along a path (Beesley and Karttunen, 2003).
OPERATORS = "PNRDCU"
SET, SET_NEGATIVE, REQUIRE, DISALLOW, CLEAR, UNIFY = range(len(OPERATORS))
NOT_A_FLAG = -1

_FLAG = re.compile(rf"@([{OPERATORS}])\.([^.]+)(?:\.(.+))?@")
_TAG = re.compile(r"\+.+|.+\+|<.+>|\[.+\]")
_HEADER = struct.Struct("<HHII8xI32x")
_INDEX_ROW = [("input", "<u2"), ("target", "<u4")]
_ARC_ROW = [("input", "<u2"), ("output", "<u2"), ("target", "<u4")]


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
        self._index = np.column_stack([index["input"], index["target"]])
        self._index = np.pad(self._index, [(0, symbol_count + 1), (0, 0)], constant_values=NO_SYMBOL)
        self._arcs = np.column_stack([arcs["input"], arcs["target"]])
        self._arcs = np.pad(self._arcs, [(0, 1), (0, 0)], constant_values=NO_SYMBOL)
        self._flags = _flag_table(symbols)
        self._letters = {name: code for code, name in enumerate(symbols[:inputs]) if code and not _FLAG.match(name)}
        longer = sorted((name for name in self._letters if len(name) > 1), key=len, reverse=True)
        self._letter = re.compile("|".join([*map(re.escape, longer), "."]), re.DOTALL)

        tags = [code for code, name in enumerate(symbols) if _TAG.fullmatch(name)]
        self.is_generator = bool(np.isin(arcs["input"], tags).sum() > np.isin(arcs["output"], tags).sum())
        """Whether it reads grammatical tags, where an analyser writes them."""

    def accepts(self, words: Sequence[str]) -> list[bool]:
        """Raises IndexError if an arc leads outside the tables."""
        spelled = [[self._letters.get(letter, NO_SYMBOL) for letter in self._letter.findall(word)] for word in words]
        symbols = np.fromiter(chain.from_iterable(spelled), np.int64)
        bounds = np.cumsum([0, *map(len, spelled)])
        return [
            NO_SYMBOL not in word and _has_path(self._index, self._arcs, self._flags, symbols[start:end])
            for word, start, end in zip(spelled, bounds, bounds[1:], strict=False)
        ]


def _flag_table(symbols: list[str]) -> NDArray[np.int64]:
    """The operator, feature and value of each symbol. The value 0 stands for none."""
    table = np.full((len(symbols), 3), NOT_A_FLAG, np.int64)
    features: dict[str, int] = {}
    values: dict[str | None, int] = {None: 0}
    for code, name in enumerate(symbols):
        if flag := _FLAG.fullmatch(name):
            feature, value = features.setdefault(flag[2], len(features)), values.setdefault(flag[3], len(values))
            table[code] = OPERATORS.index(flag[1]), feature, value
    return table


@compiled(boundscheck=True)
def _has_path(
    index: NDArray[np.uint32], arcs: NDArray[np.uint32], flags: NDArray[np.int64], word: NDArray[np.int64]
) -> bool:
    """Search depth first. `index` and `arcs` have rows of input and target, and `flags` is a `_flag_table`."""
    pending = [(0, 0, 0, np.zeros(flags[:, 1].max() + 1, np.int64))]
    seen = {(0, 0, 0)}
    while pending:
        state, place, fingerprint, features = pending.pop()
        in_index = state < FIRST_ARC
        if place == len(word) and (
            index[state, 0] == NO_SYMBOL and index[state, 1] != NO_TARGET
            if in_index
            else arcs[state - FIRST_ARC, 0] == NO_SYMBOL and arcs[state - FIRST_ARC, 1] == 1
        ):
            return True
        for step in range(1 + (place < len(word))):
            wanted = word[place] if step else EPSILON
            if in_index and index[state + 1 + wanted, 0] != wanted:
                continue
            arc = (int64(index[state + 1 + wanted, 1]) if in_index else state + 1) - FIRST_ARC
            while arcs[arc, 0] != NO_SYMBOL:
                symbol, target = int64(arcs[arc, 0]), int64(arcs[arc, 1])
                operator, feature, value = flags[symbol]
                arc += 1
                if (symbol if operator == NOT_A_FLAG else EPSILON) != wanted:
                    break
                after, after_fingerprint = features, fingerprint
                if operator != NOT_A_FLAG:
                    passes, result = _apply_flag(operator, value, features[feature])
                    if not passes:
                        continue
                    if result != features[feature]:
                        after = features.copy()
                        after[feature] = result
                        after_fingerprint = _fingerprint(after)
                # Loops that read nothing would never end, and ambiguous words would take exponential time.
                if (target, place + step, after_fingerprint) not in seen:
                    seen.add((target, place + step, after_fingerprint))
                    pending.append((target, place + step, after_fingerprint, after))
    return False


@compiled()
def _apply_flag(operator: int, value: int, current: int) -> tuple[bool, int]:
    """Whether the path may go on, and the feature's value afterwards. A negative value means any but that one."""
    if operator in (REQUIRE, DISALLOW):
        holds = current == value if value else current != 0
        return holds == (operator == REQUIRE), current
    if operator == UNIFY:
        return current == value or (current <= 0 and current != -value), value
    return True, value if operator == SET else -value if operator == SET_NEGATIVE else 0


@compiled()
def _fingerprint(features: NDArray[np.int64]) -> int:
    fingerprint = 0
    for value in features:
        fingerprint = fingerprint * 1_099_511_628_211 + value
    return fingerprint
