"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from morphkey.errors import InputError
from morphkey.files import check_writable

if TYPE_CHECKING:
    from morphkey.corpus.reading import ReadOptions

Files = Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Texts, word lists, or folders of them.")]
ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A model file.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Gold = Annotated[list[Path] | None, typer.Option(help="Words or sentences cut into morphs. May be repeated.")]
Affixes = Annotated[list[Path] | None, typer.Option(help="Known prefixes, stems and suffixes. May be repeated.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
METHOD_HELP = "auto, adaptor, crf, nms, ncrf, morfessor, bpe, unigram or wordpiece."

Command = Callable[..., None]


def check_output(output: Path, *inputs: list[Path] | None) -> None:
    """Refuse, before any work, an output that cannot be written or that would take the place of an input."""
    check_writable(output)
    if any(output.resolve() == path.resolve() for paths in inputs for path in paths or ()):
        raise InputError("This is one of the files to read.", "Give another name to write to.", output)


def option_group(name: str, collect: Callable[..., Any], **renamed: str) -> Callable[[Command], Command]:
    """Give a command the options of `collect`, some `renamed`, and pass it the result as the parameter `name`."""
    originals = inspect.signature(collect).parameters
    group = {key: parameter.replace(name=renamed.get(key, key)) for key, parameter in originals.items()}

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
    encoding: Annotated[str, typer.Option(help="The encoding of text files without a byte-order mark.")] = "utf-8",
    letters: Annotated[str, typer.Option(help="Symbols to treat as letters, whatever the corpus suggests.")] = "",
    not_letters: Annotated[str, typer.Option(help="Symbols never to treat as letters.")] = "",
    replacements: Annotated[
        list[Path] | None,
        typer.Option("--replacements", "--replace", help="A table of wrong spellings, each with the right one."),
    ] = None,
    tier: Annotated[
        list[str] | None, typer.Option(help="The tier, marker, column or sheet with the text. May be repeated.")
    ] = None,
    morph_tier: Annotated[list[str] | None, typer.Option(help="The one with the morphs. May be repeated.")] = None,
    writing_system: Annotated[
        list[str] | None, typer.Option(help="The writing system or language to read from files with several.")
    ] = None,
) -> "ReadOptions":
    from morphkey.corpus.reading import ReadOptions

    return ReadOptions(encoding, letters, not_letters, replacements, tier or (), morph_tier or (), writing_system or ())


def _segmenter_settings(
    grammar: Annotated[str | None, typer.Option(help="adaptor: a built-in grammar's name, or a grammar file.")] = None,
    sweeps: Annotated[int | None, typer.Option(min=1, help="adaptor: passes over the words.")] = None,
    chains: Annotated[int | None, typer.Option(min=1, help="adaptor: independent runs to average.")] = None,
    cascaded: Annotated[
        bool | None, typer.Option("--cascaded", help="adaptor: train again, with the commonest affixes found as seeds.")
    ] = None,
    min_letters: Annotated[int | None, typer.Option(min=1, help="adaptor: learn from no shorter word.")] = None,
    max_letters: Annotated[int | None, typer.Option(min=1, help="adaptor: learn from no longer word.")] = None,
    vocabulary_size: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, help="bpe, unigram, wordpiece: how many subwords to keep.")
    ] = None,
    preset: Annotated[str | None, typer.Option(help="nms, ncrf: default, paper-quc or paper-ckt.")] = None,
    ensemble: Annotated[int | None, typer.Option(min=1, help="nms, ncrf: how many networks to average.")] = None,
) -> dict[str, Any]:
    return dict(locals())


with_reading = option_group("reading", _reading)
with_segmenter_settings = option_group("settings", _segmenter_settings)
# The study has a --preset of its own.
with_study_segmenter_settings = option_group("settings", _segmenter_settings, preset="segmenter_preset")
