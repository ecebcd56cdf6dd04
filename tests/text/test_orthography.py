import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphkey.text.addresses import without_addresses
from morphkey.text.orthography import GAP, GRAPHEME, PAUSE, STOP, Orthography, count_graphemes
from morphkey.text.segmentation import Segmentation

GLOTTAL = Orthography(initial="'+", medial="'+-", final="'+")
WORDS = st.text("aiIİßkK'’ʼ-\u0301\u0328\u00adáÁ𞤢", min_size=1, max_size=10).map("k".__add__)


def test_tokens_keep_punctuation_as_context():
    assert GLOTTAL.tokens("'Ama, m+k+ 7 ni-pa- tsi’!") == ["'Ama", PAUSE, "m+k+", GAP, "ni-pa", "tsi’", STOP]


def test_addresses_are_never_words():
    text = "ri https://example.org/a?b=c, wa (ana.b@example.org) le www.example.org."
    assert GLOTTAL.tokens(text) == ["ri", GAP, PAUSE, "wa", GAP, "le", GAP, STOP]
    assert [text[slice(*found.span())] for found in GLOTTAL.find_words(text)] == ["ri", "wa", "le"]


@pytest.mark.parametrize(
    "address",
    [
        *("Ana.Bee@EXAMPLE.COM", "ana@school.education", "zoë.o'bee@example.museum", "ana@work", "@ana_bee"),
        *("example.com/ana.bee", "WWW.EXAMPLE.CO.ZA", "example.org", "Example.ca", "t.example/ana", "mailto:a@b.cc"),
        *("example.travel", "пример.рф", "＠ana_bee", "ana＠example.museum"),
    ],
)
def test_every_kind_of_address_is_hidden(address):
    assert GLOTTAL.tokens(f"ri “{address}”, wa") == ["ri", GAP, PAUSE, "wa"]


def test_a_forgotten_space_or_a_sign_that_is_a_letter_makes_no_address():
    assert GLOTTAL.words_in("tinamit.Kamal") == ["tinamit", "kamal"]
    assert Orthography("@", "@.", "@").tokens("@ta k@t yaa.at a@b.cc") == ["@ta", "k@t", "yaa.at", GAP]


def test_two_hyphens_are_a_dash():
    assert GLOTTAL.tokens("ni-pa--wa") == ["ni-pa", PAUSE, "wa"]


@given(st.text("aw.@:/- ", max_size=30))
@settings(derandomize=True, deadline=None)
def test_hiding_addresses_moves_nothing(text):
    assert len(without_addresses(f"www.{text} a@bb.cc{text}")) == 2 * len(text) + 12


@pytest.mark.parametrize("spelling", ["K'ás", "k’ás", "kʼa\u0301s", "K´Á\u00adS"])
def test_spellings_of_one_word_agree(spelling):
    assert GLOTTAL.normalise(spelling) == "k'ás"


@pytest.mark.parametrize(("typed", "word"), [("ri k'", "k'"), ("“taku", "taku"), ("ri ", ""), ("a, ni-", "ni-")])
def test_the_word_being_typed(typed, word):
    assert GLOTTAL.word_at_end(typed) == word


def test_replacements_mend_words_and_keep_their_cuts():
    orthography = Orthography(replacements=(("к'", "ӄ"),))
    assert orthography.tokens("К’ора") == ["К’ора"]
    assert orthography.to_normal(Segmentation("К’орак'ай", (5,))).morphs == ("ӄора", "ӄай")
    assert orthography.to_written(Segmentation("ӄораӄай", (4,)), "К’орак'ай").morphs == ("К’ора", "к'ай")


@given(WORDS)
@settings(derandomize=True, deadline=None)
def test_composed_and_decomposed_agree(word):
    assert GLOTTAL.normalise(unicodedata.normalize("NFD", word)) == GLOTTAL.normalise(
        unicodedata.normalize("NFC", word)
    )


@given(WORDS)
@settings(derandomize=True, deadline=None)
def test_no_cut_falls_inside_a_grapheme(word):
    normal = GLOTTAL.normalise(word)
    written = GLOTTAL.to_written(Segmentation(normal, tuple(range(1, len(normal)))), word)
    assert written.word == word
    assert list(written.cuts) == sorted(set(written.cuts))
    assert set(written.cuts) <= {found.start() for found in GRAPHEME.finditer(word)} - {0}


def test_a_letter_is_counted_with_its_accents():
    assert count_graphemes(["ka"] * 100 + ["ka\u0331"]) == {"k": 101, "a": 100, "a\u0331": 1}


def test_very_long_runs_are_not_searched_again_from_each_place():
    assert without_addresses("@" * 200_000) == "@" * 200_000
    assert GLOTTAL.to_normal(Segmentation("a\u0301" * 100_000, (2,))) == Segmentation("á" * 100_000)
