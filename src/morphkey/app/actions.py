"""What each button does. An action returns once its change is on disk, with a label to say so if none would show it."""

import json
import re
from collections.abc import Callable
from itertools import pairwise

from morphkey.app.visit import Visit
from morphkey.base.errors import Change, InputError
from morphkey.export.language import language_tag
from morphkey.project.decisions import FORBIDDING, PILES, SKIPPED, SPELLINGS, Table
from morphkey.project.intake import arriving, take_in
from morphkey.project.remedies import apply_changes, can_apply
from morphkey.project.stamps import stamps
from morphkey.text.orthography import fold_look_alikes
from morphkey.workflows.demo import demo_files
from morphkey.workflows.sources import never_entries

ACTIONS: dict[str, Callable[[Visit], str | None]] = {}
_SETTINGS = ("name", "author", "licence", "edition", "labels", "new_words")


def action(function: Callable[[Visit], str | None]) -> Callable[[Visit], str | None]:
    ACTIONS[function.__name__] = function
    return function


@action
def demo(visit: Visit) -> None:
    project, example = visit.project, demo_files()
    for text, name, role in ((example.text, "demo-stories.txt", "text"), (example.gold, "demo-word-parts.tsv", "gold")):
        with arriving(project) as draft:
            draft.write_bytes(text.content.encode())
            project.set_source(take_in(project, draft, name), role=role)
    project.update(lambda now: {"name": now.name or "Demo language", "tags": list(now.tags or ["qaa"])})


@action
def role(visit: Visit) -> None:
    visit.project.set_source(visit.form["path"], role=visit.form["role"])


@action
def remedy(visit: Visit) -> None:
    """Several changes to one list, such as a tier for each speaker, are made together."""
    chosen = [Change(*json.loads(each)) for each in visit.form.getlist("change")]
    changes = [each._replace(value=tuple(each.value)) if isinstance(each.value, list) else each for each in chosen]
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
        visit.project.set_letter(sign, {"yes": True, "no": False, "auto": None}[visit.form["is_letter"]])


@action
def spelling(visit: Visit) -> None:
    """Without a second cell, the row is removed."""
    table, second = _table(visit.form["table"], SPELLINGS), visit.form.get("second")
    visit.project.decide(table, {visit.form["first"].strip(): second and second.strip()})


@action
def script(visit: Visit) -> None:
    visit.project.set_listed("scripts", visit.form["script"], "on" in visit.form)


@action
def keep_lines(visit: Visit) -> None:
    visit.project.set_listed("leave_out", visit.form["kind"], False)


@action
def tag(visit: Visit) -> None:
    is_wanted = "remove" not in visit.form
    visit.project.set_listed("tags", language_tag(visit.form["tag"]) if is_wanted else visit.form["tag"], is_wanted)


@action
def setting(visit: Visit) -> str | None:
    visit.project.set(**{name: visit.form[name].strip() for name in _SETTINGS if name in visit.form})
    return "saved"


@action
def build(visit: Visit) -> None:
    visit.jobs.start("build", stamps(visit.project), "project:build_for_app", visit.project.folder)


@action
def cancel(visit: Visit) -> None:
    if job := visit.jobs.get("build"):
        job.cancel()


@action
def answer(visit: Visit) -> None:
    pile, word, given = _pile(visit), visit.form["word"], visit.form["answer"]
    if given == "cut":
        edges = [0, *sorted({int(cut) for cut in visit.form.getlist("cut")}), len(word)]
        given = ">".join(word[start:end] for start, end in pairwise(edges))
    # A card that a second tab still shows must not wipe out its answer by being skipped.
    if given != SKIPPED or word not in visit.project.answers(pile):
        visit.project.decide(pile, {word: given})


@action
def undo(visit: Visit) -> None:
    visit.project.decide(_pile(visit), {visit.form["word"]: None})


@action
def unskip(visit: Visit) -> None:
    visit.project.decide(_pile(visit), dict.fromkeys(visit.project.answered(_pile(visit), SKIPPED)))


@action
def forbid(visit: Visit) -> None:
    visit.project.decide(Table.NEVER, dict.fromkeys(re.findall(r"[^ \t,]+", visit.form["entry"]), "never"))


@action
def allow(visit: Visit) -> str:
    entry = visit.form["entry"]
    for table, forbidding in FORBIDDING.items():
        if visit.project.answers(table).get(entry) == forbidding:
            visit.project.decide(table, {entry: None})
    if entry in never_entries(visit.project):
        raise InputError(
            f"“{entry}” is in one of the project's never lists.", "Set that file aside under Texts, or edit it."
        )
    return "allowed"


@action
def share(visit: Visit) -> None:
    visit.jobs.start("share", visit.sharing_key(), "share:share_project", visit.project.folder)


def _pile(visit: Visit) -> Table:
    return _table(visit.form["pile"], PILES)


def _table(stem: str, tables: tuple[Table, ...]) -> Table:
    return {table.stem: table for table in tables}[stem]
