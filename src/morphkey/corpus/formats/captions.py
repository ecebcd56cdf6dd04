"""SubRip, WebVTT and SubViewer files: what is said in each cue, once."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from morphkey.corpus.collector import tidy
from morphkey.corpus.formats.messages import Line, Message, bare_name
from morphkey.corpus.formats.speakers import read_named, split_label
from morphkey.text.sampling import share

_SAMPLE = 300
_TIMES = re.compile(r"[\d:]{4,9}[,.]\d{1,3}(?: ?--> ?\d|,[\d:]{5,8}\.\d{3}$)")
_OTHER_BLOCK = re.compile(r"NOTE(?: |$)|STYLE$|REGION$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)? ([^<>]+)>")
_MARKUP = re.compile(r"<rt>[^<>]*|<[^<>]*>|\{\\[^{}]*\}")
_NEW_SPEAKER = re.compile(r"^(?:>>+ ?|[-–] )")
_SOUND = re.compile(r"\[[^\[\]]*\]")


def are_captions(lines: Sequence[Line]) -> bool:
    sample = [text for _, text in lines[:_SAMPLE]]
    cue_share = share(sample, _TIMES.match)
    return cue_share > 0.15 or (cue_share > 0 and sample[0].startswith("WEBVTT"))


def read_captions(lines: Sequence[Line]) -> list[Message]:
    cues = [[message for line in cue if (message := _spoken(*line)).text or message.senders] for cue in _cues(lines)]
    messages = _once(list(filter(None, cues)))
    texts = [(message.line, message.text) for message in messages]
    has_voices = any(message.senders for message in messages)
    if not has_voices and (named := read_named(texts, is_speech=True)):
        return named
    return list(map(_without_capital_label, messages))


def _cues(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines of text under each line of times. Empty lines are gone, but the lines' numbers show where they were."""
    cue: list[Line] = []
    is_in_cue = False
    for index, (number, text) in enumerate(lines):
        begins_block = index == 0 or lines[index - 1][0] < number - 1
        next_number, next_text = lines[index + 1] if index + 1 < len(lines) else (0, "")
        is_identifier = _TIMES.match(next_text) and (text.isdecimal() or (begins_block and next_number == number + 1))
        if _TIMES.match(text):
            yield cue
            cue, is_in_cue = [], True
        elif text.startswith("WEBVTT") or (begins_block and _OTHER_BLOCK.match(text)):
            is_in_cue = False
        elif is_in_cue and not is_identifier:
            cue.append((number, text))
    yield cue


def _spoken(number: int, text: str) -> Message:
    voices = tuple(bare_name(tidy(html.unescape(name))) for name in _VOICE.findall(text))
    spoken = _NEW_SPEAKER.sub("", tidy(html.unescape(_MARKUP.sub("", _VOICE.sub(" ", text)))))
    return Message(number, voices, "" if _SOUND.fullmatch(spoken) else spoken)


def _once(cues: Sequence[list[Message]]) -> list[Message]:
    """Rolling captions show a line again in the next cue, as it was or grown longer."""
    overlaps = [_overlap(before, cue) for before, cue in pairwise(cues)]
    if sum(map(bool, overlaps)) < max(2, 0.4 * len(overlaps)):
        return [message for cue in cues for message in cue]
    messages = list(cues[0])
    for cue, overlap in zip(cues[1:], overlaps, strict=True):
        if overlap:
            messages[-1] = messages[-1]._replace(text=cue[overlap - 1].text)
        messages += cue[overlap:]
    return messages


def _overlap(before: Sequence[Message], cue: Sequence[Message]) -> int:
    """How many lines at the start of a cue are the last lines of the cue before it."""
    for size in range(min(len(before), len(cue), 4), 0, -1):
        shown, showing = ("".join(f"{each.text} " for each in part) for part in (before[-size:], cue[:size]))
        if showing.startswith(shown):
            return size
    return 0


def _without_capital_label(message: Message) -> Message:
    """Subtitles name a speaker here and there, in capitals."""
    label = split_label(message.text)
    if label and label[0].isupper() and len(label[0]) > 1 and not label[1].isupper():
        return Message(message.line, (*message.senders, label[0]), label[1])
    return message
