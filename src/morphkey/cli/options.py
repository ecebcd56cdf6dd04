"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from morphkey.base.errors import InputError
from morphkey.base.files import check_writable, write_whole

if TYPE_CHECKING:
    from morphkey.corpus.reading import ReadOptions

Files = Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Texts, word lists, or folders of them.")]
ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A model file.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
OutputOrScreen = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="A file to write in UTF-8, instead of standard output."),
]
Gold = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Words or sentences cut into morphs. May be repeated.")
]
Affixes = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Known prefixes, stems and suffixes. May be repeated.")
]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same result.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
METHOD_HELP = "auto, adaptor, crf, nms, ncrf, morfessor, bpe, unigram or wordpiece."

Command = Callable[..., None]


def as_typed(value: Any) -> Any:
    """A callback for arguments that are text, not paths. In an ASCII locale, Python leaves their UTF-8 undecoded."""
    if isinstance(value, str):
        return value.encode(errors="surrogateescape").decode(errors="replace")
    return value and list(map(as_typed, value))


def check_output(output: Path, *inputs: object) -> None:
    """Refuse, before any work, an output that cannot be written or that would take the place of an input.

    Each of `inputs` is the value of an argument that may name files.
    """
    check_writable(output)
    given = (each for value in inputs for each in (value if isinstance(value, list | tuple) else [value]))
    read = (path for each in given if isinstance(each, str | Path) and (path := Path(each)).exists())
    if output.exists() and any(map(output.samefile, read)):
        raise InputError("This is one of the files to read.", "Give another name to write to.", output)


def write_result(output: Path | None, pieces: Iterable[str]) -> None:
    """To the file if there is one, since `>` in Windows PowerShell garbles UTF-8."""
    if output:
        write_whole(output, "".join(pieces).encode())
    else:
        for piece in pieces:
            print(piece, end="", flush=True)


def option_group(
    name: str, collect: Callable[..., Any], omit: Collection[str] = (), **renamed: str
) -> Callable[[Command], Command]:
    """Give a command the options of `collect`, some omitted or `renamed`, and pass it the result as `name`."""
    originals = inspect.signature(collect).parameters
    group = {
        key: parameter.replace(name=renamed.get(key, key)) for key, parameter in originals.items() if key not in omit
    }

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            collected = collect(**{key: given.pop(parameter.name) for key, parameter in group.items()})
            command(**given, **{name: collected})

        own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != name]
        parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *group.values())]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _reading(
    encoding: Annotated[
        str, typer.Option(metavar="NAME", help="The encoding of text files without a byte-order mark.")
    ] = "utf-8",
    letters: Annotated[
        str,
        typer.Option(
            metavar="SIGNS", callback=as_typed, help="Symbols to treat as letters, whatever the corpus suggests."
        ),
    ] = "",
    not_letters: Annotated[
        str, typer.Option(metavar="SIGNS", callback=as_typed, help="Symbols never to treat as letters.")
    ] = "",
    replacements: Annotated[
        list[Path] | None,
        typer.Option(
            "--replacements", "--replace", metavar="FILE", help="A table of wrong spellings, each with the right one."
        ),
    ] = None,
    tier: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", callback=as_typed, help="The tier, marker, column or sheet with the text. May be repeated."
        ),
    ] = None,
    morph_tier: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", callback=as_typed, help="The one with the morphs. May be repeated."),
    ] = None,
    writing_system: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", callback=as_typed, help="The writing system or language to read from files with several."
        ),
    ] = None,
) -> "ReadOptions":
    from morphkey.corpus.reading import ReadOptions

    return ReadOptions(encoding, letters, not_letters, replacements, tier or (), morph_tier or (), writing_system or ())


def _segmenter_settings(
    grammar: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FILE", help="adaptor: a built-in grammar's name, or a grammar file.")
    ] = None,
    sweeps: Annotated[int | None, typer.Option(min=1, metavar="N", help="adaptor: passes over the words.")] = None,
    chains: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="adaptor: independent runs to average.")
    ] = None,
    cascaded: Annotated[
        bool | None, typer.Option("--cascaded", help="adaptor: train again, with the commonest affixes found as seeds.")
    ] = None,
    min_letters: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="adaptor: learn from no shorter word.")
    ] = None,
    max_letters: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="adaptor: learn from no longer word.")
    ] = None,
    vocabulary_size: Annotated[
        int | None,
        typer.Option(min=1, max=1_000_000, metavar="N", help="bpe, unigram, wordpiece: how many subwords to keep."),
    ] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="nms, ncrf: default, paper-quc or paper-ckt.")
    ] = None,
    ensemble: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="nms, ncrf: how many networks to average.")
    ] = None,
) -> dict[str, Any]:
    return dict(locals())


with_reading = option_group("reading", _reading)
# For commands that infer no orthography.
with_file_reading = option_group("reading", _reading, omit=("letters", "not_letters", "replacements"))
with_segmenter_settings = option_group("settings", _segmenter_settings)
# The study has a --preset of its own.
with_study_segmenter_settings = option_group("settings", _segmenter_settings, preset="segmenter_preset")
