"""What morphkey.toml says."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

from morphkey.base.errors import InputError
from morphkey.corpus.folders import PROJECT_FILE
from morphkey.corpus.options import DOUBTFUL_LINES, FileOptions
from morphkey.keyboard.suggestion import HowMany
from morphkey.keyboard.tables import NewWords
from morphkey.segment.settings import MethodOptions

Role = Literal["text", "gold", "affixes", "second_language", "never", "speller", "unused"]
ROLES = get_args(Role)
WITH_WORDS = ("text", "gold", "second_language")
"""The roles of the files whose words a keyboard learns."""
NEW_WORDS = get_args(NewWords)

MIGRATIONS: tuple[Callable[[Any], None], ...] = ()
"""Each changes a parsed file of one version, in place, into the next."""
VERSION = 1 + len(MIGRATIONS)


@dataclass(frozen=True, kw_only=True)
class SourceEntry(FileOptions):
    """A file or a folder, and how to read it. A file's own entry takes the place of its folder's."""

    path: str = ""
    role: Role = "text"
    private: bool | None = None
    """None until somebody has said whether it may be published."""
    typical: bool | None = None
    """Whether it is like what people will write, as a chat is taken to be."""
    digest: str = ""
    """Of what a file held when it was set aside, by which it is known under another name."""

    @property
    def options(self) -> FileOptions:
        return FileOptions(**{each.name: getattr(self, each.name) for each in fields(FileOptions)})


@dataclass(frozen=True)
class Question:
    """Whether a new file or folder takes the place of an old file."""

    old: str = ""
    new: str = ""


@dataclass(frozen=True)
class Settings:
    name: str = ""
    tags: tuple[str, ...] = ()
    author: str = ""
    licence: str = ""
    edition: str = "1.0"
    address: str = ""
    """Where the folder share/ will be on the web, for its QR code."""
    labels: str = ""
    """The language of the app's and the page's own words, or a file of them. Without it the browser chooses."""
    letters: str = ""
    not_letters: str = ""
    leave_out: tuple[str, ...] = ()
    dropped_lines: tuple[str, ...] = ()
    kept_lines: tuple[str, ...] = ()
    """The digests of doubtful lines on which somebody has decided."""
    scripts: tuple[str, ...] = ()
    new_words: NewWords = "sure"
    offer: HowMany = "many"
    size: float = 0.0
    """In megabytes. Zero leaves it to the build."""
    seed: int = 0
    segmenter: str = "auto"
    segmenter_options: Mapping[str, Any] = field(default_factory=dict)
    private_digests: tuple[str, ...] = ()
    """Of the files that were made private, by which they are known under another name or when they come back."""
    source: tuple[SourceEntry, ...] = ()
    question: tuple[Question, ...] = ()


def parse_settings(text: str) -> Settings:
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise _fault(f"This is not valid TOML: {error}.", "Correct it in a text editor.") from None
    migrate(table)
    del table["version"]
    sources, questions, options = table.pop("source", []), table.pop("question", []), table.pop("segmenter_options", {})
    are_lists = isinstance(sources, list) and isinstance(questions, list)
    if not are_lists or not all(isinstance(each, dict) for each in (*sources, *questions, options)):
        raise _fault("A table is written wrongly.", "Begin each source with [[source]], and [segmenter_options] so.")
    settings = Settings(
        **_checked(table, Settings),
        segmenter_options=_checked(options, MethodOptions),
        source=tuple(map(_source_entry, sources)),
        question=tuple(Question(**_checked(each, Question)) for each in questions),
    )
    for kind in settings.leave_out:
        _check_choice("leave_out", kind, DOUBTFUL_LINES)
    return settings


def _source_entry(table: dict[str, Any]) -> SourceEntry:
    entry = SourceEntry(**_checked(table, SourceEntry))
    if not entry.path:
        raise _fault("A source has no path.", 'Add one, such as path = "texts/stories.txt".')
    return replace(entry, path=entry.path.replace("\\", "/"))


def migrate(table: Any) -> None:
    version = table.get("version")
    if not isinstance(version, int) or version < 1:
        raise _fault("This does not say its version.", f"Begin it with the line: version = {VERSION}")
    if version > VERSION:
        raise _fault("A newer morphkey made this project.", "Upgrade morphkey to open it.")
    for migration in MIGRATIONS[version - 1 :]:
        migration(table)
        table["version"] += 1


_WANTED = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def _checked(table: dict[str, Any], owner: Any) -> dict[str, Any]:
    """The table's values as the dataclass's fields take them."""
    known = {each.name: each for each in fields(owner)}
    for name in table:
        if name not in known:
            likely = get_close_matches(name, known, n=1)
            remedy = f"Did you mean {likely[0]}?" if likely else "Remove it."
            raise _fault(f"There is no setting {name!r} here.", remedy)
    return {name: _checked_value(known[name], value) for name, value in table.items()}


def _checked_value(setting: Field[Any], value: Any) -> Any:
    wanted: Any = setting.type
    if get_origin(wanted) is Literal:
        _check_choice(setting.name, value, get_args(wanted))
        return value
    is_list = setting.default == ()
    kinds = [str] if is_list else [kind for kind in _WANTED if issubclass(kind, wanted)]
    # A lone text will do for a list of one, and a whole number for any number.
    values = value if is_list and isinstance(value, list) else [value]
    if not all(type(each) in kinds or (type(each) is int and float in kinds) for each in values):
        raise _fault(f"The setting {setting.name} cannot be {value!r}.", f"Give {_WANTED[kinds[0]]}.")
    return tuple(values) if is_list else value


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise _fault(f"The setting {name} cannot be {value!r}.", f"Choose {', '.join(choices)}.")


def _fault(problem: str, remedy: str) -> InputError:
    return InputError(problem, remedy, PROJECT_FILE)
