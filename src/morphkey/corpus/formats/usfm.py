"""Scripture in USFM, or in USX, its XML form: verses, headings and introductions, without notes or markers."""

import io
import re
from collections.abc import Iterator
from typing import Any

import regex
from usfmtc import USX

from morphkey.corpus.collector import Collector
from morphkey.corpus.document import Document
from morphkey.corpus.limits import MAX_VERSE_CHARACTERS

_NOT_TEXT = {"book", "note", "figure", "ref", "periph"}
# Running heads, remarks, references, verse and chapter labels, and pronunciations.
_NOT_TEXT_STYLE = re.compile(r"h\d?|toca?\d?|ide|rem|sts|usfm|restore|[ms]?r|rq|ior|xt|v[ap]|c[ap]|fm|pro|cat")
# Poetry and lists break a sentence into lines, so these start no new passage.
_CONTINUES = re.compile(r"q[rcm]?\d?|lim?\d?|b|nb|m|mi|pm\w?")
# Where a note was. It often stands in place of the space between two words.
_GAP = "\0"
_GAP_BETWEEN_WORDS = regex.compile(r"(?<=[^\s\0\p{Ps}\p{Pi}¿¡-])\0+(?=[\p{L}\p{Ps}\p{Pi}¿¡]|'\p{L})")
_BLOCKS = {"para", "cell", "verse", "chapter"}
# A heading may be of any level, and many translations part their chunks with \s5, but the parser knows only four.
_DEEP_HEADING = re.compile(r"\\s[5-9]\b")
# The parser's time grows with the square of what it is given, so it gets a few verses at a time.
_BATCH_CHARACTERS = 8000
_BATCH_START = re.compile(r"\\(?:[cvp]|ip|id)\s")


def read(document: Document, collector: Collector) -> None:
    text, start, lines_before = "\n".join(document.lines), 0, 0
    while start < len(text):
        following = _BATCH_START.search(text, start + _BATCH_CHARACTERS)
        batch = text[start : following.start() if following else len(text)]
        if len(batch) > _BATCH_CHARACTERS + MAX_VERSE_CHARACTERS:
            problem = f"A verse or paragraph after this line is over {MAX_VERSE_CHARACTERS:,} characters long."
            raise collector.error(problem, "Part it with \\p.", lines_before + 1)
        _add_passages(_parse(batch, collector, lines_before), collector, lines_before)
        start, lines_before = start + len(batch), lines_before + batch.count("\n")
    collector.report.format = "USFM"


def read_tree(root: Any, collector: Collector) -> None:
    collector.report.format = "USX"
    _add_passages(root, collector, 0)


def _parse(text: str, collector: Collector, lines_before: int) -> Any:
    try:
        parsed = USX.fromUsfm(io.StringIO(_DEEP_HEADING.sub(r"\\s4", text)))
    except Exception as error:  # The parser has no error class of its own for malformed input.
        problem = "A marker after this line is malformed, or markers are nested too deeply."
        raise collector.error(problem, "Run Paratext's marker check.", lines_before + 1) from error
    for message, place, *_ in parsed.errors or []:
        collector.note("marker", f"{message[:100]}.", "Check the marker.", lines_before + getattr(place, "l", 0) + 1)
    return parsed.getroot()


def _add_passages(root: Any, collector: Collector, lines_before: int) -> None:
    pieces: list[str] = []
    start = 1
    for piece in [*_pieces(root, collector, lines_before), 0]:
        if isinstance(piece, str):
            pieces.append(piece)
        else:
            collector.add_sentence(_GAP_BETWEEN_WORDS.sub(" ", "".join(pieces)).replace(_GAP, ""), lines_before + start)
            pieces, start = [], piece


def _pieces(root: Any, collector: Collector, lines_before: int) -> Iterator[str | int]:
    """The text in order, with a line number wherever a passage starts."""
    pending: list[tuple[Any, bool]] = [(root, False)]
    left_out = None
    while pending:
        element, is_end = pending.pop()
        if is_end:
            if element is left_out:
                left_out = None
                yield _GAP
            yield "" if left_out is not None else element.tail or ""
            continue
        style = element.get("style", "")
        # A note that is never closed seems to hold the verses after it.
        if element.tag == "verse" and left_out is not None:
            if left_out.tag == "note":
                line = lines_before + _line(left_out)
                collector.note("marker", "A note is not closed.", "End it with \\f* or \\x*.", line)
            left_out = None
        if left_out is None and (element.tag in _NOT_TEXT or _NOT_TEXT_STYLE.fullmatch(style)):
            left_out = element
        if left_out is None:
            if element.tag in _BLOCKS:
                yield " " if _CONTINUES.fullmatch(style) else _line(element)
            yield " " if element.tag == "optbreak" else element.text or ""
        pending.append((element, True))
        pending += [(child, False) for child in reversed(element)]


def _line(element: Any) -> int:
    """lxml counts lines from one, and the USFM parser from zero."""
    return getattr(element, "sourceline", None) or getattr(getattr(element, "pos", None), "l", 0) + 1
