"""A slow adaptor grammar that follows the definition, and shares no code with the sampler."""

from collections import Counter
from typing import NamedTuple

from morphkey.segment.adaptor.grammar import ROLES, letters_of


class State(NamedTuple):
    used: tuple = ()
    """Each use of a rule."""
    tables: tuple = ()
    """(parent, yield, tags, customers)"""


def derivations(grammar, start, symbol, text, state):
    """Each way to derive the text next: its predictive probability, its tags and the state after it."""
    if letters := letters_of(symbol):
        if letters == text:
            yield 1.0, (0,) * len(text), state
    elif symbol not in grammar.adaptors:
        yield from _by_rules(grammar, start, symbol, text, state)
    else:
        discount, concentration = start[symbol]
        own = [table for table in state.tables if table[0] == symbol]
        total = sum(table[3] for table in own) + concentration
        for index, (parent, cached, tags, customers) in enumerate(state.tables):
            if (parent, cached) == (symbol, text):
                tables = (*state.tables[:index], (parent, cached, tags, customers + 1), *state.tables[index + 1 :])
                yield (customers - discount) / total, tags, state._replace(tables=tables)
        fresh = (len(own) * discount + concentration) / total
        for probability, tags, after in _by_rules(grammar, start, symbol, text, state):
            yield fresh * probability, tags, after._replace(tables=(*after.tables, (symbol, text, tags, 1)))


def _by_rules(grammar, start, symbol, text, state):
    weights = {rule: rule.weight + state.used.count(rule) for rule in grammar.rules if rule.parent == symbol}
    for rule, weight in weights.items():
        used = state._replace(used=(*state.used, rule))
        for probability, tags, after in _in_a_row(grammar, start, rule.children, text, used):
            if symbol in grammar.roles:
                first = 1 + 2 * ROLES.index(grammar.roles[symbol])
                tags = (first,) + (first + 1,) * (len(text) - 1)
            yield probability * weight / sum(weights.values()), tags, after


def _in_a_row(grammar, start, symbols, text, state):
    if len(symbols) == 1:
        yield from derivations(grammar, start, symbols[0], text, state)
        return
    for split in range(1, len(text)):
        for first, first_tags, between in derivations(grammar, start, symbols[0], text[:split], state):
            for rest, rest_tags, after in _in_a_row(grammar, start, symbols[1:], text[split:], between):
                yield first * rest, first_tags + rest_tags, after


def corpus_analyses(grammar, start, words):
    """Every analysis of the words: its probability, each word's tags and the last state."""
    before, after = grammar.edges()
    found = [(1.0, (), State())]
    for word in words:
        found = [
            (probability * more, (*tags, word_tags), later)
            for probability, tags, state in found
            for more, word_tags, later in derivations(
                grammar, start, grammar.rules[0].parent, before + word + after, state
            )
        ]
    return found


def normalised(pairs):
    totals = Counter()
    for key, weight in pairs:
        totals[key] += weight
    whole = totals.total()
    return {key: weight / whole for key, weight in totals.items()}
