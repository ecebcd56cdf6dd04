"""Units of work, and the folder that keeps their results."""

import dataclasses
import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from morphkey.base.errors import InputError
from morphkey.base.progress import Progress
from morphkey.base.storage import Record, read_record, write_record
from morphkey.base.version import VERSION


@dataclasses.dataclass(frozen=True, eq=False)
class Job:
    """A call of `task(progress, result of needs or None, *arguments)`. The arguments hold all its data."""

    name: str
    task: Callable[..., Record]
    arguments: tuple[Any, ...]
    needs: "Job | None" = None
    cost: float = 1.0
    """Its work beside that of other jobs, for estimating the time left."""

    @cached_property
    def key(self) -> str:
        """Changes with anything that could change the result."""
        call = [VERSION, self.task.__name__, self.arguments, self.needs and self.needs.key]
        return f"{self.task.__name__}-{hashlib.sha256(json.dumps(call, default=_plain).encode()).hexdigest()[:32]}"


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return [str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest()]
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


class Store:
    """A file for each finished job, written whole or not at all."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, job: Job) -> Record | None:
        """None if the job is not done, or if its file is damaged."""
        try:
            return read_record(self._path(job))
        except InputError:
            return None

    def put(self, job: Job, result: Record) -> None:
        self.folder.mkdir(exist_ok=True)
        write_record(self._path(job), result)

    def run_here(self, job: Job, progress: Progress) -> Record:
        """The result of a job that needs no other, worked out in this process unless it is kept."""
        if (result := self.get(job)) is None:
            self.put(job, result := job.task(progress, None, *job.arguments))
        return result

    def _path(self, job: Job) -> Path:
        return self.folder / f"{job.key}.safetensors"
