"""Spelling checkers of a few words, in the formats that real ones have."""

import struct

NO_SYMBOL, FIRST_ARC = 2**16 - 1, 2**31


def hfstol(arcs, finals, weighted=False):
    """A transducer from arcs of (state, input, output, target). It starts in state 0, and "" is epsilon."""
    inputs = list(dict.fromkeys(["", *(arc[1] for arc in arcs)]))
    symbols = list(dict.fromkeys([*inputs, *(arc[2] for arc in arcs)]))
    states = 1 + max(max(arc[0], arc[3]) for arc in arcs)
    width, index, table = 1 + len(inputs), [], []
    arcs_from = [[] for _ in range(states)]
    for arc in arcs:
        arcs_from[arc[0]].append(arc)
    for state in range(states):
        index.append((NO_SYMBOL, 1 if state in finals else 2**32 - 1))
        for code, symbol in enumerate(inputs):
            # Flags are filed under epsilon.
            leaving = [arc for arc in arcs_from[state] if ("" if arc[1][2:3] == "." else arc[1]) == symbol]
            index.append((code, FIRST_ARC + len(table)) if leaving else (NO_SYMBOL, 2**32 - 1))
            table += [(symbols.index(read), symbols.index(written), end * width) for _, read, written, end in leaving]
        table.append((NO_SYMBOL, NO_SYMBOL, 2**32 - 1))
    about = b"version\x003.3\0type\0HFST_OL" + b"W" * weighted + b"\0"
    return b"".join(
        [
            b"HFST\0" + struct.pack("<Hx", len(about)) + about,
            struct.pack("<HHII8xI32x", len(inputs), len(symbols), len(index), len(table), weighted),
            *((symbol or "@_EPSILON_SYMBOL_@").encode() + b"\0" for symbol in symbols),
            *(struct.pack("<HI", *row) for row in index),
            *(struct.pack("<HHI", *row) + bytes(4 * weighted) for row in table),
        ]
    )


def paths(words):
    """Arcs that read each sequence of symbols and then write a tag. State 1 is the final one."""
    arcs = []
    for word in words:
        state = 0
        for symbol in word:
            arcs.append((state, symbol, symbol, state := len(arcs) + 2))
        arcs.append((state, "", "+N", 1))
    return arcs


def write_analyser(path, words):
    path.write_bytes(hfstol(paths(words), {1}))
    return path


def write_dictionary(path, entries, affixes="", encoding="UTF-8"):
    path.write_text("\n".join([str(len(entries)), *entries, ""]), encoding=encoding)
    path.with_suffix(".aff").write_text(f"SET {encoding}\n{affixes}", encoding=encoding)
    return path
