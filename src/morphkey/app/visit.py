"""What one request has to work with."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from morphkey.app.jobs import Job, Jobs
from morphkey.base.files import digest_of
from morphkey.project.folder import Project
from morphkey.project.keys import all_key_choices, key_choices
from morphkey.project.recipes import first_recipe, project_stamps
from morphkey.project.summary import Summary, last_build
from morphkey.project.tables import Table
from morphkey.workflows.editions import editions_of

Value = TypeVar("Value")


class BadForm(KeyError):
    """The request is not one that the app's pages make. Any other error in an action is ours, and is shown as such."""


class Form(QueryParams):
    def __getitem__(self, name: str) -> str:
        if name not in self:
            raise BadForm(name)
        return super().__getitem__(name)

    def choice(self, name: str, choices: Mapping[str, Value]) -> Value:
        if self[name] not in choices:
            raise BadForm(name)
        return choices[self[name]]

    def table(self, name: str, tables: tuple[Table, ...]) -> Table:
        return self.choice(name, {table.stem: table for table in tables})


@dataclass
class Visit:
    project: Project
    jobs: Jobs
    key: str
    query: Mapping[str, str]
    form: Form
    onward: Mapping[str, str | None] = field(default_factory=dict)
    """What an action changes in the address of the screen that follows it."""

    def address(self, path: str, /, **query: object) -> str:
        given = {name: value for name, value in query.items() if value not in (None, "")}
        return f"/{path}?{urlencode(given | {'key': self.key}, errors='surrogateescape')}"

    @cached_property
    def summary(self) -> Summary | None:
        return last_build(self.project)

    @cached_property
    def script(self) -> str:
        """That of the keyboard to show, among those that are built."""
        built = [figures.script for figures in self.summary.keyboards] if self.summary else [""]
        return self.query["script"] if self.query.get("script") in built else built[0]

    def survey(self) -> Job:
        stamp, paths = first_recipe(self.project).stamp(), [file.path for file in self.project.used_files]
        return self.jobs.current("survey", (stamp.texts, stamp.settings, paths), "survey:survey", self.project.folder)

    def keyboard(self) -> Job:
        project, script = self.project, self.script
        key = (self.keyboard_key(), key_choices(project, script).arrangement)
        return self.jobs.current(f"keyboard {script}", key, "share:keyboard_to_try", project.folder, script)

    def keyboard_key(self) -> object:
        """All that the keyboard page depends on, but its keys."""
        project = self.project
        return project.model_path(self.script).stat().st_mtime_ns, project.name, project.settings.tags, project.labels

    def sharing_key(self) -> object:
        """Without the edition, which sharing itself may raise."""
        project = self.project
        choices = all_key_choices(project)
        theirs = [digest_of(project.path(each.package)) for each in choices.values() if each.package]
        settings = replace(project.settings, edition="")
        return settings, project_stamps(project), self.summary and self.summary.models, choices, theirs

    def sharing(self) -> Job | None:
        """The last one, unless something has changed since. Its files would then be out of date."""
        if not (job := self.jobs.get("share")) or job.key != self.sharing_key():
            return None
        return None if job.result and editions_of(self.project).edition != self.project.settings.edition else job
