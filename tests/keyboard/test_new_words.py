"""Which words a keyboard makes up, and what keeps them real."""

import random
from itertools import product

import numpy as np
import pytest
from keyboards import build_from, example_contexts, example_files, example_model, tapped
from tiny_spellers import write_analyser

import morphkey
from morphkey import InputError
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.lm.fitting import residual
from morphkey.keyboard.lm.fitting.generation import likeliest_words
from morphkey.keyboard.lm.language_model import advance, score
from morphkey.keyboard.lm.network import INPUTS, LETTER_INPUTS, OTHER_ROWS


def made_up(model, kind="word"):
    suggestions = (each for context in example_contexts(25) for each in model.suggest(context))
    return [each.display.lower() for each in suggestions if each.kind == kind and not each.attested]


def real_words():
    """Far more of the demo language than its keyboard is built from."""
    return set(morphkey.demo_files(sentences=8000).text.content.lower().replace(".", "").split())


def test_fewer_new_words_are_offered_the_surer_they_must_be():
    none, sure, every = (example_model(new_words="none"), example_model(), example_model(new_words="all"))
    assert 0 == len(made_up(none)) < 20 < len(made_up(sure)) < len(made_up(every))
    assert len(made_up(none, "morph")) > 100
    real = real_words()
    assert np.mean([word in real for word in made_up(sure)]) > np.mean([word in real for word in made_up(every)])


def test_a_whole_word_is_not_passed_off_as_a_word_part():
    model = example_model(new_words="none")
    parts = {part.rstrip("…") for part in made_up(model, "morph")}
    assert not [part for part in parts if part.endswith(("tunga", "tinge", "tugut", "tigit"))]


def test_an_unknown_choice_is_refused():
    with pytest.raises(InputError, match="none, sure or all"):
        build_from("ama kisi", new_words="some")


def test_with_a_speller_only_accepted_words_are_made_up(tmp_path):
    accepted = set(random.Random(0).sample(sorted(real_words()), 1500))
    write_analyser(tmp_path / "demo.hfstol", accepted)
    files = example_files()
    model = morphkey.build(files.text, gold=files.gold, speller=tmp_path / "demo.hfstol", size=0.2)
    model.save(tmp_path / "checked.morphkey")
    (tmp_path / "demo.hfstol").unlink()
    words = made_up(morphkey.load(tmp_path / "checked.morphkey"))
    assert len(set(words)) > 10
    assert set(words) <= accepted
    assert model.estimate["non_words_percent"] == 0
    assert model.tables.size <= 200_000


def test_the_likeliest_words_are_made_with_their_probabilities():
    keyboard = example_model().keyboard
    model, size = keyboard.language_model, len(keyboard.alphabet)

    def probability(word):
        advance(model, model.start(), SPACE, state := model.start())
        return np.exp(score(model, state, np.array(keyboard.alphabet.encode(word + " ")), np.empty(size)))

    made = likeliest_words(model, keyboard.alphabet, 500)
    assert 350 < len(made) <= 1000
    assert made == pytest.approx({word: probability(word) for word in made})
    assert all(
        probability(word) <= min(made.values()) for word in example_model().vocabulary.counts if word not in made
    )


def test_an_ending_follows_the_prefix_of_its_word_however_long_the_stem():
    chance, endings = random.Random(0), {"ni": ["nan", "tin"], "ki": ["waw", "sow"], "o": ["yek", "mek"]}
    stems = ["".join(chance.choices(["pa", "tu", "ho", "la", "me", "su", "ra"], k=5)) for _ in range(150)]
    tested = list(zip(stems[:30], [*endings] * 10, strict=True))
    paradigms = [
        prefix + stem + ending
        for stem, prefix in product(stems, endings)
        for ending in endings[prefix]
        if (stem, prefix) not in tested and chance.random() < 0.8
    ]
    model = build_from(*paradigms)
    offered = [
        (prefix, text.removeprefix(prefix + stem).strip())
        for stem, prefix in tested
        for text in tapped(model, prefix + stem)
        if text.startswith(prefix + stem) and text.endswith(" ")
    ]
    assert len(offered) >= 30
    assert all(ending[-3:] in endings[prefix] or len(ending) < 3 for prefix, ending in offered)


def test_the_networks_gradients_are_those_of_its_loss():
    generator, classes, size = np.random.default_rng(0), 6, 40
    shapes = (each.shape for each in residual.initial_weights(classes, generator))
    weights = residual.Weights(*(0.1 * generator.standard_normal(shape) for shape in shapes))
    batch = residual.Residuals(
        generator.integers(LETTER_INPUTS * classes + OTHER_ROWS, size=(size, INPUTS), dtype=np.int32),
        np.log(generator.dirichlet(np.ones(classes), size)),
        generator.random((size, classes)) < 0.3,
        generator.integers(classes, size=size),
    )
    loss, gradients = residual.loss_and_gradients(weights, batch)
    for array, gradient in zip(weights, gradients, strict=True):
        array += (step := 1e-7 * generator.standard_normal(array.shape))
        assert residual.loss_and_gradients(weights, batch)[0] - loss == pytest.approx((gradient * step).sum(), rel=1e-3)
        array -= step


def test_a_word_list_is_thinned_for_its_estimate_unless_it_has_no_counts():
    counts = example_model().vocabulary.counts
    estimate = build_from(*(f"{word}\t{count}" for word, count in counts.items())).estimate
    assert estimate["kind"] == "word list"
    singles = 100 * sum(count == 1 for count in counts.values()) / sum(counts.values())
    assert estimate["unseen_words_percent"] == pytest.approx(singles, abs=10)
    assert build_from(*counts).estimate is None
