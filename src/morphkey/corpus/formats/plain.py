"""Text files with no markup: lines, or rows of cells."""

import csv
import io
import re
from collections import Counter

from morphkey.corpus.analyses import is_analysis_of
from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.document import Document
from morphkey.corpus.formats.columns import Row, is_count, is_header
from morphkey.corpus.formats.lines import is_comment, read_lines
from morphkey.corpus.formats.seeds import HEADING, read_seeds
from morphkey.corpus.formats.table import read_table

_DELIMITERS = "\t,;|"
_SEPARATOR_HINT = re.compile(r"\"?sep=(.)\"?\n")
_SAMPLE_LINES = 300


def read(document: Document, collector: Collector) -> None:
    if "###" in document.text and HEADING.search(document.text):
        cells = enumerate((tidy(line.strip().partition("\t")[0]).rstrip(",;") for line in document.lines), 1)
        read_seeds([(number, text) for number, text in cells if text], collector)
    elif delimiter := find_delimiter(document):
        read_table(split_rows(document, delimiter, collector), collector)
    else:
        lines = [(number, text) for number, line in enumerate(document.lines, 1) if (text := " ".join(line.split()))]
        (read_seeds if collector.purpose == "affixes" else read_lines)(lines, collector)


def find_delimiter(document: Document) -> str | None:
    """Commas are in prose too, so only a header, counts, analyses or the name .csv show that they part cells."""
    if hint := _SEPARATOR_HINT.match(document.text):
        return hint[1]
    sample = [line[:5000] for line in document.lines[: 20 * _SAMPLE_LINES] if line.strip() and not is_comment(line)][
        :_SAMPLE_LINES
    ]
    tables = {delimiter: _sample_rows(sample, delimiter) for delimiter in _DELIMITERS}
    for delimiter, rows in tables.items():
        if any(
            len(row) > 1 and is_header(row) and _regularity(rows[index:]) > 0.7 for index, row in enumerate(rows[:10])
        ):
            return delimiter
    if "\t" in document.text and any("\t" in line.strip() for line in document.lines):
        return "\t"
    for delimiter, rows in tables.items():
        paired = sum(
            len(row) > 1 and bool(row[1]) and (is_count(row[1]) or is_analysis_of(row[0], row[1])) for row in rows
        )
        if paired > 0.6 * len(rows):
            return delimiter
    if document.suffix == ".csv":
        delimiter = max(_DELIMITERS, key=lambda each: _regularity(tables[each]))
        # A sheet of one column has no delimiter, but quotes around the cells that hold one.
        return delimiter if _regularity(tables[delimiter]) > 0.8 else "\t"
    return (
        "\t"
        if document.suffix == ".tsv" or (sample and is_header([tidy(sample[0])]) and " " not in sample[-1].strip())
        else None
    )


def split_rows(document: Document, delimiter: str, collector: Collector) -> list[Row]:
    hinted = bool(_SEPARATOR_HINT.match(document.text))
    if delimiter == "\t":
        # Tab-separated text is seldom quoted, and a sentence may well begin with a quotation mark.
        rows = [
            Row(number, [unquoted(tidy(cell)) for cell in line.split("\t")])
            for number, line in enumerate(document.lines, 1)
        ]
        if not any(is_header(row.cells) for row in rows[:10]) or not _has_open_quote(rows):
            return rows[hinted:]
    reader = csv.reader(
        io.StringIO("\n".join(line.strip(" ") for line in document.lines)),
        delimiter=delimiter,
        skipinitialspace=delimiter != "\t",
    )
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [tidy(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise collector.error("A cell that starts here is far too long.", "Close its quotation marks.", line) from error
    if (
        rows
        and "".join(document.lines[rows[-1].line - 1 :]).count('"') % 2
        and any(line.strip() for line in document.lines[rows[-1].line :])
    ):
        raise collector.error(
            "A quotation mark that opens a cell is never closed.", "Close it, or copy the file again.", rows[-1].line
        )
    return rows[hinted:]


def _has_open_quote(rows: list[Row]) -> bool:
    """Whether a cell goes on over a line end."""
    return any(row.cells[-1].startswith('"') and row.cells[-1].count('"') % 2 for row in rows)


def unquoted(cell: str) -> str:
    inner = cell[1:-1]
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"').strip() if quoted else cell


def _sample_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    return [[cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))] for line in lines]


def _regularity(rows: list[list[str]]) -> float:
    """The share of rows that have the usual number of cells, if that is above one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) / max(1, len(rows))
