"""The command line: argument parsing and printing. Commands import their work when they run, to keep `--help` quick."""

import gc
import glob
import io
import logging
import os
import re
import sys
from collections.abc import Callable

from cyclopts import App, CycloptsError, Group, Parameter

from morphkey.base.errors import InputError, system_faults_explained
from morphkey.base.findings import Finding
from morphkey.base.old_processors import check_processor
from morphkey.base.version import VERSION
from morphkey.cli import building, comparing, exporting, project, reading, scoring, segment, study, suggesting, web
from morphkey.cli.options import as_option

app = App(
    name="morphkey",
    help=(
        "Learn a language's word parts from a little text, and turn them into predictive text.\n\n"
        "Start with `morphkey app FOLDER`. `morphkey COMMAND --help` gives a command's options."
    ),
    group_commands="Help",
    help_format="plaintext",
    version=f"morphkey {VERSION}",
    default_parameter=Parameter(negative=(), allow_repeating=True, json_list=False, json_dict=False),
    config=project.fill_in_model,
    print_error=False,
    exit_on_error=False,
    result_action="return_none",
)


def _add_commands(parent: App, title: str, *commands: Callable[..., None]) -> Group:
    """The help lists groups and commands in the order in which they are added."""
    group = Group.create_ordered(title)
    for place, command in enumerate(commands):
        parent.command(command, group=group, sort_key=place)
    return group


_making = _add_commands(app, "Making a keyboard", project.app, building.demo, building.build, web.try_, project.merge)
_add_commands(app, "Using and scoring it", suggesting.suggest, suggesting.learned, scoring.evaluate, web.trial)
_add_commands(app, "Reading files", reading.inspect, reading.convert)
_add_commands(
    app,
    "Cutting words",
    segment.train_segmenter,
    segment.segment,
    comparing.lexicon,
    comparing.compare,
    comparing.review,
)
_add_commands(app, "The papers", study.study, study.corpus)
app.command(_export := App(name="export", help="Write the keyboard for phones and other apps.", group=_making))
_add_commands(
    _export,
    "Formats",
    exporting.keyman,
    exporting.keys,
    web.web,
    exporting.js,
    exporting.wordlist,
    web.labels,
    exporting.tokenizer,
)


class _StandardError(logging.Handler):
    """Looks standard error up each time, because a progress bar borrows it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.msg.worded(as_option) if isinstance(record.msg, Finding) else record.getMessage(), file=sys.stderr)


def expand_patterns(arguments: list[str]) -> list[str]:
    """Do what Windows' shells leave undone for texts\\*.txt. A bare * or stem* is a value, and stays."""
    expanded = []
    for argument in arguments:
        is_pattern = "*" in argument and re.search(r"[\\/]|\.\w", argument)
        found = sorted(glob.glob(argument.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207
        expanded += found or [argument]
    return expanded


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
            check_processor()
            app(expand_patterns(sys.argv[1:]) if os.name == "nt" else None)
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
