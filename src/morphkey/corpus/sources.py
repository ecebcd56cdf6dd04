"""Where input comes from: files, folders, text in memory or plain Python data."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.text.segmentation import Segmentation

PROJECT_FILE = "morphkey.toml"
"""A folder that has this is a project."""

_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,8}$|^(?:[.~]*[/\\]|[A-Za-z]:[/\\])|^\S+[/\\]\S*$")
_LAID_OUT = re.compile(r"[\t\r\n]|^\\\w|^\s*<[?\w]|^[^\s,;]+[,;][^\s,;]")
_SAMPLED_STRINGS = 200


@dataclass(frozen=True)
class Text:
    """Text in memory, for wherever a path is taken. A string by itself is always a path."""

    content: str
    name: str = "text"


@dataclass(frozen=True)
class Data(Text):
    """Plain data, which is read as it is given. Its `content` is only for what takes nothing but text."""

    rows: tuple[tuple[str, ...], ...] = ()
    """Each is a line, a word with its analyses, or a pair of spellings."""
    counts: tuple[float, ...] = ()
    """One for each row, if the rows are words with counts."""

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]], name: str = "the list", counts: Iterable[float] = ()) -> "Data":
        cells = tuple(map(tuple, rows))
        return cls("\n".join(map("\t".join, cells)), name, cells, tuple(counts))


Source = StrPath | Text
Sources = Source | Iterable[Any] | None
"""Sources may also be lines, words with their counts, or words with their morphs, as pairs or as a mapping."""


def as_sources(sources: Sources, are_words: bool = False) -> Sequence[Source]:
    """Plain data becomes one source. With `are_words`, even a list of one bare string may be data."""
    if sources is None or isinstance(sources, str | os.PathLike | Text):
        return [] if sources is None else [sources]
    if isinstance(sources, bytes) or not isinstance(sources, Iterable):
        raise _not_data(sources)
    items: list[Any] = list(sources.items() if isinstance(sources, Mapping) else sources)
    are_files = [item for item in items if isinstance(item, os.PathLike | Text)]
    strings = [item for item in items if isinstance(item, str)]
    if (are_files or _name_files(strings, are_words)) and len(are_files) + len(strings) == len(items):
        return items
    others = [item for item in items if not isinstance(item, os.PathLike | Text)]
    return [*are_files, _as_data(others)] if others else []


def _as_data(items: list[Any]) -> Text:
    rows = list(map(_row, items))
    # Lines with columns or markup are those of a file that somebody has opened, and are read as that file would be.
    if all(isinstance(item, str) for item in items) and any(_LAID_OUT.search(line) for (line,) in rows):
        return Text("\n".join(line for (line,) in rows), "the list")
    counts = [float(item[1]) if _is_counted(item) else 1.0 for item in items]
    return Data.of(rows, counts=counts if any(map(_is_counted, items)) else ())


def _name_files(strings: list[str], are_words: bool) -> bool:
    """Whether strings are paths rather than lines. A mistyped path must be reported, and not learned as a word."""
    sample = strings[:_SAMPLED_STRINGS]
    if len(sample) == 1 and sample[0].replace("_", "").isalnum() and not are_words:
        return True
    paths = sum(bool(_FILE_NAME.search(string)) or os.path.exists(string) for string in sample)  # noqa: PTH110
    return 2 * paths >= len(sample) > 0


def _is_counted(item: object) -> bool:
    return isinstance(item, list | tuple) and len(item) == 2 and isinstance(item[1], Real)


def _row(item: object) -> list[str]:
    if isinstance(item, str):
        return [item.rstrip("\r\n")]
    if isinstance(item, Segmentation):
        return [item.word, ">".join(item.morphs)]
    match item:
        case (str(word), Real()):
            return [word]
        case (str(text), str(analysis)) if isinstance(item, tuple) or ">" in analysis:
            return [text, analysis]
        case (str(text), [*morphs]) if all(isinstance(morph, str) for morph in morphs):
            return [text, ">".join(map(str, morphs))]
        case (str(text), [*analyses]) if all(isinstance(morphs, list | tuple) for morphs in analyses):
            return [text, *(_row((text, morphs))[1] for morphs in analyses)]
        case [*words] if all(isinstance(word, str) for word in words):
            return [" ".join(map(str, words))]
    raise _not_data(item)


def _not_data(item: object) -> InputError:
    remedy = 'Give paths, lines, pairs such as ("iglumi", 3) or ("iglumi", ["iglu", "mi"]), or a mapping of such.'
    return InputError(f"{repr(item)[:60]} cannot be read as text.", remedy)
