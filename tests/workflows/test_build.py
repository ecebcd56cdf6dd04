import json
import os
import subprocess
import sys

import pytest
from keyboards import build_from, example_contexts, example_files, example_model, tapped

import morphkey
from morphkey import InputError, Text
from morphkey.base import storage
from morphkey.corpus import limits
from morphkey.evaluate.estimate import describe_estimate
from morphkey.evaluate.new_words import commonest_new_words
from morphkey.workflows import prepare


@pytest.fixture
def saved(tmp_path):
    example_model().save(tmp_path / "a.morphkey")
    return tmp_path / "a.morphkey"


def test_a_saved_model_answers_as_the_one_in_memory(saved):
    model, loaded = example_model(), morphkey.load(saved)
    assert all(loaded.suggest(context) == model.suggest(context) for context in example_contexts(10))
    words = " ".join(example_contexts(3)).split()
    assert loaded.segment_words(words) == model.segment_words(words)
    assert loaded.estimate == model.estimate


def test_learning_leaves_the_model_file_alone(saved, tmp_path):
    model = morphkey.load(saved)
    model.session().learn("zuzubeka")
    model.save(tmp_path / "b.morphkey")
    assert (tmp_path / "b.morphkey").read_bytes() == saved.read_bytes()


def test_the_same_seed_gives_the_same_file_in_another_process(saved, tmp_path):
    for text in example_files():
        (tmp_path / text.name).write_text(text.content, encoding="utf-8")
    command = [sys.executable, "-m", "morphkey", "build", "text.txt", "--gold", "gold.tsv", "-o", "b.morphkey"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (tmp_path / "b.morphkey").read_bytes() == saved.read_bytes()


def test_the_estimate_beats_a_word_list_and_is_near_the_score_on_new_text():
    estimate = example_model().estimate
    tested = morphkey.evaluate_model(example_model(), example_files().test).keystrokes
    assert estimate["saved_percent"] > 1.5 * estimate["word_list"]["saved_percent"]
    assert estimate["saved_percent"] == pytest.approx(tested.keyboard.saved.value, abs=5)
    assert tested.keyboard.on_boundary > 85


def test_the_estimate_has_slips_its_kind_and_the_new_words_shown_most():
    model = example_model()
    assert 0 < model.estimate["with_slips"]["saved_percent"] < model.estimate["saved_percent"]
    assert "one touch in 20 slips" in describe_estimate(model.estimate)[1]
    assert "whole files" in describe_estimate(model.estimate)[-1]
    first, *others = commonest_new_words(model)
    assert first.times >= others[0].times and not any(each.word in model.vocabulary.counts for each in others)
    assert first not in commonest_new_words(model.forbidding([first.word]))


def test_a_few_lines_get_no_figure_but_are_told_how_much_is_needed(tmp_path):
    model = build_from(*example_files().text.content.splitlines()[:20], report=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert model.estimate is None
    assert "about 1,000 words" in page and "likely range" not in page and "more text help" not in page


def test_held_out_text_is_learned_in_the_end():
    words = example_files().text.content.lower().replace(".", "").split()
    lacking = {word for word in words if not example_model().keyboard.attests(word + " ")}
    assert lacking <= example_model().withheld.words and len(lacking) < 0.05 * len(set(words))


@pytest.mark.parametrize("lines", [["kelemi"], ["kelemi osuta"], ["kelemi osuta"] * 10, ["kelemi\t5", "osuta\t2"]])
def test_a_tiny_corpus_builds_with_default_settings(lines, tmp_path):
    model = morphkey.build(Text("\n".join(lines)), report=tmp_path / "report.html")
    assert "kelemi " in tapped(model, "ke")


def test_a_word_lists_counts_rank_its_words():
    model = build_from("kelemi\t3", "kosuta\t900", "kiwano\t100", "temilo\t1")
    assert [text for text in tapped(model, "k") if text.endswith(" ")][:2] == ["kosuta ", "kiwano "]
    assert model.estimate is None


def test_a_text_on_one_line_without_stops_is_still_held_out():
    assert build_from(morphkey.demo_files(700).text.content.replace(".\n", " ")).estimate["characters"] > 500


def test_the_keyboard_keeps_to_its_size(tmp_path):
    model = example_model(size=0.05)
    storage.write_record(tmp_path / "part", model.tables.to_record())
    assert 35_000 < (tmp_path / "part").stat().st_size <= 50_000
    assert model.estimate["saved_percent"] > example_model().estimate["saved_percent"] - 3


def test_an_alphabet_of_many_letters_works():
    letters = [chr(0xA000 + index) for index in range(600)]
    words = ["".join(letters[start : start + 4]) for start in range(0, 600, 4)]
    assert words[-1] + " " in tapped(build_from(" ".join(words), " ".join(words[::-1])), words[-1][0])


def test_a_forbidden_word_is_kept_out_of_the_vocabulary_and_the_estimate():
    assert "kelemi" not in build_from("kelemi osuta", "osuta kelemi", never=["Kelemi"]).vocabulary.counts


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"files": Text("kelemi"), "never": Text("kelemi")}, "no words"),
        ({"affixes": Text("-mi")}, "no words"),
        ({"files": Text("k" * 300 + " " + "l" * 300), "segmenter": "crf"}, "gold|letters"),
        ({"files": Text("kelemi"), "size": 0.001}, "size"),
        ({"files": Text("kelemi"), "segmenter": "magic"}, "no method"),
    ],
)
def test_what_cannot_be_built_is_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        morphkey.build(**arguments)


def test_only_a_keyboard_is_held_to_the_lower_limit(monkeypatch):
    monkeypatch.setattr(limits, "KEYBOARD", limits.TextLimit(characters=10, lines=10))
    with pytest.raises(InputError, match="12 characters, and the limit for this job is 10"):
        build_from("kelemi osuta")
    assert morphkey.train_segmenter(Text("kelemi osuta"), method="bpe").word_counts == {"kelemi": 1, "osuta": 1}


def test_too_much_text_is_refused_before_it_is_worked_on(monkeypatch):
    monkeypatch.setattr(limits, "KEYBOARD", limits.TextLimit(characters=11, lines=10))
    for step in ("resolve_quotations", "corpus_orthography"):
        monkeypatch.delattr(prepare, step)
    with pytest.raises(InputError, match=r"a\.txt: This file has 12 characters"):
        morphkey.build(Text("kelemi osuta", "a.txt"))


def test_the_report_shows_text_as_text(tmp_path):
    text = Text(example_files().text.content + "<script>alert(1)</script> kеlemi\n", "<b>.txt")
    morphkey.build(text, gold=example_files().gold, report=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;b&gt;.txt" in page
    assert all(part in page for part in ("<polyline", "<mark", "-lat-", "line 401"))


@pytest.mark.parametrize("place", [0, 9, 300, 0.5, -1])
def test_a_truncated_or_altered_model_is_refused(saved, place):
    data = saved.read_bytes()
    at = int(place * len(data)) if isinstance(place, float) else place % len(data)
    for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
        saved.write_bytes(damaged)
        with pytest.raises(InputError, match=r"a\.morphkey.*damaged"):
            morphkey.load(saved)


def test_an_interrupted_save_leaves_the_older_model(saved, monkeypatch):
    older = saved.read_bytes()

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        build_from("kelemi osuta").save(saved)
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [older]


def test_a_segmenter_alone_says_that_it_has_no_keyboard():
    with pytest.raises(InputError, match="no keyboard"):
        morphkey.train_segmenter(Text("kelemi osuta"), method="bpe").suggest("k")


def test_the_protocol_answers_each_line_and_survives_bad_ones():
    requests = [b"nonsense", b"\xff", b"", b"[]", b'{"context": 3}', b"[" * 100_000, b'{"learn": "zuzubeka"}']
    requests += [b'{"context": "zuz"}\r\n', b'{"forget": "zuzubeka"}', b'{"forget": "zuzubeka"}']
    replies = list(map(json.loads, morphkey.answer_requests(example_model().session(), requests)))
    assert [list(reply) for reply in replies[:6]] == [["error"]] * 6
    offered = {"insert": "ubeka ", "delete": 0, "display": "zuzubeka", "kind": "word", "attested": False}
    assert offered in replies[7]["suggestions"]
    assert [replies[6], *replies[8:]] == [{"ok": True}, {"ok": True}, {"ok": False}]
