"""Whatever people really type, in both runtimes."""

import random
from functools import cache
from math import log

import numpy as np
import pytest
from commands import run_command
from exported import evaluate
from keyboards import build_from, example_contexts, example_files, example_model, tapped

import morphkey
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.decode.spacing import JOINED, Spacer
from morphkey.keyboard.lm.language_model import score
from morphkey.keyboard.trie import NODE
from morphkey.keyboard.tuning import CHANNEL, SETTINGS


@cache
def model_of(words):
    """Each word is in several sentences, after several others."""
    listed = words.split()
    return build_from(*(" ".join((listed * 3)[at :: step + 1][:3]) for step in (0, 1) for at in range(len(listed))))


PLAIN = "tumalika nokesu paruwina selikato wanupe mikorasi"
CASES = {
    "tones": ("ɛkɔlɔ binusɛ tɔmadi felɛku sanɔwi", "bìnú", "bìnúsɛ"),
    "a tone that does not compose": ("ɛkɔlɔ binusɛ tɔmadi felɛku sanɔwi", "tɔ́m", "tɔ́madi"),
    "Hebrew points": ("ספרים ילדות מכתבים שולחן חברים", "מִכְ", "מִכְתבים"),
    "a joiner": ("അവൻമാർ കുടുംബം വീടുകൾ പുസ്തകം മരങ്ങൾ", "അവന്\u200d", "അവൻമാർ"),
    "two signs for one": ("ओखली किसान बादल मकान अमरूद", "अोख", "ओखली"),
    "a vowel as its sign on another": ("ઓરડો પાણી બાળકો અનાજ માણસ", "અોર", "ઓરડો"),
    "a look-alike of another script": ("һауа балыҡ мәктәп кешеләр тауҙар", "hау", "һауа"),
    "a letter that sounds alike": ("ሠራተኛ ሰዎች ቤቶች መንገድ ልጆች", "ሰራ", "ሠራተኛ"),
    "a letter for two": ("nangaku tumiri kosale pewani lusoki", "naŋa", "nangaku"),
    "a sign for an accent": ("mañana pequeño tierra comida verde", "man~", "mañana"),
    "a raised tone number": ("ku¹ni³ ta²ya³² nda¹³ko² sa³vi¹ ñu²ma¹", "ta2ya3", "ta²ya³²"),
    "the number row": (PLAIN, "mik9r", "mikorasi"),
    "the number row at the end": (PLAIN, "par7", "paruwina"),
    "a missed space": (PLAIN, "Nokesuparu", "Nokesu paruwina"),
    "a missed space between whole words": (PLAIN, "nokesuparuwina", "nokesu paruwina"),
    "a stray space": (PLAIN, "nokesu paru wi", "nokesu paruwina"),
    "a capital after a restored letter": ("ʔalima ʔotuke senawi kuraʔe pinomu", "Alim", "ʔAlima"),
    "a capital on a mended first letter": (PLAIN, "Rumal", "Tumalika"),
    "an inner capital after an extra letter": (PLAIN, "tuumAli", "tumAlika"),
    "Greek capitals": ("βιβλίο παράθυρο δάσκαλος νερό χωριό", "ΠΑΡ", "ΠΑΡΑΘΥΡΟ"),
    "a stretching stroke": ("مكتـــبة ـــ طلاب جميلة سيارة نافذة", "مكتـ", "مكتـبة"),
    "an Armenian mark": ("որտեղ գնում դպրոց ընկեր քաղաք", "գնո՞ւ", "գնո՞ւմ"),
}


@pytest.mark.parametrize("case", CASES)
def test_what_is_typed_is_read_as_what_it_stands_for(case):
    words, typed, wanted = CASES[case]
    model = model_of(words)
    assert wanted + " " in tapped(model, typed)
    found = evaluate(model, "(keyboard, typed) => keyboard.suggest(typed)", typed)
    assert found == [each._asdict() for each in model.suggest(typed)]


@pytest.mark.parametrize("typed", ["nokesu 7", "nokesu 1990s", "nokesu 12", "nokesu7"])
def test_a_number_is_no_slip(typed):
    assert all(text.startswith(typed.rstrip("s")) for text in tapped(model_of(PLAIN), typed))


def test_a_word_that_the_writer_has_taught_keeps_its_marks():
    session = model_of(PLAIN).session()
    session.learn("wanupe zúmbàko")
    assert "zúmbàko " in tapped(session, "zúm") and "pàrúwina " in tapped(session, "pàrú")


def test_long_new_words_are_hardly_ever_cut_in_two_or_joined():
    shown = [each for context in example_contexts(40) for each in example_model().suggest(context)]
    assert sum(" " in each.display for each in shown) < 0.002 * len(shown)


def test_missed_spaces_are_mended_by_a_tap():
    scores = morphkey.evaluate_model(example_model(), example_files().test.content.splitlines()[:60], missed_spaces=1)
    assert scores.keystrokes.keyboard.slips > 5 and scores.keystrokes.keyboard.mended_by_a_tap > 0
    assert "missed-spaces" in scores.keystrokes.signature


def test_the_likeliest_spacing_is_that_of_scoring_each():
    keyboard, chance = model_of(PLAIN).keyboard, random.Random(0)
    model, encode, places = keyboard.language_model, keyboard.alphabet.encode_array, set()

    def likelihood(text):
        return score(model, model.start(), encode(text), np.empty(len(keyboard.alphabet)))

    for _ in range(60):
        before, typed = (
            f"\n {chance.choice(PLAIN.split())[: chance.randint(3, 9)]} ",
            "".join(chance.sample(PLAIN.split(), 2)),
        )
        typed = typed[chance.choice([0, 0, 3]) : chance.randint(5, 14)]
        each = {JOINED: log(CHANNEL["stray_space"]) + likelihood(before[:-1] + typed)}
        splits = (place for place in range(1, len(typed)) if keyboard.attests(typed[:place] + " "))
        each |= {at: log(CHANNEL["missed_space"]) + likelihood(f"{before}{typed[:at]} {typed[at:]}") for at in splits}
        best, as_spaced = max(each, key=each.get), likelihood(before + typed)
        unspaced = model.with_recent(encode(before)).state_after(encode(before[:-1]))
        spacer = Spacer(model, np.zeros(1, NODE), unspaced, len(keyboard.alphabet), may_join=True)
        found = spacer.other_spacing(encode(typed), as_spaced - likelihood(before))
        probability = 1 / (1 + np.exp(as_spaced - each[best]))
        assert found == (pytest.approx((best, probability)) if probability > SETTINGS["least_spacing"] else None)
        places.add(found and min(found.place, SPACE))
    assert places == {None, JOINED, SPACE}


VERBS = ["petun", "hasak", "bolun", "limik", "yokun", "wilak", "sogek", "amorun"]


def test_a_whole_word_gets_the_endings_that_only_other_stems_have():
    words = [*VERBS, *(verb + ending for verb in VERBS[:4] for ending in ("diit", "sim"))] + VERBS * 20
    counts = {word: words.count(word) for word in words}
    cuts = [(verb + ending, [verb, ending]) for verb in VERBS[:4] for ending in ("diit", "sim")]
    model = morphkey.build(counts, gold=cuts)
    for verb in VERBS[4:]:
        assert {f"{verb}diit…", f"{verb}sim…"} & {each.display for each in model.suggest(verb)}
    assert evaluate(model, "(keyboard) => keyboard.suggest('sogek')") == [
        each._asdict() for each in model.suggest("sogek")
    ]
    assert not morphkey.build(counts, gold=cuts, new_words="none").suggest("sogek")


def test_the_same_suggestions_come_back_when_a_tap_is_undone():
    session, contexts = example_model().session(), example_contexts(6)
    for context in contexts:
        shown = session.suggest(context)
        for after in tapped(session, context):
            session.suggest(after)
            assert session.suggest(context) == shown


def test_few_offers_save_more_after_reading_and_fewer_keys(tmp_path):
    (text := tmp_path / "text.txt").write_text(example_files().text.content, "utf-8")
    test, scores = example_files().test.content.splitlines()[:60], {}
    for offer in ("many", "few"):
        run_command("build", text, "--offer", offer, "--segmenter", "bpe", "--no-report", "-o", tmp_path / "m.morphkey")
        scores[offer] = morphkey.evaluate_model(model := morphkey.load(tmp_path / "m.morphkey"), test).as_json()
    assert scores["few"]["saved_after_reading_percent"] > max(0, scores["many"]["saved_after_reading_percent"]) + 5
    assert scores["few"]["saved_percent"] < scores["many"]["saved_percent"]
    contexts = example_contexts(4)
    for offer, options in (("few", "{}"), ("many", "{offer: 'many'}")):
        script = f"""(keyboard, all) => {{
            const one = keyboard.session({options});
            return all.map((each) => one.suggest(each));
        }}"""
        session = model.session(offer=offer)
        assert evaluate(model, script, contexts) == [[s._asdict() for s in session.suggest(each)] for each in contexts]
