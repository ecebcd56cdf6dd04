"""Writing a word in normal spelling the way that the corpus and the typist would.

A word's *pattern* has a bit for each letter whose case is not the corpus's usual one: 1 for Nunavut, 2 for eGoli.
"""

import unicodedata
from typing import NamedTuple

from morphkey.keyboard.lexicon import shared_length
from morphkey.keyboard.session.caret import Lead
from morphkey.keyboard.suggestion import Suggestion
from morphkey.text.orthography import Orthography, fold_look_alikes

PATTERN_BITS = 30


class Offer(NamedTuple):
    """A suggestion before it is written out."""

    text: str
    """From the start of the word, in normal spelling, with a space if the word ends."""
    gain: float
    """The keystrokes that it is expected to save."""
    attested: bool
    pattern: int


def pattern_of(written: str, orthography: Orthography) -> int:
    unusual = str.islower if orthography.capitals == "all" else str.isupper
    letters = unicodedata.normalize("NFC", fold_look_alikes(written))
    if orthography.replacements and len(letters) != len(orthography.normalise(written)):
        letters = letters[:1]
    return sum(1 << place for place, letter in enumerate(letters[:PATTERN_BITS]) if unusual(letter))


def _with_capitals(text: str, upper: bool, pattern: int, orthography: Orthography) -> str:
    if not upper and not pattern:
        return text
    return "".join(
        orthography.upper(letter) if upper != bool(pattern >> place & 1) else letter
        for place, letter in enumerate(text)
    )


def write_offers(offers: list[Offer], typed: str, lead: Lead, orthography: Orthography) -> list[Suggestion]:
    """What was typed stays as it is, unless an offer mends it or gives a name its capital."""
    normal, style = orthography.normalise(typed), lead.style.following(typed)
    own = pattern_of(typed, orthography)
    cased = [letter.isupper() for letter in typed if letter.isupper() or letter.islower()]
    if orthography.capitals == "all":
        upper = not cased or all(cased[:2])
        follows_corpus = upper
        own = own if upper else int(cased[0])
    else:
        upper = len(cased) > 1 and all(cased)
        follows_corpus = not upper
        own = 0 if upper else own
    suggestions = []
    for offer in offers:
        pattern = own | offer.pattern if follows_corpus else own
        if not cased and lead.starts_sentence and orthography.capitals == "sentences":
            pattern |= 1 << (offer.text[0] == "'" and len(offer.text) > 1)
        start = len(normal)
        if not offer.text.startswith(normal) or (pattern ^ own) & ((1 << start) - 1):
            start = 0
        spelled = _with_capitals(offer.text[start:], upper, pattern >> start, orthography).replace(
            "'", style.apostrophe
        )
        word = (typed if start else "") + unicodedata.normalize("NFD" if style.decomposed else "NFC", spelled)
        kept = shared_length(typed, word)
        insert = " " * (lead.wants_space and not typed) + word[kept:]
        if word.endswith(" "):
            suggestions.append(Suggestion(insert, len(typed) - kept, word[:-1], "word", offer.attested))
        else:
            suggestions.append(Suggestion(insert, len(typed) - kept, word + "…", "morph", offer.attested))
    return suggestions
