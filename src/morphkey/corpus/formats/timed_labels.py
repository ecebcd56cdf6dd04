"""Labels that have a time and a sender on one line.

A *layout* says which of the two comes first, what parts them, and what ends the label. Every combination is tried, and
a file has the one that fits most of its lines with names that behave like people's.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from morphkey.corpus.formats.messages import Line, Message, bare_name, looks_like_name, take_turns
from morphkey.corpus.formats.times import TIME, WORDS, Timed, count_up, find_time, has_clock, minutes_between
from morphkey.text.sampling import share, spread

_SAMPLE = 200
_NAME = rf"(?P<name>[^\s:：<>{TIME}\-–—|][^\t:：<>{TIME}]{{0,79}}?)"
_DASH = r"(?: [-–—|·•] |\t)"
_COLON = r"[ \t]?(?::(?:[ \t]|$)|[：፦] ?)"
_BRACKETED = rf"[\[(]{WORDS}{TIME}{WORDS}[\])]"

_TIMES_BEFORE = (
    rf"{_BRACKETED}(?:{_DASH}|:? ?)",
    rf"{WORDS}{TIME}{WORDS}{_DASH}",
    rf"{TIME}[,:]? ",
    rf"{WORDS}{TIME}[,:]? ",
)
_MARKED_NAMES = (rf"{_NAME}{_COLON}", rf"< ?{_NAME}>:?(?:[ \t]|$)", rf"\[{_NAME}\]:? ")
_PLAIN_NAMES = (rf"{_NAME}(?:{_DASH}| ?> )", rf"{_NAME}$")
_ENCLOSED = (
    rf"<?{_NAME}>?(?:{_DASH}|[,:]? ?){_BRACKETED}(?:{_COLON}|{_DASH}| |$)",
    rf"<{_NAME}> {TIME} ",
    rf"\[{_NAME},? {TIME}\]:?(?: |$)",
    rf"\[{TIME},? {_NAME}\]:?(?: |$)",
)
_TIMES_AFTER = (rf"(?:{_DASH}|, ){WORDS}{TIME}", rf" {TIME}")
_ENDS = ("$", r" [\p{L}\p{M} ]{1,16}$", rf"(?:{_COLON}|{_DASH})")

_QUOTATION_MARK = re.compile('["“”„«»]')
_VERSE_NUMBER = re.compile(r".{1,30} \d{1,3}[:.](?:\d|[6-9]\d|\d{3})\b")
# Zoom writes “From Ana to Everyone” in the user's language.
_ADDRESSED = regex.compile(r"(\p{L}+) (?P<sender>.+) (\p{Ll}{1,5}) (?P<receiver>[^()]+?)(?P<privately> ?\(.*\))?")


class _Layout(NamedTuple):
    pattern: regex.Pattern[str]
    is_marked: bool
    """Whether marks set both the time and the name apart, as they seldom do in anything but a chat."""
    opening: regex.Pattern[str] | None = None
    """The time that begins each line, if it comes first."""


def _layouts() -> Iterator[_Layout]:
    """Of two that fit as many lines, the earlier wins."""
    for name in (*_MARKED_NAMES, *_PLAIN_NAMES):
        for time in _TIMES_BEFORE:
            yield _Layout(regex.compile(time + name), name in _MARKED_NAMES, regex.compile(time))
    for label in _ENCLOSED:
        yield _Layout(regex.compile(label), is_marked=True)
    for time in _TIMES_AFTER:
        for end in _ENDS:
            yield _Layout(regex.compile(_NAME + time + end), is_marked=False)


class _Label(NamedTuple):
    name: str
    text: str
    timed: Timed


def read_timed(lines: Sequence[Line]) -> list[Message] | None:
    """None if no layout fits."""
    clocked = spread([text for _, text in lines if has_clock(text)], _SAMPLE)
    if not (sample := list(filter(None, map(find_time, clocked)))):
        return None
    layouts = list(_layouts())
    fitted = {layout: [label for timed in sample if (label := _label(layout, timed))] for layout in layouts}
    has_verses = any(_VERSE_NUMBER.match(text) for _, text in lines[:_SAMPLE])
    likely = [
        layout
        for layout, labels in fitted.items()
        if _is_chat(layout, labels, len(sample), len(lines)) and not _are_verses(layout, labels, has_verses)
    ]
    if not likely:
        return None
    best = max(likely, key=lambda layout: len(fitted[layout]))
    reader = _Reader(best, fitted[best], [layout for layout in layouts if layout.is_marked])
    return [reader.read(number, text) for number, text in lines]


def _label(layout: _Layout, timed: Timed) -> _Label | None:
    found = layout.pattern.match(timed.shape)
    if not found or not (name := bare_name(found["name"])):
        return None
    # The colon may be inside a quotation, as in the news that someone has renamed the group.
    if len(_QUOTATION_MARK.findall(name)) % 2:
        return None
    return _Label(name, timed.shape[found.end() :], timed)


def _is_chat(layout: _Layout, labels: Sequence[_Label], timed_lines: int, lines: int) -> bool:
    """The less the marks and the times show, the more the names must."""
    # Further cells show that it is a table.
    if not labels or share(labels, lambda label: "\t" in label.text) > 0.5:
        return False
    names = [label.name for label in labels]
    are_names = share(names, looks_like_name) > 0.6
    is_bare = share(labels, lambda label: label.timed.is_bare) > 0.5
    is_dated = share(labels, lambda label: label.timed.has_date) > 0.5
    is_usual = len(labels) >= 0.3 * timed_lines
    if layout.is_marked and not is_bare:
        # A story may quote a message or two, and is no chat for that.
        is_short = are_names and (is_dated or len(labels) > 1) and len(labels) >= 0.05 * lines
        is_shown = take_turns(names) or len(labels) >= 0.5 * lines or is_short
        return (is_dated or is_usual) and is_shown
    has_messages = any(label.text for label in labels) or lines >= 1.5 * len(labels)
    is_rare = is_bare and len(labels) < 0.05 * min(lines, _SAMPLE)
    if not is_usual or is_rare or not (layout.is_marked or (are_names and has_messages)):
        return False
    # In a few messages no name may come back.
    is_short = 1 < len(labels) <= 4 and lines <= 4 * len(labels)
    return take_turns(names) or (is_short and are_names and not labels[0].timed.is_decimal)


def _are_verses(layout: _Layout, labels: Sequence[_Label], has_verse_numbers: bool) -> bool:
    """“John 3:16” has the shape of a label. But verses count up in one book, or else come in any order."""
    if layout.opening or share(labels, lambda label: label.timed.is_bare) <= 0.5:
        return False
    steps = [(one.name == other.name, minutes_between(one.timed, other.timed)) for one, other in pairwise(labels)]
    if count_up([label.timed for label in labels]) and share(steps, lambda step: step[0]) > 0.7:
        return True
    if layout.is_marked:
        return False
    # Only a clock has a zero before a number under ten.
    if any(label.timed.clock[1] < 10 for label in labels):
        return has_verse_numbers
    counting, backward = steps.count((True, 1)), sum(minutes < 0 for _, minutes in steps)
    return has_verse_numbers or len(steps) < 2 or counting > 0.7 * len(steps) or backward > 0.25 * len(steps)


class _Reader:
    """Takes the labels off the lines of a chat whose layout is known."""

    def __init__(self, layout: _Layout, labels: Sequence[_Label], marked_layouts: Sequence[_Layout]) -> None:
        self._layout, self._marked_layouts = layout, marked_layouts
        self._counts = Counter(label.name for label in labels)
        self._precisions = {(label.timed.has_date, label.timed.is_bare) for label in labels}
        self._are_addressed = _are_addressed(labels)

    def read(self, number: int, text: str) -> Message:
        if not (timed := find_time(text)):
            return Message(number, (), text)
        if label := self._own_label(timed) or self._pasted_label(timed):
            quoted = self._pasted_label(inner) if (inner := find_time(label.text)) else None
            if quoted:
                return Message(number, (*self._senders(label.name), quoted.name), quoted.text)
            return Message(number, self._senders(label.name), label.text)
        # A time without a sender begins the app's own news, such as who has joined.
        opening = self._layout.opening
        if opening and opening.match(timed.shape) and (timed.has_date, timed.is_bare) in self._precisions:
            return Message(number, (), "")
        # A sender's further messages may have only their time.
        if further := regex.match(rf"{_BRACKETED}|{TIME}$", timed.shape):
            return Message(number, (), timed.shape[further.end() :])
        return Message(number, (), text)

    def _own_label(self, timed: Timed) -> _Label | None:
        """A message may mention a time too, so a label that few marks set apart must be like the others."""
        if not (label := _label(self._layout, timed)):
            return None
        is_like_others = (timed.has_date, timed.is_bare) in self._precisions
        if timed.has_date or (is_like_others and self._layout.is_marked and self._layout.opening):
            return label
        is_new_name = (is_like_others or not timed.is_bare) and self._is_name(label.name)
        return label if self._counts[label.name] > 1 or is_new_name else None

    def _is_name(self, name: str) -> bool:
        if not looks_like_name(name):
            return False
        has_small_names = sum(map(str.islower, self._counts)) > 0.3 * len(self._counts)
        return not name.islower() or " " not in name or has_small_names

    def _pasted_label(self, timed: Timed) -> _Label | None:
        """A message that was copied from another chat keeps that chat's layout."""
        if not timed.has_date and not regex.search(_BRACKETED, timed.shape):
            return None
        labels = filter(None, (_label(layout, timed) for layout in self._marked_layouts))
        return next((label for label in labels if looks_like_name(label.name)), None)

    def _senders(self, name: str) -> tuple[str, ...]:
        if self._are_addressed and (found := _ADDRESSED.fullmatch(name)):
            return (found["sender"], found["receiver"]) if found["privately"] else (found["sender"],)
        return (name.removeprefix("From "),)


def _are_addressed(labels: Sequence[_Label]) -> bool:
    """Whether every label has the same two words around its sender. Such labels follow the time directly."""
    matches = [_ADDRESSED.fullmatch(label.name) for label in labels]
    frames = {(found[1], found[3]) for found in matches if found}
    follow_time = all(label.timed.shape.startswith(label.name, 2) for label in labels)
    return all(matches) and len(frames) == 1 and follow_time
