"""A dictionary's stems are offered with the affixes that the paradigms of other stems have."""

import morphkey
from morphkey import Text
from morphkey.keyboard.lm.fitting.paradigms import missing_forms

STEMS = ["taku", "sini", "tiki", "pisu", "niri", "ulla"]
FORMS = [stem + ending for stem in STEMS for ending in ("junga", "jutit", "juq")]


def test_a_stem_takes_the_frames_of_one_that_ends_like_it():
    words = ["evler", "evde", "keller", "kelde", "seller", "selde", "atlar", "katlar", "katta", "yatlar", "yatta"]
    assert missing_forms(["kel", "sel", "kat", "yat", "bel", "sat"], words) == ["belde", "beller", "satlar", "satta"]


def test_a_missing_cell_is_filled_but_a_chance_frame_goes_nowhere():
    words = ["nipona", "upona", "apona", "nilala", "ulala", "alala", "nifika", "ufika", "kilalamiko"]
    assert missing_forms(["pona", "lala", "fika"], words) == ["afika"]


def test_a_listed_stem_is_offered_as_a_new_word_unless_it_is_forbidden():
    files = [Text("aulli-\ntusaq-\n" + "".join(f"{stem}-\n" for stem in STEMS)), Text("\n".join(FORMS))]
    model = morphkey.build(files, never=Text("tusaq*"), new_words="all", segmenter="bpe")
    offered = {(each.display, each.attested) for each in model.suggest("aul")}
    assert offered >= {("aullijunga", False), ("aullijuq", False)}
    assert not any(each.display.startswith("tusaq") for each in model.suggest("tusa"))
    assert sorted(model.vocabulary.counts) == sorted(FORMS)
