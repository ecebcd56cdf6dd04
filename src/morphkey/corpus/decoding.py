"""From bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator

import webencodings

from morphkey.base.errors import Change, InputError

HEAD_BYTES = 8192

_LINE_END = re.compile(r"\r\n?|\n")
COMMON_ENCODINGS = ("windows-1252", "windows-1251", "macintosh")


class NotText(InputError):
    """A file of a kind that holds nothing to read. In a folder, it is passed over."""


def decode(data: bytes, source: str, encoding: str = "utf-8") -> str:
    """A byte-order mark overrules `encoding`, and is dropped. Line ends stay as they are."""
    try:
        text, _ = webencodings.decode(data, _find_encoding(encoding), errors="strict")
    except UnicodeDecodeError as error:
        raise _undecodable(error, source, encoding) from None
    _refuse_binary(text, source)
    return text


def decode_stream(chunks: Iterable[bytes], source: str, encoding: str = "utf-8") -> Iterator[str]:
    """`decode` for a stream: text comes as soon as its bytes have, in pieces that need not end with a line."""
    lines_before = 0
    try:
        for text in webencodings.iter_decode(chunks, _find_encoding(encoding), errors="strict")[0]:
            _refuse_binary(text, source, lines_before)
            lines_before += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        raise _undecodable(error, source, encoding, lines_before) from None


def is_utf8(data: bytes) -> bool:
    """Or whether it says what else it is."""
    try:
        decode(data, "")
    except InputError:
        return False
    return True


def peek(data: bytes) -> str:
    """The start of a file, legible enough to tell its format whatever its encoding."""
    return webencodings.decode(data[:HEAD_BYTES], "utf-8", errors="replace")[0]


def _find_encoding(name: str) -> webencodings.Encoding:
    try:
        # Python knows some spellings, such as latin-1, that the web does not.
        if found := webencodings.lookup(name) or webencodings.lookup(codecs.lookup(name).name):
            return found
    except (LookupError, ValueError):
        pass
    raise InputError(f"The encoding {name!r} is unknown.", "Try windows-1252, windows-1251, macintosh or utf-16le.")


def _undecodable(error: UnicodeDecodeError, source: str, encoding: str, lines_before: int = 0) -> InputError:
    before = error.object[: error.start].decode(error.encoding, errors="replace")
    line = lines_before + len(_LINE_END.findall(before)) + 1
    if "\0" in before or (error.encoding == "utf-8" and b"\0" in error.object):
        return _binary(source, line)
    start = max(error.start - 20, error.object.rfind(b"\n", 0, error.start) + 1)
    around = error.object[start : error.start + 20].partition(b"\n")[0]
    # The user chooses an encoding by how these bytes look in it.
    changes = [Change("encoding", name, _printable(around.decode(name, "replace"))) for name in COMMON_ENCODINGS]
    problem = f"This is not valid {encoding} text (byte 0x{error.object[error.start]:02X}), or is cut short."
    return InputError(problem, "Save it as UTF-8, or name its encoding.", source, line, changes)


def _printable(text: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def _refuse_binary(text: str, source: str, lines_before: int = 0) -> None:
    if (offset := text.find("\0")) >= 0:
        raise _binary(source, lines_before + text.count("\n", 0, offset) + 1)


def _binary(source: str, line: int) -> NotText:
    remedy = "Save it as UTF-8 text, or, if it is UTF-16 without a byte-order mark, name its encoding."
    problem = "This looks like a binary file, not text: it holds a zero byte."
    return NotText(problem, remedy, source, line, [Change("encoding", "utf-16le")])
