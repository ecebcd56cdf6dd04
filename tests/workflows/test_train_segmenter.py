import pytest

from morphkey import InputError, ReadOptions, Text
from morphkey.base.progress import silent
from morphkey.workflows import train_segmenter as training


def test_too_much_text_is_refused_before_it_is_worked_on(monkeypatch):
    for step in ("resolve_quotations", "corpus_orthography", "training_data"):
        monkeypatch.delattr(training, step)
    with pytest.raises(InputError, match=r"a\.txt: The text has 12 characters"):
        training.prepare(Text("kelemi osuta", "a.txt"), None, None, ReadOptions(), silent, most_characters=11)
