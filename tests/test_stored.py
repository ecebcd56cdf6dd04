"""Files saved in each format keep opening. They hold the demo's synthetic language, and are never written again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from projects import drop

import morphkey
from morphkey.keyboard.decode.ranker import RANKERS, Ranker
from morphkey.project.folder import Project
from morphkey.project.summary import last_build
from morphkey.project.tables import PILES, Table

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
def test_format_2_opens_whole(method, monkeypatch):
    # The ranker is no part of a model, so the saved suggestions are compared under the one that gave them.
    weights = json.loads((STORED / "format-2-ranker.json").read_bytes())
    monkeypatch.setitem(RANKERS, "many", Ranker(np.array(weights["hidden"]), np.array(weights["outputs"])))
    model = morphkey.load(STORED / f"format-2-{method}.morphkey")
    saved = json.loads((STORED / "format-2-answers.json").read_bytes())[method]
    shown = {context: [each.display for each in model.suggest(context)] for context in saved["suggestions"]}
    assert shown == saved["suggestions"]
    assert list(model.segment("tonalatnga").morphs) == saved["morphs"]
    assert (len(model.vocabulary.counts), model.tables.never.forbids("suli")) == (saved["words"], True)


def test_a_project_of_format_1_opens_whole(tmp_path):
    project = Project(shutil.copytree(STORED / "project-1", tmp_path / "project"))
    summary, old = last_build(project), morphkey.load(project.model_path())
    assert all(summary.waiting(project, pile) for pile in PILES[:2])
    assert [len(project.decisions.answers(table)) for table in Table] == [2, 2, 2, 1, 0, 1, 1]
    assert [file.path for file in project.files if not file.is_used] == ["texts/ours/secret.txt", "texts/stories.txt"]
    with pytest.raises(morphkey.InputError, match="built by an earlier morphkey"):
        morphkey.share_project(project.folder)

    (new,) = morphkey.build_project(project.folder).models.values()
    starters = {word for name in new.withheld.names if name.sign == "start" for word in name.words}
    assert new.vocabulary.counts == old.vocabulary.without(starters).counts
    assert new.gold_words == old.gold_words - starters
    assert new.orthography == old.orthography
    assert not project.path("share/qaa.tsv").exists()
    stories = project.path("texts/stories (2).txt").read_text("utf-8")
    assert drop(project, "stories.txt", stories.replace("Sarah", "kisi")) == "replaced"
    assert not [line for line in morphkey.convert(project.folder) if "Sarah" in line or "zuzubeka" in line]


def test_a_trial_log_of_format_1_opens_whole():
    results = morphkey.analyse_trial(STORED / "format-1-trial.json")
    assert len(results.sentences) == 3
    assert sorted(means["ease"].value for means in results.means.values()) == [1, 2, 5]
