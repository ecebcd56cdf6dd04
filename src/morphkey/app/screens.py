"""What each screen shows. Its template has the same name."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from pathlib import PurePosixPath
from typing import Any

from morphkey.app.keying import community_keyboards, shown_keys
from morphkey.app.visit import Visit
from morphkey.base.errors import InputError
from morphkey.corpus.formats import READERS
from morphkey.export.language import Language, find_languages, language_tag
from morphkey.project.earlier import earlier_versions
from morphkey.project.folder import Project
from morphkey.project.layout import TEXTS
from morphkey.project.ledger import all_answers, sender_and_time
from morphkey.project.recipes import project_stamps
from morphkey.project.settings import WITH_WORDS
from morphkey.project.summary import Card
from morphkey.project.tables import FORBIDDING, PILES, SKIPPED, SPELLINGS, Table
from morphkey.text.orthography import GRAPHEME
from morphkey.text.syllabics import TABLES
from morphkey.workflows.forbidden import forbidders, never_entries

Shown = dict[str, Any]

_FILES_AT_FIRST, _UNLISTED, _LISTED_ENTRIES, _LANGUAGES = 30, 20, 100, 200
_DOUBTS_AT_FIRST, _MOST_DOUBTS = 40, 1000
_ENCODINGS = ("utf-8", "windows-1252", "windows-1251", "windows-1256", "macintosh", "utf-16le")


def texts(visit: Visit) -> Shown:
    shown, project = _survey(visit), visit.project
    read = shown["survey"].files if shown["survey"] else {}
    # Files with something to look at come first. A speaker's corrections are answers, and are shown under Check.
    used = [file for file in project.used_files if not file.sent]
    used.sort(key=lambda file: not (file.path in read and read[file.path].findings))
    doubts = shown["survey"].doubts if shown["survey"] else ()
    unused = [file for file in project.files if not file.is_used]
    earlier = [each for each in earlier_versions(project) if each.home.startswith(f"{TEXTS}/")]
    return shown | {
        "used": used if "all" in visit.query else used[:_FILES_AT_FIRST],
        "total": len(used),
        "formats": READERS,
        "encodings": _ENCODINGS,
        "doubts": doubts[: _MOST_DOUBTS if "lines" in visit.query else _DOUBTS_AT_FIRST],
        "with_words": WITH_WORDS,
        "unasked": _unasked(project, read),
        "unused": [file for file in unused if file.reason not in ("accessory", "older")],
        "passed_over": [file.path for file in unused if file.reason == "accessory"],
        "unlisted": project.unlisted()[:_UNLISTED],
        "earlier": sorted(earlier, key=lambda each: (each.home, each.number)),
    }


def _unasked(project: Project, read: Mapping[str, Any]) -> list[str]:
    """The texts of which nobody has said whether they may be published. A folder stands for its files."""
    folders = {entry.path for entry in project.settings.source}
    found = []
    for file in project.used_files:
        if file.role in WITH_WORDS and file.private is None and file.path in read and not read[file.path].is_chat:
            above = (str(each) for each in PurePosixPath(file.path).parents if file.in_folder)
            found.append(next((each for each in above if each in folders), file.path))
    return list(dict.fromkeys(found))


def alphabet(visit: Visit) -> Shown:
    return _survey(visit) | {
        "spellings": {table.stem: visit.project.decisions.answers(table) for table in SPELLINGS},
        "built_in_scripts": list(TABLES),
    }


def build(visit: Visit) -> Shown:
    return _building(visit) | _keyboard(visit)


def try_(visit: Visit) -> Shown:
    project = visit.project
    own = [word for table, answer in FORBIDDING.items() for word in project.decisions.answered(table, answer)][::-1]
    lists = [file for file in project.files if file.role == "never"]
    corrections = [(file, *(sender_and_time(project, file) if file.sent else ("", ""))) for file in lists]
    return {"own": own[:_LISTED_ENTRIES], "total": len(own), "corrections": corrections} | _keyboard(visit)


def keys(visit: Visit) -> Shown:
    shown = {"theirs": community_keyboards(visit)}
    return shown | shown_keys(visit) | _keyboard(visit, is_told_keys=True) if visit.summary else shown


def check(visit: Visit) -> Shown:
    summary, conflicts = visit.summary, visit.project.decisions.conflicts()
    waiting = {pile: summary.waiting(visit.project, pile) if summary else [] for pile in PILES}
    shown = {"waiting": waiting, "conflict_count": len(conflicts)}
    if visit.query.get("pile") == "answers":
        return shown | _answers(visit) | {"pile": None, "conflicts": conflicts[:_LISTED_ENTRIES]}
    pile = next((each for each in PILES if each.stem == visit.query.get("pile")), PILES[0])
    decisions = visit.project.decisions
    card = _card_for(visit, pile, word) if (word := visit.query.get("word")) else next(iter(waiting[pile]), None)
    letters = GRAPHEME.findall(card.word) if card else []
    own = (each for each in reversed(decisions.of(pile).values()) if each.given.get(each.answer) == pile.path)
    return shown | {
        "pile": pile,
        "card": card,
        "was": (card and decisions.answer(pile, card.word)) or SKIPPED,
        "letters": list(zip(letters, accumulate(map(len, letters)), strict=True)),
        "example": _around(card) if card else None,
        "last": next(own, None),
        "checked": len(decisions.checked(pile)),
        "skipped": len(decisions.answered(pile, SKIPPED)),
    }


def _card_for(visit: Visit, pile: Table, word: str) -> Card:
    """For a word that is asked again. A build since its answer has dealt no card for it."""
    dealt = visit.summary.cards.get(pile.stem, []) if visit.summary else []
    card = next((each for each in dealt if each.word == word), None)
    if pile is not Table.PARTS:
        return card or Card(word)
    decisions = visit.project.decisions
    given = decisions.answer(pile, word) or ("" if card else decisions.last_given(pile, word))
    cuts = tuple(accumulate(map(len, given.split(">")[:-1])))
    return (card or Card(word))._replace(cuts=cuts) if given or not card else card


def _answers(visit: Visit) -> Shown:
    lines, most = all_answers(visit.project, visit.query.get("find", "")), visit.query.get("most", "")
    shown = lines[: int(most) if most.isdecimal() and len(most) < 9 else _LISTED_ENTRIES]
    wanted = [line.wanted_word for line in shown if line.wanted_word]
    return {"lines": shown, "total": len(lines), "overruled": forbidders(visit.project, visit.summary, wanted)}


def share(visit: Visit) -> Shown:
    job, shown = visit.jobs.get("share"), _building(visit)
    is_sharing, languages = bool(job and job.is_running), _languages(visit.query.get("find", "").strip())
    # A share that has just ended may have raised the edition.
    visit.project.forget()
    return shown | {
        "is_sharing": is_sharing,
        "busy": shown["busy"] or is_sharing,
        "languages": languages[:_LANGUAGES],
        "language_count": len(languages),
        "theirs": community_keyboards(visit),
        "sharing": visit.sharing(),
    }


def _around(card: Card) -> list[str]:
    """The example as what stands before the word, the word and what follows, or whole if it is written otherwise."""
    return re.split(rf"(?<!\w)({re.escape(card.word)})(?!\w)", card.example, maxsplit=1, flags=re.IGNORECASE)


def _languages(wanted: str) -> list[Language]:
    """Those with that name, after the tag itself if a whole one such as iu-Latn was typed."""
    found = find_languages(wanted)
    with suppress(InputError):
        if "-" in (tag := language_tag(wanted)):
            return [Language(tag, tag, ()), *found]
    return found


def _survey(visit: Visit) -> Shown:
    if all(file.sent for file in visit.project.used_files):
        return {"job": None, "survey": None, "busy": False}
    is_running = (job := visit.survey()).is_running
    return {"job": job, "survey": job.earlier if is_running else job.result, "busy": is_running}


def _building(visit: Visit) -> Shown:
    # The job is looked at first: once it has ended, its summary is on disk.
    job = visit.jobs.get("build")
    is_building = bool(job and job.is_running)
    outdated = visit.summary.outdated_by(visit.project) if visit.summary else []
    # A change since then may have mended what stopped it.
    failure = job.error if job and job.error and job.key == project_stamps(visit.project) else None
    return {"job": job, "failure": failure, "is_building": is_building, "busy": is_building, "outdated": outdated}


def _keyboard(visit: Visit, is_told_keys: bool = False) -> Shown:
    """A frame whose edition changes is loaded anew, which one that is told each change of the keys need not be."""
    if not visit.summary:
        return {}
    key = visit.keyboard_key() if is_told_keys else visit.keyboard().key
    edition = sha256(ascii(key).encode()).hexdigest()[:8]
    return {
        "frame": visit.address("keyboard", script=visit.script, edition=edition),
        "never": never_entries(visit.project, visit.summary, visit.script),
    }


SCREENS: dict[str, Callable[[Visit], Shown]] = {
    "texts": texts,
    "alphabet": alphabet,
    "build": build,
    "try": try_,
    "keys": keys,
    "check": check,
    "share": share,
}
