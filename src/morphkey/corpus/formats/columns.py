"""What the columns of a table hold, going by their names or else by their cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from morphkey.corpus.analyses import has_arrow, is_analysis_of
from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.formats.counts import are_labels, are_like_counts, is_count
from morphkey.corpus.formats.lines import TRANSDUCER_TAGS
from morphkey.corpus.formats.seeds import named_role
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import has_letters, marked_role
from morphkey.text.sampling import share, spread

HEADER_WITHIN = 10
"""How many rows may hold a header."""

# Within a kind, an earlier name is preferred.
_NAMES = {
    "text": "primarytext word words wordform wordforms form forms surface surfaceform token text sentence sentences "
    "orthography vernacular transcription utterance phrase headword lexeme lexemeform citationform entry lemma "
    "message palabra palabras mot mots слово",
    "analysis": "analyzedword analysedword analysis analyses segmentation segmented morphs morphemes morphemebreaks "
    "gold parse alternative alternatives",
    "seed": "morph morpheme affix affixes prefix prefixes stem stems root roots suffix suffixes",
    "count": "count counts frequency freq occurrences tokens n frecuencia fréquence частота",
    "role": "role morphtype type kind",
    "language": "languageid language lang",
    "other": "id no number ref reference gloss glosses translation translatedtext freetranslation meaning definition "
    "english spanish french russian portuguese pos partofspeech category comment comments note notes source speaker "
    "sender reason why example examples seed rank date segments chapter verse year page line lesson time",
    "judgement": "grammaticalityjudgement grammaticality judgement judgment",
}
_KINDS = {name: (kind, rank) for kind, names in _NAMES.items() for rank, name in enumerate(names.split())}
_LONE_NAMES = {"word", "words", "wordform", "wordforms", "sentence", "sentences", "text", "form", "morphs", "analysis"}
_COUNT_NAME = re.compile("freq|fréq|frec|count(?!r)|occur|total|million", re.I)
_LABEL = re.compile(
    r"(?:\S{1,12} )?\S*[0-9][0-9][a-z]?|.{0,24}[\W_][0-9]+[a-z]?|[A-Za-z]?[0-9]+[a-z]?|\W*[0-9][\W0-9]*"
)
_MORPH_MARKS = re.compile(r">| @@|[^\W\d]:\S|_[A-Z]\b| \+\w")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Columns:
    text: list[int] = field(default_factory=list)
    analyses: list[int] = field(default_factory=list)
    count: int | None = None
    role: int | None = None
    language: int | None = None
    judgement: int | None = None
    tags: int | None = None
    """The column of a morphological analyser's tags."""
    exact: bool = True
    """Whether the analyses are expected to spell the text."""


def column_kind(name: str) -> str | None:
    return _KINDS.get(_key(name), (None,))[0]


def is_header(cells: Sequence[str]) -> bool:
    names = [cell for cell in cells if cell]
    kinds = [column_kind(name) for name in names]
    if len(names) == 1:
        return _key(names[0]) in _LONE_NAMES and not names[0].startswith("#")
    if any(is_count(name) or len(name) > 60 or ">" in name for name in names) or len(set(map(_key, names))) < 2:
        return False
    # Short names such as "no" and "n" are words of many languages, so they prove nothing.
    known = sum(bool(kind) and len(_key(name)) > 2 for name, kind in zip(names, kinds, strict=True))
    return known >= 2 or (known == 1 and (len(names) <= 3 or "text" in kinds) and names[0][:1] != "-")


def find_columns(header: Sequence[str], rows: Sequence[Row], collector: Collector) -> Columns:
    sample = spread(rows, 500) if len(rows) > 500 and len(rows[0].cells) > 1 else rows
    width = min(MAX_COLUMNS, max(len(header), *(len(row.cells) for row in sample)))
    names = [header[column] if column < len(header) and header[column] else str(column + 1) for column in range(width)]
    cells = [[cell for row in sample if (cell := row.cell(column))] for column in range(width)]
    kinds = [column_kind(name) for name in names]
    filled = [column for column in range(width) if cells[column]]
    numeric = [column for column in filled if share(cells[column], is_count) > 0.6]
    worded = [column for column in filled if column not in numeric and share(cells[column], has_letters) > 0.5]

    def named(kind: str) -> list[int]:
        return sorted(
            (column for column in filled if kinds[column] == kind), key=lambda column: _KINDS[_key(names[column])]
        )

    def picked(wanted: Sequence[str]) -> list[int]:
        chosen = collector.picked(
            [*(names[column] for column in filled), *(str(column + 1) for column in filled)], wanted
        )
        return [column for column in filled if names[column] in chosen or str(column + 1) in chosen]

    columns = Columns(language=next(iter(named("language")), None), judgement=next(iter(named("judgement")), None))
    columns.tags = next((column for column in worded if _holds_tags(sample, column, worded)), None)
    worded = [column for column in worded if column != columns.tags]
    columns.role = next(
        (column for column in worded[1:] + named("role") if share(cells[column], named_role) > 0.5), None
    )
    seeds = named("seed") if collector.purpose == "affixes" or columns.role is not None or not named("text") else []
    columns.text = (
        picked(collector.options.tiers) or seeds or [column for column in named("text") if column in worded][:1]
    )
    free = [column for column in worded if kinds[column] is None and column != columns.role]
    if len(free) > 1 or columns.text:
        labels = [
            column
            for column in free
            if share(cells[column], _LABEL.fullmatch) >= 0.9
            or ({column + 1, column + 2} <= set(numeric) and _names_books(cells[column]))
        ]
        free = [column for column in free if column not in labels] or free[-1:]
        worded = [column for column in worded if column not in labels or column in columns.text]
    guessed = not columns.text
    if guessed:
        # Analyses may stand before their words.
        unmarked = [column for column in free if share(cells[column], has_arrow) < 0.2]
        is_reversed = unmarked and _analyses(sample, unmarked[0], free[0])
        columns.text = (unmarked if is_reversed else free)[:1] or named("analysis")[:1]
    if not columns.text:
        raise _ambiguous("No column is named as the text.", filled, names, cells, collector)
    text = columns.text[0]
    columns.analyses = picked(collector.options.morph_tiers) or [
        column
        for column in range(width)
        if column not in (*columns.text, columns.tags)
        and (
            kinds[column] == "analysis"
            or (kinds[column] in (None, "seed", "text") and column in worded and _analyses(sample, text, column))
        )
    ]
    if not header and not columns.analyses and collector.purpose == "gold" and free[1:]:
        columns.analyses = [
            column for column in free[1:] if share(cells[column], lambda cell: " " in cell or "-" in cell) > 0.2
        ][:1]
    if not header and columns.analyses:
        # Alternatives may be too rare to be in the sample.
        widest = min(MAX_COLUMNS, max(len(row.cells) for row in rows))
        columns.analyses += [
            column for column in range(max(text, *columns.analyses) + 1, widest) if column not in filled
        ]
    columns.exact = not any(_key(names[column]) in ("analyzedword", "analysedword") for column in columns.analyses)
    # Numbers beside sentences say where they are from, and those after an analyser's tags are its weights.
    is_listed = share(cells[text], lambda cell: " " in cell) < 0.5
    counts = [
        column
        for column in sorted(numeric, key=lambda column: column < text)
        if kinds[column] is None
        and is_listed
        and not (columns.tags is not None and share(cells[column], str.isdecimal) < 0.5)
        and _holds_counts([row.cell(column) for row in rows[:2000]], names[column], column < text, collector)
    ]
    counted = [column for column in named("count") if is_listed or _COUNT_NAME.search(names[column])]
    columns.count = next(iter(counted + counts), None)
    others = [column for column in free if column != text and column not in columns.analyses]
    # Keyman's lists have word, count and comment, and the count may be left out.
    is_keyman = not header and text == 0 and 1 not in worded and not _names_books(cells[text])
    is_glossed_list = collector.purpose == "affixes" or share(cells[text], marked_role) > 0.3
    if guessed and others and not (columns.analyses or is_keyman or is_glossed_list):
        raise _ambiguous("More than one column could hold the text.", [text, *others], names, cells, collector)
    if filled[1:]:
        used = [names[column] for column in filled if column in (*columns.text, *columns.analyses, columns.count)]
        if len(used) < len(filled):
            collector.report.choices.append(f"column {', '.join(used)}")
    return columns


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


def _holds_counts(cells: Sequence[str], name: str, before_text: bool, collector: Collector) -> bool:
    """For numbers whose header, if they have one, is unknown."""
    if not any(map(is_count, cells)) or are_labels(cells, before_text):
        return False
    if name.isdecimal() or _COUNT_NAME.search(name) or are_like_counts(cells):
        return True
    problem = f"The numbers in the column {quoted(name)} do not look like counts, so each word is counted once."
    collector.note("count", problem, "If they are counts, name the column “count”.", None)
    return False


def _ambiguous(
    problem: str, found: Sequence[int], names: Sequence[str], cells: Sequence[Sequence[str]], collector: Collector
) -> Exception:
    changes = collector.choices("tiers", {names[column]: cells[column][0] for column in found})
    return collector.error(problem, "Pick the one in the language.", changes=changes)


def _key(name: str) -> str:
    return re.sub(r"[\W_]|[0-9]+$", "", name[:80].lower())
