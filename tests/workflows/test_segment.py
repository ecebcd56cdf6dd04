import io
import json
import subprocess
import sys

import pytest
import toy_language
from field_files import docx, paragraph
from hypothesis import given, settings
from hypothesis import strategies as st

import morphkey
from morphkey import InputError, Text
from morphkey.corpus.analyses import read_paper_style

WORDS = ["xitotolar", "QU’Papogé", "tukoge\u0301", "sapoӈытmi", "a", "😀", "3", "http://a.bc/xitotolar"]
BETWEEN = [" ", "  ", ", ", "\n", "\r\n", "\r", "\t", "\ufeff", "\u2028", "\x85", "\u00ad", "--", "'", "\x1a"]
SIGNS = [">", "#", "$", "\\", "# ", "$ "]


def texts(*parts):
    return st.lists(st.sampled_from([part for kind in parts for part in kind])).map("".join)


class Trickle(io.BytesIO):
    def __init__(self, data, size):
        super().__init__(data)
        self.size = size

    def read1(self, _):
        return super().read1(self.size)


def segment(source, **options):
    return "".join(morphkey.segment_text(toy_language.model(), source, **options))


quickly = settings(max_examples=60, deadline=None, derandomize=True)


@quickly
@given(
    texts(WORDS, BETWEEN, SIGNS[1:]) | st.text(st.characters(codec="utf-8", exclude_characters=">\0")),
    st.integers(1, 9),
)
def test_nothing_changes_but_the_marks_however_the_bytes_arrive(text, size):
    marked = segment(Trickle(text.encode(), size))
    assert marked.replace(">", "") == text
    assert marked == segment(Text(text))


@quickly
@given(texts(WORDS, BETWEEN, SIGNS), st.integers(1, 9))
def test_json_holds_the_whole_text_line_for_line(text, size):
    lines = list(map(json.loads, segment(Trickle(text.encode(), size), style="json").splitlines()))
    assert [(line["text"] + line["line_end"]).encode() for line in lines] == text.encode().splitlines(keepends=True)
    for line in lines:
        for word in line["words"]:
            edges = [word["start"], *word["cuts"], word["end"]]
            assert word["morphs"] == list(map(line["text"].__getitem__, map(slice, edges, edges[1:])))


@quickly
@given(texts(WORDS, SIGNS, [" ", ", ", ".", "-", "'", "’’"]).map(lambda text: " ".join(text.split())).filter(bool))
def test_paper_style_reads_back(text):
    words = json.loads(segment(Text(text), style="json"))["words"]
    assert read_paper_style(segment(Text(text), style="paper")) == (text, tuple(c for w in words for c in w["cuts"]))


def test_the_styles():
    text = Text("Xitotolar, toto #1\r\n")
    assert segment(text) == "Xi>toto>lar, toto #1\r\n"
    assert segment(text, style="paper") == "Xi# toto# lar$, toto \\#1\r\n"
    with pytest.raises(InputError, match="marks, @@, paper, json"):
        segment(text, style="xml")


def test_other_encodings_are_read():
    assert segment(io.BytesIO("\ufefftotogé".encode("utf-16-le"))) == "\ufefftoto>gé"
    assert segment(io.BytesIO("totogé".encode("cp1252")), encoding="windows-1252") == "toto>gé"
    with pytest.raises(InputError, match=r"line 2: .*encoding="):
        segment(io.BytesIO("toto\ntotogé toto".encode("cp1252")))


def test_a_mark_in_the_text_itself_is_pointed_out(caplog):
    assert segment(Text("a > totolar")) == "a > toto>lar"
    assert "style='paper'" in caplog.text


def test_output_keeps_up_with_input_even_on_one_endless_line():
    stream = Trickle(b"totolar " * 1000, 16)
    assert next(morphkey.segment_text(toy_language.model(), stream)) == "toto>lar toto>lar "
    assert stream.tell() == 16


def test_a_megabyte_word_is_left_whole_and_an_endless_one_is_refused():
    assert segment(Text("totolar" * 150_000)) == "totolar" * 150_000
    with pytest.raises(InputError, match="line 2"):
        segment(Text("a\n" + "a" * 5_100_000))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt"):
        segment(tmp_path / "absent.txt")


def test_a_word_file_cannot_come_through_a_pipe():
    with pytest.raises(InputError, match="Name the file"):
        segment(io.BytesIO(docx(paragraph("totolar"))))


def test_the_command_passes_bytes_through(tmp_path):
    toy_language.model().save(tmp_path / "model")
    command = [sys.executable, "-m", "morphkey", "segment", tmp_path / "model"]
    output = subprocess.run(command, input="\ufefftotogé\r\n\nxitoto".encode(), capture_output=True, check=True).stdout
    assert output == "\ufefftoto>gé\r\n\nxi>toto".encode()
