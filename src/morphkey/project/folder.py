"""Reading and changing a project folder. Each change is on disk, whole, when its method returns."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

import tomlkit
from filelock import FileLock

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, write_whole
from morphkey.base.outputs import make_folder
from morphkey.corpus.document import Document, open_documents, read_text
from morphkey.corpus.options import FileOptions, ReadOptions
from morphkey.corpus.sources import Text
from morphkey.project.decisions import FORBIDDING, SKIPPED, Table
from morphkey.project.settings import FILE_NAME, Settings, Source, migrate, parse_settings
from morphkey.report.spreadsheet import spreadsheet

TEXTS, CORRECTIONS, BUILD, SHARE = "texts", "corrections", "build", "share"
_OWN = ("decisions", BUILD, SHARE, FILE_NAME)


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

    def without_folder(self, text: str) -> str:
        """A message or a path, with the project's files named as morphkey.toml names them."""
        relative = text.replace(f"{self.folder}{os.sep}", "")
        return relative if relative == text else relative.replace(os.sep, "/")

    @property
    def exists(self) -> bool:
        return (self.folder / FILE_NAME).is_file()

    @cached_property
    def settings(self) -> Settings:
        return parse_settings(self._toml())

    @property
    def name(self) -> str:
        return self.settings.name or self.folder.name

    @cached_property
    def files(self) -> list[Source]:
        """The sources, with each folder's files in its place. Whatever lies in corrections/ is a never list."""
        sources = [*self.settings.source, Source(path=CORRECTIONS, role="never")]
        found: dict[str, Source] = {}
        # The deeper entry wins.
        for source in sorted(sources, key=lambda each: len(PurePosixPath(each.path).parts)):
            if os.path.isdir(folder := self.path(source.path)):  # noqa: PTH112 (Path raises on a very long name)
                found |= {name: replace(source, path=name) for name in self._names_under(folder)}
            elif source.path != CORRECTIONS:
                name = PurePosixPath(source.path).as_posix()
                found[name] = replace(source, path=name)
        return sorted(found.values(), key=lambda source: source.path)

    @property
    def used_files(self) -> list[Source]:
        return [file for file in self.files if file.role != "unused"]

    @property
    def scripts(self) -> tuple[str, ...]:
        """One for each keyboard. An empty one leaves the texts as they are written."""
        return self.settings.scripts or ("",)

    @property
    def first_script(self) -> Path | str:
        """That in which the app shows the alphabet and asks about words."""
        return self.file_or_name(self.scripts[0])

    def model_path(self, script: str = "") -> Path:
        return self.path(f"{BUILD}/keyboard{script and '-' + PurePosixPath(script).stem}.morphkey")

    def report_path(self, script: str = "") -> Path:
        return self.path(f"{BUILD}/{self.model_path(script).name}.html")

    def reading(self) -> ReadOptions:
        per_file: dict[StrPath, FileOptions] = {}
        for file in self.files:
            own = FileOptions(**{name: getattr(file, name) for name in vars(FileOptions())})
            if own != FileOptions():
                per_file[self.folder / file.path] = own
        return ReadOptions(
            letters=self.settings.letters,
            not_letters=self.settings.not_letters,
            leave_out=self.settings.leave_out,
            replacements=self._as_text(Table.REPLACEMENTS),
            stand_ins=self._as_text(Table.STAND_INS),
            per_file=per_file,
        )

    def learning(self) -> dict[str, Any]:
        """The arguments of `build` that say how to learn."""
        settings, options = self.settings, dict(self.settings.segmenter_options)
        if grammar := options.get("grammar"):
            options["grammar"] = str(self.file_or_name(grammar))
        options |= {name: getattr(settings, name) for name in ("segmenter", "new_words", "seed")}
        return options | {"size": settings.size or None}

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

    def forbidden_words(self) -> list[str]:
        """What a speaker's answers say must never be suggested."""
        return [word for table, answer in FORBIDDING.items() for word in self.answered(table, answer)]

    def unlisted(self) -> list[str]:
        """The files and folders that lie here or in texts/, and are no source yet."""
        used = map(PurePosixPath, (*(file.path for file in self.files), *self.settings.scripts))
        taken = {*_OWN, TEXTS, CORRECTIONS, *(str(each) for path in used for each in (path, *path.parents))}
        paths = (path for folder in (self.folder, self.path(TEXTS)) for path in sorted(folder.glob("[!.~]*")))
        return [
            name
            for path in paths
            if (name := path.relative_to(self.folder).as_posix()) not in taken
            and not path.is_symlink()
            and not Document(path, in_folder=True).is_accessory
        ]

    def answers(self, table: Table) -> dict[str, str]:
        return {word: answer for word, answer, *_ in self._rows(table)}

    def checked(self, table: Table) -> dict[str, str]:
        """The answers, without the cards that were passed over."""
        return {word: answer for word, answer in self.answers(table).items() if answer != SKIPPED}

    def answered(self, table: Table, answer: str) -> list[str]:
        return [word for word, given in self.answers(table).items() if given == answer]

    def set(self, **values: Any) -> None:
        self.update(lambda _: values)

    def update(self, values_for: Callable[[Settings], Mapping[str, Any]]) -> None:
        """Change settings in a way that depends on what they are now."""
        with self._editing() as document:
            document.update(values_for(self.settings))

    def set_source(self, path: str, **values: Any) -> None:
        """Add a source, or change one. A file of a folder gets an entry of its own."""
        self.path(path)
        with self._editing() as document:
            entries = document.setdefault("source", tomlkit.aot())
            entry = next((each for each in entries if PurePosixPath(each["path"]) == PurePosixPath(path)), None)
            if entry is None:
                inherited = next((file for file in self.files if file.path == path), Source(path=path))
                entries.append({"path": path, "role": inherited.role})
                entry, values = entries[-1], asdict(inherited) | values
                entry.trivia.indent = "\n"
            for name, value in values.items():
                if value:
                    entry[name] = value
                else:
                    entry.pop(name, None)

    def set_listed(self, name: str, value: str, is_listed: bool) -> None:
        """Put a value into a setting that is a list, or take it out."""

        def changed(now: Settings) -> dict[str, list[str]]:
            return {name: [each for each in dict.fromkeys([*getattr(now, name), value]) if is_listed or each != value]}

        self.update(changed)

    def set_letter(self, sign: str, is_letter: bool | None) -> None:
        """None leaves it to the texts again."""
        self.update(
            lambda now: {
                "letters": now.letters.replace(sign, "") + sign * (is_letter is True),
                "not_letters": now.not_letters.replace(sign, "") + sign * (is_letter is False),
            }
        )

    def decide(self, table: Table, answers: Mapping[str, str | None]) -> None:
        """Give words their answers, or with None take them back. Columns that someone has added are kept."""
        for word, answer in answers.items():
            if answer is not None and (remedy := table.fault_in(word, answer)):
                raise InputError(f"“{f'{word} {answer}'.strip()[:60]}” cannot be noted.", remedy)
        with self.locked():
            rows = self._rows(table)
            notes = {row[0]: row[2:] for row in rows}
            rows = [row for row in rows if row[0] not in answers]
            rows += [[word, answer, *notes.get(word, ())] for word, answer in answers.items() if answer is not None]
            make_folder((path := self.path(table.path)).parent)
            write_whole(path, spreadsheet(self._sheets[table][0], rows).encode())

    def _as_text(self, table: Table) -> Text | None:
        rows = self.checked(table).items()
        return Text("".join("\t".join(row) + "\n" for row in (table.header, *rows)), table.path) if rows else None

    def _toml(self) -> str:
        if self.exists:
            return read_text(self.path(FILE_NAME))
        return files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8")

    def _names_under(self, folder: Path) -> Iterator[str]:
        try:
            documents = list(open_documents(folder))
        except InputError:
            return  # The folder is empty.
        for document in documents:
            name = self.without_folder(document.name)
            if name.partition("/")[0] not in _OWN and not document.is_accessory:
                yield name

    @cached_property
    def _sheets(self) -> dict[Table, list[list[str]]]:
        return {}

    def _rows(self, table: Table) -> list[list[str]]:
        if table not in self._sheets:
            path = self.path(table.path)
            self._sheets[table] = table.parse(read_text(path) if path.is_file() else "")
        return self._sheets[table][1:]

    @contextmanager
    def _editing(self) -> Iterator[Any]:
        """The parsed morphkey.toml with its comments. It is saved only if it still makes sense."""
        with self.locked():
            _ = self.settings  # A fault that is there already gets its own message.
            migrate(document := tomlkit.parse(self._toml()))
            yield document
            parse_settings(text := tomlkit.dumps(document))
            write_whole(self.path(FILE_NAME), text.encode())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One change at a time, among tabs and processes, each made to the files as they are then."""
        make_folder(self.folder)
        with FileLock(self.path(".morphkey.lock")):
            self._forget()
            try:
                yield
            finally:
                self._forget()

    def _forget(self) -> None:
        for name in ("settings", "files", "_sheets"):
            vars(self).pop(name, None)


def open_project(folder: StrPath = ".") -> Project:
    if not (project := Project(folder)).exists:
        raise InputError(f"There is no {FILE_NAME} here.", "Make a project with `morphkey app`.", project.folder)
    return project
