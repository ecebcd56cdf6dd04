"""An adaptor grammar as its author wrote it: rules, which parents are adapted, and which are morphs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from morphkey.corpus.corpus import Affix

# A word's edges, and any letter that training never met, are tokens like its letters. No word holds these three.
WORD_START, WORD_END, UNKNOWN_LETTER = "\x02", "\x03", "\x01"
ANY_LETTER = "Char"
ROLES = ("prefix", "stem", "suffix", "morph")
STEM = ROLES.index("stem")
_SHORTEST_TRUNK, _TRUNK_WEIGHT = 3, 0.1
_QUOTE = '"'
Node = TypeVar("Node", str, int)


def reachable(start: Node, children: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """Whatever lies one step or more below `start`, which is among them only if it lies on a cycle."""
    found: set[Node] = set()
    waiting = [start]
    while waiting:
        new = set(children(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def terminal(letters: str) -> str:
    """Letters as the child of a rule. No nonterminal's name starts with a quote."""
    return _QUOTE + letters


def letters_of(child: str) -> str:
    """The letters of a terminal, and none for a nonterminal."""
    return child[1:] if child.startswith(_QUOTE) else ""


class Rule(NamedTuple):
    parent: str
    children: tuple[str, ...]
    """Terminals that stand side by side are joined into one."""
    weight: float = 1.0
    """The rule's pseudo-count in its parent's Dirichlet prior."""
    line: int = 0


class Adaptor(NamedTuple):
    """Where a Pitman-Yor process starts, if that is said. Both are then sampled, but a discount of 0 stays."""

    discount: float | None = None
    concentration: float | None = None


@dataclass(frozen=True)
class Grammar:
    rules: tuple[Rule, ...]
    """The first parent is the start symbol."""
    adaptors: dict[str, Adaptor]
    roles: dict[str, str]
    """The nonterminals that are morphs, each with one of ROLES."""

    def terminals(self) -> list[str]:
        return [letters for rule in self.rules for child in rule.children if (letters := letters_of(child))]

    def edges(self) -> tuple[str, str]:
        """What to put before and after each word: the edge tokens that the rules use."""
        used = "".join(self.terminals())
        return WORD_START * (WORD_START in used), WORD_END * (WORD_END in used)

    def with_rules(self, rules: Iterable[Rule]) -> "Grammar":
        """A rule that is given twice has the sum of its weights."""
        merged: dict[tuple[str, tuple[str, ...]], Rule] = {}
        for rule in (*self.rules, *rules):
            known = merged.get(rule[:2])
            merged[rule[:2]] = known._replace(weight=known.weight + rule.weight) if known else rule
        return replace(self, rules=tuple(merged.values()))

    def with_letters(self, letters: Iterable[str], weight: float = 1.0) -> "Grammar":
        """Let Char stand for each of the letters that it does not derive yet."""
        if not any(ANY_LETTER in rule.children for rule in self.rules):
            return self
        derived = self.descendants(ANY_LETTER)
        return self.with_rules(
            Rule(ANY_LETTER, (terminal(letter),), weight) for letter in letters if terminal(letter) not in derived
        )

    def with_seeds(self, seeds: Sequence[Affix]) -> "Grammar":
        """One more rule for each seed, from each morph of its role straight to its letters.

        Dictionaries list one form of a morph, but its last letter often changes before a suffix. So a morph may also be
        the *trunk* of a long seed, which is all but that letter, with any letter after it.
        """
        has_letters = any(ANY_LETTER in rule.children for rule in self.rules)
        added: list[Rule] = []
        for parent, role in self.roles.items():
            forms = dict.fromkeys(seed.form for seed in seeds if seed.form and role in (seed.role, "morph"))
            added += [Rule(parent, (terminal(form),)) for form in forms]
            trunks = dict.fromkeys(form[:-1] for form in forms if len(form) > _SHORTEST_TRUNK)
            if trunks and has_letters:
                added.append(Rule(parent, (f"{parent} trunk", ANY_LETTER), _TRUNK_WEIGHT * len(trunks)))
                added += [Rule(f"{parent} trunk", (terminal(trunk),)) for trunk in trunks]
        return self.with_rules(added)

    def descendants(self, parent: str) -> set[str]:
        """Every symbol that can stand below this one."""
        children: dict[str, list[str]] = {}
        for rule in self.rules:
            children.setdefault(rule.parent, []).extend(rule.children)
        return reachable(parent, lambda symbol: children.get(symbol, ()))
