"""Writing files whole or not at all."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG
from typing import TypeVar
from uuid import uuid4

from morphkey.base.errors import InputError, remedy_if_full

StrPath = str | os.PathLike[str]
Result = TypeVar("Result")

_COARSEST_CLOCK_SECONDS = 2
# About a second in all.
_PAUSES = [0.002 * 2**doubling for doubling in range(9)] if os.name == "nt" else []


def patiently(action: Callable[..., Result], *arguments: object) -> Result:
    """Windows refuses to replace or remove a file while anything reads it, and to open one while it is replaced.

    Another of the app's screens, or a virus scanner, does so only for a moment.
    """
    for pause in _PAUSES:
        try:
            return action(*arguments)
        except PermissionError:
            time.sleep(pause)
    return action(*arguments)


def check_writable(path: StrPath) -> None:
    """Fail before a long job, not after it, if its result has nowhere to go.

    Only trying shows that on Windows, where `os.access` passes every folder and an open spreadsheet locks its file.
    """
    with _draft_of(path, private=True):
        pass


def write_whole(path: StrPath, data: bytes, *, private: bool = False) -> None:
    """Replace a file that is morphkey's own to manage. A path that a user gave goes through `Output` instead."""
    replace_together({path: data}, private=private)


def replace_together(contents: Mapping[StrPath, bytes | None], *, private: bool = False) -> None:
    """Replace or, for None, remove each file, so that a failure or an interruption leaves all the older ones intact."""
    with ExitStack() as drafts, ExitStack() as undo:
        ready = {}
        for path, data in contents.items():
            ready[path] = drafts.enter_context(_draft_of(path, private))
            with ready[path].open("wb") as file:
                file.write(data or b"")
                file.flush()
                os.fsync(file.fileno())
        for number, (path, draft) in enumerate(ready.items(), 1):
            target = Path(os.path.realpath(path))
            with _errors_named(path):
                # Nothing can fail after the last file, so it needs no way back.
                if number < len(ready) and target.exists():
                    older = drafts.enter_context(_draft_of(path, private))
                    shutil.copy2(target, older)
                    undo.callback(patiently, older.replace, target)
                elif number < len(ready):
                    undo.callback(remove, target)
                if contents[path] is None:
                    remove(target)
                else:
                    patiently(draft.replace, target)
        undo.pop_all()


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def remove_drafts(folder: Path) -> None:
    """Those that a killed process left."""
    for draft in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        with suppress(OSError):
            draft.unlink()


def digest_of(path: StrPath) -> str:
    """The SHA-256 of a file, which is read again only when it changes. Empty if there is none that can be read."""
    try:
        found = Path(path).stat()
        state = (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
        # A clock may be too coarse to show a second change so soon after the first.
        is_settled = time.time() - max(found.st_mtime, found.st_ctime) > _COARSEST_CLOCK_SECONDS
        return (_digest if is_settled else _digest.__wrapped__)(Path(path), state) if S_ISREG(found.st_mode) else ""
    except (OSError, ValueError):
        return ""


@lru_cache(maxsize=200_000)
def _digest(path: Path, state: tuple[int, ...]) -> str:
    """The state is only part of the cache's key."""
    with patiently(lambda: path.open("rb")) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _draft_of(path: StrPath, private: bool) -> Iterator[Path]:
    """An empty file beside the target, which no more people can read than the target. Errors name the target."""
    if os.name == "nt":
        _check_windows_name(path)
    target, mode = Path(os.path.realpath(path)), 0o666
    draft = target.parent / f".{uuid4().hex}.part"
    with _errors_named(path):
        if target.is_dir():
            raise InputError("This is a folder.", "Give a file name to write to.", path)
        if not target.parent.is_dir():
            raise InputError("Its folder is missing.", "Make the folder, or choose another place.", path)
        if target.exists():
            if not target.is_file():
                raise InputError("This is a device or a pipe.", "Give a file name to write to.", path)
            patiently(target.open, "r+b").close()
            mode &= target.stat().st_mode
        draft.touch(0o600 if private else mode)
        try:
            yield draft
        finally:
            remove(draft)


def _check_windows_name(path: StrPath) -> None:
    """A draft has a name of its own, so making one does not show that the target's will do."""
    if sign := re.search('[<>:"|?*]', Path(path).name):
        raise InputError(f"Windows allows no {sign[0]} in a file's name.", "Give another name.", path)
    # Con and aux are codes of languages too.
    if os.path.abspath(path).startswith("\\\\.\\"):  # noqa: PTH100 (only abspath asks Windows)
        raise InputError("Windows keeps this name for a device.", "Give another name.", path)


@contextmanager
def _errors_named(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = remedy_if_full(error) or "Close it if another program has it open, or choose another place."
        raise InputError(f"This cannot be written: {error.strerror}.", remedy, path) from error
