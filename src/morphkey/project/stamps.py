"""Digests of what a build depends on, by which a later change shows."""

import os
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path

from morphkey.project.decisions import SPELLINGS, Table
from morphkey.project.folder import Project

# Every other setting changes what is learned. The sources are stamped with their files.
_NOT_LEARNED = ("name", "tags", "author", "licence", "edition", "labels", "source")
_MOST_DIGESTED_BYTES = 20_000_000


def stamps(project: Project) -> dict[str, str]:
    """One each for the "texts", the "settings" and the "answers"."""
    settings, folder = project.settings, project.folder
    tables = [*settings.scripts, settings.segmenter_options.get("grammar")]
    parts = {
        "texts": (
            [(asdict(file), _stamp(folder / file.path)) for file in project.used_files],
            project.speller and _stamp(project.speller.with_suffix(".aff")),
        ),
        "settings": (
            {name: value for name, value in vars(settings).items() if name not in _NOT_LEARNED},
            [_stamp(folder / name) for name in tables if name],
            [project.answers(table) for table in SPELLINGS],
        ),
        "answers": [sorted(project.checked(table).items()) for table in Table if table not in SPELLINGS],
    }
    return {name: sha256(ascii(part).encode()).hexdigest()[:16] for name, part in parts.items()}


def _stamp(path: Path) -> object:
    """A file's content, which a copy of the project keeps. A very large file is known by its time instead."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises on a very long name)
        return None
    size, changed = path.stat().st_size, path.stat().st_mtime_ns
    return _digest(path, size, changed) if size < _MOST_DIGESTED_BYTES else changed


@cache
def _digest(path: Path, size: int, changed: int) -> str:
    """The size and the time are only part of the cache's key."""
    try:
        return sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""
