"""Arrays of whole numbers as text that is safe in any script or page, and denser than base64."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

WIDER = ord("~")
"""Stands before a number once for each digit that it has beyond the usual width."""
DIGITS = bytes(code for code in range(ord(" "), WIDER) if chr(code) not in '"\\<')
BASE = len(DIGITS)


def fold_signs(numbers: NDArray[Any]) -> NDArray[np.int64]:
    """0, -1, 1, -2… become 0, 1, 2, 3…, so that small numbers of either sign take one digit."""
    signed = numbers.astype(np.int64).ravel()
    return signed << 1 ^ signed >> 63


def write_numbers(numbers: NDArray[Any]) -> dict[str, Any]:
    """Write numbers below 2³¹ in the width that makes the text shortest."""
    values = numbers.astype(np.int64)
    needed = np.searchsorted(BASE ** np.arange(1, 5), values, side="right") + 1
    width = min(range(1, 6), key=lambda usual: usual * len(values) + 2 * np.maximum(needed - usual, 0).sum())
    widths = np.maximum(needed, width)
    ends = np.cumsum(2 * widths - width)
    text = np.full(ends[-1] if len(ends) else 0, WIDER, dtype=np.uint8)
    for place in range(widths.max(initial=0)):
        has_place = widths > place
        text[ends[has_place] - 1 - place] = np.frombuffer(DIGITS, np.uint8)[values[has_place] // BASE**place % BASE]
    return {"count": len(values), "width": width, "digits": text.tobytes().decode()}
