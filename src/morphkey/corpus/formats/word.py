"""The body of a Word document, as it would print with tracked changes accepted, without notes and page headers."""

import re
import unicodedata
from collections.abc import Iterator

from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.decoding import decode
from morphkey.corpus.formats.blocks import Blocks, read_blocks
from morphkey.corpus.formats.markup import Element, parse
from morphkey.corpus.formats.word_elements import is_on, name_of, text_in, value_of
from morphkey.corpus.formats.word_marks import drop_unshown, without_blocked_words

_CODE = re.compile(r"(?![dD][89a-fA-F])[0-9a-fA-F]{4}")


def read_body(data: bytes, styles: bytes | None, collector: Collector) -> None:
    collector.container = "Word document"
    root = parse(decode(data, collector.source), collector)
    _drop_unprinted(root)
    _spell_symbols(root, collector)
    unshown = drop_unshown(root, parse(decode(styles, collector.source), collector) if styles else None)
    blocks = Blocks(unshown=unshown)
    _add_blocks(root, blocks)
    read_blocks(blocks, collector)


def _drop_unprinted(root: Element) -> None:
    # Former settings, old places of moved text, second copies of text boxes, tab stops and ruby glosses.
    names = ("rPrChange", "pPrChange", "moveFrom", "del", "Fallback", "tabs", "rt")
    for unwanted in list(root.iter(*(f"{{*}}{name}" for name in names))):
        unwanted.clear()
    # An empty field of a form shows Word's own prompt.
    for prompt in list(filter(is_on, root.iter("{*}showingPlcHdr"))):
        next(prompt.iterancestors("{*}sdt"), prompt).clear()


def _spell_symbols(root: Element, collector: Collector) -> None:
    """A sign from Insert Symbol is stored as its number."""
    for symbol in root.iter("{*}sym"):
        symbol.text = chr(int(code, 16)) if _CODE.fullmatch(code := value_of(symbol, "char")) else "\ufffd"
        if unicodedata.category(symbol.text) == "Co":
            problem = f"The sign U+{code} has a shape only in the font {quoted(value_of(symbol, 'font'))}."
            collector.note_once("garbled", problem, "If it is a letter, insert it from a Unicode font.", None)


def _add_blocks(parent: Element, blocks: Blocks) -> None:
    for block in parent:
        if name_of(block) == "p":
            blocks.lines += without_blocked_words(text_in(block)).split("\n")
        elif name_of(block) == "tbl":
            blocks.add_table([_cells(row) for row in _parts(block, "tr")])
        else:
            _add_blocks(block, blocks)


def _parts(parent: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child in parent:
        yield from [child] if name_of(child) == name else _parts(child, name)


def _cells(row: Element) -> list[str]:
    """Merged and skipped cells are filled in, so that each column keeps its place."""
    cells = [""] * _span(row.find("{*}trPr/{*}gridBefore"))
    for cell in _parts(row, "tc"):
        cells += [tidy(without_blocked_words(text_in(cell))), *[""] * (_span(cell.find("{*}tcPr/{*}gridSpan")) - 1)]
    return cells


def _span(setting: Element | None) -> int:
    return int(value) if setting is not None and (value := value_of(setting)).isdecimal() and len(value) < 3 else 0
