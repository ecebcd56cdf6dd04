"""Where input comes from: files, folders or text in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from morphkey.base.files import StrPath


@dataclass(frozen=True)
class Text:
    """Text in memory, for wherever a path is taken. A plain string is always a path."""

    content: str
    name: str = "text"


Source = StrPath | Text
Sources = Source | Sequence[Source] | None


def as_sources(sources: Sources) -> Sequence[Source]:
    return [sources] if isinstance(sources, str | PathLike | Text) else sources or []
