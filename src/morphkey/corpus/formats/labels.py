"""Labels that are not text: a chat's times and senders, a speaker's name, a caption's times, a verse's place."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import regex

from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.content import PASSING, major_share, words_in
from morphkey.corpus.formats.captions import are_captions, read_captions
from morphkey.corpus.formats.chats import read_chat
from morphkey.corpus.formats.column_names import column_kind
from morphkey.corpus.formats.messages import Line as Line
from morphkey.corpus.formats.messages import Message, is_lone_word
from morphkey.corpus.formats.notices import repeated_notices
from morphkey.corpus.formats.times import has_clock
from morphkey.text.sampling import share

_SAMPLE = 300
_NUMBER = regex.compile(r"(?<=\p{L}[ _]?)\d{1,2}$")
_BOOK = r"(?:b\.|\d ?)?\p{Lu}[\p{L}\p{M}'’]{1,19}"
_VERSE = regex.compile(rf"{_BOOK}[._]? ?\d{{1,3}}[:._]\d{{1,3}}(?:-\d{{1,3}})?(?: ?\| ?| )(?=\D)")


def has_labels(lines: Sequence[Line], with_times: bool = False) -> bool:
    """Whether these are captions or messages, in which a tab or a comma parts no cells."""
    return (not with_times or _has_times(lines)) and (are_captions(lines) or read_chat(lines) is not None)


def without_labels(lines: Sequence[Line], collector: Collector) -> Sequence[Line]:
    """The lines as they are, if they have no labels. The collector is told of each sender, and if it is a chat."""
    choices = collector.report.choices
    if are_captions(lines):
        choices.append("without the subtitles' times")
        messages = read_captions(lines)
        add_senders(messages, collector)
        return _texts(messages)
    if chat := read_chat(lines):
        if _are_fields(chat, lines):
            choices.append("without the lines' labels")
            return _texts(_without_translations(chat))
        choices.append("without the times and senders")
        add_senders(chat, collector)
        if _is_transcript(chat, lines):
            return _texts(chat)
        collector.report.is_chat = True
        return what_was_sent(chat, collector)
    if share([text for _, text in lines[:_SAMPLE]], _VERSE.match) > 0.6:
        choices.append("without the verse references")
        return [(number, text[found.end() :] if (found := _VERSE.match(text)) else text) for number, text in lines]
    return lines


def add_senders(messages: Iterable[Message], collector: Collector) -> None:
    known = {sender.text for sender in collector.corpus.senders}
    for message in messages:
        for name in message.senders:
            if name and name not in known:
                known.add(name)
                collector.corpus.senders.append(collector.passage(name, message.line))


def _is_transcript(messages: Sequence[Message], lines: Sequence[Line]) -> bool:
    """Transcripts and plays number their speakers, or write them in capitals. In doubt, a chat is the safer guess."""
    names = {name for message in messages for name in message.senders}
    are_numbered = len(names) > 1 and len({_NUMBER.sub("", name) for name in names}) == 1
    return are_numbered or (all(map(str.isupper, names)) and not _has_times(lines))


def _are_fields(messages: Sequence[Message], lines: Sequence[Line]) -> bool:
    """The lines of an example or of a dictionary's entry have labels too, such as “Text” or “noun”."""
    if _has_times(lines):
        return False
    sample = messages[:_SAMPLE]
    if share([name for message in sample for name in message.senders], _names_a_tier) > 0.3:
        return True
    # Entries open with a headword, so the texts that are labelled as the first one is are all different lone words.
    texts_under: dict[tuple[str, ...], list[str]] = {}
    for before, message in pairwise([Message(0, (), ""), *sample]):
        if message.text:
            label = message.senders or (() if before.text else before.senders)
            texts_under.setdefault(label, []).append(message.text)
    first = next(iter(texts_under.values()), [])
    is_frequent = len(first) > max(1, 0.1 * len(sample))
    return is_frequent and len(set(first)) > 0.7 * len(first) and share(first, is_lone_word) > 0.8


def _has_times(lines: Sequence[Line]) -> bool:
    return share([text for _, text in lines[:_SAMPLE]], has_clock) > 0.05


def _names_a_tier(label: str) -> bool:
    return column_kind(label) in ("text", "analysis", "meaning", "major language", "field")


def _without_translations(messages: Sequence[Message]) -> list[Message]:
    """Each label's lines are a tier. Those in a major language go, unless all are."""
    tiers = defaultdict[tuple[str, ...], list[str]](list)
    for message in messages:
        tiers[message.senders].append(message.text)
    major = {label for label, texts in tiers.items() if major_share(words_in(texts)) > PASSING}
    return [message for message in messages if message.senders not in major or len(major) == len(tiers)]


def _texts(messages: Iterable[Message]) -> list[Line]:
    return [(message.line, message.text) for message in messages if message.text]


def what_was_sent(messages: Iterable[Message], collector: Collector) -> list[Line]:
    lines = _texts(messages)
    notices = repeated_notices([text for _, text in lines])
    if notices:
        collector.report.choices.append(f"without the app's notices {', '.join(map(quoted, sorted(notices)))}")
    return [line for line in lines if line[1] not in notices]
