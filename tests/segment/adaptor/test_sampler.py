import math
import random
from collections import Counter

import numpy as np
import pytest
from adaptor_charts import spoil
from adaptor_reference import corpus_analyses, normalised

from morphkey.segment.adaptor.chain import Chain
from morphkey.segment.adaptor.compiling import NONE
from morphkey.segment.adaptor.hyperparameters import CONCENTRATION_SCALE, CONCENTRATION_SHAPE, resample_hyperparameters
from morphkey.segment.adaptor.notation import built_in_grammars, load_grammar, read_grammar
from morphkey.segment.adaptor.problem import Problem
from morphkey.segment.adaptor.starts import Values, starting_values

LETTERS = "1 1 Chars --> Char\n1 1 Chars --> Char Chars\n"
FLAT = "1 1 Word --> Morph\n1 1 Word --> Morph Word\nMorph --> Chars\n" + LETTERS
NESTED = """@stem Stem
@suffix Ending
1 1 Word --> Stem Suffix
Suffix --> $$$
2 Suffix --> Endings $$$
1 1 Endings --> Ending
1 1 Endings --> Ending Endings
Stem --> Part
Ending --> Part
0.5 Ending --> a a
Part --> Char
Part --> Char Char
"""
CIRCUMFIXES = """@stem Stem
@morph Side
1 1 Word --> Stem
1 1 Word --> Side Word Side
1 1 Word --> Word Word
1 1 Side --> Char
Stem --> Char
Stem --> a b
"""
ADAPTED_START = "@morph Morph\nWord --> Morph\nWord --> Morph Morph\nMorph --> Chars\n" + LETTERS


def make_chain(grammar, words, gold=(), start=None, seed=0):
    problem = Problem(grammar, words)
    start = start or starting_values(grammar, 0, 1)
    return Chain(problem, start, problem.pins(gold), np.random.SeedSequence(seed))


def cuts_of(tags):
    return tuple(offset for offset, tag in enumerate(tags) if offset and tag % 2)


@pytest.mark.parametrize(
    ("text", "words", "gold"),
    [
        pytest.param(FLAT, ["abab", "ab"], [], id="a table used twice in one word"),
        pytest.param(FLAT, ["aaaa"], [], id="one word"),
        pytest.param(NESTED, ["baa", "aaa"], [], id="nested adaptors and a seed"),
        pytest.param(NESTED, ["baa", "aaa"], [(1, 2)], id="gold"),
        pytest.param(CIRCUMFIXES, ["aaba", "ab"], [], id="recursion in the middle"),
        pytest.param(ADAPTED_START, ["aba", "ab", "ba"], [], id="adapted start symbol"),
    ],
)
def test_sample_frequencies_match_the_exact_posterior(text, words, gold):
    grammar = read_grammar(text)
    start = dict.fromkeys(grammar.adaptors, Values(0.3, 0.7))
    chain = make_chain(grammar, words, gold, start)
    compiled, exact, log_probabilities = chain.problem.compiled, [], set()
    for probability, tags, state in corpus_analyses(compiled.grammar, start, words):
        if all(cuts_of(own) == cuts for own, cuts in zip(tags, gold, strict=False)):
            tables = tuple(sum(table[0] == name for table in state.tables) for name in start)
            exact.append(((bytes(sum(tags, ())), tables), probability))
            log_probabilities.add(math.log(probability))
    adaptors, samples = [compiled.numbers[name] for name in start], []
    for _ in range(12_000):
        chain.sweep(rounds=0)
        samples.append(((chain.tags().tobytes(), tuple(chain.chart.symbols["tables"][adaptors].tolist())), 1))
    expected, found = normalised(exact), normalised(samples)
    assert found.keys() <= expected.keys()
    assert max(abs(found.get(key, 0) - share) for key, share in expected.items()) < 0.025
    assert sum(abs(found.get(key, 0) - share) for key, share in expected.items()) / 2 < 0.04
    assert chain.seating.pools["rejections"][0] > 0
    assert min(abs(chain.log_probability() - value) for value in log_probabilities) < 1e-9


def recount(chain):
    """Walk every tree, and check each count that the sampler keeps against what is found."""
    symbols, (tables, nodes, heads, pools, *_) = chain.chart.symbols, chain.seating
    words, text = len(chain.problem.words), chain.problem.text
    customers, uses, totals, live_nodes, owners = Counter(), Counter(), Counter(), 0, list(range(words))
    for owner in owners:
        index, position = tables["label"][owner], tables["position"][owner]
        while index != NONE:
            choice, index, symbol, start, end = nodes[index].item()
            live_nodes += 1
            if symbols["base"][symbol] == NONE:
                uses[choice] += 1
                totals[symbol] += 1
                continue
            assert tables["symbol"][choice] == symbol
            assert (
                text[position + start : position + end] == text[tables["position"][choice] :][: tables["size"][choice]]
            )
            owners += [choice] * (choice not in customers)
            customers[choice] += 1
    fresh = make_chain(chain.problem.compiled.grammar, chain.problem.words).chart
    mass, slots = fresh.mass, {}
    for slot, count in uses.items():
        mass[slot] += count
    for table, count in customers.items():
        assert tables["customers"][table] == count
        if (slot := tables["slot"][table]) != NONE:
            mass[slot] += count - symbols["discount"][tables["symbol"][table]]
            slots.setdefault(slot, set()).add(table)
    np.testing.assert_allclose(chain.chart.mass, mass, atol=1e-9)
    assert {slot: set(linked(tables, heads[slot])) for slot in np.flatnonzero(heads != NONE)} == slots
    for slot in slots:
        row = linked(tables, heads[slot])
        assert tables["previous"][row].tolist() == [NONE, *row[:-1]]
        fresh.holders[slot // len(chain.problem.compiled.adapted)] += 1
    assert (chain.chart.holders == fresh.holders).all()
    for number, symbol in enumerate(symbols):
        own = [count for table, count in customers.items() if tables["symbol"][table] == number]
        assert (symbol["customers"], symbol["tables"]) == (sum(own), len(own))
        if symbol["base"] == NONE:
            assert symbol["total"] == pytest.approx(fresh.symbols["total"][number] + totals[number])
    assert live_nodes + len(linked(nodes, pools["free_node"][0])) == pools["unused_node"][0]
    assert len(owners) + len(linked(tables, pools["free_table"][0])) == pools["unused_table"][0]


def linked(records, index):
    found = []
    while index != NONE:
        found.append(index)
        index = records["next"][index]
    return found


@pytest.mark.parametrize("name", built_in_grammars())
def test_counts_stay_consistent_and_gold_holds(name):
    chance = random.Random(name)
    words = list(dict.fromkeys("".join(chance.choices("aab", k=chance.randint(2, 9))) for _ in range(25)))
    gold = [(chance.randrange(1, len(word)),) for word in words[:5]]
    chain = make_chain(load_grammar(name), [*words, "ab" * 30], gold)
    for sweep in range(40):
        chain.sweep()
        if sweep % 13 == 0:
            recount(chain)
        tags = chain.tags()[chain.problem.letters].tolist()
        for word, cuts in zip(words, gold, strict=False):
            assert cuts_of(tags[: len(word)]) == cuts
            del tags[: len(word)]


@pytest.mark.parametrize("name", built_in_grammars())
def test_what_lies_in_unused_cells_changes_no_sample(name):
    chance = random.Random(name)
    words = ["".join(chance.choices("aab", k=length)) for length in (9, 3, 17, 60, 8, 1, 24)]
    clean, spoiled = (make_chain(load_grammar(name), words, [(4,)]) for _ in range(2))
    for _ in range(10):
        spoil(spoiled.chart)
        clean.sweep()
        spoiled.sweep()
    assert clean.log_probability() == spoiled.log_probability()


def test_hyperparameters_follow_their_posterior():
    chance = random.Random(0)
    words = ["".join(chance.choices("abc", k=6)) for _ in range(30)]
    chain = make_chain(read_grammar(FLAT), words)
    for _ in range(5):
        chain.sweep()
    number = chain.problem.compiled.numbers["Morph"]
    sizes = chain.seating.tables["customers"][chain.seating.tables["symbol"] == number].tolist()
    discount, logarithm = np.meshgrid(np.linspace(0.002, 0.998, 250), np.linspace(math.log(1e-6), 7, 400))
    concentration = np.exp(logarithm)
    height = CONCENTRATION_SHAPE * logarithm - concentration / CONCENTRATION_SCALE
    height += sum(np.log(concentration + table * discount) for table in range(len(sizes)))
    height += sum(np.log(seat - discount) for size in sizes for seat in range(1, size))
    height -= sum(np.log(concentration + customer) for customer in range(sum(sizes)))
    weights, drawn, scratch = np.exp(height - height.max()), [], np.zeros((2, 200), dtype=np.int64)
    for _ in range(4000):
        resample_hyperparameters(chain.chart, chain.seating, scratch, 3)
        drawn.append(chain.chart.symbols[["discount", "concentration"]][number].item())
    assert np.mean(drawn, axis=0)[0] == pytest.approx(np.average(discount, weights=weights), abs=0.015)
    assert np.mean(drawn, axis=0)[1] == pytest.approx(np.average(concentration, weights=weights), rel=0.1)
