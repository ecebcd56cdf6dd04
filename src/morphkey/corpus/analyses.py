"""The spellings of gold analyses: marks between morphs, the first paper's, Morfessor's and Morpho Challenge's."""

import re
import unicodedata
from collections.abc import Sequence

from morphkey.corpus.collector import Collector, quoted, tidy
from morphkey.corpus.corpus import Passage
from morphkey.corpus.morphs import AFFIX_MARKS, Word, glossed_passage, has_letters, inside_tokens, split_morphs
from morphkey.corpus.pairing import pair_words
from morphkey.corpus.rewriting import reader_of_signs
from morphkey.text.orthography import fold_look_alikes
from morphkey.text.segmentation import Cuts

ARROW = re.compile(">")
_ARROW_IN_WORD = re.compile(r"[^\s>=<-]>[^\s<>]")
_TAG = re.compile(r"<[^<>]*>")
_MARKS = frozenset(AFFIX_MARKS + "> +|#$@·•./\\∅")
_PAPER_PIECE = re.compile(r"\\([#$\\])|(# )|(\$)|(.)")
_ALTERNATIVES = re.compile(r"\s*,\s+|\s+/\s+")
_ZERO = re.compile(r"∅|(?<=>)[Ø0](?![^\s>])|(?<![^\s>])[Ø0](?=>)")
_LABELLED_MORPH = re.compile(r"((?:\\.|[^:\\\s])+):\S+")
_PART_OF_SPEECH = re.compile(r"_[A-Za-z]{1,3}\b")
_OTHER_SEPARATORS = re.compile(r" @@| \+ |\|")


def has_arrow(text: str) -> bool:
    """Whether a > stands between morphs, rather than in a tag or a comparison."""
    return ">" in text and bool(_ARROW_IN_WORD.search(_TAG.sub(" ", text)))


def read_marked(analysis: str, separator: re.Pattern[str] = ARROW) -> tuple[str, Cuts]:
    """The text and cuts of an analysis that stands alone. Zero morphs are dropped."""
    tokens, cuts, offset = [], [], 0
    for token in _ZERO.sub("", analysis).split():
        if not has_letters(token) and token.strip(">"):
            morphs = [token]
        elif not (morphs := [morph for morph in separator.split(token) if morph]):
            continue
        for morph in morphs:
            cuts.append(offset := offset + len(morph))
        tokens.append("".join(morphs))
        offset += 1
    text = " ".join(tokens)
    return text, inside_tokens(text, cuts)


def read_paper_style(analysis: str) -> tuple[str, Cuts]:
    """The text and cuts of `x# ke'x$ ri`. Only the last `$` of a word that was cut is a mark: others are letters."""
    pieces: list[str] = []
    cuts: list[int] = []
    is_cut, closing = False, None
    for escaped, cut, dollar, char in _PAPER_PIECE.findall(tidy(analysis) + " "):
        if cut:
            cuts.append(len(pieces))
            is_cut, closing = True, None
            continue
        if dollar and is_cut:
            closing = len(pieces)
        elif char == " ":
            if closing is not None:
                del pieces[closing]
            is_cut, closing = False, None
        elif closing is not None and not char.isalpha():
            # Punctuation has ended the word, and another may follow it with no space between.
            del pieces[closing]
            is_cut, closing = False, None
        pieces.append(escaped or dollar or char)
    text = "".join(pieces).rstrip()
    return text, inside_tokens(text, cuts)


def spelled_cuts(text: str, analysis: str) -> Cuts | None:
    """The cuts of an analysis that is the text with marks added, or None. A mark that the text has too is no cut."""
    morphs = analysis.split(">")
    if "".join(morphs) != text:
        return _walk(text, analysis)
    offset = 0
    return inside_tokens(text, [offset := offset + len(morph) for morph in morphs[:-1]])


def gold_passage(
    text: str, cells: Sequence[str], collector: Collector, line: int, exact: bool = True, quiet: bool = False
) -> Passage:
    """A text with the analyses given beside it. `exact` says that they are expected to spell it.

    With `quiet`, one that does not is aligned all the same, but not reported.
    """
    if reader := reader_of_signs(text, " ".join(cells), collector.options.write_as):
        return reader.read_in_letters(
            text, lambda spelled: _gold_passage(spelled, cells, collector, line, exact, quiet)
        )
    return _gold_passage(text, cells, collector, line, exact, quiet)


def _gold_passage(
    text: str, cells: Sequence[str], collector: Collector, line: int, exact: bool, quiet: bool
) -> Passage:
    analyses = [
        _surface_morphs(analysis, text)
        for cell in cells
        for analysis in (_ALTERNATIVES.split(cell) if " " not in text else [cell])
        if analysis
    ]
    found = [spelled_cuts(text, analysis) for analysis in analyses]
    spelled = [cuts for cuts in found if cuts is not None]
    if len(spelled) < len(analyses) and exact and not quiet:
        problem = f"The morphs {quoted(analyses[found.index(None)])} do not spell {quoted(text)}."
        remedy = "Make both columns agree apart from the marks. Only cuts that fit the word are used."
        collector.note("unspelled", problem, remedy, line)
    if spelled or not analyses:
        return spelled_passage(text, spelled, collector, line)
    analysis = _OTHER_SEPARATORS.sub("-", _PART_OF_SPEECH.sub("", analyses[0]))
    words = pair_words(text, analysis) if " " in text else [Word(text, split_morphs(analysis.replace(" +", " ")))]
    if exact:
        # One morph that differs from its word is a slip, not evidence that the word is whole.
        words = [
            word if len(word.morphs) > 1 or _same(word.written, "".join(word.morphs)) else Word(word.written)
            for word in words
        ]
    return glossed_passage(text, words, collector, line, quiet=exact)


def canonical_words(text: str, analysis: str) -> list[Word]:
    """The tokens of a text with their morphs, from an analysis such as `the city @@s`."""
    tokens, groups = text.split(), [group.split("\t") for group in analysis.replace(" @@", "\t").split(" ") if group]
    if len(tokens) == 1:
        groups = [[morph for group in groups for morph in group]]
    pairs = zip(tokens, groups, strict=True) if len(tokens) == len(groups) else ()
    return [Word(token, list(filter(None, morphs))) for token, morphs in pairs]


def spelled_passage(text: str, analyses: Sequence[Cuts], collector: Collector, line: int) -> Passage:
    if analyses:
        starts = (0, *analyses[0])
        words = sum(not start or " " in text[start:cut] for start, cut in zip(starts, analyses[0], strict=False))
        report = collector.report
        report.words_with_morphs += words
        report.words_spelled += words
        report.words_cut += words
    return collector.passage(text, line, analyses)


def is_analysis_of(text: str, cell: str) -> bool:
    first = _ALTERNATIVES.split(cell)[0] if " " not in text else cell
    reader = reader_of_signs(text, first, None)
    return spelled_cuts(reader.text(text) if reader else text, _surface_morphs(first, text)) is not None


def _surface_morphs(analysis: str, text: str) -> str:
    """Morpho Challenge writes each morph as `surface:label`, and `~` for one with no letters."""
    labelled = [_LABELLED_MORPH.fullmatch(part) for part in analysis.split()] if ":" in analysis else []
    if labelled and all(labelled) and analysis.count(":") > text.count(":"):
        return " ".join(found[1].replace("\\", "") for found in labelled if found and found[1] != "~")
    return analysis


def _walk(text: str, analysis: str) -> Cuts | None:
    analysis = _comparable(_ZERO.sub("", analysis))
    cuts, position = [], 0
    for offset, char in enumerate(text):
        for piece in _comparable(char):
            while position < len(analysis) and analysis[position] != piece and analysis[position] in _MARKS:
                cuts.append(offset)
                position += 1
            if analysis[position : position + 1] != piece:
                return None
            position += 1
    return inside_tokens(text, cuts) if _MARKS.issuperset(analysis[position:]) else None


def _same(first: str, second: str) -> bool:
    return _comparable(first) == _comparable(second)


def _comparable(text: str) -> str:
    return unicodedata.normalize("NFD", fold_look_alikes(text).casefold())
