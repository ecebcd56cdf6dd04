"""Cutting and labelling the words of a text of any size, as it streams past."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress, silent
from morphkey.corpus.decoding import decode_stream
from morphkey.corpus.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Source, Text
from morphkey.corpus.structure import PACKED, is_structured
from morphkey.model import Model, as_model
from morphkey.segment.interlinear import Labelled, as_flextext, in_glossed_style, in_sigmorphon_style
from morphkey.segment.styles import MARKS, WRITERS, Placed
from morphkey.text.labels import Labelling
from morphkey.text.segmentation import Segmentation

_CHUNK_SIZE, _BATCH_LINES = 1 << 16, 500
STYLES = (*WRITERS, "sigmorphon", "glossed", "flextext")
_REMEMBERED_LETTERS = 500_000
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def segment_text(
    model: Model | StrPath,
    source: Source | io.BufferedIOBase | Iterable[str],
    *,
    style: str = "marks",
    encoding: str = "utf-8",
    reading: ReadOptions | None = None,
    language: str = "und",
    gloss_language: str = "en",
    progress: Progress = silent,
) -> Iterator[str]:
    """Yield the text of a file, a `Text` or a binary stream with its cuts or labels written in, piece by piece.

    In the styles marks, @@, paper and json, the joined pieces differ from the text only by the marks: line ends and a
    byte-order mark stay as they were. The styles sigmorphon, glossed and flextext give underlying forms and glosses,
    and the last names the two languages. Given lines, as a list or an open file, it yields one piece for each. Of a
    structured file, such as FLEx's, it takes the sentences that `reading` finds.
    """
    if style not in STYLES:
        raise InputError(f"There is no style {style!r}.", f"Choose {', '.join(STYLES)}.")
    model, reading = as_model(model), reading or ReadOptions()
    reading = reading if encoding == "utf-8" else replace(reading, encoding=encoding)
    needs_lines = style not in (*MARKS, "paper")
    if isinstance(source, str | os.PathLike | Text | io.BufferedIOBase):
        name, pieces = _open(source, reading, progress)
        batches: Iterable[list[str]] = ([text] for text in _between_words(pieces, needs_lines, name))
    else:
        name, batches = "The list", _in_batches(source)
    if style in WRITERS:
        yield from _with_cuts(model, batches, style, name)
        return
    if style != "sigmorphon" and not (model.has_labels and model.labeller.has_glosses):
        remedy = "Give `morphkey train-segmenter` glossed text as gold, or a dictionary. A keyboard's model has none."
        warn(Finding("no glosses", "This model knows no glosses, so each is marked as unknown.", remedy))
    label = model.labelling()
    texts = (text for batch in batches for text in _labelled(model, label, batch))
    if style == "flextext":
        yield from as_flextext(texts, Path(name).stem, language, gloss_language)
    else:
        yield from map(in_sigmorphon_style if style == "sigmorphon" else in_glossed_style, texts)


def _in_batches(lines: Iterable[str]) -> Iterator[list[str]]:
    """Words are cut much faster many at a time."""
    remaining = iter(lines)
    while batch := list(islice(remaining, _BATCH_LINES)):
        if not all(isinstance(line, str) for line in batch):
            raise InputError("Only text can be cut.", "Give a path, a Text, or lines as strings.")
        yield batch


def _with_cuts(model: Model, batches: Iterable[list[str]], style: str, name: str) -> Iterator[str]:
    cutter, mark = _Cutter(model), MARKS.get(style)
    label = model.labelling(confidence=True) if style == "json" and model.has_labels else None
    for batch in batches:
        if len(batch) > 1:
            cutter.place("\n".join(batch))
        labelled = _labelled(model, label, batch) if label else None
        for text in batch:
            if mark and mark in text:
                problem, mark = f"This holds {mark.strip()} itself.", None
                styles = (Change("style", "paper"), Change("style", "json"))
                warn(Finding("mark", problem, "Another style tells it from the cuts.", name, changes=styles))
            yield WRITERS[style](cutter.place(text)._replace(analyses=next(labelled).words if labelled else ()))


def _labelled(model: Model, label: Labelling, texts: Sequence[str]) -> Iterator[Labelled]:
    """Each is of whole lines."""
    parted = list(map(model.orthography.words_and_gaps, texts))
    words, gaps = list[str](), [""]
    for own_words, (first_gap, *own_gaps) in parted:
        words += own_words
        gaps[-1] += "\n" + first_gap
        gaps += own_gaps
    analyses = iter(label(words, gaps))
    return (Labelled(list(islice(analyses, len(words))), gaps) for words, gaps in parted)


class _Cutter:
    """Remembers recent words, since running text repeats most of its own."""

    def __init__(self, model: Model) -> None:
        self.model, self.letters = model, 0
        self.known: dict[str, Segmentation] = {}

    def place(self, text: str) -> Placed:
        if self.letters > _REMEMBERED_LETTERS:
            self.known, self.letters = {}, 0
        spans = [found.span() for found in self.model.orthography.find_words(text)]
        words = [text[start:end] for start, end in spans]
        new = [word for word in dict.fromkeys(words) if word not in self.known]
        self.known.update(zip(new, self.model.segment_words(new), strict=True))
        self.letters += sum(map(len, new))
        return Placed(text, spans, [self.known[word] for word in words])


def _open(source: Source | io.BufferedIOBase, reading: ReadOptions, progress: Progress) -> tuple[str, Iterator[str]]:
    """Plain text streams past. A structured file or a folder is read whole, and gives its sentences."""
    if isinstance(source, Text):
        name, content = source.name, source.content
        if is_structured(content[:_CHUNK_SIZE].encode(errors="replace"), name, reading):
            return name, _sentences(source, reading, may_be_plain=True)
        return name, (content[start : start + _CHUNK_SIZE] for start in range(0, len(content), _CHUNK_SIZE))
    if isinstance(source, str | os.PathLike):
        name, chunks = os.fspath(source), _file_chunks(Path(source), progress)
        if os.path.isdir(source):  # noqa: PTH112 (Path raises on a very long name)
            return name, _sentences(source, reading, may_be_plain=False)
        reading = reading.for_file(Path(os.path.realpath(source)))
    else:
        # read1 returns what has come so far, so a program that sends one line gets its answer at once.
        name, chunks = "The input", iter(partial(source.read1, _CHUNK_SIZE), b"")
    head = b""
    while len(head) < len(codecs.BOM_UTF8) and (chunk := next(chunks, b"")):
        head += chunk
    pieces = _decode(head, chunks, name, reading.encoding)
    if not is_structured(head, name, reading):
        return name, pieces
    if not (isinstance(source, str | os.PathLike) and Path(source).is_file()):
        source = Text(_whole(pieces, name), name)
    return name, _sentences(source, reading, may_be_plain=not head.startswith(PACKED))


def _whole(pieces: Iterable[str], name: str) -> str:
    whole = io.StringIO()
    for piece in pieces:
        if whole.write(piece) and whole.tell() > MAX_FILE_BYTES:
            raise InputError(f"This is over {MAX_FILE_BYTES // 10**6} MB.", "Use a part of it.", name)
    return whole.getvalue()


def _sentences(source: Source, reading: ReadOptions, may_be_plain: bool) -> Iterator[str]:
    from morphkey.corpus.reading import log_findings, read_as_written

    is_guess = may_be_plain and not (reading.format or reading.picks or reading.write_as)
    remedy, as_text = ("If it is plain text, say so.", (Change("format", "text"),)) if is_guess else ("", ())
    try:
        corpus = read_as_written(source, options=reading)
    except InputError as error:
        if not error.changes:
            error.remedy, error.changes = f"{error.remedy} {remedy}".strip(), as_text
        raise
    log_findings(corpus.files)
    problem = "Only the sentences that were read from this are written, one a line."
    warn(Finding("structured", problem, remedy, corpus.source, changes=as_text))
    return ("".join(batch) for batch in _in_batches(f"{passage.text}\n" for passage in corpus.passages()))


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


def _decode(head: bytes, chunks: Iterator[bytes], name: str, encoding: str) -> Iterator[str]:
    """Decoding drops a byte-order mark, so put it back."""
    if head.startswith(PACKED):
        problem = "This is an office document, a PDF file or an archive, which cannot be read from a pipe."
        raise InputError(problem, "Name the file instead.", name)
    if head.startswith(_BYTE_ORDER_MARKS):
        yield "\ufeff"
    yield from decode_stream(chain([head], chunks), name, encoding)


def _between_words(pieces: Iterable[str], needs_lines: bool, name: str) -> Iterator[str]:
    """The same text, parted only after a line end or else a space, and never inside a CRLF."""
    pending, line, separators = "", 1, "\n\r" if needs_lines else "\n\r \t"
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
