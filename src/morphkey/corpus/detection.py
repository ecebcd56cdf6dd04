"""Telling a file's format from its content, and handing the file to that format's reader."""

import re
from importlib import import_module

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document

_UNREADABLE = {
    b"%PDF-": ("a PDF file", "Copy its text into a Word or plain text file, and check the letters."),
    b"{\\rtf": ("an RTF file", "Save it as .docx or as plain text."),
    b"\xd0\xcf\x11\xe0": ("an old or locked Word or Excel file", "Save it as .docx or .xlsx, without a password."),
    b"\x1f\x8b\x08": ("a compressed file", "Unpack it first."),
}
_XML = re.compile(
    r"\s*<(?:\?xml|!--|!DOCTYPE|(?:document|interlinear-text|lift|ANNOTATION_DOCUMENT|cesDoc|usx|html)[\s>])", re.I
)
_HTML = re.compile(r"\s*<(?:!DOCTYPE\s+)?html", re.I)
_JSON = re.compile(r"""\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:""")
_MARKER = re.compile(r"^[ \t]*\\([^\s\\]+)", re.M)
_USFM_BOOK = re.compile(r"\s*\\id +[0-9A-Z][0-9A-Z][0-9A-Z]\b")
_USFM_VERSE = re.compile(r"\\[cv] +[0-9]")
_CONLLU_WORD = re.compile(r"^ *1(?:-[0-9]+)?(?:\t[^\t\n]*){9}", re.M)
_CONLLU_COMMENT = re.compile(r"^ *# *(?:sent_id|text) *=", re.M)
_INTERLINEAR_MARKERS = {"_sh", "tx", "mb", "t", "ge", "lx"}
_SNIFFED_CHARACTERS = 100_000


def read_document(document: Document, collector: Collector) -> None:
    import_module(f"morphkey.corpus.formats.{_reader_name(document)}").read(document, collector)


def _reader_name(document: Document) -> str:
    if document.is_archive:
        return "office"
    for signature, (kind, remedy) in _UNREADABLE.items():
        if document.data.startswith(signature):
            raise NotText(f"This is {kind}, which morphkey does not read.", remedy, document.name)
    if _HTML.match(document.head):
        raise NotText("This is a web page, which morphkey does not read.", "Save it as plain text.", document.name)
    if _XML.match(document.head):
        return "markup"
    start = document.text[:_SNIFFED_CHARACTERS]
    if _JSON.match(start):
        if "cldf.clld.org" in start:
            return "cldf"
        raise NotText("This is JSON, which morphkey does not read.", "Save its text as a plain file.", document.name)
    markers = _MARKER.findall(start)
    if markers and (
        _MARKER.match(start.lstrip()) or len(markers) > 0.3 * len(list(filter(str.strip, start.split("\n"))))
    ):
        is_usfm = _USFM_BOOK.match(start) or _USFM_VERSE.search(start)
        return "usfm" if is_usfm and not _INTERLINEAR_MARKERS.intersection(markers) else "toolbox"
    word = _CONLLU_WORD.search(start)
    return "treebank" if _CONLLU_COMMENT.search(start) or (word and "\t_" in word[0]) else "plain"
