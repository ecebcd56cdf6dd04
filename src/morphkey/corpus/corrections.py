"""The file that a speaker saves from the keyboard page. docs/web.md has its format."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from morphkey.base.errors import InputError
from morphkey.corpus.decoding import HEAD_BYTES, peek
from morphkey.corpus.document import Document

HEADING = "# morphkey: never suggest these"

_FIELD = re.compile(r"#\s*(from|id|saved|add|spell):(.*)")


class Correction(NamedTuple):
    kind: Literal["never", "add", "spell"]
    word: str
    right: str = ""
    """The right spelling of `word`."""

    @property
    def key(self) -> str:
        """What a table of refusals calls it."""
        return {"never": self.word, "add": f"+{self.word}", "spell": f"{self.word}>{self.right}"}[self.kind]


class Sent(NamedTuple):
    corrections: tuple[Correction, ...]
    sender: str = ""
    identity: str = ""
    """The same in every file that one person saves. The files of the first pages have none, and no sender or time."""
    saved: str = ""


def read_sent(path: Path) -> Sent | None:
    """None for any other file, and for one that cannot be read, whose fault the reader of never lists then names."""
    try:
        with path.open("rb") as file:
            is_sent = _has_heading(peek(file.read(HEAD_BYTES)))
        return sent_in(Document(path)) if is_sent else None
    except (OSError, InputError):
        return None


def sent_in(document: Document) -> Sent | None:
    if not _has_heading(document.head):
        return None
    lines = map(str.strip, document.lines)
    about, corrections = dict[str, str](), list[Correction]()
    for line in filter(None, lines):
        if field := _FIELD.fullmatch(line):
            name, words = field[1], list(filter(None, field[2].strip().split(" ")))
            if name == "add":
                corrections += [Correction("add", word) for word in words]
            elif name == "spell" and len(words) == 2:
                corrections.append(Correction("spell", *words))
            else:
                about[name] = " ".join(words)
        elif not line.startswith("# "):
            corrections.append(Correction("never", line))
    # A respelled word stands on a line of its own too, for programs that take the file for a plain never list.
    respelled = {Correction("never", each.word) for each in corrections if each.kind == "spell"}
    kept = tuple(each for each in dict.fromkeys(corrections) if each not in respelled)
    return Sent(kept, about.get("from", ""), about.get("id", ""), about.get("saved", ""))


def _has_heading(head: str) -> bool:
    return head.lstrip().startswith(HEADING)
