"""Grammar files: py-cfg's notation, with comments and with lines that say which nonterminals are morphs."""

import math
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from itertools import groupby, takewhile
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.corpus.document import read_text
from morphkey.segment.adaptor.grammar import (
    ANY_LETTER,
    ROLES,
    WORD_END,
    WORD_START,
    Adaptor,
    Grammar,
    Rule,
    letters_of,
    terminal,
)
from morphkey.text.orthography import GRAPHEME, Orthography

MAX_GRAMMAR_BYTES = 10_000_000
MAX_NONTERMINALS = 200
MAX_CHILDREN = 60
MAX_NONTERMINAL_CHILDREN = 1000

_BUILT_IN = files(__package__) / "grammars"
_ARROW = "-->"
_EDGES = {"^^^": WORD_START, "$$$": WORD_END}
# MorphAGram hands py-cfg each letter as the hexadecimal of its UTF-16.
_MORPHAGRAM_LETTER = re.compile("fffe(?:[0-9a-f]{4}){1,2}")
# Files made for py-cfg do not say what their morphs are, but they keep to these names. The first one found counts.
_USUAL_MORPHS = {
    "prefix": ("PrefixMorph", "Prefix"),
    "stem": ("Stem",),
    "suffix": ("SuffixMorph", "Suffix"),
    "morph": ("Morph",),
}


def built_in_grammars() -> list[str]:
    return sorted(file.name.removesuffix(".txt") for file in _BUILT_IN.iterdir())


def load_grammar(name_or_path: str) -> Grammar:
    if name_or_path in built_in_grammars():
        return read_grammar((_BUILT_IN / f"{name_or_path}.txt").read_text(encoding="utf-8"), name_or_path)
    path = Path(name_or_path)
    if not path.is_file():
        remedy = f"Give a file, or one of {', '.join(built_in_grammars())}."
        raise InputError("There is no such grammar.", remedy, name_or_path)
    if path.stat().st_size > MAX_GRAMMAR_BYTES:
        raise InputError(f"A grammar may have at most {MAX_GRAMMAR_BYTES:,} bytes.", "Is this the right file?", path)
    return read_grammar(read_text(path), str(path))


def read_grammar(text: str, source: str = "grammar") -> Grammar:
    try:
        return _read(text)
    except InputError as error:
        raise InputError(error.problem, error.remedy, source, error.line) from None


def _read(text: str) -> Grammar:
    written: list[Rule] = []
    numbers: dict[str, dict[str, float]] = {}
    roles: dict[str, str] = {}
    declared_on: dict[str, int] = {}
    for line, content in enumerate(text.split("\n"), 1):
        fields = list(takewhile(lambda field: not field.startswith("#"), content.split()))
        if not fields:
            continue
        if fields[0].startswith("@"):
            role = _read_role(fields, line)
            roles |= dict.fromkeys(fields[1:], role)
            declared_on |= dict.fromkeys(fields[1:], line)
        else:
            written.append(_read_rule(fields, line, numbers))
    if not written:
        raise InputError("This grammar has no rules.", "Write one a line, as in `Word --> Stem Suffix`.")
    names = dict.fromkeys([*numbers, ANY_LETTER])
    for name, line in declared_on.items():
        if name not in numbers:
            raise _undefined(name, names, line)
    rules = [rule._replace(children=tuple(_read_children(rule, names))) for rule in written]
    adaptors = {parent: Adaptor(**given) for parent, given in numbers.items() if given.get("discount") != 1}
    grammar = Grammar((), adaptors, roles or _usual_roles(names, rules)).with_rules(rules)
    _check_size(grammar)
    _check_useful(grammar)
    _check_recursion(grammar)
    return _without_edges_in_morphs(grammar)


def _read_role(fields: list[str], line: int) -> str:
    if fields[0][1:] not in ROLES or len(fields) < 2:
        remedy = f"Write {', '.join('@' + role for role in ROLES)} and then nonterminals, as in `@stem Root`."
        raise InputError("This line does not name morphs.", remedy, line=line)
    return fields[0][1:]


def _read_rule(fields: list[str], line: int, numbers: dict[str, dict[str, float]]) -> Rule:
    """Also note, in `numbers`, the discount and concentration that the line gives its parent."""
    remedy = "Write `[weight [discount [concentration]]] Parent --> children`, with spaces around the arrow."
    if fields.count(_ARROW) != 1 or not 1 <= (arrow := fields.index(_ARROW)) <= 4 or arrow == len(fields) - 1:
        raise InputError("This is not a rule.", remedy, line=line)
    parent = fields[arrow - 1]
    if not parent[0].isalpha():
        raise InputError(f"{parent} cannot be a parent.", "Start a nonterminal's name with a letter.", line=line)
    try:
        weight, *adaptor = [float(field) for field in fields[: arrow - 1]] or [1.0]
    except ValueError:
        raise InputError("Only numbers may stand before the parent.", remedy, line=line) from None
    # As in py-cfg, a weight of 0 asks for the default.
    weight = weight or 1.0
    given = dict(zip(Adaptor._fields, adaptor, strict=False))
    positive = (weight, given.get("concentration", 1))
    if not (all(1e-9 <= number <= 1e9 for number in positive) and 0 <= given.get("discount", 0) <= 1):
        remedy = "Keep weight and concentration from 1e-9 to 1e9, and the discount from 0 to 1."
        raise InputError("A number of this rule is out of range.", remedy, line=line)
    for name, value in given.items():
        if not math.isclose(numbers.setdefault(parent, {}).setdefault(name, value), value):
            problem = f"An earlier rule gives {parent} another {name}."
            raise InputError(problem, f"The {name} belongs to the parent: give all its rules the same.", line=line)
    numbers.setdefault(parent, {})
    return Rule(parent, tuple(fields[arrow + 1 :]), weight, line)


def _read_children(rule: Rule, names: dict[str, None]) -> Iterator[str]:
    for named, children in groupby(rule.children, names.__contains__):
        if named:
            yield from children
        else:
            yield terminal("".join(_read_letters(child, names, rule.line) for child in children))


def _read_letters(child: str, names: Iterable[str], line: int) -> str:
    if child in _EDGES:
        return _EDGES[child]
    if len(child) > 2 and child[0] in '"“' and child[-1] in '"”':
        child = child[1:-1]
    elif _MORPHAGRAM_LETTER.fullmatch(child):
        child = bytes.fromhex(child).decode("utf-16", errors="replace")
    elif child[0].isupper() or (len(child) > 1 and _is_slip(child, names)):
        raise _undefined(child, names, line)
    if not (letters := Orthography().normalise(child)):
        raise InputError("This rule holds an invisible character.", "Type the line again.", line=line)
    return letters


def _is_slip(child: str, names: Iterable[str]) -> bool:
    """To py-cfg, any symbol without a rule is a terminal. One that is nearly a nonterminal or an edge is a typo."""
    return any(child.lower() == name.lower() for name in names if len(name) > 2) or child.strip("^$") == ""


def _undefined(name: str, names: Iterable[str], line: int) -> InputError:
    close = get_close_matches(name, [*names, *_EDGES], n=1)
    remedy = f"Did you mean {close[0]}?" if close else "Give it a rule, or put it in double quotes if it is letters."
    return InputError(f"{name} has no rule.", remedy, line=line)


def _usual_roles(names: dict[str, None], rules: Iterable[Rule]) -> dict[str, str]:
    roles = {found[0]: role for role, usual in _USUAL_MORPHS.items() if (found := [n for n in usual if n in names])}
    # In a grammar with a lexicon, as in py-cfg's own example, the morphs are the entries.
    roles = roles or {
        rule.parent: "morph"
        for rule in rules
        if len(rule.children) == 1 and len(GRAPHEME.findall(letters_of(rule.children[0]))) > 1
    }
    if not roles:
        remedy = "Add lines such as `@stem Root` and `@suffix Ending`."
        raise InputError("This grammar does not say which nonterminals are morphs.", remedy)
    return roles


def _check_size(grammar: Grammar) -> None:
    for rule in grammar.rules:
        if len(rule.children) > MAX_CHILDREN:
            raise InputError(f"A rule may have at most {MAX_CHILDREN} children.", "No word is so long.", line=rule.line)
    children = sum(len(rule.children) for rule in grammar.rules if not all(map(letters_of, rule.children)))
    if len({rule.parent for rule in grammar.rules}) > MAX_NONTERMINALS or children > MAX_NONTERMINAL_CHILDREN:
        limit = f"{MAX_NONTERMINALS} nonterminals, and {MAX_NONTERMINAL_CHILDREN} children in rules that hold any"
        raise InputError(f"A grammar may have at most {limit}.", "Rules of letters alone do not count.")


def _check_useful(grammar: Grammar) -> None:
    start = grammar.rules[0].parent
    reached = {start} | grammar.descendants(start)
    ending = {ANY_LETTER}
    while more := {
        rule.parent
        for rule in grammar.rules
        if rule.parent not in ending and all(child in ending or letters_of(child) for child in rule.children)
    }:
        ending |= more
    for rule in grammar.rules:
        if rule.parent not in reached:
            problem = f"{rule.parent} cannot be reached from {start}, the first rule's parent."
            raise InputError(problem, "Check its spelling, use it in another rule, or remove it.", line=rule.line)
    for rule in reversed(grammar.rules):
        if rule.parent not in ending:
            remedy = "Give it a rule that ends the recursion."
            raise InputError(f"{rule.parent} never comes down to letters.", remedy, line=rule.line)


def _check_recursion(grammar: Grammar) -> None:
    below = {
        parent: grammar.descendants(parent) | {parent} for parent in dict.fromkeys(r.parent for r in grammar.rules)
    }
    for rule in grammar.rules:
        inside = {name for child in rule.children for name in below.get(child, ()) if not letters_of(name)}
        if rule.parent in grammar.adaptors and rule.parent in inside:
            remedy = f"Put `1 1` before the rules of {rule.parent}, or move the recursion to a nonterminal that has it."
            raise InputError(f"{rule.parent} is adapted, so it cannot hold itself.", remedy, line=rule.line)
        if rule.parent in grammar.roles and (nested := sorted(inside & grammar.roles.keys())):
            problem = f"The morph {rule.parent} holds the morph {nested[0]}."
            raise InputError(problem, "Name morphs of one level, on lines such as `@stem Root`.", line=rule.line)
    unary = [rule for rule in grammar.rules if len(rule.children) == 1 and not letters_of(rule.children[0])]
    order: TopologicalSorter[str] = TopologicalSorter()
    for rule in unary:
        order.add(rule.parent, *rule.children)
    try:
        order.prepare()
    except CycleError as error:
        child, parent = error.args[1][:2]
        line = next(rule.line for rule in unary if (rule.parent, rule.children) == (parent, (child,)))
        problem = f"{parent} can turn into itself without adding a letter."
        raise InputError(problem, "Remove one rule of that circle.", line=line) from None


def _without_edges_in_morphs(grammar: Grammar) -> Grammar:
    """In `Suffix --> Chars $$$` the morph is what stands before the edge, so give that a nonterminal of its own."""
    edges = WORD_START + WORD_END

    def holds_edge(name: str) -> bool:
        return any(edge in letters_of(child) for child in grammar.descendants(name) | {name} for edge in edges)

    edged = {name for name in grammar.roles if holds_edge(name)}
    rules, roles = [], {name: role for name, role in grammar.roles.items() if name not in edged}
    for rule in grammar.rules:
        if rule.parent not in edged:
            rules.append(rule)
            continue
        before = (terminal(WORD_START),) * letters_of(rule.children[0]).startswith(WORD_START)
        after = (terminal(WORD_END),) * letters_of(rule.children[-1]).endswith(WORD_END)
        stripped = (terminal(letters_of(child).strip(edges)) if letters_of(child) else child for child in rule.children)
        inner = tuple(child for child in stripped if child != terminal(""))
        if any(map(holds_edge, inner)):
            remedy = f"Write ^^^ and $$$ in the rules of {rule.parent} itself, or outside it."
            raise InputError(f"The morph {rule.parent} holds a word's edge deep inside.", remedy, line=rule.line)
        if not inner:
            rules.append(rule)
            continue
        # Rules of letters alone share one nonterminal, since there may be thousands of them.
        name = f"{rule.parent} {'letters' if all(map(letters_of, inner)) else rule.line} {len(before)}{len(after)}"
        roles[name] = grammar.roles[rule.parent]
        rules += [rule._replace(children=(*before, name, *after)), rule._replace(parent=name, children=inner)]
    return Grammar((), grammar.adaptors, roles).with_rules(rules)
