"""What the app does with the body of an upload. Each returns what became of the files, for the page to say."""

import json
from base64 import b64decode
from collections.abc import Callable
from typing import IO, Any

from morphkey.app.visit import BadForm
from morphkey.base.outputs import make_folder
from morphkey.project.folder import Project
from morphkey.project.intake import add_file, finish_folder
from morphkey.project.layout import fit_name
from morphkey.project.merging import merge_copy
from morphkey.project.receiving import Outcome, arriving
from morphkey.workflows.keys import add_keyboard

Notes = list[dict[str, Any]]


def file(project: Project, body: IO[bytes], name: str) -> Notes:
    if name.lower().endswith(".kmp") and "/" not in name:
        return [Outcome("keyboard", add_keyboard(project, body, name))._asdict()]
    return [add_file(project, body, name)._asdict()]


def keyboard(project: Project, body: IO[bytes], name: str) -> Notes:
    """The screens that take one show it, and a note would outlast a change of mind."""
    add_keyboard(project, body, name)
    return []


def corrections(project: Project, body: IO[bytes], name: str) -> Notes:
    return [add_file(project, body, name, only_answers=True)._asdict()]


def folder(project: Project, body: IO[bytes], name: str) -> Notes:
    """It comes after the last file of a folder, and lists what became of each."""
    outcomes = [Outcome(*pair) for pair in _pairs(body)]  # type: ignore[arg-type]
    return [each._asdict() | {"name": each.path.partition("/")[2]} for each in finish_folder(project, name, outcomes)]


def copy(project: Project, body: IO[bytes], name: str) -> Notes:
    """The settings, tables and corrections of another copy of the project, each as its path and its bytes in Base64."""
    with arriving(project) as incoming:
        for path, content in _pairs(body):
            make_folder((place := incoming / fit_name(path)).parent)
            try:
                place.write_bytes(b64decode(content))
            except ValueError as error:
                raise BadForm from error
        merged = merge_copy(project, Project(incoming), name)
    notes: Notes = [{"news": "conflicts" if merged.conflicts else "merged"}]
    return notes + [{"name": each.source, "text": f"{each.problem} {each.remedy}"} for each in merged.findings]


UPLOADS: dict[str, Callable[[Project, IO[bytes], str], Notes]] = {
    each.__name__: each for each in (file, keyboard, corrections, folder, copy)
}


def _pairs(body: IO[bytes]) -> list[tuple[str, str]]:
    try:
        pairs = [(first, second) for first, second in json.load(body)]
    except (ValueError, TypeError, RecursionError) as error:
        raise BadForm from error
    if not all(isinstance(part, str) for pair in pairs for part in pair):
        raise BadForm
    return pairs
