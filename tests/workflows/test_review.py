import numpy as np
import openpyxl
import pytest
import toy_language

import morphkey
from morphkey import InputError, Segmentation, Text
from morphkey.corpus.reading import read_corpus
from morphkey.segment.selection import choose_words
from morphkey.workflows.review import ReviewRow


def choose(frequencies, count=1, doubtful=(), checked=()):
    chances = [np.full(len(word) - 1, 0.5 if word in doubtful else 0.0) for word in frequencies]
    return choose_words(frequencies, chances, checked, count)


def test_frequent_uncertain_and_varied_words_come_first():
    assert choose({"abcd": 1, "efgh": 9}) == ["efgh"]
    assert choose({"abcd": 1, "efgh": 1}, doubtful=["efgh"]) == ["efgh"]
    assert choose({"abcd": 1, "efgh": 1}, checked=["abcdx"]) == ["efgh"]
    assert choose({"abcdefx": 1, "abcdefy": 1, "mnopqrs": 1}, 9) == ["abcdefx", "mnopqrs", "abcdefy"]


def test_words_come_from_the_text_with_a_guess_and_an_example_and_never_from_the_gold():
    gold = toy_language.gold()
    rows = morphkey.review([toy_language.text(), Text("Xitotolar sapo.\nXitotolar!\n")], gold=gold, words=1000)
    assert not {row.guess.word for row in rows} & set(gold.content.split())
    name = next(row for row in rows if row.guess.word == "Xitotolar")
    assert (name.guess.morphs, name.frequency, name.example) == (("Xi", "toto", "lar"), 2, "Xitotolar sapo.")


def test_a_corrected_sheet_is_gold_and_is_never_overwritten(tmp_path):
    guesses = [("+k+", (1,)), ("'ukwi", (2,)), ("iglumi", (2,)), ("nunami", (4,))]
    rows, sheet = [ReviewRow(Segmentation(*guess), 3, "=SUM(A1) a") for guess in guesses], tmp_path / "sheet.csv"
    morphkey.write_review_sheet(rows, sheet)
    assert b'"=' not in sheet.read_bytes()
    sheet.write_bytes(sheet.read_bytes().replace(b"ig>lumi", b"iglu>mi").replace(b"nuna>mi", b""))
    read = [(passage.text, passage.analyses) for passage in read_corpus(gold=sheet).passages() if passage.analyses]
    assert read == [("+k+", ((1,),)), ("'ukwi", ((2,),)), ("iglumi", ((4,),))]
    with pytest.raises(InputError, match="corrections"):
        morphkey.write_review_sheet(rows, sheet)


def test_a_workbook_keeps_every_cell_as_text_and_is_passed_over_until_it_is_checked(tmp_path):
    guesses = [("'+k+", (2,)), ("''ukwi", (2,)), ("=łįchǫ", (3,)), ("true", (2,)), ("a_x0041_", (1,))]
    rows, sheet = [ReviewRow(Segmentation(*guess), 3, "=SUM(A1) a") for guess in guesses], tmp_path / "sheet.xlsx"
    morphkey.write_review_sheet(rows, sheet)
    assert [(passage.text, *passage.analyses) for passage in read_corpus(gold=sheet).passages()] == guesses
    (tmp_path / "story.txt").write_text("iglumi nunani", "utf-8")
    assert [passage.text for passage in read_corpus(tmp_path).passages()] == ["iglumi nunani"]

    book = openpyxl.load_workbook(sheet)
    assert {cell.data_type for row in book.active["A2:B6"] + book.active["D2:D6"] for cell in row} == {"s"}
    book.active["B5"] = "tru>e"
    book.save(sheet)
    assert ("true", ((3,),)) in [(passage.text, passage.analyses) for passage in read_corpus(tmp_path).passages()]


def test_gold_alone_leaves_nothing_to_check():
    with pytest.raises(InputError, match="Add a text"):
        morphkey.review(gold=toy_language.gold())
