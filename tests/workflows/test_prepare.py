import pytest

from morphkey import InputError, Text
from morphkey.base.progress import silent
from morphkey.workflows import prepare as preparing


def test_too_much_text_is_refused_before_it_is_worked_on(monkeypatch):
    for step in ("resolve_quotations", "corpus_orthography"):
        monkeypatch.delattr(preparing, step)
    with pytest.raises(InputError, match=r"a\.txt: The text has 12 characters"):
        preparing.prepare({"text": Text("kelemi osuta", "a.txt")}, reading=None, progress=silent, most_characters=11)
