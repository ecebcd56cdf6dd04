"""Writing cuts into text. Nothing but the marks is added, and nothing is taken away."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from morphkey.text.labels import Analysis
from morphkey.text.segmentation import Segmentation

_ESCAPES = str.maketrans({sign: "\\" + sign for sign in "#$\\"})
_LINE = re.compile(r"(?=[\s\S])([^\r\n]*)(\r\n?|\n|)")
# JSON allows these as they are, but many programs take them for line ends.
_UNICODE_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


class Placed(NamedTuple):
    """A text, and each of its words with where it starts and ends."""

    text: str
    spans: Sequence[tuple[int, int]]
    words: Sequence[Segmentation]
    analyses: Sequence[Analysis] = ()
    """Those of the words, if they were asked for."""


def with_marks(placed: Placed, mark: str) -> str:
    pieces, done = [], 0
    for (start, _), word in zip(placed.spans, placed.words, strict=True):
        for cut in word.cuts:
            pieces.append(placed.text[done : (done := start + cut)])
    return mark.join([*pieces, placed.text[done:]])


def in_paper_style(placed: Placed) -> str:
    """`x# ke'x$ ri`, as in Kosyak and Tyers (2022). A backslash goes before the text's own #, $ and backslashes."""
    pieces, done = [], 0
    for (_, end), word in zip(placed.spans, placed.words, strict=True):
        if word.cuts:
            gap, done = placed.text[done : end - len(word.word)], end
            pieces += [gap.translate(_ESCAPES), "# ".join(morph.translate(_ESCAPES) for morph in word.morphs), "$"]
    return "".join([*pieces, placed.text[done:].translate(_ESCAPES)])


def as_json(placed: Placed) -> str:
    """One object for each line, with offsets in code points from the line's start."""
    return _UNICODE_LINE_ENDS.sub(lambda found: f"\\u{ord(found[0]):04x}", "".join(_json_lines(placed)))


def _json_lines(placed: Placed) -> Iterator[str]:
    number = 0
    for line in _LINE.finditer(placed.text):
        words = []
        while number < len(placed.spans) and placed.spans[number][0] < line.end():
            start, word = placed.spans[number][0] - line.start(), placed.words[number]
            entry = {"start": start, "end": start + len(word.word), "cuts": [start + cut for cut in word.cuts]}
            chances = {"confidence": [round(chance, 3) for chance in word.confidence]} if word.confidence else {}
            roles = {"roles": word.roles} if word.roles else {}
            labels = {"labels": [each._asdict() for each in placed.analyses[number].labels]} if placed.analyses else {}
            words.append({**entry, "morphs": word.morphs, **chances, **roles, **labels})
            number += 1
        yield json.dumps({"text": line[1], "line_end": line[2], "words": words}, ensure_ascii=False) + "\n"


MARKS = {"marks": ">", "@@": "@@ "}
"""The styles that only put a mark at each cut. `x@@ ke'x` is that of subword-nmt, for machine translation."""
WRITERS: dict[str, Callable[[Placed], str]] = {
    **{style: partial(with_marks, mark=mark) for style, mark in MARKS.items()},
    "paper": in_paper_style,
    "json": as_json,
}
