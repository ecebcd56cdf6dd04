"""From a grammar to the arrays that kernels read: rules of two children at most, and an order to fill charts in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.grammar import ROLES, Grammar, letters_of, reachable

# A word's cuts are the bits of one integer, with room for its two edges.
MAX_TOKENS = 62
MAX_LETTERS = MAX_TOKENS - 2
NONE = -1

Records = NDArray[Any]


def record_type(**fields: type) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


SYMBOL = record_type(
    shortest=np.int32,
    longest=np.int32,
    base=np.int64,  # What an adapted symbol draws new labels from; NONE for the others.
    first_rule=np.int32,
    end_rule=np.int32,
    longest_literal=np.int32,  # Of its rules that hold letters alone; these are looked up by yield, as caches are.
    offset=np.int64,  # The mass of a yield is at offset + yield * stride.
    stride=np.int64,
    role=np.int32,  # An index of ROLES, or NONE.
    holds_morphs=np.bool_,
    has_choice=np.bool_,  # Whether it has several rules, whose uses must then be counted.
    first_step=np.int32,  # The plan that parses a span as this symbol, for those that are ever the root.
    end_step=np.int32,
    total=np.float64,  # What divides a mass to give a probability.
    new_table_mass=np.float64,
    discount=np.float64,
    concentration=np.float64,
    customers=np.int64,
    tables=np.int64,
)
RULE = record_type(left=np.int64, right=np.int64, slot=np.int64)
STEP = record_type(
    symbol=np.int64,
    before=np.int32,  # How many tokens at least stand before the symbol, and whether always just so many.
    starts_there=np.bool_,
    after=np.int32,
    ends_there=np.bool_,
    component=np.int32,  # The size of its strongly connected component, if it needs CKY's order; otherwise 0.
)


class Margin(NamedTuple):
    tokens: int
    exact: bool

    def past(self, other: "_Symbol") -> "Margin":
        return Margin(min(self.tokens + other.shortest, MAX_TOKENS), self.exact and other.shortest == other.longest)

    def either(self, other: "Margin") -> "Margin":
        return self if self == other else Margin(min(self.tokens, other.tokens), False)


@dataclass
class _Symbol:
    rules: list[tuple[tuple[int, ...], int]] = field(default_factory=list)
    """Children, and the index of the grammar's rule, which is NONE for the helpers that long rules are split into."""
    literals: list[tuple[str, int]] = field(default_factory=list)
    base: int = NONE
    shortest: int = MAX_TOKENS + 1
    longest: int = 0

    def expansions(self) -> list[tuple[int, ...]]:
        return [(self.base,)] if self.base != NONE else [children for children, _ in self.rules]


class Literal(NamedTuple):
    symbol: int
    letters: str
    origin: int


class CompiledGrammar:
    """Symbol 0 is the start symbol. The `origin` of a rule or literal is its index in the grammar, or NONE."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.numbers = {name: n for n, name in enumerate(dict.fromkeys(rule.parent for rule in grammar.rules))}
        self._symbols = [_Symbol() for _ in self.numbers]
        self._helpers: dict[tuple[str, ...], int] = {}
        self._add_rules()
        self._measure()
        self._below = [self._descendants(number) for number in range(len(self._symbols))]
        self._turn_repetitions()
        for number, symbol in enumerate(self._symbols):
            # A recursive rule reads the cells that the others fill.
            symbol.rules.sort(key=lambda rule, number=number: number in rule[0])  # type: ignore[misc]
        adapted = [self.numbers[name] for name in grammar.adaptors]
        self.adapted = sorted(adapted, key=lambda number: len(self._below[number]))
        """Each comes after those that it can hold."""
        self.relabelled = [number for number in self.adapted if not self._is_plain_letters(self._symbols[number].base)]
        self.literals = [Literal(n, *literal) for n, symbol in enumerate(self._symbols) for literal in symbol.literals]
        self.origins = [origin for symbol in self._symbols for _, origin in symbol.rules]
        self.rules = np.array(
            [(*(*children, NONE)[:2], 0) for symbol in self._symbols for children, _ in symbol.rules], dtype=RULE
        )
        self.symbols = self._symbol_records()
        self.steps = self._plans()

    def _add(self, symbol: _Symbol) -> int:
        self._symbols.append(symbol)
        return len(self._symbols) - 1

    def _add_rules(self) -> None:
        for origin, rule in enumerate(self.grammar.rules):
            self._add_rule(self._symbols[self.numbers[rule.parent]], rule.children, origin)
        for number in map(self.numbers.__getitem__, self.grammar.adaptors):
            own = self._symbols[number]
            only_child = not own.literals and len(own.rules) == 1 and len(own.rules[0][0]) == 1
            self._symbols[number] = _Symbol(base=own.rules[0][0][0] if only_child else self._add(own))

    def _add_rule(self, parent: _Symbol, children: tuple[str, ...], origin: int) -> None:
        if len(children) == 1 and letters_of(children[0]):
            parent.literals.append((letters_of(children[0]), origin))
        else:
            parts = [part for part in (children[:1], children[1:]) if part]
            parent.rules.append((tuple(map(self._symbol_for, parts)), origin))

    def _symbol_for(self, children: tuple[str, ...]) -> int:
        if len(children) == 1 and not letters_of(children[0]):
            return self.numbers[children[0]]
        if children not in self._helpers:
            self._helpers[children] = self._add(helper := _Symbol())
            self._add_rule(helper, children, NONE)
        return self._helpers[children]

    def _measure(self) -> None:
        changed = True
        while changed:
            changed = False
            for symbol in reversed(self._symbols):
                options = [[self._symbols[child] for child in children] for children in symbol.expansions()]
                literals = [len(letters) for letters, _ in symbol.literals]
                shortest = min(MAX_TOKENS + 1, *literals, *(sum(c.shortest for c in option) for option in options))
                longest = min(MAX_TOKENS, max(0, *literals, *(sum(c.longest for c in option) for option in options)))
                changed |= (shortest, longest) != (symbol.shortest, symbol.longest)
                symbol.shortest, symbol.longest = shortest, longest

    def _descendants(self, number: int) -> set[int]:
        return reachable(number, lambda parent: chain.from_iterable(self._symbols[parent].expansions()))

    def _repeated(self, number: int) -> int:
        """The symbol A, if this one's rules are just `A` and either `A itself` or `itself A`."""
        symbol = self._symbols[number]
        options = sorted(symbol.expansions(), key=len)
        if symbol.literals or [len(option) for option in options] != [1, 2] or number in self._below[options[0][0]]:
            return NONE
        return options[0][0] if sorted(options[1]) == sorted((options[0][0], number)) else NONE

    def _is_plain_letters(self, number: int) -> bool:
        """Whether each yield has one tree at most, so that there is nothing to resample."""
        unit = self._symbols[number if self._repeated(number) == NONE else self._repeated(number)]
        return not unit.expansions() and unit.shortest == unit.longest

    def _turn_repetitions(self) -> None:
        """A repetition gives the same distribution whichever way it leans. Leaning to an edge saves a loop.

        One that is tied to no edge leans left, where a strip of the chart reads the cells that it has just written.
        """
        for number, symbol in enumerate(self._symbols):
            if (unit := self._repeated(number)) != NONE:
                for leaning in ((unit, number), (number, unit)):
                    symbol.rules = [(leaning if len(rule) == 2 else rule, origin) for rule, origin in symbol.rules]
                    if self._margins(0)[number][1].exact:
                        break

    def _margins(self, root: int) -> dict[int, tuple[Margin, Margin]]:
        """How far from the root's two ends each symbol stands. It need not be looked for anywhere else."""
        margins = {root: (Margin(0, True), Margin(0, True))}
        waiting = [root]
        while waiting:
            parent = waiting.pop()
            for child, before, after in self._child_margins(parent, *margins[parent]):
                known = margins.get(child)
                margins[child] = (before.either(known[0]), after.either(known[1])) if known else (before, after)
                if margins[child] != known:
                    waiting.append(child)
        return margins

    def _child_margins(self, parent: int, before: Margin, after: Margin) -> Iterator[tuple[int, Margin, Margin]]:
        for left, *right in self._symbols[parent].expansions():
            yield left, before, after.past(self._symbols[right[0]]) if right else after
            if right:
                yield right[0], before.past(self._symbols[left]), after

    def _symbol_records(self) -> Records:
        records = np.zeros(len(self._symbols), dtype=SYMBOL)
        roles = {self.numbers[name]: ROLES.index(role) for name, role in self.grammar.roles.items()}
        counts = np.array([len(symbol.rules) for symbol in self._symbols])
        records["end_rule"] = np.cumsum(counts)
        records["first_rule"] = records["end_rule"] - counts
        for number, (record, symbol) in enumerate(zip(records, self._symbols, strict=True)):
            record["shortest"], record["longest"], record["base"] = symbol.shortest, symbol.longest, symbol.base
            record["longest_literal"] = min(MAX_TOKENS, max((len(text) for text, _ in symbol.literals), default=0))
            record["role"] = roles.get(number, NONE)
            record["holds_morphs"] = not self._below[number].isdisjoint(roles)
            record["has_choice"] = len(symbol.rules) + len(symbol.literals) > 1
        return records

    def _plans(self) -> Records:
        groups = self._groups()
        steps: list[tuple[int, ...]] = []
        for root in dict.fromkeys([0, *(self._symbols[number].base for number in self.relabelled)]):
            margins = self._margins(root)
            self.symbols["first_step"][root] = len(steps)
            for group in (group for group in groups if group[0] in margins):
                recursive = sum(group[0] in children for children in self._symbols[group[0]].expansions())
                component = len(group) if len(group) > 1 or recursive > 1 else 0
                steps += [(number, *margins[number][0], *margins[number][1], component) for number in group]
            self.symbols["end_step"][root] = len(steps)
        return np.array(steps, dtype=STEP)

    def _groups(self) -> list[list[int]]:
        """Symbols that can hold one another, children first. Inside a group, an only child precedes its parent."""
        unary = {
            number: [children[0] for children in symbol.expansions() if len(children) == 1]
            for number, symbol in enumerate(self._symbols)
        }
        groups: dict[frozenset[int], list[int]] = {}
        for number in TopologicalSorter(unary).static_order():
            groups.setdefault(frozenset(self._below[number] | {number}), []).append(number)
        return [groups[reach] for reach in sorted(groups, key=len)]
