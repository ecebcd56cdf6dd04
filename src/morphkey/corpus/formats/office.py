"""Word documents and Excel workbooks: zip archives, inflated no further than the limit."""

import io
import re
import zipfile
import zlib

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.limits import MAX_INFLATED_BYTES

_XML_PART = re.compile(r"\.(?:xml|rels)$", re.I)
_WORD_BODY = re.compile(r"word/document\d*\.xml")


def read(document: Document, collector: Collector) -> None:
    parts = xml_parts(document, collector)
    if body := next(filter(_WORD_BODY.fullmatch, parts), None):
        from morphkey.corpus.formats.word import read_body

        read_body(parts[body], collector)
    else:
        from morphkey.corpus.formats.workbook import read_workbook

        read_workbook(parts, collector)


def xml_parts(document: Document, collector: Collector) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(document.data)) as archive:
            if not any(_WORD_BODY.fullmatch(name) or name == "xl/workbook.xml" for name in archive.namelist()):
                remedy = "Unpack it, or save it as .docx, .xlsx or plain text."
                raise NotText("This is an archive, but not a Word or Excel file.", remedy, document.name)
            members = [member for member in archive.infolist() if _XML_PART.search(member.filename)]
            if sum(member.file_size for member in members) > MAX_INFLATED_BYTES:
                problem = f"This would unpack to over {MAX_INFLATED_BYTES // 10**6} MB."
                raise collector.error(problem, "Save its text as a plain file.")
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise zipfile.BadZipFile
            # Reading by size stops there even if the archive understates it.
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise collector.error("This archive is cut short, damaged or locked.", "Copy or save it again.") from error
