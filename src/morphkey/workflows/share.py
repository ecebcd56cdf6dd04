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
from morphkey.project.folder import SHARE, Project, open_project
from morphkey.project.summary import last_build


def share_project(folder: StrPath = ".", *, progress: Progress = silent) -> dict[str, dict[str, str]]:
    """Write into the project's share/ folder. Give the paths of each script's "keyman", "page" and "wordlist"."""
    project = open_project(folder)
    check_built(project)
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


def check_built(project: Project) -> None:
    """An older build still holds whatever has been withdrawn since, so it is never what is handed out."""
    if not (summary := last_build(project)):
        raise InputError("The project has not been built.", "Build it first.")
    if changed := summary.outdated_by(project):
        raise InputError(f"The project's {' and '.join(changed)} have changed since it was built.", "Build it again.")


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
