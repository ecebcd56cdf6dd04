"""Labels that are only a name, before a message or on a line of its own. Little but their coming back shows them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

import regex

from morphkey.corpus.content import is_major
from morphkey.corpus.formats.messages import (
    Line,
    Message,
    are_phrases,
    bare_name,
    is_lone_word,
    looks_like_name,
    take_turns,
)
from morphkey.corpus.formats.times import TIME, count_up, find_time
from morphkey.text.sampling import share

_SAMPLE = 300
_BEFORE_COLON = regex.compile(r"(?P<name>[^:：\t]{1,50}?)(?: ?:\**(?:[ \t]|$)|[：፦] ?)")
_IN_ANGLES = regex.compile(r"<(?P<name>[^<>/]{1,50})>:?[ \t](?!.*</)")
_IN_BRACKETS = regex.compile(r"[\[【](?P<name>[^\[\]【】]{1,50})(?:\][ \t]|】)")
# Whatever ends in a number may stand before the name: a date alone, a turn's number, or a time of an unknown form.
_NUMBERED = r"(?=\W*\d|.{0,40}\d:\d\d).{0,48}\d(?:[^\p{L}:]{0,3}| #\S+) (?=[<\[]|\p{L})"
_PLAIN_LABELS = (_BEFORE_COLON, _IN_ANGLES, _IN_BRACKETS)
# Prose has dashes and parentheses too, so nearly every line must have such a label.
_BY_ANY_SIGN = regex.compile(r"\(?(?P<name>[^()<>:\t]{2,50}?)(?:\)| [-–—|·]| ?[>»]+) ")
_BEFORE_VERB = regex.compile(r"(?:\p{Lu}\S* ){1,4}(?P<verb>\p{Ll}+(?: \p{Ll}+){0,2})(?=:| \d)")
_AFTER_TIME = regex.compile(rf"\W*{TIME}\W* (?=\p{{Lu}})")
_LABELS = (*(regex.compile(_NUMBERED + label.pattern) for label in _PLAIN_LABELS), *_PLAIN_LABELS, _BY_ANY_SIGN)
# Some languages write a long vowel with a colon.
_COLON_AS_LETTER = regex.compile(r"[\p{L}\p{M}]:\p{L}")
_FULL_NAME = regex.compile(r"\p{Lu}\S+(?: \p{Lu}\S+)+")
_GRAMMAR_TAG = regex.compile(r"\d\p{L}")
_QUOTATION_MARKS = tuple('"“„«‘')


def split_label(text: str, label: regex.Pattern[str] = _BEFORE_COLON) -> tuple[str, str] | None:
    """The name that begins a line, and the rest."""
    found = label.match(text)
    name = bare_name(found["name"]) if found else ""
    if not found or not looks_like_name(name) or _GRAMMAR_TAG.match(name):
        return None
    return name, text[found.end() :]


def read_named(lines: Sequence[Line], is_speech: bool = False) -> list[Message] | None:
    """Lines such as `Name: message`. In what `is_speech`, and so no dictionary, a name need not come back."""
    sample = [text for _, text in lines[:_SAMPLE]]
    fitted = {label: [found for text in sample if (found := split_label(text, label))] for label in _LABELS}
    label = max(fitted, key=lambda each: len(fitted[each]))
    if label is _BY_ANY_SIGN and len(fitted[label]) < 0.6 * len(sample):
        label = max(_LABELS[:-1], key=lambda each: len(fitted[each]))
    # Nothing but a nickname stands between angle brackets, so that need not come back either.
    is_sure = (is_speech and label is not _BY_ANY_SIGN) or label is _IN_ANGLES
    return _without_names(lines, label) if fitted[label] and _are_speakers(fitted[label], sample, is_sure) else None


def _are_speakers(labelled: Sequence[tuple[str, str]], sample: Sequence[str], is_sure: bool) -> bool:
    names, texts = [name for name, _ in labelled], [text for _, text in labelled]
    is_table = share(texts, lambda text: "\t" in text) > 0.5
    # A story has a verb of saying before a quotation.
    is_story = share(texts, lambda text: text.startswith(_QUOTATION_MARKS)) > 0.5
    is_paradigm = share(texts, is_lone_word) > 0.9
    if is_table or is_story or is_paradigm:
        return False
    labelled_share = len(labelled) / len(sample)
    # Where lines without a name are numbered too, they are verses, of which some tell who spoke.
    if share(sample, lambda text: text[0].isdecimal()) > 1.5 * labelled_share:
        return False
    if share(sample, _COLON_AS_LETTER.search) > 0.2:
        is_word = share(names, lambda name: any(f" {name.lower()}:" in text for text in sample)) > 0.3
        if is_word or labelled_share < 0.45:
            return False
    # In a few lines no name may come back, but a headword is seldom two words with capitals.
    has_full_name = len(sample) <= 4 and len(names) > 1 and any(map(_FULL_NAME.fullmatch, names))
    if (labelled_share > 0.6 and is_sure) or (labelled_share >= 0.5 and has_full_name):
        return True
    said = [*texts, *(text for text in sample if not text.startswith(tuple(names)))]
    # The longer the messages are, the fewer lines have a label, and the more the names must show.
    has_several = sum(count > 1 for count in Counter(names).values()) > 1
    opens_file = any(names[0] in text for text in sample[:2])
    enough = 0.15 if has_several and opens_file else 0.3 if has_several or opens_file else 0.6
    return labelled_share > enough and take_turns(names) and (labelled_share > 0.6 or not are_phrases(names, said))


def _without_names(lines: Sequence[Line], label: regex.Pattern[str]) -> list[Message]:
    labelled = [split_label(text, label) for _, text in lines]
    counts = Counter(found[0] for found in labelled if found)
    has_small_names = any(name.islower() and count > 1 for name, count in counts.items())
    messages = []
    for (number, text), found in zip(lines, labelled, strict=True):
        # Among names with capitals, a few small words before a colon are the start of a sentence.
        if found and (has_small_names or not found[0].islower() or " " not in found[0]):
            messages.append(Message(number, (found[0],), found[1]))
        else:
            messages.append(Message(number, (), text))
    return messages


def without_verb(lines: Sequence[Line]) -> Sequence[Line]:
    """`Ana says:` and `Ana wrote at 21:10:` are an app's. A story has its verb of saying in its own language."""
    verbs = Counter(found["verb"] for _, text in lines[:_SAMPLE] if (found := _BEFORE_VERB.match(text)))
    verb, uses = max(verbs.items(), key=lambda pair: pair[1], default=("", 0))
    if uses < max(2, 0.2 * len(lines[:_SAMPLE])) or not is_major(verb):
        return lines
    label = regex.compile(rf"^(.{{1,50}}?) {verb}(?=:| \d)")
    return [(number, label.sub(r"\1", text)) for number, text in lines]


def read_unmarked(lines: Sequence[Line]) -> list[Message] | None:
    """Lines such as `[21:10] Ana message`. Few sentences begin with the same few words, line after line."""
    words_in: dict[int, list[str]] = {}
    if count_up([timed for _, text in lines[:_SAMPLE] if (timed := find_time(text))]):
        return None
    for number, text in lines:
        if (timed := find_time(text)) and not timed.is_decimal and (found := _AFTER_TIME.match(timed.shape)):
            words_in[number] = timed.shape[found.end() :].split(" ")
    firsts = [words[0] for words in words_in.values()]
    if len(firsts) < 0.3 * len(lines) or len(set(firsts)) > min(len(firsts) / 2, 2 + len(firsts) / 10):
        return None
    # A name goes on for as long as its messages all begin alike, in capitals.
    names: dict[str, list[str]] = {}
    for words in words_in.values():
        pairs = zip(names.get(words[0], words[:3]), words[:-1], strict=False)
        names[words[0]] = [word for word, _ in takewhile(lambda pair: pair[0] == pair[1] != pair[0].lower(), pairs)]
    messages = []
    for number, text in lines:
        name = names[words_in[number][0]] if number in words_in else []
        rest = " ".join(words_in[number][len(name) :]) if name else text
        messages.append(Message(number, (" ".join(name),) if name else (), rest))
    return messages if take_turns(firsts) else None


def read_fields(lines: Sequence[Line]) -> list[Message] | None:
    """Messages under a block of fields, such as `From: Ana` and `Sent: 12 March, 21:10`."""
    fields = [found for _, text in lines[:_SAMPLE] if (found := split_label(text))]
    counts = Counter(key for key, _ in fields)
    times = Counter(key for key, value in fields if _is_time(value))
    blocks = max((count for key, count in times.items() if count > 0.9 * counts[key]), default=0)
    if blocks < max(2, 0.05 * len(lines[:_SAMPLE])):
        return None
    keys = [key for key, count in counts.items() if count >= max(2, blocks / 2)]
    naming = (key for key in keys if share([value for each, value in fields if each == key], looks_like_name) > 0.8)
    if not (sender_key := next((key for key in naming if key not in times), None)):
        return None
    messages = []
    for number, text in lines:
        key, value = split_label(text) or ("", "")
        senders = (bare_name(value.partition(" (")[0]),) if key == sender_key else ()
        messages.append(Message(number, senders, "" if key in keys else text))
    return messages if any(message.text for message in messages) else None


def read_name_lines(lines: Sequence[Line]) -> list[Message] | None:
    """Names on lines of their own, as a copy from an app's window has them. Times may have their own lines too."""
    sample = [text for _, text in lines[:_SAMPLE]]
    for side in (-1, 1):
        if _are_names_beside_times(sample, side):
            texts = [text for _, text in lines]
            names = set(filter(looks_like_name, _beside_times(texts, side)))
            return _without_name_lines(lines, _not_answers(names, texts))
    if _are_headings(sample):
        counts = Counter(text for _, text in lines if looks_like_name(text))
        names = {name for name, count in counts.items() if count > 1}
        return _without_name_lines(lines, _not_answers(names, [text for _, text in lines]))
    return None


def _is_time(text: str) -> bool:
    return bool((timed := find_time(text)) and timed.stands_alone)


def _beside_times(texts: Sequence[str], side: int) -> list[str]:
    places = [place + side for place, text in enumerate(texts) if _is_time(text)]
    # If a time ends each message, the first name follows none.
    if places and places[-1] == len(texts):
        places = [0, *places[:-1]]
    return [texts[place] for place in places if place >= 0]


def _are_names_beside_times(sample: Sequence[str], side: int) -> bool:
    beside = _beside_times(sample, side)
    names = list(filter(looks_like_name, beside))
    has_messages = len(sample) - len(beside) - len(names) >= 0.8 * len(names)
    if len(names) < max(2, 0.4 * len(beside), 0.05 * len(sample)) or not has_messages:
        return False
    return take_turns(names) or len(names) == len(beside) <= 4


def _are_headings(sample: Sequence[str]) -> bool:
    """With no times, two names or more must open the file and take turns over lines that are mostly sentences."""
    counts = Counter(filter(looks_like_name, sample))
    people = _not_answers({name for name, count in counts.items() if count > 1}, sample)
    names = [text for text in sample if text in people]
    others = [text for text in sample if text not in people]
    ends_in_refrain = len(sample) < _SAMPLE and sample[-1] in people
    if len(people) < 2 or people.isdisjoint(sample[:2]) or ends_in_refrain:
        return False
    # In a list of short lines, some come twice by chance. But they stand anywhere, and are like the rest.
    have_messages = share([after for text, after in pairwise(sample) if text in people], people.__contains__) < 0.1
    are_apart = share(others, lambda text: " " in text and not text.istitle()) > 0.5
    is_usual = len(names) > 0.2 * len(sample)
    return is_usual and have_messages and are_apart and take_turns(names) and not are_phrases(names, others)


def _not_answers(names: set[str], texts: Sequence[str]) -> set[str]:
    """A short answer looks like a name. But it stands under a name that is commoner, and has no message under it."""
    spoken = [text for text in texts if not _is_time(text)]
    counts = Counter(spoken)
    answering = Counter(
        text
        for before, text, after in zip(spoken, spoken[1:], [*spoken[2:], None], strict=False)
        if before in names and before != text and (after is None or after in names)
    )
    return {name for name in names if answering[name] <= counts[name] / 2}


def _without_name_lines(lines: Sequence[Line], names: set[str]) -> list[Message]:
    messages = []
    for index, (number, text) in enumerate(lines):
        if text in names:
            messages.append(Message(number, (bare_name(text),), ""))
            continue
        # Away from a name, a few words with a clock time in them are a message.
        is_beside_name = any(other in names for _, other in lines[max(0, index - 1) : index + 2])
        timed = find_time(text)
        is_label = timed and timed.stands_alone and (is_beside_name or timed.has_date or len(timed.shape) <= 3)
        messages.append(Message(number, (), "" if is_label else text))
    return messages
