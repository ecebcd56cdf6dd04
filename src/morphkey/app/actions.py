"""What each button does. An action returns once its change is on disk, with a label to say so if none would show it."""

import json
from collections.abc import Callable
from io import BytesIO

from morphkey.app import answering, keying
from morphkey.app.visit import BadForm, Visit
from morphkey.base.errors import Change, InputError
from morphkey.export.guide import guide_address
from morphkey.export.language import language_tag
from morphkey.project.intake import add_file, bring_back, settle
from morphkey.project.recipes import project_stamps
from morphkey.project.remedies import apply_changes, can_apply
from morphkey.project.settings import Question
from morphkey.project.tables import SPELLINGS
from morphkey.text.orthography import fold_look_alikes
from morphkey.workflows.demo import demo_files
from morphkey.workflows.editions import check_edition, remember_editions

ACTIONS: dict[str, Callable[[Visit], str | None]] = {
    each.__name__: each for each in (*answering.ACTIONS, *keying.ACTIONS)
}
_SETTINGS = ("name", "author", "licence", "edition", "address", "labels", "new_words", "offer")


def action(function: Callable[[Visit], str | None]) -> Callable[[Visit], str | None]:
    ACTIONS[function.__name__] = function
    return function


@action
def demo(visit: Visit) -> None:
    project, example = visit.project, demo_files()
    for text, name, role in ((example.text, "demo-stories.txt", "text"), (example.gold, "demo-word-parts.tsv", "gold")):
        project.set_source(add_file(project, BytesIO(text.content.encode()), name).path, role=role)
    project.update(lambda now: {"name": now.name or "Demo language", "tags": list(now.tags or ["qaa"])})


@action
def role(visit: Visit) -> None:
    visit.project.set_source(visit.form["path"], role=visit.form["role"])


@action
def publish(visit: Visit) -> str:
    """Whether each of these files or folders may be published."""
    return _declare(visit, private=visit.form.choice("is_public", {"yes": False, "no": True}))


@action
def typical(visit: Visit) -> str:
    return _declare(visit, typical=visit.form.choice("is_typical", {"yes": True, "no": False}))


@action
def forget(visit: Visit) -> None:
    """Only an entry that matches no file. Without its entry, a file in a folder would be used."""
    with visit.project.locked():
        if (file := visit.project.file_at(visit.form["path"])) and not visit.project.path(file.path).is_file():
            visit.project.remove_source(file.path)


@action
def version(visit: Visit) -> None:
    """Whether each new file takes the place of the old one beside it."""
    is_replaced = visit.form.choice("replaces", {"yes": True, "no": False})
    for old, new in zip(visit.form.getlist("old"), visit.form.getlist("new"), strict=False):
        settle(visit.project, Question(old, new), is_replaced)


@action
def earlier(visit: Visit) -> str:
    bring_back(visit.project, visit.form["path"])
    return "brought-back"


@action
def remedy(visit: Visit) -> None:
    """Several changes to one list, such as a tier for each speaker, are made together."""
    changes = list(map(_change, visit.form.getlist("change")))
    if not changes or not all(map(can_apply, changes)):
        raise InputError("Nothing was chosen.", "Tick one of the choices first.")
    apply_changes(visit.project, *changes)


@action
def read_as(visit: Visit) -> None:
    """The reading options of one file, as they were typed. Empty ones are left to the reader again."""
    lists = {
        name: [each.strip() for each in visit.form.get(name, "").split(",") if each.strip()]
        for name in ("tiers", "morph_tiers", "languages")
    }
    visit.project.set_source(visit.form["path"], encoding=visit.form.get("encoding", "").strip(), **lists)


@action
def reread(visit: Visit) -> None:
    if (job := visit.jobs.get("survey")) and job.error:
        visit.jobs.forget(job)


@action
def letter(visit: Visit) -> None:
    for sign in "".join(fold_look_alikes(visit.form["sign"]).split()):
        visit.project.set_letter(sign, visit.form.choice("is_letter", {"yes": True, "no": False, "auto": None}))


@action
def spelling(visit: Visit) -> None:
    """Without a second cell, the row is removed."""
    table, second = visit.form.table("table", SPELLINGS), visit.form.get("second")
    visit.project.decisions.decide(table, {visit.form["first"].strip(): second and second.strip()})


@action
def script(visit: Visit) -> None:
    visit.project.set_listed("scripts", visit.form["script"], "on" in visit.form)


@action
def keep_lines(visit: Visit) -> None:
    visit.project.set_listed("leave_out", visit.form["kind"], False)


@action
def tag(visit: Visit) -> None:
    is_wanted = "remove" not in visit.form
    remember_editions(visit.project)
    visit.project.set_listed("tags", language_tag(visit.form["tag"]) if is_wanted else visit.form["tag"], is_wanted)


@action
def setting(visit: Visit) -> str | None:
    values = {name: visit.form[name].strip() for name in _SETTINGS if name in visit.form}
    if values.get("address"):
        guide_address(values["address"])
    if "edition" in values:
        check_edition(visit.project, values["edition"])
    remember_editions(visit.project)
    visit.project.set(**values)
    return "saved"


@action
def build(visit: Visit) -> None:
    visit.jobs.start("build", project_stamps(visit.project), "project:build_for_app", visit.project.folder)


@action
def cancel(visit: Visit) -> None:
    if job := visit.jobs.get("build"):
        job.cancel()


@action
def share(visit: Visit) -> None:
    visit.jobs.start("share", visit.sharing_key(), "share:share_project", visit.project.folder)


def _declare(visit: Visit, **traits: bool) -> str:
    with visit.project.locked():
        known = {each.path for each in (*visit.project.files, *visit.project.settings.source)}
        for path in visit.form.getlist("path"):
            if path not in known:
                raise InputError("The project no longer has this file.", "Look at the list again.", path)
            visit.project.set_source(path, **traits)
    return "saved"


def _change(field: str) -> Change:
    try:
        setting, value, *where = json.loads(field)
        change = Change(setting, tuple(value) if isinstance(value, list) else value, *where)
    except (ValueError, TypeError, RecursionError) as error:
        raise BadForm("change") from error
    values = change.value if isinstance(change.value, tuple) else [change.value]
    if not all(isinstance(part, str) for part in (change.setting, change.file, *values)):
        raise BadForm("change")
    return change
