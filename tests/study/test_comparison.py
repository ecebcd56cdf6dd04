import math
from types import SimpleNamespace

import numpy as np
import pytest

from morphkey.study.comparison import (
    PAPER_SAVINGS,
    PERPLEXITY,
    REAL_MORPHS,
    SAVINGS,
    Effort,
    correlate,
    efforts_to_match,
    gap,
    rank,
)
from morphkey.study.fitting import History
from morphkey.study.modelling import Scores
from morphkey.study.results import Run, Trained
from morphkey.study.typists import Clicks, Typed


def run(model, fold, losses, sentence_loss=6.0, keystrokes=8):
    scores = Scores(*np.tile([[sentence_loss], [0], [3], [0]], 20))
    typed = Typed(Clicks(*np.tile([[keystrokes], [10], [0], [0], [0]], 20)), [])
    return Run(model, fold, 100, Trained(History(losses, [2.0] * len(losses)), scores, 9, "cpu"), typed, typed)


def study(*runs):
    return SimpleNamespace(runs=list(runs), baselines=[], material=SimpleNamespace(test=["two words"] * 20))


def test_gaps_use_only_the_folds_that_both_models_finished():
    failed = Run("BPE", 2, 100, None, None, None)
    found = study(run("MS", 1, [1]), run("BPE", 1, [1], 9.0, 9), run("MS", 2, [1], 99.0, 1), failed)
    gaps = [gap(found, measure, "BPE").value for measure in (PERPLEXITY, PAPER_SAVINGS, SAVINGS)]
    assert gaps == pytest.approx([1, -10, -10])
    assert gap(found, REAL_MORPHS, "BPE") is None


@pytest.mark.parametrize("measure", [PERPLEXITY, SAVINGS])
@pytest.mark.parametrize(("best", "worse"), [("MS", "BPE"), ("BPE", "MS")])
def test_a_model_that_the_bootstrap_finds_worse_is_not_joint_best(measure, best, worse):
    """The folds differ more than the models do, though one model is worse on every sentence."""
    costs = {(best, 1): 2, (best, 2): 7, (worse, 1): 3, (worse, 2): 8, ("Unigram", 1): 7, ("Unigram", 2): 2}
    found = study(*(run(model, fold, [1], cost, cost) for (model, fold), cost in costs.items()))
    rows = [{"model": model, "word_perplexity": cost, "ksr": -cost} for (model, _), cost in costs.items()]
    ranking = rank(found, rows, measure)
    assert set(ranking.groups.values()) == {"a"}
    assert set(ranking.joint_best) == {best, "Unigram"}


def test_fine_tuning_is_timed_to_where_it_matches_training_from_scratch():
    scratch = [5, 4, 3, 2.5, 2.6]
    found = study(run("MS", 1, scratch), run("BPE2MS", 1, [3, 2.4, 2.3]), run("MS", 2, scratch), run("BPE2MS", 2, [3]))
    assert efforts_to_match(found, "BPE2MS") == [Effort(epochs=2, seconds=4, scratch_epochs=4, scratch_seconds=8)]


def test_correlation_is_with_the_logarithm_of_perplexity():
    rows = [{"model": str(power), "perplexity": math.exp(power), "saved": 9 - power, "flat": 1} for power in range(4)]
    assert correlate(rows, "perplexity", "saved").pearson == pytest.approx(-1)
    assert correlate(rows, "perplexity", "flat") is None
