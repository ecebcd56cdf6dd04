"""Times and dates in any locale, known by their numbers and by what stands between those."""

import re
from collections.abc import Sequence
from itertools import pairwise

import regex

TIME = "\0"
"""What stands for the time in the shape of a line. No text holds this character."""
WORDS = r"[\p{L}\p{M}.,،'’ ]{0,24}?"
"""What may go with a time: the name of a day or a month, or a part of the day."""

_LABEL_LENGTH = 120
_LONGEST_RUN = 8
"""Nobody sends more messages than this exactly a minute apart."""
_AFTER_HOUR = "(?:[:.：፡时時]| ?h ?)"
_HAS_CLOCK = re.compile(rf"\d{_AFTER_HOUR}\d\d")
_CLOCK = rf"(?P<hour>\d\d?){_AFTER_HOUR}(?P<minute>\d\d)(?P<seconds>[:.]\d\d(?:[.,]\d{{1,6}})?)?分?(?!\d|[-/.]\d{{4}})"
_ZONE = r"(?:Z| ?(?:UTC|GMT)(?:[-+][\d:]{1,5})?| ?[-+]\d\d:?\d\d(?!\d))"
_HALF_OF_DAY = r"(?P<half> ?(?:[ap]\.? ?m|[AP]\.? ?M)\b\.?)"
_NUMBERS = r"\d{1,4}(?:[-/.] ?\d{1,4}){1,2}\.?"
_SPELLED = r"\d{1,4}(?:[-/., ]{0,2}\p{L}[-/\p{L}\p{M}., ]{0,18}\d{1,4}|, \d{4}){1,2}"
_BEFORE_CLOCK = r"(?:[\p{L}\p{M}.,، ]{1,20}| - )"
_DAY = r"\d{1,2}(?:, |\p{L}{0,2},? \p{L}[\p{L}\p{M}., ]{0,14})"
_STAMP = regex.compile(
    rf"(?<!\d)(?P<date>(?<![\p{{L}}_])(?:(?:{_NUMBERS}|{_SPELLED}){_BEFORE_CLOCK}|{_DAY}))?"
    rf"{_CLOCK}{_HALF_OF_DAY}?{_ZONE}?(?P<date>,? {_NUMBERS}(?![\d:]))?"
)
_ALONE = regex.compile(rf"[-–—\[( ]*{WORDS}{TIME}{WORDS}(?:\([^()]*\))?[-–—\]) ]*")


def has_clock(text: str) -> bool:
    """A quick test, which every line with a time passes."""
    return bool(_HAS_CLOCK.search(text, 0, _LABEL_LENGTH))


class Timed:
    """A line that has a time near its start."""

    def __init__(self, stamp: regex.Match[str], text: str) -> None:
        self.shape = text[: stamp.start()] + TIME + text[stamp.end() :]
        self.clock = int(stamp["hour"]), int(stamp["minute"])
        self.has_date = bool(stamp["date"])
        self.is_bare = not (stamp["date"] or stamp["seconds"] or stamp["half"])
        """Whether it is only two numbers, which may as well be a verse or a price."""
        self.is_decimal = self.is_bare and "." in stamp[0]

    @property
    def stands_alone(self) -> bool:
        is_sentence = self.is_bare and self.shape.endswith(".")
        return not is_sentence and bool(_ALONE.fullmatch(self.shape))


def find_time(text: str) -> Timed | None:
    stamp = _STAMP.search(text, 0, _LABEL_LENGTH) if has_clock(text) else None
    return Timed(stamp, text) if stamp else None


def count_up(times: Sequence[Timed]) -> bool:
    """As verses do."""
    steps = [minutes_between(one, other) for one, other in pairwise(times) if one.is_bare and other.is_bare]
    return steps.count(1) > max(_LONGEST_RUN, 0.7 * len(times))


def minutes_between(start: Timed, end: Timed) -> int:
    return 60 * (end.clock[0] - start.clock[0]) + end.clock[1] - start.clock[1]
