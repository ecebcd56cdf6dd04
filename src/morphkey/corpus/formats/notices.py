"""What a chat app writes in place of a message, such as that one was deleted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from statistics import median_low

import regex

from morphkey.corpus.content import PASSING, major_share, spelling_of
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
_FEWEST_LETTERS = 12
"""In one or two words. What is shorter is more likely a greeting."""
_STEM = 4
_SURELY_MAJOR, _PARTLY_MAJOR = 0.7, 0.4
_MOST_NOTICES, _MOST_WORDINGS = 30, 6
_COMPARED = 10_000
"""In a longer chat, a notice's other wordings are looked for only among what is repeated."""
_FOREIGN_BITS, _UNUSUAL_BITS = 1.0, 0.3
"""How much more a letter costs than in the chat's other words."""


def is_marked_notice(text: str) -> bool:
    return bool(_NOTICE.fullmatch(text))


def repeated_notices(texts: Sequence[str]) -> set[str]:
    """People repeat themselves too, but in the language of their other messages, and in words that those have.

    A notice has other wordings, such as “you deleted this message”, which go with it even if they come only once.
    """
    counts = Counter(texts)
    if len(counts) == len(texts):
        return set()
    words = {text: found for text in counts if (found := _WORD.findall(text.lower()))}
    short = [text for text in words if len(words[text]) <= _LONGEST_NOTICE]
    # A chat that was pasted twice repeats everything.
    usual = median_low(counts.values())
    if not (repeated := [text for text in short if counts[text] > usual]):
        return set()
    uses = Counter(word for found in words.values() for word in set(found))
    once = [found for text, found in words.items() if counts[text] <= usual]
    is_major_chat = major_share([word for found in spread(once, 300) for word in found]) > PASSING

    def is_notice(text: str, wordings: Sequence[str]) -> bool:
        own = Counter(word for wording in wordings for word in set(words[wording]))
        is_phrase = any(len(words[wording]) > 2 for wording in wordings)
        if not is_phrase and sum(map(len, words[text])) < _FEWEST_LETTERS:
            return False
        if not is_major_chat and len(words[text]) > 1 and major_share(words[text]) > _SURELY_MAJOR:
            return True
        rest = spread([word for word in uses if uses[word] > own[word]], _SAMPLED_WORDS)
        if not rest or sum(uses[word] > own[word] for word in words[text]) > len(words[text]) / 3:
            return False
        spelling = spelling_of(rest)
        if not is_phrase and major_share(words[text]) < _PARTLY_MAJOR:
            return spelling.letters.isdisjoint("".join(words[text]))
        return spelling.strangeness(words[text]) > (_UNUSUAL_BITS if len(wordings) > 1 else _FOREIGN_BITS)

    notices: set[str] = set()
    # An app has few notices, so only the commonest messages are compared with every other.
    for text in islice(sorted(repeated, key=counts.__getitem__, reverse=True), _MOST_NOTICES):
        alike = _alike(text, repeated if len(short) > _COMPARED else short, words)
        # What comes in very many wordings is what people write.
        wordings = alike if text in alike and len(alike) <= _MOST_WORDINGS else [text]
        if is_notice(text, wordings):
            notices.update(wording for wording in wordings if wording == text or is_notice(wording, wordings))
    return notices


def _alike(text: str, others: Sequence[str], words: Mapping[str, Sequence[str]]) -> list[str]:
    """Those of which half the words or more begin as words of the text do."""
    stems = {word[:_STEM] for word in words[text]}
    shared = {other: len(stems.intersection(word[:_STEM] for word in words[other])) for other in others}
    return [other for other in others if shared[other] >= max(2, len(words[other]) / 2)]
