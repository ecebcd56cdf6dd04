"""Telling apostrophes that quote from those that are letters, which one corpus may mix even as one code point."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from morphkey.text.orthography import APOSTROPHES, count_tokens, fold_look_alikes

# The other look-alikes are letters by Unicode's own account.
_MARK = "['’‘´`′]"
_IN_WORD = r"[\p{L}\p{M}]"
_OPENS = regex.compile(rf"{_MARK}(?<!(?:{_IN_WORD}|[\p{{N}}+.,!?]|{_MARK}){_MARK})(?={_MARK}?[¿¡+]?\p{{L}})")
_CLOSES = regex.compile(rf"{_MARK}(?<=\S.)(?!{_IN_WORD}|{_MARK}|\+)")
_MEDIAL = regex.compile(rf"[{APOSTROPHES}](?<={_IN_WORD}.)(?=\p{{L}})")
_AROUND_WORD = regex.compile(r"""[\s\p{Terminal_Punctuation}\p{Ps}\p{Pe}"“”«»…—–¿¡]""")
_ENDS_CLAUSE = ".,!?;…"
_LONGEST_WORD = 100
_CLOSERS_TRIED = 12
_SURE = 2.0


class _Mark(NamedTuple):
    offset: int
    evidence: float
    """Above zero for a quotation mark, below for a letter."""


def mark_quotations(lines: Sequence[str]) -> dict[int, str]:
    """The lines in which apostrophes quote, by index, with “ and ” in their place. No offset changes."""
    opened = [index for index, line in enumerate(lines) if _has_mark(line) and _OPENS.search(line)]
    if not opened:
        return {}
    witness = _Witness(lines)
    marks = {index: witness.marks(lines[index]) for index in opened}
    # A code point that mostly opens what is later closed is this corpus's quotation mark, and needs less evidence.
    opening, closed = Counter[str](), Counter[str]()
    for index, (openers, closers) in marks.items():
        opening.update(lines[index][opener.offset] for opener in openers)
        closed.update(lines[index][start] for start, _ in _pairs(openers, closers, 0.0))
    quoting = {mark for mark, count in opening.items() if closed[mark] >= 0.6 * count}
    marked = {}
    for index, (openers, closers) in marks.items():
        line = lines[index]
        usual = [opener for opener in openers if line[opener.offset] in quoting]
        pairs = _pairs(usual, closers, 0.0)
        taken = {end for _, end in pairs}
        rest = [opener for opener in openers if line[opener.offset] not in quoting]
        pairs += _pairs(rest, [closer for closer in closers if closer.offset not in taken], _SURE)
        # A quotation may go on into the next paragraph.
        starts = {start for start, _ in pairs} | {opener.offset for opener in usual if opener.evidence > 0}
        if starts:
            chars = list(line)
            for offset, mark in (*((start, "“") for start in starts), *((end, "”") for _, end in pairs)):
                chars[offset] = mark
            marked[index] = "".join(chars)
    return marked


def _has_mark(line: str) -> bool:
    return "'" in line or "‘" in line or "’" in line or "`" in line or "´" in line or "′" in line


def _pairs(openers: Sequence[_Mark], closers: Sequence[_Mark], least: float) -> list[tuple[int, int]]:
    """Match openers with later closers, the likeliest and nearest first."""
    candidates, first = [], 0
    for opener in openers:
        while first < len(closers) and closers[first].offset <= opener.offset:
            first += 1
        for closer in closers[first : first + _CLOSERS_TRIED]:
            if (evidence := opener.evidence + closer.evidence) >= least:
                candidates.append((-evidence, closer.offset - opener.offset, opener.offset, closer.offset))
    pairs, taken = [], set[int]()
    for _, _, start, end in sorted(candidates):
        if start not in taken and end not in taken:
            taken |= {start, end}
            pairs.append((start, end))
    return pairs


class _Witness:
    """What the rest of the corpus says of a mark."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.words: Counter[str] = Counter()
        tokens = count_tokens(map(str.lower, lines))
        for token, count in tokens.items():
            for word in [token] if token.isalpha() else _AROUND_WORD.split(token):
                self.words[fold_look_alikes(word)] += count
        medial = Counter(_MEDIAL.findall(" ".join(tokens)))
        # Where words are spelled with one look-alike, another that is never inside them is there to quote.
        self.foreign = {mark for mark in APOSTROPHES if medial[mark] < 0.02 * medial.total()}

    def marks(self, line: str) -> tuple[list[_Mark], list[_Mark]]:
        openers = [_Mark(found.start(), self._opener(line, found.start())) for found in _OPENS.finditer(line)]
        return openers, [_Mark(found.start(), self._closer(line, found.start())) for found in _CLOSES.finditer(line)]

    def _opener(self, line: str, offset: int) -> float:
        if line[offset + 1] in APOSTROPHES:
            return 2 * _SURE
        word = _AROUND_WORD.split(line[offset + 1 : offset + _LONGEST_WORD], maxsplit=1)[0]
        word = fold_look_alikes(word).lower()
        # Speech starts after a colon, or with a capital.
        place = 0.25 * (line[max(0, offset - 2) : offset].strip() in (":", ",")) + 0.25 * line[offset + 1].isupper()
        return self._weigh("'" + word, (word, word.rstrip("'")), line[offset]) + place

    def _closer(self, line: str, offset: int) -> float:
        if line[offset - 1] in _ENDS_CLAUSE + APOSTROPHES:
            return 2 * _SURE
        word = _AROUND_WORD.split(line[max(0, offset - _LONGEST_WORD) : offset])[-1]
        word = fold_look_alikes(word).lower()
        return self._weigh(word + "'", (word, word.lstrip("'")), line[offset])

    def _weigh(self, marked: str, bare: tuple[str, str], mark: str) -> float:
        """A word that is written elsewhere without the mark was quoted. One that keeps it owns it."""
        with_mark, without = self.words[marked], max(self.words[word] for word in bare)
        lexical = 1.0 if without >= with_mark else -1.0 if with_mark > 1 + 2 * without else 0.0
        return lexical + (mark in self.foreign)
