"""Long work, in processes of its own, so that the screens stay quick and a crash takes nothing else with it."""

import pickle
import subprocess
import sys
import threading
import time
from typing import Any, NamedTuple

from morphkey.base.errors import InputError

# A kernel may not report for a while, and so not see that it is cancelled.
_SECONDS_TO_STOP = 3


class Step(NamedTuple):
    """What a worker sends while it works. Anything else is its result, or the InputError that stopped it."""

    name: str
    share: float | None


class Job:
    def __init__(self, key: object, workflow: str, *arguments: object) -> None:
        """Start a workflow, named as module:function. `key` stands for all that its result depends on."""
        self.key, self.started = key, time.monotonic()
        self.step = Step("", None)
        self.result: Any = None
        self.earlier: Any = None
        """The result of the job whose place it took, to show meanwhile."""
        self.error: InputError | None = None
        self.is_cancelled, self._ended = False, threading.Event()
        # Without -P, Python would import from the working folder, which may be the project's.
        command = [sys.executable, "-P", "-m", "morphkey.app.worker"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        self._requests = self._process.stdin
        self._requests.write(pickle.dumps((f"morphkey.workflows.{workflow}", arguments)))
        self._requests.flush()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set() and not self.is_cancelled

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self.started)

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def cancel(self) -> None:
        if self.is_running:
            self.is_cancelled = True
            self._requests.close()
            killer = threading.Timer(_SECONDS_TO_STOP, self._process.kill)
            killer.daemon = True
            killer.start()

    def _listen(self) -> None:
        """However it ends, the job ends with it, so that no screen waits for ever."""
        try:
            with self._process as process:
                assert process.stdout
                while isinstance(event := pickle.load(process.stdout), Step):
                    self.step = event
            self.result, self.error = (None, event) if isinstance(event, InputError) else (event, None)
        except (EOFError, pickle.UnpicklingError, MemoryError, OSError):
            if not self.is_cancelled:
                remedy = "The computer may be short of memory. The window that started the app may say more."
                self.error = InputError("The work stopped unexpectedly.", remedy)
        finally:
            self._ended.set()


class Jobs:
    """The latest job of each name. Every tab sees the same."""

    def __init__(self) -> None:
        self._latest: dict[str, Job] = {}
        self._lock = threading.Lock()

    def get(self, name: str) -> Job | None:
        return self._latest.get(name)

    def current(self, name: str, key: object, workflow: str, *arguments: object) -> Job:
        """The job that has this key, which takes the place of one that has another."""
        with self._lock:
            if (job := self._latest.get(name)) and job.key != key:
                job.cancel()
            if not job or job.key != key:
                self._latest[name] = Job(key, workflow, *arguments)
                self._latest[name].earlier = job and (job.result or job.earlier)
            return self._latest[name]

    def start(self, name: str, key: object, workflow: str, *arguments: object) -> None:
        """Start anew, unless the same job is running."""
        with self._lock:
            if (job := self._latest.get(name)) and job.key != key:
                job.cancel()
            if not job or not job.is_running:
                self._latest[name] = Job(key, workflow, *arguments)

    def forget(self, failed: Job) -> None:
        """So that the next visit tries it again."""
        with self._lock:
            self._latest = {name: job for name, job in self._latest.items() if job is not failed}

    def stop(self) -> None:
        for job in list(self._latest.values()):
            job.cancel()
