"""The files that a folder gives, and those among them that are no texts."""

import os
import re
import stat
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.corpus.decoding import HEAD_BYTES, peek
from morphkey.corpus.limits import MAX_FILES
from morphkey.corpus.sources import PROJECT_FILE as PROJECT_FILE

# History and Citation are titles of texts too, so they count only in the capitals of a program's own notes.
_ACCESSORY = re.compile(
    r"(?:readme|licen[cs]e|copying|changelog|contributing)(?:\..*)?|(?-i:HISTORY|CITATION)(?:\.md|\.rst)?|thumbs\.db|"
    r".*\.(?:wav|opus|webp|vcf|mp[34g]|m4[av]|ogg|flac|mov|avi|mkv|webm|wma|mts|jpe?g|png|gif|tiff?|svg|bmp|ttf|otf|woff2?|"
    r"pfsx|eaf\.[0-9]+|typ|lng|prj|ldml|vrs|sty|ssf|id|lds|kp[sj]|km[pnx]|aff|fwdata|morphkey|"
    r"bak|log|ini|cfg|cff|ya?ml|toml|bib|css|js|ts|py|sh|pl|r|tex|exe)",
    re.I,
)


def is_accessory(name: str) -> bool:
    """Whether a file's name shows it to be a recording, a setting or a note that lies beside the texts."""
    return bool(_ACCESSORY.fullmatch(Path(name).name))


def is_project(folder: Path) -> bool:
    return os.path.isfile(folder / PROJECT_FILE)  # noqa: PTH113 (Path raises on a very long name)


def files_under(folder: Path) -> list[Path]:
    """The files of a folder and of its folders, by name, without the hidden ones.

    A folder that is not entered stands in the list itself, so that it is reported and costs no other file: one that
    cannot be opened, a link, or a project, which holds texts that were set aside.
    """
    paths = list(islice(_walk(folder), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise InputError(f"This folder holds over {MAX_FILES:,} files.", "Give the folder of the texts.", folder)
    return paths


def companions(path: Path) -> list[Path]:
    """The other files that are read when this one is: a Hunspell dictionary's rules, or a CLDF dataset's tables."""
    if path.suffix.lower() == ".dic":
        return [path.with_suffix(".aff")]
    return sorted(filter(_is_table, path.parent.iterdir())) if is_cldf_metadata(path) else []


def _walk(folder: Path) -> Iterator[Path]:
    try:
        paths = sorted(filter(_is_visible, folder.iterdir()), key=lambda path: path.name)
        folders = [path for path in paths if path.is_dir()]
        files = [path for path in paths if path.is_file() or not path.exists()]
    except OSError:
        yield folder
        return
    # A CLDF dataset's metadata names the tables to read. The others list languages, sources and the like.
    yield from (any(map(_is_table, files)) and list(filter(is_cldf_metadata, files))) or files
    for inner in folders:
        yield from [inner] if inner.is_symlink() or is_project(inner) else _walk(inner)


def _is_table(path: Path) -> bool:
    return path.name.endswith((".csv", ".csv.zip"))


def is_cldf_metadata(path: Path) -> bool:
    if not path.name.endswith("metadata.json"):
        return False
    try:
        with path.open("rb") as file:
            return "cldf.clld.org" in peek(file.read(HEAD_BYTES))
    except OSError:
        return False


def _is_visible(path: Path) -> bool:
    """Office locks a document with a file named ~$…, editors keep backups as …~, and macOS adds a folder to zips.

    Windows hides files by an attribute, and keeps what was deleted from a drive in a folder on it.
    """
    if path.name.upper().startswith((".", "~$", "__MACOSX", "$RECYCLE.BIN")) or path.name.endswith("~"):
        return False
    return not getattr(path.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
