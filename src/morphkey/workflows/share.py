"""A project's keyboards as one folder to hand out.

For each script it has a Keyman dictionary and keyboard, a page and a word list, and a guide leads people through them.
"""

from hashlib import sha256
from pathlib import Path
from typing import Any

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath, digest_of, write_whole
from morphkey.base.outputs import Output, make_folder
from morphkey.base.progress import Progress, silent
from morphkey.base.version import VERSION
from morphkey.export import kinds
from morphkey.export.guide import GUIDE, Handout, guide_address, guide_page
from morphkey.export.keyman import export_keyman
from morphkey.export.keyman_keyboard import check_whole
from morphkey.export.keyman_listing import checked_listing, keyboard_id_for
from morphkey.export.keys.chart import chart_of
from morphkey.export.keys.computer import ComputerKeys
from morphkey.export.keys.package import can_have_keys, export_keys
from morphkey.export.language import language_tag, script_in
from morphkey.export.web.page import export_web, render_page
from morphkey.export.wordlist import export_wordlist
from morphkey.project.built import check_built, keep_only, with_project_keys
from morphkey.project.folder import Project, open_project
from morphkey.project.keys import key_choices
from morphkey.project.layout import SHARE
from morphkey.project.summary import last_build
from morphkey.workflows.editions import Editions, Identity, editions_of, package_name, script_tags
from morphkey.workflows.keys import their_keyboard


def share_project(folder: StrPath = ".", *, progress: Progress = silent) -> dict[str, dict[str, str]]:
    """Write into the project's share/ folder, in place of all that was written there before.

    The edition rises if anything in it has changed. Give the paths of each script's "keyman" (the dictionary), "keys",
    "page" and "wordlist", and of the "guide" to them all. A script of too many letters has no "keys".
    """
    project = open_project(folder)
    built = check_built(project).models
    editions = _begin_edition(project)
    make_folder(project.path(SHARE))
    made, handouts = {}, []
    try:
        for done, script in enumerate(project.scripts):
            progress("Writing the files", done, len(project.scripts))
            made[script], handout = _share_script(project, script, editions.identities[script].stem)
            handouts.append(handout)
        guide = guide_page(project.name, editions.edition, handouts, project.settings.address, project.labels)
        Output(project.path(f"{SHARE}/{GUIDE}"), kinds.GUIDE).write(guide)
    except InputError as error:
        if Change("overwrite", True) in error.changes:
            raise InputError(error.problem, "Rename it or move it, to keep your changes.", error.source) from None
        raise
    made = {script: paths | {"guide": f"{SHARE}/{GUIDE}"} for script, paths in made.items()}
    with project.locked():
        # A build that ended meanwhile could not clear away what was not yet written.
        is_current = (summary := last_build(project)) and summary.models == built
        newest = {project.path(path) for paths in made.values() for path in paths.values()}
        keep_only(project, SHARE, newest if is_current else ())
    if not is_current:
        raise InputError("The project was built again meanwhile.", "Make the files again.")
    return made


def _begin_edition(project: Project) -> Editions:
    """It is recorded before any file is written, so that no two different packages ever have one edition."""
    with project.locked():
        settings, last, identities = project.settings, editions_of(project), dict[str, Identity]()
        for script in project.scripts:
            tags, about = dictionary_tags(project, script), _about(project, script)
            if (theirs := their_keyboard(project, script)) and theirs.languages.keys().isdisjoint(tags):
                problem = f"The keyboard {theirs.name} is for many languages, and the project has none of their tags."
                raise InputError(problem, "Choose yours among them, under Keys.")
            if not tags or not settings.author:
                raise InputError("A Keyman package needs an author and a language tag.", "Give the project both.")
            # Whatever a package would refuse is refused now, before it can become part of an id.
            unset: dict[str, Any] = dict.fromkeys(("notice", "package_id", "description"))
            checked_listing(
                kind="dictionary", tags=list(map(language_tag, tags)), version=settings.edition, **about, **unset
            )
            identities[script] = Editions(identities=last.identities | identities).identity_of(project, script, tags[0])
        if settings.address:
            guide_address(settings.address)
        content = _content(project)
        editions = Editions(last.next_edition(settings.edition, content), content, last.identities | identities)
        editions.save(project)
        if editions.edition != settings.edition:
            project.set(edition=editions.edition)
    return editions


def _content(project: Project) -> str:
    """A hash of all that the packages are made from."""
    parts: list[object] = [VERSION]
    for script in project.scripts:
        about, keys = _about(project, script), key_choices(project, script)
        files = (project.model_path(script), about["licence"], keys.package and project.path(keys.package))
        parts += [dictionary_tags(project, script), about["name"], about["author"], keys.arrangement]
        parts += [digest_of(each) if isinstance(each, Path) else each for each in files]
    return sha256(ascii(parts).encode()).hexdigest()[:16]


def _share_script(project: Project, script: str, stem: str) -> tuple[dict[str, str], Handout]:
    model, dictionary = with_project_keys(project.model_path(script)), dictionary_settings(project, script)
    names = {"keyman": f"{stem}.model.kmp", "keys": "", "page": f"{stem}.html", "wordlist": f"{stem}.tsv"}

    def place(kind: str) -> Path:
        return project.path(f"{SHARE}/{names[kind]}")

    export_keyman(model, place("keyman"), **dictionary)
    chart, theirs = None, their_keyboard(project, script)
    if theirs:
        check_whole(package := project.path(key_choices(project, script).package))
        names["keys"] = package.name
        write_whole(place("keys"), package.read_bytes())
    elif can_have_keys(model.layout):
        keyboard = keyboard_settings(project, script)
        names["keys"] = f"{keyboard['keyboard_id']}.kmp"
        export_keys(model, place("keys"), **keyboard)
        chart = chart_of(model.layout, ComputerKeys(model.layout))
    export_web(model, place("page"), **page_settings(project, script))
    export_wordlist(model, place("wordlist"))
    files = (names["keyman"], names["keys"], names["page"])
    is_for_computers = theirs.is_for_computers if theirs else bool(chart)
    handout = Handout(dictionary["name"], dictionary["language"][0], *files, chart, is_for_computers)
    return {kind: f"{SHARE}/{name}" for kind, name in names.items() if name}, handout


def keyboard_to_try(folder: StrPath, script: str, *, progress: Progress = silent) -> bytes:
    """The page for a frame. Whatever holds the frame tells it what must never be suggested."""
    project = Project(folder)
    return render_page(project.model_path(script), **page_settings(project, script), embedded=True)


def page_settings(project: Project, script: str) -> dict[str, Any]:
    return {"name": project.name, "language": next(iter(script_tags(project, script)), None), "labels": project.labels}


def dictionary_settings(project: Project, script: str) -> dict[str, Any]:
    """For `export_keyman`, with the id that the project has given out and the edition that its content now has."""
    tags, editions = dictionary_tags(project, script), editions_of(project)
    identity = editions.identity_of(project, script, tags[0]) if tags and editions.identities else None
    edition = editions.next_edition(project.settings.edition, _content(project))
    return _about(project, script) | {"language": tags, "version": edition, "model_id": identity and identity.model_id}


def keyboard_settings(project: Project, script: str) -> dict[str, Any]:
    settings = dictionary_settings(project, script)
    model_id = settings.pop("model_id")
    return settings | {"keyboard_id": model_id and keyboard_id_for(model_id)}


def dictionary_tags(project: Project, script: str) -> list[str]:
    """The project's own, and those of the community's keyboard."""
    tags, theirs = script_tags(project, script), their_keyboard(project, script)
    taken = theirs.tags_for(list(map(language_tag, tags)), script_in(script)) if theirs else []
    return list(dict.fromkeys([*tags, *taken]))


def _about(project: Project, script: str) -> dict[str, Any]:
    settings = project.settings
    licence = project.file_or_name(settings.licence) or None
    return {"name": package_name(project, script), "author": settings.author, "licence": licence}
