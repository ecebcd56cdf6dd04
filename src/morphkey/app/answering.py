"""The buttons that give, change and take back answers."""

import re
from itertools import pairwise

from morphkey.app.visit import BadForm, Visit
from morphkey.base.errors import InputError
from morphkey.corpus.corrections import Correction
from morphkey.project.recipes import accepted_corrections
from morphkey.project.tables import FORBIDDING, PILES, SKIPPED, Table
from morphkey.workflows.forbidden import forbidders

_TYPED_WORD = re.compile(r"[^ \t,]+")


def answer(visit: Visit) -> None:
    """On a card. `was` is the answer that the word had when the card was shown."""
    pile, word, given = visit.form.table("pile", PILES), visit.form["word"], visit.form["answer"]
    if given == "cut":
        if not all(map(str.isdecimal, cuts := visit.form.getlist("cut"))):
            raise BadForm("cut")
        edges = [0, *sorted(set(map(int, cuts))), len(word)]
        given = ">".join(word[start:end] for start, end in pairwise(edges))
    visit.onward = {"word": None, "back": None} | ({"pile": "answers"} if "back" in visit.query else {})
    with visit.project.locked():
        # Passing over a card says nothing, so it takes no answer's place.
        if given != SKIPPED or visit.project.decisions.answer(pile, word) is None:
            _change(visit, pile, word, given)


def undo(visit: Visit) -> None:
    """The word is asked again, even if a later build has dealt other cards."""
    _change(visit, visit.form.table("pile", PILES), word := visit.form["word"], None)
    visit.onward = {"word": word}


def change(visit: Visit) -> str:
    """In the list of all answers, or among the conflicts. An empty answer takes the word's back."""
    _change(visit, visit.form.table("table", tuple(Table)), visit.form["word"], visit.form["answer"] or None)
    return "saved"


def unskip(visit: Visit) -> None:
    with visit.project.locked():
        pile, decisions = visit.form.table("pile", PILES), visit.project.decisions
        decisions.decide(pile, dict.fromkeys(decisions.answered(pile, SKIPPED)))


def accept(visit: Visit) -> str:
    words = _TYPED_WORD.findall(visit.form["entry"])
    visit.project.decisions.decide(Table.NEW_WORDS, dict.fromkeys(words, "right"))
    _check_allowed(visit, words)
    return "saved"


def forbid(visit: Visit) -> None:
    visit.project.decisions.decide(Table.NEVER, dict.fromkeys(_TYPED_WORD.findall(visit.form["entry"]), "never"))


def allow(visit: Visit) -> str:
    project, entry = visit.project, visit.form["entry"]
    with project.locked():
        for table, forbidding in FORBIDDING.items():
            if project.decisions.answer(table, entry) == forbidding:
                project.decisions.decide(table, {entry: None})
        if any(correction == Correction("never", entry) for _, correction in accepted_corrections(project)):
            project.decisions.decide(Table.REFUSED, {entry: "refused"})
    _check_allowed(visit, [entry])
    return "allowed"


ACTIONS = (answer, undo, change, unskip, accept, forbid, allow)


def _change(visit: Visit, table: Table, word: str, given: str | None) -> None:
    """A window that has been open for long must not overrule an answer that it never showed."""
    with visit.project.locked():
        now = visit.project.decisions.answer(table, word) or SKIPPED
        if now not in (visit.form.get("was", SKIPPED), given or SKIPPED):
            said = f"the answer “{now}”" if now else "no answer"
            problem = f"“{word}” has been changed elsewhere, and now has {said}. Nothing was saved."
            raise InputError(problem, "To change it all the same, find it under All answers.")
        visit.project.decisions.decide(table, {word: given})


def _check_allowed(visit: Visit, words: list[str]) -> None:
    for word, entry in forbidders(visit.project, visit.summary, words).items():
        problem = f"This was noted, but “{word}” is still forbidden by the entry “{entry}”."
        raise InputError(problem, "Take that back under Check, in All answers, or edit the never list that has it.")
