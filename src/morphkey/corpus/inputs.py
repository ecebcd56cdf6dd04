"""A source together with what it is for, what has been said of it, and how to read it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from morphkey.corpus.options import FileOptions
from morphkey.corpus.sources import Source, Sources, as_sources

Use = Literal["text", "gold", "affixes", "second_language", "never", "keep", "speller", "test"]


class Traits(NamedTuple):
    """What has been said of a text. Where nothing has, a chat is private and typical, and any other text is neither."""

    private: bool | None = None
    typical: bool | None = None

    def overruled_by(self, other: "Traits") -> "Traits":
        return Traits(*(ours if theirs is None else theirs for ours, theirs in zip(self, other, strict=True)))


UNSAID = Traits()


@dataclass(frozen=True)
class Input:
    source: Source
    use: Use = "text"
    options: FileOptions = field(default_factory=FileOptions)
    """They overrule the job's, and are overruled by its `per_file`."""
    traits: Traits = UNSAID
    """They hold for its files wherever else those are given."""
    is_optional: bool = False
    """Whether it is judged by itself, as a project's files are, so that a fault in it stops no other."""
    in_folder: bool = False
    """Whether it only came with a folder, so that nobody has said that it is a text."""


def as_inputs(sources: Sources, use: Use, traits: Traits = UNSAID) -> tuple[Input, ...]:
    return tuple(Input(each, use, traits=traits) for each in as_sources(sources, are_words=use in ("never", "keep")))
