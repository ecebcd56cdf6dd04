"""A model's parts: their versions, their migrations, and what a newer morphkey's files meet."""

import dataclasses

import numpy as np
import pytest
import toy_language
from keyboards import build_from

import morphkey
from morphkey import InputError, Model
from morphkey.base.storage import record_bytes
from morphkey.keyboard.tables import KeyboardTables


@pytest.fixture(scope="module")
def model():
    return build_from("kelemi osuta", "kosuta kelemi")


def test_a_model_cannot_be_changed(model):
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.segmenter = None


def test_a_part_passes_through_each_migration_after_its_version(model, monkeypatch, tmp_path):
    def adding(word):
        return lambda record: record | {"letters": record["letters"] + word}

    model.save(path := tmp_path / "a.morphkey")
    tables, present = model.tables, getattr(KeyboardTables, "MIGRATIONS", ())
    monkeypatch.setattr(KeyboardTables, "MIGRATIONS", (*present, adding("one")), raising=False)
    later = model.with_keyboard(tables, model.vocabulary)
    monkeypatch.setattr(KeyboardTables, "MIGRATIONS", (*present, adding("one"), adding("two")))
    assert morphkey.load(path).tables.letters == tables.letters + "onetwo"
    assert later.tables.letters == tables.letters + "two"


@pytest.mark.parametrize(
    ("part", "change", "sign"),
    [
        ("keyboard", {"version": 99}, "keyboard part has version 99"),
        ("segmenter", {"version": 99}, "bpe part has version 99"),
        ("segmenter", {"kind": "oracle"}, "method oracle"),
        ("grammar", {"kind": "grammar", "version": 1, "record": {}}, "part called grammar"),
    ],
)
def test_a_newer_part_asks_for_an_upgrade(model, part, change, sign):
    record = model.to_record()
    record[part] = record.get(part, {}) | change
    with pytest.raises(InputError, match=f"a.morphkey: .* newer morphkey: .*{sign}.* Upgrade"):
        newer = Model.restore(record, "a.morphkey")
        newer.suggest("k"), newer.segment("kelemi")


def test_a_newer_format_asks_for_an_upgrade(model, tmp_path):
    (tmp_path / "a.morphkey").write_bytes(record_bytes(model.to_record(), [dict] * 98))
    with pytest.raises(InputError, match=r"format has version 99.*Upgrade"):
        morphkey.load(tmp_path / "a.morphkey")


@pytest.mark.parametrize("settings", [{"method": "crf"}, {"method": "adaptor", "chains": 2}, {"method": "bpe"}])
def test_a_keyboard_learns_the_cuts_of_the_gold_and_the_doubts_of_the_segmenter(settings):
    model, data = (
        morphkey.train_segmenter(toy_language.text(), gold=toy_language.gold(), **settings),
        toy_language.data(),
    )
    words, doubts = list(data.words), []
    for word, found in zip(words, model.boundaries(data)(words), strict=True):
        cuts = data.gold[word].most_common(1)[0][0] if word in data.gold else model.segment(word).cuts
        is_cut = np.isin(np.arange(1, len(word)), cuts)
        assert found[is_cut].min(initial=1) > found[~is_cut].max(initial=0)
        assert word not in data.gold or list(found) == list(is_cut)
        doubts += list(found[~is_cut])
    assert any(doubts) == (settings["method"] != "bpe")


def test_a_string_of_words_is_not_cut_letter_by_letter(model):
    assert [found.word for found in model.segment_words("kelemi osuta")] == ["kelemi", "osuta"]
    assert model.segment_words(iter(["kelemi"])) == [model.segment("kelemi")]


def test_a_model_shows_what_it_holds(model):
    assert repr(model) == "<Model: a keyboard and the bpe segmenter>"
    assert "4 (3 distinct)" in model._repr_html_()
