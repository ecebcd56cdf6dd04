"""Morphs as linguists write them, and passages made from words that have them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from morphkey.corpus.alignment import align
from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.corpus import Passage, Role
from morphkey.corpus.glosses import AFFIX_MARKS as AFFIX_MARKS
from morphkey.corpus.glosses import Glossed, morphemes_of
from morphkey.corpus.rewriting import reader_of_signs
from morphkey.text.segmentation import Cuts

# A lower-case ø is a letter too often to be dropped here. Alignment passes over one that the word lacks.
ZERO_MORPHS = frozenset({"∅", "Ø", "0", "⌀", "^0", "*0", "&0", "_", "\\0"})
_BETWEEN_MORPHS = re.compile(rf"[{AFFIX_MARKS}<>\s]+")
# How far past the last word the next may lie in its sentence. Without a bound, a long mismatch takes quadratic time.
_SEARCH_WINDOW = 200


class Word(NamedTuple):
    written: str
    morphs: Sequence[str] = ()
    """With any marks on them, as in `ka-`. Empty if the word has no analysis."""
    glossed: Sequence[Glossed] = ()
    """Its underlying forms with their glosses, if the file gives more than `morphs`."""


def split_morphs(analysis: str) -> list[str]:
    """The morphs of a word in Leipzig notation, such as `ka-iglu=mi`."""
    return [morph for morph in _BETWEEN_MORPHS.split(analysis) if morph]


def marked_role(form: str) -> Role | None:
    """`ka-` is a prefix and `-mi` a suffix. So is `-liuq-`, which is how grammars write one that others follow."""
    return "suffix" if form[0] in AFFIX_MARKS else "prefix" if form[-1] in AFFIX_MARKS else None


def bare(morph: str) -> str:
    """Without its hyphens, or the star of a bound root."""
    return "" if (form := morph.strip(AFFIX_MARKS + " ")) in ZERO_MORPHS else form.lstrip("*")


def has_letters(text: str) -> bool:
    return text.isalpha() or any(map(str.isalpha, text))


def cut_word(word: Word, collector: Collector, line: int, quiet: bool = False) -> Cuts | None:
    """The cuts that a word's morphs support, or None if they leave it unanalysed."""
    morphs = [form for morph in word.morphs if (form := bare(morph)) and form.strip("*?")]
    if collector.purpose == "affixes":
        for morph in word.morphs:
            if has_letters(form := bare(morph)) and (role := marked_role(morph.strip())):
                collector.add_affix(form, role)
    if len(morphs) < 2:
        # Toolbox writes *** for what it could not parse.
        return () if morphs and not any(morph.startswith("***") for morph in word.morphs) else None
    found, report = align(word.written, morphs), collector.report
    report.words_with_morphs += 1
    report.words_spelled += found.spelled
    report.words_cut += bool(found.cuts)
    if not quiet and not found.complete:
        outcome = "only some cuts are kept" if found.cuts else "its cuts are unknown"
        problem = f"The morphs {quoted('-'.join(morphs))} are too unlike {quoted(word.written)}, so {outcome}."
        collector.note("unaligned", problem, "Give the morphs as they are spelled in this word.", line)
    return found.cuts


def glossed_passage(text: str, words: Iterable[Word], collector: Collector, line: int, quiet: bool = False) -> Passage:
    """A passage of `text`, analysed wherever its words, which come in order, can be found in it."""
    text, words = tidy(text), list(words)
    morphs = "" if text.isascii() else "".join(morph for word in words for morph in word.morphs)
    if morphs and (reader := reader_of_signs(text, morphs, collector.options.write_as)):
        spelled = [word._replace(written=reader.text(word.written)) for word in words]
        return reader.read_in_letters(text, lambda text: _glossed_passage(text, spelled, collector, line, quiet))
    return _glossed_passage(text, words, collector, line, quiet)


def _glossed_passage(text: str, words: Iterable[Word], collector: Collector, line: int, quiet: bool) -> Passage:
    tokens = text.split(" ")
    starts = [0, *accumulate(len(token) + 1 for token in tokens[:-1])]
    cuts: list[int] = []
    analysed, spoiled = set[int](), set[int]()
    for word, start, position in _placed(words, text):
        covered = starts[bisect_right(starts, start) - 1 : bisect_right(starts, position - 1)]
        found = cut_word(Word(text[start:position], word.morphs), collector, line, quiet)
        (spoiled if found is None else analysed).update(covered)
        cuts += [start + cut for cut in found or ()]
    analysed -= spoiled
    if not analysed:
        return collector.passage(text, line)
    unanalysed = [at for at, token in zip(starts, tokens, strict=True) if at not in analysed and has_letters(token)]
    kept = [cut for cut in cuts if starts[bisect_right(starts, cut) - 1] in analysed] if spoiled else cuts
    return collector.passage(text, line, [inside_tokens(text, kept)], unanalysed)


def add_glossed(text: str, words: Sequence[Word], collector: Collector, line: int) -> None:
    if text.strip():
        collector.corpus.sentences.append(with_morphemes(glossed_passage(text, words, collector, line), words))


def with_morphemes(passage: Passage, words: Sequence[Word]) -> Passage:
    """The passage with the underlying forms and glosses of those words, which come in order."""
    found, token, done = [], 0, 0
    for word, start, _ in _placed(words, passage.text):
        token += passage.text.count(" ", done, done := start)
        if morphemes := morphemes_of(word.glossed or [(morph, "") for morph in word.morphs]):
            found.append((token, morphemes))
    return passage._replace(morphemes=tuple(found)) if found else passage


def _placed(words: Iterable[Word], text: str) -> Iterator[tuple[Word, int, int]]:
    """Each word that can be found in the text, with its start and end."""
    # The length must not change, and a lower-case İ is two code points.
    lower, position = text.replace("İ", "i").lower(), 0
    for word in words:
        written = tidy(word.written)
        start = _find_word(lower, written.replace("İ", "i").lower(), position) if has_letters(written) else -1
        if start >= 0:
            yield word, start, (position := start + len(written))


def inside_tokens(text: str, cuts: Iterable[int]) -> Cuts:
    return tuple(dict.fromkeys(cut for cut in cuts if 0 < cut < len(text) and " " not in text[cut - 1 : cut + 1]))


def _find_word(text: str, word: str, position: int) -> int:
    """Where the word next stands, other than as a piece of a longer one."""
    end = position + _SEARCH_WINDOW + len(word)
    start = text.find(word, position, end)
    while start > position and (text[start - 1].isalpha() or text[start + len(word) : start + len(word) + 1].isalpha()):
        start = text.find(word, start + 1, end)
    return start
