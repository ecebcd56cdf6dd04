"""Writing underlying forms and glosses: as in the SIGMORPHON tasks, and for FLEx and ELAN."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from html import escape
from itertools import chain
from typing import NamedTuple

from morphkey.corpus.pairing import strip_punctuation
from morphkey.text.labels import UNKNOWN_GLOSS, Analysis, Label, form_line, gloss_line

_LINE_END = re.compile(r"\r\n?|\n")
_SPACE = re.compile(r"(\s+)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COMMENT = "The morphs and glosses of this text are morphkey's guesses. Nobody has checked them."


class Labelled(NamedTuple):
    """Whole lines of a text: their words, and what stands before each and after the last."""

    words: Sequence[Analysis]
    gaps: Sequence[str]

    def written(self, word: Callable[[Analysis], str], gaps: Iterable[str] | None = None) -> str:
        """Each word as `word` writes it, between these gaps or the text's own."""
        # A word's uses share their analysis, and its identity is found faster than its hash.
        lines = {key: word(analysis) for key, analysis in {id(each): each for each in self.words}.items()}
        words = [*map(lines.__getitem__, map(id, self.words)), ""]
        return "".join(chain.from_iterable(zip(gaps or self.gaps, words, strict=True)))


def in_sigmorphon_style(text: Labelled) -> str:
    """`city @@s`, as in the task of 2022. What stands between the words stays."""
    return text.written(lambda word: " @@".join([label.form for label in word.labels]))


def in_glossed_style(text: Labelled) -> str:
    """A block for each line, as in the task of 2023."""
    return "".join(f"\\t {words}\n\\m {forms}\n\\g {glosses}\n\n" for words, forms, glosses in tiers(text))


def tiers(text: Labelled) -> Iterator[tuple[str, ...]]:
    """Each line's text, forms and glosses, with one token of each for each token of the line."""
    gaps = list(text.gaps)
    gaps[0] = " " + gaps[0].removeprefix("\ufeff")
    gaps[-1] += "" if gaps[-1].endswith(("\n", "\r")) else "\n"
    bare = list(map(cache(_without_edge_marks), gaps))
    whole = (
        text.written(lambda word: word.word, gaps),
        text.written(lambda word: form_line(word.labels), bare),
        text.written(lambda word: gloss_line(word.labels), bare),
    )
    return zip(*([" ".join(line.split()) for line in _LINE_END.split(each)[:-1]] for each in whole), strict=True)


def _without_edge_marks(gap: str) -> str:
    """Punctuation that touches a word is dropped. Tokens without words stay, and so does what joins two words."""
    pieces = _SPACE.split(gap)
    for place in (0, -1) if len(pieces) > 1 else ():
        pieces[place] = strip_punctuation(pieces[place]) if any(map(str.isalnum, pieces[place])) else ""
    return "".join(pieces)


def as_flextext(texts: Iterable[Labelled], title: str, language: str, gloss_language: str) -> Iterator[str]:
    """One document, piece by piece. Each line with a word is a paragraph."""
    writer = _FlexWriter(_escaped(language), _escaped(gloss_language))
    yield writer.opening(title)
    yield from map(writer.paragraphs, texts)
    yield writer.closing()


class _FlexWriter(NamedTuple):
    language: str
    gloss_language: str

    def opening(self, title: str) -> str:
        about = _item("title", self.gloss_language, title) + _item("comment", self.gloss_language, _COMMENT)
        return (
            f'<?xml version="1.0" encoding="utf-8"?>\n<document version="2">\n<interlinear-text>{about}<paragraphs>\n'
        )

    def closing(self) -> str:
        languages = f'<language lang="{self.language}" vernacular="true"/><language lang="{self.gloss_language}"/>'
        return f"</paragraphs><languages>{languages}</languages></interlinear-text>\n</document>\n"

    def paragraphs(self, text: Labelled) -> str:
        gaps = [text.gaps[0].removeprefix("\ufeff"), *text.gaps[1:]]
        lines = _LINE_END.split(text.written(lambda word: word.word, gaps))
        words = text.written(self._word, map(cache(self._punctuation), gaps)).split("\n")
        return "".join(
            f"<paragraph><phrases><phrase>{_item('txt', self.language, line.strip())}<words>{inside}</words>"
            "</phrase></phrases></paragraph>\n"
            for line, inside in zip(lines, words, strict=True)
            if inside
        )

    def _punctuation(self, gap: str) -> str:
        return "\n".join(
            "".join(f"<word>{_item('punct', self.language, token)}</word>" for token in line.split())
            for line in _LINE_END.split(gap)
        )

    def _word(self, word: Analysis) -> str:
        stem = next(place for place, label in enumerate(word.labels) if label.is_stem)
        marks = [*(label.mark for label in word.labels), ""]
        morphs = "".join(
            self._morph(label, marks[place] * (place > stem), marks[place + 1] * (place < stem))
            for place, label in enumerate(word.labels)
        )
        guessed = f'<morphemes analysisStatus="guessByStatisticalAnalysis">{morphs}</morphemes>'
        return f"<word>{_item('txt', self.language, word.word)}{guessed}</word>"

    def _morph(self, label: Label, before: str, after: str) -> str:
        kinds = ("enclitic", "proclitic") if "=" in (before, after) else ("suffix", "prefix")
        items = (
            _item("txt", self.language, before + (label.morph or label.form) + after),
            _item("cf", self.language, before + label.form + after),
            _item("gls", self.gloss_language, label.gloss or UNKNOWN_GLOSS),
        )
        return f'<morph type="{"stem" if label.is_stem else kinds[bool(after)]}">{"".join(items)}</morph>'


def _item(kind: str, language: str, text: str) -> str:
    return f'<item type="{kind}" lang="{language}">{_escaped(text)}</item>'


def _escaped(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", escape(text))
