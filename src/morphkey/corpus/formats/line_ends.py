"""Words that a page's layout broke at the end of a line, as in text copied from a PDF file."""

from collections.abc import Sequence
from statistics import median

import regex

_SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "‐", "¬", _SOFT_HYPHEN)
_HYPHEN = regex.compile("[-‐].")
_LONGEST_START = 100
_WORD = regex.compile(r"[\p{L}\p{M}'’‐-]+")
_LAST_WORD = regex.compile(r"(?r)([\p{L}\p{M}'’‐-]*[\p{L}\p{M}'’])[-‐¬\xad]$")


def mend_breaks(lines: Sequence[tuple[int, str]]) -> tuple[list[tuple[int, str]], int]:
    """The lines with the rest of each broken word moved up to its start, and how many words were mended."""
    ends = [index for index, (_, text) in enumerate(lines[:-1]) if text.endswith(_HYPHENS)]
    if not ends:
        return list(lines), 0
    texts = [text for _, text in lines]
    words = {word for text in texts for word in _WORD.findall(text.lower())}
    # In many languages a preverb or a class prefix takes a hyphen of its own.
    hyphenated = {word[: found.start()] for word in words for found in _HYPHEN.finditer(word, 0, _LONGEST_START)}
    is_punctuated = any("." in text for text in texts)
    full_line, mended = max(0 if is_punctuated else 30, 0.6 * median(map(len, texts))), 0
    for index in ends:
        first, _, rest = texts[index + 1].partition(" ")
        head, tail = _LAST_WORD.search(texts[index]), _WORD.match(first)
        if not head or not tail:
            continue
        start, hyphen = head[1].lower(), texts[index][-1]
        is_sure = hyphen in (_SOFT_HYPHEN, "¬") or start + tail[0].lower() in words
        # A transcript marks a false start in the same way, but its lines are ragged.
        if is_sure or (len(lines[index][1]) >= full_line and (not first[0].isupper() or start in hyphenated)):
            keeps_hyphen = not is_sure and start in hyphenated
            texts[index], texts[index + 1] = texts[index][: None if keeps_hyphen else -1] + first, rest
            mended += 1
    return [(number, text) for (number, _), text in zip(lines, texts, strict=True) if text], mended
