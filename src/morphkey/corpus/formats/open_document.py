"""OpenDocument texts and spreadsheets as they would print, without notes, comments and deleted text."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.blocks import Blocks, Shown, cell_text, read_blocks, walk
from morphkey.corpus.formats.markup import Element
from morphkey.corpus.formats.workbook import check_span, read_visible_sheets

_SHOWN: dict[str, Shown] = {
    **dict.fromkeys(("p", "h", "line-break"), "block"),
    **dict.fromkeys(("note", "annotation", "tracked-changes", "ruby-text", "table-of-content"), "nothing"),
    **dict.fromkeys(("title", "desc", "binary-data", "number", "forms", "placeholder"), "nothing"),
    **{"hidden-text": "unshown", "table": "table", "tab": "tab", "s": "space"},
}
_DEEPEST_STYLE = 20


def read_tree(root: Element, collector: Collector, styles: Element | None = None) -> None:
    body = _Body([root] if styles is None else [styles, root], collector)
    for spreadsheet in root.iterfind("{*}body/{*}spreadsheet"):
        collector.container = "OpenDocument spreadsheet"
        sheets = {_value(table, "name"): table for table in spreadsheet.iterchildren("{*}table")}
        hidden = [name for name, table in sheets.items() if body.shown(table) == "unshown"]
        read_visible_sheets({name: body.rows(sheets[name]) for name in sheets if name not in hidden}, hidden, collector)
        return
    collector.container = "OpenDocument text"
    for text in root.iterfind("{*}body"):
        read_blocks(body.blocks(text), collector)


class _Body:
    def __init__(self, roots: list[Element], collector: Collector) -> None:
        self._collector = collector
        self._styles = {_value(style, "name"): style for root in roots for style in root.iter("{*}style")}
        self._hides = cache(self._style_hides)

    def blocks(self, element: Element) -> Blocks:
        return walk(element, self.shown, self.rows)

    def shown(self, element: Element) -> Shown:
        if element.attrib and (self._hides(_value(element, "style-name")) or _value(element, "display") == "none"):
            # A lone letter with a line through it is how some people type a barred letter.
            is_barred = len(element.text or "") == 1 and not len(element) and _name(element) == "span"
            return "inline" if is_barred and self._hides(_value(element, "style-name")) == "struck" else "unshown"
        return _SHOWN.get(_name(element), "inline")

    def rows(self, table: Element) -> list[list[str]]:
        """Equal cells and rows are stored once, with their number. A sheet ends in thousands that are empty."""
        rows, empty_rows, size = list[list[str]](), 0, 0
        for row in _rows_in(table):
            cells, empty_cells, times = list[str](), 0, _repeats(row, "rows")
            for cell in row:
                if text := cell_text(self.blocks(cell)) if len(cell) and _name(cell) == "table-cell" else "":
                    size += (empty_cells + _repeats(cell, "columns") * (1 + len(text) // 25)) * times
                    check_span(size + len(rows) + empty_rows, self._collector)
                    cells += [""] * empty_cells + [text] * _repeats(cell, "columns")
                empty_cells = 0 if text else empty_cells + _repeats(cell, "columns")
            rows += [[]] * empty_rows + [cells] * times if cells else ()
            empty_rows = 0 if cells else empty_rows + times
        return rows

    def _style_hides(self, name: str) -> str:
        """How it does, if it does. A style has its parent's settings, but for its own."""
        settings: dict[str, str] = {}
        for _ in range(_DEEPEST_STYLE):
            if (style := self._styles.get(name)) is None:
                break
            settings = {
                etree.QName(str(key)).localname: str(value) for part in style for key, value in part.items()
            } | settings
            name = _value(style, "parent-style-name")
        is_blacked_out = settings.get("background-color") == settings.get("color", "") and "color" in settings
        if is_blacked_out or settings.get("display") in ("none", "false"):
            return "hidden"
        return "struck" * (settings.get("text-line-through-style", "none") != "none")


def _rows_in(group: Element) -> Iterator[Element]:
    for child in group:
        yield from [child] if _name(child) == "table-row" else _rows_in(child) if "row" in _name(child) else ()


def _repeats(element: Element, what: str) -> int:
    value = _value(element, f"number-{what}-repeated")
    return int(value) if value.isdecimal() and len(value) < 12 else 1


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _value(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).endswith(f"}}{name}")), "")
