"""Telling a file's format from its content, and handing the file to that format's reader."""

import re
from importlib import import_module

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.sources import Data

_UNREADABLE_BYTES = {
    b"%PDF-": ("a PDF file", "Copy its text into a Word or plain text file, and check the letters."),
    b"{\\rtf": ("an RTF file", "Save it as .docx or as plain text."),
    b"\xd0\xcf\x11\xe0": ("an old or locked Word or Excel file", "Save it as .docx or .xlsx, without a password."),
    b"\x1f\x8b\x08": ("a compressed file", "Unpack it first."),
}
_UNREADABLE_TEXT = {
    r"(?is)\s*+(?=<).*<(?:!DOCTYPE\s+html|html|/head)[\s>]": ("a web page", "Save it as plain text."),
    r"\s*@(?:UTF8|Begin)\s": ("a CHAT transcript", "Import it into ELAN, and save it there."),
    r"version https://git-lfs\.": ("Git's pointer to a large file", "Download the file itself, with git lfs pull."),
    r'\s*File type = "oo': ("a Praat file", "Import it into ELAN, and save it there."),
}
# These begin XML even if it is cut short. Other XML is known by its last tag.
_XML = re.compile(
    r"\s*<(?:\?xml|!--|!DOCTYPE|(?:document|interlinear-text|lift|ANNOTATION_DOCUMENT|cesDoc|usx)[\s>])", re.I
)
_FIRST_TAG = re.compile(r"\s*<([\w:.-]+)[\s>]")
_JSON = re.compile(r"""\s*(?://.*\s+)*+(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,\s*")""")
_MARKER = re.compile(r"^[ \t]*\\([^\s\\]+)", re.M)
_USFM_BOOK = re.compile(r"\s*\\id +[0-9A-Z][0-9A-Z][0-9A-Z]\b")
_USFM_VERSE = re.compile(r"\\[cv] +[0-9]")
_CONLLU_WORD = re.compile(r"^ *1(?:-[0-9]+)?(?:\t[^\t\n]*){9}", re.M)
_CONLLU_COMMENT = re.compile(r"^ *# *(?:sent_id|text) *=", re.M)
_INTERLINEAR_MARKERS = {"_sh", "tx", "mb", "t", "ge", "lx"}
_SNIFFED_CHARACTERS = 100_000


def read_document(document: Document, collector: Collector) -> None:
    import_module(f"morphkey.corpus.formats.{_reader_name(document)}").read(document, collector)


def has_markup(document: Document) -> bool:
    return _reader_name(document) != "plain"


def _reader_name(document: Document) -> str:
    if isinstance(document.source, Data):
        return "data"
    if document.is_archive:
        return "office"
    _refuse_unreadable(document)
    if _XML.match(document.head) or _is_one_element(document.text):
        return "markup"
    start = document.text[:_SNIFFED_CHARACTERS]
    if _JSON.match(start):
        if "cldf.clld.org" in start:
            return "cldf"
        raise _unreadable("JSON", "Save its text as a plain file.", document)
    markers = _MARKER.findall(start)
    if markers and (
        _MARKER.match(start.lstrip()) or len(markers) > 0.3 * len(list(filter(str.strip, start.split("\n"))))
    ):
        is_usfm = _USFM_BOOK.match(start) or _USFM_VERSE.search(start)
        return "usfm" if is_usfm and not _INTERLINEAR_MARKERS.intersection(markers) else "toolbox"
    word = _CONLLU_WORD.search(start)
    return "treebank" if _CONLLU_COMMENT.search(start) or (word and "\t_" in word[0]) else "plain"


def _refuse_unreadable(document: Document) -> None:
    for signature, (kind, remedy) in _UNREADABLE_BYTES.items():
        if document.data.startswith(signature):
            raise _unreadable(kind, remedy, document)
    for pattern, (kind, remedy) in _UNREADABLE_TEXT.items():
        if re.match(pattern, document.head):
            raise _unreadable(kind, remedy, document)


def _unreadable(kind: str, remedy: str, document: Document) -> NotText:
    return NotText(f"This is {kind}, which morphkey does not read.", remedy, document.name)


def _is_one_element(text: str) -> bool:
    if not (first := _FIRST_TAG.match(text)):
        return False
    _, closing, rest = text.partition(f"</{first[1]}>")
    return bool(closing) and not rest.strip()
