"""Commands that help to choose a segmenter, and to improve it."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display, quoted

if TYPE_CHECKING:
    from morphkey.corpus.reading import ReadOptions

commands = typer.Typer()

_METHODS_HELP = f"{options.METHOD_HELP} Repeat it, or use commas. By default, all that need no PyTorch."


@commands.command()
@options.with_segmenter_settings
@options.with_reading
def compare(
    files: options.Files = None,
    *,
    gold: options.Gold = None,
    test: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Gold to score on. By default, a quarter of --gold.")
    ] = None,
    affixes: options.Affixes = None,
    method: Annotated[
        list[str] | None, typer.Option("--method", "--methods", metavar="METHOD", help=_METHODS_HELP)
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")] = Path(
        "comparison.html"
    ),
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
    reading: "ReadOptions",
    settings: dict[str, Any],
) -> None:
    """Score segmenters side by side.

    It trains each on the same split of the gold, prints the scores, and writes a page of the cuts.
    """
    options.check_output(output, files, gold, test, affixes, reading.replacements, settings["grammar"])
    if method:
        settings["methods"] = " ".join(method).replace(",", " ").split()
    with progress_display() as progress:
        comparison = morphkey.compare(
            files, gold=gold, test=test, affixes=affixes, seed=seed, reading=reading, progress=progress, **settings
        )
    comparison.write_page(output)
    if as_json:
        print(json.dumps(comparison.as_json()))
    else:
        print(comparison.summary(), end="\n\n")
        table = comparison.table()
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        for name, *figures in table:
            print(name.ljust(first), *map(str.rjust, figures, widths), sep="  ")
    print(f"Wrote each method's cuts to {output}.", file=sys.stderr)


@commands.command()
@options.with_reading
def review(
    files: options.Files = None,
    *,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The sheet to write: a new .csv file.")
    ],
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    words: Annotated[int, typer.Option(min=1, metavar="N", help="How many words to choose.")] = 200,
    seed: options.Seed = 0,
    reading: "ReadOptions",
) -> None:
    """Choose words for a speaker to check.

    It writes those that would teach the most, as a sheet to correct and give back as --gold.
    """
    from morphkey.workflows.review import check_new_sheet

    check_new_sheet(output)
    with progress_display() as progress:
        rows = morphkey.review(
            files, gold=gold, affixes=affixes, words=words, seed=seed, reading=reading, progress=progress
        )
    morphkey.write_review_sheet(rows, output)
    print(
        f"Wrote {len(rows):,} words to {output}. Correct the column morphs, with > between morphs, and empty any cell "
        f"that you have not checked. Then give the sheet back with --gold {quoted(output)}, beside any other gold.",
        file=sys.stderr,
    )
