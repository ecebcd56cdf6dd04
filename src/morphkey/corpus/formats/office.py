"""Word documents and Excel workbooks: zip archives, inflated no further than the limit."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.limits import MAX_FILE_BYTES

_XML_PART = re.compile(r"\.(?:xml|rels)$", re.I)
_WORD_BODY = re.compile(r"word/document\d*\.xml")


def read(document: Document, collector: Collector) -> None:
    parts = xml_parts(document, collector)
    if body := next(filter(_WORD_BODY.fullmatch, parts), None):
        from morphkey.corpus.formats.word import read_body

        read_body(parts[body], parts.get("word/styles.xml"), collector)
    else:
        from morphkey.corpus.formats.workbook import read_workbook

        read_workbook(parts, collector)


def xml_parts(document: Document, collector: Collector) -> dict[str, bytes]:
    def choose(names: list[str]) -> list[str]:
        if not any(_WORD_BODY.fullmatch(name) or name == "xl/workbook.xml" for name in names):
            remedy = "Unpack it, or save it as .docx, .xlsx or plain text."
            raise NotText("This is an archive, but not a Word or Excel file.", remedy, document.name)
        return list(filter(_XML_PART.search, names))

    return unpack(document, choose, collector)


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
