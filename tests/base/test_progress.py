from itertools import groupby

from keyboards import example_files

import morphkey
from morphkey.base.progress import Meter


def test_parts_share_the_bar_by_weight():
    shown = []
    first, second = Meter(lambda step, done, total: shown.append(done / total), "Step").parts(1, 3)
    assert list(first.over("ab")) == ["a", "b"]
    assert list(second.parts(1, 1)[1].batches("abc", 2)) == ["ab", "c"]
    assert shown == [0, 0.125, 0.25, 0.625, 0.875, 1]


def test_no_bar_of_a_build_goes_back_or_past_its_end(tmp_path):
    calls = []
    text = morphkey.Text("\n".join(example_files().text.content.splitlines()[:60]))

    def record(step, done=0, total=None, detail=""):
        calls.append((step, round(done / total, 9) if total else 0))

    morphkey.build(text, segmenter="morfessor", report=tmp_path / "report.html", progress=record)
    steps = [(step, [share for _, share in group]) for step, group in groupby(calls, lambda call: call[0])]
    assert all(shares == sorted(shares) and shares[-1] <= 1 for _, shares in steps)
    moving = {step for step, shares in steps if len(set(shares)) > 10}
    assert moving >= {"Training Morfessor, pass 1", "Fitting the keyboard", "Learning from all the text"}
