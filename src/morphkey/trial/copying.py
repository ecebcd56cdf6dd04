"""What can be counted in one person's copy of one sentence. The counts add up over sentences."""

import unicodedata
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein, Prefix

from morphkey.text.breaks import SEPARATORS
from morphkey.text.orthography import Orthography
from morphkey.trial.alignment import Alignment
from morphkey.trial.log import Copy, Event, Shown

LEAST_COPIED = 0.75
"""A copy that ends before this share of its sentence was cut short."""

_SEPARATOR = regex.compile(f"[{SEPARATORS}]")
_SPACES = regex.compile(r"\s+")
_OPENING = regex.compile(r"^[\p{Ps}\p{Pi}¿¡\"]+")
_CLOSING = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}…”»\"]*")


class CopyCounts(NamedTuple):
    characters: int
    timed_characters: int
    """Those that came after the first keystroke, which starts the clock. None are timed if the page was left."""
    seconds: float
    keystrokes: int
    backspaces: int
    word_taps: int
    part_taps: int
    wrong_taps: int
    entered: int
    """All the characters that were written, even if they were deleted later."""
    entered_by_taps: int
    deleted: int
    errors: int
    """The edit distance from the sentence."""
    compared: int
    """The length of the sentence or of the copy, whichever is greater."""
    chances: int
    """Keystrokes before which a suggestion that would have saved one was in view."""
    chances_taken: int
    suggestions_shown: int
    """Those in view, added up over the keystrokes."""


def count_copy(copy: Copy, orthography: Orthography) -> CopyCounts | None:
    """None if the copy was cut short. Texts are compared in normal spelling, so capitals are not errors."""

    target, typed, events = (
        _plain(copy.target, orthography).strip(),
        _plain(copy.typed, orthography).strip(),
        copy.events,
    )
    alignment = Alignment(target, typed)
    if copy.cut_short or alignment.reached < LEAST_COPIED:
        return None

    def keys_done(shown: Shown, event: Event) -> int | None:
        return _keys_done(shown, event, alignment, orthography)

    def is_chance(event: Event) -> bool:
        finished = "".join(_plain(event.before, orthography).rpartition(" ")[:2])
        # Someone who is deleting back to an earlier word has no use for the next one.
        if not event.in_view or (event.kind == "backspace" and not alignment.has_kept(finished)):
            return False
        return any((keys_done(shown, event) or 0) > 1 for shown in event.shown)

    taps = [(event, event.taken) for event in events if event.taken]
    right_taps = [event for event, taken in taps if keys_done(taken, event) is not None]
    seconds = 0 if copy.interrupted else (events[-1].time - events[0].time) / 1000
    return CopyCounts(
        characters=len(typed),
        timed_characters=max(0, len(typed) - _growth(events[0])) if seconds else 0,
        seconds=seconds,
        keystrokes=len(events),
        backspaces=sum(event.kind == "backspace" for event in events),
        word_taps=sum(taken.kind == "word" for _, taken in taps),
        part_taps=sum(taken.kind != "word" for _, taken in taps),
        wrong_taps=len(taps) - len(right_taps),
        entered=sum(max(0, _growth(event)) for event in events),
        entered_by_taps=sum(max(0, _growth(event)) for event, _ in taps),
        deleted=sum(max(0, -_growth(event)) for event in events),
        errors=Levenshtein.distance(target, typed),
        compared=max(len(target), len(typed)),
        chances=sum(map(is_chance, events)),
        chances_taken=sum(map(is_chance, right_taps)),
        suggestions_shown=sum(len(event.shown) for event in events if event.in_view),
    )


def _plain(text: str, orthography: Orthography) -> str:
    """In normal spelling, with one space between words, and after the last if it has any."""
    return _SPACES.sub(" ", orthography.normalise(_SEPARATOR.sub(" ", text))).lstrip()


def _keys_done(shown: Shown, event: Event, alignment: Alignment, orthography: Orthography) -> int | None:
    """The backspaces and keys whose work a tap on this suggestion does, or None if the suggestion is wrong.

    Each word that it changes must be right: it may put in a missed space, or take out a stray one.
    """
    before = _plain(event.before, orthography)
    after = _plain(event.before[: max(0, len(event.before) - shown.delete)] + shown.insert, orthography)
    kept = Prefix.similarity(before, after)
    # A suggestion that only goes on after a comma, say, is not to blame for the word before it.
    begins_word = kept == len(before) and after[kept:].startswith(" ") and after[kept:].strip()
    start = kept + 1 if begins_word else after.rstrip().rfind(" ", 0, kept) + 1
    written, due = after[start:].split(), alignment.words_after(after[:start])
    ends = [True] * (len(written) - 1) + [shown.kind == "word"]
    if len(written) > len(due) or not all(map(_goes_on, written, ends, due)):
        return None
    is_last_space = len(written) == len(due) and after[kept:].endswith(" ")
    return len(before) - kept + len(after) - kept - is_last_space


def _growth(event: Event) -> int:
    return len(unicodedata.normalize("NFC", event.inserted)) - len(unicodedata.normalize("NFC", event.removed))


def _goes_on(written: str, ends_word: bool, due: str) -> bool:
    """Punctuation around the word is not for a suggestion to write."""
    written, due = _OPENING.sub("", written), _OPENING.sub("", due)
    return due.startswith(written) and (not ends_word or bool(_CLOSING.fullmatch(due, len(written))))
