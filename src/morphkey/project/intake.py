"""Adding a text to a project, so that one version of it is in use: the last one given.

A new version takes the old one's place, and the old one goes to earlier/. Where it is unclear whether a file is a new
version, both are kept and the project holds a question, which must be answered before anything is handed out.
"""

from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from morphkey.base.errors import InputError
from morphkey.base.files import digest_of
from morphkey.corpus.corrections import read_sent
from morphkey.corpus.decoding import peek
from morphkey.corpus.folders import companions, is_accessory, is_cldf_metadata
from morphkey.corpus.formats.seeds import HEADING
from morphkey.corpus.morphs import marked_role
from morphkey.corpus.options import FileOptions
from morphkey.project.earlier import earlier_versions, put_away, take_out
from morphkey.project.files import ProjectFile
from morphkey.project.folder import Project
from morphkey.project.layout import CORRECTIONS, TEXTS, fit_name
from morphkey.project.likeness import ALIKE, Match, folded, match, name_of, title_of, titles_in
from morphkey.project.merging import merge_table, table_of_answers
from morphkey.project.receiving import Outcome, arriving, free_place, move_in, receive_corrections, write_draft
from morphkey.project.settings import Question

_HEAD_BYTES = 4096


def add_file(project: Project, content: IO[bytes], name: str, only_answers: bool = False) -> Outcome:
    """A name with a folder in it makes that folder a source. Corrections and tables of answers are never texts."""
    with arriving(project) as folder:
        draft, parts = write_draft(folder, name, content), fit_name(name).parts
        if read_sent(draft):
            return receive_corrections(project, draft, by_itself=len(parts) == 1)
        if table := table_of_answers(draft):
            return Outcome("conflicts" if merge_table(project, table, draft).conflicts else "merged")
        if only_answers:
            # A story that was taken for corrections would lose the keyboard all its words.
            remedy = "Choose the file that the keyboard page saved, or a table of answers. Add any other under Texts."
            raise InputError("This is not a file of corrections.", remedy, name)
        wanted = project.locate("/".join([TEXTS, *parts]))
        return _Arrival(project, draft, wanted, _top_folder(wanted)).take_in()


def finish_folder(project: Project, name: str, outcomes: Collection[Outcome]) -> list[Outcome]:
    """Put away the files that a folder no longer has, once all that it does have were added with these outcomes."""
    with project.locked():
        folder = project.locate(f"{TEXTS}/{fit_name(name).parts[0]}")
        present = {folded(each.path) for each in outcomes} | {folded(each.old) for each in project.questions}
        # What was forbidden stays forbidden.
        used = [project.folder / file.path for file in project.used_files if file.role != "never"]
        paths = [each.relative_to(project.folder).as_posix() for path in used for each in (path, *companions(path))]
        gone = [path for path in paths if _top_folder(path) == folder and folded(path) not in present]
        gone = [path for path in gone if project.path(path).is_file()]
        # With no file in common, it may be another folder of the same name.
        if not any(each.news in ("same", "replaced", "aside") for each in outcomes):
            project.ask(gone, folder)
            return [Outcome("asked", path) for path in gone]
        for path in gone:
            _retire(project, path)
        return [Outcome("gone", path) for path in gone]


def settle(project: Project, question: Question, is_replaced: bool) -> None:
    with project.locked():
        is_open, old = question in project.questions, project.file_at(question.old)
        if is_open and is_replaced and old:
            if (new := project.file_at(question.new)) and not new.sent:
                found = match(project.path(new.path), project.path(old.path), old.options)
                options = new.options if new.options != FileOptions() or not found else found.options
                # It moves to the old one's place only if that is all that gave it another name.
                is_renamed = name_of(new.path, True) == name_of(old.path) and _parent(new.path) == _parent(old.path)
                _supersede(project, old, project.path(new.path), "" if is_renamed else new.path, options)
                if is_renamed:
                    project.remove_source(new.path)
            else:
                _retire(project, old.path)
        project.drop_question(question)


def bring_back(project: Project, path: str) -> Outcome:
    """Use an earlier version again, as if it had been dropped in."""
    with project.locked():
        if not (version := next((each for each in earlier_versions(project) if each.path == path), None)):
            raise InputError("That version is no longer among the earlier ones.", "Look at the list again.")
        with arriving(project) as folder:
            with project.path(path).open("rb") as content:
                draft = write_draft(folder, version.home, content)
            if current := project.file_at(version.home):
                found = match(draft, project.path(current.path), current.options)
                return Outcome("replaced", _supersede(project, current, draft, "", found and found.options))
            return _Arrival(project, draft, project.locate(f"{TEXTS}/{draft.name}"), "").take_in()


def likely_role(path: Path) -> str | None:
    """By its name and its first lines. None for the half of a Hunspell dictionary that goes with the other."""
    with path.open("rb") as file:
        head = peek(file.read(_HEAD_BYTES))
    forms = [form for line in head.splitlines() if (form := line.strip().partition("\t")[0].strip())]
    first = forms[0] if forms else ""
    suffix = path.suffix.lower()
    if suffix == ".aff":
        return None
    if suffix in (".hfstol", ".zhfst") or (suffix == ".dic" and first.isdecimal()):
        return "speller"
    # A line of dialogue begins with a hyphen too.
    affixes = sum(" " not in form and bool(marked_role(form)) for form in forms)
    return "affixes" if HEADING.match(first) or 2 * affixes > len(forms) else "text"


class _Relative(NamedTuple):
    """A file of the project whose name is like that of the new one."""

    file: ProjectFile
    found: Match | None
    """None if it cannot be read, so that nothing is lost with it."""
    is_namesake: bool

    @property
    def is_alike(self) -> bool:
        return self.found.likeness >= ALIKE if self.found else self.is_namesake


class _Arrival:
    def __init__(self, project: Project, draft: Path, wanted: str, folder: str) -> None:
        """`wanted` is the path that its name gives it, and `folder` the one that it came with, if any."""
        self._project, self._draft, self._wanted, self._folder = project, draft, wanted, folder
        self._content, self._role = digest_of(draft), likely_role(draft)

    def take_in(self) -> Outcome:
        project = self._project
        if self._folder and not any(project.locate(each.path) == self._folder for each in project.settings.source):
            project.set_source(self._folder, role="text")
        if place := self._place_without_question():
            if digest_of(project.path(place)) == self._content:
                return Outcome("aside" if self._is_aside(place) else "same", place)
            is_new = not project.path(place).exists()
            move_in(project, self._draft, place)
            if self._is_aside(place):
                project.set_source(place, role="unused")
                return Outcome("aside", place)
            return self._entered(place) if is_new else Outcome("replaced", place)
        twins = [each for each in project.files if each.content == self._content]
        # The file of its own name is the one to use again, and not a sync tool's copy of that.
        twins.sort(key=lambda twin: (not twin.is_used, name_of(twin.path) != name_of(self._wanted)))
        relatives = self._relatives()
        versions = [each for each in relatives if each.is_namesake and each.is_alike]
        if twins and twins[0].is_used:
            self._retire_beside(twins[0].path, versions)
            return Outcome("same", twins[0].path)
        if self._folder and self._was_withdrawn(twins, versions):
            return Outcome("aside", twins[0].path if twins else "")
        if versions:
            return self._replace(versions)
        if twins:
            project.set_source(twins[0].path, role=self._role or "text")
            return Outcome("again", twins[0].path)
        move_in(project, self._draft, path := free_place(project, self._wanted))
        outcome = self._entered(path)
        rivals = [each.file.path for each in relatives if each.file.is_used and (each.is_alike or each.is_namesake)]
        if rivals and outcome.news == "added":
            project.ask(rivals[:1], path)
            return Outcome("asked", path)
        return outcome

    def _place_without_question(self) -> str:
        """Where it goes whatever it says: if it only goes with other files, or its place in its folder is unused."""
        project, wanted = self._project, self._wanted
        beside = (each for file in project.used_files for each in companions(project.folder / file.path))
        namesakes = [each for each in beside if name_of(each.name) == name_of(wanted)]
        if not self._folder and len(namesakes) == 1:
            found = self._role and match(self._draft, namesakes[0], FileOptions())
            if not found or found.likeness >= ALIKE:
                return namesakes[0].relative_to(project.folder).as_posix()
        if not self._role or is_cldf_metadata(self._draft) or (self._folder and is_accessory(wanted)):
            return wanted
        if not self._folder or not project.path(wanted).is_file():
            return ""
        # An older project may use a later version of it, under a number.
        in_place = (each for each in project.used_files if _parent(each.path) == _parent(wanted))
        return "" if any(map(self._is_namesake, in_place)) else wanted

    def _is_aside(self, path: str) -> bool:
        return bool((file := self._project.file_at(path)) and not file.is_used and file.reason != "accessory")

    def _is_namesake(self, file: ProjectFile) -> bool:
        """Whether only its words can show it to be another text. That is not so for a file of another folder."""
        if self._folder and _top_folder(file.path) and _parent(file.path) != _parent(self._wanted):
            return False
        # We add a number to a name that is taken, and so does a browser.
        names = {name_of(file.path), name_of(file.path, without_number=not file.in_folder or not self._folder)}
        return name_of(self._wanted) in names or (not self._folder and name_of(self._wanted, True) in names)

    def _relatives(self) -> list[_Relative]:
        """Those in use first, and among them the most alike."""
        title, titles, found = title_of(self._wanted), titles_in(self._wanted), []
        for file in self._project.files:
            # What was forbidden stays forbidden, so a never list is not replaced.
            if not file.content or file.content == self._content or file.role == "never" or file.sent:
                continue
            is_namesake = self._is_namesake(file)
            is_near = title_of(file.path) in titles or title in titles_in(file.path)
            # A folder may well hold one story in two formats, or for two dialects.
            if self._folder and _top_folder(file.path) == self._folder:
                suffixes = {PurePosixPath(folded(each)).suffix for each in (file.path, self._wanted)}
                is_near = is_near and len(suffixes) == 1 and _parent(file.path) == _parent(self._wanted)
            if is_namesake or is_near:
                matched = match(self._draft, self._project.path(file.path), file.options)
                found.append(_Relative(file, matched, is_namesake))
        return sorted(found, key=lambda each: (not each.file.is_used, -(each.found.likeness if each.found else 0)))

    def _was_withdrawn(self, twins: list[ProjectFile], versions: list[_Relative]) -> bool:
        """A folder brings back nothing that was withdrawn, unless it is the very folder that the text came with."""
        if versions and versions[0].file.is_used and _top_folder(versions[0].file.path) == self._folder:
            return False
        is_from_elsewhere = bool(folders := self._former_folders()) and self._folder not in folders
        return bool(twins) or is_from_elsewhere or bool(versions and not versions[0].file.is_used)

    def _replace(self, versions: list[_Relative]) -> Outcome:
        old, found, _ = versions[0]
        leaves_its_place = bool(self._folder) and _top_folder(old.path) != self._folder
        place = free_place(self._project, self._wanted) if leaves_its_place else ""
        path = _supersede(self._project, old, self._draft, place, found and found.options)
        self._retire_beside(old.path, versions[1:])
        return Outcome("replaced" if old.is_used else "again", path)

    def _retire_beside(self, path: str, versions: list[_Relative]) -> None:
        for file, *_ in versions:
            if file.is_used and _parent(file.path) == _parent(path):
                _retire(self._project, file.path)

    def _entered(self, path: str) -> Outcome:
        """Give a new file the role that it looks like, or that of a never list whose name it has."""
        project = self._project
        lists = (each for each in project.used_files if each.role == "never" and not each.sent)
        role = "never" if any(map(self._is_namesake, lists)) else self._role
        if not self._folder or self._folder in self._former_folders():
            take_out(project, self._content)
            project.forget()
        if self._folder and self._is_aside(path):
            return Outcome("aside", path)
        if role and (not self._folder or (role != "text" and not is_accessory(path))):
            project.set_source(path, role=role)
        return Outcome("added", path)

    def _former_folders(self) -> list[str]:
        """Those that it was in before it went to earlier/."""
        return [_top_folder(each.home) for each in earlier_versions(self._project) if each.content == self._content]


def _supersede(project: Project, old: ProjectFile, new: Path, place: str, options: FileOptions | None) -> str:
    """Put `new` in the old file's place, or at `place`, with the old one's role. Return where it is."""
    role, content = old.role if old.is_used else likely_role(new) or "text", digest_of(new)
    _remember_if_private(project, old.path)
    if not place and not old.path.startswith(f"{TEXTS}/"):
        place = free_place(project, f"{TEXTS}/{new.name}")
    if (place := place or old.path) != old.path:
        _retire(project, old.path)
    if new != project.path(place):
        move_in(project, new, place)
    take_out(project, content)
    project.forget()
    file, options = project.file_at(place), options or FileOptions()
    if not file or (file.role, file.options, file.traits) != (role, options, old.traits):
        project.set_source(place, role=role, **vars(options), **old.traits._asdict())
    return place


def _retire(project: Project, path: str) -> None:
    """The app moves only its own copies. A file that somebody put into the project themselves is set aside."""
    if path.startswith((f"{TEXTS}/", f"{CORRECTIONS}/")):
        _remember_if_private(project, path)
        put_away(project, path)
        project.remove_source(path)
    else:
        project.set_source(path, role="unused")


def _remember_if_private(project: Project, path: str) -> None:
    """Before it goes to earlier/, where it has no entry."""
    if (file := project.file_at(path)) and file.private and file.content:
        project.set_listed("private_digests", file.content, True)


def _top_folder(path: str) -> str:
    """The folder under texts/ that holds it, as it was dropped. Empty for a file that came by itself."""
    parts = path.split("/")
    return "/".join(parts[:2]) if len(parts) > 2 and folded(parts[0]) == TEXTS else ""


def _parent(path: str) -> str:
    return folded(path.rpartition("/")[0])
