from functools import cache

import pytest
from commands import run_command

import morphkey

LONG = "ta" * 24
TEXT = "Ri kʼa Juan. Ri kʼa cafe\u0301. Ri Juan xaq. Ri k'a #tag. Ri kʼa a,b. Xaq ri bad. " + f"Xaq ri {LONG}. " * 2


@cache
def model(text=TEXT):
    reading = morphkey.ReadOptions(letters="#")
    text = morphkey.Text(text.replace(". ", ".\n"))
    return morphkey.build(
        text, never=morphkey.Text("bad"), keep=morphkey.Text("Juan"), segmenter="bpe", size=0.05, reading=reading
    )


def lines(path):
    return path.read_bytes().decode().split("\n")[:-1]


def test_keyman_gets_words_as_written_with_their_counts(tmp_path, caplog):
    assert morphkey.export_wordlist(model(), tmp_path / "words.tsv") == 8
    expected = ["ri\t8", "kʼa\t4", "xaq\t4", "Juan\t2", f"{LONG}\t2", "a\t1", "b\t1", "café\t1"]
    assert lines(tmp_path / "words.tsv") == ["# A word list exported by morphkey", *expected]
    assert "begin with #, which marks a comment: 1, such as #tag" in caplog.text


def test_android_gets_a_header_weights_and_pairs(tmp_path, caplog):
    morphkey.export_wordlist(model(), tmp_path / "w.combined", language="quc-gt", name="K'iche': a=b,\n word=x")
    header, *entries = lines(tmp_path / "w.combined")
    assert header == "dictionary=morphkey-quc-gt:quc_gt,locale=quc_GT,description=K'iche' a b word x,date=0,version=18"
    # 1.15 ** -8 is about 8/24, and 1.15 ** -5 about 4/8.
    assert entries[:4] == [" word=ri,f=247", "  bigram=kʼa,f=250", " word=kʼa,f=242", " word=xaq,f=242"]
    assert "  bigram=ri" not in "".join(entries), "Only two sentences have xaq ri."
    assert not any(word in entry for entry in entries for word in (LONG, "bad"))
    assert f"over 47 letters: 1, such as {LONG}" in caplog.text


@pytest.mark.parametrize(
    ("given", "locale"), [("ckt_Cyrl", "ckt-Cyrl"), ("ckt", "ckt-Cyrl"), ("ckt-RU", "ckt-Cyrl-RU"), ("ru", "ru")]
)
def test_heliboard_is_told_the_script_and_keeps_its_main_dictionary(tmp_path, given, locale):
    morphkey.export_wordlist(model("ынкъам ӈэвысӄэт. " * 3), tmp_path / "w.combined", language=given)
    header = dict(field.split("=") for field in lines(tmp_path / "w.combined")[0].split(","))
    assert header["locale"] == locale
    kind, _ = header["dictionary"].split(":")
    assert kind.startswith("morphkey-")


def test_the_command_takes_the_format_from_an_option_too(tmp_path):
    model().save(tmp_path / "m.morphkey")
    arguments = ["export", "wordlist", str(tmp_path / "m.morphkey"), "-o", str(tmp_path / "w.txt"), "--format", "tsv"]
    assert "Wrote 8 words" in run_command(*arguments).stdout
    assert lines(tmp_path / "w.txt")[1] == "ri\t8"


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("w.dict", {}, r"End its name in \.tsv"),
        ("w.tsv", {"file_format": "xml"}, "file_format='tsv' or file_format='combined'"),
        ("w.combined", {}, "language=…"),
        ("w.combined", {"language": "en,date=1"}, "not a language tag.*for example"),
    ],
)
def test_bad_input_is_refused_with_a_remedy(tmp_path, name, settings, message):
    with pytest.raises(morphkey.InputError, match=message):
        morphkey.export_wordlist(model(), tmp_path / name, **settings)
    assert not list(tmp_path.iterdir())
