"""Scripture in USFM, or in USX, its XML form: verses, headings and introductions, without notes or markers."""

import io
import re
from collections.abc import Iterator
from typing import Any

from usfmtc import USX

from morphkey.corpus.collector import Collector
from morphkey.corpus.document import Document

_NOT_TEXT = {"book", "note", "figure", "ref", "periph"}
# Running heads, remarks, references, verse and chapter labels, and pronunciations.
_NOT_TEXT_STYLE = re.compile(r"h\d?|toca?\d?|ide|rem|sts|usfm|restore|[ms]?r|rq|ior|xt|v[ap]|c[ap]|fm|pro|cat")
# Poetry and lists break a sentence into lines, so only these start a new passage.
_CONTINUES = re.compile(r"q[rcm]?\d?|lim?\d?|b|nb|m|mi|pm\w?")
_BLOCKS = {"para", "cell", "verse", "chapter"}


def read(document: Document, collector: Collector) -> None:
    try:
        parsed = USX.fromUsfm(io.StringIO("\n".join(document.lines)))
        root = parsed.getroot()
    except Exception as error:  # The parser has no error class of its own for malformed input.
        remedy = "Run Paratext's marker check on it."
        raise collector.error("This USFM is malformed, or its markers are nested too deeply.", remedy) from error
    for message, place, *_ in parsed.errors or []:
        collector.note("marker", f"{message[:100]}.", "Check the marker.", place.l + 1 if place else None)
    read_tree(root, collector)
    collector.report.format = "USFM"


def read_tree(root: Any, collector: Collector) -> None:
    collector.report.format = "USX"
    pieces: list[str] = []
    start = 1
    for piece in [*_pieces(root, collector), 0]:
        if isinstance(piece, str):
            pieces.append(piece)
        else:
            collector.add_sentence("".join(pieces), start)
            pieces, start = [], piece


def _pieces(root: Any, collector: Collector) -> Iterator[str | int]:
    """The text in order, with a line number wherever a passage starts."""
    pending: list[tuple[Any, bool]] = [(root, False)]
    # A note that is never closed seems to hold the verses after it.
    open_note = None
    while pending:
        element, is_end = pending.pop()
        if is_end:
            open_note = None if element is open_note else open_note
            yield "" if open_note is not None else element.tail or ""
            continue
        style = element.get("style", "")
        if element.tag == "verse" and open_note is not None:
            if open_note.tag == "note":
                collector.note("marker", "A note is not closed.", "End it with \\f* or \\x*.", _line(open_note))
            open_note = None
        if open_note is None and (element.tag in _NOT_TEXT or _NOT_TEXT_STYLE.fullmatch(style)):
            open_note = element
        if open_note is None:
            if element.tag in _BLOCKS:
                yield " " if _CONTINUES.fullmatch(style) else _line(element)
            yield " " if element.tag == "optbreak" else element.text or ""
        pending.append((element, True))
        pending += [(child, False) for child in reversed(element)]


def _line(element: Any) -> int:
    """lxml counts lines from one, and the USFM parser from zero."""
    return getattr(element, "sourceline", None) or getattr(getattr(element, "pos", None), "l", 0) + 1
