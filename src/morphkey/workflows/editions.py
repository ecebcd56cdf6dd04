"""What a project has handed out, so that each new edition takes the place of the last one on people's phones.

Keyman replaces a package that has the same id and, on Android, the same file name. So both stay as they first were,
whatever becomes of the project's name, author and tags.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

import langcodes

from morphkey.base.errors import InputError
from morphkey.base.files import write_whole
from morphkey.corpus.document import read_text
from morphkey.export.keyman_keyboard import read_manifest
from morphkey.export.keyman_listing import dictionary_id, version_numbers
from morphkey.export.language import language_tag, script_in, script_of
from morphkey.model import load
from morphkey.project.folder import Project
from morphkey.project.layout import EDITIONS, SHARE, fit_name

_VERSION = 1


class Identity(NamedTuple):
    """Of one script's packages."""

    model_id: str
    stem: str
    """Of the names of its files."""
    letters: str = ""
    """The ISO 15924 code of its letters, by which it is known if the project comes to name its scripts otherwise."""


@dataclass(frozen=True)
class Editions:
    edition: str = ""
    """The last one. Empty if nothing has been handed out."""
    content: str = ""
    """A hash of all that the last edition was made from."""
    identities: dict[str, Identity] = field(default_factory=dict)

    def next_edition(self, wanted: str, content: str) -> str:
        """`wanted` is the project's setting, which holds if it is higher than any edition so far."""
        if not self.edition or version_numbers(wanted) > version_numbers(self.edition):
            return wanted
        if content == self.content:
            return self.edition
        first, *rest = map(int, self.edition.split("."))
        *middle, last = rest or [0]
        return ".".join(map(str, (first, *middle, last + 1)))

    def identity_of(self, project: Project, script: str, tag: str) -> Identity:
        """The one that it has had, or else the one that it gets with this tag."""
        if script in self.identities:
            return self.identities[script]
        new = _first_identity(project, script, tag)
        former = (each for name, each in self.identities.items() if name not in project.scripts)
        taken = {self.identities[name].model_id for name in project.scripts if name in self.identities}
        return next((each for each in former if each.letters == new.letters and each.model_id not in taken), new)

    def save(self, project: Project) -> None:
        identities = {script: each._asdict() for script, each in self.identities.items()}
        saved = {"version": _VERSION, **vars(self), "identities": identities}
        write_whole(project.path(EDITIONS), json.dumps(saved, indent=2).encode())


def editions_of(project: Project) -> Editions:
    if not (path := project.path(EDITIONS)).is_file():
        return _from_files(project)
    try:
        saved = json.loads(read_text(path))
        if saved["version"] > _VERSION:
            raise InputError("A newer morphkey shared this project.", "Upgrade morphkey to share it again.", EDITIONS)
        version_numbers(saved["edition"])
        identities = {
            script: Identity(str(each["model_id"]), fit_name(each["stem"]).name, each["letters"])
            for script, each in saved["identities"].items()
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        remedy = "Restore it from a backup. Without it, phones take the next edition for another package."
        raise InputError("This record of what was handed out is damaged.", remedy, EDITIONS) from None
    return Editions(saved["edition"], str(saved.get("content")), identities)


def remember_editions(project: Project) -> None:
    """Call it before a name changes or share/ is cleared. The first release kept no record but the files themselves."""
    with project.locked():
        if not project.path(EDITIONS).exists() and (editions := _from_files(project)).edition:
            editions.save(project)


def check_edition(project: Project, edition: str) -> None:
    if version_numbers(edition) < version_numbers((last := editions_of(project).edition) or "0"):
        raise InputError(
            f"Edition {last} has been made already, and a lower one would not replace it.", f"Give {last} or more."
        )


def package_name(project: Project, script: str) -> str:
    # People tell packages apart by their names.
    return f"{project.name} ({PurePosixPath(script).stem})" if len(project.scripts) > 1 else project.name


def script_tags(project: Project, script: str) -> list[str]:
    """The project's tags as one script's keyboard takes them: a tag that names another script is not for it."""
    tags = list(project.settings.tags)
    if not (own := script_in(script)):
        return tags
    languages = (langcodes.Language.get(language_tag(tag), normalize=False) for tag in tags)
    fitting = [each.update_dict({"script": own}).to_tag() for each in languages if each.script in (None, own)]
    return list(dict.fromkeys(fitting)) or [script]


def _first_identity(project: Project, script: str, tag: str) -> Identity:
    stem = tag if not script or script in script_tags(project, script) else f"{tag}-{PurePosixPath(script).stem}"
    model_id = dictionary_id(project.settings.author, language_tag(tag), package_name(project, script))
    letters = ""
    with suppress(InputError):
        letters = script_of(load(project.model_path(script)).tables.letters) or ""
    return Identity(model_id, stem, letters)


def _from_files(project: Project) -> Editions:
    """By the packages in share/. One that has been moved away from the other files is known by the settings."""
    folder, edition, identities = project.path(SHARE), "", {}
    packages = sorted(folder.glob("*.model.kmp"), key=lambda path: -path.stat().st_mtime)
    if not packages and not any(folder.glob("*.tsv")):
        return Editions()
    for script in project.scripts:
        with suppress(InputError, LookupError, TypeError):
            identities[script] = first = _first_identity(project, script, [*script_tags(project, script), "qaa"][0])
            own = script_in(script) or PurePosixPath(script).stem
            fitting = [path for path in packages if len(project.scripts) == 1 or f"-{own}" in path.name]
            contents = read_manifest(fitting[0])
            stem = fitting[0].name.removesuffix(".model.kmp")
            identities[script] = first._replace(model_id=str(contents["lexicalModels"][0]["id"]), stem=stem)
            version_numbers(version := contents["info"]["version"]["description"])
            edition = version
    try:
        version_numbers(edition := edition or project.settings.edition)
    except InputError:
        edition = "1.0"
    return Editions(edition, "", identities)
