"""Every answer of a project in one list, whether it was given here, merged, or sent from the keyboard page."""

import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from morphkey.corpus.corrections import Correction
from morphkey.project.files import ProjectFile
from morphkey.project.folder import Project
from morphkey.project.tables import PILES, SKIPPED, Table
from morphkey.text.orthography import fold_look_alikes


class Line(NamedTuple):
    word: str
    answer: str
    giver: str
    """The speaker or the copy that it came from. Empty if it was given here."""
    when: str
    """In ISO 8601, or empty if that is not known."""
    table: Table
    correction: Correction | None = None
    """What a speaker sent. The answer is then whether it was refused, and `word` is its key."""

    @property
    def wanted_word(self) -> str:
        """The word that it asks to have suggested, if any."""
        if self.correction:
            return "" if self.answer else {"add": self.correction.word}.get(self.correction.kind, self.correction.right)
        return self.word if self.answer in ("right", "keep") else ""


def all_answers(project: Project, sought: str = "") -> list[Line]:
    """The newest first. `sought` is part of a word or of a giver's name, with or without its accents."""
    lines = [*_decided(project), *(line for file in project.used_files for line in _sent(project, file))]
    if sought := _searchable(sought):
        lines = [line for line in lines if sought in _searchable(f"{line.word} {line.giver}")]
    return sorted(lines, key=lambda line: line.when)[::-1]


def sender_and_time(project: Project, file: ProjectFile) -> tuple[str, str]:
    """A file that says neither is known by its name, and by when it came."""
    sent = file.sent
    arrived = datetime.fromtimestamp(project.path(file.path).stat().st_mtime, UTC).isoformat(timespec="seconds")
    return (sent and sent.sender) or file.path.rpartition("/")[2], (sent and sent.saved) or arrived


def _decided(project: Project) -> Iterator[Line]:
    for table in (*PILES, Table.NEVER):
        for decision in project.decisions.of(table).values():
            if (answer := decision.answer) != SKIPPED:
                event, path = project.decisions.event(decision, answer), decision.given[answer]
                giver = event.giver or (path.rpartition("/")[2] if path != table.path else "")
                yield Line(decision.word, answer, giver, event.when, table)


def _sent(project: Project, file: ProjectFile) -> Iterator[Line]:
    if file.sent:
        sender, when = sender_and_time(project, file)
        for correction in file.sent.corrections:
            refusal = project.decisions.answer(Table.REFUSED, correction.key) or ""
            yield Line(correction.key, refusal, sender, when, Table.REFUSED, correction)


def _searchable(text: str) -> str:
    letters = unicodedata.normalize("NFD", fold_look_alikes(text.strip()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
