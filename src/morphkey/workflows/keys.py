"""A project's keys: the layout of each script, and the keyboard that the community may have in its place."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from morphkey.base.errors import InputError
from morphkey.base.files import digest_of, remove
from morphkey.export.keyman_keyboard import TheirKeyboard, check_whole, read_keyboard
from morphkey.export.language import likely_script, script_in
from morphkey.keyboard.keys.editing import Editor
from morphkey.keyboard.keys.layout import Arrangement, Layout
from morphkey.keyboard.keys.letters import Letters
from morphkey.model import load
from morphkey.project.folder import Project
from morphkey.project.keys import all_key_choices, choose_keys, key_choices
from morphkey.project.layout import KEYBOARDS, SHARE
from morphkey.project.receiving import arriving, move_in, write_draft
from morphkey.text.orthography import Orthography

# A browser numbers a second download, and Keyman takes a name with .model for a dictionary's.
_ADDED_TO_A_NAME = re.compile(r"(?<=.)( ?\(\d+\)|\.model)+$", re.IGNORECASE)


def project_layout(project: Project, script: str) -> Layout:
    if not (digest := digest_of(path := project.model_path(script))):
        raise InputError("The project has not been built.", "Build it first.")
    return Layout(*_letters_of(path, digest), key_choices(project, script).arrangement)


@lru_cache(maxsize=8)
def _letters_of(path: Path, digest: str) -> tuple[Letters, Orthography]:
    """The digest is only part of the cache's key."""
    layout = load(path).layout
    return layout.letters, layout.orthography


def change_keys(project: Project, script: str, change: Callable[[Editor], Arrangement]) -> None:
    with project.locked():
        choose_keys(project, script, arrangement=change(Editor(project_layout(project, script))))


def their_keyboard(project: Project, script: str) -> TheirKeyboard | None:
    package = key_choices(project, script).package
    return read_keyboard(project.path(package)) if package else None


def add_keyboard(project: Project, content: IO[bytes], name: str) -> str:
    """Keep a Keyman keyboard, in place of the project's own keys for the script that it writes. Return its path."""
    with arriving(project) as folder:
        draft = write_draft(folder, name, content)
        if draft.suffix.lower() != ".kmp":
            raise InputError("This is not a Keyman keyboard.", "Give a file whose name ends in .kmp.", name)
        check_whole(draft)
        written = set(map(likely_script, read_keyboard(draft).languages))
        script = next((each for each in project.scripts if script_in(each) in written - {None}), project.scripts[0])
        forget_keyboard(project, script)
        # Android knows a package by its file's name, so that stays as it was published.
        path = f"{KEYBOARDS}/{_ADDED_TO_A_NAME.sub('', draft.stem)}.kmp"
        remove(project.path(path))
        move_in(project, draft, path)
        choose_keys(project, script, package=path)
    return path


def forget_keyboard(project: Project, script: str) -> None:
    """Go back to the project's own keys. The app's copies of the community's keyboard go too."""
    with project.locked():
        if not (package := key_choices(project, script).package):
            return
        choose_keys(project, script, package="")
        if any(each.package == package for each in all_key_choices(project).values()):
            return
        place, shared = project.path(package), project.path(f"{SHARE}/{PurePosixPath(package).name}")
        if digest_of(shared) == digest_of(place):
            remove(shared)
        if place.parent == project.path(KEYBOARDS):
            remove(place)
