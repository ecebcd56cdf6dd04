"""What one request has to work with."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from morphkey.app.jobs import Job, Jobs
from morphkey.project.folder import Project
from morphkey.project.stamps import stamps
from morphkey.project.summary import Summary, last_build


@dataclass
class Visit:
    project: Project
    jobs: Jobs
    key: str
    query: Mapping[str, str]
    form: QueryParams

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
        now = stamps(self.project)
        return self.jobs.current("survey", (now["texts"], now["settings"]), "survey:survey", self.project.folder)

    def keyboard(self) -> Job:
        project, script = self.project, self.script
        key = (project.model_path(script).stat().st_mtime_ns, project.name, project.settings.tags, project.labels)
        return self.jobs.current(f"keyboard {script}", key, "share:keyboard_to_try", project.folder, script)

    def sharing_key(self) -> object:
        return self.project.settings, stamps(self.project)
