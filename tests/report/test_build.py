from keyboards import example_files

import morphkey
from morphkey import Text


def test_a_file_name_in_a_legacy_encoding_does_not_stop_the_report(tmp_path):
    text = Text(example_files().text.content[:2000], "caf\udce9.txt")
    morphkey.build(text, segmenter="bpe", report=tmp_path / "report.html")
    assert "caf?.txt" in (tmp_path / "report.html").read_text(encoding="utf-8")
