"""The command that lists the morphs a model found."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import morphkey
from morphkey.cli import options
from morphkey.files import write_whole

commands = typer.Typer()


@commands.command()
def lexicon(
    model: options.ModelFile,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .csv file to write, instead of standard output.")
    ] = None,
) -> None:
    """List the stems and affixes found, as a table for a spreadsheet."""
    if output:
        options.check_output(output, [model])
    sheet = morphkey.lexicon_sheet(morphkey.lexicon(model))
    if output:
        write_whole(output, sheet.encode())
    else:
        sys.stdout.write(sheet)
