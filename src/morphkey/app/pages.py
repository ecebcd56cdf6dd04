"""From a screen's data to its page."""

import json
import unicodedata
from datetime import datetime
from functools import cache
from pathlib import PurePath
from typing import Any, get_args

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from morphkey.app.screens import SCREENS
from morphkey.app.visit import Visit
from morphkey.app.wording import Wording, shipped
from morphkey.base.errors import InputError, system_faults_explained
from morphkey.corpus.limits import MAX_FILE_BYTES
from morphkey.project.layout import TEXTS
from morphkey.project.receiving import News
from morphkey.project.remedies import can_apply, takes_several
from morphkey.project.settings import NEW_WORDS, ROLES
from morphkey.project.summary import last_build


def render_screen(visit: Visit, request: Request, fault: InputError | None = None) -> Response:
    """`fault` is that of the action just tried. One in the project itself takes the whole screen."""
    name, accepted = request.url.path[1:], request.headers.get("accept-language", "")
    say = Wording(None, accepted)
    try:
        name = name or ("build" if last_build(visit.project) else "texts")
        try:
            say = Wording(visit.project.labels, accepted)
        except InputError as error:
            # The screen stays usable, so that other labels can be chosen.
            fault = fault or error
        with system_faults_explained():
            template, shown = name, SCREENS[name](visit)
        shown |= {"summary": visit.summary, "settings": visit.project.settings}
    except InputError as error:
        template, shown, fault = "broken", {"settings": None}, error
    kept = {each: value for each, value in visit.query.items() if each != "said"}
    common: dict[str, Any] = {"visit": visit, "project": visit.project, "screen": name, "say": say, "fault": fault}
    page = _environment().get_template(f"{template}.html").render(common | shown, here=visit.address(name, **kept))
    # A file's name may not be valid Unicode.
    return HTMLResponse(page.encode(errors="replace"), 400 if fault and request.method == "POST" else 200)


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("morphkey.app"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.tests |= {"applicable": can_apply, "list_setting": takes_several}
    environment.filters |= {"json": json.dumps, "direction": _direction, "code_points": _code_points, "day": _day}
    environment.filters["file_name"] = _file_name
    environment.globals |= {
        "screens": SCREENS,
        "shipped": shipped(),
        "most_bytes": MAX_FILE_BYTES,
        "roles": ROLES,
        "news": get_args(News),
        "new_words_choices": NEW_WORDS,
    }
    return environment


def _file_name(path: str) -> str:
    """A file outside the project is known by its name alone."""
    return PurePath(path).name if PurePath(path).is_absolute() else path.removeprefix(f"{TEXTS}/")


def _direction(word: str) -> str:
    return "rtl" if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word) else "ltr"


def _day(when: str) -> str:
    """In this computer's time zone. A file may give anything as its time."""
    try:
        return f"{datetime.fromisoformat(when).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return when[:20]


def _code_points(letter: str) -> str:
    return " ".join(f"U+{ord(each):04X}" for each in letter)
