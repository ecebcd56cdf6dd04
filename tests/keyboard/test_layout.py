import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphkey import InputError
from morphkey.export.web.keys import page_layout
from morphkey.keyboard.keys.editing import Editor
from morphkey.keyboard.keys.layout import Arrangement, Key, Layout, letters_in
from morphkey.keyboard.keys.letters import Letters
from morphkey.keyboard.layouts import LAYOUTS, US_ROWS, neighbours
from morphkey.text.orthography import Orthography

PLAIN = Orthography()


def layout_of(words, orthography=PLAIN, arrangement=None):
    return Layout(Letters.of(words), orthography, arrangement)


def lay_out(words, orthography, needed=""):
    return page_layout(layout_of(words, orthography), needed)


def drawn(layout):
    return [" ".join(key.letter + "".join(key.held) for key in row) for row in layout.rows]


def rows(layout, part="letters"):
    return ["".join(key["text"] for key in row) for row in layout[part]]


def more(layout):
    return ["".join(key["text"] for key in group) for group in layout["more"]]


def key_for(layout, text):
    return next(key for row in layout["letters"] + layout["more"] for key in row if key["text"] == text)


def test_a_few_own_letters_join_the_familiar_rows_and_rare_ones_stay_off_them():
    layout = lay_out({"añota": 5000, "k'a": 900, "é": 1, "ж": 1}, Orthography(apostrophe="ʼ"))
    assert rows(layout) == ["qwertyuiop", "asdfghjklñʼ", "zxcvbnm"]
    assert (more(layout)[0], more(layout)[-1]) == ("é\u0301\u0303", "ж")
    assert key_for(layout, "e")["held"] == [{"text": "é", "upper": "É"}]
    assert key_for(layout, "ñ") == {"text": "ñ", "upper": "Ñ"}
    assert key_for(layout, "q")["unused"]


def test_more_own_letters_get_a_row_above():
    assert rows(lay_out({"ытлён": 9, "ӈэвысӄэт": 9, "ынкъам": 9}, PLAIN)) == [
        "ёъӄӈ",
        "йцукенгшщзх",
        "фывапролджэ",
        "ячсмитьбю",
    ]


def test_a_large_script_has_its_commonest_letters_first_and_in_order():
    letters = [chr(code) for code in range(0x1401, 0x1500)]
    layout = lay_out({letter: 1000 + place for place, letter in enumerate(letters)}, PLAIN)
    assert "".join(rows(layout)) == "".join(letters[-46:])
    assert more(layout)[0] == "".join(letters[:-46])


def test_the_scripts_other_letters_have_keys_and_the_likely_ones_come_first():
    likely, others = more(lay_out({"ᐱᓯᑉ": 5, "ᑲᒧ": 5}, PLAIN))
    assert set("ᐳᐸᓱᓴᑭᑯᒥᒪ") <= set(likely) and len(likely) < 20
    assert set("ᙱᙶᕼᖠᑌ") <= set(others)
    assert set("ئآ") <= set(more(lay_out({"سلام": 1}, PLAIN))[-1][:12])
    assert more(lay_out({"語言": 1}, PLAIN)) == []


def test_foreign_letters_come_last_unless_the_spelling_has_adopted_them():
    layout = lay_out({"ᐃᓄᒃ": 500, "the": 100, "ᐃᓄx": 1}, PLAIN)
    assert (rows(layout), more(layout)[-1]) == (["ᐃᒃᓄ"], "ehtx")
    assert "θ" in "".join(rows(lay_out({"θamu": 5, "kesi": 20}, PLAIN)))


def test_marks_stand_on_a_dotted_circle_with_the_scripts_own_stop_and_digits():
    layout = lay_out({"किताब": 3}, PLAIN)
    assert key_for(layout, "ि") == {"text": "ि", "label": "◌ि", "wide": True, "name": "devanagari vowel sign i"}
    assert layout["stop"]["text"] == "।"
    assert layout["signs"][0][1] == {"text": "2", "held": [{"text": "२"}]}


def test_an_alphabet_written_right_to_left_starts_at_the_right():
    layout = lay_out({"ߊߋߌ": 1}, PLAIN)
    assert (layout["direction"], rows(layout)) == ("rtl", ["ߌߋߊ"])


def test_keys_write_as_the_corpus_does():
    layout = lay_out({"ıišat": 1}, Orthography(dotless_i=True, decomposed=True))
    assert [key_for(layout, text)["upper"] for text in ("ı", "i", "s\u030c")] == ["I", "I\u0307", "S\u030c"]
    assert not any("upper" in key for row in lay_out({"ქართული": 1}, PLAIN)["letters"] for key in row)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.dictionaries(st.text(st.characters(categories=["L", "Mn"]), min_size=1, max_size=30), st.integers(1, 10**4)),
    st.text(st.characters(categories=["Ll", "P", "Nd", "Sc"]), max_size=10),
)
def test_every_letter_and_every_character_of_a_trial_has_a_key(words, needed):
    words = {PLAIN.normalise(word): count for word, count in words.items()} | {"a": 1}
    layout = lay_out(words, PLAIN, needed)
    keys = [layout["comma"], layout["stop"]]
    keys += [key for row in layout["letters"] + layout["more"] + layout["signs"] for key in row]
    wanted = {unicodedata.normalize("NFC", each) for each in "".join(words) + PLAIN.normalise(needed)}
    assert wanted <= {key["text"] for key in keys}
    assert 1 <= len(layout["letters"]) <= 5
    assert all(1 <= len(row) <= 12 for row in layout["letters"]) and len(layout["letters"][-1]) <= 10


def test_persian_has_its_own_letters_and_digits_in_the_usual_places():
    layout = lay_out({"یک": 500, "کتاب": 300, "پدر": 100, "آب": 100, "رئیس": 0.1}, PLAIN)
    assert rows(layout)[1].startswith("شسیبلاتنمکگ") and not set("يك") & set("".join(rows(layout)))
    assert rows(layout, "signs")[0] == "۱۲۳۴۵۶۷۸۹۰" and layout["signs"][0][0]["held"] == [{"text": "1"}]
    assert [key["text"] for key in key_for(layout, "ی")["held"]] == ["ئ"]
    assert lay_out({"كتاب": 3, "في": 3}, PLAIN)["signs"][0][3]["held"] == [{"text": "٤"}]


def test_each_usual_layout_names_every_key_of_a_computer():
    assert {tuple(map(len, usual.computer)) for usual in LAYOUTS} == {tuple(map(len, US_ROWS))}


def test_tones_get_keys_where_accents_make_too_many_letters():
    toned = [unicodedata.normalize("NFC", vowel + tone) for vowel in "aeiouêơ" for tone in "\u0301\u0300\u0303\u0309"]
    layout = layout_of({f"t{vowel}n": 100 for vowel in toned})
    keys = {key.letter: key.held for row in layout.rows for key in row}
    assert set("êơ\u0301\u0300\u0303\u0309") <= keys.keys()
    assert set(keys["ê"]) == set("ếềễể") and set(keys["e"]) == set("éèẽẻ")


def test_a_syllable_lies_under_another_of_its_consonant():
    layout = layout_of({"ᐱᓯᓐ": 5000, "ᖏᑕ": 5000, "ᐸᑉᑖᖕ": 1})
    assert sorted(" ".join(drawn(layout)).split()) == ["ᐱᐸᑉ", "ᑕᑖ", "ᓐᖕ", "ᓯ", "ᖏ"]


def test_the_decoders_neighbours_are_the_usual_ones_with_the_added_keys():
    near = layout_of({"añota": 5000, "é": 1}).neighbours
    assert all(set(neighbours(letter)) <= set(near[letter]) for letter in "qwertyuiopasdfghjklzxcvbnm")
    assert (near["ñ"], near["l"], near["é"]) == ("lp", "kñop", "e")
    # A short row stands in the middle.
    assert layout_of({"ытлёнӈэвысӄэтъ": 9}).neighbours["ъ"] == "ёӄен"


def edited(layout, change):
    return Layout(layout.letters, layout.orthography, change(Editor(layout)))


def test_a_worker_moves_adds_and_removes_keys():
    layout = layout_of({"kala": 5000, "é": 1})
    for change, wanted in [
        (lambda keys: keys.move("q", "right"), "w q eé r t y u i o p"),
        (lambda keys: keys.add("É"), "w q e r t y u i o p é"),
        (lambda keys: keys.hold("U+014B", "e"), "w q eŋ r t y u i o p é"),
        (lambda keys: keys.remove("é"), "w q eŋ r t y u i o p"),
        (lambda keys: keys.swap("w", "m"), "m q eŋ r t y u i o p"),
        (lambda keys: keys.move("e", "up"), "eŋ"),
    ]:
        layout = edited(layout, change)
        assert drawn(layout)[0] == wanted
    assert "m" in layout.neighbours["q"] and "é" not in str(page_layout(layout))
    later = layout_of({"kala": 5000, "éä": 900}, arrangement=layout.arrangement)
    assert "aä" in drawn(later)[2] and "é" not in letters_in(later.rows) + later.more


def test_keys_written_by_hand_count_in_normal_spelling():
    by_hand = Arrangement(((Key("E", ("e\u0301", "’")), Key("é"), Key("e")),))
    assert drawn(layout_of({"é'e": 5}, arrangement=by_hand)) == ["e' é"]
    assert layout_of({"é'e": 5}, arrangement=Arrangement((by_hand.rows[0][:1],))).rows == ((Key("e", ("é", "'")),),)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda keys: keys.add("a"), "has a key already"),
        (lambda keys: keys.add("a b"), "no space"),
        (lambda keys: keys.add("U+0007"), "1 to 4 characters"),
        (lambda keys: keys.add("U+D800"), "1 to 4 characters"),
        (lambda keys: keys.hold("a", "a"), "under itself"),
        (lambda keys: keys.move("ж", "up"), "no longer there"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        change(Editor(layout_of({"kala": 5})))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from(["up", "down", "left", "add", "hold", "remove"]), *[st.sampled_from("qapzéŋñ")] * 2)
    )
)
def test_after_any_changes_each_letter_has_one_place_unless_it_was_removed(changes):
    layout, removed = layout_of({"añota": 5000, "é": 1}), set()
    for kind, letter, other in changes:
        editor = Editor(layout)
        arguments = {"add": [letter], "remove": [letter], "hold": [letter, other]}.get(kind)
        try:
            arrangement = getattr(editor, kind)(*arguments) if arguments else editor.move(letter, kind)
        except InputError:
            continue
        layout = Layout(layout.letters, PLAIN, arrangement)
        removed = (removed - {letter}) | ({letter} if kind == "remove" else set())
        placed = letters_in(layout.rows) + layout.more
        assert len(placed) == len(set(placed)) and removed.isdisjoint(placed) and set("añoté") - removed <= set(placed)
