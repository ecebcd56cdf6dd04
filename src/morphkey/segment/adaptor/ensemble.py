"""Running independent chains on all cores, and averaging what they find."""

import logging
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import fmean
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.progress import Progress
from morphkey.segment.adaptor.chain import Chain, Problem
from morphkey.segment.adaptor.grammar import Grammar
from morphkey.segment.adaptor.learned import Average, LearnedGrammar, Sample
from morphkey.segment.adaptor.tags import TAGS
from morphkey.text.segmentation import Cuts

# Each chain in progress has caches of its own, so this bounds the memory.
_MOST_THREADS = 8
_BURN_IN = 1 / 3


class Plan(NamedTuple):
    grammar: Grammar
    chains: int
    sweeps: int
    seed: np.random.SeedSequence


class Result(NamedTuple):
    chances: NDArray[np.float32]
    """For each letter of the words, end to end, the share of samples that gave it each tag."""
    learned: LearnedGrammar


def run_chains(plan: Plan, words: Sequence[str], gold: Mapping[str, Cuts], step: str, progress: Progress) -> Result:
    """The result depends on the seed alone, not on the number of cores or on which chain ends first."""
    progress(step, 0, plan.chains * plan.sweeps)
    run = _Run(Problem(plan.grammar, words, gold), plan)
    counts, average = np.zeros((len(run.problem.text), TAGS), dtype=np.float32), Average()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        try:
            futures = [pool.submit(run.chain, *numbered) for numbered in enumerate(plan.seed.spawn(plan.chains))]
            while futures:
                if wait(futures[:1], timeout=0.2).done:
                    chain_counts, sample = futures.pop(0).result()
                    counts += chain_counts
                    average.add(sample)
                progress(step, sum(run.done), plan.chains * plan.sweeps, run.describe())
        finally:
            run.stop.set()
            pool.shutdown(cancel_futures=True)
    if run.unparsed_gold:
        message = "The grammar cannot cut %d of the gold words as the gold does, so they teach it nothing."
        logging.getLogger(__name__).warning(message, run.unparsed_gold)
    letters = counts[run.problem.letters()]
    return Result(letters / letters.sum(axis=1, keepdims=True), average.result())


class _Run:
    def __init__(self, problem: Problem, plan: Plan) -> None:
        self.problem, self.sweeps = problem, plan.sweeps
        self.done = [0] * plan.chains
        self.log_probabilities = [0.0] * plan.chains
        self.unparsed_gold = 0
        self.stop = Event()

    def chain(self, number: int, seed: np.random.SeedSequence) -> tuple[NDArray[np.uint32], Sample]:
        chain = Chain(self.problem, seed)
        counts = np.zeros((len(self.problem.text), TAGS), dtype=np.uint32)
        for sweep in range(self.sweeps):
            if self.stop.is_set():
                break
            chain.sweep()
            if sweep == 0:
                self.unparsed_gold = chain.release_unparsed()
            if sweep >= int(_BURN_IN * self.sweeps):
                counts[np.arange(len(counts)), chain.tags()] += 1
            self.log_probabilities[number], self.done[number] = chain.log_probability(), sweep + 1
        return counts, chain.sample()

    def describe(self) -> str:
        started = [value for value, done in zip(self.log_probabilities, self.done, strict=True) if done]
        return f"log-probability {fmean(started):,.0f}" if started else ""
