"""What keys.toml says: each script's keys as the worker arranged them, and any Keyman keyboard of the community's."""

import tomllib
from dataclasses import dataclass, replace
from typing import Any

import tomlkit

from morphkey.base.errors import InputError
from morphkey.base.files import remove, write_whole
from morphkey.corpus.document import read_text
from morphkey.keyboard.keys.layout import Arrangement, Key
from morphkey.project.folder import Project
from morphkey.project.layout import KEYS

_VERSION = 1
_HEADING = (
    "The keys of each script's keyboard. The app writes this file, and you may edit it.",
    "In a row, each key is its letter and then, after spaces, the letters under a long press on it.",
)


@dataclass(frozen=True)
class KeyChoices:
    arrangement: Arrangement | None = None
    package: str = ""
    """The path of the Keyman keyboard that the community has, and goes on using."""


def key_choices(project: Project, script: str) -> KeyChoices:
    return all_key_choices(project).get(script, KeyChoices())


def all_key_choices(project: Project) -> dict[str, KeyChoices]:
    if not (path := project.path(KEYS)).is_file():
        return {}
    remedy = "Correct it in a text editor, or delete it to start again."
    try:
        table = tomllib.loads(read_text(path))
        if table["version"] > _VERSION:
            raise InputError("A newer morphkey arranged these keys.", "Upgrade morphkey to open them.")
        return {_text(entry.get("script", "")): _parsed(entry) for entry in table.get("keyboard", ())}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"This is not valid TOML: {error}.", remedy, KEYS) from None
    except (KeyError, TypeError, AttributeError):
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
        document["version"] = _VERSION
        if entries := [_entry(name, each) for name, each in chosen.items() if each != KeyChoices()]:
            document["keyboard"] = entries
            write_whole(project.path(KEYS), tomlkit.dumps(document).encode())
        else:
            remove(project.path(KEYS))


def _parsed(entry: dict[str, Any]) -> KeyChoices:
    package = _text(entry.get("package", ""))
    if "rows" not in entry:
        return KeyChoices(None, package)
    rows = tuple(tuple(map(_key, _texts(row))) for row in entry["rows"])
    return KeyChoices(Arrangement(rows, _texts(entry.get("removed", []))), package)


def _key(written: str) -> Key:
    letter, *held = [each for each in written.split(" ") if each] or [""]
    return Key(letter, tuple(held))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _texts(values: object) -> tuple[str, ...]:
    if not isinstance(values, list):
        raise TypeError
    return tuple(map(_text, values))


def _entry(script: str, choices: KeyChoices) -> dict[str, Any]:
    entry: dict[str, Any] = {"script": script}
    if choices.package:
        entry["package"] = choices.package
    if choices.arrangement:
        rows = tomlkit.array()
        rows.extend([" ".join((key.letter, *key.held)) for key in row] for row in choices.arrangement.rows)
        entry |= {"rows": rows.multiline(True), "removed": list(choices.arrangement.removed)}
    return entry
