import json

import pytest
from commands import run_command
from keyboards import build_from, example_files, example_model
from tiny_spellers import write_analyser

import morphkey
from morphkey import Suggestion, Text
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.evaluate.keystrokes import plain_sentences
from morphkey.evaluate.new_words import count_new_words
from morphkey.evaluate.typist import IN_VIEW, Typist, saved_percent, type_sentences
from morphkey.evaluate.wordlist import WordList
from morphkey.report.scores import keystroke_table
from morphkey.text.orthography import Orthography
from morphkey.text.spellers import open_speller


class Scripted:
    def __init__(self, answers):
        self.answers = answers

    def suggest(self, context):
        return [Suggestion(insert, delete, "", "word", True) for insert, delete in self.answers.get(context, ())]


def test_the_typist_taps_what_gets_furthest():
    answers = {"k": [("el", 0), ("ele", 0), ("ilo ", 0)], "kele": [("m", 0)], "kelemi o": [("osuta ", 1)]}
    [typed] = type_sentences(Scripted(answers), [Passage("kelemi osuta", "", 1, ((4,),))])
    assert typed.marked() == "k[ele]mi o[suta ]"
    assert (typed.keystrokes, typed.characters, typed.shown, typed.useful) == (7, 13, 5, 3)
    assert typed.word_part_taps == [4]
    assert saved_percent([typed]) == pytest.approx(100 * 6 / 13)


def test_a_typist_who_overlooks_everything_saves_nothing():
    assert saved_percent(Typist(overlook=1).type(WordList({"kelemi": 1}), [Passage("kelemi", "", 1)])) == 0


def test_the_word_list_offers_its_three_commonest():
    words = WordList({"ka": 1, "kelemi": 5, "kilo": 2, "kosuta": 3, "temi": 9})
    assert [each.insert for each in words.suggest("temi k")] == ["elemi ", "osuta ", "ilo "]


def test_a_test_is_typed_as_plain_words_with_its_cuts():
    passage = Passage("Ke\u0301lemi, “Osuta”! Temi 3.", "", 1, ((3, 13),))
    sentences = plain_sentences(Corpus([passage]), Orthography())
    assert [(each.text, each.analyses) for each in sentences] == [("kélemi osuta", ((2, 10),)), ("temi", ((),))]


def test_savings_are_split_by_seen_and_unseen_words():
    scores = morphkey.evaluate_model(build_from("kelemi osuta"), Text("kelemi zuz.")).keystrokes
    assert scores.unseen_percent == 50
    assert scores.word_list.on_seen_words == pytest.approx(100 * 6 / 7)
    assert scores.word_list.on_unseen_words == 0
    assert scores.word_list.clicks_per_character == pytest.approx(5 / 11)


def test_learning_helps_on_a_new_topic():
    test = Text(morphkey.demo_files(sentences=60, seed=1).text.content)
    saved = [morphkey.evaluate_model(example_model(), test, learn=learn).as_json() for learn in (False, True)]
    assert saved[1]["saved_percent"] > saved[0]["saved_percent"] + 2
    assert "boundaries" not in saved[0]


def test_a_segmenter_alone_gets_boundary_scores():
    segmenter = morphkey.train_segmenter(gold=example_files().gold)
    assert list(morphkey.evaluate_model(segmenter, example_files().test).as_json()) == ["boundaries"]


class Eavesdropper:
    def __init__(self):
        self.contexts = []

    def suggest(self, context):
        self.contexts.append(context)
        return []


@pytest.mark.parametrize(("text", "wasted"), [("ʒaʒʒʒʒʒ", 4), ("ʒaʒ ʒʒʒ", 2), ("ʒʒa", 1)])
def test_a_slip_is_noticed_three_letters_later_or_at_the_end_of_the_word(text, wasted):
    heard = Eavesdropper()
    [typed] = Typist(slips=1).type(heard, [Passage(text, "", 1)])
    assert (typed.keystrokes, typed.mended_by_hand, typed.marked()) == (len(text) + 1 + 2 * wasted, 1, text)
    assert heard.contexts[text.index("a") + 1][-1] in "qwsz"


def test_a_text_without_stops_is_typed_like_its_parts_and_shown_only_in_part():
    words, phrase, heard = WordList({"kelemi": 3, "kilo": 2, "osuta": 1}, 1), "kelemi kilo osuta zuz", Eavesdropper()
    endless = [Passage(" ".join([phrase] * 200), "", 1)]
    assert next(Typist().type(words, endless)).marked() == " ".join(["[kelemi ]ki[lo ]o[suta ]zuz"] * 200)
    next(Typist().type(heard, endless))
    assert max(map(len, heard.contexts)) == IN_VIEW


def test_each_side_has_its_own_count_of_slips():
    scores = morphkey.evaluate_model(
        build_from("kelemi osuta"), Text("kelemi osuta osutami kelemita osuta"), slips=1
    ).keystrokes
    assert scores.keyboard.slips != scores.word_list.slips
    assert ["Slips", str(scores.keyboard.slips), str(scores.word_list.slips)] in keystroke_table(scores)


def test_only_a_word_list_that_corrects_mends_a_slip_by_a_tap():
    counts, sentences = {"ʒaʒʒʒ": 1, "ʒoʒ": 9}, [Passage("ʒaʒʒʒ", "", 1)]
    plain, mending = (
        next(Typist(slots=1, slips=1).type(WordList(counts, 1, corrects=corrects), sentences)) for corrects in (0, 1)
    )
    assert (plain.mended_by_a_tap, plain.mended_by_hand) == (0, 1)
    assert (mending.mended_by_a_tap, mending.mended_by_hand, mending.marked()) == (1, 0, "ʒ[aʒʒʒ ]")


@pytest.mark.parametrize("typed", ["kwle", "kple", "kle", "kexle", "klee", "jwle", "kelemix"])
def test_the_word_list_corrects_each_kind_of_slip(typed):
    [offer] = WordList({"kelemi": 1, "osuta": 50}, corrects=True).suggest(typed)
    assert (offer.insert, offer.delete) == ("kelemi ", len(typed))


def test_non_words_are_a_share_of_all_the_whole_words_shown(tmp_path):
    answers = {"": [("ka ", 0), ("kaka ", 0), ("kuku ", 0)], "k": [("uku ", 0), ("el", 0), ("elemi ", 0)]}
    typed = list(type_sentences(Scripted(answers), [Passage("kelemi", "", 1)]))
    found = count_new_words(typed, {"ka"}, open_speller(write_analyser(tmp_path / "a.hfstol", ["kaka"])))
    assert found.doubtful == [("kuku", 2, False), ("kaka", 1, True)]
    assert (found.percent, found.non_words_percent) == (80, 40)
    assert count_new_words(typed, {"ka"}).non_words_percent is None


def test_the_command_takes_slips_slots_and_a_speller(tmp_path):
    example_model().save(model := tmp_path / "m.morphkey")
    (test := tmp_path / "test.txt").write_text(morphkey.demo_files(50, seed=1).text.content, encoding="utf-8")
    speller = write_analyser(tmp_path / "a.hfstol", list(example_model().vocabulary.counts)[::5])

    def scores(*options):
        return json.loads(run_command("evaluate", str(model), str(test), "--json", *options).stdout)

    clean, slipping = scores(), scores("--slips", "0.1", "--speller", str(speller))
    assert slipping["saved_percent"] < clean["saved_percent"] < scores("--slots", "6")["saved_percent"]
    assert slipping["slips"] > clean["slips"] == 0
    assert 0 <= slipping["non_words_percent"] <= slipping["new_words_percent"]
    assert slipping["signature"].startswith("keystrokes|slots:3|slips:0.1|overlook:0|learn:no|speller:a.hfstol|")
    low, high = clean["saved_percent_interval"]
    assert low < clean["saved_percent"] < high


def test_a_short_test_gets_no_interval_and_letters_without_a_layout_are_named():
    result = morphkey.evaluate_model(build_from("ʒʒʒ ŋŋŋ"), Text("ʒʒʒ ŋŋŋ"), slips=0.5)
    assert result.as_json()["saved_percent_interval"] is None
    assert [finding.kind for finding in result.findings] == ["no slips"]
