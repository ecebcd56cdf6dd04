"""The words that a Word document holds but does not show: those that are hidden, struck through or blacked out."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

import regex

from morphkey.corpus.formats.markup import Element
from morphkey.corpus.formats.word_elements import is_on, name_of, text_in, value_of

Look = Literal["shown", "hidden", "struck", "blacked out"]
_Settings = dict[str, Element]
"""The settings that are in force for some text, by their names."""
_Colour = tuple[int, ...]

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_HIGHLIGHTS = {
    "black": "000000",
    "white": "FFFFFF",
    "red": "FF0000",
    "green": "00FF00",
    "blue": "0000FF",
    "yellow": "FFFF00",
    "cyan": "00FFFF",
    "magenta": "FF00FF",
    "darkRed": "800000",
    "darkGreen": "008000",
    "darkBlue": "000080",
    "darkYellow": "808000",
    "darkCyan": "008080",
    "darkMagenta": "800080",
    "darkGray": "808080",
    "lightGray": "C0C0C0",
}
_ALIKE = 60
"""Colours closer than this cannot be told apart in print."""
_DEEPEST_STYLE = 50
_BLOCK = "█"
# One square may be a bullet.
_BLOCKS = regex.compile(r"\p{Block=Block_Elements}|[■◼◾▪▬▮⬛]{2}")
_STRETCH = regex.compile(r"[\p{L}\p{M}\p{N}\p{Block=Block_Elements}■◼◾▪▬▮⬛'’-]+")
_BARRED_LETTER = regex.compile(r"(\X)\1?", regex.IGNORECASE)


def drop_unshown(root: Element, styles: Element | None) -> list[str]:
    """Empty the runs that a reader of the page would not read, and return the words that they had."""
    formatting, dropped = _Formatting(root, styles), []
    for paragraph in list(root.iter("{*}p")):
        runs = [run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph and text_in(run)]
        looks = formatting.looks(paragraph, runs)
        # Word may cut a word into any number of runs, so those that look alike are judged together.
        for look, group in groupby(runs, key=looks.__getitem__):
            stretch = list(group)
            text = "".join(map(text_in, stretch))
            # A lone letter with a line through it is how some people type a barred letter.
            if look == "shown" or (look == "struck" and _BARRED_LETTER.fullmatch(text.strip())):
                continue
            dropped += text.split()
            for run in stretch:
                _blank(run, look)
    return dropped


def without_blocked_words(text: str) -> str:
    """The letters that stand beside a black bar are part of the word that it hides."""
    if not _BLOCKS.search(text):
        return text
    return _STRETCH.sub(lambda word: "" if _BLOCKS.search(word[0]) else word[0], text)


def _blank(run: Element, look: Look) -> None:
    """Spaces stay where they take up room, so that the words on either side are not joined."""
    text = "" if look == "hidden" else regex.sub(r"[^\s]+", _BLOCK if look == "blacked out" else "", text_in(run))
    run.clear()
    run.append(left := run.makeelement(str(run.tag).removesuffix("r") + "t"))
    left.text = text


class _Formatting:
    """A run's own settings overrule its style's, those its paragraph's, those its table's, and those the defaults."""

    def __init__(self, root: Element, styles: Element | None) -> None:
        every = list(styles.iter("{*}style")) if styles is not None else []
        self._styles = {value_of(style, "styleId"): style for style in every}
        self._usual = {value_of(style, "type"): style for style in every if value_of(style, "default") in ("1", "true")}
        self._defaults = _settings(styles, "{*}docDefaults/{*}rPrDefault/{*}rPr")
        page = root.find("{*}background")
        self._has_page_colour = page is not None and _colour(value_of(page, "color")) not in (None, _WHITE)

    def looks(self, paragraph: Element, runs: Sequence[Element]) -> dict[Element, Look]:
        table = next(paragraph.iterancestors("{*}tbl"), None)
        table_styles = self._lineage(table, "{*}tblPr/{*}tblStyle", "table") if table is not None else []
        own_styles = self._lineage(paragraph, "{*}pPr/{*}pStyle", "paragraph")
        inherited = self._defaults | _merged([*table_styles, *own_styles], "{*}rPr")
        ground = self._ground(paragraph, own_styles, table_styles)
        return {
            run: _look(inherited | _merged([*self._lineage(run, "{*}rPr/{*}rStyle"), run], "{*}rPr"), ground)
            for run in runs
        }

    def _lineage(self, holder: Element, path: str, kind: str = "character") -> list[Element]:
        """The style of a run, a paragraph or a table, after those that it is based on."""
        named = holder.find(path)
        style = self._styles.get(value_of(named)) if named is not None else self._usual.get(kind)
        lineage: list[Element] = []
        while style is not None and len(lineage) < _DEEPEST_STYLE:
            lineage.insert(0, style)
            base = style.find("{*}basedOn")
            style = self._styles.get(value_of(base)) if base is not None else None
        return lineage

    def _ground(self, paragraph: Element, styles: list[Element], table_styles: list[Element]) -> _Colour | None:
        """The colour behind a paragraph. None if a shape, a table's bands or the page's colour may paint it."""
        if colour := next(filter(None, map(_shade, _shadings(paragraph, styles, table_styles))), None):
            return colour
        is_painted = self._has_page_colour or any(style.find(".//{*}shd") is not None for style in table_styles)
        return None if is_painted or next(paragraph.iterancestors("{*}txbxContent"), None) is not None else _WHITE


def _shadings(paragraph: Element, styles: list[Element], table_styles: list[Element]) -> Iterator[Element | None]:
    """From the uppermost down."""
    yield _merged([*styles, paragraph], "{*}pPr").get("shd")
    for holder in paragraph.iterancestors("{*}tc", "{*}tbl"):
        yield holder.find(f"{{*}}{name_of(holder)}Pr/{{*}}shd")
    for path in ("{*}tcPr", "{*}tblPr"):
        yield _merged(table_styles, path).get("shd")


def _look(settings: _Settings, ground: _Colour | None) -> Look:
    if is_on(settings.get("vanish")):
        return "hidden"
    highlight = _colour(_HIGHLIGHTS.get(value_of(settings["highlight"]), "")) if "highlight" in settings else None
    behind = highlight or _shade(settings.get("shd")) or ground
    # Word may show text of no set colour as white on black shading, but whoever shaded it may not have seen that.
    ink = _colour(value_of(settings["color"])) if "color" in settings else None
    if behind and math.dist(ink or _BLACK, behind) < _ALIKE:
        return "blacked out"
    return "struck" if is_on(settings.get("strike")) or is_on(settings.get("dstrike")) else "shown"


def _shade(shading: Element | None) -> _Colour | None:
    if shading is None or value_of(shading) == "nil":
        return None
    if value_of(shading) == "solid":
        return _colour(value_of(shading, "color")) or _BLACK
    return _colour(value_of(shading, "fill"))


def _colour(digits: str) -> _Colour | None:
    return tuple(bytes.fromhex(digits)) if regex.fullmatch("[0-9A-Fa-f]{6}", digits) else None


def _merged(holders: Sequence[Element], path: str) -> _Settings:
    return {name: setting for holder in holders for name, setting in _settings(holder, path).items()}


def _settings(holder: Element | None, path: str) -> _Settings:
    found = holder.find(path) if holder is not None else None
    return {name_of(setting): setting for setting in found} if found is not None else {}
