"""A project's answers. Every table under decisions/ counts, and copies of one that disagree make a conflict."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from morphkey.base.errors import InputError
from morphkey.base.files import remove, write_whole
from morphkey.base.outputs import make_folder
from morphkey.base.spreadsheet import spreadsheet
from morphkey.corpus.folders import files_under, is_accessory
from morphkey.project.earlier import put_away
from morphkey.project.history import HISTORY, TAKEN_BACK, Event, add_to_history, now, read_history
from morphkey.project.layout import DECISIONS
from morphkey.project.likeness import title_of, titles_in
from morphkey.project.tables import FORBIDDING, SKIPPED, Rows, Table, read_cells, table_by_content, table_by_name

if TYPE_CHECKING:
    from morphkey.project.folder import Project


class Decision(NamedTuple):
    table: Table
    word: str
    given: dict[str, str]
    """Each different answer, with the first file that has it. The project's own table comes first."""

    @property
    def answer(self) -> str:
        """The one that holds. Until a conflict is settled, that is the one that keeps the word out, or else ours."""
        forbidding = FORBIDDING.get(self.table)
        return forbidding if forbidding in self.given else next(iter(self.given))

    @property
    def is_conflict(self) -> bool:
        return len(self.given) > 1


class Decisions:
    def __init__(self, project: "Project") -> None:
        self._project = project
        self._sheets: dict[Table, dict[str, Rows]] = {}
        self._decisions: dict[Table, dict[str, Decision]] = {}

    def of(self, table: Table) -> dict[str, Decision]:
        """By each word's key, with the latest last."""
        if table not in self._decisions:
            self._decisions[table] = self._gathered(table)
        return self._decisions[table]

    def answer(self, table: Table, word: str) -> str | None:
        return found.answer if (found := self.of(table).get(table.key(word))) else None

    def answers(self, table: Table) -> dict[str, str]:
        return {each.word: each.answer for each in self.of(table).values()}

    def checked(self, table: Table) -> dict[str, str]:
        """The answers, without the cards that were passed over."""
        return {word: answer for word, answer in self.answers(table).items() if answer != SKIPPED}

    def answered(self, table: Table, answer: str) -> list[str]:
        return [word for word, given in self.answers(table).items() if given == answer]

    def conflicts(self) -> list[Decision]:
        return [each for table in Table for each in self.of(table).values() if each.is_conflict]

    @property
    def strays(self) -> list[str]:
        """The files under decisions/ that are none of its tables."""
        return self._files[None]

    @cached_property
    def history(self) -> list[Event]:
        return read_history(self._project.path(HISTORY))

    def event(self, decision: Decision, answer: str) -> Event:
        """The giving of this answer. It has no time if the answer was written into its table by hand."""
        table, word = decision.table, decision.word
        events = self._events[table.stem, table.key(word)]
        # Another copy's agreeing with an answer does not make it theirs.
        own = [each for each in events if not each.giver][-1:]
        alike = (each for each in reversed([*events, *own]) if each.answer == answer)
        return next(alike, Event("", table.stem, word, answer))

    def last_given(self, table: Table, word: str) -> str:
        """The word's latest answer, even if it was taken back."""
        answers = (each.answer for each in reversed(self._events[table.stem, table.key(word)]))
        return next((answer for answer in answers if answer != TAKEN_BACK), SKIPPED)

    def was_taken_back(self, table: Table, word: str) -> bool:
        own = [each for each in self._events[table.stem, table.key(word)] if not each.giver]
        return bool(own) and own[-1].answer == TAKEN_BACK

    def decide(self, table: Table, answers: Mapping[str, str | None]) -> None:
        """Give words their answers, or with None take them back. That settles them in every copy of the table."""
        for word, answer in answers.items():
            if answer is not None and (remedy := table.fault_in(word, answer)):
                raise InputError(f"“{f'{word} {answer}'.strip()[:60]}” cannot be noted.", remedy)
        with self._project.locked():
            latest = self._project.decisions
            events = [
                Event(now(), table.stem, word, answer or TAKEN_BACK)
                for word, answer in answers.items()
                if answer or ((earlier := latest.of(table).get(table.key(word))) and any(earlier.given))
            ]
            for path in (table.path, *(each for each in latest._sheets_of(table) if each != table.path)):
                latest.write(table, path, answers if path == table.path else dict.fromkeys(answers))
            add_to_history(self._project.path(HISTORY), events)

    def write(self, table: Table, path: str, answers: Mapping[str, str | None], first: bool = False) -> None:
        """Change one file, under the project's lock. Columns that someone has added are kept."""
        header, *rows = self._sheets_of(table).get(path, [list(table.header)])
        notes, changed = {table.key(row[0]): row[2:] for row in rows}, set(map(table.key, answers))
        kept = [row for row in rows if table.key(row[0]) not in changed]
        new = [[word, said, *notes.get(table.key(word), ())] for word, said in answers.items() if said is not None]
        if kept == rows and not new:
            return
        rows = new + kept if first else kept + new
        place = self._project.path(path)
        if place.suffix.lower() != ".csv" and place.exists():
            put_away(self._project, path)
            place = place.with_name(f"{place.name}.csv")
        if rows or path == table.path:
            make_folder(place.parent)
            write_whole(place, spreadsheet(header, rows).encode())
        else:
            remove(place)

    def _gathered(self, table: Table) -> dict[str, Decision]:
        found: dict[str, Decision] = {}
        sheets = dict(self._sheets_of(table))
        own = _latest(table, sheets.pop(table.path, []))
        for path, rows in sheets.items():
            for key, (word, answer) in _latest(table, rows).items():
                if key not in found:
                    found[key] = Decision(table, word, self._own_answer(table, word, own.get(key)))
                given = found[key].given
                if answer != SKIPPED and table.key(answer) not in map(table.key, given):
                    given[answer] = path
        # A word on which no copy has an answer is as good as unlisted there.
        found = {key: each for key, each in found.items() if any(each.given)}
        for key, (word, answer) in own.items():
            found[key] = found.pop(key, Decision(table, word, {answer: table.path}))._replace(word=word)
        return found

    def _own_answer(self, table: Table, word: str, row: tuple[str, str] | None) -> dict[str, str]:
        """An old copy must not bring back an answer that was taken back, so taking back is an answer too."""
        if row and row[1] != SKIPPED:
            return {row[1]: table.path}
        return {SKIPPED: table.path} if self.was_taken_back(table, word) else {}

    def _sheets_of(self, table: Table) -> dict[str, Rows]:
        if table not in self._sheets:
            files = {path: self._project.path(path) for path in self._files[table]}
            self._sheets[table] = {path: table.parse(read_cells(file), path) for path, file in files.items()}
        return self._sheets[table]

    @cached_property
    def _files(self) -> defaultdict[Table | None, list[str]]:
        found: defaultdict[Table | None, list[str]] = defaultdict(list)
        for path in self._paths():
            table = table_by_name(path) or self._table_in(path)
            found[table].append(path)
        return found

    def _paths(self) -> Iterator[str]:
        folder = self._project.path(DECISIONS)
        for path in files_under(folder) if folder.is_dir() else ():
            name = PurePosixPath(DECISIONS, *path.relative_to(folder).parts).as_posix()
            if path.is_dir():
                raise InputError(
                    "This folder cannot be read, and may hold answers.", "Move it out or open it up.", name
                )
            if not is_accessory(name) and title_of(HISTORY) not in titles_in(name):
                yield name

    def _table_in(self, path: str) -> Table | None:
        try:
            return table_by_content(read_cells(self._project.path(path)))
        except InputError:
            return None

    @cached_property
    def _events(self) -> defaultdict[tuple[str, str], list[Event]]:
        tables, found = {table.stem: table for table in Table}, defaultdict[tuple[str, str], list[Event]](list)
        for event in self.history:
            if event.table in tables:
                found[event.table, tables[event.table].key(event.word)].append(event)
        return found


def _latest(table: Table, sheet: Rows) -> dict[str, tuple[str, str]]:
    """Within one file, a later row overrules an earlier one."""
    return {table.key(word): (word, answer) for word, answer, *_ in sheet[1:]}
