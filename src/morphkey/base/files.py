"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from morphkey.base.errors import InputError

StrPath = str | os.PathLike[str]


def check_writable(path: StrPath) -> None:
    """Fail before a long job, not after it, if its result has nowhere to go.

    Only trying shows that on Windows, where `os.access` passes every folder and an open spreadsheet locks its file.
    """
    with _draft_of(path, private=True):
        pass


def write_whole(path: StrPath, data: bytes, *, private: bool = False) -> None:
    """Replace the file in one step, so that a failure or an interruption leaves the older one intact."""
    with _draft_of(path, private) as draft:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(os.path.realpath(path))


@contextmanager
def _draft_of(path: StrPath, private: bool) -> Iterator[Path]:
    """An empty file beside the target, which no more people can read than the target. Errors name the target."""
    target, mode = Path(os.path.realpath(path)), 0o666
    draft = target.parent / f".{uuid4().hex}.part"
    try:
        if target.is_dir():
            raise InputError("This is a folder.", "Give a file name to write to.", path)
        if not target.parent.is_dir():
            raise InputError("Its folder is missing.", "Make the folder, or choose another place.", path)
        if target.exists():
            if not target.is_file():
                raise InputError("This is a device or a pipe.", "Give a file name to write to.", path)
            target.open("r+b").close()
            mode &= target.stat().st_mode
        draft.touch(0o600 if private else mode)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        remedy = "Close it if another program has it open, or choose another place."
        raise InputError(f"This cannot be written: {error.strerror}.", remedy, path) from error
