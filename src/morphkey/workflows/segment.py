"""Cutting the words of a text of any size, as it streams past."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress, silent
from morphkey.corpus.decoding import decode_stream
from morphkey.corpus.limits import MAX_LINE_CHARACTERS
from morphkey.corpus.sources import Source, Text
from morphkey.model import Model, as_model
from morphkey.segment.styles import MARKS, WRITERS, Placed
from morphkey.text.segmentation import Segmentation

_CHUNK_SIZE, _BATCH_LINES = 1 << 16, 500
_REMEMBERED_LETTERS = 500_000
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def segment_text(
    model: Model | StrPath,
    source: Source | io.BufferedIOBase | Iterable[str],
    *,
    style: str = "marks",
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Iterator[str]:
    """Yield the text of a file, a `Text` or a binary stream with its cuts written in, piece by piece.

    `style` is marks, @@, paper or json. Joined, the pieces differ from the text only by the marks: line ends and a
    byte-order mark stay as they were. Given lines, as a list or an open file, it yields one piece for each.
    """
    if style not in WRITERS:
        raise InputError(f"There is no style {style!r}.", f"Choose {', '.join(WRITERS)}.")
    cutter, mark = _Cutter(as_model(model)), MARKS.get(style)
    if isinstance(source, str | os.PathLike | Text | io.BufferedIOBase):
        name, pieces = _open(source, encoding, progress)
        texts = _between_words(pieces, "\n\r" if style == "json" else "\n\r \t", name)
    else:
        name, texts = "The list", cutter.ahead_of(source)
    for text in texts:
        if mark and mark in text:
            problem, mark = f"This holds {mark.strip()} itself.", None
            styles = (Change("style", "paper"), Change("style", "json"))
            warn(Finding("mark", problem, "Another style tells it from the cuts.", name, changes=styles))
        yield WRITERS[style](cutter.place(text))


class _Cutter:
    """Remembers recent words, since running text repeats most of its own."""

    def __init__(self, model: Model) -> None:
        self.model, self.letters = model, 0
        self.known: dict[str, Segmentation] = {}

    def ahead_of(self, lines: Iterable[str]) -> Iterator[str]:
        """The same lines, whose words are cut many at a time before they are asked for."""
        remaining = iter(lines)
        while batch := list(islice(remaining, _BATCH_LINES)):
            if not all(isinstance(line, str) for line in batch):
                raise InputError("Only text can be cut.", "Give a path, a Text, or lines as strings.")
            self.place("\n".join(batch))
            yield from batch

    def place(self, text: str) -> Placed:
        if self.letters > _REMEMBERED_LETTERS:
            self.known, self.letters = {}, 0
        spans = [found.span() for found in self.model.orthography.find_words(text)]
        words = [text[start:end] for start, end in spans]
        new = [word for word in dict.fromkeys(words) if word not in self.known]
        self.known.update(zip(new, self.model.segment_words(new), strict=True))
        self.letters += sum(map(len, new))
        return Placed(text, spans, [self.known[word] for word in words])


def _open(source: Source | io.BufferedIOBase, encoding: str, progress: Progress) -> tuple[str, Iterator[str]]:
    if isinstance(source, Text):
        starts = range(0, len(source.content), _CHUNK_SIZE)
        return source.name, (source.content[start : start + _CHUNK_SIZE] for start in starts)
    if isinstance(source, str | os.PathLike):
        name, chunks = os.fspath(source), _file_chunks(Path(source), progress)
    else:
        # read1 returns what has come so far, so a program that sends one line gets its answer at once.
        name, chunks = "The input", iter(partial(source.read1, _CHUNK_SIZE), b"")
    return name, _decode(chunks, name, encoding)


def _file_chunks(path: Path, progress: Progress) -> Iterator[bytes]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"This cannot be read: {error.strerror}.", "Name one text file.", path) from None
    with file:
        size, done = os.fstat(file.fileno()).st_size, 0
        while chunk := file.read1(_CHUNK_SIZE):
            progress("Cutting words", done := done + len(chunk), size or None)
            yield chunk


def _decode(chunks: Iterator[bytes], name: str, encoding: str) -> Iterator[str]:
    """Decoding drops a byte-order mark, so put it back."""
    head = b""
    while len(head) < len(codecs.BOM_UTF8) and (chunk := next(chunks, b"")):
        head += chunk
    if head.startswith(b"PK\x03"):
        problem = "This is a Word or Excel file or another archive, and only plain text can be written back with cuts."
        raise InputError(problem, "Save it as plain text, or get its text with `morphkey convert`.", name)
    if head.startswith(_BYTE_ORDER_MARKS):
        yield "\ufeff"
    yield from decode_stream(chain([head], chunks), name, encoding)


def _between_words(pieces: Iterable[str], separators: str, name: str) -> Iterator[str]:
    """The same text, parted only after one of `separators`, and never inside a CRLF."""
    pending, line = "", 1
    for piece in pieces:
        text = pending + piece
        stop = 1 + max(text.rfind(sign, max(0, len(pending) - 1), len(text) - (sign == "\r")) for sign in separators)
        pending = text[stop:]
        if stop:
            yield text[:stop]
        line += text.count("\n", 0, stop)
        if len(pending) > MAX_LINE_CHARACTERS:
            problem = f"This line runs for over {MAX_LINE_CHARACTERS:,} characters without a break."
            raise InputError(problem, "Put each paragraph on a line of its own.", name, line)
    if pending:
        yield pending
