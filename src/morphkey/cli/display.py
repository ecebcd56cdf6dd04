"""Progress on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from morphkey.progress import Progress


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A live bar in a terminal; elsewhere a line for each step and for each tenth of it that has a detail."""
    if not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.fields[detail]}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as display:

        def finish_last() -> None:
            if display.tasks:
                display.update(display.tasks[-1].id, total=1, completed=1)

        def report(step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
            if not display.tasks or display.tasks[-1].description != step:
                finish_last()
                display.add_task(step, total=total, detail=detail)
            display.update(display.tasks[-1].id, completed=done, total=total, detail=detail)

        yield report
        finish_last()


class _ProgressLines:
    def __init__(self) -> None:
        self.last = ("", 0)

    def __call__(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        tenth = int(10 * done / total) if total else 0
        if step != self.last[0] or (detail and tenth != self.last[1]):
            print(f"{step}: {detail}" if detail else step, file=sys.stderr, flush=True)
        self.last = (step, tenth)
