import itertools
import math

import pytest

from morphkey.evaluate.perplexity import LetterModel, Size, character_perplexity, word_perplexity


def test_equations_on_a_case_worked_by_hand():
    # "x# ke$ ri" and "nu# k# in$": 6 subwords and 2 line ends at 3 bits each are 24 bits,
    # spread over 3 words and 2 ends, or over 11 characters and 2 ends.
    size, loss = Size.of(["xke ri", "nukin"]), 24 * math.log(2)
    assert size == Size(lines=2, words=3, characters=11)
    assert word_perplexity(loss, size) == pytest.approx(2 ** (24 / 5))
    assert character_perplexity(loss, size) == pytest.approx(2 ** (24 / 13))


def test_a_perplexity_past_the_largest_float_is_infinite():
    assert word_perplexity(5000, Size(1, 1, 3000)) == math.inf


def test_spelling_on_a_case_worked_by_hand():
    # Knowing only "a": each of a, the end and any other letter starts at 1/3, and unigrams give (1 + 2/3) / 4 = 5/12.
    # The bigram makes that (1 + 5/12) / 2 = 17/24 and the trigram 41/48, for the letter and again for the end.
    assert LetterModel(["a"]).cost("a") == pytest.approx(-2 * math.log(41 / 48))


def test_the_probabilities_of_the_next_letter_add_up_to_one():
    letter_model = LetterModel(["ab", "abba", "b"])
    for before in map("".join, itertools.product("ab?", repeat=2)):
        assert sum(math.exp(-letter_model.next_cost(before, letter)) for letter in "ab? ") == pytest.approx(1)
