import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphkey.corpus.alignment import align
from morphkey.corpus.pairing import pair_words
from morphkey.text.orthography import GRAPHEME
from morphkey.text.segmentation import Segmentation


@pytest.mark.parametrize(
    ("morphs", "written"),
    [
        ("iglu mi", "Iglu>mi"),
        ("tupiq ni", "tupin>ni"),
        ("kitap ı", "kitab>ı"),
        ("ev lAr dA", "ev>ler>de"),
        ("masa a", "masa>ya"),
        ("tako iri", "tak>iri"),
        ("kan pa", "ka\u0301m>pa\u0300"),
        ("kele la", "kele->la"),
        ("k'a ta'", "k’a>taʼ"),
        ("iglu H mi", "iglu>mi"),
        ("ø taku vara", "taku>vara"),
    ],
)
def test_cuts_follow_sound_changes(morphs, written):
    word = written.replace(">", "")
    assert ">".join(Segmentation(word, align(word, morphs.split()).cuts).morphs) == written


@pytest.mark.parametrize(
    ("word", "morphs"), [("went", "go PAST"), ("iglumi", "house LOC"), ("a" * 300, "a b"), ("taku", "taku H")]
)
def test_morphs_that_are_unlike_the_word_give_no_cut(word, morphs):
    assert align(word, morphs.split()).cuts is None


@given(
    st.text("akn'-\u0301İ", min_size=1, max_size=25),
    st.lists(st.text("aknt'-", min_size=1, max_size=4), min_size=2, max_size=5),
)
@settings(derandomize=True, deadline=None, max_examples=300)
def test_cuts_rise_and_lie_between_graphemes(word, morphs):
    cuts = align(word, morphs).cuts or ()
    assert list(cuts) == sorted(set(cuts))
    assert set(cuts) <= {found.start() for found in GRAPHEME.finditer(word)} - {0}


@pytest.mark.parametrize(
    "analysis",
    [
        "taku-vara iglu-mi nuna",
        "taku -vara , iglu - mi - nuna .",
        "taku vara iglu mi nuna",
        "ee taku-vara iglu-mi nuna",
    ],
)
def test_words_find_their_morphs(analysis):
    words = pair_words("“Takuvara, iglumi - nuna.”", analysis)
    assert [(word, [morph.strip("-") for morph in morphs]) for word, morphs, _ in words] == [
        ("Takuvara", ["taku", "vara"]),
        ("iglumi", ["iglu", "mi"]),
        ("nuna", ["nuna"]),
    ]


def test_a_word_that_the_analysis_leaves_out_shifts_nothing():
    assert [len(word.morphs) for word in pair_words("takuvara tupinni iglumi", "taku-vara iglu-mi")] == [2, 0, 2]
