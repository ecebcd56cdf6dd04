"""A table that was typed as lines, such as `qimmiq - dog`. It is one if just one side is in a major language."""

import re
from collections.abc import Sequence
from itertools import pairwise

from morphkey.corpus.content import PASSING, is_major, major_share, may_be_major, words_in
from morphkey.corpus.formats.messages import Line, take_turns
from morphkey.corpus.formats.rows import Row
from morphkey.text.sampling import share, spread

_SAMPLE = 200
_NUMBER = re.compile(r"^(?:\d{1,5}[.)]|[•*]) ")
_PART_OF_SPEECH = r"(?:\(?[a-z]{1,5}\.\)? |[(<][a-z.]{1,12}[)>] |\[[^\]]{1,40}\] |/[^/]{1,40}/ )"
_SIGN = r" (?:[-–—=:|→]|[-=]>|--|\.{3,}) |[:,;] |\t|(?<=\w)[—=,;|](?=\w)"
_BEFORE_MEANING = re.compile(rf"{_SIGN}| (?=[(\[“\"]|['‘].*['’]\W?$|{_PART_OF_SPEECH})")
# Some languages have the colon as a letter, so it is tried only after the other signs.
_COLON = re.compile(r"(?<=\w):(?=\w)")
_AFTER_HEADWORD = re.compile(" ")
_AROUND_MEANING = re.compile(rf"^(?:[-–—=:] |{_PART_OF_SPEECH})+")


def glossary_rows(lines: Sequence[Line], is_named: bool = False) -> list[Row]:
    """With a header. There are none if the lines are no glossary, unless the user has named it as one."""
    sample = [text for _, text in spread(lines, _SAMPLE)]
    separator = _separator(sample)
    is_marked = separator is not _AFTER_HEADWORD
    pairs = [cells for text in sample if len(cells := _cells(text, separator)) == 2]
    side = _side_of_headwords(pairs, is_marked) if len(pairs) > max(2, 0.6 * len(sample)) else None
    if side is None and not is_named:
        return []
    rows = [Row(0, ["headword", "gloss"])]
    for number, text in lines:
        cells = _cells(text, separator)
        # A line without a meaning may be a heading, or the rest of a long meaning.
        if len(cells) == 2 or (len(text) > 1 and not is_major(text)):
            rows.append(Row(number, cells[::-1] if side else cells))
    return rows


def _separator(sample: Sequence[str]) -> re.Pattern[str]:
    for sign, least in ((_BEFORE_MEANING, 0.6), (_COLON, 0.9)):
        if sum(bool(sign.search(text, 0, 200)) for text in sample) > least * len(sample):
            return sign
    return _AFTER_HEADWORD


def _cells(text: str, separator: re.Pattern[str]) -> list[str]:
    first, *rest = separator.split(_NUMBER.sub("", text), maxsplit=1)
    return [first, *(_AROUND_MEANING.sub("", each) for each in rest)]


def _side_of_headwords(pairs: Sequence[list[str]], is_marked: bool) -> int | None:
    firsts, rests = ([pair[side] for pair in pairs] for side in (0, 1))
    if is_marked and (share(firsts, _is_terse) > 0.7 or share(rests, _is_terse) > 0.7):
        is_possible = not take_turns(firsts) or len(set(firsts)) > 0.7 * len(firsts)
    else:
        # With only a space after it, a headword shows in the order of the lines, or in their shortness.
        is_sorted = share(list(pairwise(firsts)), lambda pair: pair[0].lower() < pair[1].lower()) > 0.7
        is_possible = not is_marked and (is_sorted or (share(rests, _is_terse) > 0.7 and not take_turns(firsts)))
    if not is_possible or not (is_marked or may_be_major(words_in(rests))):
        return None
    first_share, rest_share = (major_share(words_in(side)) for side in (firsts, rests))
    if rest_share > max(PASSING, 2 * first_share):
        return 0
    # Before sentences, words of a major language are senders or labels.
    return 1 if is_marked and first_share > max(PASSING, 2 * rest_share) and share(rests, _is_terse) > 0.7 else None


def _is_terse(text: str) -> bool:
    return text.count(" ") < 3 and not text.endswith((".", "!", "?"))
