"""A source together with what it is for and how to read it."""

from dataclasses import dataclass, field
from typing import Literal

from morphkey.corpus.options import FileOptions
from morphkey.corpus.sources import Source, Sources, as_sources

Use = Literal["text", "gold", "affixes", "never", "keep", "speller", "test"]


@dataclass(frozen=True)
class Input:
    source: Source
    use: Use = "text"
    options: FileOptions = field(default_factory=FileOptions)
    """They overrule the job's, and are overruled by its `per_file`."""
    is_optional: bool = False
    """Whether it is judged by itself, as a project's files are, so that a fault in it stops no other."""
    in_folder: bool = False
    """Whether it only came with a folder, so that nobody has said that it is a text."""


def as_inputs(sources: Sources, use: Use) -> tuple[Input, ...]:
    return tuple(Input(source, use) for source in as_sources(sources, are_words=use in ("never", "keep")))
