import random
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from adaptor_charts import spoil

from morphkey import InputError
from morphkey.segment.adaptor.chain import Chain
from morphkey.segment.adaptor.chart import cell
from morphkey.segment.adaptor.grammar import ROLES, letters_of
from morphkey.segment.adaptor.learned import LearnedGrammar
from morphkey.segment.adaptor.notation import built_in_grammars, load_grammar, read_grammar
from morphkey.segment.adaptor.outside import add_tag_marginals
from morphkey.segment.adaptor.parser import Parser
from morphkey.segment.adaptor.problem import Problem
from morphkey.segment.adaptor.starts import starting_values
from morphkey.segment.adaptor.tags import TAGS
from morphkey.segment.adaptor.yields import UNLISTED, Tokens, number_substrings

RECURSIVE = """@stem Stem
@morph Side
1 1 Word --> Inner
1 1 Word --> Word Word
1 1 Inner --> Stem
1 1 Inner --> Side Word Side
Side --> Char
Stem --> Char
Stem --> Char b
"""


def random_words(count, seed, longest=7):
    chance = random.Random(seed)
    return list(dict.fromkeys("".join(chance.choices("aabc", k=chance.randint(1, longest))) for _ in range(count)))


def learn(grammar):
    problem = Problem(grammar, random_words(40, 0))
    chain = Chain(problem, starting_values(grammar, 2, 3), problem.pins([]), np.random.SeedSequence(0))
    for _ in range(3):
        chain.sweep()
    return LearnedGrammar.from_record(chain.learned_grammar().to_record())


def slow_total(learned, word):
    """The probability of a word, which unlike that of each sequence of tags is quick to find for long ones."""
    rules, cached, kept = defaultdict(list), Counter(), Counter()
    for rule in learned.grammar.rules:
        rules[rule.parent].append(rule)
    for entry, share in learned.caches.items():
        cached[entry.parent, entry.tokens] += share
        kept[entry.parent] += share

    @cache
    def derive(symbols, text):
        first = symbols[0]
        if len(symbols) > 1:
            return sum(derive((first,), text[:at]) * derive(symbols[1:], text[at:]) for at in range(1, len(text)))
        if letters_of(first):
            return letters_of(first) == text
        new = sum(rule.weight * derive(rule.children, text) for rule in rules[first])
        return cached[first, text] + (1 - kept[first]) * new / sum(rule.weight for rule in rules[first])

    before, after = learned.grammar.edges()
    return derive((learned.grammar.rules[0].parent,), before + word + after)


def random_grammars(count):
    """Of the kinds that no built-in grammar is: any recursion, long rules, and letters among nonterminals."""
    chance = random.Random(0)
    while count:
        names, lines = ["Word", "Upper", "Lower", "Stem"], ["@stem Stem", "1 1 Row --> Word", "1 1 Row --> Row Word"]
        for number, parent in enumerate(names):
            is_adapted = chance.random() < 0.3
            children = [*names[number + 1 if is_adapted or parent == "Stem" else 0 :], "Char", "b a"]
            for rule in ["Char", *(" ".join(chance.choices(children, k=chance.randint(1, 3))) for _ in range(2))]:
                lines.append(f"{'' if is_adapted else '1 1 '}{parent} --> {rule}")
        with suppress(InputError):
            yield read_grammar("\n".join(lines))
            count -= 1


@pytest.mark.parametrize("grammar", [*map(load_grammar, ["derived-stems", "compound-words"]), *random_grammars(8)])
def test_the_chart_is_right_for_words_wider_than_its_lanes(grammar, monkeypatch):
    monkeypatch.setattr("morphkey.segment.adaptor.parser._UNKNOWN_SHARE", 1e-12)
    learned, chance, (before, after) = learn(grammar), random.Random(0), grammar.edges()
    parser = Parser(learned)
    chart, found, expected = parser._own_chart(), [], []
    for length in (25, 17, 16, 15, 9, 8, 7):
        spoil(chart)
        word = "".join(chance.choices("aabc", k=length))
        tokens = Tokens.of([before + word + after])
        tags = np.zeros((len(tokens.codes), TAGS), dtype=np.float32)
        add_tag_marginals(chart, parser._lexicon, tokens, np.zeros_like(chart.inside), tags)
        assert np.isfinite(tags).all()
        found.append(chart.inside[cell(0, 0, len(tokens.codes))])
        expected.append(slow_total(learned, word))
    assert all(expected)
    assert found == pytest.approx(expected, rel=1e-6, abs=0)


def slow_probabilities(learned, word):
    """From the probability of each sequence of tags, found from the top down."""
    grammar = learned.grammar

    @cache
    def derive(symbol, text):
        found = Counter()
        if letters_of(symbol):
            return {(0,) * len(text): 1.0} if letters_of(symbol) == text else {}
        rules = [rule for rule in grammar.rules if rule.parent == symbol]
        cached = {entry: share for entry, share in learned.caches.items() if entry.parent == symbol}
        for rule in rules:
            share = (1 - sum(cached.values())) * rule.weight / sum(other.weight for other in rules)
            found.update({tags: share * probability for tags, probability in in_a_row(rule.children, text).items()})
        for entry, share in cached.items():
            found[tuple(entry.tags) or (0,) * len(text)] += share * (entry.tokens == text)
        if symbol in grammar.roles:
            first = 1 + 2 * ROLES.index(grammar.roles[symbol])
            return {(first,) + (first + 1,) * (len(text) - 1): found.total()}
        return +found

    def in_a_row(symbols, text):
        if len(symbols) == 1:
            return derive(symbols[0], text)
        found = Counter()
        for split in range(1, len(text)):
            for tags, probability in derive(symbols[0], text[:split]).items():
                found.update({tags + more: probability * p for more, p in in_a_row(symbols[1:], text[split:]).items()})
        return found

    before, after = grammar.edges()
    analyses = derive(grammar.rules[0].parent, before + word + after)
    probabilities = sum(np.eye(TAGS)[list(tags)] * probability for tags, probability in analyses.items())
    return probabilities[len(before) : len(before) + len(word)] / sum(analyses.values())


@pytest.mark.parametrize("name", [*built_in_grammars(), "recursive"])
def test_probabilities_are_those_of_enumerating_every_analysis(name):
    learned = learn(read_grammar(RECURSIVE) if name == "recursive" else load_grammar(name))
    words = random_words(6, 1, longest=5)
    expected = np.concatenate([slow_probabilities(learned, word) for word in words])
    np.testing.assert_allclose(Parser(learned).tag_marginals(words)[:, 1:], expected[:, 1:], atol=2e-3)


def test_long_words_and_new_letters_get_a_tag_for_every_letter():
    words = ["ab" * 150, "abc", "ж" * 61, "a\x02\x03\n😀b", "a" * 60]
    probabilities = Parser(learn(load_grammar("prefix-stem-suffix"))).tag_marginals(words)
    assert len(probabilities) == len("".join(words))
    np.testing.assert_allclose(probabilities[:, 1:].sum(axis=1), 1, atol=0.05)


def test_equal_substrings_share_a_number_and_only_those_that_occur_once_have_none():
    words, listed = random_words(30, 2), ["cccccc", "ab"]
    tokens = Tokens.of(words + listed)
    yields, numbers = number_substrings(tokens, len(words)), {}
    occurrences = Counter(word[i:j] for word in words for i in range(len(word)) for j in range(i + 1, len(word) + 1))
    for word, position in zip(words, tokens.starts, strict=False):
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                part, number = word[start:end], yields.numbers[yields.first[position + start] + end - start - 1]
                assert (number != UNLISTED) == (occurrences[part] > 1 or any(s.startswith(part) for s in listed))
                assert number == UNLISTED or numbers.setdefault(number, part) == part
    assert len(set(numbers.values())) == len(numbers)
    assert UNLISTED not in yields.of_strings(tokens)[len(words) :]
