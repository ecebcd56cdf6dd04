"""The kinds of file that morphkey writes, and how it knows one again."""

import hashlib
import os
import re
from contextlib import suppress
from enum import Enum
from pathlib import Path

from morphkey.base.files import StrPath

WORD_LIST_COMMENT = "# A word list exported by morphkey"
REVIEW_SHEET_NAME = "Words to check"
REVIEW_COMMENT = b"morphkey review sheet"
"""The comment of the workbook's zip archive. A program that saves the workbook drops it."""

_HEAD_BYTES, _TAIL_BYTES = 4096, 64
_PAGE = rb"<!doctype html>.*default-src 'none'.*<title>"
_SHEET = rb"\xef\xbb\xbf"


class Kind(Enum):
    """Each has a name for messages, a signature that its first and last bytes match, and whether people edit it."""

    MODEL = "model", rb'.{8}\{"__metadata__":\{"morphkey"', False
    REPORT = "build report", _PAGE + rb"Your keyboard model<", False
    COMPARISON = "comparison page", _PAGE + rb"Segmenters compared<", False
    KEYBOARD_PAGE = "keyboard page", rb"<!doctype html>.*default-src &#39;none&#39;; script-src &#39;sha256-", False
    GUIDE = "guide to installing", rb'\s*<!doctype html>.{0,300}<meta name="generator" content="morphkey guide">', False
    # The archive opens with its manifest, dated 1 January 1980.
    KEYMAN_PACKAGE = "Keyman package", rb"PK\x03\x04.{6}\x00\x00\x21\x00.{16}kmp\.json", False
    JAVASCRIPT = "JavaScript module", rb"var morphkey = ", False
    LEARNED = "file of learned words", rb'\{"morphkey learned":', False
    WORD_LIST = (
        "word list",
        rb"%b|dictionary=(?:morphkey-|main:[^\n]*,date=0,version=18\n)" % WORD_LIST_COMMENT.encode(),
        True,
    )
    LEXICON = "lexicon", _SHEET + rb'"morph","role","words","occurrences","seed","examples"\r\n', True
    REVIEW = "review sheet", _SHEET + rb'"word","morphs","count","example"\r\n|PK.*%b\Z' % REVIEW_COMMENT, True
    TRIAL_SHEET = "trial sheet", _SHEET + rb'"participant","run","condition","turn",', True
    NEVER_LIST = "never list", rb"(?:\xef\xbb\xbf)?# morphkey: never suggest these", True
    STUDY = (
        "study result",
        _PAGE + rb"Morphs or statistical pieces|model,(?:fold|percent),(?:word_perplexity|cpc),"
        rb"|## Table 1: Sizes of the data\n|% Needs \\usepackage\{booktabs,graphicx\}, and XeLaTeX",
        True,
    )
    # These have no room for a signature, so only their receipts tell them from the user's own files.
    KEYMAN_SOURCE = "Keyman source file", None, True
    TOKENIZER = "tokenizer file", None, True
    LABELS = "labels file", None, True
    SEGMENTED = "segmented text", None, True
    CONVERTED = "converted text", None, True
    EXAMPLE = "sample corpus", None, True

    def __init__(self, noun: str, signature: bytes | None, is_editable: bool) -> None:
        self.noun, self.signature, self.is_editable = noun, signature, is_editable

    @property
    def is_derived(self) -> bool:
        """Whether it only repeats a corpus or guesses about it, so that nothing must be learned from it."""
        return self not in (Kind.NEVER_LIST, Kind.CONVERTED, Kind.EXAMPLE)


def kind_of(path: StrPath) -> Kind | None:
    """What morphkey wrote this file as. None if it did not write it, or if somebody has edited it since."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            written_as, _, digest = _read_receipt(path).partition(" ")
            if digest and digest == hashlib.file_digest(file, "sha256").hexdigest():
                return Kind.__members__.get(written_as)
            file.seek(0)
            ends = file.read(_HEAD_BYTES)
            file.seek(max(len(ends), os.fstat(file.fileno()).st_size - _TAIL_BYTES))
            ends += file.read()
    except OSError:
        return None
    found = next((kind for kind in Kind if kind.signature and re.match(kind.signature, ends, re.DOTALL)), None)
    return None if found and found.name == written_as else found


def keep_receipt(path: StrPath, kind: Kind, data: bytes) -> None:
    """Note the checksum of a file that people edit. Without a receipt, its signature alone decides."""
    if kind.is_editable:
        with suppress(OSError):
            (receipt := _receipt_of(path)).parent.mkdir(0o700, parents=True, exist_ok=True)
            receipt.write_text(f"{kind.name} {hashlib.sha256(data).hexdigest()}", "ascii")


def has_receipt(path: StrPath) -> bool:
    return bool(_read_receipt(path))


def _read_receipt(path: StrPath) -> str:
    try:
        return _receipt_of(path).read_text("ascii", errors="replace")
    except OSError:
        return ""


def _receipt_of(path: StrPath) -> Path:
    from platformdirs import user_cache_path

    place = os.fsencode(os.path.normcase(os.path.realpath(path)))
    cache = os.environ.get("MORPHKEY_CACHE") or user_cache_path("morphkey", appauthor=False)
    return Path(cache) / "receipts" / hashlib.sha256(place).hexdigest()
