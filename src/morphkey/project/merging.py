"""Taking another copy's answers into a project. Its texts are never taken, so nothing that was set aside comes back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding
from morphkey.base.outputs import make_folder
from morphkey.corpus.folders import PROJECT_FILE
from morphkey.project.decisions import Decision
from morphkey.project.folder import Project, open_project
from morphkey.project.history import HISTORY, Event, add_to_history
from morphkey.project.layout import CORRECTIONS, DECISIONS, fit_name
from morphkey.project.likeness import folded, name_of
from morphkey.project.receiving import receive_corrections
from morphkey.project.tables import SKIPPED, Table, has_header_of, read_cells, table_by_content, table_by_name

_LARGEST_TABLE_BYTES = 20_000_000


@dataclass
class Merged:
    taken: int = 0
    """The answers that were new."""
    corrections: int = 0
    """The files of corrections that were new."""
    conflicts: list[Decision] = field(default_factory=list)
    """The words on which the project now has more than one answer."""
    findings: list[Finding] = field(default_factory=list)
    """What else differs between the two, and is left as it is."""


def merge_project(other: StrPath, folder: StrPath = ".") -> Merged:
    """Take the answers and corrections of the project `other`, or of one of its tables, into that in `folder`.

    Where the two differ, both answers are kept until somebody chooses, and one that keeps a word out holds meanwhile.
    An answer that has been here before is not taken again, so what was changed or taken back stays so.
    """
    project, place = open_project(folder), Path(other).resolve()
    if place.is_file() and (table := table_of_answers(place)):
        return merge_table(project, table, place)
    theirs = Project(place.parent if folded(place.name) in (DECISIONS, PROJECT_FILE) else place)
    if not theirs.exists and not theirs.path(DECISIONS).is_dir():
        remedy = f"Give the other copy's folder, which has {PROJECT_FILE}, or a table from its folder {DECISIONS}."
        raise InputError("This is neither a project nor a table of answers.", remedy, other)
    if theirs.folder == project.folder:
        raise InputError("This is the project itself.", "Give the other copy's folder.", other)
    return merge_copy(project, theirs, theirs.folder.name)


def merge_copy(project: Project, theirs: Project, giver: str) -> Merged:
    # All of theirs is read first, so that a fault in it changes nothing here.
    try:
        decisions = [each for table in Table for each in theirs.decisions.of(table).values()]
        events = [theirs.decisions.event(each, answer) for each in decisions for answer in each.given]
        lists = [file.path for file in theirs.used_files if file.sent or file.path.startswith(f"{CORRECTIONS}/")]
        places = list(map(theirs.path, lists))
    except InputError as error:
        source = f"{giver}/{theirs.without_folder(str(error.source or ''))}"
        raise InputError(error.problem, error.remedy, source, error.line) from None
    with project.locked():
        merged = _merge_events(project, events, giver)
        merged.corrections = sum(receive_corrections(project, place, by_itself=False).is_new for place in places)
        merged.findings = _differences(project, theirs, giver)
    return merged


def table_of_answers(path: Path) -> Table | None:
    """Any file may have the header of a table of cuts or spellings, so those must have its name too."""
    if path.suffix.lower() not in (".csv", ".tsv", ".txt", ".xlsx") or path.stat().st_size > _LARGEST_TABLE_BYTES:
        return None
    try:
        cells = read_cells(path)
    except InputError:
        return None
    if (table := table_by_content(cells)) and table.answers:
        return table
    return named if (named := table_by_name(path.name)) and has_header_of(named, cells) else None


def merge_table(project: Project, table: Table, path: Path) -> Merged:
    rows = table.parse(read_cells(path), path.name)[1:]
    events = {table.key(word): Event("", table.stem, word, answer) for word, answer, *_ in rows}
    with project.locked():
        return _merge_events(project, list(events.values()), path.stem)


def _merge_events(project: Project, events: list[Event], giver: str) -> Merged:
    merged, ours = Merged(), project.decisions
    seen = {event._replace(giver="") for event in ours.history}
    new = [each._replace(giver=giver) for each in events if each._replace(giver="") not in seen]
    new = [each for each in new if each.answer != SKIPPED]
    for table in Table:
        taken, differing = _sorted_out(project, table, (event for event in new if event.table == table.stem))
        # Undo takes back the last row, which should stay one that was given here.
        ours.write(table, table.path, taken, first=True)
        ours.write(table, f"{DECISIONS}/{fit_name(f'{table.stem} (from {giver[:40]}).csv').name}", differing)
        merged.taken += len(taken)
    make_folder(project.path(DECISIONS))
    add_to_history(project.path(HISTORY), new)
    project.forget()
    merged.conflicts = project.decisions.conflicts()
    return merged


def _sorted_out(project: Project, table: Table, events: Iterable[Event]) -> tuple[dict[str, str], dict[str, str]]:
    """The answers on words that have none here, and those that differ from ours."""
    taken, differing, ours = dict[str, str](), dict[str, str](), project.decisions
    for when, _, word, answer, _ in events:
        decision = ours.of(table).get(table.key(word))
        given = [table.key(each) for each in (decision.given if decision else ()) if each != SKIPPED]
        # An answer without a time may be the very one that was taken back here.
        is_open = not given and word not in taken and (when or not ours.was_taken_back(table, word))
        if is_open:
            taken[word] = answer
        elif table.key(answer) not in given:
            differing[word] = answer
    return taken, differing


def _differences(project: Project, theirs: Project, giver: str) -> list[Finding]:
    """Going by the other copy's settings, which is all that the app is sent of it."""
    found = []
    for entry in theirs.settings.source:
        path = project.locate(entry.path)
        used = [file.path for file in project.used_files if file.path == path or file.content == (entry.digest or None)]
        is_known = project.path(path).exists() or any(name_of(file.path) == name_of(path) for file in project.files)
        if entry.role == "unused" and used:
            problem = f"This is set aside in {giver}, but in use here."
            found.append(Finding("set aside there", problem, "Set it aside here too if it was withdrawn.", used[0]))
        elif entry.private and (file := project.file_at(path)) and file.is_used and not file.private:
            problem = f"This is private in {giver}, but not here."
            found.append(Finding("private there", problem, "Make it private here too if it is.", path))
        elif entry.role != "unused" and not is_known and PurePosixPath(path).parts[:1] != (CORRECTIONS,):
            what = "never list" if entry.role == "never" else "file"
            problem = f"{giver} uses this {what}, which is not here. Only answers are merged."
            found.append(Finding("only there", problem, "Add it by itself if it should be used.", path))
    found += [
        Finding("stray", "This is no table of answers.", "", f"{giver}/{each}") for each in theirs.decisions.strays
    ]
    return found
