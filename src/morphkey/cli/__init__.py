"""The command line: argument parsing and printing. Commands import their work when they run, to keep `--help` quick."""

import gc
import io
import logging
import os
import sys

from cyclopts import App, CycloptsError, Parameter

from morphkey.base.errors import InputError, system_faults_explained
from morphkey.base.findings import Finding
from morphkey.cli import (
    building,
    comparing,
    exporting,
    lexicon,
    project,
    reading,
    scoring,
    segment,
    study,
    suggesting,
    web,
    wordlist,
)
from morphkey.cli.options import as_option


def _version() -> str:
    from importlib.metadata import version

    return f"morphkey {version('morphkey')}"


app = App(
    name="morphkey",
    help="Learn a language's word parts from a little text, and turn them into predictive text.",
    help_epilogue="Start with `morphkey app FOLDER`. `morphkey COMMAND --help` gives a command's options.",
    help_format="plaintext",
    version=_version,
    default_parameter=Parameter(negative=(), allow_repeating=True, json_list=False, json_dict=False),
    config=project.fill_in_model,
    print_error=False,
    exit_on_error=False,
    result_action="return_none",
)
_export = App(name="export", help="Write the keyboard for phones and other apps.")
for _writer in (exporting.keyman, web.web, exporting.js, wordlist.wordlist, web.labels, exporting.tokenizer):
    _export.command(_writer)
_COMMANDS = (
    project.app,
    *(building.demo, building.build, suggesting.suggest, suggesting.learned, scoring.evaluate, web.try_, web.trial),
    *(_export, segment.train_segmenter, segment.segment, lexicon.lexicon, comparing.compare, comparing.review),
    *(reading.inspect, reading.convert, study.study, study.corpus),
)
for _command in _COMMANDS:
    app.command(_command)


class _StandardError(logging.Handler):
    """Looks standard error up each time, because a progress bar borrows it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.msg.worded(as_option) if isinstance(record.msg, Finding) else record.getMessage(), file=sys.stderr)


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
    if sys.argv[1:] in ([], ["export"]):
        app.help_print(console=app.error_console)
        sys.exit(2)
    try:
        with system_faults_explained():
            app()
            sys.stdout.flush()
    except CycloptsError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except InputError as error:
        sys.exit(f"Error: {error.worded(as_option)}")
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
