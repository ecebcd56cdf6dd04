"""XML, parsed without entities or anything fetched, and handed to the reader of its kind."""

import re
from importlib import import_module

from lxml import etree

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.limits import MAX_XML_TAGS

Element = etree._Element

_READERS = {
    "cesDoc": "verses",
    "document": "flex",
    "interlinear-text": "flex",
    "lift": "lift",
    "ANNOTATION_DOCUMENT": "elan",
    "usx": "usfm",
    "wordlist": "word_lists",
    "SpellingStatus": "word_lists",
}
_DECLARED_ENCODING = re.compile(r"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)""")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")


def read(document: Document, collector: Collector) -> None:
    root = parse(document.decoded_as_declared(_DECLARED_ENCODING), collector)
    name = etree.QName(root).localname
    reader = _READERS.get(name)
    if name == "document" and root.find("interlinear-text") is None:
        reader = "open_document" if "opendocument" in root.tag else None
    if not reader:
        remedy = "Export it as FLEx interlinear, LIFT, ELAN or plain text."
        raise NotText(f"This is XML of a kind that morphkey does not read: <{name}>.", remedy, document.name)
    import_module(f"morphkey.corpus.formats.{reader}").read_tree(root, collector)


def parse(text: str, collector: Collector) -> Element:
    if (entity := text.find("<!ENTITY")) >= 0:
        problem = "This XML defines entities, which morphkey does not expand."
        raise collector.error(problem, "Export it again without them.", text.count("\n", 0, entity) + 1)
    check_tags(text, collector)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(_DECLARATION.sub(r"\1", text, count=1).encode(), parser)
    except etree.XMLSyntaxError as error:
        problem = f"This XML is cut short or malformed: {error.msg.rstrip('.')}."
        raise collector.error(problem, "Export or copy it again.", error.lineno) from error


def check_tags(text: str, collector: Collector) -> None:
    if text.count("<") > MAX_XML_TAGS:
        raise collector.error(f"This has over {MAX_XML_TAGS:,} XML tags.", "Export it in parts, or as plain text.")


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return tidy("".join(map(str, element.itertext())) if len(element) else element.text or "")


def line_of(element: Element) -> int:
    return getattr(element, "sourceline", None) or 1
