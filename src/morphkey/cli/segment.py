"""Commands that train and run segmenters."""

import io
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, cast

import morphkey
from morphkey.base.outputs import Kind, Output
from morphkey.base.progress import silent
from morphkey.cli import options, project
from morphkey.cli.display import progress_display
from morphkey.cli.options import argument, option

_END_OF_INPUT = "Ctrl+Z and Enter" if os.name == "nt" else "Ctrl+D"


def train_segmenter(
    *files: options.File,
    output: options.Output,
    overwrite: options.Overwrite = False,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    private: options.Private = None,
    public: options.Public = None,
    method: Annotated[str, option("METHOD", options.METHOD_HELP)] = "auto",
    seed: options.Seed = 0,
    reading: options.Reading = options.Reading(),
    settings: options.Segmenting = options.Segmenting(),
) -> None:
    """Learn to cut words, without building a keyboard."""
    with progress_display() as progress:
        model = morphkey.train_segmenter(
            project.recipe_for(files, gold, affixes, reading),
            private=private,
            public=public,
            method=method,
            seed=seed,
            output=output,
            overwrite=overwrite,
            progress=progress,
            **vars(settings),
        )
    print(f"Wrote {output}, which cuts words by the method {model.method}.", file=sys.stderr)


def segment(
    model: options.ModelFile,
    file: Annotated[Path | None, argument("FILE", "A text. By default, standard input.")] = None,
    /,
    *,
    output: options.OutputOrScreen = None,
    overwrite: options.Overwrite = False,
    style: Annotated[
        str, option("STYLE", "marks (x>ke'x), @@ (x@@ ke'x), paper (x# ke'x$) or json (offsets).")
    ] = "marks",
    encoding: Annotated[str, option("NAME", "The encoding of text without a byte-order mark.")] = "utf-8",
) -> None:
    """Write text back with > between its morphs."""
    result = Output(output, Kind.SEGMENTED, (model, file, "/dev/stdin"), overwrite) if output else None
    loaded = morphkey.load(model)
    source = file if file and file != Path("-") else cast(io.BufferedIOBase, sys.stdin.buffer)
    is_typed = source is not file and sys.stdin.isatty()
    if is_typed:
        print(f"Type some words and press Enter. {_END_OF_INPUT} ends.", file=sys.stderr)
    # Text that goes to the terminal is its own sign of progress.
    wants_bar = sys.stderr.isatty() and not is_typed and (output or not sys.stdout.isatty())
    with progress_display() if wants_bar else nullcontext(silent) as progress:
        pieces = morphkey.segment_text(loaded, source, style=style, encoding=encoding, progress=progress)
        options.write_result(result, pieces)
