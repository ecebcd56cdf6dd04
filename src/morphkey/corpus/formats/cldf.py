"""A CLDF dataset, through its metadata: its examples, or else its forms."""

import json
from pathlib import Path
from typing import Any

from morphkey.corpus.collector import Collector
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.formats.columns import Row
from morphkey.corpus.formats.plain import split_rows
from morphkey.corpus.formats.table import read_table

_TABLES = ("ExampleTable", "FormTable", "EntryTable")
_COLUMNS = {
    "primaryText": "Primary_Text",
    "analyzedWord": "Analyzed_Word",
    "languageReference": "Language_ID",
    "form": "Form",
    "headword": "Headword",
}


def read(document: Document, collector: Collector) -> None:
    try:
        metadata = json.loads(document.text)
        tables = {_term(table, "dc:conformsTo"): table for table in metadata["tables"]}
        table = next((tables[name] for name in _TABLES if name in tables), None)
        if table is None:
            raise NotText("This CLDF dataset has no examples, forms or entries.", "", document.name)
        names = {
            column["name"]: _COLUMNS.get(_term(column, "propertyUrl")) for column in table["tableSchema"]["columns"]
        }
        dialect = (metadata.get("dialect") or {}) | (table.get("dialect") or {})
        delimiter = dialect.get("delimiter", ",")[0]
        folder = Path(document.name).parent
        path = folder / table["url"]
        inside = folder.resolve() in path.resolve().parents
    except json.JSONDecodeError as error:
        raise collector.error(
            f"This JSON is cut short or malformed: {error.msg}.", "Copy it again.", error.lineno
        ) from error
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise collector.error("This is not valid CLDF metadata.", "Give the dataset's examples.csv instead.") from error
    if not inside or delimiter not in ",;\t|":
        raise collector.error(
            "This metadata points outside its folder, or has an odd delimiter.", "Give the table itself instead."
        )
    collector.source = collector.report.source = str(path)
    rows = [row for row in split_rows(Document(path, document.options), delimiter, collector) if any(row.cells)]
    if rows:
        # The metadata says what each column holds, whatever it is called.
        header = [names.get(name) or f"{name} (not read)" for name in rows[0].cells]
        read_table([Row(rows[0].line, header), *rows[1:]], collector)


def _term(item: Any, key: str) -> str:
    return str(item.get(key, "")).rpartition("#")[2]
