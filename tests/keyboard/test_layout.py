import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st
from morphkey.export.web.layout import lay_out

from morphkey.text.orthography import Orthography

PLAIN = Orthography()


def rows(layout, part="letters"):
    return ["".join(key["text"] for key in row) for row in layout[part]]


def more(layout):
    return ["".join(key["text"] for key in group) for group in layout["more"]]


def key_for(layout, text):
    return next(key for row in layout["letters"] + layout["more"] for key in row if key["text"] == text)


def test_a_few_own_letters_join_the_familiar_rows_and_rare_ones_stay_off_them():
    layout = lay_out({"añota": 5000, "k'a": 900, "é": 1, "ж": 1}, Orthography(apostrophe="ʼ"))
    assert rows(layout) == ["qwertyuiop", "asdfghjklñʼ", "zxcvbnm"]
    assert (more(layout)[0], more(layout)[-1]) == ("é", "ж")
    assert key_for(layout, "ñ") == {"text": "ñ", "upper": "Ñ"}
    assert key_for(layout, "q")["unused"]


def test_more_own_letters_get_a_row_above():
    assert rows(lay_out({"ытлён": 9, "ӈэвысӄэт": 9}, PLAIN)) == ["ёӄӈ", "йцукенгшщзх", "фывапролджэ", "ячсмитьбю"]


def test_a_large_script_has_its_commonest_letters_first_and_in_order():
    letters = [chr(code) for code in range(0x1401, 0x1500)]
    layout = lay_out({letter: 1000 + place for place, letter in enumerate(letters)}, PLAIN)
    assert "".join(rows(layout)) == "".join(letters[-38:])
    assert more(layout)[0] == "".join(letters[:-38])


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
    assert "१२३४५६७८९०" in rows(layout, "signs")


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
    assert all(1 <= len(row) <= 11 for row in layout["letters"])
