import itertools

import pytest
from keyboards import build_from, tapped

from morphkey import Text
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.keyboard.names import find_names
from morphkey.text.orthography import Orthography

WRITTEN = Orthography(medial="-'", capitals="sentences")
PLAIN = ["Wena uthe lapha.", "Lapha uthe wena.", "Uthe wena lapha, kahle.", "Kahle wena."]


def names(*lines, entries=(), keep=(), orthography=WRITTEN, sign="capital"):
    corpus = Corpus(*([Passage(text, "text", 1) for text in texts] for texts in ([*PLAIN, *lines], entries)))
    found = find_names(corpus, orthography, keep)
    return {name.written: (name.kept, *name.words) for name in found if name.sign == sign}


def test_forms_of_one_name_count_together_and_go_together():
    lines = ["Uthe uBongekile.", "Wena no-Bongekile lapha."]
    assert names(*lines) == {"Bongekile": (False, "no-bongekile", "ubongekile")}
    assert names(*lines, "UBongekile kahle.")["Bongekile"][0]
    assert names("Uthe Sarah.", "Uthe Sarah's wena.", "Sarah kahle.") == {"Sarah": (True, "sarah", "sarah's")}


def test_a_copy_or_a_second_use_in_one_sentence_does_not_count():
    assert not names("Uthe Sarah.", "Uthe, Sarah!", "Wena Sarah uthe Sarah.")["Sarah"][0]


def test_a_longer_name_is_not_kept_for_a_shorter_one():
    found = names("Uthe Daniel.", "Wena Daniel.", "Lapha Daniel.", "Uthe Daniela.")
    assert found == {"Daniel": (True, "daniel"), "Daniela": (False, "daniela")}


@pytest.mark.parametrize(
    "lines",
    [
        ["Uthe Dr. Mkhize lapha."],
        ["Uthe wena, Mkhize, lapha."],
        ["Uthe: Mkhize."],
        ["Uthe “Mkhize” lapha."],
        ["Uthe wena uthe", "lapha uthe", "kahle uthe", "Mkhize lapha."],
    ],
)
def test_a_name_is_found_after_a_title_a_pause_or_a_wrapped_line(lines):
    assert names(*lines)["Mkhize"] == (False, "mkhize")


@pytest.mark.parametrize(
    "lines",
    [
        ["Ngiyabonga wena. Sawubona."],
        ["Uthe, “Lapha wena.”", "Uthe, “Ngiyabonga.”"],
        ["1 Wena uthe. 23 Ngiyabonga wena."],
        ["IZINDABA ZANAMUHLA"],
        ["Uthe Lapha Wena."],
    ],
)
def test_other_capitals_make_no_name(lines):
    assert names(*lines) == {}


def test_a_rare_word_that_only_begins_sentences_must_be_built_like_the_others():
    stems, endings = ("hamba", "thanda", "bonga", "funda"), ("ni", "yo", "phi", "nje")
    ordinary = [f"Wena ngiya{stem} siya{stem}{ending}." for stem in stems for ending in endings]
    lines = [*ordinary, "Ngiyahambani wena.", "Dovurexi wena.", "Dovurexiyo lapha.", "Dovurexi uthe."]
    assert names(*lines, sign="start") == {"Dovurexi": (False, "dovurexi"), "Dovurexiyo": (False, "dovurexiyo")}
    assert names(*lines, sign="start", keep=["dovurexi"])["Dovurexi"] == (True, "dovurexi")
    for vouching in ({"entries": ["Dovurexi"]}, {}):
        more = [] if vouching else ["Dovurexi kahle."]
        assert "Dovurexi" not in names(*lines, *more, sign="start", **vouching)


def test_a_few_words_cannot_show_how_words_are_built():
    assert names("Qimmiq anijuq ullumi.", "Arnaq miqsuqtuq iglumi.", sign="start") == {}


def test_forms_without_a_telling_capital_go_too_but_an_ordinary_stem_stays():
    assert names("Uthe Nunavut.", "Nunavutmi wena.")["Nunavut"] == (False, "nunavut", "nunavutmi")
    assert names("Uthe noThemba.", "Wena ithemba ngiyathemba bathemba.")["Themba"] == (False, "nothemba")


def test_a_dictionary_vouches_for_a_small_word_and_its_own_names_stay():
    assert names("Uthe Ithemba.", entries=["ithemba", "eGoli"]) == {}


def test_capitals_that_mark_nouns_or_are_letters_make_no_names():
    stems = ["".join(letters) for letters in itertools.product("ptm", "aiu", "nls", "aiu")]
    nouns = [f"{verb} {stem.capitalize()} wena." for stem in stems for verb in ("Uthe", "Lapha", "Kahle")]
    assert names(*nouns, "Uthe Haus.") == {}
    assert names(*(f"Uthe iK{stem} K{stem}." for stem in stems), "Uthe Sarah.").keys() == {"Sarah"}


def test_a_borrowed_name_is_found_in_a_text_that_is_all_in_capitals():
    lines = [line.upper() for line in PLAIN] + ["ᎠᎴ Sarah ᎾᏍᎩ.", "ᎾᏍᎩ ᎠᎴ ᎤᏍᏗ.", "WENA LAPHAs TEs UTHE."]
    corpus = Corpus([Passage(line, "text", 1) for line in lines])
    found = find_names(corpus, Orthography(capitals="all"))
    assert [(name.written, name.kept) for name in found] == [("Sarah", False)]


def test_a_build_leaves_a_rare_name_out_unless_it_is_kept(tmp_path):
    lines = [*PLAIN, "Uthe uBongekile.", "Wena eGoli."]
    model = build_from(*lines, keep=Text("Goli\nnobody"), report=tmp_path / "r.html")
    assert [(name.written, name.kept) for name in model.withheld.names] == [("Bongekile", False), ("Goli", True)]
    assert "Wena eGoli " in tapped(model, "Wena eg")
    assert "ubongekile" not in model.vocabulary.counts
    assert [finding.kind for finding in model.findings] == ["keep"]
    left_out, kept = (tmp_path / "r.html").read_text("utf-8").partition("Left out: 1")[2].split("Kept: 1")
    assert "Bongekile" in left_out
    assert "Goli" in kept


def test_a_sentence_among_single_gold_words_has_its_names_left_out():
    words = "".join(f"ka{vowel}{end}\tka>{vowel}{end}\n" for vowel in "aeiou" for end in "mnst")
    model = build_from("kam kan kas", gold=Text(words + "Kaam uBongekile kaen.\tKa>am u>Bongekile ka>en.\n"))
    assert [name.written for name in model.withheld.names if not name.kept] == ["Bongekile"]
