"""The replacement table: a wrong spelling and the right one on each line."""

import re

from morphkey.corpus.collector import quoted
from morphkey.corpus.document import open_documents
from morphkey.corpus.sources import Sources


def read_replacements(sources: Sources, encoding: str = "utf-8") -> list[tuple[str, str]]:
    return [tuple(line.split()) for d in open_documents(sources, encoding) for line in d.lines if line.strip()]
