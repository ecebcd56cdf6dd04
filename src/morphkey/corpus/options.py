"""What users can tell the readers."""

from collections.abc import Sequence
from dataclasses import dataclass

from morphkey.corpus.sources import Sources


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8"
    """The encoding of text files that have no byte-order mark."""
    letters: str = ""
    """Symbols to treat as letters, whatever the corpus suggests."""
    not_letters: str = ""
    """Symbols never to treat as letters."""
    replacements: Sources = None
    """Tables of wrong spellings, each with the right one."""
    tiers: Sequence[str] = ()
    """The ELAN tiers, Toolbox markers or table columns that hold the text."""
    morph_tiers: Sequence[str] = ()
    """Those that hold the morphs."""
    languages: Sequence[str] = ()
    """The writing systems or languages to read from files that have several."""

    @property
    def inputs(self) -> Sources:
        return self.replacements
