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

_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,8}$|^(?:[.~]*[/\\]|[A-Za-z]:[/\\])|^\S+[/\\]\S*$")
_SAMPLED_STRINGS = 200


@dataclass(frozen=True)
class Text:
    """Text in memory, for wherever a path is taken. A string by itself is always a path."""

    content: str
    name: str = "text"


Source = StrPath | Text
Sources = Source | Iterable[Any] | None
"""Sources may also be lines, words with their counts, or words with their morphs, as pairs or as a mapping."""


def as_sources(sources: Sources, are_words: bool = False) -> Sequence[Source]:
    """Plain data becomes one Text. With `are_words`, even a list of one bare string may be data."""
    if sources is None or isinstance(sources, str | os.PathLike | Text):
        return [] if sources is None else [sources]
    if isinstance(sources, bytes) or not isinstance(sources, Iterable):
        raise _not_data(sources)
    items: list[Any] = list(sources.items() if isinstance(sources, Mapping) else sources)
    are_files = [item for item in items if isinstance(item, os.PathLike | Text)]
    strings = [item for item in items if isinstance(item, str)]
    if (are_files or _name_files(strings, are_words)) and len(are_files) + len(strings) == len(items):
        return items
    lines = [_line(item) for item in items if not isinstance(item, os.PathLike | Text)]
    # With a header, counts are not taken for years or the numbers of rows.
    if lines and all(_is_counted(item) for item in items if not isinstance(item, os.PathLike | Text)):
        lines.insert(0, "word\tcount")
    return [*are_files, Text("\n".join(lines), "the list")] if lines else []


def _name_files(strings: list[str], are_words: bool) -> bool:
    """Whether strings are paths rather than lines. A mistyped path must be reported, and not learned as a word."""
    sample = strings[:_SAMPLED_STRINGS]
    if len(sample) == 1 and sample[0].replace("_", "").isalnum() and not are_words:
        return True
    paths = sum(bool(_FILE_NAME.search(string)) or os.path.exists(string) for string in sample)  # noqa: PTH110
    return 2 * paths >= len(sample) > 0


def _is_counted(item: object) -> bool:
    return isinstance(item, list | tuple) and len(item) == 2 and isinstance(item[1], Real)


def _line(item: object) -> str:
    if isinstance(item, str):
        return item.rstrip("\r\n")
    if isinstance(item, Segmentation):
        return f"{item.word}\t{'>'.join(item.morphs)}"
    match item:
        case (str(word), Real() as count):
            return f"{word}\t{count}"
        case (str(text), str(analysis)) if isinstance(item, tuple) or ">" in analysis:
            return f"{text}\t{analysis}"
        case (str(text), [*morphs]) if all(isinstance(morph, str) for morph in morphs):
            return f"{text}\t{'>'.join(map(str, morphs))}"
        case (str(text), [*analyses]) if all(isinstance(morphs, list | tuple) for morphs in analyses):
            return "\t".join([text, *(_line((text, morphs)).partition("\t")[2] for morphs in analyses)])
        case [*words] if all(isinstance(word, str) for word in words):
            return " ".join(map(str, words))
    raise _not_data(item)


def _not_data(item: object) -> InputError:
    remedy = 'Give paths, lines, pairs such as ("iglumi", 3) or ("iglumi", ["iglu", "mi"]), or a mapping of such.'
    return InputError(f"{repr(item)[:60]} cannot be read as text.", remedy)
