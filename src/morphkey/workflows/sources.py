"""A project's sources: reading each by itself, and handing them to a job with a speaker's answers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.kinds import Kind, kind_of
from morphkey.base.progress import Progress, silent
from morphkey.corpus.corpus import Corpus, FileReport, Passage
from morphkey.corpus.options import FileOptions, ReadOptions
from morphkey.corpus.reading import Part, read_as_written, read_never
from morphkey.corpus.scripts import chosen_table
from morphkey.corpus.sources import Text, as_sources
from morphkey.corpus.word_index import WordIndex
from morphkey.project.decisions import Table
from morphkey.project.folder import Project
from morphkey.project.settings import Source
from morphkey.text.spellers import open_speller
from morphkey.workflows.prepare import prepare

UNREAD = "unread"
# The argument of `build` that takes the files of each role.
_ARGUMENTS = {"text": "files", "gold": "gold", "affixes": "affixes", "never": "never"}


class ReadFile(NamedTuple):
    source: Source
    corpus: Corpus | None
    fault: Finding | None = None
    """Why there is no corpus."""


def read_each(project: Project, progress: Progress = silent, reading: ReadOptions | None = None) -> Iterator[ReadFile]:
    """Each file in use, read alone, so that a fault in one stops no other."""
    reading, used = replace(reading or project.reading(), replacements=None), project.used_files
    for done, source in enumerate(used):
        progress("Reading", done, len(used))
        try:
            kind = kind_of(project.path(source.path))
            if kind and kind.is_derived and source not in project.settings.source:
                raise InputError(f"This is morphkey's own {kind.noun}.", "Nothing is learned from it.", source.path)
            source = replace(source, role="never") if kind is Kind.NEVER_LIST else source
            yield ReadFile(source, _read(project, source, reading))
        except InputError as error:
            changes = tuple(change._replace(file=change.file and source.path) for change in error.changes)
            problem = project.without_folder(error.problem)
            yield ReadFile(source, None, Finding(UNREAD, problem, error.remedy, source.path, error.line, 1, changes))


def _read(project: Project, source: Source, reading: ReadOptions) -> Corpus:
    path = project.path(source.path)
    if source.role == "speller":
        if path != project.speller:
            raise InputError("A keyboard takes only one spelling checker.", "Set this one aside, or the other.")
        open_speller(path)
        return Corpus(files=[FileReport(source.path)])
    if source.role == "never":
        entries = [Passage(entry, source.path, 0) for entry in read_never(path, _only_for([path], reading))]
        return Corpus(entries=entries, files=[FileReport(source.path)])
    return read_as_written(**{_ARGUMENTS[source.role]: path}, options=_only_for([path], reading))


def _only_for(paths: Iterable[Path], reading: ReadOptions) -> ReadOptions:
    """Names of tiers are checked against the files that are read, so the other files' must not come along."""
    options = {place: reading.own_options(place) for path in paths for place in (path, *path.parents)}
    return replace(reading, per_file={place: own for place, own in options.items() if own != FileOptions()})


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


def project_inputs(project: Project, overrides: Mapping[str, Any], progress: Progress = silent) -> dict[str, Any]:
    """The arguments of `build` that say what to read. A file that cannot be read is a finding, and is left out.

    Among `overrides`, files add to the project's, and any other argument takes the place of the project's.
    """
    sources, reading = [], _overruled(project.reading(), overrides.get("reading") or ReadOptions())
    for source, _, fault in read_each(project, progress, reading):
        if not fault:
            sources.append(source)
        elif source.role == "never":
            # Without it, the keyboard would offer what it forbids.
            raise InputError(fault.problem, fault.remedy, fault.source, fault.line, fault.changes)
        else:
            warn(fault._replace(problem=f"Left out: {fault.problem}"))
    inputs = arguments_for(project, sources, reading)
    inputs["speller"] = project.speller if any(source.role == "speller" for source in sources) else None
    inputs["never"] += _listed(project.forbidden_words(), Table.NEVER)
    inputs["keep"] = _listed(project.answered(Table.NAMES, "keep"), Table.NAMES)
    for name, value in overrides.items():
        if isinstance(inputs.get(name), list):
            inputs[name] += value if isinstance(value, list | tuple) else [value] if value else []
        elif name != "reading":
            inputs[name] = value
    if not inputs["files"] and not inputs["gold"]:
        raise InputError("The project has no text that can be read.", "Add a text or a word list.")
    # As counts, since the first word of a bare list may be taken for its header.
    inputs["files"] += as_sources(dict.fromkeys(project.answered(Table.NEW_WORDS, "right"), 1))
    inputs["gold"] += _checked_parts(project, {"text": inputs["files"], "gold": inputs["gold"]}, inputs["reading"])
    return inputs


def arguments_for(project: Project, sources: list[Source], reading: ReadOptions | None = None) -> dict[str, Any]:
    paths = {project.path(source.path): source.role for source in sources}
    by_role = {name: [path for path in paths if paths[path] == role] for role, name in _ARGUMENTS.items()}
    return {**by_role, "reading": _only_for(paths, reading or project.reading())}


def _checked_parts(project: Project, texts: Part, reading: ReadOptions) -> list[Text]:
    """Gold counts as text, so a word must go with the last text that had it, which may have been withdrawn."""
    lines = [f"{morphs.replace('>', '')}\t{morphs}" for morphs in project.checked(Table.PARTS).values()]
    if not lines:
        return []
    reading = reading.writing_as(project.first_script)
    corpus, orthography, (_, checked) = prepare(
        texts, test=_listed(lines, Table.PARTS), reading=reading, progress=silent, warn=False
    )
    known = WordIndex(corpus.passages(), orthography).counts
    kept = (each for each in checked.passages() if all(word in known for word in orthography.words_in(each.text)))
    return _listed([lines[passage.line - 1] for passage in kept], Table.PARTS)


def _overruled(reading: ReadOptions, given: ReadOptions) -> ReadOptions:
    per_file = dict(reading.per_file)
    for path, options in given.per_file.items():
        place = Path(path).resolve()
        per_file[place] = replace(reading.own_options(place), **_chosen(options))
    return replace(replace(reading, **_chosen(given)), per_file=per_file)


def _chosen(options: ReadOptions | FileOptions) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    return {name: value for name, usual in vars(type(options)()).items() if (value := getattr(options, name)) != usual}


def _listed(lines: Collection[str], table: Table) -> list[Text]:
    return [Text("".join(f"{line}\n" for line in lines), table.path)] if lines else []
