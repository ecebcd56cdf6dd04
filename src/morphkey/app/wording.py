"""The app's own words, in the reader's language."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup, escape

from morphkey.app.messages import LANGUAGES, translate
from morphkey.export.web.labels import PAGE_LABELS, Labels, read_labels
from morphkey.project.layout import TEXTS

LABELS = files("morphkey.app") / "labels"
_BLANK = re.compile(r"\{(\w+)\}")
# The screens name a text without its folder. What stands between quotation marks is the user's.
_TEXTS_FOLDER = re.compile(rf"(“[^”]*”)|(?<!\S){TEXTS}/")


class Wording:
    def __init__(self, choice: Path | str | None, accepted: str) -> None:
        """`choice` is the project's, and `accepted` the browser's Accept-Language."""
        wanted = [part.split(";")[0].split("-")[0].strip().lower() for part in accepted.split(",")]
        if isinstance(choice, Path) or (choice and choice not in shipped()):
            labels = read_labels(choice, LABELS, "app")[0]
        else:
            labels = shipped()[next(tag for tag in (choice, *wanted, "en") if tag in shipped())]
        self.language, self.direction, self.credit = labels["language"], labels["direction"], labels["credit"]
        self._texts = labels["texts"]
        # A community's own labels come with no messages, so those are in a language that the browser asks for.
        self._messages = next(tag for tag in (self.language, *wanted, "en") if tag in LANGUAGES)

    def __call__(self, label: str, /, **blanks: object) -> Markup:
        """A label and what fills its blanks are both text. Each blank keeps its own direction."""
        text = self._texts.get(f"{label}.one" if blanks.get("count") == 1 else label) or self._texts[label]
        return Markup(_BLANK.sub(lambda found: self._filling(blanks[found[1]]), escape(text)))

    def message(self, english: str, mark: bool = True) -> Markup:
        """An error, a finding or a step. With `mark`, what stays English says so to a screen reader."""
        pieces = (
            Markup('<span lang="{}" dir="ltr">{}</span>').format(language, piece.text)
            if mark and (language := self._messages if piece.is_translated else "en") != self.language
            else piece.text
            for piece in translate(_TEXTS_FOLDER.sub(r"\1", english), self._messages)
        )
        return Markup(" ").join(pieces)

    def plain_message(self, english: str) -> str:
        return self.message(english, mark=False).unescape()

    def has(self, label: str) -> bool:
        return label in self._texts

    def number(self, value: float, decimals: int = 0) -> str:
        marks = {ord(","): self._texts["thousands"].strip('"'), ord("."): self._texts["decimal"].strip('"')}
        return f"{value:,.{decimals}f}".translate(marks)

    def _filling(self, value: object) -> str:
        if isinstance(value, int | float):
            return escape(self.number(value, 1 if isinstance(value, float) else 0))
        return Markup("<bdi>{}</bdi>").format(value)


@cache
def shipped() -> dict[str, Labels]:
    return {labels["language"]: labels for labels in read_labels(None, LABELS, "app")}


def labels_to_translate() -> str:
    """One file for the keyboard page and the app."""
    page, app = (folder.joinpath("en.ini").read_text(encoding="utf-8") for folder in (PAGE_LABELS, LABELS))
    return f"{page}\n{app[app.index('[app]') :]}"
