"""What the readers of chats and captions give: lines, each with the names that were in its label."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex

from morphkey.corpus.formats.times import has_clock
from morphkey.text.sampling import share

Line = tuple[int, str]

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’-]*")
_SENTENCE_MARK = regex.compile(r"[!?…;=“”\"«»]|[\p{L}\p{M}]{3}\p{Sentence_Terminal}$|[,:]$")
# Apps mark a stranger with ~, IRC gives ranks with @ and +, and Markdown and CHAT put stars around a name.
_AROUND_NAME = regex.compile(r"^(?:[-\s~@%&*>\[<]|\+(?!\d))+|(?:[\s*\]>,:@]|\(\d+\))+$")
_LONGEST_LABEL = 200
_MOST_WORDS = 5
_MOST_SMALL_WORDS = 3


class Message(NamedTuple):
    """One line. It has no text if it was only a label, and no senders if it goes on from the line before."""

    line: int
    senders: tuple[str, ...]
    text: str


@lru_cache(maxsize=1000)
def bare_name(label: str) -> str:
    return _AROUND_NAME.sub("", label[:_LONGEST_LABEL])


def looks_like_name(text: str) -> bool:
    """For labels that only their place sets apart. “Ana said” begins a sentence, but “Ana de Sá” and “ana” do not."""
    if len(text) > 50 or _SENTENCE_MARK.search(text) or has_clock(text):
        return False
    words = _WORD.findall(text.partition(" (")[0])
    if not words:
        is_phone_number = sum(map(str.isdecimal, text)) > 6
        return is_phone_number or bool(regex.search(r"\p{Extended_Pictographic}", text))
    if all(word == word.lower() for word in words):
        return len(words) <= _MOST_SMALL_WORDS
    return len(words) <= _MOST_WORDS and not words[-1].islower()


def is_lone_word(text: str) -> bool:
    return bool(_WORD.fullmatch(text))


def take_turns(names: Sequence[str]) -> bool:
    """People speak again after others have. A dictionary's headwords may come twice, but they do not come back."""
    people = len(set(names))
    turns = sum(1 for _ in groupby(names))
    if people <= 2:
        return len(names) > people
    # In a song, only the chorus comes back.
    has_several = sum(count > 1 for count in Counter(names).values()) > 1
    # The more headwords there are, the more of them come twice by chance.
    turns_each = min(3, max(1.5, people / 4))
    return (has_several and turns >= turns_each * people) or people < turns <= 8


def are_phrases(labels: Sequence[str], texts: Sequence[str]) -> bool:
    """A refrain or “he said” may stand where a name would. It has small letters, or words that the texts have too."""
    used = {word for text in texts for word in _WORD.findall(text)}

    def is_phrase(label: str) -> bool:
        return " " in label and (label.islower() or used.issuperset(_WORD.findall(label.lower()) or [""]))

    return share(labels, is_phrase) > 0.5
