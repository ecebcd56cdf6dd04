"""The command that writes plain word lists."""

from typing import Annotated

import morphkey
from morphkey.cli import options
from morphkey.cli.options import option, text


def wordlist(
    model: options.ModelFile,
    /,
    *,
    output: options.Output,
    overwrite: options.Overwrite = False,
    file_format: Annotated[
        str | None,
        option("FORMAT", "tsv (Keyman) or combined (Android). By default, the file's suffix.", name="--format"),
    ] = None,
    language: Annotated[str | None, option("TAG", "combined: the language's tag, such as quc.")] = None,
    name: Annotated[str | None, text("NAME", "combined: a description of the list.")] = None,
) -> None:
    """Write a plain list of the whole words.

    FILE.tsv is for Keyman, and FILE.combined for Android keyboards such as HeliBoard.
    """
    count = morphkey.export_wordlist(
        model, output, file_format=file_format, language=language, name=name, overwrite=overwrite
    )
    print(f"Wrote {count:,} words to {output}.")
