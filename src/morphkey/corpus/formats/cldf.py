"""A CLDF dataset, through its metadata: its examples, or else its forms."""

import json
from pathlib import Path
from typing import Any

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.decoding import NotText, decode
from morphkey.corpus.document import Document
from morphkey.corpus.formats.columns import Row
from morphkey.corpus.formats.office import unpack
from morphkey.corpus.formats.plain import split_rows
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
        separators = {
            column["name"]: str(column["separator"])
            for column in table["tableSchema"]["columns"]
            if column.get("separator") and names[column["name"]]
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
    table_file = _opened(path, document, collector)
    rows = [row for row in split_rows(table_file, delimiter, collector) if any(row.cells)]
    if not rows:
        return
    for column, name in enumerate(rows[0].cells):
        for row in rows[1:] if name in separators else ():
            row.cells[column : column + 1] = [tidy(row.cell(column).replace(separators[name], " "))]
    # The metadata says what each column holds, whatever it is called.
    header = [names.get(name) or f"{name} (not read)" for name in rows[0].cells]
    read_table([Row(rows[0].line, header), *rows[1:]], collector)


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
