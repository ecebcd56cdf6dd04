"""Commands that train and run segmenters."""

import io
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display
from morphkey.progress import silent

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
    from morphkey.segment.registry import warn_of_unused_settings

    options.check_output(output, files, gold, affixes)
    with progress_display() as progress:
        model = morphkey.train_segmenter(
            files, gold=gold, affixes=affixes, method=method, seed=seed, reading=reading, progress=progress, **settings
        )
    warn_of_unused_settings([model.method], settings)
    model.save(output)
    print(f"Wrote {output}, which cuts words by the method {model.method}.", file=sys.stderr)


@commands.command()
def segment(
    model: options.ModelFile,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A text. By default, standard input.")] = None,
    *,
    style: Annotated[str, typer.Option(help="marks (x>ke'x), paper (x# ke'x$) or json (offsets).")] = "marks",
    encoding: Annotated[str, typer.Option(help="The encoding of text without a byte-order mark.")] = "utf-8",
) -> None:
    """Write text back with > between its morphs."""
    loaded = morphkey.load(model)
    source = file if file and file != Path("-") else cast(io.BufferedIOBase, sys.stdin.buffer)
    if source is not file and sys.stdin.isatty():
        print("Type some words and press Enter. Ctrl+C ends.", file=sys.stderr)
    # Text that goes to the terminal is its own sign of progress.
    with progress_display() if sys.stderr.isatty() and not sys.stdout.isatty() else nullcontext(silent) as progress:
        for piece in morphkey.segment_text(loaded, source, style=style, encoding=encoding, progress=progress):
            print(piece, end="", flush=True)
