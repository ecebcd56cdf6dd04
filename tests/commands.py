"""The command line, run in this process. Faults are raised, not printed."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

from morphkey.cli import app


class Printed(NamedTuple):
    stdout: str
    stderr: str


def run_command(*arguments):
    with redirect_stdout(StringIO()) as stdout, redirect_stderr(StringIO()) as stderr:
        app(list(map(str, arguments)))
    return Printed(stdout.getvalue(), stderr.getvalue())
