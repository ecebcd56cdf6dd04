"""Copying a file into a project, under a name that suits every system and replaces no other file."""

import filecmp
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePosixPath
from uuid import uuid4

from morphkey.base.errors import InputError
from morphkey.base.files import patiently, remove
from morphkey.base.outputs import make_folder
from morphkey.project.folder import TEXTS, Project

_UNFIT_FOR_NAMES = re.compile(
    r'[\x00-\x1f<>:"|?*\ufffd]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I
)
_LONGEST_NAME_BYTES = 200


@contextmanager
def arriving(project: Project) -> Iterator[Path]:
    """A hidden place for a file on its way in, which is removed unless it is taken in."""
    make_folder(project.folder)
    draft = project.folder / f".{uuid4().hex}.part"
    try:
        yield draft
    finally:
        remove(draft)


def take_in(project: Project, draft: Path, name: str, under: str = TEXTS) -> str:
    """Move a file that has arrived to `name` under one of the project's folders. No other file is replaced."""
    parts = [_UNFIT_FOR_NAMES.sub("_", part) for part in re.split(r"[/\\]", name) if part]
    if not parts or max(len(part.encode()) for part in parts) > _LONGEST_NAME_BYTES:
        raise InputError("This name is empty or too long for a file.", "Rename the file.", name[:60])
    wanted = PurePosixPath(under, *parts)
    with project.locked():
        for number in count(1):
            relative = str(wanted.with_stem(f"{wanted.stem} ({number})") if number > 1 else wanted)
            if not (target := project.path(relative)).exists():
                make_folder(target.parent)
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                patiently(draft.replace, target)
                break
            if target.is_file() and filecmp.cmp(draft, target, shallow=False):
                break
    return relative
