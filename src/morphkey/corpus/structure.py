"""Whether a file is plain text, which can be written back as it streams past, or needs its reader."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from morphkey.corpus.decoding import peek
from morphkey.corpus.detection import has_markup
from morphkey.corpus.document import Document
from morphkey.corpus.formats.captions import are_captions
from morphkey.corpus.formats.column_names import is_header
from morphkey.corpus.formats.rows import HEADER_WITHIN
from morphkey.corpus.morphs import has_letters
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Text

PACKED = (b"PK\x03", b"%PDF-", b"\xd0\xcf\x11")
_TABLES = {".csv": ",;", ".tsv": "\t", ".tab": "\t"}
_FIELD = re.compile(r"^\\[A-Za-z_]\w*(?:\s|$)", re.M)


def is_structured(head: bytes, name: str, options: ReadOptions) -> bool:
    """`head` is as much of the file's start as has come."""
    if head.startswith(PACKED) or options.picks or options.write_as:
        return True
    if options.format:
        return options.format != "text"
    text = peek(head).replace("\0", "")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if are_captions(list(enumerate(lines))) or _is_table(lines[:HEADER_WITHIN], Path(name).suffix.lower()):
        return True
    # A line may well begin with a backslash, but a file of fields has several.
    is_lone_field = text.lstrip().startswith("\\") and len(_FIELD.findall(text)) < 2
    return not is_lone_field and has_markup(Document(Text(text, name)))


def _is_table(lines: Sequence[str], suffix: str) -> bool:
    """Prose has commas too, so it takes two of these: a table's name, a header, and even rows of several texts."""
    for delimiter in ",;\t":
        rows = list(csv.reader(lines, delimiter=delimiter))
        headers = [place for place, row in enumerate(rows) if len(row) > 1 and is_header(row)]
        if (headers and suffix in _TABLES) or (delimiter in _TABLES.get(suffix, "") and _are_even_texts(rows)):
            return True
        # A line of prose may pass for a header, so only tabs may have a title above theirs.
        if any(_are_even_texts(rows[place : place + 4]) for place in headers if not place or delimiter == "\t"):
            return True
    return False


def _are_even_texts(rows: Sequence[Sequence[str]]) -> bool:
    return len(rows) > 2 and all(len(row) == len(rows[0]) and sum(map(has_letters, row)) > 1 for row in rows)
