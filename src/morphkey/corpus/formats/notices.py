"""What a chat app writes in place of a message, such as that one was deleted."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from statistics import fmean, median

import regex

from morphkey.text.sampling import spread

# Marks set some notices apart. Apps write the others in English for every language that they do not know.
_NOTICE = regex.compile(
    r"<[^<>]*>|\[[^\[\]]*\]|null|\S+\.\w{2,4} \([^()]*\)|(?:\*{3}|-!-|-{3,}) .*|"
    r"(?:image|video|audio|sticker|GIF|document) omitted|"
    r"(?:This message was|You) deleted(?: this message)?\.?|Missed (?:voice|video) call"
)
_WORD = regex.compile(r"\p{Han}|[\p{L}\p{M}]+")
_SAMPLED_WORDS = 5000
_LONGEST_NOTICE = 30
_STEM = 4
_MOST_NOTICES, _MOST_WORDINGS = 30, 6
_COMPARED = 10_000
"""In a longer chat, a notice's other wordings are looked for only among what is repeated."""
# How much more a letter costs than in the usual message.
_UNUSUAL_BITS, _FOREIGN_BITS = 0.2, 0.7


def is_marked_notice(text: str) -> bool:
    return bool(_NOTICE.fullmatch(text))


def repeated_notices(texts: Sequence[str]) -> set[str]:
    """People repeat themselves too, but in few words, and in the words and the spelling of their other messages.

    A notice has other wordings, such as “you deleted this message”, which go with it even if they come only once.
    """
    counts = Counter(texts)
    if len(counts) == len(texts):
        return set()
    words = {text: found for text in counts if (found := _WORD.findall(text.lower()))}
    short = [text for text in words if 2 <= len(words[text]) <= _LONGEST_NOTICE]
    if not (repeated := [text for text in short if counts[text] > 1]):
        return set()
    vocabulary = dict.fromkeys(word for found in words.values() for word in found)
    spelling = _Spelling(spread(list(vocabulary), _SAMPLED_WORDS))
    usual = median(spelling.bits(found) for found in spread(list(words.values()), 200))

    def oddness(text: str) -> float:
        return spelling.bits(words[text]) - usual

    notices: set[str] = set()
    # An app has few notices, so only the commonest suspects are compared with every message.
    commonest = sorted(repeated, key=counts.__getitem__, reverse=True)
    suspects = (text for text in commonest if oddness(text) > _UNUSUAL_BITS)
    for text in islice(suspects, _MOST_NOTICES):
        alike = _alike(text, repeated if len(short) > _COMPARED else short, words)
        # What comes in very many wordings is what people write.
        others = alike if len(alike) <= _MOST_WORDINGS else []
        wordings = {text, *(other for other in others if oddness(other) > _UNUSUAL_BITS)}
        is_reworded = any(set(words[text]) - set(words[other]) for other in wordings)
        is_long = any(len(words[wording]) > 2 for wording in wordings)
        if is_long and (is_reworded or oddness(text) > _FOREIGN_BITS):
            notices |= wordings
    return notices


def _alike(text: str, others: Sequence[str], words: Mapping[str, Sequence[str]]) -> list[str]:
    """Those of which half the words or more begin as words of the text do."""
    stems = {word[:_STEM] for word in words[text]}
    shared = {other: len(stems.intersection(word[:_STEM] for word in words[other])) for other in others}
    return [other for other in others if shared[other] >= max(2, len(words[other]) / 2)]


class _Spelling:
    """How often each letter follows each other one in a chat's distinct words."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = set(words)
        self._pairs = _pairs(words)
        self._letters = _letters(words)

    def bits(self, words: Sequence[str]) -> float:
        """What a letter of these words costs on average, going only by the other words."""
        own = self._words.intersection(words)
        own_pairs, own_letters = _pairs(own), _letters(own)
        total = self._letters.total() - own_letters.total()

        def chance(first: str, second: str) -> float:
            alone = (self._letters[second] - own_letters[second] + 0.1) / (total + 5)
            together = self._pairs[first, second] - own_pairs[first, second]
            return (together + 10 * alone) / (self._letters[first] - own_letters[first] + 10)

        return fmean(-math.log2(chance(*pair)) for word in words for pair in pairwise(f" {word} "))


def _pairs(words: Iterable[str]) -> Counter[tuple[str, str]]:
    return Counter(pair for word in words for pair in pairwise(f" {word} "))


def _letters(words: Iterable[str]) -> Counter[str]:
    return Counter("".join(f"{word} " for word in words))
