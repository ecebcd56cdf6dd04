from dataclasses import replace

import numpy as np
import pytest
import torch

from morphkey import InputError
from morphkey.study import fitting
from morphkey.study.lstm import AwdLstm, Output
from morphkey.study.presets import PRESETS, Recipe

DROPOUTS = ("output_dropout", "layer_dropout", "input_dropout", "embedding_dropout", "weight_drop")
PLAIN = Recipe(layers=2, embedding=8, hidden=12, window=10, batch=8, learning_rate=0.03, **dict.fromkeys(DROPOUTS, 0.0))
IDS = torch.arange(18).remainder(5).view(6, 3)


def test_the_paper_preset_has_the_papers_shape():
    with torch.device("meta"):
        network = AwdLstm(10, PRESETS["paper"].recipe)
    assert [(layer.input_size, layer.hidden_size) for layer in network.layers] == [
        (256, 3000),
        (3000, 3000),
        (3000, 256),
    ]
    assert [name for name, _ in network.named_parameters() if "layers" not in name] == ["embeddings", "bias"]


@pytest.mark.parametrize("dropout", DROPOUTS)
def test_each_dropout_acts_in_training_only(dropout):
    plain, dropping = AwdLstm(5, PLAIN), AwdLstm(5, replace(PLAIN, **{dropout: 0.5}))
    expected = plain(IDS, plain.start(3)).dropped
    assert not torch.allclose(dropping(IDS, plain.start(3)).dropped, expected)
    assert torch.allclose(dropping.eval()(IDS, plain.start(3)).dropped, expected)


def test_a_dropout_mask_is_fixed_across_time_and_keeps_the_scale():
    network = AwdLstm(5, replace(PLAIN, output_dropout=0.5))
    output = network(IDS, network.start(3))
    mask = output.dropped / output.raw
    assert (mask == mask[0]).all()
    assert set(mask.flatten().tolist()) == {0, 2}


def test_dropped_weights_get_no_gradient_and_the_others_do():
    network = AwdLstm(5, replace(PLAIN, weight_drop=0.5))
    network(IDS, network.start(3)).dropped.sum().backward()
    assert (network.layers[0].weight_hh_l0.grad == 0).float().mean() == pytest.approx(0.5, abs=0.1)
    assert network.layers[0].weight_hh_l0.all()


def test_penalties_on_a_case_worked_by_hand():
    output = Output(dropped=torch.tensor([[[2.0]], [[0.0]]]), raw=torch.tensor([[[1.0]], [[4.0]]]), state=[])
    assert fitting.penalties(output, PLAIN) == 0
    assert fitting.penalties(output, replace(PLAIN, activation_penalty=2, temporal_penalty=1)) == 2 * 2 + 9


def test_windows_vary_and_cover_the_stream_once():
    windows = list(fitting.windows(20_000, Recipe(), np.random.default_rng(0)))
    assert [index for window in windows for index in range(20_000)[window]] == list(range(20_000))
    lengths = [window.stop - window.start for window in windows[:-1]]
    assert min(lengths) < 60
    assert max(lengths) > 105


def test_losses_match_reading_one_unit_at_a_time():
    network, stream = AwdLstm(9, PLAIN).eval(), np.random.default_rng(0).integers(9, size=301)
    expected = []
    for index, unit in enumerate(stream):
        # This stream is read as three columns, each from a blank state.
        if index % 101 == 0:
            state = network.start(1)
        values, _, state = network(torch.tensor([[stream[index - 1] if index else fitting.END_ID]]), state)
        expected.append(-network.logits(values[0, 0]).log_softmax(0)[unit].item())
    assert fitting.unit_losses(network, stream) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("changes", [{}, {"sampled_units": 10, "averaging": True, "weight_drop": 0.1}])
def test_training_nears_the_entropy_of_the_source(changes):
    # Unit 1 is followed by one of 30 rare units and unit 2 by one of 30 others, so the entropy is log(2 × 30) / 2.
    random = np.random.default_rng(0)
    kinds = random.integers(2, size=2500)
    stream = np.column_stack([1 + kinds, 3 + 30 * kinds + random.integers(30, size=2500)]).flatten()
    network = AwdLstm(63, replace(PLAIN, layers=1, epochs=3, **changes))
    history = fitting.fit(network, stream[:4000], stream[4000:], seed=0)
    assert min(history.losses) == pytest.approx(np.log(60) / 2, abs=0.08)


def test_training_stops_five_epochs_after_the_best_and_keeps_its_weights():
    noise = np.random.default_rng(0).integers(20, size=200)
    network = AwdLstm(20, PLAIN)
    history = fitting.fit(network, noise[:100], noise[100:], seed=0)
    assert len(history.losses) == fitting.best_epoch(history.losses) + 5
    assert fitting.unit_losses(network, noise[100:]).mean() == pytest.approx(min(history.losses))


def test_the_budget_caps_epochs_but_never_below_four():
    recipe = replace(PLAIN, budget=1000)
    assert [recipe.most_epochs(units) for units in (10, 150, 5000)] == [100, 7, 4]
    assert replace(recipe, epochs=2).most_epochs(150) == 2
    assert PLAIN.most_epochs(150) is None


@pytest.mark.parametrize(
    "change",
    [{"depth": 2}, {"layers": 0}, {"layers": None}, {"layers": 1.5}, {"weight_drop": 1}, {"learning_rate": 0}],
)
def test_an_impossible_setting_is_named(change):
    with pytest.raises(InputError, match=next(iter(change))):
        PLAIN.changed(change)
