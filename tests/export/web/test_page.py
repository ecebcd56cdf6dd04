"""Exporting a page and planning its trial, without a browser."""

import os
import stat
import tempfile
from collections import Counter
from itertools import pairwise

import pytest
from browsing import DEMO, demo_model
from commands import run_command

import morphkey
from morphkey.text.orthography import Orthography
from morphkey.trial.plan import balanced_orders, deal_sentences


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo_model().save("demo.morphkey")
    (tmp_path / "copy.txt").write_text(DEMO.test.content, encoding="utf-8")
    return tmp_path


def run(command):
    return run_command(*command.split())


@pytest.mark.parametrize("count", range(2, 9))
def test_each_condition_has_each_place_and_each_forerunner_equally_often(count):
    orders = balanced_orders(count)
    places = Counter(pair for order in orders for pair in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert len(set(map(tuple, orders))) == len(orders) == count * (1 + count % 2)
    assert (len(places), len(set(places.values()))) == (count * count, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (count * (count - 1), 1)


def test_sets_share_no_sentence_and_are_of_like_length():
    practice, sets = deal_sentences(morphkey.Trial(DEMO.test, practice=2), 3, Orthography())
    written = [line.split("\t")[0] for line in DEMO.test.content.splitlines()]
    assert practice == written[:2]
    assert sorted(sentence for group in sets for sentence in group) == sorted(written[2:32])
    lengths = [sum(map(len, group)) for group in sets]
    assert [len(group) for group in sets] == [10] * 3
    assert max(lengths) - min(lengths) < 0.03 * max(lengths)


def test_paragraphs_are_split_and_spelled_as_the_model_spells(caplog):
    paragraph = " ".join(f"Ытԓён {word} {'вай ' * 20}ым." for word in ("ан", "эн", "ын"))
    trial = morphkey.Trial(morphkey.Text(f"{paragraph}\n{'вай ' * 60}\n"), practice=0)
    _, sets = deal_sentences(trial, 3, Orthography(replacements=(("ԓ", "л"),)))
    assert [group[0][:8] for group in sets] == ["ытлён ан", "ытлён эн", "ытлён ын"]
    assert "left out (1)" in caplog.text
    assert "enough for 1 a condition, not 10" in caplog.text


def test_sentences_get_the_accent_that_the_keys_and_suggestions_have():
    trial = morphkey.Trial(morphkey.Text("Kiya tānisi\nNiya nêhiyaw\n"), practice=0)
    assert deal_sentences(trial, 1, Orthography(variants=(("\u0302", "\u0304"),))).sets == [
        ["Kiya tânisi", "Niya nêhiyaw"]
    ]


def test_the_same_model_gives_the_same_page_with_nothing_learned_in_it(saved):
    assert "Wrote first.html" in run("export web demo.morphkey -o first.html").stdout
    model = morphkey.load("demo.morphkey")
    model.session().learn("Zorblat vixu.")
    morphkey.export_web(model, "second.html", name="demo")
    assert (saved / "first.html").read_bytes() == (saved / "second.html").read_bytes()


def test_a_trial_of_sentences_that_a_model_was_built_from_is_reported(saved, caplog):
    morphkey.export_web("demo.morphkey", "page.html", trial=morphkey.Trial(DEMO.test))
    assert "built from them" not in caplog.text
    morphkey.export_web("demo.morphkey", "page.html", trial=morphkey.Trial(DEMO.text))
    assert "The model demo knows so many" in caplog.text
    assert '"familiar":["demo"]' in (saved / "page.html").read_text(encoding="utf-8")


def test_try_opens_the_exported_page_from_a_private_file(saved, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(tempfile, "tempdir", str(saved))
    options = "demo.morphkey --trial copy.txt --baseline none --sentences 2"
    result = run(f"try {options}")
    run(f"export web {options} -o page.html")
    (page,) = saved.glob("morphkey-*/keyboard.html")
    assert opened == [page.as_uri()] == result.stdout.split()
    assert "No browser was found" in result.stderr
    assert page.read_bytes() == (saved / "page.html").read_bytes()
    if os.name == "posix":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (page, page.parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--language Chukchi", "not a language tag.*for example quc"),
        ('--language x"><script>', "not a language tag"),
        ("demo.morphkey", "one model, unless it is a trial"),
        ("--baseline none", "are for a trial"),
        ("--trial copy.txt --baseline bigram", "no baseline 'bigram'"),
        ("--trial copy.txt demo.morphkey", "both be called 'demo'"),
        ("--trial copy.txt --practice 59", "needs 61 different sentences or more, and has 60"),
        ("--trial absent.txt", "no such file"),
        ("--trial copy.txt -o copy.txt", "one of the files to read"),
        ("-o demo.morphkey", "one of the files to read"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(saved, arguments, message):
    before = {path: path.read_bytes() for path in saved.iterdir()}
    with pytest.raises(morphkey.InputError, match=message):
        run(f"export web demo.morphkey -o page.html {arguments}")
    assert {path: path.read_bytes() for path in saved.iterdir()} == before


def test_a_segmenter_alone_has_no_page(tmp_path):
    model = morphkey.train_segmenter(morphkey.Text("kelemi osuta"), method="bpe")
    with pytest.raises(morphkey.InputError, match="no keyboard"):
        morphkey.export_web(model, tmp_path / "page.html")
