"""Giving whole words the spelling that a speaker has asked for."""

from collections.abc import Iterable

import regex

from morphkey.corpus.corpus import Corpus, Passage
from morphkey.text.breaks import split_at_spaces
from morphkey.text.orthography import Orthography, count_tokens


def respell(corpus: Corpus, orthography: Orthography, spellings: Iterable[tuple[str, str]]) -> None:
    """The right spelling inherits the wrong one's uses. Analysed passages stay, since their cuts would not fit."""
    right_of = {orthography.normalise(corpus.conversion(old)): corpus.conversion(new) for old, new in spellings}
    if not right_of:
        return
    tokens = count_tokens(passage.text for passage in corpus.passages())
    holders = {token for token in tokens if not right_of.keys().isdisjoint(orthography.words_in(token))}

    def spelled(found: regex.Match[str]) -> str:
        if not (right := right_of.get(orthography.normalise(found[0]))):
            return found[0]
        return orthography.upper(right[0]) + right[1:] if found[0][0].isupper() else right

    def respelled(passage: Passage) -> Passage:
        if passage.analyses or holders.isdisjoint(split_at_spaces(passage.text)):
            return passage
        pieces, done = [], 0
        for found in orthography.find_words(passage.text):
            pieces += [passage.text[done : found.start()], spelled(found)]
            done = found.end()
        return passage._replace(text="".join(pieces) + passage.text[done:])

    corpus.sentences, corpus.entries = list(map(respelled, corpus.sentences)), list(map(respelled, corpus.entries))
