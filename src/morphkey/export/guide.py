"""The guide to installing, and the page in a keyboard's package. Both have a chart of the keys."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from markupsafe import Markup, escape

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.export.keyman_files import render, templates
from morphkey.export.keyman_listing import Listing
from morphkey.export.keys.chart import Chart, chart_of
from morphkey.export.keys.rules import KeyboardRules
from morphkey.export.web.labels import Labels, read_labels

LONGEST_ADDRESS = 300
GUIDE = "index.html"
"""A web server shows this file for the folder's own address."""


class Handout(NamedTuple):
    """One script's files, by their names in the folder."""

    name: str
    tag: str
    dictionary: str
    keyboard: str
    """Empty if there is none, and people use one that they have."""
    page: str
    chart: Chart | None
    """None if the keyboard is not ours."""
    is_for_computers: bool


def guide_page(name: str, edition: str, handouts: Sequence[Handout], address: str, labels: StrPath | None) -> bytes:
    """It is in every language of the app. `labels` is the one to show first; without it, the browser chooses."""
    link = guide_address(address) if address else ""
    values = {"name": name, "edition": edition, "handouts": handouts, "address": link, "code": link and _qr_code(link)}
    # Someone may have to type the address from paper.
    page = templates().get_template("guide.html").render(values, readable_address=unquote(link), **_wording(labels))
    return page.encode(errors="replace")


def welcome_page(keyboard: KeyboardRules, listing: Listing) -> str:
    return render("keys/welcome.html", listing, chart=chart_of(keyboard.layout, keyboard.computer), **_wording(None))


def guide_address(folder: str) -> str:
    """Where the page is, once its folder is at this address. Nothing is asked of that address."""
    remedy = "Give the address of the folder on the web, such as https://example.org/keyboard."
    written = folder if "://" in folder else f"https://{folder}"
    try:
        parts = urlsplit(written)
        is_fit = parts.scheme in ("http", "https") and "." in (parts.hostname or "") and parts.port != 0
    except ValueError:
        is_fit = False
    if not is_fit or len(folder) > LONGEST_ADDRESS or re.search(r"[\s\\]", parts.netloc) or not folder.isprintable():
        raise InputError(f"{folder[:80]!r} is not a web address.", remedy)
    if parts.username:
        raise InputError("This address holds a user's name or password, which everyone would see.", remedy)
    return parts._replace(path=quote(parts.path, safe="/%:@!$&'()*+,;=~")).geturl()


def _qr_code(address: str) -> Markup:
    import segno

    code = segno.make(address, error="m", micro=False, encoding="utf-8")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="code"))


def _wording(choice: StrPath | None) -> dict[str, object]:
    shipped = read_labels(None, section="guide")
    # A file of labels may translate only the keyboard page.
    own = [each for each in (read_labels(choice, section="guide") if choice else ()) if _is_translated(each, shipped)]
    languages = {each["language"]: each for each in (*own, *shipped, *own)}
    return {"languages": [(each, _sayer(each)) for each in languages.values()], "follows_browser": not own}


def _is_translated(labels: Labels, shipped: list[Labels]) -> bool:
    return labels["language"] == "en" or labels["texts"] != shipped[0]["texts"]


def _sayer(labels: Labels) -> Callable[..., Markup]:
    def say(label: str, **blanks: object) -> Markup:
        text = escape(labels["texts"][label])
        return Markup(re.sub(r"\{(\w+)\}", lambda found: Markup("<b><bdi>{}</bdi></b>").format(blanks[found[1]]), text))

    return say
