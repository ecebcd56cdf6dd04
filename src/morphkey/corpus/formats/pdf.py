"""The text layer of a PDF file, without page numbers and running heads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pypdfium2
import regex
from pypdfium2 import raw

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.formats.blocks import Blocks, read_blocks
from morphkey.corpus.limits import MAX_PAGES
from morphkey.corpus.morphs import has_letters
from morphkey.text.sampling import spread

_FIND_ORIGINAL = "Use the document that it was made from."
_BREAK_IN_WORD = {0x02: "-\n", 0xFFFE: "-\n"}
_NO_LETTER = regex.compile(r"[\p{Co}\p{Cn}\ufffd\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f]")
# A font that is made for one script, but numbered as another, scatters signs and capitals through the words.
_SCATTERED = regex.compile(r"\p{L}[$%&*;<=>\[\]\\^_{|}~¡-¬®-³¶¸-¿×÷†‡•‰]\p{L}|\p{Ll}\p{Lu}\p{Ll}+\p{Lu}")
_MOST_GARBLED, _MOST_SCATTERED = 0.1, 0.25
_SAMPLED_CHARACTERS = 200
_SENTENCE_END = regex.compile(r"(?:\p{Sentence_Terminal}\W*|[-‐:])$")


def read(document: Document, collector: Collector) -> None:
    collector.container = "PDF"
    try:
        with pypdfium2.PdfDocument(document.data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise collector.error(f"This has over {MAX_PAGES:,} pages.", "Use a part of it.")
            pages = list(_pages(pdf, collector))
    except pypdfium2.PdfiumError as error:
        raise NotText(
            "This PDF file is damaged or locked.", "Save it again, without a password.", document.name
        ) from error
    words = [word for page in pages for word in page.split() if has_letters(word) or _NO_LETTER.search(word)]
    if not words:
        remedy = "Use the document that it was made from, or have its text typed or recognised first."
        raise NotText("This PDF file is a scan: it has pictures of pages, but no text.", remedy, document.name)
    garbled = sum(bool(_NO_LETTER.search(word)) for word in words)
    scattered = sum(bool(_SCATTERED.search(word)) for word in spread(words, 5000)) / len(spread(words, 5000))
    if garbled > _MOST_GARBLED * len(words) or scattered > _MOST_SCATTERED:
        raise NotText("The fonts of this PDF file give garbage in place of letters.", _FIND_ORIGINAL, document.name)
    if garbled:
        problem = f"Words left out, as the fonts do not say what their letters are: {garbled:,}."
        collector.note("garbled", problem, _FIND_ORIGINAL, None)
    if blank := sum(not page.strip() for page in pages):
        collector.note("scan", f"Pages without text, which may be scans: {blank:,} of {len(pages):,}.", "", None)
    read_blocks(Blocks(_as_paragraphs(_without_heads(list(map(_lines, pages))))), collector)


def _pages(pdf: pypdfium2.PdfDocument, collector: Collector) -> Iterator[str]:
    characters = 0
    for page in pdf:
        layer = page.get_textpage()
        characters += (size := layer.count_chars())
        collector.options.limit.check("This file", characters, 0, collector.source)
        # Without a table of its letters, a font gives the numbers of its shapes, which may look like other letters.
        if any(raw.FPDFText_HasUnicodeMapError(layer.raw, place) for place in spread(range(size), _SAMPLED_CHARACTERS)):
            yield "".join(_character(layer, place) for place in range(size)).translate(_BREAK_IN_WORD)
        else:
            yield layer.get_text_range(errors="replace").translate(_BREAK_IN_WORD)
        page.close()


def _character(layer: pypdfium2.PdfTextPage, place: int) -> str:
    code = raw.FPDFText_GetUnicode(layer.raw, place)
    is_known = not raw.FPDFText_HasUnicodeMapError(layer.raw, place) and not 0xD800 <= code < 0xE000 and code < 0x110000
    return chr(code) if is_known else "\ufffd"


def _lines(page: str) -> list[str]:
    lines = (" ".join(word for word in line.split() if not _NO_LETTER.search(word)) for line in page.splitlines())
    return list(filter(None, lines))


def _without_heads(pages: Sequence[list[str]]) -> list[str]:
    """A running head is the first or last line of many pages, but for its numbers."""

    def head(line: str) -> str:
        return re.sub(r"[\d\W]", "", line)

    edges = Counter(edge for page in pages for edge in {head(line) for line in page[:1] + page[-1:]})
    heads = {"", *(edge for edge, count in edges.items() if count > max(2, 0.3 * len(pages)))}
    return [
        line
        for page in pages
        for place, line in enumerate(page)
        if 0 < place < len(page) - 1 or head(line) not in heads
    ]


def _as_paragraphs(lines: Sequence[str]) -> list[str]:
    """A full line that ends no sentence goes on in the next. One that ends in a hyphen is mended as in any text."""
    full = max(40, 0.75 * sorted(map(len, lines))[len(lines) * 9 // 10]) if lines else 0
    ends = [
        " " if len(line) >= full and following[0].islower() and not _SENTENCE_END.search(line) else "\n"
        for line, following in pairwise([*lines, "."])
    ]
    return "".join(line + end for line, end in zip(lines, ends, strict=True)).split("\n")
