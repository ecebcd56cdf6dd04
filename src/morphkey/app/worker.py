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

from morphkey.base.errors import InputError, system_faults_explained
from morphkey.base.progress import Cancelled

_SECONDS_BETWEEN_REPORTS = 0.1


def main() -> None:
    # Ctrl+C is for the server, whose end then stops this process too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)
    # Findings reach the screen as data.
    logging.getLogger("morphkey").addHandler(logging.NullHandler())
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    workflow, arguments = pickle.load(sys.stdin.buffer)
    # The server closes the pipe to cancel, and the system does so if the server dies.
    watcher = threading.Thread(target=os.read, args=(os.dup(0), 1), daemon=True)
    # On Windows, loading a library would wait for that read if the pipe were still standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    watcher.start()
    last = ("", 0.0)

    def send(kind: str, content: object) -> None:
        events.write(pickle.dumps((kind, content)))
        events.flush()

    def progress(step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        nonlocal last
        if not watcher.is_alive():
            raise Cancelled
        if step != last[0] or time.monotonic() > last[1] + _SECONDS_BETWEEN_REPORTS:
            last = (step, time.monotonic())
            send("progress", (step, done / total if total else None))

    try:
        with system_faults_explained():
            send("result", resolve_name(workflow)(*arguments, progress=progress))
    except InputError as error:
        send("error", error)


if __name__ == "__main__":
    with suppress(Cancelled, BrokenPipeError, EOFError):
        main()
