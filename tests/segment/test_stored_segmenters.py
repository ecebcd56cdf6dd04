"""Each method's stored form keeps its meaning. The files were written by the first release, and never are again.

Their made-up language has ambiguous affixes and sound changes, and so little gold that the segmenters are unsure.
The networks are far smaller than any preset's.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import morphkey
from morphkey.segment.registry import METHODS

STORED = Path(__file__).parents[1] / "stored" / "segmenters"
ANSWERS = json.loads((STORED / "answers.json").read_bytes())


@pytest.mark.parametrize("method", METHODS)
def test_a_stored_segmenter_answers_as_it_did_also_when_saved_again(method, tmp_path):
    expected, original = ANSWERS[method], STORED / f"{method}-1.morphkey"
    words = expected["cuts"].replace(">", "").split()
    morphkey.load(original).save(tmp_path / "again")
    for path in (original, tmp_path / "again"):
        segmenter = morphkey.load(path).segmenter
        found = segmenter.segment(words)
        assert [">".join(analysis.morphs) for analysis in found] == expected["cuts"].split()
        assert [role for analysis in found for role in analysis.roles] == expected.get("roles", "").split()
        if "probabilities" in expected:
            probabilities = np.concatenate(list(segmenter.cut_probabilities(words)))
            assert probabilities == pytest.approx(list(map(float, expected["probabilities"].split())), abs=1e-4)
