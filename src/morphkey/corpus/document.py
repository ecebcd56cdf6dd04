"""One file, or one text in memory, as bytes, text or lines."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.files import patiently
from morphkey.base.kinds import Kind, kind_of
from morphkey.corpus.decoding import decode, peek
from morphkey.corpus.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Source, Sources, Text, as_sources

_FENCE = re.compile(r"```\w* *")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_ACCESSORY = re.compile(
    r"(?:readme|licen[cs]e|copying|changelog|history|contributing|citation)(?:\..*)?|thumbs\.db|.*\.(?:"
    r"wav|mp[34g]|m4[av]|ogg|flac|mov|avi|mkv|webm|wma|mts|jpe?g|png|gif|tiff?|svg|bmp|ttf|otf|woff2?|"
    r"pfsx|eaf\.[0-9]+|typ|lng|prj|ldml|vrs|sty|ssf|id|lds|kp[sj]|km[pnx]|morphkey|"
    r"bak|log|ini|cfg|ya?ml|toml|bib|css|js|ts|py|sh|pl|r|tex|exe)",
    re.I,
)


class Document:
    def __init__(self, source: Source, options: ReadOptions | None = None, in_folder: bool = False) -> None:
        """Without `options` it is a file that has to be UTF-8, so no remedy offers another encoding."""
        self.source, self.in_folder, self._has_options = source, in_folder, bool(options)
        self.place = None if isinstance(source, Text) else Path(os.path.realpath(source))
        """The same for every name of one file."""
        self.name = source.name if isinstance(source, Text) else os.fspath(source)
        self.options = (options or ReadOptions()).for_file(self.place)
        self.suffix = Path(self.name).suffix.lower()

    @property
    def is_accessory(self) -> bool:
        """Whether it came with a folder, and is a recording, a setting or a note that lies beside the texts."""
        return self.in_folder and bool(_ACCESSORY.fullmatch(Path(self.name).name))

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
            with patiently(lambda: path.open("rb")) as file:
                # A pipe has no size, so it is read in blocks until it ends or passes the limit.
                size, blocks = os.fstat(file.fileno()).st_size, []
                taken = 0
                while max(size, taken) <= MAX_FILE_BYTES and (block := file.read(max(size, 1 << 20))):
                    blocks.append(block)
                    taken += len(block)
        except FileNotFoundError:
            raise InputError("There is no such file.", _likely_name(path), self.name) from None
        except OSError as error:
            raise InputError(f"This cannot be read: {error.strerror}.", "Check the file.", self.name) from None
        if max(size, taken) > MAX_FILE_BYTES:
            raise InputError(f"This file is over {MAX_FILE_BYTES // 10**6} MB.", "Use a part of it.", self.name)
        return b"".join(blocks)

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
            error.changes = tuple(each._replace(file=self.name) for each in error.changes if self._has_options)
            raise
        if not declared_encoding:
            self._keep_utf8(encoding, text)
        return text

    def _keep_utf8(self, encoding: str, text: str) -> None:
        """An encoding that was given for many files must not garble one of them that is UTF-8."""
        if encoding == "utf-8" or self.options.own_options(self.place).encoding:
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
        """With "\\n" for every line end, and without what joining files or saving a terminal's output leaves inside."""
        text = _COLOUR_CODE.sub("", self.decoded())
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")

    @cached_property
    def lines(self) -> list[str]:
        lines = self.text.split("\n")
        if "```" in self.text:
            # The fence around what was copied from a chat or a README.
            lines = ["" if _FENCE.fullmatch(line) else line for line in lines]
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
        paths = _files_under(Path(source))
        if not paths:
            raise InputError("This folder holds no files.", "Check the name.", source)
        yield from (Document(path, options, in_folder=True) for path in paths)


def _likely_name(missing: Path) -> str:
    """Windows hides the ends of names, so stories.txt may really be stories.txt.txt or stories.docx."""
    names = sorted(path.name for path in missing.parent.glob("*"))
    found = [name for name in names if name.lower().startswith(f"{missing.stem.lower()}.")]
    found = get_close_matches(missing.name, found or names, n=1, cutoff=0 if found else 0.85)
    return f"Did you mean {found[0]}?" if found else "Check the name."


def _files_under(folder: Path) -> list[Path]:
    paths = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_is_visible, folders))
        # A CLDF dataset's metadata names the one table to read. The others list languages, sources and the like.
        if any(name.endswith((".csv", ".csv.zip")) for name in names):
            names = [name for name in names if _is_cldf_metadata(Path(parent, name))] or names
        paths += [Path(parent, name) for name in sorted(filter(_is_visible, names))]
    return [path for path in paths if path.is_file()]


def _is_cldf_metadata(path: Path) -> bool:
    return path.name.endswith("metadata.json") and path.is_file() and "cldf.clld.org" in Document(path).head


def _is_visible(name: str) -> bool:
    """Office locks a document with a file named ~$…, editors keep backups as …~, and macOS adds a folder to zips."""
    return not name.startswith((".", "~$", "__MACOSX")) and not name.endswith("~")
