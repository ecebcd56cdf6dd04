"""One Markov chain over the analyses of a list of words."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numba import njit
from numpy.typing import NDArray

from morphkey.segment.adaptor.chart import Chart, empty_chart
from morphkey.segment.adaptor.compiling import MAX_TOKENS, NONE, CompiledGrammar
from morphkey.segment.adaptor.grammar import Grammar
from morphkey.segment.adaptor.hyperparameters import resample_hyperparameters
from morphkey.segment.adaptor.learned import Entry, LearnedGrammar, Sample
from morphkey.segment.adaptor.sampler import sweep
from morphkey.segment.adaptor.seating import NODE, POOLS, TABLE, VISIT, Seating
from morphkey.segment.adaptor.tags import FIRST_MORPH_TAG
from morphkey.segment.adaptor.yields import Integers, Tokens, letters_among, number_substrings
from morphkey.text.segmentation import Cuts


class Problem:
    """A grammar and the words to analyse with it. Chains share this and never change it."""

    def __init__(self, grammar: Grammar, words: Sequence[str], gold: Mapping[str, Cuts] | None = None) -> None:
        self.words, self.gold = words, gold or {}
        self.compiled = CompiledGrammar(grammar.with_letters(sorted(set("".join(words)))))
        self.before, self.after = grammar.edges()
        strings = [self.before + word + self.after for word in words]
        self.text = "".join(strings)
        tokens = Tokens.of(strings + [literal.letters for literal in self.compiled.literals])
        self.starts = tokens.starts[: len(words) + 1]
        self.yields = number_substrings(tokens, len(words))
        self.literals = self.yields.whole(tokens)[len(words) :]

    def letters(self) -> NDArray[np.bool_]:
        return letters_among(self.starts, self.before, self.after)


class Chain:
    def __init__(self, problem: Problem, seed: np.random.SeedSequence) -> None:
        self.problem = problem
        self.chart, self.rule_slots = empty_chart(problem.compiled, problem.yields, problem.literals)
        self._prior_mass, self._prior_totals = self.chart.mass[self.rule_slots], self.chart.symbols["total"].copy()
        self.seating = _empty_seating(problem, self.chart)
        self.seating.pools["random"] = seed.generate_state(1, np.uint64)
        self._relabelled = np.array(problem.compiled.relabelled, dtype=np.int64)
        self._scratch = np.zeros((2, problem.starts[-1] + 2), dtype=np.int64)
        self._log_seatings = self._resample_hyperparameters(0)

    def sweep(self, rounds: int = 1) -> None:
        """Resample every tree and label, and then the hyperparameters `rounds` times. The first sweep adds the words."""
        sweep(self.chart, self.seating, len(self.problem.words), self._relabelled)
        self._log_seatings = self._resample_hyperparameters(rounds)

    def _resample_hyperparameters(self, rounds: int) -> float:
        return resample_hyperparameters(self.chart, self.seating, self._scratch, rounds)

    def log_probability(self) -> float:
        """Of the words with their trees and seatings, given the hyperparameters, with rule probabilities integrated out."""
        ruled = self._prior_totals > 0
        gains = np.r_[self.chart.mass[self.rule_slots], self._prior_totals[ruled]]
        losses = np.r_[self._prior_mass, self.chart.symbols["total"][ruled]]
        counted = np.r_[self.rule_slots != NONE, ruled[ruled]]
        return self._log_seatings + sum(map(math.lgamma, gains[counted])) - sum(map(math.lgamma, losses[counted]))

    def release_unparsed(self) -> int:
        """Lift the gold's hold on words that the grammar cannot cut that way, and count them."""
        words = self.seating.tables[: len(self.problem.words)]
        failed = words["pinned"] & (words["label"] == NONE)
        words["pinned"][failed] = False
        return int(failed.sum())

    def tags(self, tables: Integers | None = None) -> NDArray[np.uint8]:
        """The tags of the tokens of these tables' labels, end to end. By default, those of the words."""
        tables = np.arange(len(self.problem.words)) if tables is None else tables
        tags = np.zeros(self.seating.tables["size"][tables].sum(dtype=np.int64), dtype=np.uint8)
        _write_tags(self.chart, self.seating, tables, tags)
        return tags

    def sample(self) -> Sample:
        compiled, symbols, text = self.problem.compiled, self.chart.symbols, self.problem.text
        rules = compiled.grammar.rules
        masses = np.where(self.rule_slots == NONE, 1.0, self.chart.mass[self.rule_slots]).tolist()
        totals: dict[str, float] = {}
        for rule, mass in zip(rules, masses, strict=True):
            totals[rule.parent] = totals.get(rule.parent, 0.0) + mass
        rules = tuple(
            rule._replace(weight=mass / totals[rule.parent]) for rule, mass in zip(rules, masses, strict=True)
        )
        sample = Sample(LearnedGrammar(replace(compiled.grammar, rules=rules), {}), Counter())
        tables = self.seating.tables[: self.seating.pools["unused_table"][0]]
        for parent in compiled.grammar.adaptors:
            symbol = symbols[compiled.numbers[parent]]
            own = np.flatnonzero(tables["symbol"] == compiled.numbers[parent])
            tags, offset = self.tags(own).tobytes() if symbol["holds_morphs"] else b"", 0
            discount, total = symbol[["discount", "total"]].item()
            for position, size, customers in tables[["position", "size", "customers"]][own].tolist():
                entry = Entry(parent, text[position : position + size], tags[offset : offset + size])
                sample.learned.caches[entry] = sample.learned.caches.get(entry, 0.0) + (customers - discount) / total
                sample.customers[entry] += customers
                offset += size
        return sample


def _empty_seating(problem: Problem, chart: Chart) -> Seating:
    # Pools have room for the worst case. The system provides only those pages that are used.
    symbols, words, tokens = chart.symbols, len(problem.words), problem.starts[-1] + 2 * MAX_TOKENS
    adapted = symbols["base"] != NONE
    nodes_a_token = 2 * np.count_nonzero(adapted | symbols["has_choice"] | (symbols["role"] != NONE))
    seating = Seating(
        tables=np.zeros(words + tokens * np.count_nonzero(adapted), dtype=TABLE),
        nodes=np.zeros(tokens * nodes_a_token, dtype=NODE),
        heads=np.full(len(chart.mass), NONE, dtype=np.int32),
        pools=np.array([(NONE, words, NONE, 0, 0, 0, 0)], dtype=POOLS),
        stack=np.zeros(MAX_TOKENS * (len(symbols) + 1), dtype=VISIT),
        visits=np.zeros(2 * MAX_TOKENS * nodes_a_token + 1, dtype=VISIT),
    )
    tables = seating.tables[:words]
    tables["position"], tables["size"] = problem.starts[:-1], np.diff(problem.starts)
    tables["symbol"] = tables["label"] = NONE
    for index, word in enumerate(problem.words if problem.gold else ()):
        if word in problem.gold:
            offsets = {len(problem.before) + cut for cut in (0, *problem.gold[word], len(word))}
            tables["cuts"][index] = sum(1 << offset for offset in offsets | {0, int(tables["size"][index])})
            tables["pinned"][index] = True
    return seating


@njit(cache=True, nogil=True, _nrt=False)
def _write_tags(chart: Chart, seating: Seating, tables: Integers, tags: NDArray[np.uint8]) -> None:
    stack, offset = seating.stack, 0
    for table in tables:
        stack[0].choice, stack[0].shift, depth = table, offset, 1
        offset += seating.tables[table].size
        while depth:
            depth -= 1
            index, shift = seating.tables[stack[depth].choice].label, stack[depth].shift
            while index != NONE:
                node = seating.nodes[index]
                symbol = chart.symbols[node.symbol]
                if symbol.role != NONE:
                    for token in range(node.start, node.end):
                        tags[shift + token] = FIRST_MORPH_TAG + 2 * symbol.role + (token > node.start)
                elif symbol.holds_morphs and symbol.base != NONE:
                    stack[depth].choice, stack[depth].shift = node.choice, shift + node.start
                    depth += 1
                index = node.next
