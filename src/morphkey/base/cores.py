"""How many threads are worth starting."""

import os


def usable_cores(most: int) -> int:
    """The cores that this process may run on, which a job scheduler or `taskset` can make fewer than the machine's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, most)
