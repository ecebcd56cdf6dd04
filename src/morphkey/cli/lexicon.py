"""The command that lists the morphs a model found."""

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display


def lexicon(model: options.ModelFile, /, *, output: options.OutputOrScreen = None) -> None:
    """List the stems and affixes found, as a CSV table."""
    if output:
        options.check_output(output, model)
    with progress_display() as progress:
        entries = morphkey.lexicon(model, progress=progress)
    options.write_result(output, [morphkey.lexicon_sheet(entries)])
