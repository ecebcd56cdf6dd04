import pickle
import threading

import pytest

import morphkey
from morphkey import Text
from morphkey.base.errors import Change
from morphkey.cli.options import as_option

TEXT = morphkey.demo_files(sentences=60, analysed=2)


def test_a_workflow_returns_the_findings_that_it_logs(caplog):
    model = morphkey.train_segmenter(TEXT.text, method="bpe", sweeps=3)
    assert [finding.kind for finding in model.findings] == ["unused setting"]
    assert caplog.messages == list(map(str, model.findings))
    assert morphkey.train_segmenter(TEXT.text, method="bpe").findings == ()


def test_each_face_words_a_remedy_for_itself():
    changes = [Change("tiers", "tx"), Change("tiers", "free text")]
    error = pickle.loads(pickle.dumps(morphkey.InputError("Two tiers fit.", "Pick one.", "a.eaf", 3, changes)))
    assert str(error) == "a.eaf, line 3: Two tiers fit. Pick one (tiers='tx' or tiers='free text')."
    assert error.worded(as_option).replace('"', "'").endswith("Pick one (--tier tx or --tier 'free text').")


@pytest.mark.parametrize("calls", [1, 5, 12, 40])
def test_a_cancelled_build_stops_its_threads_and_writes_nothing(tmp_path, calls):
    threads, steps = threading.active_count(), []

    def progress(step, *_, **__):
        steps.append(step)
        if len(steps) >= calls:
            raise morphkey.Cancelled

    with pytest.raises(morphkey.Cancelled):
        morphkey.build(Text(TEXT.text.content), sweeps=20, output=tmp_path / "m.morphkey", progress=progress)
    assert (list(tmp_path.iterdir()), threading.active_count()) == ([], threads)
