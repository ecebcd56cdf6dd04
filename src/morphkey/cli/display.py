"""What commands print: progress on standard error, tables, and paths inside further commands."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from morphkey.base.progress import Progress


def quoted(argument: Path | str) -> str:
    """As this system's shell takes it. cmd.exe knows no single quotes."""
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(str(argument))


def print_table(rows: Sequence[Sequence[str]], indent: str = "", align: Callable[[str, int], str] = str.ljust) -> None:
    """The first column names each row, and `align` is for the others."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print(indent + "  ".join([name.ljust(first), *map(align, cells, widths)]).rstrip())


@contextmanager
def progress_display() -> Iterator[Progress]:
    """In a terminal, one live bar. Elsewhere, a line for each step and for each tenth of it that has a detail."""
    if not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich import progress as bars
    from rich.console import Console
    from rich.table import Column

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=20),
        bars.TimeElapsedColumn(),
        # A long detail wraps, where it would otherwise crowd out the bar.
        bars.TextColumn("{task.fields[detail]}", markup=False, table_column=Column(ratio=1)),
    )
    with bars.Progress(
        *columns, console=Console(stderr=True), redirect_stdout=False, transient=True, expand=True
    ) as display:

        def report(step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
            if not display.tasks or display.tasks[-1].description != step:
                for finished in display.task_ids:
                    display.remove_task(finished)
                display.add_task(step, total=total, detail=detail)
            display.update(display.tasks[-1].id, completed=done, total=total, detail=detail)

        yield report


class _ProgressLines:
    def __init__(self) -> None:
        self.last = ("", 0)

    def __call__(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        tenth = int(10 * done / total) if total else 0
        if step != self.last[0] or (detail and tenth != self.last[1]):
            print(f"{step}: {detail}" if detail else step, file=sys.stderr, flush=True)
        self.last = (step, tenth)
