"""What can be counted in one person's copy of one sentence. The counts add up over sentences."""

import unicodedata
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from morphkey.text.orthography import Orthography
from morphkey.trial.log import Copy, Event, Shown

_TOKEN = regex.compile(r"\S+")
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


def count_copy(copy: Copy, orthography: Orthography) -> CopyCounts:
    """Texts are compared in normal spelling, so that capitals and look-alikes are not errors."""
    target, typed = (" ".join(orthography.normalise(text).split()) for text in (copy.target, copy.typed))
    events, tokens = copy.events, list(_TOKEN.finditer(target))

    def is_right(shown: Shown, event: Event) -> bool:
        text = event.before[: len(event.before) - shown.delete] + shown.insert
        return _goes_on(orthography.normalise(text).rstrip(), shown.kind == "word", tokens)

    taps = [(event, event.taken) for event in events if event.taken]
    chances = [
        event
        for event in events
        if any(len(shown.insert) - shown.delete > 1 and is_right(shown, event) for shown in event.shown)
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


def _goes_on(text: str, ends_word: bool, tokens: list[regex.Match[str]]) -> bool:
    """Whether the last word agrees with the sentence's nearest one, so that an earlier slip does not count."""
    written = text.rpartition(" ")[2]
    start = len(text) - len(written)
    meant = min(tokens, key=lambda token: abs(token.start() - start))[0]
    return meant.startswith(written) and (not ends_word or bool(_CLOSING.fullmatch(meant, len(written))))
