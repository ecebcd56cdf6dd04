"""Commands that train and run segmenters."""

import io
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, cast

import morphkey
from morphkey.base.outputs import Output
from morphkey.base.progress import silent
from morphkey.cli import options, project
from morphkey.cli.display import progress_display
from morphkey.cli.options import argument, option
from morphkey.report.kinds import SEGMENTED

_STYLE_HELP = (
    "marks (x>ke'x, the default), @@ (x@@ ke'x), paper (x# ke'x$) or json (offsets and labels); or, for underlying "
    "forms and glosses, sigmorphon (a @@b), glossed (interlinear lines) or flextext."
)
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
    """Learn to cut words and to gloss them, without building a keyboard."""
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
    labels = ", and labels their morphs" if model.has_labels else ""
    print(f"Wrote {output}, which cuts words by the method {model.method}{labels}.", file=sys.stderr)


def segment(
    model: options.ModelFile,
    file: Annotated[Path | None, argument("FILE", "A text. By default, standard input.")] = None,
    /,
    *,
    output: options.OutputOrScreen = None,
    overwrite: options.Overwrite = False,
    style: Annotated[str | None, option("STYLE", _STYLE_HELP)] = None,
    language: Annotated[str, option("TAG", "For flextext: the text's writing system, as FLEx names it.")] = "und",
    gloss_language: Annotated[str, option("TAG", "For flextext: that of the glosses.")] = "en",
    reading: options.FileReading = options.FileReading(),
) -> None:
    """Write text back with > between its morphs, or with their underlying forms and glosses."""
    style = style or ("flextext" if output and output.suffix.lower() == ".flextext" else "marks")
    result = Output(output, SEGMENTED, (model, file, "/dev/stdin"), overwrite) if output else None
    loaded = morphkey.load(model)
    source = file if file and file != Path("-") else cast(io.BufferedIOBase, sys.stdin.buffer)
    is_typed = source is not file and sys.stdin.isatty()
    if is_typed:
        print(f"Type some words and press Enter. {_END_OF_INPUT} ends.", file=sys.stderr)
    # Text that goes to the terminal is its own sign of progress.
    wants_bar = sys.stderr.isatty() and not is_typed and (output or not sys.stdout.isatty())
    with progress_display() if wants_bar else nullcontext(silent) as progress:
        pieces = morphkey.segment_text(
            loaded,
            source,
            style=style,
            reading=reading.chosen(),
            language=language,
            gloss_language=gloss_language,
            progress=progress,
        )
        options.write_result(result, pieces)
