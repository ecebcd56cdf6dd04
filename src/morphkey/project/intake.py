"""Copying a file into a project, under a name that suits every system and replaces no other file."""

import filecmp
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count, takewhile
from pathlib import Path, PurePosixPath
from uuid import uuid4

from morphkey.base.errors import InputError
from morphkey.base.files import patiently, remove
from morphkey.base.kinds import Kind, kind_of
from morphkey.base.outputs import make_folder
from morphkey.corpus.decoding import peek
from morphkey.corpus.formats.seeds import HEADING
from morphkey.corpus.morphs import marked_role
from morphkey.project.folder import CORRECTIONS, TEXTS, Project

_UNFIT_FOR_NAMES = re.compile(
    r'[\x00-\x1f<>:"|?*\ufffd]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I
)
_LONGEST_NAME_BYTES = 200
_HEAD_BYTES = 4096


@contextmanager
def arriving(project: Project) -> Iterator[Path]:
    """A hidden place for a file on its way in, which is removed unless it is taken in."""
    make_folder(project.folder)
    draft = project.folder / f".{uuid4().hex}.part"
    try:
        yield draft
    finally:
        remove(draft)


def add_file(project: Project, draft: Path, name: str) -> bool:
    """Make a file that has arrived a source, and say whether it took the place of an earlier version.

    One whose name has a folder makes that folder a source too.
    """
    if kind_of(draft) is Kind.NEVER_LIST:
        add_corrections(project, draft, name)
        return False
    path = take_in(project, draft, name)
    source, role = "/".join(path.split("/")[:2]), likely_role(project.path(path))
    roles = {each.path: each.role for each in project.settings.source}
    older = () if path in roles else takewhile(lambda each: each != path, _places(name, TEXTS))
    earlier = [file for place in older for file in project.files if file.path == place]
    # A file that was set aside is wanted again if it comes by itself, but not if it comes with its folder.
    if earlier and (earlier[-1].role != "unused" or source != path):
        project.set_source(**asdict(earlier[-1]) | {"path": path})
        # What someone has cut from a text must not stay through its old copy. What was forbidden stays forbidden.
        if is_replaced := earlier[-1].role not in ("never", "unused"):
            project.set_source(earlier[-1].path, role="unused")
        return is_replaced
    if source != path:
        if roles.get(source, "unused") == "unused":
            project.set_source(source, role="text")
        if role not in (None, "text") and path not in roles:
            project.set_source(path, role=role)
    elif role and roles.get(path, "unused") == "unused":
        project.set_source(path, role=role)
    return False


def add_corrections(project: Project, draft: Path, name: str) -> None:
    # A story that was taken for corrections would lose the keyboard all its words.
    if kind_of(draft) is not Kind.NEVER_LIST:
        remedy = "Choose the file that the keyboard page saved. Add any other list under Texts."
        raise InputError("This is not a file of corrections.", remedy, name)
    path = take_in(project, draft, PurePosixPath(name).name, CORRECTIONS)
    # The same file may have been set aside.
    if any(each.path == path for each in project.settings.source):
        project.set_source(path, role="never")


def likely_role(path: Path) -> str | None:
    """By its name and its first lines. None for the half of a Hunspell dictionary that goes with the other."""
    with path.open("rb") as file:
        head = peek(file.read(_HEAD_BYTES))
    forms = [form for line in head.splitlines() if (form := line.strip().partition("\t")[0].strip())]
    first = forms[0] if forms else ""
    suffix = path.suffix.lower()
    if suffix == ".aff":
        return None
    if suffix in (".hfstol", ".zhfst") or (suffix == ".dic" and first.isdecimal()):
        return "speller"
    # A line of dialogue begins with a hyphen too.
    affixes = sum(" " not in form and bool(marked_role(form)) for form in forms)
    return "affixes" if HEADING.match(first) or 2 * affixes > len(forms) else "text"


def take_in(project: Project, draft: Path, name: str, under: str = TEXTS) -> str:
    """Move a file that has arrived to `name` under one of the project's folders. No other file is replaced."""
    with project.locked():
        for relative in _places(name, under):
            if not (target := project.path(relative)).exists():
                make_folder(target.parent)
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                patiently(draft.replace, target)
                break
            if target.is_file() and filecmp.cmp(draft, target, shallow=False):
                break
    return relative


def _places(name: str, under: str) -> Iterator[str]:
    """Where a file of this name may go: a.txt, a (2).txt and so on."""
    parts = [_UNFIT_FOR_NAMES.sub("_", part) for part in re.split(r"[/\\]", name) if part]
    if not parts or max(len(part.encode()) for part in parts) > _LONGEST_NAME_BYTES:
        raise InputError("This name is empty or too long for a file.", "Rename the file.", name[:60])
    wanted = PurePosixPath(under, *parts)
    yield str(wanted)
    for number in count(2):
        yield str(wanted.with_stem(f"{wanted.stem} ({number})"))
