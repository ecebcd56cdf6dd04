"""Files saved in each format keep opening. They hold the demo's synthetic language, and are never written again."""

import json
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


@pytest.mark.parametrize("method", ["crf", "adaptor"])
def test_format_2_opens_whole(method):
    model = morphkey.load(STORED / f"format-2-{method}.morphkey")
    saved = json.loads((STORED / "format-2-answers.json").read_bytes())[method]
    shown = {context: [each.display for each in model.suggest(context)] for context in saved["suggestions"]}
    assert shown == saved["suggestions"]
    assert list(model.segment("tonalatnga").morphs) == saved["morphs"]
    assert (len(model.vocabulary.counts), model.tables.never.forbids("suli")) == (saved["words"], True)


def test_a_trial_log_of_format_1_opens_whole():
    results = morphkey.analyse_trial(STORED / "format-1-trial.json")
    assert len(results.sentences) == 3
    assert sorted(means["ease"].value for means in results.means.values()) == [1, 2, 5]
