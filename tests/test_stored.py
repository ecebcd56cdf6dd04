"""Files saved in each format keep opening. They hold the demo's synthetic language, and are never written again."""

from pathlib import Path

import pytest

import morphkey

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("method", ["crf", "adaptor"])
def test_format_1_opens_whole(method):
    model = morphkey.load(STORED / f"format-1-{method}.morphkey")
    assert model.method == method
    assert model.suggest("Kis")[0].display == "Kisi"
    assert model.segment("tonalatnga").morphs[0] == "tona"
    assert model.vocabulary.counts["kisi"] > 1
    session = model.session()
    session.memory.load(STORED / "format-1-learned.json")
    assert session.suggest("Kisi zuz")[0].display == "Zuzubeka"


def test_a_trial_log_of_format_1_opens_whole():
    results = morphkey.analyse_trial(STORED / "format-1-trial.json")
    assert len(results.sentences) == 3
    assert sorted(means["ease"].value for means in results.means.values()) == [1, 2, 5]
