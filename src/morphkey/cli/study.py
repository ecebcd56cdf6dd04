"""Commands that repeat the first paper's study, and fetch the papers' data."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import morphkey
from morphkey.base.errors import InputError
from morphkey.cli import options
from morphkey.cli.display import progress_display, quoted

if TYPE_CHECKING:
    from morphkey.corpus.reading import ReadOptions

commands = typer.Typer()


@commands.command()
@options.with_study_segmenter_settings
@options.with_reading
def study(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Texts, or folders of them.")],
    *,
    gold: Annotated[list[Path], typer.Option(metavar="FILE", help="Sentences cut into morphs. May be repeated.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder for results. Reuse it to resume.")
    ],
    test: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Gold to test on, in place of half of --gold.")
    ] = None,
    affixes: options.Affixes = None,
    preset: Annotated[
        str, typer.Option(metavar="NAME", help="smoke (a minute or two), cpu, or paper (needs a GPU).")
    ] = "cpu",
    folds: Annotated[
        int | None, typer.Option(min=1, max=100, metavar="N", help="10 unless given; 2 for smoke.")
    ] = None,
    curve: Annotated[bool, typer.Option(help="Also train on growing shares of the first fold.")] = True,
    segmenter: Annotated[
        str, typer.Option(metavar="METHOD", help=f"What cuts the morphs: {options.METHOD_HELP}")
    ] = "ncrf",
    fine_tune_rate: Annotated[
        float | None, typer.Option(metavar="RATE", help="The learning rate for fine-tuning.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change the preset's LSTM, as in layers=2. May be repeated."),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to send runs to.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Runs at once on this machine; one a core unless given.")
    ] = None,
    seed: options.Seed = 0,
    reading: "ReadOptions",
    settings: dict[str, Any],
) -> None:
    """Repeat the study of Kosyak and Tyers (2022).

    It compares language models of morphs and of statistical pieces.
    """
    with progress_display() as progress:
        found = morphkey.run_study(
            files,
            gold=gold,
            output=output,
            test=test,
            affixes=affixes,
            preset=preset,
            folds=folds,
            curve=curve,
            segmenter=segmenter,
            segmenter_settings=settings,
            recipe=dict(map(_change, changes or [])),
            fine_tune_rate=fine_tune_rate,
            seed=seed,
            scheduler=scheduler,
            workers=workers,
            reading=reading,
            progress=progress,
        )
    from morphkey.report.study.folder import limits, main_tables

    print(*(table.markdown() for table in main_tables(found)), sep="\n")
    print(*limits(found), f"The full report is {output / 'report.html'}.", sep="\n", file=sys.stderr)
    if found.failures:
        raise InputError(
            f"These failed: {'; '.join(found.failures)}.", "The same command retries them and keeps the rest."
        )


def _change(setting: str) -> tuple[str, Any]:
    name, _, value = setting.partition("=")
    try:
        return name.replace("-", "_"), json.loads(value.lower())
    except ValueError:
        raise InputError(
            f"--set cannot read {setting!r}.", "Give NAME=VALUE with a number, true, false or null."
        ) from None


@commands.command()
def corpus(
    language: Annotated[
        str, typer.Argument(metavar="LANGUAGE", help="ckt (Chukchi), quc (K'iche') or ikt (Inuinnaqtun).")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="The folder; the language's code unless given."),
    ] = None,
    mirror: Annotated[str | None, typer.Option(metavar="URL", help="A server to use in place of GitHub's.")] = None,
) -> None:
    """Download the public data of the two papers."""
    from morphkey.corpus.published import HOST, credit

    folder = output or Path(language)
    with progress_display() as progress:
        found = morphkey.download_corpus(language, folder, host=mirror or HOST, progress=progress)
    print(credit(found))
    print(f"Files: {', '.join(str(folder / file.name) for file in found.files)}")
    print(f"Try: {found.next_step.replace('{}', quoted(folder))}")
