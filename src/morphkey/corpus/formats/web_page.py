"""HTML as a browser would show it, without its menus; Bloom's books; and Markdown. Nothing is run or fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.document import Document
from morphkey.corpus.formats import plain
from morphkey.corpus.formats.blocks import Blocks, Shown, cell_text, read_blocks, walk
from morphkey.corpus.formats.labels import has_labels
from morphkey.corpus.formats.markup import Element, check_tags
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.limits import MAX_COLUMNS, MAX_MARKDOWN_CHARACTERS
from morphkey.corpus.morphs import has_letters

_TAGS: dict[Shown, str] = {
    "block": "p div br hr li dl dt dd ul ol h1 h2 h3 h4 h5 h6 blockquote section article main header aside figure "
    "figcaption caption address details summary center table tr td th body",
    "verbatim": "pre textarea",
    "nothing": "head title script style template noscript nav footer menu button select label iframe object svg math "
    "audio video rt rp code",
    "unshown": "del s strike",
}
_SHOWN: dict[object, Shown] = {tag: shown for shown, tags in _TAGS.items() for tag in tags.split()}
_UNSHOWN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.I)
_CLASS_RULE = re.compile(r"(?:^|\})\s*\w{0,10}\.([\w-]{1,80})\s*\{([^{}]*)(?=\})")
_APPARATUS = {"navigation", "banner", "contentinfo", "search", "reference", "mw-editsection", "initials"}
"""The roles and classes of what stands around a page's text."""
_CHARSET = re.compile(r"""<meta[^<>]{0,200}?charset\s*=\s*["']?([\w-]+)""", re.I)
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n.*?\n(?:\1|\.\.\.) *$", re.S | re.M)
# Templates' commands, footnotes' marks, and the names that a page's generator reads.
_NOT_MARKDOWN = re.compile(r"\{[{%][^{}\n]*[%}]\}|\[\^[^\[\]\s]+\]:?|\{[#.:][^{}\n]*\}")
_NO_LANGUAGE = ("z", "*")


def read(document: Document, collector: Collector) -> None:
    collector.container = "web page"
    read_html(document.decoded_as_declared(_CHARSET), collector)


def read_markdown(document: Document, collector: Collector) -> None:
    from markdown_it import MarkdownIt

    # To Markdown, a sender in angle brackets is a tag.
    if has_labels([(number, tidy(line)) for number, line in enumerate(document.lines[:300], 1) if line.strip()], True):
        plain.read(document, collector)
        return
    if len(text := re.sub(r"\r\n?", "\n", document.decoded())) > MAX_MARKDOWN_CHARACTERS:
        problem = f"This Markdown is over {MAX_MARKDOWN_CHARACTERS:,} characters long."
        raise collector.error(problem, "Save its text as a plain file.")
    collector.container = "Markdown"
    # People indent paragraphs, and a word list needs its line ends.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    read_html(parser.render(_NOT_MARKDOWN.sub("", _FRONT_MATTER.sub("", text))), collector)


def read_html(text: str, collector: Collector) -> None:
    check_tags(text, collector)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise collector.error("This page is nested too deeply to be read whole.", "Save its text as a plain file.")
    if root is None:
        return
    page = _Page(root)
    if page.is_book:
        collector.container = "Bloom book"
    texts = page.texts_by_language()

    def read_chosen() -> None:
        pairs = ((language, text) for language, found in texts.items() for text in found if language)
        read_blocks(page.blocks({"", *choose_languages(pairs, collector)}), collector)

    collector.choose(read_chosen, has_choice=len(texts.keys() - {""}) > 1)


class _Page:
    def __init__(self, root: Element) -> None:
        self._root = root
        rules = (rule for style in root.iter("style") for rule in _CLASS_RULE.findall(style.text or ""))
        self._unshown_classes = {name for name, rule in rules if _UNSHOWN_STYLE.search(rule)}
        pages = [each for each in root.iter("div") if "bloom-page" in _classes(each)]
        self.is_book = bool(pages)
        for term in root.iter("dt"):
            # A definition goes on its term's line, as in a glossary.
            if (definition := term.getnext()) is not None and definition.tag == "dd":
                definition.tag, definition.text = "span", f" - {definition.text or ''}"
                term.append(definition)
        if pages:
            self._root = etree.Element("body")
            self._root.extend(box for page in pages for box in _boxes(page))

    def texts_by_language(self) -> dict[str, list[str]]:
        texts = defaultdict[str, list[str]](list)
        for element, language in self._with_languages():
            pieces = (element.text, *(child.tail for child in element))
            texts[language] += (text for piece in pieces if piece and has_letters(text := tidy(piece)))
        return {language: found for language, found in texts.items() if found}

    def blocks(self, languages: set[str]) -> Blocks:
        for element, language in self._with_languages():
            if language not in languages:
                # What is left of a line must not run together.
                element.text = element.text and " "
                for child in element:
                    child.tail = child.tail and " "
        return walk(self._root, self._shown, self._rows)

    def _with_languages(self) -> Iterator[tuple[Element, str]]:
        waiting = [(self._root, "")]
        while waiting:
            element, language = waiting.pop()
            if self._shown(element) not in ("nothing", "unshown"):
                yield element, (language := element.get("lang") or element.get("xml:lang") or language)
                waiting += ((child, language) for child in reversed(element))

    def _shown(self, element: Element) -> Shown:
        if element.attrib:
            classes = _classes(element)
            if element.get("role") in _APPARATUS or not _APPARATUS.isdisjoint(classes):
                return "nothing"
            is_styled_away = _UNSHOWN_STYLE.search(element.get("style", "")) or self._unshown_classes & classes
            if not self.is_book and (is_styled_away or element.get("hidden") is not None):
                return "unshown"
        if element.tag == "table" and _holds_data(element):
            return "table"
        return _SHOWN.get(element.tag, "inline")

    def _rows(self, table: Element) -> list[list[str]]:
        """A merged cell keeps the place of each that it covers."""
        rows, covered = list[list[str]](), dict[int, int]()
        for row in table.iter("tr"):
            cells = list[str]()
            for cell in row.iterchildren("td", "th") if self._shown(row) == "block" else ():
                while covered.get(len(cells), 0) > len(rows):
                    cells.append("")
                for place in range(min(_span(cell, "colspan"), MAX_COLUMNS + 1 - len(cells))):
                    covered[len(cells)] = len(rows) + _span(cell, "rowspan")
                    cells.append("" if place else cell_text(walk(cell, self._shown, self._rows)))
            rows.append(cells)
        return rows


def _boxes(page: Element) -> Iterator[Element]:
    """A book's own text, in each of its languages. Of its covers and credits, that is only the title."""
    is_cover = not _classes(page).isdisjoint(("bloom-frontMatter", "bloom-backMatter"))
    for box in list(page.iter("div")):
        is_text = "bloom-editable" in _classes(box) and box.get("lang") not in _NO_LANGUAGE
        if is_text and (not is_cover or (box.get("data-book") == "bookTitle" and "frontCover" in _classes(page))):
            box.tail = None
            yield box


def _holds_data(table: Element) -> bool:
    """Old pages lay their paragraphs out in tables."""
    if table.find(".//table") is not None or table.find(".//p[2]") is not None:
        return False
    return sum(len(row) > 1 for row in table.iter("tr")) > 1


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _span(cell: Element, name: str) -> int:
    return max(1, int(value)) if (value := cell.get(name, "")).isdecimal() and len(value) < 4 else 1
