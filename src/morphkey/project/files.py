"""Which of a project's files are in use, and why each other one is not.

What is set aside or private is known by its content as well as by its path, so that it stays so under any name.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Literal

from morphkey.base.errors import InputError
from morphkey.base.files import digest_of
from morphkey.corpus.corrections import Sent, read_sent
from morphkey.corpus.folders import companions, files_under, is_accessory, is_project
from morphkey.corpus.inputs import Traits
from morphkey.corpus.options import FileOptions
from morphkey.project.earlier import earlier_versions
from morphkey.project.layout import CORRECTIONS, OWN
from morphkey.project.likeness import ALIKE, folded, match, title_of, titles_in
from morphkey.project.settings import SourceEntry

if TYPE_CHECKING:
    from morphkey.project.folder import Project

Reason = Literal["", "missing", "accessory", "copy", "older"]


@dataclass(frozen=True, kw_only=True)
class ProjectFile(SourceEntry):
    in_folder: bool = False
    """Whether it has no entry of its own."""
    reason: Reason = ""
    """Why it is unused, if nobody said so: it is not there, is no text, copies a withdrawn file, or is replaced."""
    other: str = ""
    """The file that it is a copy of, or that replaces it."""
    content: str = ""
    """The digest of what it holds now."""
    sent: Sent | None = None
    """What it says, if a speaker saved it from the keyboard page."""

    @property
    def is_used(self) -> bool:
        return self.role != "unused"

    @property
    def traits(self) -> Traits:
        """That a folder may be published says nothing of a chat that is put into it."""
        return Traits(self.private or (None if self.in_folder else self.private), self.typical)

    def held_back(self, reason: Reason, other: str = "") -> "ProjectFile":
        return replace(self, role="unused", reason=reason, other=other)


def list_files(project: "Project") -> list[ProjectFile]:
    files = [_opened(project, file) for file in _entries_unfolded(project)]
    files = _without_older_corrections(list(_without_copies(project, _with_private_copies(project, files))))
    # The other half of a Hunspell dictionary is neither a source nor passed over.
    halves = {each for file in files if file.role == "speller" for each in companions(project.folder / file.path)}
    return [file for file in files if project.folder / file.path not in halves or not file.in_folder]


def _entries_unfolded(project: "Project") -> list[ProjectFile]:
    """Each folder's files stand in its place. Whatever lies in corrections/ is a never list."""
    found: dict[str, ProjectFile] = {}
    entries = [SourceEntry(path=CORRECTIONS, role="never"), *project.settings.source]
    # The deeper entry wins, and of two for one file, that which sets it aside.
    for entry in sorted(entries, key=lambda each: (len(PurePosixPath(each.path).parts), each.role == "unused")):
        file = replace(ProjectFile(**vars(entry)), path=project.locate(entry.path))
        is_folder = os.path.isdir(place := project.path(file.path))  # noqa: PTH112 (Path raises on a very long name)
        if is_folder and place != project.folder and is_project(place):
            # Reading it says to merge its answers. Its texts may have been withdrawn here.
            found[file.path] = replace(file, in_folder=True)
        elif is_folder and (names := list(_names_under(project, place))):
            found |= {name: replace(file, path=name, in_folder=True, digest="") for name in names}
        elif is_folder and folded(file.path) != CORRECTIONS:
            found[file.path] = file.held_back("missing")
        elif folded(file.path) != CORRECTIONS:
            is_in_private_folder = file.private is None and file.path in found and found[file.path].private
            found[file.path] = replace(file, private=True) if is_in_private_folder else file
    return sorted(found.values(), key=lambda file: file.path)


def _names_under(project: "Project", folder: Path) -> Iterator[str]:
    names = (path.relative_to(project.folder).as_posix() for path in files_under(folder))
    return (name for name in names if folded(name.partition("/")[0]) not in OWN)


def _opened(project: "Project", file: ProjectFile) -> ProjectFile:
    if file.in_folder and is_accessory(file.path):
        return file.held_back("accessory")
    try:
        place = project.path(file.path)
    except InputError:
        return file  # Reading it will say that it leads out of the project.
    if not file.is_used and not os.path.lexists(place):
        return file.held_back("missing")
    content = digest_of(place)
    if sent := _sent_in(place, content):
        return replace(file, content=content, sent=sent, role="never" if file.is_used else "unused")
    return replace(file, content=content)


@lru_cache(maxsize=100_000)
def _sent_in(path: Path, digest: str) -> Sent | None:
    return read_sent(path) if digest else None


def _without_copies(project: "Project", files: list[ProjectFile]) -> Iterator[ProjectFile]:
    """A file with an entry of its own is in use because somebody said so, whatever it holds."""
    aside = [file for file in files if not file.is_used and file.reason != "accessory"]
    withdrawn = {digest: file.path for file in aside for digest in (file.digest, file.content) if digest}
    earlier = {version.content: version for version in earlier_versions(project)}
    titled = _by_title(aside)
    for file in files:
        original = ""
        if file.in_folder and file.is_used and file.content:
            original = withdrawn.get(file.content, "")
            # Someone who puts an earlier version back by hand means it.
            if (version := earlier.get(file.content)) and version.home != file.path:
                original = original or version.path
            # Different people's never lists have like names and like words.
            if not original and file.role != "never":
                original = _original_among(project, file, titled)
        yield file.held_back("copy", original) if original else file


def _with_private_copies(project: "Project", files: list[ProjectFile]) -> list[ProjectFile]:
    """A copy of a private file would vouch for all its words. Only its own entry can say that it may be published."""
    private = [file for file in files if file.private]
    digests, titled = {*project.settings.private_digests, *(file.content for file in private)}, _by_title(private)

    def is_copy(file: ProjectFile) -> bool:
        is_open = file.traits.private is None and bool(file.content)
        return is_open and (file.content in digests or bool(_original_among(project, file, titled)))

    return [replace(file, private=True) if is_copy(file) else file for file in files]


def _by_title(files: list[ProjectFile]) -> dict[str, list[ProjectFile]]:
    titled: defaultdict[str, list[ProjectFile]] = defaultdict(list)
    for file in files:
        titled[title_of(file.path)].append(file)
    return titled


def _original_among(project: "Project", file: ProjectFile, titled: dict[str, list[ProjectFile]]) -> str:
    """The path of one that has a like name and like words, if there is any."""
    titles = sorted(titles_in(file.path) & titled.keys()) if titled else ()
    return next((each.path for title in titles for each in titled[title] if _is_changed_copy(project, file, each)), "")


def _is_changed_copy(project: "Project", file: ProjectFile, original: ProjectFile) -> bool:
    if original.reason == "missing":
        # Only the name is left to go by.
        return PurePosixPath(folded(file.path)).parent == PurePosixPath(folded(original.path)).parent
    paths = (project.folder / file.path, project.folder / original.path)
    return bool(original.content) and _are_alike(*paths, original.options, file.content + original.content)


@lru_cache(maxsize=100_000)
def _are_alike(copy: Path, original: Path, options: FileOptions, digests: str) -> bool:
    """The digests are only part of the cache's key."""
    return (found := match(copy, original, options)) is not None and found.likeness >= ALIKE


def _without_older_corrections(files: list[ProjectFile]) -> list[ProjectFile]:
    """A person's newest file holds all that they still mean. Setting it aside brings no older one back."""
    sent = [(file.sent, file) for file in files if file.sent and file.sent.identity]
    in_order = sorted(sent, key=lambda each: (each[0].saved, each[1].is_used))
    newest = {said.identity: file for said, file in in_order}
    older = {file.path: newest[said.identity].path for said, file in sent if file is not newest[said.identity]}
    return [file.held_back("older", older[file.path]) if file.path in older else file for file in files]
