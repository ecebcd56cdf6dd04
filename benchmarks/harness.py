"""What the benchmark scripts share: the data folder, timed commands and Markdown tables."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MORPHKEY = (sys.executable, "-m", "morphkey")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder with one folder a language")
    return parser


def measure(*command: object, stdin: str = "", env: dict[str, str] | None = None) -> Cost:
    """Run a command to its end. Memory is that of its processes together, sampled every 100 ms."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        given.write(stdin.encode())
        given.seek(0)
        before, start, peak = psutil.Process().cpu_times(), time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdin=given, stdout=output, stderr=errors, env=env)
        while process.poll() is None:
            peak = max(peak, _memory(process))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        seconds, after = time.perf_counter() - start, psutil.Process().cpu_times()
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.stderr.write(errors.read().decode())
            raise subprocess.CalledProcessError(process.returncode, process.args)
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Cost(seconds, cpu, peak / 1e6, output.read().decode())


def _memory(process: psutil.Process) -> int:
    try:
        return sum(member.memory_info().rss for member in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it is known."""
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(f'{cell:.1f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)
    print()
