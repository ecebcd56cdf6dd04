"""CoNLL-U, with morphs from `MSeg`, `MGloss` and from multiword tokens.

Only a word's number, form and last column are read, so a fault in another column does no harm.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.document import Document
from morphkey.corpus.glosses import Glossed, glossed_parts
from morphkey.corpus.morphs import Word, add_glossed, has_letters, split_morphs

_COLUMNS = 10
_TEXT = re.compile(r"#\s*text\s*=\s*(.+)")
_NUMBERS = re.compile(r" *([0-9]{1,9})(?:-([0-9]{1,9})|(\.[0-9]+))? *")
_SEGMENTS = re.compile(r"(?:^|\|)MSeg=(?!_(?:\||$))([^|]*)")
_GLOSSES = re.compile(r"(?:^|\|)MGloss=([^|]*)")
_MEND = "Mend the line, or copy the file again if it is cut short."


class _Token(NamedTuple):
    """What stands in the text. A multiword token has the morphs of its words."""

    form: str
    misc: str
    morphs: list[str]


class _Sentence(NamedTuple):
    text: str
    tokens: list[_Token]
    line: int


def read(document: Document, collector: Collector) -> None:
    collector.report.format = "CoNLL-U"
    sentences = list(_sentences(document, collector))
    are_split = [bool(token.morphs) for sentence in sentences for token in sentence.tokens if has_letters(token.form)]
    # Most treebanks split only clitics, and their other words are not single morphs for being whole.
    splits_morphs = "MSeg=" not in document.text and sum(are_split) > 0.3 * len(are_split)
    for text, tokens, line in sentences:
        words = [
            Word(form, _segments(misc) or morphs or [form] * splits_morphs, _glossed(misc))
            for form, misc, morphs in tokens
        ]
        text = text or "".join(form + " " * ("SpaceAfter=No" not in misc) for form, misc, _ in tokens)
        add_glossed(text, words, collector, line)


def _sentences(document: Document, collector: Collector) -> Iterator[_Sentence]:
    """A sentence ends where the numbering starts again, so added or lost blank lines change nothing."""
    text, tokens, start = "", list[_Token](), 0
    last_word = last_part = 0
    for number, line in enumerate(map(str.strip, document.lines), 1):
        if not line:
            continue
        cells = line.split("\t")
        word, range_end = (0, 0) if line[0] == "#" else _numbers(cells, collector, number)
        if tokens and (line[0] == "#" or word == 1 <= last_word):
            yield _Sentence(text, tokens, start)
            text, tokens, start, last_word, last_part = "", [], 0, 0, 0
        start = start or number
        if not word:
            text = found[1] if (found := _TEXT.match(line)) else text
        elif word <= last_part and not range_end:
            tokens[-1].morphs.extend(_segments(cells[-1]) or [tidy(cells[1])])
            last_word = word
        else:
            tokens.append(_Token(tidy(cells[1]), cells[-1], []))
            last_word, last_part = 0 if range_end else word, range_end
    if tokens:
        yield _Sentence(text, tokens, start)
    elif text:
        raise collector.error("The file ends before the words of this sentence.", "Copy it again.", start)


def _numbers(cells: list[str], collector: Collector, line: int) -> tuple[int, int]:
    """A row's number and, for a multiword token, that of its last word. An empty node, such as 3.1, gives zeros."""
    if len(cells) != _COLUMNS:
        raise collector.error("A CoNLL-U word needs ten columns with tabs between them.", _MEND, line)
    if not (found := _NUMBERS.fullmatch(cells[0])):
        raise collector.error("This CoNLL-U word has no number.", _MEND, line)
    return (0, 0) if found[3] else (int(found[1]), int(found[2] or 0))


def _glossed(misc: str) -> list[Glossed]:
    if "MSeg=" not in misc or not (forms := _SEGMENTS.search(misc)):
        return []
    glosses = _GLOSSES.search(misc)
    return [part for token in glossed_parts(forms[1].split(), glosses[1] if glosses else "") for part in token.values()]


def _segments(misc: str) -> list[str]:
    return split_morphs(tidy(found[1])) if "MSeg=" in misc and (found := _SEGMENTS.search(misc)) else []
