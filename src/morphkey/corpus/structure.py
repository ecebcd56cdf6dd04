"""Whether a file is plain text, which can be written back as it streams past, or needs its reader."""

import csv
import re
from pathlib import Path

from morphkey.corpus.decoding import peek
from morphkey.corpus.detection import has_markup
from morphkey.corpus.document import Document
from morphkey.corpus.formats.column_names import is_header
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Text

PACKED = (b"PK\x03", b"%PDF-", b"\xd0\xcf\x11")
_TABLES = (".csv", ".tsv", ".tab")
_FIELD = re.compile(r"^\\[A-Za-z_]\w*(?:\s|$)", re.M)


def is_structured(head: bytes, name: str, options: ReadOptions) -> bool:
    """`head` is as much of the file's start as has come. A table counts only if it has a header."""
    if head.startswith(PACKED) or options.picks or options.format not in ("", "text"):
        return True
    text = peek(head).replace("\0", "")
    if Path(name).suffix.lower() in _TABLES:
        first = text.splitlines()[:1]
        return any(is_header(row) for sign in ",;\t" for row in csv.reader(first, delimiter=sign) if len(row) > 1)
    # A line may well begin with a backslash, but a file of fields has several.
    return (not text.lstrip().startswith("\\") or len(_FIELD.findall(text)) > 1) and has_markup(
        Document(Text(text, name))
    )
