"""What keys.toml says: each script's keys as the worker arranged them, and any Keyman keyboard of the community's."""

import tomllib
from dataclasses import dataclass, replace
from typing import Any

import tomlkit
from msgspec import Struct, ValidationError, convert

from morphkey.base.errors import InputError
from morphkey.base.files import remove, write_whole
from morphkey.corpus.document import read_text
from morphkey.keyboard.keys.layout import Arrangement, Key
from morphkey.project.folder import Project
from morphkey.project.layout import KEYS

FORMAT_VERSION = 1
_HEADING = (
    "The keys of each script's keyboard. The app writes this file, and you may edit it.",
    "In a row, each key is its letter and then, after spaces, the letters under a long press on it.",
)


@dataclass(frozen=True)
class KeyChoices:
    arrangement: Arrangement | None = None
    package: str = ""
    """The path of the Keyman keyboard that the community has, and goes on using."""


class _Entry(Struct):
    script: str = ""
    package: str = ""
    rows: list[list[str]] | None = None
    removed: tuple[str, ...] = ()


def key_choices(project: Project, script: str) -> KeyChoices:
    return all_key_choices(project).get(script, KeyChoices())


def all_key_choices(project: Project) -> dict[str, KeyChoices]:
    if not (path := project.path(KEYS)).is_file():
        return {}
    remedy = "Correct it in a text editor, or delete it to start again."
    try:
        table = tomllib.loads(read_text(path))
        if table["version"] > FORMAT_VERSION:
            raise InputError("A newer morphkey arranged these keys.", "Upgrade morphkey to open them.")
        return {entry.script: _parsed(entry) for entry in convert(table.get("keyboard", []), list[_Entry])}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"This is not valid TOML: {error}.", remedy, KEYS) from None
    except (KeyError, TypeError, ValidationError):
        problem = 'This needs a version, and under [[keyboard]] rows such as [["q", "w", "e é"], ["a", "s"]].'
        raise InputError(problem, remedy, KEYS) from None
    except InputError as error:
        raise InputError(error.problem, error.remedy, KEYS, error.line) from None


def choose_keys(project: Project, script: str, **choices: Any) -> None:
    """Change some fields of a script's `KeyChoices`."""
    with project.locked():
        chosen = all_key_choices(project)
        chosen[script] = replace(chosen.get(script, KeyChoices()), **choices)
        document = tomlkit.document()
        for line in _HEADING:
            document.add(tomlkit.comment(line))
        document["version"] = FORMAT_VERSION
        if entries := [_entry(name, each) for name, each in chosen.items() if each != KeyChoices()]:
            document["keyboard"] = entries
            write_whole(project.path(KEYS), tomlkit.dumps(document).encode())
        else:
            remove(project.path(KEYS))


def _parsed(entry: _Entry) -> KeyChoices:
    if entry.rows is None:
        return KeyChoices(None, entry.package)
    rows = tuple(tuple(map(_key, row)) for row in entry.rows)
    return KeyChoices(Arrangement(rows, entry.removed), entry.package)


def _key(written: str) -> Key:
    letter, *held = [each for each in written.split(" ") if each] or [""]
    return Key(letter, tuple(held))


def _entry(script: str, choices: KeyChoices) -> dict[str, Any]:
    entry: dict[str, Any] = {"script": script}
    if choices.package:
        entry["package"] = choices.package
    if choices.arrangement:
        rows = tomlkit.array()
        rows.extend([" ".join((key.letter, *key.held)) for key in row] for row in choices.arrangement.rows)
        entry |= {"rows": rows.multiline(True), "removed": list(choices.arrangement.removed)}
    return entry
