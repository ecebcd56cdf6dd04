"""The folders of a project, and names for files in them that suit every system."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath

from morphkey.base.errors import InputError
from morphkey.corpus.folders import PROJECT_FILE

TEXTS, CORRECTIONS, DECISIONS = "texts", "corrections", "decisions"
BUILD, SHARE, EARLIER = "build", "share", "earlier"
KEYS, EDITIONS, KEYBOARDS = "keys.toml", "editions.json", "community-keyboards"
OWN = (DECISIONS, BUILD, SHARE, EARLIER, PROJECT_FILE, KEYS, EDITIONS, KEYBOARDS)
"""What no folder gives as a source."""
INCOMING = ".incoming"

_UNFIT_FOR_NAMES = re.compile(
    r'[\x00-\x1f<>:"|?*\ufffd]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I
)
_LONGEST_NAME_BYTES = 200


def fit_name(name: str) -> PurePosixPath:
    """A name that came from outside, perhaps with folders, as a path that stays where it is put."""
    parts = [_UNFIT_FOR_NAMES.sub("_", part) for part in re.split(r"[/\\]", name) if part]
    if not parts or max(len(part.encode(errors="replace")) for part in parts) > _LONGEST_NAME_BYTES:
        raise InputError("This name is empty or too long for a file.", "Rename the file.", name[:60])
    return PurePosixPath(*parts)


def numbered(path: str) -> Iterator[str]:
    """Where a file may go: a.txt, a (2).txt and so on."""
    wanted = PurePosixPath(path)
    yield path
    for number in count(2):
        yield str(wanted.with_stem(f"{wanted.stem} ({number})"))
