"""What the columns of a table hold, going by their names or else by their cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from morphkey.corpus.analyses import has_arrow, is_analysis_of
from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.lines import share
from morphkey.corpus.formats.seeds import named_role
from morphkey.corpus.limits import MAX_COLUMNS
from morphkey.corpus.morphs import has_letters, marked_role

HEADER_WITHIN = 10
"""How many rows may hold a header."""

# Within a kind, an earlier name is preferred.
_NAMES = {
    "text": "primarytext word words wordform wordforms form forms surface surfaceform token text sentence sentences "
    "orthography vernacular transcription utterance phrase headword lexeme lexemeform citationform entry lemma "
    "palabra palabras mot mots слово",
    "analysis": "analyzedword analysedword analysis analyses segmentation segmented morphs morphemes morphemebreaks "
    "gold parse alternative alternatives",
    "seed": "morph morpheme affix affixes prefix prefixes stem stems root roots suffix suffixes",
    "count": "count counts frequency freq occurrences tokens n frecuencia fréquence частота",
    "role": "role morphtype type kind",
    "language": "languageid language lang",
    "other": "id no number ref reference gloss glosses translation translatedtext freetranslation meaning definition "
    "english spanish french russian portuguese pos partofspeech category comment comments note notes source speaker "
    "reason why example examples seed rank date segments",
}
_KINDS = {name: (kind, rank) for kind, names in _NAMES.items() for rank, name in enumerate(names.split())}
_LONE_NAMES = {"word", "words", "wordform", "wordforms", "sentence", "sentences", "text", "form", "morphs", "analysis"}
_COUNT = re.compile(
    r"[0-9]{1,3}(?:([,.' ’])[0-9]{3})(?:\1[0-9]{3}){0,3}|[0-9]{1,15}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?"
)
_LABEL = re.compile(
    r"(?:\S{1,12} )?\S*[0-9][0-9][a-z]?|.{0,24}[\W_][0-9]+[a-z]?|[A-Za-z]?[0-9]+[a-z]?|\W*[0-9][\W0-9]*"
)
_MORPH_MARKS = re.compile(r">| @@|\w:\S|_[A-Z]\b| \+\w")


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
    exact: bool = True
    """Whether the analyses are expected to spell the text."""


def is_count(cell: str) -> bool:
    return bool(_COUNT.fullmatch(cell))


def parse_count(cell: str) -> int | None:
    """Counts are whole, so a mark before three digits groups thousands."""
    if cell.isdecimal() and len(cell) < 16:
        return int(cell)
    found = _COUNT.fullmatch(cell)
    if not found:
        return None
    return int(cell.replace(found[1], "")) if found[1] else round(float(cell.replace(",", ".")))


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
    sample = rows[:: len(rows) // 500 + 1] if len(rows) > 500 and len(rows[0].cells) > 1 else rows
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

    columns = Columns(language=next(iter(named("language")), None))
    columns.role = next(
        (column for column in worded[1:] + named("role") if share(cells[column], named_role) > 0.5), None
    )
    seeds = named("seed") if collector.purpose == "affixes" or columns.role is not None or not named("text") else []
    columns.text = (
        picked(collector.options.tiers) or seeds or [column for column in named("text") if column in worded][:1]
    )
    free = [column for column in worded if kinds[column] is None and column != columns.role]
    if len(free) > 1 or columns.text:
        free = [column for column in free if share(cells[column], _LABEL.fullmatch) < 0.9] or free[-1:]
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
        if column not in columns.text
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
    counts = [column for column in numeric if kinds[column] is None and not _is_numbering(cells[column], column < text)]
    columns.count = next(iter(named("count") + [column for column in counts if column > text] + counts), None)
    others = [column for column in free if column != text and column not in columns.analyses]
    # Keyman's lists have word, count and comment, and the count may be left out.
    is_keyman = not header and text == 0 and 1 not in worded
    is_glossed_list = collector.purpose == "affixes" or share(cells[text], marked_role) > 0.3
    if guessed and others and not (columns.analyses or is_keyman or is_glossed_list):
        raise _ambiguous("More than one column could hold the text.", [text, *others], names, cells, collector)
    if filled[1:]:
        used = [names[column] for column in filled if column in (*columns.text, *columns.analyses, columns.count)]
        if len(used) < len(filled):
            collector.report.choices.append(f"column {', '.join(used)}")
    return columns


def _analyses(rows: Sequence[Row], text: int, column: int) -> bool:
    pairs = [(row.cell(text), cell) for row in rows if (cell := row.cell(column))]
    return sum(bool(_MORPH_MARKS.search(cell)) or is_analysis_of(word, cell) for word, cell in pairs) > 0.3 * len(pairs)


def _is_numbering(cells: Sequence[str], before_text: bool) -> bool:
    """Whether numbers in front of the text only count its rows."""
    numbers = [number for cell in cells if (number := parse_count(cell)) is not None]
    return before_text and numbers == sorted(set(numbers))


def _ambiguous(
    problem: str, found: Sequence[int], names: Sequence[str], cells: Sequence[Sequence[str]], collector: Collector
) -> Exception:
    changes = collector.choices("tiers", {names[column]: cells[column][0] for column in found})
    return collector.error(problem, "Pick the one in the language.", changes=changes)


def _key(name: str) -> str:
    return re.sub(r"[\W_]|[0-9]+$", "", name[:80].lower())
