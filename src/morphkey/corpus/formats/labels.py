"""Lines with a label in front that is not their text: a chat's time and sender, a speaker's name, a verse's place."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import regex

from morphkey.corpus.collector import tidy

Line = tuple[int, str]

_SAMPLE = 300
_DATE = r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?"
_TIME = r"(?:\p{L}{2} ?)?\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?"
_WHEN = rf"(?:{_DATE},? (?:\p{{L}}{{1,3}} )?{_TIME}|{_TIME},? {_DATE})"
# A time with nothing around it may be a cell or a verse, so it needs a date or seconds, and a sender.
_BARE_TIME = rf"(?:{_DATE} {_TIME}|\d\d:\d\d:\d\d)(?= [^\d,;:|]{{1,60}}:(?: |$)| <[^<>]{{1,60}}> )"
_STAMP = regex.compile(rf"\p{{Cf}}*(?:\[(?:{_WHEN}|{_TIME})\]|{_WHEN} [-–]|{_BARE_TIME}) ")
# Telegram puts the sender and the time on a line of their own.
_SENDER_LINE = regex.compile(rf".{{1,60}}, \[{_WHEN}\]:?")
_SENDER = re.compile(r"<[^<>]{1,60}> |.{1,60}?:(?: |$)")
# What the app writes in place of a message. On an iPhone it starts with a left-to-right mark, in every language.
_NOTICE = re.compile(
    r"\u200e.*|<[^<>]*>|null|\S+\.\w{2,4} \([^()]*\)|(?:image|video|audio|sticker|GIF|document) omitted|"
    r"(?:This message was|You) deleted(?: this message)?\.?|Missed (?:voice|video) call"
)
_EDITED = re.compile(r" \u200e?<[^<>]*>$")
_CUE = re.compile(r"[\d:]{5,8}[,.]\d{1,3} --> \d")
_SUBTITLE_MARKUP = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_SPEAKER = regex.compile(r"\*?(\p{Lu}[\p{L}\p{M}\d.'’_-]{0,24}(?: [\p{Lu}\d][\p{L}\p{M}\d.]{0,24}){0,2}): (?=\S)")
_BOOK = r"(?:b\.|\d ?)?\p{Lu}[\p{L}\p{M}'’]{1,19}"
_VERSE = regex.compile(rf"{_BOOK}[._]? ?\d{{1,3}}[:._]\d{{1,3}}(?:-\d{{1,3}})?(?: ?\| ?| )(?=\D)")


def is_chat(lines: Iterable[str]) -> bool:
    """A message may run over many lines, so not every line need have a time."""
    sample = [tidy(line[:200]) for line in islice(filter(str.strip, lines), _SAMPLE)]
    return sum(bool(_STAMP.match(text) or _SENDER_LINE.fullmatch(text)) for text in sample) > 0.2 * len(sample)


def without_labels(lines: Sequence[Line]) -> tuple[str, list[Line]] | None:
    """What kind of label most lines have, and the lines without it. None for any other file."""
    sample = [text for _, text in lines[:_SAMPLE]]
    if is_chat(sample):
        return "times and senders", list(_messages(lines))
    if sum(bool(_CUE.match(text)) for text in sample) > 0.15 * len(sample):
        return "subtitles' times", list(_subtitles(lines))
    if sum(bool(_VERSE.match(text)) for text in sample) > 0.6 * len(sample):
        return "verse references", _after(_VERSE, lines)
    speakers = [found[1] for text in sample if (found := _SPEAKER.match(text))]
    if len(speakers) > 0.6 * len(sample) and 1 < len(set(speakers)) <= len(speakers) / 2:
        return "speakers' names", _after(_SPEAKER, lines)
    return None


def _messages(lines: Sequence[Line]) -> Iterator[Line]:
    for number, text in lines:
        if stamp := _STAMP.match(text):
            # Without a sender it is the app's own news, such as who has joined.
            sender = _SENDER.match(text, stamp.end())
            text = text[sender.end() :] if sender else ""
        if text and not _NOTICE.fullmatch(text) and not _SENDER_LINE.fullmatch(text):
            yield number, _EDITED.sub("", text)


def _subtitles(lines: Sequence[Line]) -> Iterator[Line]:
    """In SubRip and WebVTT, the text stands between a line of times and the next empty line."""
    expected = None
    for number, text in lines:
        if _CUE.match(text):
            expected = number + 1
        elif number == expected:
            expected = number + 1
            if spoken := tidy(_SUBTITLE_MARKUP.sub("", text)):
                yield number, spoken


def _after(label: regex.Pattern[str], lines: Sequence[Line]) -> list[Line]:
    return [(number, text[found.end() :] if (found := label.match(text)) else text) for number, text in lines]
