"""Text files with no markup: lines, or rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from morphkey.corpus.analyses import is_analysis_of
from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.document import Document
from morphkey.corpus.formats.column_names import is_header
from morphkey.corpus.formats.counts import is_count
from morphkey.corpus.formats.glossary import glossary_rows
from morphkey.corpus.formats.labels import Line, has_labels, without_labels
from morphkey.corpus.formats.leftovers import REFERENCE, is_extract, without_leftovers
from morphkey.corpus.formats.lines import TRANSDUCER_TAGS, add_plain, read_lines
from morphkey.corpus.formats.never import find_header, read_every_cell
from morphkey.corpus.formats.rows import HEADER_WITHIN, Row
from morphkey.corpus.formats.seeds import HEADING, is_comment, read_seeds
from morphkey.corpus.formats.table import read_column, read_table
from morphkey.text.sampling import share

_DELIMITERS = "\t,;|"
_SEPARATOR_HINT = re.compile(r"\"?sep=(.)\"?\n")
_SAMPLE_LINES = 300
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")


def read(document: Document, collector: Collector) -> None:
    if collector.purpose == "never":
        read_every_cell(list_rows(document, collector), collector)
    elif "###" in document.text and HEADING.search(document.text):
        cells = (unquoted(tidy(line.strip().partition("\t")[0]).rstrip(",;")) for line in document.lines)
        read_seeds([(number, text) for number, text in enumerate(cells, 1) if text], collector)
    elif is_extract(document.head):
        read_column(without_leftovers(_lines(document, collector), collector, has_tags=True), collector)
    elif not (delimiter := find_delimiter(document)):
        if rows := _aligned_rows(document):
            read_table(rows, collector)
        else:
            read_column(_lines(document, collector), collector)
    elif collector.purpose != "affixes" and (messages := _messages(document, delimiter, collector)):
        read_lines(messages, collector)
    else:
        read_table(split_rows(document, delimiter, collector), collector)


def read_text(document: Document, collector: Collector) -> None:
    """Each line as it is. If it has senders it is private all the same, until the user says otherwise."""
    without_labels(lines := _lines(document, collector), collector)
    collector.report.choices.clear()
    (read_seeds if collector.purpose == "affixes" else add_plain)(lines, collector)


def read_csv(document: Document, collector: Collector) -> None:
    sample = list(islice(filter(str.strip, document.lines), _SAMPLE_LINES))
    delimiter = max(",;|", key=lambda each: _regularity(_sample_rows(sample, each)))
    read_table(split_rows(document, delimiter, collector), collector)


def read_tsv(document: Document, collector: Collector) -> None:
    read_table(split_rows(document, "\t", collector), collector)


def read_glossary(document: Document, collector: Collector) -> None:
    read_table(glossary_rows(list(_tabbed_lines(document)), is_named=True), collector)


def read_chat(document: Document, collector: Collector) -> None:
    read_lines(list(_tabbed_lines(document)), collector)
    collector.report.is_chat = True


def _lines(document: Document, collector: Collector) -> list[Line]:
    # Nearly all of such a file is text, so too much of it can be refused before any work.
    filled = len(document.lines) - document.lines.count("")
    collector.options.limit.check("This file", sum(map(len, document.lines)), filled, document.name)
    return [(number, text) for number, line in enumerate(document.lines, 1) if (text := tidy(line))]


def _aligned_rows(document: Document) -> list[Row]:
    """The rows of a table whose columns were lined up with spaces. Prose has two spaces only after a sentence."""
    sample = [_GAP.split(line.strip()) for line in islice(filter(str.strip, document.lines), _SAMPLE_LINES)]
    is_prose = share(sample, lambda row: row[0].count(" ") > 2 or row[0].endswith((".", "!", "?", ":"))) > 0.2
    if len(sample) < 3 or is_prose or _regularity(sample) <= 0.8 or has_labels(list(_tabbed_lines(document))):
        return []
    return [Row(number, list(map(tidy, _GAP.split(line.strip())))) for number, line in enumerate(document.lines, 1)]


def list_rows(document: Document, collector: Collector) -> list[Row]:
    """The rows of a never list. Its entries are parted again later, so only its columns of notes need a delimiter."""
    sample = list(islice(filter(str.strip, document.lines), _SAMPLE_LINES))
    for delimiter in _DELIMITERS:
        if find_header([Row(1, cells) for cells in _sample_rows(sample, delimiter) if cells]).cells:
            return split_rows(document, delimiter, collector)
    return split_rows(document, find_delimiter(document) or "\t", collector)


def _messages(document: Document, delimiter: str, collector: Collector) -> list[Line]:
    """The lines of what looks like a table, if it is a chat with tabs or commas in it. With a header it is a table."""
    sample = list(islice(_tabbed_lines(document), _SAMPLE_LINES))
    titles = [text for _, text in sample[:HEADER_WITHIN] if ":" not in text]
    if any(len(row) > 1 and is_header(row) for row in _sample_rows(titles, delimiter)):
        return []
    if document.suffix != ".csv" or (delimiter == "\t" and "\t" in document.text):
        return lines if has_labels(sample) and has_labels(lines := list(_tabbed_lines(document))) else []

    def rejoined(rows: Iterable[Row]) -> list[Line]:
        # A spreadsheet has cut each line at its commas, filled the rows up, and put quotation marks around some cells.
        return [(row.line, f"{delimiter} ".join(filter(None, row.cells))) for row in rows if any(row.cells)]

    is_chat = has_labels(rejoined(Row(1, cells) for cells in _sample_rows([text for _, text in sample], delimiter)))
    return rejoined(split_rows(document, delimiter, collector)) if is_chat else []


def _tabbed_lines(document: Document) -> Iterator[Line]:
    """Tidy but for their tabs, which may be all that parts a sender from a message."""
    for number, line in enumerate(document.lines, 1):
        if text := "\t".join(filter(None, map(tidy, line.split("\t")))):
            yield number, text


def find_delimiter(document: Document) -> str | None:
    """Commas are in prose too, so it takes a header, counts, analyses, even rows or the name .csv to part cells."""
    if (hint := _SEPARATOR_HINT.match(document.text)) and hint[1] in _DELIMITERS:
        return hint[1]
    kept = (
        line[:400] if len(line) > 5000 else line for line in document.lines if line.strip() and not is_comment(line)
    )
    sample = [REFERENCE.sub("&", line) for line in islice(kept, _SAMPLE_LINES)]
    tables = {delimiter: _sample_rows(sample, delimiter) for delimiter in _DELIMITERS}
    for delimiter, rows in tables.items():
        headers = (index for index, row in enumerate(rows[:10]) if len(row) > 1 and is_header(row))
        if any(_regularity(rows[index:]) > 0.7 for index in headers):
            return delimiter
    if "\t" in document.text and any("\t" in line.strip() for line in document.lines):
        return "\t"
    for delimiter, rows in tables.items():
        if sum(len(row) > 1 and _is_pair(*row[:2]) for row in rows) > 0.6 * len(rows):
            return delimiter
    for delimiter, rows in tables.items():
        # Prose has a space after its commas.
        if len(rows) > 2 and _regularity(rows) > 0.9 and share(sample, lambda line: re.search(r"[,;] ", line)) < 0.1:
            return delimiter
    if document.suffix == ".csv":
        delimiter = max(_DELIMITERS, key=lambda each: _regularity(tables[each]))
        # A sheet of one column has no delimiter, but quotes around the cells that hold one.
        return delimiter if _regularity(tables[delimiter]) > 0.8 else "\t"
    is_headed_list = sample and is_header([tidy(sample[0])]) and " " not in sample[-1].strip()
    return "\t" if document.suffix == ".tsv" or is_headed_list else None


def split_rows(document: Document, delimiter: str, collector: Collector) -> list[Row]:
    hinted = bool(_SEPARATOR_HINT.match(document.text))
    if delimiter == "\t":
        return _tabbed_rows(document)[hinted:]
    rows = []
    try:
        for row in _quoted_rows(document.lines, delimiter):
            rows.append(row)
    except csv.Error as error:
        line = rows[-1].line + 1 if rows else 1
        raise collector.error("A cell that starts here is far too long.", "Close its quotation marks.", line) from error
    last = document.lines[rows[-1].line - 1 :]
    if any(map(str.strip, last[1:])) and sum(line.count('"') for line in last) % 2:
        problem = "A quotation mark that opens a cell is never closed."
        raise collector.error(problem, "Close it, or copy the file again.", rows[-1].line)
    return rows[hinted:]


def unquoted(cell: str) -> str:
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"').strip() if is_quoted else cell


def _tabbed_rows(document: Document) -> list[Row]:
    """A sentence may well begin with a quotation mark, so one joins cells only if that makes the table more regular."""
    rows = [Row(number, list(map(tidy, line.split("\t")))) for number, line in enumerate(document.lines, 1)]
    if '"' not in document.text:
        return rows
    with suppress(csv.Error):
        joined = list(_quoted_rows(document.lines, "\t", strict=True))
        regularities = [_regularity([row.cells for row in each if any(row.cells)]) for each in (joined, rows)]
        if regularities[0] > max(regularities[1], 0.9):
            return joined
    return [Row(row.line, list(map(unquoted, row.cells))) for row in rows]


def _quoted_rows(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(
        (line.strip(" ") + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    for cells in reader:
        yield Row(line, list(map(tidy, cells)))
        line = reader.line_num + 1


def _sample_rows(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    try:
        return [row.cells for row in _quoted_rows(lines, delimiter)]
    except csv.Error:
        return []


def _is_pair(text: str, cell: str) -> bool:
    return bool(cell) and bool(is_count(cell) or is_analysis_of(text, cell) or _has_tags(text) or _has_tags(cell))


def _has_tags(cell: str) -> bool:
    return " " not in cell and bool(TRANSDUCER_TAGS.search(cell))


def _regularity(rows: Sequence[Sequence[str]]) -> float:
    """The share of rows that have the usual number of cells, if that is above one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) / max(1, len(rows))
