"""Carrying out the changes that findings propose, as far as a project's settings can hold them."""

from morphkey.base.errors import Change
from morphkey.corpus.options import FileOptions
from morphkey.project.folder import Project
from morphkey.project.tables import Table

# Each reading option that adds to a list, and the project's name for the list.
_LISTS = {"write_as": "scripts", "leave_out": "leave_out"}


def can_apply(change: Change) -> bool:
    if isinstance(change.value, tuple):
        return change.setting == "replacements" and len(change.value) == 2
    if change.file:
        return change.value is not None and change.setting in vars(FileOptions())
    return bool(change.value) and change.setting in (*_LISTS, "letters", "not_letters")


def takes_several(change: Change) -> bool:
    """Whether its setting takes several values at once, as tiers do."""
    return getattr(FileOptions(), change.setting, None) == ()


def apply_changes(project: Project, *changes: Change) -> None:
    for change in changes:
        if isinstance(change.value, tuple):
            wrong, right = change.value
            project.decisions.decide(Table.REPLACEMENTS, {wrong: right})
        elif change.setting in _LISTS:
            project.set_listed(_LISTS[change.setting], str(change.value), True)
        elif not change.file:
            for sign in str(change.value):
                project.set_letter(sign, change.setting == "letters")
        elif takes_several(change):
            alike = [each.value for each in changes if (each.file, each.setting) == (change.file, change.setting)]
            project.set_source(change.file, **{change.setting: alike})
        else:
            project.set_source(change.file, **{change.setting: change.value})
