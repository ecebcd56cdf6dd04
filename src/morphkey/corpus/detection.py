"""Telling a file's format from its content, and handing the file to that format's reader."""

import re
from pkgutil import resolve_name

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.formats import READERS
from morphkey.corpus.sources import Data

_SIGNATURES = {b"PK\x03\x04": "zip", b"%PDF-": "pdf", b"\xd0\xcf\x11\xe0": "xls"}
_UNREADABLE = {
    r"\{\\rtf": ("This is an RTF file, which morphkey does not read.", "Save it as .docx or as plain text."),
    r"\x1f\ufffd\x08": ("This is a compressed file.", "Unpack it first."),
    r"\s*@(?:UTF8|Begin)\s": ("This is a CHAT transcript.", "Import it into ELAN, and save it there."),
    r'\s*File type = "oo': ("This is a Praat file.", "Import it into ELAN, and save it there."),
    r"version https://git-lfs\.": ("This is only Git's pointer to a large file.", "Download the file itself."),
}
_HEADS = {
    r"(?is)\s*+(?=<).*<(?:!DOCTYPE\s+html|html|/head|body)[\s>]|\s*<(?:p|div|h[1-6]|table|ul|article)[\s>].*</": "html",
    r"\s*dictionary=\S.*\s+word=|\s*word=[^,\n]+,f=\d": "combined",
    r"\s*\d+ *\r?\n(?:.*\n){0,20}?\S*[^\W\d]/\w+\s": "hunspell",
    r"\s*---\r?\n[\w-]+:|(?:.*\n)*?!\[.*\]\(": "markdown",
}
_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".xhtml": "html"}
# These begin XML even if it is cut short. Other XML is known by its last tag.
_XML = re.compile(
    r"\s*<(?:\?xml|!--|!DOCTYPE|(?:document|interlinear-text|lift|ANNOTATION_DOCUMENT|cesDoc|usx)[\s>])", re.I
)
_HTML_TAG = re.compile(r"<(?:!DOCTYPE\s+)?html[\s>]", re.I)
_FIRST_TAG = re.compile(r"\s*<(?!doc )([\w:.-]+)[\s>]")
_JSON = re.compile(r"""\s*(?://.*\s+)*+(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,\s*")""")
_MARKER = re.compile(r"^[ \t]*\\([^\s\\]+)", re.M)
_USFM_BOOK = re.compile(r"\s*\\id +[0-9A-Z][0-9A-Z][0-9A-Z]\b")
_USFM_VERSE = re.compile(r"\\[cv] +[0-9]")
_CONLLU_WORD = re.compile(r"^ *1(?:-[0-9]+)?(?:\t[^\t\n]*){9}", re.M)
_CONLLU_COMMENT = re.compile(r"^ *# *(?:sent_id|text) *=", re.M)
_INTERLINEAR_MARKERS = {"_sh", "tx", "mb", "t", "ge", "lx"}
_SNIFFED_CHARACTERS = 100_000


def read_document(document: Document, collector: Collector) -> None:
    if isinstance(document.source, Data):
        reader = "data:read"
    else:
        # Any other file that has no markup is lines or rows, which its reader tells apart.
        reader = READERS.get(document.options.format or _guess(document), "plain:read")
    resolve_name(f"morphkey.corpus.formats.{reader}")(document, collector)


def has_markup(document: Document) -> bool:
    return _guess(document) in READERS


def _guess(document: Document) -> str:
    if document.is_prose:
        return _by_markers(document.text[:_SNIFFED_CHARACTERS])
    for signature, name in _SIGNATURES.items():
        if document.data.startswith(signature):
            return name
    for pattern, (problem, remedy) in _UNREADABLE.items():
        if re.match(pattern, document.head):
            raise NotText(problem, remedy, document.name)
    if document.suffix in _SUFFIXES or document.suffix == ".dic":
        return _SUFFIXES.get(document.suffix, "hunspell")
    is_xml = bool(_XML.match(document.head))
    for pattern, name in _HEADS.items():
        if re.match(pattern, document.head) and (not is_xml or _HTML_TAG.search(document.head)):
            return name
    return "xml" if is_xml or _is_one_element(document.text) else _by_markers(document.text[:_SNIFFED_CHARACTERS])


def _by_markers(start: str) -> str:
    if _JSON.match(start):
        return "cldf" if "cldf.clld.org" in start else "json"
    markers = _MARKER.findall(start)
    if markers and (
        _MARKER.match(start.lstrip()) or len(markers) > 0.3 * len(list(filter(str.strip, start.split("\n"))))
    ):
        is_usfm = _USFM_BOOK.match(start) or _USFM_VERSE.search(start)
        return "usfm" if is_usfm and not _INTERLINEAR_MARKERS.intersection(markers) else "toolbox"
    word = _CONLLU_WORD.search(start)
    return "conllu" if _CONLLU_COMMENT.search(start) or (word and "\t_" in word[0]) else ""


def _is_one_element(text: str) -> bool:
    if not (first := _FIRST_TAG.match(text)):
        return False
    _, closing, rest = text.partition(f"</{first[1]}>")
    return bool(closing) and not rest.strip()
