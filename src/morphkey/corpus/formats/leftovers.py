"""The markup that is left in text which a program took from web pages."""

import html
import re
from collections.abc import Sequence

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.formats.messages import Line
from morphkey.text.sampling import share, spread

_SAMPLE = 300
# A corpus tool puts each text between such tags.
_EXTRACT = re.compile(r"^<(?:doc|text|article|page)(?: [^<>\n]*=[^<>\n]*>|>[ \t]*$)", re.M)
_END_TAG = re.compile(r"</[a-z]+>")
_TAG = re.compile(r"</?[a-z][^<>]*>|__[A-Z]+__")
REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9A-Fa-f]{1,6}|[A-Za-z]{2,8});")


def is_extract(head: str) -> bool:
    return bool(_EXTRACT.search(head))


def without_leftovers(lines: Sequence[Line], collector: Collector, has_tags: bool = False) -> Sequence[Line]:
    """Only where many lines have them, since people write angle brackets too, and & may be a letter."""
    sample = [text for _, text in spread(lines, _SAMPLE)]
    has_tags = has_tags or ("<" not in collector.options.letters and share(sample, _END_TAG.search) > 0.5)
    if not has_tags and share(sample, REFERENCE.search) < 0.05:
        return lines
    plain = ((number, REFERENCE.sub(_character, text)) for number, text in lines)
    tidied = ((number, tidy(_TAG.sub(" ", text) if has_tags else text)) for number, text in plain)
    return [line for line in tidied if line[1]]


def _character(reference: re.Match[str]) -> str:
    """One that is unknown stays whole, although it may begin like a known one."""
    character = html.unescape(reference[0])
    return character if len(character) == 1 else reference[0]
