"""Running independent chains on all cores, and averaging what they find."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import fmean
from threading import Event, Lock
from typing import NamedTuple

import numpy as np

from morphkey.base.cores import usable_cores
from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress
from morphkey.segment.adaptor.chain import Chain
from morphkey.segment.adaptor.learned import LearnedGrammar
from morphkey.segment.adaptor.problem import Problem
from morphkey.segment.adaptor.starts import starting_values
from morphkey.segment.adaptor.tags import TAGS, Marginals
from morphkey.text.segmentation import Cuts

# Each chain in progress has caches of its own, so this bounds the memory.
_MOST_THREADS = 6
_BURN_IN = 1 / 3
_SUMMARY_SWEEPS = 3


class Effort(NamedTuple):
    chains: int
    sweeps: int


class Ensemble:
    """The result depends on the seed alone, not on the number of cores or on which chain ends first."""

    def __init__(
        self, problems: Sequence[Problem], gold: Sequence[Cuts], effort: Effort, seed: np.random.SeedSequence
    ) -> None:
        """Chains take the problems in turn. These have the same words, and `gold` holds the analyses of the first."""
        self._problems, self._gold, self._effort = problems, gold, effort
        self._seeds = seed.spawn(effort.chains + 1)
        self._counts = np.zeros((np.count_nonzero(problems[0].letters), TAGS), dtype=np.uint32)
        self._log_probabilities: dict[int, float] = {}
        self._sweeps_done = self._unparsed_gold = self._unparsed = 0
        self._only_chain: Chain | None = None
        self._lock, self._stop = Lock(), Event()

    def sample(self, step: str, progress: Progress) -> Marginals:
        """Run the chains, and return their mean for each letter of the words."""
        total = self._effort.chains * self._effort.sweeps
        with ThreadPoolExecutor(usable_cores(_MOST_THREADS)) as pool:
            try:
                for future in [pool.submit(self._run, number) for number in range(self._effort.chains)]:
                    while wait([future], timeout=0.2).not_done:
                        progress(step, self._sweeps_done, total, self._describe())
                    future.result()
                progress(step, total, total, self._describe())
            finally:
                self._stop.set()
                pool.shutdown(cancel_futures=True)
        self._report_failures()
        counts = self._counts.astype(np.float32)
        return Marginals.from_tags(counts / counts.sum(axis=1, keepdims=True))

    def summarise(self, analyses: Sequence[Cuts], step: str, progress: Progress) -> LearnedGrammar:
        """One grammar for what the chains agree on: that of a short chain which is held to those cuts."""
        if self._only_chain:
            return self._only_chain.learned_grammar()
        problem = self._problems[0]
        start = starting_values(problem.compiled.grammar, 0, self._effort.chains)
        chain = Chain(problem, start, problem.pins(analyses), self._seeds[-1])
        for sweep in range(_SUMMARY_SWEEPS):
            progress(step, sweep, _SUMMARY_SWEEPS)
            chain.sweep()
            chain.release_unparsed()
        return chain.learned_grammar()

    def _run(self, number: int) -> None:
        turn, which = divmod(number, len(self._problems))
        problem = self._problems[which]
        start = starting_values(problem.compiled.grammar, turn, self._effort.chains)
        chain = Chain(problem, start, problem.pins(self._gold), self._seeds[number])
        rows = np.arange(len(self._counts)) * TAGS
        for sweep in range(self._effort.sweeps):
            if self._stop.is_set():
                return
            chain.sweep()
            if sweep == 0:
                self._unparsed_gold = chain.release_unparsed()
            counted = sweep >= int(_BURN_IN * self._effort.sweeps)
            cells = rows + chain.tags()[problem.letters] if counted else rows[:0]
            log_probability = chain.log_probability()
            with self._lock:
                self._counts.ravel()[cells] += 1
                self._log_probabilities[number] = log_probability
                self._sweeps_done += 1
        self._unparsed = chain.unparsed()
        if self._effort.chains == 1:
            self._only_chain = chain

    def _report_failures(self) -> None:
        if self._unparsed == len(self._problems[0].words):
            raise InputError("The grammar derives none of the words.", "Check its letters, or use Char for any letter.")
        if self._unparsed:
            warn(Finding("unparsed", f"The grammar cannot derive {self._unparsed} of the words, so they stay whole."))
        if self._unparsed_gold:
            problem = f"The grammar cannot cut {self._unparsed_gold} of the gold words as the gold does"
            warn(Finding("unparsed", f"{problem}, so it learns no cuts from them."))

    def _describe(self) -> str:
        with self._lock:
            values = self._log_probabilities.values()
            return f"log-probability {fmean(values):,.0f}" if values else ""
