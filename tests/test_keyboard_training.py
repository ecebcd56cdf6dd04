import pytest
import toy_language

import morphkey
from morphkey.keyboard_training import cut_words


@pytest.mark.parametrize(("settings", "kept"), [({"method": "crf"}, True), ({"method": "adaptor", "chains": 2}, False)])
def test_the_keyboard_gets_only_confidences_that_are_chances(settings, kept):
    model = morphkey.train_segmenter(toy_language.text(), gold=toy_language.gold(), **settings)
    cut = [word for word in cut_words(model, toy_language.data(gold=0)).values() if word.cuts]
    assert {bool(word.confidence) for word in cut} == {kept}
