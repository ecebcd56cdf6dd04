"""The command that lists the morphs a model found."""

import morphkey
from morphkey.base.outputs import Kind, Output
from morphkey.cli import options
from morphkey.cli.display import progress_display


def lexicon(
    model: options.ModelFile, /, *, output: options.OutputOrScreen = None, overwrite: options.Overwrite = False
) -> None:
    """List the morphs found, as a CSV table."""
    sheet = Output(output, Kind.LEXICON, model, overwrite) if output else None
    with progress_display() as progress:
        entries = morphkey.lexicon(model, progress=progress)
    options.write_result(sheet, [morphkey.lexicon_sheet(entries)])
