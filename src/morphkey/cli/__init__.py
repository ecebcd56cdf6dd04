"""The command line: argument parsing and printing. Commands import their work when they run, to keep `--help` quick."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from morphkey.base.errors import InputError
from morphkey.cli import building, comparing, exporting, lexicon, reading, scoring, segment, study, suggesting, web

app = typer.Typer(
    help="Learn a language's word parts from a little text, and turn them into predictive text.",
    epilog="Start with `morphkey demo`. `morphkey COMMAND --help` gives a command's options.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"max_content_width": 120, "help_option_names": ["-h", "--help"]},
)
app.add_typer(building.commands)
app.add_typer(suggesting.commands)
app.add_typer(scoring.commands)
app.add_typer(web.commands)
app.add_typer(exporting.commands)
app.add_typer(segment.commands)
app.add_typer(lexicon.commands)
app.add_typer(comparing.commands)
app.add_typer(reading.commands)
app.add_typer(study.commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"morphkey {version('morphkey')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


class _StandardError(logging.Handler):
    """Looks standard error up each time, because a progress bar borrows it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


def main() -> None:
    # Commands make millions of tuples and few cycles. At its default pace the collector takes up to a tenth of a run.
    gc.set_threshold(50_000)
    # Pipes carry UTF-8 whatever the locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    log = logging.getLogger("morphkey")
    log.handlers = [_StandardError()]
    log.setLevel(logging.INFO)
    try:
        app(prog_name="morphkey")
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(
            f"Error: {InputError(f'{error.strerror or error}.', source=error.filename and os.fsdecode(error.filename))}"
        )
