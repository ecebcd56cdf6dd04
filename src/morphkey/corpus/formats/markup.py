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
}
_DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)""")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")


def read(document: Document, collector: Collector) -> None:
    declared = _DECLARED_ENCODING.match(document.head)
    # A file that was saved again keeps its old declaration, so one that names Unicode decides nothing.
    encoding = declared[1] if declared and not declared[1].lower().startswith("utf") else None
    root = parse(document.decoded(encoding), collector)
    name = etree.QName(root).localname
    if name not in _READERS or (name == "document" and root.find("interlinear-text") is None):
        remedy = "Export it as FLEx interlinear, LIFT, ELAN or plain text."
        raise NotText(f"This is XML of a kind that morphkey does not read: <{name}>.", remedy, document.name)
    import_module(f"morphkey.corpus.formats.{_READERS[name]}").read_tree(root, collector)


def parse(text: str, collector: Collector) -> Element:
    if (entity := text.find("<!ENTITY")) >= 0:
        problem = "This XML defines entities, which morphkey does not expand."
        raise collector.error(problem, "Export it again without them.", text.count("\n", 0, entity) + 1)
    if text.count("<") > MAX_XML_TAGS:
        raise collector.error(f"This has over {MAX_XML_TAGS:,} XML tags.", "Export it in parts, or as plain text.")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(_DECLARATION.sub(r"\1", text, count=1).encode(), parser)
    except etree.XMLSyntaxError as error:
        problem = f"This XML is cut short or malformed: {error.msg.rstrip('.')}."
        raise collector.error(problem, "Export or copy it again.", error.lineno) from error


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return tidy("".join(map(str, element.itertext())) if len(element) else element.text or "")


def line_of(element: Element) -> int:
    return getattr(element, "sourceline", None) or 1
