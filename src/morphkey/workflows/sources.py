"""A project's sources: taking files in, reading each by itself, and handing them to a job."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.kinds import Kind, kind_of
from morphkey.base.progress import Progress, silent
from morphkey.corpus.corpus import Corpus, FileReport, Passage
from morphkey.corpus.reading import read_as_written, read_never
from morphkey.corpus.scripts import chosen_table
from morphkey.corpus.sources import Text
from morphkey.project.decisions import Table
from morphkey.project.folder import CORRECTIONS, TEXTS, Project
from morphkey.project.intake import arriving, take_in
from morphkey.project.settings import Source
from morphkey.workflows.demo import demo_files

UNREAD = "unread"
_ARGUMENTS = {"text": "files", "gold": "gold", "affixes": "affixes", "never": "never"}


class ReadFile(NamedTuple):
    source: Source
    corpus: Corpus | None
    fault: Finding | None = None
    """Why there is no corpus."""


def add_file(project: Project, draft: Path, name: str) -> None:
    """Make a file that has arrived a source. One whose name has a folder makes that folder the source."""
    if kind_of(draft) is Kind.NEVER_LIST:
        return add_corrections(project, draft, name)
    path = PurePosixPath(take_in(project, draft, name))
    source = str(PurePosixPath(*path.parts[:2]))
    listed = {each.path: each.role for each in project.settings.source}
    if listed.get(source, "unused") == "unused":
        project.set_source(source, role="text")


def add_corrections(project: Project, draft: Path, name: str) -> None:
    # A story that was taken for corrections would lose the keyboard all its words.
    if kind_of(draft) is not Kind.NEVER_LIST:
        remedy = "Choose the file that the keyboard page saved. Add any other list under Texts."
        raise InputError("This is not a file of corrections.", remedy, name)
    take_in(project, draft, PurePosixPath(name).name, CORRECTIONS)


def add_demo(project: Project) -> None:

    example = demo_files()
    for text, name, role in ((example.text, "demo-stories.txt", "text"), (example.gold, "demo-word-parts.tsv", "gold")):
        with arriving(project) as draft:
            draft.write_bytes(text.content.encode())
            project.set_source(take_in(project, draft, name, TEXTS), role=role)
    project.update(lambda now: {"name": now.name or "Demo language", "tags": list(now.tags or ["qaa"])})


def read_each(project: Project, progress: Progress = silent) -> Iterator[ReadFile]:
    """Each file in use, read alone, so that a fault in one stops no other."""
    reading, used = project.reading(), [file for file in project.files if file.role != "unused"]
    for done, source in enumerate(used):
        progress("Reading", done, len(used))
        try:
            kind = kind_of(path := project.path(source.path))
            if kind and kind.is_derived and source not in project.settings.source:
                raise InputError(f"This is morphkey's own {kind.noun}.", "Nothing is learned from it.", source.path)
            source = replace(source, role="never") if kind is Kind.NEVER_LIST else source
            # Names of tiers are checked against the files that are read, so the other files' must not come along.
            own = replace(reading, replacements=None, per_file={path: reading.own_options(path)})
            if source.role == "never":
                entries = [Passage(entry, source.path, 0) for entry in read_never(path, own)]
                yield ReadFile(source, Corpus(entries=entries, files=[FileReport(source.path)]))
            else:
                yield ReadFile(source, read_as_written(**{_ARGUMENTS[source.role]: path}, options=own))
        except InputError as error:
            changes = tuple(change._replace(file=change.file and source.path) for change in error.changes)
            problem = project.without_folder(error.problem)
            yield ReadFile(source, None, Finding(UNREAD, problem, error.remedy, source.path, error.line, 1, changes))


def never_entries(project: Project, script: str = "") -> list[str]:
    """All that must not be suggested, by a speaker's answers and by the never lists that can be read."""
    entries, reading = project.forbidden_words(), project.reading()
    for source in project.files:
        if source.role == "never":
            with suppress(InputError):
                entries += read_never(project.path(source.path), reading)
    if table := chosen_table(reading.writing_as(project.file_or_name(script))):
        for entry in list(entries):
            if converted := table.convert(bare := entry.strip("*")):
                entries.append(entry.replace(bare, converted))
    return list(dict.fromkeys(entries))


def project_inputs(project: Project, progress: Progress = silent) -> dict[str, Any]:
    """The arguments of `build` that say what to read. A file that cannot be read is a finding, and is left out."""
    sources = []
    for source, _, fault in read_each(project, progress):
        if not fault:
            sources.append(source)
        elif source.role == "never":
            # Without it, the keyboard would offer what it forbids.
            raise InputError(fault.problem, fault.remedy, fault.source, fault.line, fault.changes)
        else:
            warn(fault._replace(problem=f"Left out: {fault.problem}"))
    inputs = arguments_for(project, sources)
    if not inputs["files"] and not inputs["gold"]:
        raise InputError("The project has no text that can be read.", "Add a text or a word list.")
    parts = [f"{morphs.replace('>', '')}\t{morphs}" for morphs in project.answers(Table.PARTS).values() if morphs]
    inputs["gold"] += _listed(parts, Table.PARTS)
    inputs["files"] += _listed(project.answered(Table.NEW_WORDS, "right"), Table.NEW_WORDS)
    inputs["never"] += _listed(project.forbidden_words(), Table.NEVER)
    return inputs | {"keep": _listed(project.answered(Table.NAMES, "keep"), Table.NAMES)}


def arguments_for(project: Project, sources: list[Source]) -> dict[str, Any]:
    paths = {project.path(source.path): source.role for source in sources}
    reading = project.reading()
    by_role = {name: [path for path in paths if paths[path] == role] for role, name in _ARGUMENTS.items()}
    return {**by_role, "reading": replace(reading, per_file={path: reading.own_options(path) for path in paths})}


def overridden(arguments: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(arguments)
    for name, value in overrides.items():
        if name == "reading":
            changed = {key: new for key, new in vars(value).items() if new != getattr(type(value)(), key)}
            value = replace(arguments[name], **changed)
        elif isinstance(arguments.get(name), list):
            value = [*arguments[name], *(value if isinstance(value, list | tuple) else [value])]
        merged[name] = value
    return merged


def _listed(lines: Iterable[str], table: Table) -> list[Text]:
    text = "".join(f"{line}\n" for line in lines)
    return [Text(text, table.path)] if text else []
