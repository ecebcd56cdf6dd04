"""Running jobs as Dask tasks. Data and results travel with the tasks, so the workers need no shared disk."""

import logging
import math
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from uuid import uuid4

import dask
import distributed
from dask.system import CPU_COUNT

from morphkey.base.errors import InputError
from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.segment.neural.layers import best_device
from morphkey.study.jobs import Job, Store

PATIENCE_SECONDS = 20
_NEWS_SECONDS = 2
_LOCAL_SETTINGS = {
    # Dask's default makes the C library hand memory back after every training step, which halves the speed.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 1 << 28,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 1 << 25,
    "distributed.worker.profile.enabled": False,
}
_log = logging.getLogger(__name__)


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[distributed.Client]:
    """A client of the given scheduler, or of a cluster on this machine: a worker a core, or one for a GPU."""
    with ExitStack() as stack:
        if scheduler is None:
            stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
            count = workers or (1 if best_device().type == "cuda" else CPU_COUNT)
            cluster = distributed.LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                memory_limit=0,
                host="127.0.0.1",
                # Keys made for this run keep the machine's other users from the text and from the workers.
                security=True,
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            )
            yield stack.enter_context(distributed.Client(stack.enter_context(cluster), set_as_default=False))
        else:
            client = stack.enter_context(_reach(scheduler))
            _check_workers(client, scheduler)
            yield client


def _reach(scheduler: str) -> distributed.Client:
    try:
        return distributed.Client(scheduler, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        remedy = "Give the address that `dask scheduler` prints, or leave out --scheduler to use this machine."
        raise InputError(f"No Dask scheduler answers at {scheduler} ({error}).", remedy) from error


def _check_workers(client: distributed.Client, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError as error:
        raise InputError(f"The scheduler at {scheduler} has no workers.", f"Run `dask worker {scheduler}`.") from error
    for worker, found in client.run(_worker_version, on_error="return").items():
        if found != version("morphkey"):
            remedy = f"Install morphkey[study]=={version('morphkey')} there."
            raise InputError(f"The worker at {worker} lacks this version of morphkey ({found}).", remedy)


def _worker_version() -> str:
    return version("morphkey")


def run_jobs(client: distributed.Client, jobs: Sequence[Job], store: Store, progress: Progress) -> dict[str, str]:
    """Run the jobs that the store lacks, earlier ones first, and return why each that failed did, by its key.

    A job must come after the one that it needs.
    """
    return _Batch(client, jobs, store, progress).run()


class _Batch:
    def __init__(self, client: distributed.Client, jobs: Sequence[Job], store: Store, progress: Progress) -> None:
        self.client, self.store, self.progress = client, store, progress
        distinct = {job.key: job for job in reversed(jobs)}
        self.total = len(distinct)
        self.waiting = [job for job in jobs if distinct[job.key] is job and store.get(job) is None]
        self.costs = {job.key: job.cost for job in self.waiting}
        self.running: dict[distributed.Future[Record], Job] = {}
        self.shares_done: dict[str, float] = {}
        self.failures: dict[str, str] = {}
        self.news = threading.Event()
        self.topic, self.latest, self.start = uuid4().hex, "", time.monotonic()

    def run(self) -> dict[str, str]:
        self.client.subscribe_topic(self.topic, self._hear)
        while self.waiting or self.running:
            threads = sum(self.client.nthreads().values())
            # Jobs hold their data and weights, so only a few more are sent than can run at once.
            self._submit(threads + 1)
            self._report(threads)
            if self.running:
                self.news.wait(timeout=_NEWS_SECONDS)
                self.news.clear()
            for future in [future for future in self.running if future.done()]:
                self._collect(self.running.pop(future), future)
        self._report(1)
        return self.failures

    def _submit(self, limit: int) -> None:
        for job in list(self.waiting):
            unfinished = {other.key for other in (*self.waiting, *self.running.values())}
            if len(self.running) >= limit:
                break
            if job.needs and job.needs.key in unfinished:
                continue
            self.waiting.remove(job)
            if (needed := job.needs and self.store.get(job.needs)) is None and job.needs:
                self._fail(job, f"it needs {job.needs.name}, which failed")
                continue
            call = _Call(job.task, (needed, *job.arguments), self.topic, job.key, job.name)
            with warnings.catch_warnings():
                # Dask would rather have data scattered, but scattered data dies with its worker.
                warnings.filterwarnings("ignore", "Sending large graph")
                future = self.client.submit(call.run, key=f"{job.key}-{self.topic}")
            future.add_done_callback(lambda _: self.news.set())
            self.running[future] = job

    def _collect(self, job: Job, future: "distributed.Future[Record]") -> None:
        try:
            result = future.result()
        except Exception as error:
            self._fail(job, f"{type(error).__name__}: {error}")
        else:
            self.store.put(job, result)
        future.release()

    def _fail(self, job: Job, reason: str) -> None:
        self.failures[job.key] = reason
        _log.warning("%s failed: %s", job.name, reason)

    def _hear(self, event: tuple[float, Any]) -> None:
        key, share, self.latest = event[1]
        self.shares_done[key] = share

    def _report(self, threads: int) -> None:
        left = sum(job.cost for job in self.waiting)
        left += sum(job.cost * (1 - self.shares_done.get(job.key, 0)) for job in self.running.values())
        whole = sum(self.costs.values())
        parts = [f"{self.total - len(self.waiting) - len(self.running)} of {self.total} done"]
        if not threads:
            parts.append("waiting for a worker")
        elif 0 < left < whole:
            parts.append(f"about {_duration((time.monotonic() - self.start) * left / (whole - left))} left")
        if self.running:
            parts.append(self.latest)
        self.progress("Running", whole - left, whole, "; ".join(filter(None, parts)))


@dataclass
class _Call:
    """A task with its arguments, which Dask would otherwise search item by item for further tasks."""

    task: Callable[..., Record]
    arguments: tuple[Any, ...]
    topic: str
    key: str
    name: str
    told: float = -math.inf

    def run(self) -> Record:
        return self.task(self._tell, *self.arguments)

    def _tell(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        if time.monotonic() - self.told > _NEWS_SECONDS:
            self.told = time.monotonic()
            message = (self.key, done / total if total else 0.0, f"{self.name}, {detail}")
            distributed.get_worker().log_event(self.topic, message)


def _duration(seconds: float) -> str:
    return (
        f"{seconds:.0f} s"
        if seconds < 90
        else f"{seconds / 60:.0f} min"
        if seconds < 5400
        else f"{seconds / 3600:.1f} h"
    )
