"""What the columns of a table hold, going by their names or else by their cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from morphkey.base.errors import InputError
from morphkey.corpus.analyses import has_arrow, is_analysis_of
from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.formats.column_names import MESSAGE_NAMES, SENDER_NAMES, SPEAKER_NAMES, header_key, preference
from morphkey.corpus.formats.column_names import column_kind as column_kind
from morphkey.corpus.formats.column_names import is_header as is_header
from morphkey.corpus.formats.counts import are_labels, are_like_counts, is_count
from morphkey.corpus.formats.labels import add_senders
from morphkey.corpus.formats.lines import TRANSDUCER_TAGS
from morphkey.corpus.formats.messages import Message, bare_name, looks_like_name, take_turns
from morphkey.corpus.formats.seeds import named_role
from morphkey.corpus.formats.times import find_time
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import has_letters, marked_role
from morphkey.text.sampling import share, spread

HEADER_WITHIN = 10
"""How many rows may hold a header."""

_COUNT_NAME = re.compile("freq|fréq|frec|count(?!r)|occur|total|million", re.I)
_LABEL = re.compile(
    r"(?:\S{1,12} )?\S*[0-9][0-9][a-z]?|.{0,24}[\W_][0-9]+[a-z]?|[A-Za-z]?[0-9]+[a-z]?|\W*[0-9][\W0-9]*"
)
_GLOSS_NAMES = ("gloss", "glosses", "glosa", "glose")
_PARTED = re.compile("[ -]")
_SAMPLED_ROWS = 500
_MORPH_MARKS = re.compile(r">| @@|[^\W\d]:\S|_[A-Z]\b| \+\w")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Columns:
    text: list[int]
    analyses: list[int]
    count: int | None
    role: int | None
    language: int | None
    judgement: int | None
    tags: int | None
    """The column of a morphological analyser's tags."""
    exact: bool
    """Whether the analyses are expected to spell the text."""
    glosses: int | None = None


def find_columns(header: Sequence[str], rows: Sequence[Row], collector: Collector) -> Columns:
    table = _Table(header, rows, collector)
    texts = table.named_texts()
    is_guessed = not texts
    candidates = table.candidates(has_text=bool(texts))
    texts = texts or table.guessed_text(candidates)
    analyses = table.analyses(texts, candidates)
    rivals = [column for column in candidates if column not in (*texts, *analyses)]
    if is_guessed and rivals and not analyses and not table.is_list_with_notes(texts[0]):
        raise table.ambiguous("More than one column could hold the text.", [*texts, *rivals])
    table.report_senders(texts[0])
    count = table.count(texts[0])
    used = [table.names[column] for column in table.filled if column in (*texts, *analyses, count)]
    if max(1, len(used)) < len(table.filled):
        collector.report.choices.append(f"column {', '.join(used)}")
    return Columns(
        text=texts,
        analyses=analyses,
        count=count,
        role=table.role,
        language=_first(table.named("language")),
        judgement=_first(table.named("judgement")),
        tags=table.tags,
        exact=not any(header_key(table.names[column]) in ("analyzedword", "analysedword") for column in analyses),
        glosses=_first(column for column in table.filled if header_key(table.names[column]) in _GLOSS_NAMES),
    )


class _Table:
    """What a sample of the rows shows of each column. Columns are known by their places, counted from 0."""

    def __init__(self, header: Sequence[str], rows: Sequence[Row], collector: Collector) -> None:
        self.has_header, self.rows, self.collector = bool(header), rows, collector
        # A table that begins with one cell may have more in very few rows.
        self.sample = spread(rows, _SAMPLED_ROWS) if len(rows[0].cells) > 1 else rows
        places = range(min(MAX_COLUMNS, max(len(header), *(len(row.cells) for row in self.sample))))
        self.names = [Row(0, list(header)).cell(column) or str(column + 1) for column in places]
        self.kinds = list(map(column_kind, self.names))
        self.cells = [[cell for row in self.sample if (cell := row.cell(column))] for column in places]
        self.filled = [column for column in places if self.cells[column]]
        self.numeric = [column for column in self.filled if self._share(column, is_count) > 0.6]
        worded = [each for each in self.filled if each not in self.numeric and self._share(each, has_letters) > 0.5]
        self.tags = _first(column for column in worded if _holds_tags(self.sample, column, worded))
        self.worded = [column for column in worded if column != self.tags]
        self.role = _first(each for each in self.worded[1:] + self.named("role") if self._share(each, named_role) > 0.5)

    def named(self, kind: str) -> list[int]:
        """The columns whose names are of this kind, the preferred first."""
        found = (column for column in self.filled if self.kinds[column] == kind)
        return sorted(found, key=lambda column: preference(self.names[column]))

    def named_texts(self) -> list[int]:
        """Those that the user picked, or else that the header names."""
        texts = self.named("text")
        seeds = self.named("seed") if self.collector.purpose == "affixes" or self.role is not None or not texts else []
        if self._keyed(SENDER_NAMES | SPEAKER_NAMES):
            texts += self._keyed(MESSAGE_NAMES)
        return (
            self._picked(self.collector.options.tiers) or seeds or [each for each in texts if each in self.worded][:1]
        )

    def candidates(self, has_text: bool) -> list[int]:
        """The columns of words whose names say nothing. Those of labels no longer count as words."""
        unnamed = [column for column in self.worded if self.kinds[column] is None and column != self.role]
        labels = list(filter(self._holds_labels, unnamed)) if has_text or len(unnamed) > 1 else []
        self.worded = [column for column in self.worded if column not in labels]
        return [column for column in unnamed if column not in labels] or unnamed[-1:]

    def guessed_text(self, candidates: list[int]) -> list[int]:
        # Analyses may stand before their words.
        unmarked = [column for column in candidates if self._share(column, has_arrow) < 0.2]
        is_reversed = unmarked and _analyses(self.sample, unmarked[0], candidates[0])
        if texts := (unmarked if is_reversed else candidates) or self.named("analysis"):
            return texts[:1]
        raise self.ambiguous("No column is named as the text.", self.filled)

    def analyses(self, texts: list[int], candidates: list[int]) -> list[int]:
        def holds_analyses(column: int) -> bool:
            may_hold_them = self.kinds[column] in (None, "seed", "text") and column in self.worded
            return self.kinds[column] == "analysis" or (may_hold_them and _analyses(self.sample, texts[0], column))

        others = (column for column in range(len(self.names)) if column not in (*texts, self.tags))
        found = self._picked(self.collector.options.morph_tiers) or list(filter(holds_analyses, others))
        if self.has_header:
            return found
        if not found and self.collector.purpose == "gold":
            found = [column for column in candidates[1:] if self._share(column, _PARTED.search) > 0.2][:1]
        if found:
            # Alternatives may be too rare to be in the sample.
            widest = min(MAX_COLUMNS, max(len(row.cells) for row in self.rows))
            found += [column for column in range(max(texts[0], *found) + 1, widest) if column not in self.filled]
        return found

    def count(self, text: int) -> int | None:
        """Numbers beside sentences say where they are from, and those after an analyser's tags are its weights."""
        is_listed = self._share(text, lambda cell: " " in cell) < 0.5
        named = [column for column in self.named("count") if is_listed or _COUNT_NAME.search(self.names[column])]
        unnamed = (
            column
            for column in sorted(self.numeric, key=lambda column: column < text)
            if is_listed
            and self.kinds[column] is None
            and (self.tags is None or self._share(column, str.isdecimal) >= 0.5)
            and self._holds_counts(column, before_text=column < text)
        )
        return _first(named or unnamed)

    def is_list_with_notes(self, text: int) -> bool:
        """Affixes have glosses beside them. Keyman's lists have a word, perhaps its count, and a comment."""
        is_keyman = not self.has_header and text == 0 and 1 not in self.worded and not _names_books(self.cells[text])
        return is_keyman or self.collector.purpose == "affixes" or self._share(text, marked_role) > 0.3

    def report_senders(self, text: int) -> None:
        """A sheet of messages or a transcript says who wrote each row. In any language, a chat has times as well."""
        has_times = any(self._share(column, _is_time) > 0.8 for column in self.filled)
        holds_messages = text in self._keyed(MESSAGE_NAMES)
        if not holds_messages and self._share(text, lambda cell: " " in cell) < 0.3:
            return
        senders = self._keyed(SENDER_NAMES)
        columns = senders or self._keyed(SPEAKER_NAMES)
        if has_times and not columns:
            columns = [column for column in self.worded if self.kinds[column] is None and self._holds_people(column)]
        columns = [column for column in columns if column != text]
        names = (Message(row.line, (bare_name(row.cell(column)),), "") for row in self.rows for column in columns)
        add_senders(names, self.collector)
        # A story has an author too.
        is_sent = any(header_key(self.names[column]) != "author" for column in senders)
        if columns and (has_times or holds_messages or is_sent):
            self.collector.report.is_chat = True

    def ambiguous(self, problem: str, columns: Sequence[int]) -> InputError:
        changes = self.collector.choices("tiers", {self.names[column]: self.cells[column][0] for column in columns})
        return self.collector.error(problem, "Pick the one in the language.", changes=changes)

    def _share(self, column: int, holds: Callable[[str], object]) -> float:
        return share(self.cells[column], holds)

    def _keyed(self, keys: set[str]) -> list[int]:
        return [column for column in self.filled if header_key(self.names[column]) in keys]

    def _holds_people(self, column: int) -> bool:
        names = self.cells[column]
        return len(set(names)) > 1 and self._share(column, looks_like_name) > 0.8 and take_turns(names)

    def _picked(self, wanted: Sequence[str]) -> list[int]:
        numbers = {column: str(column + 1) for column in self.filled}
        chosen = self.collector.picked([*(self.names[column] for column in self.filled), *numbers.values()], wanted)
        return [column for column in self.filled if self.names[column] in chosen or numbers[column] in chosen]

    def _holds_labels(self, column: int) -> bool:
        is_before_verses = {column + 1, column + 2} <= set(self.numeric)
        return self._share(column, _LABEL.fullmatch) >= 0.9 or (is_before_verses and _names_books(self.cells[column]))

    def _holds_counts(self, column: int, before_text: bool) -> bool:
        """For numbers whose header, if they have one, is unknown."""
        name, cells = self.names[column], [row.cell(column) for row in self.rows[:2000]]
        if not any(map(is_count, cells)) or are_labels(cells, before_text):
            return False
        if name.isdecimal() or _COUNT_NAME.search(name) or are_like_counts(cells):
            return True
        problem = f"The numbers in the column {quoted(name)} do not look like counts, so each word is counted once."
        self.collector.note("count", problem, "If they are counts, name the column “count”.", None)
        return False


def _first(columns: Iterable[int]) -> int | None:
    return next(iter(columns), None)


def _is_time(cell: str) -> bool:
    return bool((timed := find_time(cell)) and timed.stands_alone and not is_count(cell))


def _names_books(cells: Sequence[str]) -> bool:
    """A book's name stands before each of its chapters and verses, while a list has each word once."""
    return len(set(cells)) <= len(cells) / 2


def _analyses(rows: Sequence[Row], text: int, column: int) -> bool:
    pairs = [(row.cell(text), cell) for row in rows if (cell := row.cell(column))]
    return sum(bool(_MORPH_MARKS.search(cell)) or is_analysis_of(word, cell) for word, cell in pairs) > 0.3 * len(pairs)


def _holds_tags(rows: Sequence[Row], column: int, worded: Sequence[int]) -> bool:
    """Morphs may be parted by + too, but then they spell a cell beside them."""
    others = [other for other in worded[:5] if other != column]
    tagged = [row for row in rows if TRANSDUCER_TAGS.search(row.cell(column))]
    unspelled = (not any(is_analysis_of(row.cell(other), row.cell(column)) for other in others) for row in tagged)
    return bool(others) and len(tagged) > 0.6 * len(rows) and sum(unspelled) > 0.6 * len(rows)
