"""The tables, their round trips, and cuts that cross from one script to the other."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphkey.text.segmentation import Segmentation
from morphkey.text.syllabics import TABLES, is_syllabic
from morphkey.text.transliteration import Transliteration, respelled

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def words_of(*sounds):
    return st.lists(st.sampled_from(sounds), min_size=1, max_size=10).map("".join)


@pytest.mark.parametrize(
    ("language", "roman", "signs"),
    [
        ("iu", "inuktitut", "ᐃᓄᒃᑎᑐᑦ"),
        ("iu", "nunavuumi", "ᓄᓇᕘᒥ"),
        ("iu", "iqqanaijaq", "ᐃᖅᑲᓇᐃᔭᖅ"),
        ("iu", "pinngittunga", "ᐱᙱᑦᑐᖓ"),
        ("iu", "akłunaaq", "ᐊᒃᖢᓈᖅ"),
        ("crk", "nêhiyawêwin", "ᓀᐦᐃᔭᐍᐏᐣ"),
        ("crk", "maskwa", "ᒪᐢᑿ"),
        ("crk", "sîpîhk", "ᓰᐲᕽ"),
        ("crk", "ê-kî-nipât", "ᐁ\u202fᑮ\u202fᓂᐹᐟ"),
    ],
)
def test_words_convert_both_ways(language, roman, signs):
    assert TABLES[f"{language}-Cans"].convert(roman) == signs
    assert TABLES[f"{language}-Latn"].convert(signs) == roman


@pytest.mark.parametrize(
    ("table", "word", "converted"),
    [
        ("iu-Cans", "Ak&unaaq", "ᐊᒃᖢᓈᖅ"),
        ("iu-Cans", "Hᐊᒻᓚ", "ᕼᐊᒻᓚ"),
        ("iu-Latn", "ᑌᒪ", "taima"),
        ("crk-Cans", "E\u0304kwa", "ᐁᑿ"),
        ("crk-Cans", "tân’si", "ᑖᓂᓯ"),
        ("crk-Cans", "osk-âya", "ᐅᐢᑳᔭ"),
        ("crk-Latn", "ᒪᐢᑲᐧ", "maskwa"),
    ],
)
def test_variant_spellings_are_read(table, word, converted):
    assert TABLES[table].convert(word) == converted


@seeded
@given(
    st.tuples(st.just("iu"), words_of(*"aiuptkgmnsljvrqłhb"))
    | st.tuples(st.just("crk"), words_of(*"aâêiîoôptkcmnsywh"))
)
def test_roman_words_round_trip(case):
    language, word = case
    signs = TABLES[f"{language}-Cans"].convert(word)
    assert all(map(is_syllabic, signs))
    # Syllabics write qk as they write qq.
    assert TABLES[f"{language}-Latn"].convert(signs).replace("qk", "qq") == word.replace("qk", "qq")


@seeded
@given(st.sampled_from(list(TABLES)), words_of(*"aiukngqwêxzž\u0303ᐃᑦᑿᕽᖅᔑд"))
def test_a_word_converts_whole_or_names_its_strays(name, word):
    table = TABLES[name]
    converted = table.convert(word)
    assert (converted is None) == bool(table.strays(word))
    if converted is not None:
        assert {is_syllabic(letter) for letter in converted if letter.isalpha()} <= {name.endswith("Cans")}


@seeded
@given(st.lists(words_of(*"aiutkgnq"), min_size=1, max_size=4))
def test_carried_cuts_stay_in_order_and_keep_their_roles(morphs):
    roman = Segmentation.from_morphs(morphs)._replace(roles=tuple(morphs))
    signs = TABLES["iu-Cans"].carry(roman)
    back = TABLES["iu-Latn"].carry_back(roman, signs.word)
    for found in (signs, back):
        assert all(found.morphs)
        assert "".join(found.morphs) == signs.word
        assert len(found.roles) == len(found.morphs)


def test_a_cut_inside_a_syllable_moves_to_its_edge():
    carried = TABLES["iu-Cans"].carry(Segmentation.from_morphs(["uqaq", "qau", "gam", "a", "li"]))
    assert carried.morphs == ("ᐅᖃᖅ", "ᑲᐅ", "ᒐ", "ᒪ", "ᓕ")


def test_a_table_keeps_capitals_and_takes_its_longest_row():
    table = Transliteration((("s", "с"), ("sh", "ш"), ("a", "а"), ("ya", "я")))
    assert [table.convert(word) for word in ("Shasya", "SASHA", "saha")] == ["Шася", "САША", None]


def test_cuts_follow_a_respelling():
    assert respelled(Segmentation.from_morphs(["ê-", "kî-", "nipâ", "t"]), "êkînipât").morphs == (
        "ê",
        "kî",
        "nipâ",
        "t",
    )
