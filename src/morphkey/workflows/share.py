"""A project's keyboards as the files that people get: for each script a Keyman package, a page and a word list."""

from pathlib import PurePosixPath
from typing import Any

import langcodes

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.outputs import make_folder
from morphkey.base.progress import Progress, silent
from morphkey.export.keyman import export_keyman
from morphkey.export.language import language_tag
from morphkey.export.web.page import export_web, render_page
from morphkey.export.wordlist import export_wordlist
from morphkey.model import load
from morphkey.project.built import check_built, keep_only
from morphkey.project.folder import Project, open_project
from morphkey.project.layout import SHARE
from morphkey.project.summary import last_build


def share_project(folder: StrPath = ".", *, progress: Progress = silent) -> dict[str, dict[str, str]]:
    """Write into the project's share/ folder, in place of all that was written there before.

    Give the paths of each script's "keyman", "page" and "wordlist".
    """
    project = open_project(folder)
    built = check_built(project).models
    if not project.settings.tags or not project.settings.author:
        raise InputError("A Keyman package needs an author and a language tag.", "Give the project both.")
    make_folder(project.path(SHARE))
    made = {}
    for done, script in enumerate(project.scripts):
        progress("Writing the files", done, len(project.scripts))
        try:
            made[script] = _share_script(project, script)
        except InputError as error:
            if Change("overwrite", True) in error.changes:
                raise InputError(error.problem, "Rename it or move it, to keep your changes.", error.source) from None
            raise
    with project.locked():
        # A build that ended meanwhile could not clear away what was not yet written.
        is_current = (summary := last_build(project)) and summary.models == built
        newest = {project.path(path) for paths in made.values() for path in paths.values()}
        keep_only(project, SHARE, newest if is_current else ())
    if not is_current:
        raise InputError("The project was built again meanwhile.", "Make the files again.")
    return made


def _share_script(project: Project, script: str) -> dict[str, str]:
    model, package = load(project.model_path(script)), package_settings(project, script)
    stem = f"{SHARE}/{package['language'][0]}"
    if script and script not in package["language"]:
        stem += f"-{PurePosixPath(script).stem}"
    paths = {"keyman": f"{stem}.model.kmp", "page": f"{stem}.html", "wordlist": f"{stem}.tsv"}
    export_keyman(model, project.path(paths["keyman"]), **package)
    export_web(model, project.path(paths["page"]), **page_settings(project, script))
    export_wordlist(model, project.path(paths["wordlist"]))
    return paths


def keyboard_to_try(folder: StrPath, script: str, *, progress: Progress = silent) -> bytes:
    """The page for a frame. Whatever holds the frame tells it what must never be suggested."""
    project = Project(folder)
    return render_page(load(project.model_path(script)), **page_settings(project, script), embedded=True)


def page_settings(project: Project, script: str) -> dict[str, Any]:
    return {"name": project.name, "language": next(iter(_tags(project, script)), None), "labels": project.labels}


def package_settings(project: Project, script: str) -> dict[str, Any]:
    settings = project.settings
    # Phones tell packages apart by their names.
    name = f"{project.name} ({PurePosixPath(script).stem})" if len(project.scripts) > 1 else project.name
    return {
        "language": _tags(project, script),
        "name": name,
        "author": settings.author,
        "version": settings.edition,
        "licence": project.file_or_name(settings.licence) or None,
    }


def _tags(project: Project, script: str) -> list[str]:
    """The project's tags as one script's keyboard takes them: a tag that names another script is not for it."""
    tags = list(project.settings.tags)
    if not langcodes.tag_is_valid(script) or not (own := langcodes.get(script).script):
        return tags
    languages = (langcodes.Language.get(language_tag(tag), normalize=False) for tag in tags)
    fitting = [each.update_dict({"script": own}).to_tag() for each in languages if each.script in (None, own)]
    return list(dict.fromkeys(fitting)) or [script]
