"""The logs that the web page saves after a typing trial. docs/trials.md describes the format."""

import json
from typing import Any, NamedTuple, TypeVar, get_args

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn
from morphkey.corpus.document import Document, open_documents
from morphkey.corpus.sources import Sources
from morphkey.keyboard.suggestion import HowMany
from morphkey.text.orthography import Orthography, fold_look_alikes

FORMAT_VERSION = 1
MOST_BYTES = 50_000_000
LONGEST_TEXT = 10_000
LONGEST_SENTENCE = 200
LONGEST_TIME = 10**10
EVENT_KINDS = ("key", "tap", "backspace", "paste", "edit")
OFFERS = get_args(HowMany)

Value = TypeVar("Value")


class Shown(NamedTuple):
    delete: int
    insert: str
    kind: str


class Event(NamedTuple):
    """One change of the text."""

    time: int
    """Milliseconds since the sentence appeared."""
    kind: str
    before: str
    removed: str
    inserted: str
    shown: list[Shown]
    taken: Shown | None
    in_view: bool


class Copy(NamedTuple):
    """One person's typing of one sentence."""

    condition: str
    target: str
    typed: str
    interrupted: bool
    cut_short: bool
    events: list[Event]
    run: str


class TrialLog(NamedTuple):
    source: str
    trial: str
    run: str
    participant: int
    conditions: list[str]
    order: list[str]
    ratings: dict[str, int]
    copies: list[Copy]
    """Without the practice."""
    orthography: Orthography
    familiar: list[str]
    """The conditions whose models seem to have been built from the sentences."""
    changed_page: bool
    offers: dict[str, str]
    """Many or few, for the conditions that were given one or the other."""
    started: str
    """In ISO 8601, or empty if the log does not say."""
    begun: list[str]
    """The sentences that were left half typed."""

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.copies) + len(self.ratings), len(self.begun)

    @property
    def is_finished(self) -> bool:
        return len(self.ratings) == len(self.order)


def read_logs(sources: Sources) -> list[TrialLog]:
    """One log for each run of one trial, by participant. Of a run that was saved twice, the fuller log counts."""
    documents = [each for each in open_documents(sources) if not each.in_folder or each.suffix == ".json"]
    if not documents:
        raise InputError("There are no logs to read.", "Name the .json files that the page saved, or their folder.")
    runs: dict[str, TrialLog] = {}
    documents.reverse()
    while documents:
        log = _read_log(documents.pop())
        first = next(iter(runs.values()), log)
        if (log.trial, log.conditions) != (first.trial, first.conditions):
            problem = f"This log is of another trial than {first.source}: the models or the sentences differ."
            raise InputError(problem, "Give the logs of one page at a time.", log.source)
        if earlier := runs.get(log.run):
            warn(Finding("same run", f"This is the same run as {earlier.source}, which counts once.", "", log.source))
        runs[log.run] = max(earlier or log, log, key=lambda each: each.progress)
    return sorted(runs.values(), key=lambda log: (log.participant, log.run))


def _read_log(document: Document) -> TrialLog:
    remedy = "Give the file as the page's “Save the log” wrote it."
    if len(document.data) > MOST_BYTES:
        raise InputError(f"This is over {MOST_BYTES // 10**6} MB, too large for a trial's log.", remedy, document.name)
    try:
        saved = json.loads(document.text)
        if saved["morphkey trial"] > FORMAT_VERSION:
            raise InputError("This log was saved by the page of a newer morphkey.", "Upgrade morphkey.", document.name)
        return _parse_log(saved, document.name)
    except json.JSONDecodeError as error:
        raise InputError(
            "This is not a trial's log, or it is cut short.", remedy, document.name, error.lineno
        ) from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("This is not a trial's log, or it is damaged.", remedy, document.name) from None


def _parse_log(saved: Any, source: str) -> TrialLog:
    conditions, order = [[_text(name) for name in _of(list, saved[key])] for key in ("conditions", "order")]
    ratings = [_number(rating, 1, 5) for rating in saved["ratings"]]
    run = _text(saved["run"])
    copies = [_parse_copy(each, run) for each in saved["sentences"] if not _of(bool, each["practice"])]
    offers = _of(dict, saved.get("offers", {}))
    if sorted(order) != sorted(set(conditions)) or any(copy.condition not in conditions for copy in copies):
        raise ValueError
    if any(name not in conditions or offer not in OFFERS for name, offer in offers.items()):
        raise ValueError
    return TrialLog(
        source=source,
        trial=_text(saved["trial"]),
        run=run,
        participant=_number(saved["participant"], 1, 9999),
        conditions=conditions,
        order=order,
        ratings=dict(zip(order, ratings, strict=False)),
        copies=copies,
        orthography=Orthography(dotless_i=_of(bool, saved["dotless_i"])),
        familiar=[name for name in conditions if name in _of(list, saved.get("familiar", []))],
        changed_page=_of(bool, saved.get("changed_page", False)),
        offers=offers,
        started=_text(saved.get("started", "")),
        begun=[_text(each["target"]) for each in _of(dict, saved.get("begun", {})).values()],
    )


def _parse_copy(saved: Any, run: str) -> Copy:
    events = list(map(_parse_event, saved["events"]))
    times = [event.time for event in events]
    if not events or times != sorted(times):
        raise ValueError
    if not 0 < len(fold_look_alikes(_text(saved["target"])).strip()) <= LONGEST_SENTENCE:
        raise ValueError
    interrupted, cut_short = _of(bool, saved["interrupted"]), _of(bool, saved.get("cut_short", False))
    return Copy(_text(saved["condition"]), saved["target"], _text(saved["typed"]), interrupted, cut_short, events, run)


def _parse_event(saved: Any) -> Event:
    shown = [
        Shown(_number(delete, 0, LONGEST_TEXT), _text(insert), _text(kind)) for delete, insert, kind in saved["shown"]
    ]
    kind, before, removed, inserted = (_text(saved[key]) for key in ("kind", "before", "removed", "inserted"))
    if kind not in EVENT_KINDS or any(each.kind not in ("word", "morph") for each in shown):
        raise ValueError
    taken = shown[_number(saved["slot"], 0, len(shown))] if kind == "tap" else None
    time, in_view = _number(saved["time"], 0, LONGEST_TIME), _of(bool, saved.get("in_view", True))
    return Event(time, kind, before, removed, inserted, shown, taken, in_view)


def _of(kind: type[Value], value: object) -> Value:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _text(value: object) -> str:
    if len(text := _of(str, value)) > LONGEST_TEXT:
        raise ValueError
    return text


def _number(value: object, least: int, most: int) -> int:
    if not least <= (number := _of(int, value)) <= most:
        raise ValueError
    return number
