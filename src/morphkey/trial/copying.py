"""What can be counted in one person's copy of one sentence. The counts add up over sentences."""

import unicodedata
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from morphkey.text.breaks import SEPARATORS
from morphkey.text.orthography import Orthography
from morphkey.trial.alignment import Alignment
from morphkey.trial.log import Copy, Event, Shown

LEAST_COPIED = 0.75
"""A copy that ends before this share of its sentence was cut short."""

_SEPARATOR = regex.compile(f"[{SEPARATORS}]")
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


def count_copy(copy: Copy, orthography: Orthography) -> CopyCounts | None:
    """None if the copy was cut short. Texts are compared in normal spelling, so capitals are not errors."""

    def plain(text: str) -> str:
        return " ".join(orthography.normalise(_SEPARATOR.sub(" ", text)).split())

    target, typed, events = plain(copy.target), plain(copy.typed), copy.events
    alignment = Alignment(target, typed)
    if copy.cut_short or alignment.reached < LEAST_COPIED:
        return None

    def is_right(shown: Shown, event: Event) -> bool:
        text = plain(event.before[: len(event.before) - shown.delete] + shown.insert)
        earlier, space, written = text.rpartition(" ")
        return _goes_on(written, shown.kind == "word", alignment.word_after(earlier + space))

    taps = [(event, event.taken) for event in events if event.taken]
    chances = [
        event
        for event in events
        if event.in_view
        and any(len(shown.insert) - shown.delete > 1 and is_right(shown, event) for shown in event.shown)
    ]
    seconds = 0 if copy.interrupted else (events[-1].time - events[0].time) / 1000
    return CopyCounts(
        characters=len(typed),
        timed_characters=max(0, len(typed) - _growth(events[0])) if seconds else 0,
        seconds=seconds,
        keystrokes=len(events),
        backspaces=sum(event.kind == "backspace" for event in events),
        word_taps=sum(taken.kind == "word" for _, taken in taps),
        part_taps=sum(taken.kind != "word" for _, taken in taps),
        wrong_taps=sum(not is_right(taken, event) for event, taken in taps),
        entered=sum(max(0, _growth(event)) for event in events),
        entered_by_taps=sum(max(0, _growth(event)) for event, _ in taps),
        deleted=sum(max(0, -_growth(event)) for event in events),
        errors=Levenshtein.distance(target, typed),
        compared=max(len(target), len(typed)),
        chances=len(chances),
        chances_taken=sum(bool(event.taken and is_right(event.taken, event)) for event in chances),
    )


def _growth(event: Event) -> int:
    return len(unicodedata.normalize("NFC", event.inserted)) - len(unicodedata.normalize("NFC", event.removed))


def _goes_on(written: str, ends_word: bool, due: str) -> bool:
    """Punctuation around the word is not for a suggestion to write."""
    written, due = _OPENING.sub("", written), _OPENING.sub("", due)
    return due.startswith(written) and (not ends_word or bool(_CLOSING.fullmatch(due, len(written))))
