"""Commands that train and run segmenters."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display
from morphkey.files import check_writable

if TYPE_CHECKING:
    from morphkey.corpus.reading import ReadOptions

commands = typer.Typer()


@commands.command()
@options.with_reading
@options.with_segmenter_settings
def train_segmenter(
    files: options.Files = None,
    *,
    output: options.Output,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    method: Annotated[str, typer.Option(help=options.METHOD_HELP)] = "auto",
    seed: options.Seed = 0,
    reading: "ReadOptions",
    settings: dict[str, Any],
) -> None:
    """Learn to cut words into morphs, without building a keyboard."""
    check_writable(output)
    with progress_display() as progress:
        model = morphkey.train_segmenter(
            files, gold=gold, affixes=affixes, method=method, seed=seed, reading=reading, progress=progress, **settings
        )
    model.save(output)


@commands.command()
def segment(model: options.ModelFile) -> None:
    """Write text back with > between its morphs."""
    loaded = morphkey.load(model)
    for line in sys.stdin:
        for found in reversed(list(loaded.orthography.find_words(line))):
            line = line[: found.start()] + ">".join(loaded.segment(found[0]).morphs) + line[found.end() :]
        sys.stdout.write(line)
