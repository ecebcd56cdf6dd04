"""Getting a file safely into a project's folder, and taking in a speaker's corrections."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal, NamedTuple

from morphkey.base.files import digest_of, patiently, write_whole
from morphkey.base.outputs import make_folder
from morphkey.corpus.corrections import Sent, read_sent
from morphkey.project.earlier import earlier_versions, put_away, take_out
from morphkey.project.folder import Project
from morphkey.project.layout import CORRECTIONS, INCOMING, fit_name, numbered
from morphkey.project.likeness import folded

News = Literal[
    "added", "same", "replaced", "asked", "aside", "again", "older", "gone", "merged", "conflicts", "keyboard"
]


class Outcome(NamedTuple):
    """What became of a file that was given."""

    news: News
    path: str = ""
    """Where the project has it now."""

    @property
    def is_new(self) -> bool:
        return self.news in ("added", "replaced", "asked", "again")


@contextmanager
def arriving(project: Project) -> Iterator[Path]:
    """A hidden folder for files on their way in. It exists only under the lock, and only while they are judged."""
    with project.locked():
        make_folder(folder := project.path(INCOMING))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def write_draft(folder: Path, name: str, content: IO[bytes]) -> Path:
    """The file keeps its name, which has a say in how it is read."""
    with (draft := folder / fit_name(name).name).open("wb") as file:
        shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())
    return draft


def free_place(project: Project, wanted: str) -> str:
    """One that has neither a file nor an entry, in any case."""
    entered = {folded(entry.path) for entry in project.settings.source}
    places = map(project.locate, numbered(wanted))
    return next(each for each in places if not os.path.lexists(project.folder / each) and folded(each) not in entered)


def move_in(project: Project, file: Path, path: str) -> None:
    """Whatever is in its place goes to earlier/."""
    if (target := project.path(path)).exists():
        put_away(project, path)
    make_folder(target.parent)
    patiently(file.replace, target)
    project.forget()


def receive_corrections(project: Project, file: Path, by_itself: bool = True) -> Outcome:
    """Copy in a speaker's file, or another never list. One that was set aside is wanted again if it comes by itself."""
    content, sent = digest_of(file), read_sent(file) or Sent(())
    others = [(each, each.sent) for each in project.files if each.sent]
    same_person = [each for each, said in others if sent.identity and said.identity == sent.identity]
    if newer := [each for each, said in others if each in same_person and said.saved > sent.saved]:
        return Outcome("older", newer[0].path)
    if twin := next((each for each in project.files if each.content == content), None):
        if twin.role == "never" or not by_itself:
            return Outcome("same" if twin.is_used else "aside", twin.path)
        project.set_source(twin.path, role="never")
        return Outcome("again", twin.path)
    if not by_itself and any(version.content == content for version in earlier_versions(project)):
        return Outcome("older")
    path = free_place(project, f"{CORRECTIONS}/{file.name}")
    make_folder(project.path(CORRECTIONS))
    write_whole(project.path(path), file.read_bytes())
    take_out(project, content)
    for older in same_person:
        put_away(project, older.path)
        project.remove_source(older.path)
    project.forget()
    # A new phone gives a person a new identity, but two people may also have one name.
    rivals = [each.path for each, said in others if each.is_used and folded(said.sender) == folded(sent.sender)]
    if sent.sender and rivals and not same_person:
        project.ask(rivals, path)
        return Outcome("asked", path)
    return Outcome("replaced" if same_person else "added", path)
