"""What the columns of a table hold. Their cells decide, and their names break ties."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from rapidfuzz.fuzz import partial_ratio, ratio

from morphkey.corpus.analyses import is_analysis_of
from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.content import words_in
from morphkey.corpus.formats.column_names import (
    EXAMPLE_NAMES,
    MESSAGE_NAMES,
    SENDER_NAMES,
    SPEAKER_NAMES,
    column_kind,
    header_key,
    preference,
)
from morphkey.corpus.formats.counts import are_labels, are_like_counts, is_count
from morphkey.corpus.formats.labels import add_senders
from morphkey.corpus.formats.lines import TRANSDUCER_TAGS
from morphkey.corpus.formats.messages import Message, bare_name, looks_like_name, take_turns
from morphkey.corpus.formats.rows import Row, filled_cells, is_filled
from morphkey.corpus.formats.seeds import named_role
from morphkey.corpus.formats.times import find_time
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import bare, has_letters
from morphkey.text.sampling import share, spread

_COUNT_NAME = re.compile("freq|fréq|frec|count(?!r)|occur|total|million", re.I)
_PARTED = re.compile("[ >-]")
_INNER_MARK = re.compile(r"\w[-=+>]\S")
_MORPH_MARKS = re.compile(r">| @@|\w:[\w+]+_[A-Za-z]|\w:\+\w| \+\w")
_GLOSS_NAMES = ("gloss", "glosses", "glosa", "glose")
_SAMPLED_ROWS = 500
_AKIN = 70
"""The percent of their letters that two forms of one word share."""
_AS_COLUMN: dict[str | None, str | None] = {"field": None, "major language": "meaning"}


@dataclass(frozen=True)
class Columns:
    text: Sequence[int]
    analyses: Sequence[int] = ()
    stems: Sequence[int] = ()
    """Those with the stem of each row's forms, as a paradigm has."""
    count: int | None = None
    role: int | None = None
    language: int | None = None
    judgement: int | None = None
    tags: int | None = None
    """The column of a morphological analyser's tags."""
    exact: bool = True
    """Whether the analyses are expected to spell the text."""
    has_meanings: bool = False
    """Whether words stand beside those that are read, as in a dictionary."""
    glosses: int | None = None


class Table:
    """What a sample of the rows shows of each column. Columns are known by their places, counted from 0."""

    def __init__(self, header: Sequence[str], rows: Sequence[Row], collector: Collector) -> None:
        self.has_header, self.rows, self.collector = bool(header), rows, collector
        # A table that begins with one cell may have more in very few rows.
        self.sample = spread(rows, _SAMPLED_ROWS) if len(rows[0].cells) > 1 else rows
        places = range(min(MAX_COLUMNS, max(len(header), *(len(row.cells) for row in self.sample))))
        self.names = [Row(0, list(header)).cell(column) or str(column + 1) for column in places]
        self.kinds = [_AS_COLUMN.get(kind := column_kind(name), kind) for name in self.names]
        self.cells = [filled_cells(self.sample, column) for column in places]
        self.filled = [column for column in places if self.cells[column]]
        self.numeric = [column for column in self.filled if self._share(column, is_count) > 0.6]
        worded = [each for each in self.filled if each not in self.numeric and self._share(each, has_letters) > 0.5]
        self.tags = _first(column for column in worded if _holds_tags(self.sample, column, worded))
        self.worded = [column for column in worded if column != self.tags]
        self.role = _first(filter(self._holds_roles, self.worded[1:] + self._named("role")))
        self.people = self._people()
        self.rivals = self._rivals()
        """The columns that may hold the text, the likeliest first."""

    def columns(self) -> Columns:
        options, offered = self.collector.options, self._offered()
        picked = [offered[name] for name in self.collector.picked(offered, options.tiers)]
        texts = list(dict.fromkeys(picked)) or self._seeds() or self._in_the_language()
        picked_morphs = [offered[name] for name in self.collector.picked(offered, options.morph_tiers)]
        analyses = picked_morphs or (self._analyses(texts) if options.reads_morphs else [])
        count = self._count(texts[0])
        stems = [each for each in self.worded if each not in (*picked, *analyses) and self._holds_stems(each, texts[0])]
        if not picked and self.kinds[texts[0]] != "seed":
            texts = texts[:1] if analyses or count is not None else [each for each in texts if each not in stems]
        self._report(texts, analyses, [*stems, count])
        return Columns(
            text=texts,
            analyses=analyses,
            stems=[column for column in stems if column not in texts],
            count=count,
            role=self.role,
            language=_first(self._named("language")),
            judgement=_first(column for column, kind in enumerate(self.kinds) if kind == "judgement"),
            tags=self.tags,
            exact=not any(header_key(self.names[column]) in ("analyzedword", "analysedword") for column in analyses),
            has_meanings=any(column not in texts for column in self.worded),
            glosses=_first(
                each for each in self.filled if each not in texts and header_key(self.names[each]) in _GLOSS_NAMES
            ),
        )

    def _rivals(self) -> list[int]:
        messages = self._keyed(MESSAGE_NAMES) if self.people else []
        named = [column for column in (*self._named("text"), *messages) if column in self.worded]
        others = (each for each in self.worded if self.kinds[each] in (None, "meaning") and each not in named)
        rivals = [column for column in (*named, *others) if column not in (self.role, *self.people)]
        # Analyses may stand before their words, and a lemma stands before each of its forms.
        rivals.sort(
            key=lambda each: (self._repeats(each), each not in named and self._share(each, _INNER_MARK.search) > 0.3)
        )
        return [column for column in rivals if column == rivals[0] or not self._analyses_text(column, rivals[0])]

    def _holds_roles(self, column: int) -> bool:
        """A dictionary may give “suffix” among its parts of speech. As a meaning, “root” stands among many others."""
        roles = self._share(column, named_role)
        return roles > 0.5 or (roles > 0 and self.kinds[column] != "meaning" and self._repeats(column))

    def _seeds(self) -> list[int]:
        is_of_seeds = self.collector.purpose == "affixes" or self.role is not None
        return self._named("seed") if is_of_seeds else []

    def _in_the_language(self) -> list[int]:
        """The likeliest column, and then the others that are in its language, such as the rest of a paradigm."""
        language, rivals = self.collector.language, self.rivals
        samples = {column: self.cells[column] for column in rivals}
        passing = language.passing(samples, self._named("text")) if len(rivals) > 1 else rivals
        if not (likely := [column for column in passing if self.kinds[column] != "meaning"]):
            # What is called the translation may be the language, but a column of stems is surer to be.
            likely = self._named("seed") or passing or self._named("text")[:1] or self._named("analysis")[:1]
        if not likely and (len(unnamed := [each for each in rivals if not self.kinds[each]]) == 1 or self._is_keymans):
            likely = unnamed[:1]
        if not likely:
            raise self._question("It is not clear which column holds the text.", self.filled)
        if self.collector.purpose == "affixes" or self._is_keymans:
            return likely[:1]
        nearest = language.nearest({column: self.cells[column] for column in likely})
        first = nearest[0]
        texts = [each for each in (*likely, *passing) if each == first or self._goes_with(each, first, nearest)]
        doubtful = [column for column in likely if column not in texts and not self._repeats(column)]
        if set(doubtful) & set(nearest) and not self.kinds[first] and not self._analyses([first]):
            raise self._question("More than one column could hold the text.", [*dict.fromkeys(texts), *doubtful])
        for column in doubtful if not self._analyses([first]) else ():
            problem = f"The column {quoted(self.names[column])} is spelled unlike the rest, so it is not read."
            self.collector.note("column", problem, "If it is in the language, pick it too.", None)
        return list(dict.fromkeys([first, *texts]))

    def _goes_with(self, column: int, first: int, nearest: Sequence[int]) -> bool:
        """A few forms say little of a spelling, but they share their stems, and an example has its headword."""
        ours, theirs = self.cells[first], self.cells[column]
        if self.has_header and (self.names[column] == self.names[first] or column in self._keyed(EXAMPLE_NAMES)):
            return True
        if column not in nearest and self.kinds[column] != "meaning":
            return False
        are_kin = self._are_kin(column, first) or (len(nearest) > 2 and all(map(self._has_one_stem, (column, first))))
        if self.kinds[column] == "meaning":
            return are_kin and self.collector.language.spells(ours, theirs, are_kin)
        return (are_kin or not self._repeats(column)) and self.collector.language.spells(ours, theirs, are_kin)

    def _are_kin(self, one: int, other: int) -> bool:
        """Whether their cells have more in common within a row than across rows."""
        pairs = [pair for row in self.sample if all(pair := (words_in([row.cell(one)]), words_in([row.cell(other)])))]
        ones, others = ([" ".join(pair[side]) for pair in pairs] for side in (0, 1))
        shifted = others[len(pairs) // 2 :] + others[: len(pairs) // 2]
        within, across = (fmean([*map(partial_ratio, ones, each)] or [0]) for each in (others, shifted))
        return within > min(max(across + 12, 55), _AKIN)

    def _has_one_stem(self, column: int) -> bool:
        """As in a paradigm that gives each word a column."""
        cells = [cell for cell in self.cells[column] if " " not in cell]
        return fmean([*map(partial_ratio, cells, cells[len(cells) // 2 :])] or [0]) > _AKIN

    def _holds_stems(self, column: int, text: int) -> bool:
        if column == text or self.kinds[column] == "seed":
            return column != text
        rows = [row for row in self.sample if len(bare(row.cell(column))) > 1]
        is_inside = (
            share(rows, lambda row: " " not in row.cell(text) and bare(row.cell(column)) in row.cell(text)) > 0.5
        )
        return is_inside and column in self.rivals and self._repeats(column)

    def _repeats(self, column: int) -> bool:
        """As a lemma does before each of its forms, and a book's name before each verse."""
        cells = [cell for row in self.rows[:_SAMPLED_ROWS] if has_letters(cell := row.cell(column))]
        return len(set(cells)) <= len(cells) / 2

    @property
    def _is_keymans(self) -> bool:
        """Keyman's lists have a word, perhaps its count, and a comment."""
        return not self.has_header and self.rivals[:1] == [0] and 1 not in self.worded and len(self.names) <= 3

    def _analyses(self, texts: Sequence[int]) -> list[int]:
        others = [column for column in range(len(self.names)) if column not in (texts[0], self.tags)]
        found = [each for each in others if self.kinds[each] == "analysis" or self._analyses_text(each, texts[0])]
        if self.has_header:
            return found
        if not found and self.collector.purpose == "gold":
            found = [each for each in self.rivals if each != texts[0] and self._share(each, _PARTED.search) > 0.2][:1]
        if found:
            # Alternatives may be too rare to be in the sample, and may leave their words whole.
            widest = min(MAX_COLUMNS, max(len(row.cells) for row in self.rows))
            found += [
                column for column in range(max(texts[0], *found) + 1, widest) if not self._differing(column, texts[0])
            ]
        return found

    def _analyses_text(self, column: int, text: int) -> bool:
        """A cell that only repeats the text shows nothing, as many a form is the same as its lemma."""
        if column not in self.worded or self.kinds[column] not in (None, "seed", "text"):
            return False
        if not (differing := self._differing(column, text)):
            return not self.has_header and len(self.worded) == 2
        return share(differing, lambda pair: _may_analyse(*pair)) > 0.3

    def _differing(self, column: int, text: int) -> list[tuple[str, str]]:
        pairs = ((row.cell(text), cell) for row in self.sample if is_filled(cell := row.cell(column)))
        return [(word, cell) for word, cell in pairs if cell.lower() != word.lower()]

    def _count(self, text: int) -> int | None:
        """Numbers beside sentences say where they are from, and those after an analyser's tags are its weights."""
        is_listed = self._share(text, lambda cell: " " in cell) < 0.5
        named = [column for column in self._named("count") if is_listed or _COUNT_NAME.search(self.names[column])]
        unnamed = (
            column
            for column in sorted(self.numeric, key=lambda column: column < text)
            if is_listed
            and self.kinds[column] is None
            and (self.tags is None or self._share(column, str.isdecimal) >= 0.5)
            and self._holds_counts(column, before_text=column < text)
        )
        return _first(named or unnamed)

    def _holds_counts(self, column: int, before_text: bool) -> bool:
        """For numbers whose header, if they have one, is unknown."""
        name, cells = self.names[column], [row.cell(column) for row in self.rows[:2000]]
        if not any(map(is_count, cells)) or are_labels(cells, before_text):
            return False
        if name.isdecimal() or _COUNT_NAME.search(name) or (share(cells, bool) > 0.5 and are_like_counts(cells)):
            return True
        problem = f"The numbers in the column {quoted(name)} do not look like counts, so each word is counted once."
        self.collector.note("count", problem, "If they are counts, name the column “count”.", None)
        return False

    def _people(self) -> list[int]:
        """A sheet of messages or a transcript says who wrote each row. In any language, a chat has times as well."""
        if not self._keyed(MESSAGE_NAMES) and all(
            self._share(each, lambda cell: " " in cell) < 0.3 for each in self.worded
        ):
            return []
        named = self._keyed(SENDER_NAMES) or self._keyed(SPEAKER_NAMES)
        if named or not self._has_times():
            return named if len(self.worded) > 1 else []
        unnamed = (column for column in self.worded if self.kinds[column] is None and len(set(self.cells[column])) > 1)
        return [each for each in unnamed if self._share(each, looks_like_name) > 0.8 and take_turns(self.cells[each])]

    def _has_times(self) -> bool:
        return any(self._share(column, _is_time) > 0.8 for column in self.filled)

    def _report(self, texts: Sequence[int], analyses: Sequence[int], others: Sequence[int | None]) -> None:
        collector = self.collector
        used = [self.names[column] for column in self.filled if column in (*texts, *analyses, *others)]
        if max(1, len(used)) < len(self.filled) or len(texts) > 1:
            collector.report.choices.append(f"column {', '.join(used)}")
        for column in self.filled:
            use = "text" if column in texts else "morphs" if column in analyses else "other" if column in others else ""
            collector.offer("column", self.names[column], self.cells[column], use)
        holds_messages = texts[0] in self._keyed(MESSAGE_NAMES)
        people = [column for column in self.people if column not in texts]
        if people and (holds_messages or self._share(texts[0], lambda cell: " " in cell) >= 0.3):
            add_senders(
                (Message(row.line, (bare_name(row.cell(each)),), "") for row in self.rows for each in people), collector
            )
            # A story has an author too.
            is_sent = any(header_key(self.names[column]) != "author" for column in self._keyed(SENDER_NAMES))
            collector.report.is_chat |= holds_messages or is_sent or self._has_times()

    def _question(self, problem: str, columns: Sequence[int]) -> Exception:
        for column in self.filled:
            self.collector.offer("column", self.names[column], self.cells[column])
        samples = {self.names[column]: self.cells[column][0] for column in sorted(columns)}
        return self.collector.error(
            problem, "Pick those in the language.", changes=self.collector.choices("tiers", samples)
        )

    def _offered(self) -> dict[str, int]:
        """A column may be picked by its name or by its number."""
        return {str(column + 1): column for column in self.filled} | {self.names[each]: each for each in self.filled}

    def _named(self, kind: str) -> list[int]:
        """The columns whose names are of this kind, the preferred first."""
        found = (column for column in self.filled if self.kinds[column] == kind)
        return sorted(found, key=lambda column: preference(self.names[column]))

    def _keyed(self, keys: set[str]) -> list[int]:
        return [column for column in self.filled if header_key(self.names[column]) in keys]

    def _share(self, column: int, holds: Callable[[str], object]) -> float:
        return share(self.cells[column], holds)


def _first(columns: Iterable[int]) -> int | None:
    return next(iter(columns), None)


def _may_analyse(text: str, cell: str) -> bool:
    """Morphs in their underlying forms do not spell the text, but they are like it."""
    is_marked = bool(_MORPH_MARKS.search(cell)) and "</" not in cell
    return (is_marked and ratio(text[:200], cell[:300]) > 25) or is_analysis_of(text, cell)


def _is_time(cell: str) -> bool:
    return bool((timed := find_time(cell)) and timed.stands_alone and not is_count(cell))


def _holds_tags(rows: Sequence[Row], column: int, worded: Sequence[int]) -> bool:
    """Morphs may be parted by + too, but then they spell a cell beside them."""
    others = [other for other in worded[:5] if other != column]
    tagged = [row for row in rows if TRANSDUCER_TAGS.search(row.cell(column))]
    unspelled = (not any(is_analysis_of(row.cell(other), row.cell(column)) for other in others) for row in tagged)
    return bool(others) and len(tagged) > 0.6 * len(rows) and sum(unspelled) > 0.6 * len(rows)
