"""Writing a file whole or not at all."""

import os
from pathlib import Path
from uuid import uuid4

from morphkey.errors import InputError

StrPath = str | os.PathLike[str]


def check_writable(path: StrPath) -> None:
    """Fail before a long job, not after it, if its result has nowhere to go."""
    target = Path(path)
    if target.is_dir():
        raise InputError("This is a folder.", "Give a file name to write to.", path)
    if not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
        raise InputError("Its folder is missing or cannot be written to.", "Choose another place.", path)


def write_whole(path: StrPath, data: bytes, *, private: bool = False) -> None:
    """Replace the file in one step, so that a failure or an interruption leaves the older one intact."""
    check_writable(path)
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
