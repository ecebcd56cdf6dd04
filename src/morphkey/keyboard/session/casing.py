"""Writing a word in normal spelling the way that the corpus and the typist would.

A word's *pattern* has a bit for each letter whose case is not the corpus's usual one: 1 for Nunavut, 2 for eGoli.
Above those bits it says how often the word is written without them, for a word that is a name and a common noun.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from morphkey.keyboard.lexicon import shared_length
from morphkey.keyboard.session.caret import Lead
from morphkey.keyboard.suggestion import Suggestion
from morphkey.text.orthography import Orthography, fold_look_alikes

PATTERN_BITS = 30
PLAIN_STEPS = 8
"""The share of a word's uses that lack its capitals is rounded to so many steps."""
HASTE = 0.5
"""The probability that a name is typed without its capital."""

_TONOS = re.compile("([Α-Ω]\u0308?)\u0301")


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
    if orthography.respells and len(letters) != len(orthography.normalise(written)):
        letters = letters[:1]
    cased = (unusual(letter) and letter not in orthography.caseless for letter in letters[:PATTERN_BITS])
    return sum(is_unusual << place for place, is_unusual in enumerate(cased))


def usual_patterns(uses: Mapping[str, float], orthography: Orthography) -> dict[str, int]:
    """The patterns of the words that have any, by normal spelling, given how often each written form is used."""
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for written, count in uses.items():
        counts[orthography.normalise(written)][pattern_of(written, orthography)] += int(count)
    patterns = {}
    for word, found in counts.items():
        if (bits := max(found, key=lambda each: found[each] * bool(each))) and found[bits]:
            # One use is no habit: a title gives any word a capital.
            plain = round(PLAIN_STEPS * found[0] / (found[0] + found[bits]))
            if plain <= PLAIN_STEPS // 2 or (plain < PLAIN_STEPS - 1 and found[bits] > 1):
                patterns[word] = bits | plain << PATTERN_BITS
    return patterns


def write_offers(
    offers: list[Offer],
    typed: str,
    normal: str,
    lead: Lead,
    orthography: Orthography,
    slots: int,
    least_gain: float,
) -> list[Suggestion]:
    """What was typed stays as it is, unless an offer mends it or gives a name its capital.

    A word that is written in two ways is offered in the likelier, and also in the other if that deserves a slot.
    `normal` is the typed word as the offers were found for it.
    """
    typing = _Typing(typed, normal, lead, orthography)
    ways = [[(offer.gain * share, typing.write(offer, bits)) for share, bits in typing.ways(offer)] for offer in offers]
    chosen = [first for first, *_ in ways]
    for gain, other in (way for _, *others in ways for way in others):
        if gain >= least_gain and all(other.display != each.display for _, each in chosen):
            if len(chosen) >= max(slots, 2) and gain > chosen[-1][0]:
                chosen.pop()
            chosen += [(gain, other)] * (len(chosen) < slots)
    return [suggestion for _, suggestion in chosen]


class _Typing:
    """The word at the caret, and what its capitals show."""

    def __init__(self, typed: str, normal: str, lead: Lead, orthography: Orthography) -> None:
        self._typed, self._lead, self._orthography = typed, lead, orthography
        self._normal, self._style = normal, lead.style.following(typed)
        self._own = pattern_of(typed, orthography)
        letters = (letter for letter in typed if letter not in orthography.caseless)
        self._cased = [letter.isupper() for letter in letters if letter.isupper() or letter.islower()]

    def ways(self, offer: Offer) -> list[tuple[float, int]]:
        """The offer's patterns with their probabilities, the likelier first."""
        steps, bits = divmod(offer.pattern, 1 << PATTERN_BITS)
        typed_bits = bits & ((1 << len(self._normal)) - 1)
        if not steps or typed_bits & self._own:
            return [(1, bits)]
        plain = steps / PLAIN_STEPS
        marked = (1 - plain) * (HASTE if typed_bits else 1)
        ways = [(marked / (marked + plain), bits), (plain / (marked + plain), 0)]
        return ways if marked > plain else ways[::-1]

    def write(self, offer: Offer, bits: int) -> Suggestion:
        typed, orthography = self._typed, self._orthography
        goes_on = offer.text.startswith(self._normal)
        upper, own, pattern = self._capitals(bits, self._own if goes_on else self._carried(offer.text))
        if not self._cased and self._lead.starts_sentence and orthography.capitals == "sentences":
            pattern |= 1 << self._first_cased(offer.text)
        start = len(self._normal) if goes_on and not (pattern ^ own) & ((1 << len(self._normal)) - 1) else 0
        letters = offer.text.removesuffix(" ")
        is_whole = letters != offer.text
        if upper or pattern:
            letters = "".join(
                orthography.upper(letter) if upper != bool(pattern >> place & 1) else letter
                for place, letter in enumerate(letters)
            )
        added = self._style.write(letters[start:])
        if upper:
            added = unicodedata.normalize("NFD" if self._style.decomposed else "NFC", _without_tonos(added))
        word = (typed if start else "") + added
        kept = shared_length(typed, word)
        insert = " " * (self._lead.wants_space and not typed) + word[kept:]
        if is_whole:
            return Suggestion(insert + orthography.separator, len(typed) - kept, word, "word", offer.attested)
        return Suggestion(insert, len(typed) - kept, word + "…", "morph", offer.attested)

    def _first_cased(self, normal: str) -> int:
        """A capital passes over a glottal stop or a click at the start of a word."""
        return next((place for place, letter in enumerate(normal[:2]) if self._orthography.upper(letter) != letter), 0)

    def _carried(self, text: str) -> int:
        """The typed capitals, at their places in a text that mends the typed letters."""
        normal, carried, shift = self._normal, 0, 0
        for place, letter in enumerate(normal[:PATTERN_BITS] if self._own else ""):
            there = place + shift
            is_extra = False
            if text[there : there + 1] != letter:
                is_missing = text[there + 1 : there + 2] == letter
                is_extra = not is_missing and text[there : there + 1] == normal[place + 1 : place + 2]
                shift += is_missing - is_extra
            if self._own >> place & 1 and place == self._first_cased(normal):
                carried |= 1 << self._first_cased(text)
            elif self._own >> place & 1 and not is_extra and place + shift < PATTERN_BITS:
                carried |= 1 << place + shift
        return carried

    def _capitals(self, bits: int, own: int) -> tuple[bool, int, int]:
        """Whether the word is in capitals as a rule, and the exceptions among the typed letters and among all."""
        cased = self._cased
        if self._orthography.capitals == "all":
            return (True, own, own | bits) if all(cased[:2]) else (False, int(cased[0]), int(cased[0]))
        # Two capitals in a row mean that all will be, unless the word has them anyway, as NRK:s does.
        if len(cased) > 1 and all(cased[-2:]) and own & ~(bits | 1):
            small = ((1 << cased.index(True)) - 1) & ((1 << PATTERN_BITS) - 1)
            return True, small, small
        return False, own, own | bits


def _without_tonos(capitals: str) -> str:
    """Greek in capitals has no accent."""
    return _TONOS.sub(r"\1", unicodedata.normalize("NFD", capitals))
