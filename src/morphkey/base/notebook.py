"""What results show in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(rows: Sequence[Sequence[str]], notes: Iterable[str] = ()) -> str:
    """The first row is the header, and the first column names each row."""

    def line(cells: Sequence[str], tag: str) -> str:
        name, *values = map(escape, cells)
        return (
            f'<tr><th style="text-align: start">{name}</th>{"".join(f"<{tag}>{cell}</{tag}>" for cell in values)}</tr>'
        )

    body = "".join(line(row, "td") for row in rows[1:])
    table = f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
    return table + "".join(f"<p>{escape(note)}</p>" for note in notes)
