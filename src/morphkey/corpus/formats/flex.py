"""FLEx interlinear texts, as .flextext or as the older XML export."""

from typing import NamedTuple

import regex

from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.formats.markup import Element, line_of, text_of
from morphkey.corpus.formats.seeds import named_role
from morphkey.corpus.glosses import Glossed
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.morphs import Word, add_glossed, bare, has_letters
from morphkey.corpus.pairing import skeleton

_OPENS = regex.compile(r"[\p{Ps}\p{Pi}¿¡„]$")
_CLOSES = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}\p{Pf}…]")
_APOSTROPHES, _HYPHENS, _VOWELS = frozenset("'’ʼ`´"), frozenset("-‐‑"), frozenset("aeiou")


class _Token(NamedTuple):
    text: str
    word: Element | None
    """None for punctuation."""


_EDGE = _Token("", None)


def read_tree(root: Element, collector: Collector) -> None:
    collector.report.format = "FLEx interlinear"
    # Some versions write each phrase as <word>.
    phrases = root.findall(".//phrases/*")
    found = [
        item
        for phrase in phrases
        for holder in phrase.findall("words/word") or [phrase]
        for item in _items(holder, "txt").items()
    ]
    in_words = dict(found)
    found += {
        language: text
        for phrase in phrases
        for language, text in _items(phrase, "txt").items()
        if language not in in_words
    }.items()
    for language in choose_languages(found, collector):
        tokens = [_tokens(phrase, language) for phrase in phrases]
        word_starts = {
            token.text.lower()
            for row in tokens
            for before, token in zip([None, *row], row, strict=False)
            if not before or before.text not in _APOSTROPHES
        }
        for phrase, row in zip(phrases, tokens, strict=True):
            _read_phrase(phrase, row, word_starts, language, collector)


def _tokens(phrase: Element, language: str) -> list[_Token]:
    tokens = []
    for word in phrase.iterfind("words/word"):
        if written := _items(word, "txt").get(language):
            tokens.append(_Token(written, word))
        elif punctuation := next(iter(_items(word, "punct").values()), ""):
            tokens.append(_Token(punctuation, None))
    return tokens


def _read_phrase(
    phrase: Element, tokens: list[_Token], word_starts: set[str], language: str, collector: Collector
) -> None:
    """The export drops the spaces between tokens, so unless it has the phrase's own text they are put back by rule."""
    text = _items(phrase, "txt").get(language)
    if not text:
        text = _spaced(tokens, word_starts)
        if any(token.text in _APOSTROPHES for token in tokens):
            problem = f"FLEx took an apostrophe for punctuation, so the spaces beside it are guessed: {quoted(text)}."
            remedy = "If it is a letter, make it word-forming in FLEx's Valid Characters, and export again."
            collector.note_once("apostrophe", problem, remedy, line_of(phrase))
    words = []
    for index, (written, word) in enumerate(tokens):
        if word is not None:
            # The analysis of a piece says nothing of the word that it was cut from.
            is_piece = any(beside.text in _APOSTROPHES for beside in tokens[max(0, index - 1) : index + 2])
            morphs = [] if is_piece else _morphs(word, language, collector)
            words.append(Word(written, morphs, _glossed(word, morphs, language)))
    if has_letters(text):
        add_glossed(text, words, collector, line_of(phrase))


def _spaced(tokens: list[_Token], word_starts: set[str]) -> str:
    pieces: list[str] = []
    is_open, quotes = True, 0
    for before, (text, word), after in zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False):
        quotes += text.count('"')
        follows_word, precedes_word = before.word is not None, after.word is not None
        if word is not None:
            closes = opens = False
        elif text in _APOSTROPHES:
            closes = follows_word or not precedes_word
            opens = precedes_word and (not follows_word or _is_inside_word(before.text, after.text, word_starts))
        elif text in _HYPHENS:
            closes = opens = follows_word and precedes_word
        else:
            closes = bool(_CLOSES.match(text)) or (text == '"' and quotes % 2 == 0)
            opens = bool(_OPENS.search(text)) or (text == '"' and quotes % 2 == 1)
        pieces.append(text if is_open or closes else f" {text}")
        is_open = opens
    return "".join(pieces)


def _is_inside_word(before: str, after: str, word_starts: set[str]) -> bool:
    """An apostrophe ends a word if a known word follows, or if it parts a long piece's last vowel from a consonant."""
    if len(before) < 3:
        return True
    return after.lower() not in word_starts and (
        skeleton(before)[-1:] not in _VOWELS or skeleton(after)[:1] in _VOWELS or len(after) < 3
    )


def _morphs(word: Element, language: str, collector: Collector) -> list[str]:
    if any(each.get("analysisStatus", "").startswith("guess") for each in word.iterfind("morphemes[1]")):
        problem = "Analyses that FLEx only guessed are not used as gold. Their words are read as text."
        collector.note_once("guess", problem, "Approve those that are right in FLEx, and export again.", line_of(word))
        return []
    morphs = []
    for morph in word.iterfind("morphemes[1]/morph"):
        forms, lexemes = _items(morph, "txt"), _items(morph, "cf")
        form = forms.get(language) or lexemes.get(language) or next(iter(forms.values()), "")
        if collector.purpose == "affixes" and named_role(morph.get("type", "")) == "stem" and has_letters(form):
            collector.add_affix(bare(form), "stem")
        morphs.append(form)
    return morphs if all(morphs) else []


def _glossed(word: Element, morphs: list[str], language: str) -> list[Glossed]:
    """The underlying form is that of the lexicon's entry. The gloss is the first, as FLEx shows them."""
    glossed = []
    for morph, allomorph in zip(word.iterfind("morphemes[1]/morph"), morphs, strict=False):
        first = next((item for item in morph.iterchildren("item") if item.get("type") == "gls"), None)
        glossed.append((_items(morph, "cf").get(language) or allomorph, text_of(first)))
    return glossed


def _items(element: Element, kind: str) -> dict[str, str]:
    """An element's own items of one kind, by writing system."""
    return {
        item.get("lang", ""): text
        for item in element.iterchildren("item")
        if item.get("type") == kind and (text := text_of(item))
    }
