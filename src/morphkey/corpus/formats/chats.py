"""Chats and transcripts: who says what, without the labels, and without what the app has added."""

import re
from collections.abc import Iterator, Sequence

import regex

from morphkey.corpus.collector import tidy
from morphkey.corpus.formats.messages import Line, Message
from morphkey.corpus.formats.notices import is_marked_notice
from morphkey.corpus.formats.speakers import (
    read_fields,
    read_name_lines,
    read_named,
    read_unmarked,
    split_label,
    without_verb,
)
from morphkey.corpus.formats.timed_labels import read_timed
from morphkey.text.sampling import spread

_START, _SAMPLE = 300, 1000
_DIRECTION_MARK = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# An iPhone begins whatever it writes itself with a left-to-right mark, in every language.
_IPHONE_NOTICE = re.compile("(?<=: )\u200e.*")
_NARROW_SPACE = re.compile(r"(?<=[\d~.])\u202f")
# An app may end a message with a note that it was edited, or with its time.
_AFTER_MESSAGE = re.compile(r" (?:<[^<>]*>|[\[(][^\[\]()]{0,30}\d:\d\d[^\[\]()]{0,15}[\])])$")
# No clock has one digit for its minutes.
_EARLY_VERSE = re.compile(r"\d{1,3}:\d\b")
_QUOTED = re.compile(r"(?:> ?)+")
_WORD = r"[\p{L}\p{M}]+"
_DATE_LINE = regex.compile(
    rf"(?:{_WORD}\W{{1,2}}){{0,2}}(?=.*\d{{4}})\d{{1,4}}(?:\D{{1,18}}\d{{1,4}}){{1,2}}\W*(?:{_WORD}\W*){{0,2}}"
)


def read_chat(lines: Sequence[Line]) -> list[Message] | None:
    """None if the lines are no chat. A long file is first judged by its start and a sample of the rest."""
    if len(lines) > 2 * _SAMPLE and not _read_labels([*lines[:_START], *spread(lines[_START:], _SAMPLE)]):
        return None
    messages = _read_labels(lines)
    return list(_what_people_wrote(messages)) if messages else None


def _read_labels(lines: Sequence[Line]) -> list[Message] | None:
    legible = [(number, text if text.isascii() else _legible(text)) for number, text in lines]
    # A copy from a window may put the dash between a name and a time on a line of its own.
    legible = list(without_verb([line for line in legible if line[1] not in ("", "—", "·", "•")]))
    if not legible:
        return None
    # The first two find labels of several lines, of which one may look like a whole label.
    messages = read_fields(legible) or read_name_lines(legible)
    if messages:
        return messages
    if sum(bool(_EARLY_VERSE.match(text)) for _, text in legible[:_START]) > max(2, 0.1 * len(legible[:_START])):
        return read_named(legible)
    timed = read_timed(legible) or []
    if _count_labels(timed) > len(legible) / 2:
        return timed
    return max(timed, read_named(legible) or [], key=_count_labels) or read_unmarked(legible)


def _count_labels(messages: Sequence[Message]) -> int:
    return sum(bool(message.senders) for message in messages)


def _legible(text: str) -> str:
    if _DIRECTION_MARK.search(text):
        text = _DIRECTION_MARK.sub("", _IPHONE_NOTICE.sub("", text)).strip()
    return _NARROW_SPACE.sub(" ", text) if "\u202f" in text else text


def _what_people_wrote(messages: Sequence[Message]) -> Iterator[Message]:
    is_under_label = False
    for number, senders, text in messages:
        text = _AFTER_MESSAGE.sub("", tidy(text))
        if quotation := _QUOTED.match(text):
            text = text[quotation.end() :]
            if label := split_label(text):
                senders, text = (*senders, label[0]), label[1]
        is_day_heading = not senders and not is_under_label and len(text) < 50 and _DATE_LINE.fullmatch(text)
        is_under_label = bool(senders) and not text
        yield Message(number, senders, "" if is_day_heading or is_marked_notice(text) else text)
