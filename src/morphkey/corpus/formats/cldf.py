"""A CLDF dataset, through its metadata: its examples, forms and headwords."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.decoding import NotText, decode
from morphkey.corpus.document import Document
from morphkey.corpus.formats.archives import unpack
from morphkey.corpus.formats.plain import split_rows
from morphkey.corpus.formats.rows import Row
from morphkey.corpus.formats.table import read_table
from morphkey.corpus.sources import Text

_TABLES = ("ExampleTable", "FormTable", "EntryTable")
_COLUMNS = {
    "primaryText": "Primary_Text",
    "analyzedWord": "Analyzed_Word",
    "gloss": "Gloss",
    "languageReference": "Language_ID",
    "grammaticalityJudgement": "Grammaticality_Judgement",
    "form": "Form",
    "headword": "Headword",
}


class _Table(NamedTuple):
    path: Path
    delimiter: str
    names: dict[str, str | None]
    """What each column holds, whatever it is called."""
    separators: dict[str, str]


def read(document: Document, collector: Collector) -> None:
    try:
        metadata = json.loads(document.text)
        listed = {_term(table, "dc:conformsTo"): table for table in metadata["tables"]}
        tables = [_described(listed[name], metadata, Path(document.name).parent) for name in _TABLES if name in listed]
        are_inside = all(Path(document.name).parent.resolve() in table.path.resolve().parents for table in tables)
    except json.JSONDecodeError as error:
        raise collector.error(
            "This JSON is cut short or malformed.", "Export or copy it again.", error.lineno
        ) from error
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise collector.error("This is not valid CLDF metadata.", "Give the table itself instead.") from error
    if not tables:
        raise NotText("This CLDF dataset has no examples, forms or entries.", "", document.name)
    if not are_inside or any(table.delimiter not in ",;\t|" for table in tables):
        problem = "This metadata points outside its folder, or has an odd delimiter."
        raise collector.error(problem, "Give the table itself instead.")
    if len(tables) == 1:
        collector.source = collector.report.source = str(tables[0].path)
    else:
        collector.container = "CLDF dataset"
    for table in tables:
        rows = split_rows(_opened(table.path, document, collector), table.delimiter, collector)
        if rows := [row for row in rows if any(row.cells)]:
            read_table(_known_columns(rows, table), collector)


def _described(table: Any, metadata: Any, folder: Path) -> _Table:
    columns = table["tableSchema"]["columns"]
    dialect = (metadata.get("dialect") or {}) | (table.get("dialect") or {})
    return _Table(
        folder / table["url"],
        dialect.get("delimiter", ",")[0],
        {column["name"]: _COLUMNS.get(_term(column, "propertyUrl")) for column in columns},
        {column["name"]: str(column["separator"]) for column in columns if column.get("separator")},
    )


def _known_columns(rows: list[Row], table: _Table) -> list[Row]:
    """Under their usual names. The metadata says what they hold, so nothing is left to guess."""
    known = {column: name for column, name in enumerate(rows[0].cells) if table.names.get(name)}

    def cell(row: Row, column: int) -> str:
        separator = table.separators.get(known[column])
        return tidy(row.cell(column).replace(separator, " ")) if separator else row.cell(column)

    # One column alone would be taken for a list without a header.
    header = Row(rows[0].line, [*(str(table.names[name]) for name in known.values()), "Note"])
    return [header, *(Row(row.line, [cell(row, column) for column in known]) for row in rows[1:])]


def _opened(path: Path, metadata: Document, collector: Collector) -> Document:
    """A large table may be zipped, under its own name with .zip added."""
    zipped = Path(f"{path}.zip")
    table = Document(zipped if not path.exists() and zipped.exists() else path, metadata.options)
    if not table.is_archive:
        return table
    members = unpack(table, lambda names: [name for name in names if not name.endswith("/")][:1], collector)
    return Document(Text(decode(b"".join(members.values()), table.name, table.options.encoding), table.name))


def _term(item: Any, key: str) -> str:
    return str(item.get(key, "")).rpartition("#")[2]
