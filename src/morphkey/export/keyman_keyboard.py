"""Reading a Keyman keyboard that a community already has. Nothing in it is run."""

import configparser
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from morphkey.base.errors import InputError
from morphkey.export.keyman_listing import LONGEST_NAME
from morphkey.export.language import are_akin, language_tag, likely_script

_LARGEST_MANIFEST_BYTES = 2_000_000
_LARGEST_CONTENTS_MEGABYTES = 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, OverflowError)
_FEW_LANGUAGES = 8
"""A keyboard with more serves a whole script or region, and a dictionary must not claim all their tags."""
_REMEDY = "Give the .kmp file of a keyboard, as its page on keyman.com offers it."


class TheirKeyboard(NamedTuple):
    name: str
    languages: dict[str, str]
    """Each tag, with the name that the package gives it."""
    is_for_computers: bool

    def tags_for(self, wanted: list[str], script: str | None) -> list[str]:
        """Those of its tags that a dictionary in this script takes, given the tags that its project has."""
        fitting = [tag for tag in self.languages if not script or likely_script(tag) in (None, script)]
        # Its own maker knows better than the registry which script a tag is written in.
        fitting = fitting or list(self.languages)
        akin = [tag for tag in fitting if any(are_akin(tag, each) for each in wanted)]
        return akin or (fitting if len(self.languages) <= _FEW_LANGUAGES else [])


def read_keyboard(path: Path) -> TheirKeyboard:
    contents = read_manifest(path)
    if "keyboards" not in contents and "lexicalModels" in contents:
        raise InputError("This is a Keyman dictionary, not a keyboard.", _REMEDY, path.name)
    languages, name = {}, path.stem
    try:
        for keyboard in reversed(contents.get("keyboards", ())):
            name = str(keyboard.get("name") or name)
        for language in (each for keyboard in contents.get("keyboards", ()) for each in keyboard.get("languages", ())):
            # Old keyboards may have a tag that was never registered, which no dictionary can take.
            with suppress(InputError):
                languages[language_tag(language["id"])] = str(language.get("name", ""))[:LONGEST_NAME]
    except (KeyError, TypeError, AttributeError):
        raise InputError("This package's list of contents is damaged.", _REMEDY, path.name) from None
    if not languages:
        raise InputError(
            "This keyboard names no language, so a dictionary cannot be matched to it.", _REMEDY, path.name
        )
    with _opened(path) as archive:
        kinds = {Path(file).suffix.lower() for file in archive.namelist()}
    if ".js" not in kinds:
        remedy = "Ask its maker for an edition for phones, or go on with the keys that morphkey makes."
        raise InputError("This keyboard has no keys for phones, and only phones show suggestions.", remedy, path.name)
    return TheirKeyboard(name[:LONGEST_NAME], languages, ".kmx" in kinds)


def check_whole(path: Path) -> None:
    """Read every file in a package, since one that was damaged on its way here would fail on each phone."""
    with _opened(path) as archive:
        if sum(each.file_size for each in archive.infolist()) > _LARGEST_CONTENTS_MEGABYTES * 1_000_000:
            raise InputError(f"This package holds over {_LARGEST_CONTENTS_MEGABYTES} MB.", _REMEDY, path.name)
        if archive.testzip() is not None:
            raise zipfile.BadZipFile


def read_manifest(path: Path) -> dict[str, Any]:
    """A package's kmp.json, or the same from the kmp.inf that older packages have alone."""
    with _opened(path) as archive:
        names = {name.lower(): name for name in archive.namelist()}
        is_old = "kmp.json" not in names
        with archive.open(names["kmp.inf" if is_old else "kmp.json"]) as file:
            text, _ = webencodings.decode(file.read(_LARGEST_MANIFEST_BYTES), "windows-1252" if is_old else "utf-8")
        return _from_ini(text) if is_old else dict(json.loads(text))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except FileNotFoundError:
        raise InputError("This file is missing.", "Add it again, or stop using it under Keys.", path.name) from None
    except PermissionError:
        raise
    except (*_DAMAGE, configparser.Error, KeyError, ValueError, TypeError, RuntimeError):
        raise InputError("This is not a Keyman package, or it is damaged.", _REMEDY, path.name) from None


def _from_ini(text: str) -> dict[str, Any]:
    """Each keyboard is a section, with lines such as Language0=quc,K'iche'."""
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True, delimiters=["="])
    parser.read_string(text)
    keyboards = []
    for section in (parser[name] for name in parser.sections() if name.lower().startswith("keyboard")):
        lines = ((value or "").partition(",") for key, value in section.items() if key.startswith("language"))
        keyboards.append(
            {"name": section.get("name"), "languages": [{"id": tag, "name": name} for tag, _, name in lines]}
        )
    return {"keyboards": keyboards}
