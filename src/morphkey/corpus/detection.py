"""Telling a file's format from its content."""

import re

from morphkey.corpus.document import Document

_XML = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|(?:document|lift|ANNOTATION_DOCUMENT|cesDoc|html)[\s>])", re.I)


def detect_format(document: Document) -> str:
    """The module in `formats` that reads the document."""
    return "markup" if _XML.match(document.head) else "plain"
