"""The logs that the web page saves after a typing trial. docs/trials.md describes the format."""

import json
from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import Meta, Struct, ValidationError, convert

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
OFFERS = get_args(HowMany)

_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Shown(NamedTuple):
    delete: Annotated[int, Meta(ge=0, le=LONGEST_TEXT)]
    insert: _Text
    kind: Literal["word", "morph"]


class Event(Struct, frozen=True):
    """One change of the text."""

    time: Annotated[int, Meta(ge=0, le=10**10)]
    """Milliseconds since the sentence appeared."""
    kind: Literal["key", "tap", "backspace", "paste", "edit"]
    before: _Text
    removed: _Text
    inserted: _Text
    shown: list[Shown]
    slot: int = -1
    in_view: bool = True

    def __post_init__(self) -> None:
        if self.kind == "tap" and self.slot not in range(len(self.shown)):
            raise ValueError("A tap is on no suggestion")

    @property
    def taken(self) -> Shown | None:
        return self.shown[self.slot] if self.kind == "tap" else None


class Copy(Struct, frozen=True):
    """One person's typing of one sentence."""

    condition: _Text
    target: _Text
    typed: _Text
    interrupted: bool
    events: list[Event]
    run: str
    cut_short: bool = False

    def __post_init__(self) -> None:
        times = [event.time for event in self.events]
        if not times or times != sorted(times):
            raise ValueError("The events are missing or out of order")
        if not 0 < len(fold_look_alikes(self.target).strip()) <= LONGEST_SENTENCE:
            raise ValueError("The sentence is empty or too long")


class _Begun(Struct):
    target: _Text


class _Saved(Struct):
    """What has a default is missing from the first release's logs."""

    trial: _Text
    run: _Text
    participant: Annotated[int, Meta(ge=1, le=9999)]
    conditions: list[_Text]
    order: list[_Text]
    ratings: list[Annotated[int, Meta(ge=1, le=5)]]
    sentences: list[dict[str, Any]]
    dotless_i: bool
    familiar: list[str] = []
    changed_page: bool = False
    offers: dict[str, HowMany] = {}
    started: _Text = ""
    begun: dict[str, _Begun] = {}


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
    offers: dict[str, HowMany]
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
        return _as_log(convert(saved, _Saved), document.name)
    except json.JSONDecodeError as error:
        raise InputError(
            "This is not a trial's log, or it is cut short.", remedy, document.name, error.lineno
        ) from None
    except ValidationError as error:
        raise InputError(f"This log is damaged. {error}.", remedy, document.name) from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("This is not a trial's log, or it is damaged.", remedy, document.name) from None


def _as_log(saved: _Saved, source: str) -> TrialLog:
    copies = [convert(each | {"run": saved.run}, Copy) for each in saved.sentences if not each["practice"]]
    named = {*saved.offers, *(copy.condition for copy in copies)}
    if sorted(saved.order) != sorted(set(saved.conditions)) or not named.issubset(saved.conditions):
        raise ValidationError("Its conditions do not agree")
    return TrialLog(
        source=source,
        trial=saved.trial,
        run=saved.run,
        participant=saved.participant,
        conditions=saved.conditions,
        order=saved.order,
        ratings=dict(zip(saved.order, saved.ratings, strict=False)),
        copies=copies,
        orthography=Orthography(dotless_i=saved.dotless_i),
        familiar=[name for name in saved.conditions if name in saved.familiar],
        changed_page=saved.changed_page,
        offers=saved.offers,
        started=saved.started,
        begun=[each.target for each in saved.begun.values()],
    )
