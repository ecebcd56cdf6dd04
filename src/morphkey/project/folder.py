"""Reading and changing a project folder. Each change is on disk, whole, when its method returns."""

import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from functools import cached_property
from importlib.resources import files
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

import tomlkit
from filelock import FileLock

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, digest_of, remove_drafts, write_whole
from morphkey.base.outputs import make_folder
from morphkey.corpus.document import read_text
from morphkey.corpus.folders import PROJECT_FILE, is_accessory, is_project
from morphkey.project.decisions import Decisions
from morphkey.project.files import ProjectFile, list_files
from morphkey.project.layout import BUILD, CORRECTIONS, DECISIONS, INCOMING, OWN, SHARE, TEXTS
from morphkey.project.likeness import folded
from morphkey.project.settings import Question, Settings, SourceEntry, migrate, parse_settings


class Project:
    """What it has read, it remembers, so make a new one to see another process's changes.

    A folder with no morphkey.toml is an empty project, which its first change writes.
    """

    def __init__(self, folder: StrPath = ".") -> None:
        self.folder = Path(os.path.realpath(folder))

    def path(self, relative: str) -> Path:
        """A project may come from anyone, so neither its paths nor its links lead out of it."""
        is_plain = "\0" not in relative and not PureWindowsPath(relative).anchor
        if is_plain and (path := Path(os.path.realpath(self.folder / relative))).is_relative_to(self.folder):
            return path
        raise InputError("This lies outside the project's folder.", "Copy it into the folder.", relative)

    def locate(self, written: str) -> str:
        """A path as the disk spells it. Other systems and sync tools change its case, Unicode form and slashes."""
        self.path(written)
        found = PurePosixPath()
        for part in PurePosixPath(os.path.normpath(written.replace("\\", "/")).replace(os.sep, "/")).parts:
            alike = self._names_in(str(found)).get(folded(part), [part])
            found /= part if part in alike else alike[0]
        return str(found)

    def without_folder(self, text: str) -> str:
        """A message or a path, with the project's files named as morphkey.toml names them."""
        relative = text.replace(f"{self.folder}{os.sep}", "")
        return relative if relative == text else relative.replace(os.sep, "/")

    @property
    def exists(self) -> bool:
        return is_project(self.folder)

    @cached_property
    def settings(self) -> Settings:
        return parse_settings(self._toml())

    @property
    def name(self) -> str:
        return self.settings.name or self.folder.name

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self)

    @cached_property
    def files(self) -> list[ProjectFile]:
        return list_files(self)

    @property
    def used_files(self) -> list[ProjectFile]:
        return [file for file in self.files if file.is_used]

    def file_at(self, path: str) -> ProjectFile | None:
        return next((file for file in self.files if file.path == path), None)

    @property
    def questions(self) -> list[Question]:
        """Setting either file aside answers a question too."""
        used = {file.path for file in self.used_files} if self.settings.question else set()
        present = used | {str(folder) for path in used for folder in PurePosixPath(path).parents}
        return [each for each in self.settings.question if {self.locate(each.old), self.locate(each.new)} <= present]

    @property
    def scripts(self) -> tuple[str, ...]:
        """One for each keyboard. An empty one leaves the texts as they are written. The app asks in the first."""
        return self.settings.scripts or ("",)

    def model_path(self, script: str = "") -> Path:
        return self.path(f"{BUILD}/keyboard{script and '-' + PurePosixPath(script).stem}.morphkey")

    def report_path(self, script: str = "") -> Path:
        return self.path(f"{BUILD}/{self.model_path(script).name}.html")

    @property
    def speller(self) -> Path | None:
        return next((self.path(file.path) for file in self.files if file.role == "speller"), None)

    @property
    def labels(self) -> Path | str | None:
        return self.file_or_name(self.settings.labels) or None

    def label_files(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*.ini") if path.name.lower() != "desktop.ini")

    def file_or_name(self, setting: str) -> Path | str:
        """For a setting that may be a name, such as a licence's, or a file of the project."""
        if os.path.isfile(self.folder / setting) or (setting and os.path.lexists(setting)):  # noqa: PTH113
            return self.path(setting)
        return setting

    def unlisted(self) -> list[str]:
        """The files and folders that lie here or in texts/, and are no source yet."""
        used = map(PurePosixPath, (*(file.path for file in self.files), *self.settings.scripts))
        taken = {*OWN, TEXTS, CORRECTIONS, *(str(each) for path in used for each in (path, *path.parents))}
        paths = (path for folder in (self.folder, self.path(TEXTS)) for path in sorted(folder.glob("[!.~]*")))
        return [
            name
            for path in paths
            if (name := path.relative_to(self.folder).as_posix()) not in taken
            and not path.is_symlink()
            and not is_accessory(name)
            and not is_project(path)
        ]

    def set(self, **values: Any) -> None:
        self.update(lambda _: values)

    def update(self, values_for: Callable[[Settings], Mapping[str, Any]]) -> None:
        """Change settings in a way that depends on what they are now."""
        with self._editing() as document:
            document.update(values_for(self.settings))

    def set_source(self, path: str, **values: Any) -> None:
        """Add a source, or change one. A file of a folder gets an entry of its own."""
        with self._editing() as document:
            path, entries = self.locate(path), document.setdefault("source", tomlkit.aot())
            places = self._entries_for(path)
            for place in reversed(places[1:]):
                del entries[place]
            if places:
                entry = entries[places[0]]
            else:
                inherited = self.file_at(path) or ProjectFile()
                entries.append({"path": path, "role": inherited.role})
                entry = entries[-1]
                entry.trivia.indent = "\n"
                own = {each.name: getattr(inherited, each.name) for each in fields(SourceEntry)}
                values = own | inherited.traits._asdict() | values
            if "role" in values:
                values["digest"] = digest_of(self.path(path)) if values["role"] == "unused" else ""
            for name, value in (values | {"path": path}).items():
                if value or value is False:
                    entry[name] = value
                else:
                    entry.pop(name, None)
            if values.get("private") is not None and (digest := digest_of(self.path(path))):
                others = [each for each in self.settings.private_digests if each != digest]
                document.pop("private_digests", None)
                if digests := [*others, digest] if values["private"] else others:
                    document["private_digests"] = tomlkit.item(digests).multiline(True)

    def remove_source(self, path: str) -> None:
        with self.locked():
            if places := self._entries_for(self.locate(path)):
                with self._editing() as document:
                    for place in reversed(places):
                        del document["source"][place]

    def ask(self, older: Iterable[str], new: str) -> None:
        """Note that a new file or folder may take the place of each of these files."""
        with self.locked():
            self._set_questions([*self.questions, *(Question(old, new) for old in older)])

    def drop_question(self, question: Question) -> None:
        with self.locked():
            self._set_questions([each for each in self.questions if each != question])

    def set_listed(self, name: str, value: str, is_listed: bool) -> None:
        """Put a value into a setting that is a list, or take it out."""

        def changed(now: Settings) -> dict[str, list[str]]:
            return {name: [each for each in dict.fromkeys([*getattr(now, name), value]) if is_listed or each != value]}

        self.update(changed)

    def decide_lines(self, dropped: Collection[str] = (), kept: Collection[str] = ()) -> None:
        """Each line is given by its digest."""
        with self._editing() as document:
            for name, added, removed in (("dropped_lines", dropped, kept), ("kept_lines", kept, dropped)):
                digests = sorted({*getattr(self.settings, name), *added}.difference(removed))
                document.pop(name, None)
                if digests:
                    document[name] = tomlkit.item(digests).multiline(True)

    def set_letter(self, sign: str, is_letter: bool | None) -> None:
        """None leaves it to the texts again."""
        self.update(
            lambda now: {
                "letters": now.letters.replace(sign, "") + sign * (is_letter is True),
                "not_letters": now.not_letters.replace(sign, "") + sign * (is_letter is False),
            }
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One change at a time, among tabs and processes, each made to the files as they are then. It may be nested."""
        make_folder(self.folder)
        with self._lock:
            self.forget()
            try:
                yield
            finally:
                self.forget()

    def clear_wrecks(self) -> None:
        """A process that was killed leaves hidden drafts, which may hold text that is withdrawn later."""
        with self.locked():
            shutil.rmtree(self.path(INCOMING), ignore_errors=True)
            for folder in (".", BUILD, DECISIONS, CORRECTIONS, SHARE):
                remove_drafts(self.path(folder))

    def forget(self) -> None:
        """Look at the disk anew."""
        for name in ("settings", "files", "decisions", "_listings"):
            vars(self).pop(name, None)

    @cached_property
    def _lock(self) -> FileLock:
        return FileLock(self.path(".morphkey.lock"))

    def _set_questions(self, questions: list[Question]) -> None:
        if tuple(questions) != self.settings.question:
            with self._editing() as document:
                document.pop("question", None)
                for question in dict.fromkeys(questions):
                    document.setdefault("question", tomlkit.aot()).append(vars(question))
                    document["question"][-1].trivia.indent = "\n"

    def _entries_for(self, path: str) -> list[int]:
        return [place for place, entry in enumerate(self.settings.source) if self.locate(entry.path) == path]

    @cached_property
    def _listings(self) -> dict[str, dict[str, list[str]]]:
        return {}

    def _names_in(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            names = self._listings[folder] = {}
            with suppress(OSError):
                for path in sorted(self.path(folder).iterdir()):
                    names.setdefault(folded(path.name), []).append(path.name)
        return self._listings[folder]

    def _toml(self) -> str:
        if self.exists:
            return read_text(self.path(PROJECT_FILE))
        return files(__package__).joinpath(PROJECT_FILE).read_text(encoding="utf-8")

    @contextmanager
    def _editing(self) -> Iterator[Any]:
        """The parsed morphkey.toml with its comments. It is saved only if it still makes sense."""
        with self.locked():
            _ = self.settings  # A fault that is there already gets its own message.
            migrate(document := tomlkit.parse(self._toml()))
            yield document
            parse_settings(text := tomlkit.dumps(document))
            write_whole(self.path(PROJECT_FILE), text.encode())


def open_project(folder: StrPath = ".") -> Project:
    if not (project := Project(folder)).exists:
        raise InputError(f"There is no {PROJECT_FILE} here.", "Make a project with `morphkey app`.", project.folder)
    return project
