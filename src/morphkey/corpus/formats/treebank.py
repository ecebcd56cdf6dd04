"""CoNLL-U, with morphs from `MSeg` and from multiword tokens."""

from collections.abc import Iterator
from typing import NamedTuple

from conllu.exceptions import ParseException
from conllu.models import Token
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_comment_line, parse_line

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.document import Document
from morphkey.corpus.morphs import Word, add_glossed, has_letters, split_morphs

# Only the identifier, the form and the last column matter, so a fault in another does not stop the reading.
_PARSERS = DEFAULT_FIELD_PARSERS | dict.fromkeys(("xpos", "feats", "head", "deps"), lambda cells, column: None)


class _Sentence(NamedTuple):
    text: str
    words: list[Word]
    line: int


def read(document: Document, collector: Collector) -> None:
    collector.report.format = "CoNLL-U"
    sentences = list(_sentences(document, collector))
    words = [word for sentence in sentences for word in sentence.words if has_letters(word.written)]
    # Most treebanks split only clitics, and their other words are not single morphs for being whole.
    splits_morphs = "MSeg=" not in document.text and sum(bool(word.morphs) for word in words) > 0.3 * len(words)
    for text, found, line in sentences:
        add_glossed(
            text, [Word(written, morphs or [written] * splits_morphs) for written, morphs in found], collector, line
        )


def _sentences(document: Document, collector: Collector) -> Iterator[_Sentence]:
    """A sentence ends where the numbering starts again, so added or lost blank lines change nothing."""
    text, tokens, start = "", list[Token](), 0
    for number, line in enumerate(map(str.strip, document.lines), 1):
        if not line:
            continue
        token = None if line.startswith("#") else _token(line, collector, number)
        if tokens and (token is None or (_first_id(token) == 1 and _last_plain_id(tokens) >= 1)):
            yield _sentence(text, tokens, start)
            text, tokens, start = "", [], 0
        start = start or number
        if token is None:
            text = dict(parse_comment_line(line)).get("text") or text
        elif isinstance(token["id"], int) or token["id"][1] == "-":
            tokens.append(token)
    if tokens:
        yield _sentence(text, tokens, start)
    elif text:
        raise collector.error("The file ends before the words of this sentence.", "Copy it again.", start)


def _token(line: str, collector: Collector, number: int) -> Token:
    remedy = "Mend the line, or copy the file again if it is cut short."
    if line.count("\t") != len(DEFAULT_FIELDS) - 1:
        raise collector.error("A CoNLL-U word needs ten columns with tabs between them.", remedy, number)
    try:
        # The parser also splits at two spaces, which a gloss may hold.
        token = parse_line("\t".join(tidy(cell) or "_" for cell in line.split("\t")), DEFAULT_FIELDS, _PARSERS)
    except (ParseException, ValueError) as error:
        raise collector.error(f"This is not valid CoNLL-U: {str(error)[:100]}.", remedy, number) from error
    if token["id"] is None:
        raise collector.error("This CoNLL-U word has no number.", remedy, number)
    return token


def _first_id(token: Token) -> int:
    return token["id"] if isinstance(token["id"], int) else token["id"][0] if token["id"][1] == "-" else 0


def _last_plain_id(tokens: list[Token]) -> int:
    return tokens[-1]["id"] if isinstance(tokens[-1]["id"], int) else 0


def _sentence(text: str, tokens: list[Token], line: int) -> _Sentence:
    groups: list[list[Token]] = []
    last_part = 0
    for token in tokens:
        if isinstance(token["id"], int) and token["id"] <= last_part and groups:
            groups[-1].append(token)
        else:
            groups.append([token])
            last_part = 0 if isinstance(token["id"], int) else token["id"][2]
    words = [
        Word(
            whole["form"], _segments(whole) or [morph for part in parts for morph in _segments(part) or [part["form"]]]
        )
        for whole, *parts in groups
    ]
    spaced = (whole["form"] + " " * ((whole["misc"] or {}).get("SpaceAfter") != "No") for whole, *_ in groups)
    return _Sentence(text or "".join(spaced), words, line)


def _segments(token: Token) -> list[str]:
    return split_morphs((token["misc"] or {}).get("MSeg") or "")
