"""One Markov chain over the analyses of a list of words."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import entry_point
from morphkey.segment.adaptor.chart import Chart, empty_chart
from morphkey.segment.adaptor.compiling import MAX_TOKENS, NONE
from morphkey.segment.adaptor.hyperparameters import resample_hyperparameters
from morphkey.segment.adaptor.learned import Entry, LearnedGrammar
from morphkey.segment.adaptor.problem import Problem
from morphkey.segment.adaptor.sampler import sweep
from morphkey.segment.adaptor.seating import NODE, POOLS, TABLE, VISIT, Seating
from morphkey.segment.adaptor.starts import Values
from morphkey.segment.adaptor.tags import FIRST_MORPH_TAG
from morphkey.segment.adaptor.yields import Integers


class Chain:
    def __init__(
        self, problem: Problem, start: Mapping[str, Values], pins: Integers, seed: np.random.SeedSequence
    ) -> None:
        """`start` is by adaptor, and `pins` fix the cuts of the first words."""
        self.problem, generator = problem, np.random.default_rng(seed)
        self.chart, rule_slots = empty_chart(problem.compiled, problem.yields, problem.literals)
        for name, values in start.items():
            symbol = self.chart.symbols[problem.compiled.numbers[name]]
            symbol["discount"], symbol["concentration"] = values.discount, values.concentration
        self.seating = _empty_seating(problem, self.chart, pins)
        self.seating.pools["random"] = generator.integers(2**63)
        # The words were shuffled, so to begin at another one is as good as a new order, and memory is read in sequence.
        free = np.arange(len(pins), len(problem.words))
        self.seating.order[free] = np.roll(free, generator.integers(len(free) + 1))
        self._relabelled = np.array(problem.compiled.relabelled, dtype=np.int64)
        self._rule_slots, self._prior_totals = rule_slots, self.chart.symbols["total"].copy()
        self._prior_masses = self._rule_masses()
        self._scratch = np.zeros((2, problem.starts[-1] + 2), dtype=np.int64)
        self._log_seatings = resample_hyperparameters(self.chart, self.seating, self._scratch, 0)

    def sweep(self, rounds: int = 1) -> None:
        """Resample every tree and label, then the hyperparameters `rounds` times. The first sweep adds the words."""
        sweep(self.chart, self.seating, self._relabelled)
        self._log_seatings = resample_hyperparameters(self.chart, self.seating, self._scratch, rounds)

    def log_probability(self) -> float:
        """Of the words, trees and seatings, given the hyperparameters. Rule probabilities are integrated out."""
        masses, ruled = self._rule_masses(), self._prior_totals > 0
        used = masses != self._prior_masses
        gains = np.r_[masses[used], self._prior_totals[ruled]].tolist()
        losses = np.r_[self._prior_masses[used], self.chart.symbols["total"][ruled]].tolist()
        return self._log_seatings + sum(map(math.lgamma, gains)) - sum(map(math.lgamma, losses))

    def unparsed(self) -> int:
        """How many words have no tree."""
        return int(np.count_nonzero(self.seating.tables["label"][: len(self.problem.words)] == NONE))

    def release_unparsed(self) -> int:
        """Free the pinned words that the grammar cannot cut that way, and count them."""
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

    def learned_grammar(self) -> LearnedGrammar:
        """The grammar that predicts the next word, given the present sample."""
        grammar, numbers, text = self.problem.compiled.grammar, self.problem.compiled.numbers, self.problem.text
        masses = self._rule_masses().tolist()
        rules = tuple(rule._replace(weight=mass) for rule, mass in zip(grammar.rules, masses, strict=True))
        caches: dict[Entry, float] = {}
        tables = self.seating.tables[: self.seating.pools["unused_table"][0]]
        for parent in grammar.adaptors:
            symbol, own = self.chart.symbols[numbers[parent]], np.flatnonzero(tables["symbol"] == numbers[parent])
            tags, offset = self.tags(own).tobytes() if symbol["holds_morphs"] else b"", 0
            for position, size, customers in tables[["position", "size", "customers"]][own].tolist():
                entry = Entry(parent, text[position : position + size], tags[offset : offset + size])
                caches[entry] = caches.get(entry, 0.0) + (customers - symbol["discount"]) / symbol["total"]
                offset += size
        return LearnedGrammar(replace(grammar, rules=rules), caches)

    def _rule_masses(self) -> NDArray[np.float64]:
        return np.where(self._rule_slots == NONE, 1.0, self.chart.mass[self._rule_slots])


def _empty_seating(problem: Problem, chart: Chart, pins: Integers) -> Seating:
    # Pools have room for the worst case. The system provides only those pages that are used.
    symbols, words, tokens = chart.symbols, len(problem.words), problem.starts[-1] + 2 * MAX_TOKENS
    adapted = symbols["base"] != NONE
    nodes_a_token = 2 * np.count_nonzero(adapted | symbols["has_choice"] | (symbols["role"] != NONE))
    seating = Seating(
        tables=np.zeros(words + tokens * np.count_nonzero(adapted), dtype=TABLE),
        nodes=np.zeros(tokens * nodes_a_token, dtype=NODE),
        heads=np.full(len(chart.mass), NONE, dtype=np.int32),
        pools=np.zeros(1, dtype=POOLS),
        order=np.arange(words),
        queue=np.zeros(tokens + 1, dtype=np.int64),
        stack=np.zeros(MAX_TOKENS * (len(symbols) + 1), dtype=VISIT),
        visits=np.zeros(2 * MAX_TOKENS * nodes_a_token + 1, dtype=VISIT),
    )
    seating.pools[["words", "free_table", "free_node", "unused_table"]] = words, NONE, NONE, words
    tables = seating.tables[:words]
    tables["position"], tables["size"] = problem.starts[:-1], np.diff(problem.starts)
    tables["symbol"] = tables["label"] = NONE
    tables["cuts"][: len(pins)], tables["pinned"][: len(pins)] = pins, True
    return seating


@entry_point
def _write_tags(chart: Chart, seating: Seating, tables: Integers, tags: NDArray[np.uint8]) -> None:
    """Fill `tags` for the tokens of `tables`, end to end, working in `seating.stack`."""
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
