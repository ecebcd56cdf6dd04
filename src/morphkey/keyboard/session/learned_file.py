"""The file of a writer's learned words, which several processes may share."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, check_writable
from morphkey.base.outputs import Output
from morphkey.keyboard.kinds import LEARNED

FORMAT_VERSION = 1
_LONGEST_WAIT_SECONDS = 30


class LearnedFile:
    """It holds the writer's recent sentences as tokens, so only its owner can read it."""

    def __init__(self, path: StrPath) -> None:
        self._name, self.place = path, Path(os.path.realpath(path))
        self.tokens: list[str] = []
        """What the file held when this process last read or wrote it."""
        self._stamp: tuple[int, ...] | None = None

    def has_changed(self) -> bool:
        """A quick look. Only reading under the lock is sure."""
        return self._present_stamp() != self._stamp

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes from changing the file. The lock is a file of its own, since this one is replaced."""
        from filelock import FileLock, Timeout

        lock = self.place.with_name(f".{self.place.name}.lock")
        if not lock.exists():
            check_writable(self._name)
        try:
            with FileLock(lock, _LONGEST_WAIT_SECONDS, poll_interval=0.005):
                yield
        except Timeout:
            raise InputError("Another program keeps this file locked.", "End it, and try again.", self._name) from None

    def read(self, missing_ok: bool = False) -> list[str]:
        stamp = self._present_stamp()
        try:
            self.tokens = [] if missing_ok and not stamp else self._parse(self.place.read_bytes())
        except OSError as error:
            raise InputError(f"This cannot be read: {error.strerror}.", "Check the name.", self._name) from error
        self._stamp = stamp
        return self.tokens

    def write(self, tokens: list[str], overwrite: bool) -> None:
        saved = json.dumps({"morphkey learned": FORMAT_VERSION, "tokens": tokens}, ensure_ascii=False)
        Output(self._name, LEARNED, overwrite=overwrite).write(saved.encode())
        self.tokens, self._stamp = list(tokens), self._present_stamp()

    def _parse(self, data: bytes) -> list[str]:
        try:
            saved = json.loads(data)
            if saved["morphkey learned"] > FORMAT_VERSION:
                raise InputError("These learned words were saved by a newer morphkey.", "Upgrade morphkey.", self._name)
            return [str.__str__(token) for token in saved["tokens"]]
        except (ValueError, KeyError, TypeError) as error:
            problem = "This is not a file of learned words, or it is damaged."
            raise InputError(problem, "Name another.", self._name) from error

    def _present_stamp(self) -> tuple[int, ...] | None:
        try:
            status = self.place.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size
