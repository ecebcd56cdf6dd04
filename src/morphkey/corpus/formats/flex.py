"""FLEx interlinear texts, as .flextext or as the older XML export."""

from collections import Counter

import regex

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.markup import Element, line_of, text_of
from morphkey.corpus.formats.seeds import named_role
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.morphs import Word, add_glossed, bare, has_letters

_OPENS = regex.compile(r"[\p{Ps}\p{Pi}¿¡„]$")
_CLOSES = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}\p{Pf}…]")


def read_tree(root: Element, collector: Collector) -> None:
    collector.report.format = "FLEx interlinear"
    # Some versions write each phrase as <word>.
    phrases = root.findall(".//phrases/*")
    found: Counter[str] = Counter()
    for phrase in phrases:
        for holder in phrase.findall("words/word") or [phrase]:
            found.update(_items(holder, "txt").keys())
        found.update(language for language in _items(phrase, "txt") if language not in found)
    for language in choose_languages(found, collector):
        for phrase in phrases:
            _read_phrase(phrase, language, collector)


def _read_phrase(phrase: Element, language: str, collector: Collector) -> None:
    words, pieces = [], []
    is_open, quotes = True, 0
    for word in phrase.iterfind("words/word"):
        written = _items(word, "txt").get(language, "")
        if written:
            words.append(Word(written, _morphs(word, language, collector)))
        if piece := written or next(iter(_items(word, "punct").values()), ""):
            quotes += piece.count('"')
            closes = not written and (_CLOSES.match(piece) or (piece == '"' and quotes % 2 == 0))
            pieces.append(piece if is_open or closes else f" {piece}")
            is_open = not written and bool(_OPENS.search(piece) or (piece == '"' and quotes % 2))
    text = _items(phrase, "txt").get(language) or "".join(pieces)
    if has_letters(text):
        add_glossed(text, words, collector, line_of(phrase))


def _morphs(word: Element, language: str, collector: Collector) -> list[str]:
    morphs = []
    for morph in word.iterfind("morphemes[1]/morph"):
        forms, lexemes = _items(morph, "txt"), _items(morph, "cf")
        form = forms.get(language) or lexemes.get(language) or next(iter(forms.values()), "")
        if collector.purpose == "affixes" and named_role(morph.get("type", "")) == "stem" and has_letters(form):
            collector.add_affix(bare(form), "stem")
        morphs.append(form)
    return morphs if all(morphs) else []


def _items(element: Element, kind: str) -> dict[str, str]:
    """An element's own items of one kind, by writing system."""
    return {
        item.get("lang", ""): text
        for item in element.iterchildren("item")
        if item.get("type") == kind and (text := text_of(item))
    }
