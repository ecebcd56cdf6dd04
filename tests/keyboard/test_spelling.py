"""Suggestions are written as the corpus and the typist write."""

import unicodedata

import pytest
from keyboards import build_from, tapped

from morphkey import ReadOptions, Text


def shuffled(words):
    """Lines in which each word stands at each place."""
    words = words.split()
    return [" ".join(words[start:] + words[:start]) for start in range(len(words))] * 2


@pytest.mark.parametrize(
    ("words", "typed", "expected"),
    [
        ("t'ulimak sopanu werika", "t'", "t'ulimak "),
        ("t'ulimak sopanu werika", "tʼu", "tʼulimak "),
        ("t'ulimak so'panu werika", "t’ulimak so", "t’ulimak so’panu "),
        ("tʼulimak soʼpanu werika", "so", "soʼpanu "),
        ("'olimak so'panu werika", "'o", "'olimak "),
        ("'olimak so'panu werika", "'wer", "'werika "),
        ("t'ulimak sopanu werika", "T'", "T'ulimak "),
        ("t'ulimak sopanu werika", "SO", "SOPANU "),
        ("t'ulimak sopanu werika", "(“So", "(“Sopanu "),
        ("t'ulimak sopanu werika", "sopanu,", "sopanu, werika "),
        ("ka7lemi 7osuta ne7wiko", "7o", "7osuta "),
        ("ka:lemi o:suta newi:ko", "ka:", "ka:lemi "),
        ("ka&lemi &osuta ne&wiko", "&", "&osuta "),
        ("ka-lemi osu-ta ne-wiko", "ka-", "ka-lemi "),
        ("kʷelemi osuta newiko", "k", "kʷelemi "),
        ("ḵa̱lemi osuta newiko", "ḵa", "ḵa̱lemi "),
        ("kélémi osuta newiko", "ke\u0301", "ke\u0301le\u0301mi "),
        (unicodedata.normalize("NFD", "kélémi osuta newiko"), "ké", "kélémi "),
        (unicodedata.normalize("NFD", "kelémi osuta newiko"), "ke", "kele\u0301mi "),
        ("𐑒𐑧𐑤𐑦𐑥 𐑴𐑕𐑵𐑑 𐑯𐑧𐑢𐑦", "𐑒", "𐑒𐑧𐑤𐑦𐑥 "),
        ("kelemi Osuta newiko temi", "kelemi os", "kelemi Osuta "),
        ("kelemi eSuta newiko temi", "kelemi e", "kelemi eSuta "),
        ("kelemi eSuta newiko temi", "Es", "ESuta "),
        ("ılıkça iyilik kırık", "Il", "Ilıkça "),
        ("ılıkça iyilik kırık", "İY", "İYİLİK "),
        ("KELEMIs OSUTA NEWIKO", "K", "KELEMIs "),
        ("KELEMIs OSUTA NEWIKO", "os", "osuta "),
        ("straßen osuta newiko", "STR", "STRAßEN "),
        # Forgiving input
        ("so'panu werika temilo", "sopa", "so'panu "),
        ("sópanu werika temilo", "Sopa", "Sópanu "),
        ("sópánu'ke werika temilo", "sopanuk", "sópánu'ke "),
        ("so̱panu werika temilo", "sopa", "so̱panu "),
        ("sopanulet werika temilo", "sipan", "sopanulet "),
        ("sopanulet werika temilo", "spoan", "sopanulet "),
        ("sopanulet werika temilo", "spanu", "sopanulet "),
        ("sopanulet werika temilo", "soppan", "sopanulet "),
        ("sopanulet werika temilo", "werika sopanulex", "werika sopanulet "),
    ],
)
def test_a_tap_writes_the_word(words, typed, expected):
    assert expected in tapped(build_from(*shuffled(words)), typed)


def test_a_sentence_begins_with_a_capital_where_the_corpus_does_so():
    model = build_from(*(line.capitalize() + "." for line in shuffled("kelemi osuta newiko")))
    assert "Osuta. Kelemi " in tapped(model, "Osuta. ")
    assert "Newiko kelemi " in tapped(model, "Newiko ")
    assert "kelemi " in tapped(model, "k")


def test_punctuation_is_context():
    model = build_from(*["tama, kelemi", "tama kosuta", "tama. kiwano"] * 4)
    assert [tapped(model, typed)[0] for typed in ("tama, k", "tama k", "tama. k")] == [
        "tama, kelemi ",
        "tama kosuta ",
        "tama. kiwano ",
    ]


def test_an_exact_match_comes_before_a_correction_unless_it_is_far_rarer():
    exact = ["sopanel sopekit sopilom"]
    model = build_from(*shuffled("sópanu sópeki sópilo"), *exact * 3)
    assert sorted(text[:4] for text in tapped(model, "sop")) == ["sopa", "sope", "sopi"]
    assert [text[:4] for text in tapped(model, "sopa")][:2] == ["sopa", "sópa"]


def test_a_word_that_is_typed_rightly_is_not_corrected():
    suggestions = build_from(*shuffled("sopanu sapanu temilo")).suggest("sopa")
    assert suggestions[0].insert == "nu "
    assert all(each.delete == 0 for each in suggestions)


def test_replacements_mend_the_corpus_and_are_understood_when_typed():
    model = build_from(*shuffled("k'elemi osuk'a newiko"), reading=ReadOptions(replacements=Text("k'\tq\n")))
    assert "osuqa " in tapped(model, "os")
    assert "k'elemi " in tapped(model, "k'e")
