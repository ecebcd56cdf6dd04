"""A language model from training to typing."""

from dataclasses import replace

import numpy as np
import pytest
import study_language
import torch

from morphkey import Segmentation
from morphkey.base.progress import silent
from morphkey.study.fitting import unit_losses
from morphkey.study.lstm import AwdLstm
from morphkey.study.modelling import Lines, carry_over, restore_model, score_lines, train_model
from morphkey.study.prediction import EveryKeyPredictor, offered_units
from morphkey.study.presets import PRESETS
from morphkey.study.typists import Typed, type_with_model
from morphkey.study.units import UnitIds, in_paper_style, line_of, text_of

RECIPE = replace(PRESETS["smoke"].recipe, layers=2, embedding=16, hidden=24, learning_rate=0.03, epochs=6)


def line(analysis):
    return line_of(Segmentation.from_morphs(word.split(">")) for word in analysis.split())


@pytest.fixture(scope="module")
def run():
    lines = list(map(line, study_language.analyses(400, seed=1)))
    # Stems that occur once are unknown units.
    lines[40::4] = [line(f"ri z{number}>mit") for number in range(90)]
    return train_model(silent, None, Lines(lines[40:], lines[20:40], [lines[:20]]), RECIPE, 0)


def test_units_keep_letters_that_look_like_marks():
    assert in_paper_style(line("x>ke'x ri")) == "x# ke'x$ ri"
    assert text_of(line("a#>$ b$ =c=")) == "a#$ b$ =c="


def test_an_unknown_unit_is_charged_for_its_spelling(run):
    model, lines = restore_model(run), [line("ri tala>mit"), line("ri zz>mit"), line("zzzz")]
    scores, losses = score_lines(model, lines), unit_losses(model.network, model.vocabulary.stream(lines))
    assert scores.loss == pytest.approx([losses[:4].sum(), losses[4:8].sum(), losses[8:].sum()])
    assert scores.spelling == pytest.approx([0, model.letter_model.cost("zz"), model.letter_model.cost("zzzz")])
    assert (list(scores.units), list(scores.unknown)) == ([3, 3, 1], [0, 1, 1])


def test_fine_tuning_keeps_the_layers_and_the_shared_embeddings(run):
    base, vocabulary = restore_model(run), UnitIds(["aaa=", "tala#"])
    network, fresh = (AwdLstm(len(vocabulary), RECIPE, seed=5) for _ in range(2))
    carry_over(base, network, vocabulary)
    assert all(map(torch.equal, network.layers.parameters(), base.network.layers.parameters()))
    assert network.embeddings[vocabulary.ids["tala#"]].equal(base.network.embeddings[base.vocabulary.ids["tala#"]])
    assert network.embeddings[vocabulary.ids["aaa="]].equal(fresh.embeddings[vocabulary.ids["aaa="]])


def test_the_papers_typist_is_offered_the_top_three_known_units():
    vocabulary = UnitIds(["a#", "b#", "c$", "d$"])
    network = AwdLstm(len(vocabulary), RECIPE).eval()
    with torch.no_grad():
        network.embeddings.zero_()
        network.bias.copy_(torch.tensor([9, 9, 9, 9, 4, 1, 3, 2]))
    assert offered_units(network, vocabulary, "a# b# c$ z# d$") == [True, False, True, False, True]


def test_both_typists_tap_the_ending_that_the_stem_calls_for(run):
    found = type_with_model(silent, run, [line("suko>nga ri weri>luq")])
    paper, every_key = Typed.of(found["paper"]), Typed.of(found["every_key"])
    assert paper.marked == ["suko[nga] ri weri[luq]"]
    assert (paper.clicks.keystrokes[0], paper.clicks.characters[0]) == (15, 19)
    assert every_key.clicks.keystrokes[0] <= 8
    assert every_key.clicks.word_part_taps[0] == every_key.clicks.taps_on_boundary[0] == 2


def test_suggestions_finish_a_first_morph_and_go_on_after_an_unknown_one(run):
    predictor = EveryKeyPredictor(*restore_model(run), ["ri xasukonga", "ri zzzzmit"])
    assert predictor.suggest("ri xas")[0][:4] == ("uko", 0, "xasuko", "morph")
    assert predictor.suggest("ri xasuko")[0][:4] == ("nga ", 0, "xasukonga", "word")
    assert predictor.suggest("ri zzzz")[0].insert == "mit "


def test_no_suggestion_depends_on_what_is_typed_later(run):
    model = restore_model(run)
    sentences = [analysis.replace(">", "") for analysis in study_language.analyses(70, seed=3)] + ["ri " + "z" * 90]
    together = EveryKeyPredictor(*model, sentences)
    random = np.random.default_rng(0)
    for sentence in sentences[::5]:
        context = sentence[: random.integers(len(sentence))]
        assert EveryKeyPredictor(*model, [context]).suggest(context) == together.suggest(context)
