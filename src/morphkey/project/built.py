"""What a project has made. Only its newest build is kept, and only one that is up to date is handed out."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, remove
from morphkey.base.kinds import has_receipt, kind_of
from morphkey.corpus.folders import is_project
from morphkey.model import Model, as_model
from morphkey.project.earlier import put_away
from morphkey.project.folder import Project
from morphkey.project.keys import key_choices
from morphkey.project.layout import BUILD
from morphkey.project.likeness import folded
from morphkey.project.summary import Summary, last_build

_CAUSES = {
    "options": "The last build had options that are not the project's.",
    "model": "The model in the folder build is not the one that the project made.",
    "version": "The project was last built by an earlier morphkey.",
}


def check_built(project: Project) -> Summary:
    """An older build still holds whatever has been withdrawn since, so it is never what is handed out."""
    if not (summary := last_build(project)):
        raise InputError("The project has not been built.", "Build it first.")
    if changed := summary.outdated_by(project):
        problem = _CAUSES.get(changed[0], f"The project's {' and '.join(changed)} have changed since it was built.")
        raise InputError(problem, "Build it again.")
    if questions := project.questions:
        problem = f"This may take the place of {questions[0].old}, which is still in use."
        raise InputError(problem, "Say which it is under Texts in the app, or set one aside.", questions[0].new)
    return summary


def as_exportable(model: Model | StrPath) -> Model:
    """For whatever writes a model for others. One that a project has built must still be the project's own."""
    model = with_project_keys(model)
    if model.origin and (project := _project_of(model)):
        summary = check_built(project)
        if model.origin.digest not in (each.digest for each in summary.models.values()):
            problem = "This model is not from the project's last build, so it may hold what has been withdrawn."
            raise InputError(problem, "Give the project's folder, or its newest model.", model.source)
    return model


def with_project_keys(model: Model | StrPath) -> Model:
    """A model that a project has built gets the keys as they are arranged there now."""
    model = as_model(model)
    if model.origin and (project := _project_of(model)):
        scripts = (each for each in project.scripts if project.model_path(each) == model.origin.path)
        if (arrangement := key_choices(project, next(scripts, "")).arrangement) != model.arrangement:
            return replace(model, arrangement=arrangement)
    return model


def _project_of(model: Model) -> Project | None:
    folder = model.origin and model.origin.path.parent
    return Project(folder.parent) if folder and folded(folder.name) == BUILD and is_project(folder.parent) else None


def keep_only(project: Project, folder: str, newest: Collection[Path]) -> None:
    """Clear build/ or share/ of morphkey's other results. What somebody may have worked on goes to earlier/."""
    for path in sorted(project.path(folder).rglob("*"), reverse=True):
        relative = path.relative_to(project.folder)
        if path in newest or path.resolve() != path:
            continue
        if path.is_dir():
            if relative.parts[1].startswith(".") and not any(path.iterdir()):
                path.rmdir()
            continue
        kind, was_written = kind_of(path), has_receipt(path)
        is_result = bool(kind and kind.is_derived)
        if folder == BUILD:
            # A killed build of an earlier release left its report in a hidden folder.
            is_ours = relative.parts[1].startswith("keyboard") or (relative.parts[1].startswith(".") and is_result)
        else:
            is_ours = is_result and (was_written or not (kind and kind.is_editable))
        if is_ours:
            remove(path)
        elif is_result or was_written:
            put_away(project, relative.as_posix())
