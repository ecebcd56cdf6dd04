"""A process for one job. It takes the job on standard input, and answers with pickled events on standard output."""

import logging
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from pkgutil import resolve_name

from morphkey.app.jobs import Step
from morphkey.base.errors import InputError, system_faults_explained
from morphkey.base.progress import Cancelled

_SECONDS_BETWEEN_REPORTS = 0.1


class _Line(logging.Handler):
    """This process's line to the server. It takes the job, reports progress, and notices a cancellation."""

    def __init__(self) -> None:
        super().__init__()
        # What a library prints must not get among the events.
        self._events = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self.workflow, self.arguments = pickle.load(sys.stdin.buffer)
        # The server closes the pipe to cancel, and the system does so if the server dies.
        self._watcher = threading.Thread(target=os.read, args=(os.dup(0), 1), daemon=True)
        # On Windows, loading a library would wait for that read if the pipe were still standard input.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._watcher.start()
        self._step, self._next_report = "", 0.0

    def send(self, event: object) -> None:
        self._events.write(pickle.dumps(event))
        self._events.flush()

    def progress(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        if not self._watcher.is_alive():
            raise Cancelled
        if step != self._step or time.monotonic() > self._next_report:
            self._step, self._next_report = step, time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self.send(Step(step, done / total if total else None))

    def emit(self, record: logging.LogRecord) -> None:
        """A notice, such as that of the first compilation, shows as a step. Findings reach the screen as data."""
        if record.levelno == logging.INFO:
            self.send(Step(record.getMessage(), None))


def main() -> None:
    # Ctrl+C is for the server, whose end then stops this process too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)
    line, log = _Line(), logging.getLogger("morphkey")
    log.addHandler(line)
    log.setLevel(logging.INFO)
    try:
        with system_faults_explained():
            line.send(resolve_name(line.workflow)(*line.arguments, progress=line.progress))
    except InputError as error:
        line.send(error)


if __name__ == "__main__":
    with suppress(Cancelled, BrokenPipeError, EOFError):
        main()
