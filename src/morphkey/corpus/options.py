"""What users can tell the readers."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.corpus.formats import OTHER_NAMES, READERS
from morphkey.corpus.limits import ANY_JOB, TextLimit
from morphkey.corpus.sources import Source, Sources, as_sources

if TYPE_CHECKING:
    from morphkey.text.transliteration import Transliteration

NO_MORPHS = "none"
"""Given as the morph tier, it says that a file has none."""
DOUBTFUL_LINES = ("garbled", "unbroken", "foreign", "repeated")


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """How to read one file, or the files of one folder. A field that is left out is the ReadOptions' own."""

    encoding: str = ""
    format: str = ""
    tiers: Sequence[str] = ()
    morph_tiers: Sequence[str] = ()
    languages: Sequence[str] = ()

    def __post_init__(self) -> None:
        _list_lone_names(self)
        _name_format(self)

    @property
    def picks(self) -> list[str]:
        """The names that the file is expected to have."""
        return _picks(self)


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8"
    """The encoding of text files that have no byte-order mark. A UTF-8 file that it would garble is refused."""
    letters: str = ""
    """Symbols to treat as letters, whatever the corpus suggests."""
    not_letters: str = ""
    """Symbols never to treat as letters."""
    replacements: Sources = None
    """Tables of wrong spellings, each with the right one."""
    stand_ins: Sources = field(default=None, kw_only=True)
    """Tables of what people may type, each with the letters that it stands for."""
    tiers: Sequence[str] = ()
    """The ELAN tiers, Toolbox markers or table columns that hold the text."""
    morph_tiers: Sequence[str] = ()
    """Those that hold the morphs."""
    languages: Sequence[str] = ()
    """The writing systems or languages to read from files that have several."""
    format: str = field(default="", kw_only=True)
    """The name of the files' format, in place of a guess."""
    write_as: "Source | Transliteration | None" = field(default=None, kw_only=True)
    """The script to bring all text into: iu-Cans, iu-Latn, crk-Cans, crk-Latn, or a table from one to another."""
    leave_out: Sequence[str] = field(default=(), kw_only=True)
    """The kinds of DOUBTFUL_LINES that no job learns from."""
    dropped_lines: Sequence[str] = field(default=(), kw_only=True)
    """The digests of single lines that no job learns from."""
    kept_lines: Sequence[str] = field(default=(), kw_only=True)
    """Those of lines that stay, whatever `leave_out` says."""
    per_file: Mapping[StrPath, FileOptions] = field(default_factory=dict)
    """Options that reach only one file or folder. A file's own come before its folder's."""
    limit: TextLimit = field(default=ANY_JOB, kw_only=True)
    """Reading stops with an error once the files give more text."""

    def __post_init__(self) -> None:
        _list_lone_names(self)
        _name_format(self)

    def for_file(self, place: Path | None) -> "ReadOptions":
        """The options in force for the file whose real path is `place`."""
        chosen = self
        for each in (*reversed(place.parents), place) if place and self.per_file else ():
            chosen = chosen.overruled_by(self.own_options(each))
        return chosen

    def overruled_by(self, other: "ReadOptions | FileOptions") -> "ReadOptions":
        """These options, but for those that the other does not leave at their defaults."""
        defaults = vars(type(other)())
        chosen = {name: value for name, usual in defaults.items() if (value := getattr(other, name)) != usual}
        return replace(self, **chosen) if chosen else self

    def overall(self) -> "ReadOptions":
        """Without what picks among a file's tiers, for reading something other than the job's texts."""
        return replace(self, format="", tiers=(), morph_tiers=(), languages=())

    def own_options(self, place: Path | None) -> FileOptions:
        return self._by_place.get(place, FileOptions())

    @cached_property
    def _by_place(self) -> dict[Path | None, FileOptions]:
        return {Path(os.path.realpath(path)): options for path, options in self.per_file.items()}

    @property
    def picks(self) -> list[str]:
        """The names that the files are expected to have."""
        return _picks(self)

    @property
    def reads_morphs(self) -> bool:
        return NO_MORPHS not in self.morph_tiers

    @property
    def inputs(self) -> Sources:
        table = self.write_as if isinstance(self.write_as, str | os.PathLike) else ""
        tables = [table] if os.path.isfile(table) else []  # noqa: PTH113 (Path raises on a very long name)
        return [*as_sources(self.replacements), *as_sources(self.stand_ins), *tables]

    def writing_as(self, script: Source | None) -> "ReadOptions":
        return replace(self, write_as=script) if script else self


def _picks(options: FileOptions | ReadOptions) -> list[str]:
    return [*options.tiers, *(name for name in options.morph_tiers if name != NO_MORPHS), *options.languages]


def _list_lone_names(options: FileOptions | ReadOptions) -> None:
    """One name need not come in a list. Tuples make equal options compare as equal."""
    for name in ("tiers", "morph_tiers", "languages"):
        value = getattr(options, name) or ()
        object.__setattr__(options, name, (value,) if isinstance(value, str) else tuple(value))


def _name_format(options: FileOptions | ReadOptions) -> None:
    name = options.format.lower().lstrip(".")
    if name and (name := OTHER_NAMES.get(name, name)) not in READERS:
        raise InputError(f"There is no format called {options.format!r}.", f"Choose {', '.join(READERS)}.")
    object.__setattr__(options, "format", name)
