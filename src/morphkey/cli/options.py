"""Arguments and options that several commands share."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_origin

from cyclopts import Parameter, Token
from cyclopts.validators import Number

from morphkey.base import outputs
from morphkey.base.errors import Change, InputError
from morphkey.cli.display import quoted
from morphkey.corpus.formats import READERS
from morphkey.corpus.options import DOUBTFUL_LINES, FileOptions, ReadOptions
from morphkey.segment.settings import MethodOptions

# The options that are not their Python setting's name with hyphens.
_OPTIONS = {
    "tiers": "tier",
    "morph_tiers": "morph-tier",
    "languages": "writing-system",
    "file_format": "format",
    "host": "mirror",
    "recipe": "set",
    "baselines": "baseline",
    "each": "sentences",
}
_SINGLE = ("encoding", "format")
"""The reading options of which a file has only one."""


def as_option(change: Change) -> str:
    """A remedy's setting, as it would be typed."""
    name = "--" + _OPTIONS.get(change.setting, change.setting.replace("_", "-"))
    if isinstance(change.value, tuple):
        return f"{name} with the row: {' '.join(change.value)}"
    if change.value is None or isinstance(change.value, bool):
        return name
    return f"{name} {quoted(f'{change.file}={change.value}' if change.file else change.value)}"


def argument(metavar: str, help: str, **more: Any) -> Parameter:
    return Parameter(metavar, help=help, **more)


def option(metavar: str, help: str, least: float | None = None, most: float | None = None, **more: Any) -> Parameter:
    return Parameter(metavar=metavar, help=help, validator=() if least is None else Number(gte=least, lte=most), **more)


def output(metavar: str, help: str) -> Parameter:
    return option(metavar, help, name=("--output", "-o"))


def flag(name: str, help: str) -> Parameter:
    return Parameter(name, help=help, show_default=False)


def text(metavar: str, help: str, **more: Any) -> Parameter:
    """An option whose value is words or signs, not a path."""
    return option(metavar, help, converter=as_typed, allow_leading_hyphen=True, **more)


def as_typed(hint: Any, tokens: Sequence[Token]) -> str | list[str]:
    """In an ASCII locale, Python leaves the UTF-8 of arguments undecoded."""
    values = [token.value.encode(errors="surrogateescape").decode(errors="replace") for token in tokens]
    return values if get_origin(hint) is list else values[-1]


File = Annotated[Path, argument("FILE", "Texts, word lists, or folders of them.")]
ModelFile = Annotated[Path, argument("MODEL", "A model file.")]
Output = Annotated[Path, output("FILE", "The file to write.")]
OutputOrScreen = Annotated[Path | None, output("FILE", "A file to write in UTF-8, instead of standard output.")]
Gold = Annotated[list[Path] | None, option("FILE", "Words or sentences cut into morphs. May be repeated.")]
Affixes = Annotated[list[Path] | None, option("FILE", "Known prefixes, stems and suffixes. May be repeated.")]
Private = Annotated[list[Path] | None, option("FILE", "A text of which nothing rare is stored, as is so of any chat.")]
Public = Annotated[list[Path] | None, option("FILE", "A chat that may be published.")]
Seed = Annotated[int, option("N", "The same seed gives the same result.", least=0)]
Overwrite = Annotated[
    bool, flag("--overwrite", "Replace the file even if morphkey did not write it, or it has been edited.")
]
AsJson = Annotated[bool, flag("--json", "Print JSON, for programs.")]
METHOD_HELP = "auto, adaptor, crf, nms, ncrf, morfessor, bpe, unigram or wordpiece."


def write_result(file: outputs.Output | None, pieces: Iterable[str]) -> None:
    """To the file if there is one, since `>` in Windows PowerShell garbles UTF-8."""
    if file:
        file.write("".join(pieces).encode())
    else:
        for piece in pieces:
            print(piece, end="", flush=True)


@Parameter(name="*", group="Reading files")
@dataclass(frozen=True, kw_only=True)
class FileReading:
    """The first five may be repeated, and given as FILE=NAME for one file or folder alone."""

    encoding: Annotated[list[str] | None, option("[FILE=]NAME", "The encoding of text files that are not UTF-8.")] = (
        None
    )
    format: Annotated[
        list[str] | None, option("[FILE=]NAME", f"The format, in place of a guess: {', '.join(READERS)}.")
    ] = None
    tiers: Annotated[
        list[str] | None, text("[FILE=]NAME", "The tier, marker, column or sheet with the text.", name="--tier")
    ] = None
    morph_tiers: Annotated[
        list[str] | None, text("[FILE=]NAME", "The tier, marker or column with the morphs.", name="--morph-tier")
    ] = None
    languages: Annotated[
        list[str] | None, text("[FILE=]NAME", "The writing system or language to read.", name="--writing-system")
    ] = None
    write_as: Annotated[
        str | None,
        option("SCRIPT", "Bring all text into iu-Cans, iu-Latn, crk-Cans or crk-Latn, or convert it by a table."),
    ] = None

    def chosen(self) -> ReadOptions:
        shared = {name: value for name, value in vars(self).items() if value is not None}
        # The options for all files are those of the file "".
        by_file: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for name in vars(FileOptions()):
            for given in shared.pop(name, ()):
                file, _, value = given.rpartition("=")
                if file and not os.path.exists(file):  # noqa: PTH110 (Path raises on a very long name)
                    if name in _SINGLE:
                        raise InputError("There is no such file.", f"Check the name before the = of --{name}.", file)
                    file, value = "", given
                own = by_file[os.path.realpath(file) if file else ""]
                own[name] = value if name in _SINGLE else [*own.get(name, ()), value]
        shared |= by_file.pop("", {})
        return ReadOptions(**shared, per_file={file: FileOptions(**own) for file, own in by_file.items()})


@dataclass(frozen=True, kw_only=True)
class Reading(FileReading):
    """For commands that also infer an orthography."""

    letters: Annotated[str | None, text("SIGNS", "Signs to treat as letters, whatever the corpus suggests.")] = None
    not_letters: Annotated[str | None, text("SIGNS", "Signs never to treat as letters.")] = None
    replacements: Annotated[
        list[Path] | None, option("FILE", "A table of wrong spellings, each with the right one.", alias="--replace")
    ] = None
    leave_out: Annotated[list[str] | None, option("KIND", f"Lines not to learn from: {', '.join(DOUBTFUL_LINES)}.")] = (
        None
    )
    stand_ins: Annotated[
        list[Path] | None, option("FILE", "A table of what people may type, each with the letter that it stands for.")
    ] = None


@Parameter(name="*", group="Segmenters")
@dataclass(frozen=True, kw_only=True)
class Segmenting(MethodOptions):
    """Each method declares its own."""
