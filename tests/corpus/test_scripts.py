"""One corpus from sources in two scripts."""

import numpy as np
import pytest
from commands import run_command

import morphkey
from morphkey import InputError, Text, collect_findings, convert
from morphkey.segment.alphabetic import pooled_by_sign
from morphkey.text.syllabics import TABLES

STEMS = {"iglu": "ᐃᒡᓗ", "nuna": "ᓄᓇ", "siku": "ᓯᑯ", "tuktu": "ᑐᒃᑐ"}
ENDINGS = {"mi": "ᒥ", "nut": "ᓄᑦ", "kkut": "ᒃᑯᑦ"}
ROMAN = Text("\n".join(" ".join(stem + ending for ending in ENDINGS) for stem in STEMS), "roman")
SIGNS = Text("\n".join(" ".join(stem + ending for ending in ENDINGS.values()) for stem in STEMS.values()), "signs")


def test_every_source_comes_into_one_script():
    assert convert([ROMAN, SIGNS], write_as="iu-Cans") == 2 * SIGNS.content.splitlines()
    assert convert([ROMAN, SIGNS], write_as="iu-latn") == 2 * ROMAN.content.splitlines()
    assert convert(gold=Text("iglumi nunait.\tiglu>mi nuna>it."), write_as="iu-Cans") == ["ᐃᒡᓗᒥ ᓄᓇᐃᑦ.\tᐃᒡᓗ>ᒥ ᓄᓇ>ᐃᑦ."]
    assert convert(affixes=Text("-mi\n-nut"), write_as="iu-Cans") == ["###SUFFIXES###", "ᒥ", "ᓄᑦ"]


def test_a_word_that_does_not_convert_is_reported_and_stays_whole():
    with collect_findings() as findings:
        lines = convert(Text("nuna\nOttawa-mi iglu, www.nuna.ca", "news"), write_as="iu-Cans")
        convert(affixes=Text("-mi\n-nox", "seeds"), write_as="iu-Cans")
    assert lines == ["ᓄᓇ", "Ottawa-mi ᐃᒡᓗ, www.nuna.ca"]
    assert [(each.kind, each.source, each.line) for each in findings] == [
        ("unconverted", "news", 2),
        ("unconverted", "seeds", None),
    ]
    assert "“Ottawa-mi”. The table has no row for o, w." in findings[0].problem


def test_replacements_come_before_the_table():
    reading = morphkey.ReadOptions(replacements=Text("y\tj"))
    assert convert(Text("qayaq"), write_as="iu-Cans", reading=reading) == ["ᖃᔭᖅ"]


@pytest.mark.parametrize(
    ("native", "script", "other", "converted"),
    [
        ("", "crk-Cans", "ê-nipât", "ᐁ\u202fᓂᐹᐟ"),
        ("ᐁᓂᐹᐟ", "crk-Cans", "ê-nipât", "ᐁᓂᐹᐟ"),
        ("ᐁ ᓂᐹᐟ", "crk-Cans", "ê-nipât", "ᐁ ᓂᐹᐟ"),
        ("nāpēw", "crk-Latn", "ᐁ\u202fᓂᐹᐟ", "ē-nipāt"),
    ],
)
def test_converted_words_follow_the_conventions_of_the_others(native, script, other, converted):
    assert convert(Text(f"{native}\n{other}"), write_as=script)[-1] == converted


def test_roman_morphs_beside_a_syllabic_word_are_gold():
    gold = Text("ᐃᒡᓗᒥ\tiglu>mi\nᐃᓄᐃᑦ ᓄᓇᖓ.\tinu>it nuna>nga.\nᓂᕆᔪᖅ\tniri>juq\tnir>ijuq")
    with collect_findings() as findings:
        assert convert(gold=gold)[:2] == ["ᐃᒡᓗᒥ\tᐃᒡᓗ>ᒥ", "ᐃᓄᐃᑦ ᓄᓇᖓ.\tᐃᓄ>ᐃᑦ ᓄᓇ>ᖓ."]
        assert convert(gold=Text("ᐊᑎᒷᐠ\tatimw>ak"), write_as="crk-Latn") == ["atimwak\tatimw>ak"]
    assert not findings


def test_an_interlinear_text_may_have_roman_morphs():
    toolbox = Text(
        "\\_sh v3.0  400  Text\n\\ref 1\n\\tx ᐃᒡᓗᒥ      ᓄᓇᖓ\n\\mb iglu -mi  nuna -nga\n\\ge house LOC land POSS\n"
    )
    assert convert(gold=toolbox) == ["ᐃᒡᓗᒥ ᓄᓇᖓ\tᐃᒡᓗ>ᒥ ᓄᓇ>ᖓ"]


def test_two_scripts_are_noticed_and_no_line_is_called_foreign():
    (finding,) = morphkey.inspect([ROMAN, SIGNS]).findings
    assert (finding.kind, [change.value for change in finding.changes]) == ("two scripts", ["iu-Latn", "iu-Cans"])
    assert "two scripts" not in [each.kind for each in morphkey.inspect([ROMAN, SIGNS], write_as="iu-Cans").findings]


def test_the_script_with_more_words_but_fewer_letters_is_not_foreign_either():
    found = morphkey.inspect([ROMAN, SIGNS, Text("ᓄᓇᒥ ᓯᑯᒥ ᐃᒡᓗᒥ")]).findings
    assert [finding.kind for finding in found] == ["two scripts"]


def test_english_among_syllabics_is_not_taken_for_its_roman_form():
    found = morphkey.inspect([SIGNS, Text("these words were never converted")]).findings
    assert [finding.kind for finding in found] == ["foreign"]


def test_a_keyboard_for_each_script_comes_from_one_corpus():
    gold = Text("\n".join(f"{stem}{ending}\t{stem}>{ending}" for stem in STEMS for ending in ENDINGS))
    for script, typed, word in (("iu-Cans", "ᑐᒃ", "ᑐᒃᑐᒥ"), ("iu-Latn", "tuk", "tuktumi")):
        model = morphkey.build([ROMAN, SIGNS], gold=gold, never=Text("sikumi"), segmenter="crf", write_as=script)
        model = morphkey.Model.restore(model.to_record())
        assert word in [each.display for each in model.suggest(typed, slots=8)]
        assert len(model.vocabulary.counts) == 11
        assert model.segment("ᓄᓇᒃᑯᑦ").morphs == ("ᓄᓇ", "ᒃᑯᑦ")
        assert model.segment("nunakkut").morphs == ("nuna", "kkut")


def test_the_segmenter_learns_cuts_that_fall_inside_a_syllable():
    stems = ("tupiq", "qajaq", "nanuq", "umiaq", "imiq", "ujaraq")
    gold = Text("\n".join(f"{stem}{ending}\t{stem}>{ending}" for stem in stems for ending in ("it", "up")))
    model = morphkey.build(gold=gold, segmenter="crf", write_as="iu-Cans")
    assert model.segment("tupiqit").morphs == ("tupiq", "it")
    assert model.segment("ᑐᐱᕿᑦ").morphs == ("ᑐᐱ", "ᕿᑦ")


def test_a_sign_pools_the_boundary_probabilities_of_its_letters():
    class Unsure:
        def cut_probabilities(self, words):
            assert words == ["tupiqit"]
            return [np.array([0, 0.1, 0.1, 0.25, 0.25, 0.1])]

    (found,) = pooled_by_sign(Unsure(), ["ᑐᐱᕿᑦ"], TABLES["iu-Latn"])
    assert found == pytest.approx([0.2, 0.5, 0.1])


def test_a_rare_name_is_left_out_although_syllabics_have_no_capitals():
    model = morphkey.build([ROMAN, Text("iglumi Pitaluusi nunami")], segmenter="bpe", write_as="iu-Cans")
    assert model.withheld.words == {"ᐱᑕᓘᓯ"}


def test_a_syllabic_corpus_builds_without_gold_or_a_named_script():
    model = morphkey.build([SIGNS, Text(SIGNS.content, "again"), Text("ᐃᒡᓗ" * 35)], chains=1)
    assert model.orthography.in_letters("ᐃᒡᓗᒥ") == "iglumi"
    assert model.suggest("ᑐᒃ")[0].display.startswith("ᑐᒃᑐ")


def test_a_users_table_serves_any_pair(tmp_path):
    (tmp_path / "table.tsv").write_text("Latin\tCyrillic\nih\ti\nsh\tш\na\tа\ns\tс\nm\tм\n", "utf-8")
    (tmp_path / "text.txt").write_text("Masha sam, маша max.\n", "utf-8")
    result = run_command("convert", tmp_path / "text.txt", "--write-as", tmp_path / "table.tsv")
    assert result.stdout == "Маша сам, маша max.\n"
    with pytest.raises(InputError, match="Choose iu-Cans"):
        convert(ROMAN, write_as="iu")


def test_a_users_syllabary_is_cut_in_its_letters():
    signs = iter(range(0x1200, 0x1248))
    rows = {start + vowel: chr(next(signs)) for start in "hlmrsq" for vowel in ("e", "u", "i", "a", "o", "")}
    table = Text("\n".join(map("\t".join, rows.items())))
    gold = Text(f"{rows['se']}{rows['la']}{rows['mu']}\tselam>u")
    model = morphkey.build(Text("selam qelemu"), gold=gold, segmenter="bpe", write_as=table)
    assert model.orthography.in_letters(rows["qe"] + rows["m"]) == "qem"
    assert model.gold_words == {rows["se"] + rows["la"] + rows["mu"]}
