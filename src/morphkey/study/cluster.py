"""Running jobs as Dask tasks. Data and results travel with the tasks, so the workers need no shared disk."""

import logging
import math
import threading
import time
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

import dask
import distributed
from dask.system import CPU_COUNT

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.base.version import VERSION
from morphkey.segment.neural.layers import best_device
from morphkey.study.jobs import Job, Store

PATIENCE_SECONDS = 20
_NEWS_SECONDS = 2
# Jobs hold their data, so the scheduler is given only enough of them to keep every thread busy.
_JOBS_A_THREAD = 4
_LOCAL_SETTINGS = {
    # Dask's default makes the C library hand memory back after every training step, which halves the speed.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 1 << 28,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 1 << 25,
    "distributed.worker.profile.enabled": False,
}
# Dask would rather have data scattered, but scattered data dies with its worker.
warnings.filterwarnings("ignore", "Sending large graph")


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
        remedy = "Give the address that `dask scheduler` prints, or name no scheduler to use this machine."
        raise InputError(f"No Dask scheduler answers at {scheduler} ({error}).", remedy) from error


def _check_workers(client: distributed.Client, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError as error:
        raise InputError(f"The scheduler at {scheduler} has no workers.", f"Run `dask worker {scheduler}`.") from error
    for worker, found in client.run(_worker_version, on_error="return").items():
        if found != VERSION:
            remedy = f"Install morphkey[study]=={VERSION} there."
            raise InputError(f"The worker at {worker} lacks this version of morphkey ({found}).", remedy)


def _worker_version() -> str:
    return VERSION


def run_jobs(client: distributed.Client, jobs: Sequence[Job], store: Store, progress: Progress) -> dict[str, str]:
    """Run the jobs that the store lacks, earlier ones first, and return why each that failed did, by its key.

    A job must come after the one that it needs.
    """
    distinct = {job.key: job for job in reversed(jobs)}
    waiting = deque(job for job in jobs if distinct[job.key] is job and store.get(job) is None)
    monitor = _Monitor(waiting, len(distinct), progress)
    client.subscribe_topic(monitor.topic, monitor.hear)
    # A future that succeeds is dropped once its result is stored, which lets the workers forget that result.
    futures: dict[str, distributed.Future[Record]] = {}
    failures: dict[str, str] = {}
    news = threading.Event()
    while waiting or len(futures) > len(failures):
        threads = sum(client.nthreads().values())
        while waiting and len(futures) - len(failures) <= _JOBS_A_THREAD * threads:
            job = waiting.popleft()
            needed = job.needs and (futures.get(job.needs.key) or store.get(job.needs))
            call = _Call(replace(job, needs=None), job.key, monitor.topic)
            futures[job.key] = client.submit(call.run, needed, key=f"{job.key}-{monitor.topic}", priority=len(waiting))
            futures[job.key].add_done_callback(lambda _: news.set())
        monitor.show(threads)
        news.wait(_NEWS_SECONDS)
        news.clear()
        for job in [distinct[key] for key, future in futures.items() if future.done() and key not in failures]:
            monitor.finished.add(job.key)
            if error := futures[job.key].exception():
                failures[job.key] = _reason(job, error, futures)
                warn(Finding("failed job", f"{job.name} failed: {failures[job.key]}"))
            else:
                store.put(job, futures.pop(job.key).result())
    monitor.show(1)
    return failures


def _reason(job: Job, error: BaseException, futures: dict[str, "distributed.Future[Record]"]) -> str:
    if job.needs and job.needs.key in futures and futures[job.needs.key].exception():
        return f"it needs {job.needs.name}, which failed"
    return f"{type(error).__name__}: {error}"


@dataclass
class _Call:
    """A job on its worker. Given its arguments bare, Dask would search them item by item for further tasks."""

    job: Job
    key: str
    topic: str
    told: float = -math.inf

    def run(self, needed: Record | None) -> Record:
        return self.job.task(self._tell, needed, *self.job.arguments)

    def _tell(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        if time.monotonic() - self.told > _NEWS_SECONDS:
            self.told = time.monotonic()
            message = (self.key, done / total if total else 0.0, f"{self.job.name}, {detail}")
            distributed.get_worker().log_event(self.topic, message)


class _Monitor:
    """Adds up what the workers report."""

    def __init__(self, jobs: Iterable[Job], total: int, progress: Progress) -> None:
        self.costs, self.total, self.progress = {job.key: job.cost for job in jobs}, total, progress
        self.shares_done: dict[str, float] = {}
        self.finished: set[str] = set()
        self.topic, self.latest, self.start = uuid4().hex, "", time.monotonic()

    def hear(self, event: tuple[float, Any]) -> None:
        key, share, self.latest = event[1]
        self.shares_done[key] = share

    def show(self, threads: int) -> None:
        unfinished = self.costs.keys() - self.finished
        left = sum(self.costs[key] * (1 - self.shares_done.get(key, 0)) for key in unfinished)
        whole = sum(self.costs.values())
        parts = [f"{self.total - len(unfinished)} of {self.total} done"]
        if not threads:
            parts.append("waiting for a worker")
        elif 0 < left < whole:
            parts.append(f"about {_duration((time.monotonic() - self.start) * left / (whole - left))} left")
        parts += [self.latest] if unfinished and self.latest else []
        self.progress("Running", whole - left, whole, "; ".join(parts))


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
