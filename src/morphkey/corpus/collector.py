"""Where a reader puts what it finds in one file."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding
from morphkey.corpus.content import Language
from morphkey.corpus.corpus import Affix, Corpus, FileReport, Offer, OfferKind, Passage, Role
from morphkey.corpus.options import ReadOptions
from morphkey.text.breaks import has_word_break, split_at_spaces
from morphkey.text.orthography import SHAPERS
from morphkey.text.segmentation import Cuts

Purpose = Literal["text", "gold", "affixes", "never"]

_LISTED_FINDINGS = 5
_LISTED_CHOICES, _LISTED_OFFERS = 30, 200
# Ligatures and Arabic letter shapes, which typesetting leaves in text and no keyboard types.
_PRESENTATION_FORMS = re.compile("[Ĳĳ\u01c4-\u01cc\u01f1-\u01f3\ufb00-\ufdef\ufe70-\ufefc]+")


class Collector:
    def __init__(self, source: str, purpose: Purpose, options: ReadOptions, place: Path | None = None) -> None:
        self.source, self.purpose, self.options, self.place = source, purpose, options, place
        self._file = source if place else ""
        self.corpus, self.report = Corpus(), FileReport(source)
        self.offered: dict[str, None] = {}
        """The names in this file that an option could pick."""
        self.container = ""
        """The kind of document that the text came in, where that is not all of its format."""
        self.language = Language()
        self.waiting: list[Callable[[], None]] = []
        """The rest of the reading, which has a choice to make once the job's other files have shown the language."""
        self._findings: dict[str, list[Finding]] = {}

    def choose(self, step: Callable[[], None], has_choice: bool = True) -> None:
        """Run a step that may ask `language`: at once if it has no choice to make, and no step waits before it."""
        if self.waiting or has_choice:
            self.waiting.append(step)
        else:
            step()

    def go_on(self) -> None:
        """Run the steps that wait. Any that they leave come next, so the text keeps its order."""
        while self.waiting:
            (step, *later), self.waiting = self.waiting, []
            step()
            self.waiting += later

    def offer(self, kind: OfferKind, name: str, texts: Sequence[str], use: str = "") -> None:
        """Note a column, tier, sheet or writing system. Tables that share a column's name offer it once."""
        offers = self.report.offers
        place = next((place for place, each in enumerate(offers) if each[:2] == (kind, name)), len(offers))
        if place < _LISTED_OFFERS and not (offers[place:] and offers[place].use):
            offers[place : place + 1] = [Offer(kind, name, excerpt(" · ".join(dict.fromkeys(texts[:20]))), use)]

    def passage(self, text: str, line: int, analyses: Iterable[Cuts] = (), unanalysed: Iterable[int] = ()) -> Passage:
        return Passage(text, self.source, line, tuple(dict.fromkeys(analyses)), tuple(unanalysed))

    def add_sentence(self, text: str, line: int) -> None:
        if text := tidy(text):
            self.corpus.sentences.append(Passage(text, self.source, line))

    def add_lines(self, passages: list[Passage]) -> None:
        """Add what may be a word list or running text. In a list, hardly an entry has several words."""
        listed = sum(has_word_break(passage.text) for passage in passages) < 0.1 * len(passages)
        (self.corpus.entries if listed else self.corpus.sentences).extend(passages)

    def add_affix(self, form: str, role: Role) -> None:
        self.corpus.affixes.append(Affix(form, role))

    def note(self, kind: str, problem: str, remedy: str, line: int | None, changes: Sequence[Change] = ()) -> None:
        """Report a fault that reading goes on after. The first few of a kind are listed, and the rest counted."""
        found = self._findings.setdefault(kind, [])
        if len(found) == _LISTED_FINDINGS:
            found[-1] = found[-1]._replace(times=max(found[-1].times, _LISTED_FINDINGS) + 1)
        elif (finding := Finding(kind, problem, remedy, self.source, line, changes=tuple(changes))) not in found:
            found.append(finding)

    def note_once(self, kind: str, problem: str, remedy: str, line: int | None) -> None:
        """Report a fault of the whole file: its first place, and how often it was met."""
        first = self._findings.get(kind, [Finding(kind, problem, remedy, self.source, line, 0)])[0]
        self._findings[kind] = [first._replace(times=first.times + 1)]

    def skip(self, reason: str, remedy: str, line: int, changes: Sequence[Change] = ()) -> None:
        self.report.skipped_lines += 1
        self.note("skipped", f"Skipped: {reason}", remedy, line, changes)

    def error(self, problem: str, remedy: str, line: int | None = None, changes: Sequence[Change] = ()) -> InputError:
        return InputError(problem, remedy, self.source, line, changes)

    def choices(self, setting: str, samples: Mapping[str, str]) -> list[Change]:
        """The values that a reading option could have for this file, each with a little of what it would read."""
        return [Change(setting, name, excerpt(samples[name]), self._file) for name in list(samples)[:_LISTED_CHOICES]]

    def picked(self, found: Collection[str], wanted: Sequence[str]) -> list[str]:
        """Those of the names found that the user asked for, in any case and with or without a marker's backslash."""
        self.offered.update(dict.fromkeys(found))
        keys = set(map(name_key, wanted))
        return [name for name in found if name_key(name) in keys]

    def finish(self) -> None:
        report, corpus = self.report, self.corpus
        report.sentences, report.entries = len(corpus.sentences), len(corpus.entries)
        report.affixes = len(corpus.affixes)
        report.format = ": ".join(filter(None, (self.container, report.format)))
        report.findings = [finding for found in self._findings.values() for finding in found]


def tidy(text: str) -> str:
    """Passages have one plain space between tokens, and plain letters in place of ligatures."""
    if text.isascii():
        return " ".join(text.split())
    if not unicodedata.is_normalized("NFKC", text):
        text = _PRESENTATION_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(split_at_spaces(text))


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lstrip("\\").casefold()


def excerpt(text: str) -> str:
    """Users' text, short and printable enough for a message."""
    shown = "".join(char if char.isprintable() or char in SHAPERS else "\ufffd" for char in text[:60])
    return shown + "…" * (len(text) > 60)


def quoted(text: str) -> str:
    return f"“{excerpt(text)}”"
