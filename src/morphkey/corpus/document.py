"""One file, or one text in memory, as bytes, text or lines."""

import os
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.files import patiently
from morphkey.base.kinds import Kind, kind_of
from morphkey.corpus.decoding import HEAD_BYTES, NotText, decode, peek
from morphkey.corpus.folders import files_under, is_accessory, is_project
from morphkey.corpus.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Source, Sources, Text, as_sources

# It stands around what was copied from a chat or a README.
_FENCE = re.compile(r"^```\w* *$", re.M)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")


_PACKED = (".docx", ".xlsx", ".odt", ".ods", ".xls", ".pdf")


class Document:
    def __init__(self, source: Source, options: ReadOptions | None = None, in_folder: bool = False) -> None:
        """Without `options` it is a file that has to be UTF-8, so no remedy offers another encoding."""
        self.source, self.in_folder, self._job_options = source, in_folder, options
        self.place = None if isinstance(source, Text) else Path(os.path.realpath(source))
        """The same for every name of one file."""
        self.identity: object = self.place or source
        self.name = source.name if isinstance(source, Text) else os.fspath(source)
        self.options = (options or ReadOptions()).for_file(self.place)
        self.suffix, self.is_prose = Path(self.name).suffix.lower(), False

    @classmethod
    def of_prose(cls, lines: Iterable[str], name: str) -> "Document":
        """The text that was taken out of a document. It is not of that document's format again."""
        prose = cls(Text("\n".join(lines), name))
        prose.suffix, prose.is_prose = "", True
        return prose

    @property
    def is_accessory(self) -> bool:
        return self.in_folder and is_accessory(self.name)

    @property
    def written_as(self) -> Kind | None:
        """What morphkey wrote it as, if it came with a folder. One that is named is read whatever it is."""
        return None if isinstance(self.source, Text) or not self.in_folder else kind_of(self.source)

    @cached_property
    def data(self) -> bytes:
        if isinstance(self.source, Text):
            # The mark keeps an encoding that is meant for files from being applied to this.
            return self.source.content.removeprefix("\ufeff").encode("utf-8-sig", errors="surrogatepass")
        path = Path(self.source)
        try:
            if self.in_folder and not os.path.isfile(path):  # noqa: PTH113 (Path raises on a very long name)
                raise self._not_a_file(path)
            with patiently(lambda: path.open("rb")) as file:
                # A pipe has no size, so it is read until it ends or passes the limit.
                size = path.stat().st_size if path.is_file() else MAX_FILE_BYTES
                data = file.read(HEAD_BYTES if size > MAX_FILE_BYTES else size + 1)
        except FileNotFoundError:
            raise InputError("There is no such file.", _likely_name(path), self.name) from None
        except OSError as error:
            raise _unreadable(error, self.name) from None
        if max(size, len(data)) > MAX_FILE_BYTES:
            # A recording or a backup of any size may lie beside the texts.
            refusal = NotText if "\0" in peek(data) and self.suffix not in _PACKED else InputError
            raise refusal(f"This file is over {MAX_FILE_BYTES // 10**6} MB.", "Use a part of it.", self.name)
        return data

    def release(self) -> None:
        """Let go of all but the head, once the file is parsed."""
        for name in ("data", "text", "lines"):
            vars(self).pop(name, None)

    def _not_a_file(self, path: Path) -> InputError:
        if is_project(path):
            return NotText("This is another project.", "Merge its answers, and add its texts one by one.", self.name)
        if path.is_symlink():
            return NotText("This is a link to a folder, or to nothing.", "Copy the files themselves.", self.name)
        list(path.iterdir())  # This raises what keeps the folder shut.
        return InputError("This folder cannot be opened.", "Ask its owner for a copy.", self.name)

    @property
    def is_archive(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @cached_property
    def head(self) -> str:
        return peek(self.data)

    def decoded(self, declared_encoding: str | None = None) -> str:
        encoding = declared_encoding or self.options.encoding
        try:
            text = decode(self.data, self.name, encoding)
        except InputError as error:
            error.changes = tuple(each._replace(file=self.name) for each in error.changes if self._job_options)
            raise
        if not declared_encoding:
            self._keep_utf8(encoding, text)
        return text

    def decoded_as_declared(self, declaration: re.Pattern[str]) -> str:
        """A file that was saved again keeps its old declaration, so one that names Unicode decides nothing."""
        declared = declaration.search(self.head)
        is_named = self._job_options and self._job_options.own_options(self.place).encoding
        is_legacy = declared and not declared[1].lower().startswith("utf")
        return self.decoded(declared[1] if declared and is_legacy and not is_named else None)

    def _keep_utf8(self, encoding: str, text: str) -> None:
        """An encoding that was given for many files must not garble one of them that is UTF-8."""
        if encoding == "utf-8" or (self._job_options and self._job_options.own_options(self.place).encoding):
            return
        try:
            as_utf8 = decode(self.data, self.name)
        except InputError:
            return
        if as_utf8 != text:
            problem = f"This file is UTF-8, and reading it as {encoding} would garble it."
            remedy = "Give that encoding for the one file that needs it, or give this file its own."
            raise InputError(problem, remedy, self.name, changes=[Change("encoding", "utf-8", file=self.name)])

    @cached_property
    def text(self) -> str:
        """With "\\n" for every line end, and without what joining files or copying from a screen leaves inside."""
        text = _COLOUR_CODE.sub("", self.decoded())
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")
        return _FENCE.sub("", text) if "```" in text else text

    @cached_property
    def lines(self) -> list[str]:
        lines = self.text.split("\n")
        if len(longest := max(lines, key=len)) > MAX_LINE_CHARACTERS:
            problem = f"This line is over {MAX_LINE_CHARACTERS:,} characters long."
            raise InputError(problem, "Put each paragraph on a line of its own.", self.name, lines.index(longest) + 1)
        return lines


def read_text(source: Source) -> str:
    """The text of any small file that users write, with "\\n" for every line end."""
    return Document(source).text


def open_documents(sources: Sources, options: ReadOptions | None = None) -> Iterator[Document]:
    """Each source in turn. A folder gives its files and those of its folders, by name, without the hidden ones."""
    for source in as_sources(sources):
        if isinstance(source, Text) or not os.path.isdir(source):  # noqa: PTH112 (Path raises on a very long name)
            yield Document(source, options)
            continue
        if not (paths := files_under(Path(source))):
            raise InputError("This folder holds no files.", "Check the name.", source)
        yield from (Document(path, options, in_folder=True) for path in paths)


def _likely_name(missing: Path) -> str:
    """Windows hides the ends of names, so stories.txt may really be stories.txt.txt or stories.docx."""
    names = sorted(path.name for path in missing.parent.glob("*"))
    found = [name for name in names if name.lower().startswith(f"{missing.stem.lower()}.")]
    found = get_close_matches(missing.name, found or names, n=1, cutoff=0 if found else 0.85)
    return f"Did you mean {found[0]}?" if found else "Check the name."


def _unreadable(error: OSError, source: str) -> InputError:
    is_denied = isinstance(error, PermissionError)
    remedy = "Close it if another program has it open, or ask its owner for a copy." if is_denied else "Check the name."
    return InputError(f"This cannot be read: {error.strerror}.", remedy, source)
