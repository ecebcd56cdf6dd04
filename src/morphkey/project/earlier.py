"""The folder earlier/, where a file goes when another takes its place. Nothing there is read, and nothing is lost."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from morphkey.base.files import digest_of, patiently, remove
from morphkey.base.outputs import make_folder
from morphkey.project.layout import EARLIER

if TYPE_CHECKING:
    from morphkey.project.folder import Project


class Version(NamedTuple):
    path: str
    """Such as earlier/2/texts/a.txt."""
    home: str
    """Such as texts/a.txt."""
    number: int
    content: str


def earlier_versions(project: "Project") -> list[Version]:
    versions = []
    for path in sorted(project.path(EARLIER).glob("[0-9]*/*/**/*")):
        _, number, *home = (relative := path.relative_to(project.folder)).parts
        if number.isdecimal() and path.resolve() == path and path.is_file():
            versions.append(Version(relative.as_posix(), "/".join(home), int(number), digest_of(path)))
    return versions


def put_away(project: "Project", home: str) -> None:
    source = project.folder / home
    for number in count(1):
        target = project.path(f"{EARLIER}/{number}/{home}")
        if not target.exists() or digest_of(target) == digest_of(source):
            make_folder(target.parent)
            patiently(source.replace, target)
            return


def take_out(project: "Project", content: str) -> None:
    """A version that is in use again is no earlier one."""
    for version in earlier_versions(project):
        if version.content == content:
            remove(path := project.path(version.path))
            _remove_empty_folders(path.parent, project.folder)


def _remove_empty_folders(folder: Path, top: Path) -> None:
    with suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent
