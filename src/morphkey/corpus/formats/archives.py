"""Zip archives, inflated no further than the limit: office files, Bloom's books and exported chats."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable

from morphkey.base.errors import InputError
from morphkey.corpus.collector import Collector
from morphkey.corpus.corpus import Corpus
from morphkey.corpus.decoding import NotText, decode
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document
from morphkey.corpus.limits import MAX_FILE_BYTES, MAX_FILES
from morphkey.corpus.sources import Text

_XML_PART = re.compile(r"\.(?:xml|rels)$", re.I)
_WORD_BODY = re.compile(r"word/document\d*\.xml")
_OFFICE_BODY = re.compile(rf"{_WORD_BODY.pattern}|xl/workbook\.xml|content\.xml")
_MAY_BE_CHAT = re.compile(r"(?!__MACOSX/).*\.(?:txt|jsonl?|csv|html?)", re.I)


def read(document: Document, collector: Collector) -> None:
    parts = unpack(document, _wanted, collector)
    if body := next(filter(_WORD_BODY.fullmatch, parts), None):
        from morphkey.corpus.formats.word import read_body

        read_body(parts[body], parts.get("word/styles.xml"), collector)
    elif "xl/workbook.xml" in parts:
        from morphkey.corpus.formats.workbook import read_workbook

        read_workbook(parts, collector)
    elif "content.xml" in parts:
        from morphkey.corpus.formats.markup import parse
        from morphkey.corpus.formats.open_document import read_tree

        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            raise collector.error("This archive is cut short, damaged or locked.", "Copy or save it again.")
        content, styles = (parts.get(name, b"<styles/>") for name in ("content.xml", "styles.xml"))
        read_tree(
            parse(decode(content, document.name), collector), collector, parse(decode(styles, document.name), collector)
        )
    elif b"bloom-page" in parts.get("index.htm", b""):
        from morphkey.corpus.formats.web_page import read_html

        read_html(decode(parts["index.htm"], document.name), collector)
    else:
        _read_chats(parts, collector)


def xml_parts(document: Document, collector: Collector) -> dict[str, bytes]:
    """Those of an Excel workbook."""
    if "xl/workbook.xml" not in (parts := unpack(document, _wanted, collector)):
        raise NotText("This is an archive, but not an Excel file.", "Save it as .xlsx or plain text.", document.name)
    return parts


def _wanted(names: list[str]) -> list[str]:
    is_office = any(map(_OFFICE_BODY.fullmatch, names))
    return sorted(filter(_XML_PART.search if is_office else _MAY_BE_CHAT.fullmatch, names))[:MAX_FILES]


def _read_chats(members: dict[str, bytes], collector: Collector) -> None:
    """Nothing else is read: it was attached to a message, or the archive is a backup of texts that have changed."""
    for name, data in members.items():
        own = Collector(collector.source, collector.purpose, collector.options, collector.place)
        own.language = collector.language
        try:
            read_document(Document(Text(decode(data, collector.source, collector.options.encoding), name)), own)
            own.go_on()
        except InputError as error:
            if own.report.is_chat:
                raise
            if len(members) == 1:
                raise NotText(error.problem, "Unpack it first.", collector.source) from error
        if own.report.is_chat:
            collector.container, collector.report.is_chat = "zipped chat", True
            collector.report.format = own.report.format
            collector.report.choices = list(dict.fromkeys(collector.report.choices + own.report.choices))
            collector.corpus = Corpus.joined([collector.corpus, own.corpus])
    if not collector.report.is_chat:
        raise NotText("This is an archive, but not a document or a chat.", "Unpack it first.", collector.source)


def unpack(document: Document, choose: Callable[[list[str]], list[str]], collector: Collector) -> dict[str, bytes]:
    """The members of a zip archive that `choose` takes from among all their names."""
    try:
        with zipfile.ZipFile(io.BytesIO(document.data)) as archive:
            members = list(map(archive.getinfo, choose(archive.namelist())))
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                problem = f"This would unpack to over {MAX_FILE_BYTES // 10**6} MB."
                raise collector.error(problem, "Save its text as a plain file.")
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise zipfile.BadZipFile
            # Reading by size stops there even if the archive understates it.
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise collector.error("This archive is cut short, damaged or locked.", "Copy or save it again.") from error
