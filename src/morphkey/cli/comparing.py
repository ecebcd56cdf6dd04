"""Commands that help to choose a segmenter, to see what it found, and to improve it."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import morphkey
from morphkey.base.outputs import Output
from morphkey.cli import options, project
from morphkey.cli.display import print_table, progress_display, quoted
from morphkey.cli.options import option
from morphkey.report.kinds import LEXICON

_METHODS_HELP = f"{options.METHOD_HELP} Repeat it, or use commas. By default, all that need no PyTorch."


def compare(
    *files: options.File,
    gold: options.Gold = None,
    test: Annotated[list[Path] | None, option("FILE", "Gold to score on. By default, a quarter of --gold.")] = None,
    affixes: options.Affixes = None,
    method: Annotated[list[str] | None, option("METHOD", _METHODS_HELP, name=("--method", "--methods"))] = None,
    output: Annotated[Path, options.output("FILE", "The page to write.")] = Path("comparison.html"),
    overwrite: options.Overwrite = False,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
    reading: options.Reading = options.Reading(),
    settings: options.Segmenting = options.Segmenting(),
) -> None:
    """Score segmenters side by side.

    It trains each on the same split of the gold, prints the scores, and writes a page of the cuts.
    """
    chosen: dict[str, Any] = dict(vars(settings))
    if method:
        chosen["methods"] = " ".join(method).replace(",", " ").split()
    with progress_display() as progress:
        comparison = morphkey.compare(
            project.recipe_for(files, gold, affixes, reading),
            test=test,
            seed=seed,
            output=output,
            overwrite=overwrite,
            progress=progress,
            **chosen,
        )
    if as_json:
        print(json.dumps(comparison.as_json()))
    else:
        print(comparison.summary(), end="\n\n")
        print_table(comparison.table(), align=str.rjust)
        print("\nSignatures:", *comparison.signatures(), sep="\n  ")
    print(f"Wrote each method's cuts to {output}.", file=sys.stderr)


def lexicon(
    model: options.ModelFile, /, *, output: options.OutputOrScreen = None, overwrite: options.Overwrite = False
) -> None:
    """List the morphs found, as a CSV table."""
    sheet = Output(output, LEXICON, model, overwrite) if output else None
    with progress_display() as progress:
        entries = morphkey.lexicon(model, progress=progress)
    options.write_result(sheet, [morphkey.lexicon_sheet(entries)])


def review(
    *files: options.File,
    output: Annotated[Path, options.output("FILE", "The sheet to write: .xlsx or .csv.")] = Path("review.xlsx"),
    overwrite: options.Overwrite = False,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    words: Annotated[int, option("N", "How many words to choose.", least=1)] = 200,
    seed: options.Seed = 0,
    reading: options.Reading = options.Reading(),
) -> None:
    """Choose words for a speaker to check.

    It writes those that would teach the most, as a sheet to correct and give back as --gold.
    """
    with progress_display() as progress:
        rows = morphkey.review(
            project.recipe_for(files, gold, affixes, reading),
            words=words,
            seed=seed,
            output=output,
            overwrite=overwrite,
            progress=progress,
        )
    print(
        f"Wrote {len(rows):,} words to {output}. Correct the column morphs, with > between morphs, and empty any cell "
        f"that you have not checked. Then give the sheet back with --gold {quoted(output)}, beside any other gold.",
        file=sys.stderr,
    )
