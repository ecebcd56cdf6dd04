"""What each screen shows. Its template has the same name."""

import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from typing import Any

from morphkey.app.visit import Visit
from morphkey.base.errors import InputError
from morphkey.export.language import Language, find_languages, language_tag
from morphkey.project.decisions import PILES, SKIPPED, SPELLINGS
from morphkey.project.stamps import stamps
from morphkey.project.summary import Card
from morphkey.text.orthography import GRAPHEME
from morphkey.text.syllabics import TABLES
from morphkey.workflows.sources import never_entries

Shown = dict[str, Any]

_FILES_AT_FIRST, _UNLISTED, _LISTED_ENTRIES, _LANGUAGES = 30, 20, 100, 8


def texts(visit: Visit) -> Shown:
    shown = _survey(visit)
    read = shown["survey"].files if shown["survey"] else {}
    # Files with something to look at come first.
    used = sorted(visit.project.used_files, key=lambda file: not (file.path in read and read[file.path].findings))
    return shown | {
        "used": used if "all" in visit.query else used[:_FILES_AT_FIRST],
        "total": len(used),
        "unused": [file.path for file in visit.project.files if file.role == "unused"],
        "unlisted": visit.project.unlisted()[:_UNLISTED],
    }


def alphabet(visit: Visit) -> Shown:
    return _survey(visit) | {
        "spellings": {table.stem: visit.project.answers(table) for table in SPELLINGS},
        "built_in_scripts": list(TABLES),
    }


def build(visit: Visit) -> Shown:
    return _building(visit) | _keyboard(visit)


def try_(visit: Visit) -> Shown:
    own = visit.project.forbidden_words()[::-1]
    corrections = [file for file in visit.project.files if file.role == "never"]
    return {"own": own[:_LISTED_ENTRIES], "total": len(own), "corrections": corrections} | _keyboard(visit)


def check(visit: Visit) -> Shown:
    if not (summary := visit.summary):
        return {}
    waiting = {pile: summary.waiting(visit.project, pile) for pile in PILES}
    pile = next((each for each in PILES if each.stem == visit.query.get("pile")), PILES[0])
    answers = visit.project.answers(pile)
    card = next(iter(waiting[pile]), None)
    letters = GRAPHEME.findall(card.word) if card else []
    return {
        "waiting": waiting,
        "pile": pile,
        "card": card,
        "letters": list(zip(letters, accumulate(map(len, letters)), strict=True)),
        "example": _around(card) if card else None,
        "last": next(reversed(answers.items()), None),
        "checked": len(visit.project.checked(pile)),
        "skipped": len(visit.project.answered(pile, SKIPPED)),
    }


def share(visit: Visit) -> Shown:
    job, shown = visit.jobs.get("share"), _building(visit)
    is_sharing = bool(job and job.is_running)
    return shown | {
        "is_sharing": is_sharing,
        "busy": shown["busy"] or is_sharing,
        "languages": _languages(visit.query.get("find", "").strip()),
        # Files that were made before a change are not offered.
        "sharing": job if job and job.key == visit.sharing_key() else None,
    }


def _around(card: Card) -> list[str]:
    """The example as what stands before the word, the word and what follows, or whole if it is written otherwise."""
    return re.split(rf"(?<!\w)({re.escape(card.word)})(?!\w)", card.example, maxsplit=1, flags=re.IGNORECASE)


def _languages(wanted: str) -> list[Language]:
    """Those with that name, after the tag itself if a whole one such as iu-Latn was typed."""
    found = find_languages(wanted, _LANGUAGES)
    with suppress(InputError):
        if "-" in (tag := language_tag(wanted)):
            return [Language(tag, tag, ()), *found]
    return found


def _survey(visit: Visit) -> Shown:
    if not visit.project.used_files:
        return {"job": None, "survey": None, "busy": False}
    is_running = (job := visit.survey()).is_running
    return {"job": job, "survey": job.earlier if is_running else job.result, "busy": is_running}


def _building(visit: Visit) -> Shown:
    # The job is looked at first: once it has ended, its summary is on disk.
    job = visit.jobs.get("build")
    is_building = bool(job and job.is_running)
    outdated = visit.summary.outdated_by(visit.project) if visit.summary else []
    # A change since then may have mended what stopped it.
    failure = job.error if job and job.error and job.key == stamps(visit.project) else None
    return {"job": job, "failure": failure, "is_building": is_building, "busy": is_building, "outdated": outdated}


def _keyboard(visit: Visit) -> Shown:
    if not visit.summary:
        return {}
    edition = sha256(ascii(visit.keyboard().key).encode()).hexdigest()[:8]
    return {
        "frame": visit.address("keyboard", script=visit.script, edition=edition),
        "never": never_entries(visit.project, visit.script),
    }


SCREENS: dict[str, Callable[[Visit], Shown]] = {
    "texts": texts,
    "alphabet": alphabet,
    "build": build,
    "try": try_,
    "check": check,
    "share": share,
}
