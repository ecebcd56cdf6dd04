"""Word breaks, capitals and accents, from a corpus to a suggestion, in both runtimes."""

from itertools import permutations

import pytest
from exported import evaluate
from keyboards import build_from, tapped

import morphkey
from morphkey.base.storage import migrate
from morphkey.text.inference import infer_orthography
from morphkey.text.orthography import Orthography


def sentences(words, between=" "):
    return [between.join(chosen) for chosen in permutations(words.split(" "), 3)]


def with_palochka(palochka):
    words = [f"{start}{palochka}{vowel}{end}ан" for start in "кт" for vowel in "аеиу" for end in "лмр"]
    return [f"са {word} за {word}ди" for word in words] + [f"ва ц{palochka}ехер"] * 3


def with_apostrophes(first, second):
    ends = [consonant + vowel for consonant in "lmrz" for vowel in "aiu"]
    return [f"bu to{first}{end} ko{first}{end}q va ma{second}{end}n" for end in ends] + [
        f"sa{second}natko{first}r bu"
    ] * 3


def assert_offers(model, wanted):
    """After each context, a tap gives the text beside it, and JavaScript offers what Python does."""
    assert {context: text for context, text in wanted.items() if text not in tapped(model, context)} == {}
    replies = evaluate(model, "(keyboard, contexts) => contexts.map((each) => keyboard.suggest(each))", list(wanted))
    assert replies == [[each._asdict() for each in model.suggest(context)] for context in wanted]


CASES = {
    "zero-width spaces": (sentences("แมว หนังสือ ดอกไม้ ภูเขา", "\u200b"), {"แมว\u200bหน": "แมว\u200bหนังสือ\u200b"}),
    "Ethiopic word spaces": (sentences("ሰላም ቤተሰብ ውሃ ትምህርት", "፡"), {"ውሃ፡ቤተ": "ውሃ፡ቤተሰብ፡"}),
    "a typed zero-width space": (sentences("แมว หนังสือ ดอกไม้ ภูเขา"), {"แมว\u200bหน": "แมว\u200bหนังสือ "}),
    "a stray zero-width space": (sentences("kele\u200bmi osuta newiko temilo"), {"ke": "kelemi "}),
    "a vowel separator": (sentences("ᠠᠬ\u180eᠠ ᠭᠡᠷ ᠤᠰᠤ ᠨᠠᠷᠠ"), {"ᠠ": "ᠠᠬ\u180eᠠ "}),
    "narrow spaces": (sentences("ᑭ\u202fᓂᐸᐤ ᐁ\u202fᒥᒋᓱᐟ ᐊᑎᒼ ᓂᐱᕀ"), {"ᐁ\u202fᒥ": "ᐁ\u202fᒥᒋᓱᐟ "}),
    "double hyphens": (sentences("kiâⁿ--khì sí--ah tâi-gí lâng"), {"kiâⁿ--": "kiâⁿ--khì "}),
    "a dash": ([*sentences("kelemi osuta newiko"), "kelemi--osuta newiko--osuta"], {"kelemi--os": "kelemi--osuta "}),
    "double quotes": (sentences('צה"ל דו"ח ספר בית'), {"צה": 'צה"ל ', '"ספ': '"ספר '}),
    "abbreviations": (
        ["т.е.\t9", "ул.\t8", "дом\t7", "улица\t6", "вода\t5"],
        {"т": "т.е. ", "Т.": "Т.е. ", "у": "ул. ", "дом.": "дом. дом "},
    ),
    "acronyms": (sentences("YK:n USA:ssa talo kissa"), {"talo USA": "talo USA:ssa ", "talo KIS": "talo KISSA "}),
    "a small prefix": (sentences("ngaeilge bpobal teach agus"), {"AGUS bPO": "AGUS bPOBAL "}),
    "a capital on a prefix": (sentences("uThabo wena lapha kahle"), {"UT": "UThabo ", "UTH": "UTHABO "}),
    "a palochka": (with_palochka("Ӏ"), {"ва ЦӀ": "ва ЦӀехер ", "ва ЦӀЕ": "ва ЦӀЕХЕР ", "ва ц1е": "ва цӀехер "}),
    "two apostrophes": (
        with_apostrophes("ʻ", "ʼ"),
        {"toʻla san": "toʻla saʼnatkoʻr ", "maʼlan saʼn": "maʼlan saʼnatkoʻr ", "saʼnatko'": "saʼnatko'r "},
    ),
    "a name and a noun": (
        [*sentences("Aklak una taku"), "una aklak pi", "pi aklak", "taku pi aklak"],
        {"una akl": "una aklak ", "pi akl": "pi Aklak ", "pi Akl": "pi Aklak "},
    ),
    "two conventions": (
        [*sentences("nipâw mîcisôw âstam"), *sentences("nipāw mīcisōw āstam atim")],
        {"mī": "mīcisōw ", "mî": "mîcisôw ", "āstam nip": "āstam nipāw ", "âstam nip": "âstam nipâw "},
    ),
    "a convention that the corpus lacks": (sentences("nipâw mîcisôw âstam"), {"mī": "mīcisōw "}),
    "plain letters": (
        sentences("łutsëlkʼé ɓiɗoƙe ŋɔnɛ kʷənət"),
        {"lutse": "łutsëlkʼé ", "bido": "ɓiɗoƙe ", "ngo": "ŋɔnɛ "},
    ),
    "look-alikes": (
        sentences("ǃnona ǁnâu səʔəli khoe"),
        {"!no": "ǃnona ", "khoe ||n": "khoe ǁnâu ", "sə?": "səʔəli "},
    ),
    "a geresh": (sentences("ז׳קט צ׳ק ספר בית"), {"ז’": "ז׳קט "}),
    "syllabics": (sentences("ᓈᒻᒪᒃᑑᔪᖅ ᐚᐳᐢ ᐃᓄᒃ ᑕᑯ"), {"ᓇᒻᒪᒃᑐ": "ᓈᒻᒪᒃᑑᔪᖅ ", "ᐋᐧᐳ": "ᐚᐳᐢ "}),
    "Hangul": (sentences("강아지가 바다에서 달린다 오늘"), {"강ㅇ": "강아지가 ", "받": "바다에서 ", "달리": "달린다 "}),
    "tones": (sentences("bábà ìyá ilé òwò"), {"ìyá bá": "ìyá bábà "}),
}


@pytest.mark.parametrize("case", CASES)
def test_a_word_is_finished_as_it_is_written(case):
    lines, wanted = CASES[case]
    assert_offers(build_from(*lines), wanted)


def test_a_look_alike_after_a_whole_word_is_punctuation():
    assert all(text.startswith("ǃnona khoe! ") for text in tapped(build_from(*CASES["look-alikes"][0]), "ǃnona khoe!"))


def test_users_declare_more_stand_ins():
    reading = morphkey.ReadOptions(stand_ins=morphkey.Text("typed\tmeant\nx\tsh\nx\tŝ\n8\tw\n"))
    model = build_from(*sentences("shikwa ŝanumi wapos kelemi"), reading=reading)
    assert_offers(morphkey.Model.restore(model.to_record()), {"xik": "shikwa ", "xan": "ŝanumi ", "8ap": "wapos "})


def test_a_word_after_a_number_gets_its_space():
    model = build_from(*sentences("kelemi osuta newiko"))
    assert [text[:9] for text in tapped(model, "osuta 15")] == ["osuta 15 "] * 3


def test_one_word_sentences_are_no_abbreviations():
    assert build_from("Taku.", "Pisuk.", "Aqpa.", "Niri.").orthography.abbreviations == ()


@pytest.mark.parametrize("line", ["แมวนอนบนหนังสือใต้ภูเขาสูง", "我们今天去学校看书。"])
def test_text_without_word_breaks_is_refused(line):
    with pytest.raises(morphkey.InputError, match="no breaks between its words"):
        build_from(line, line[2:] + line)


def test_a_first_version_orthography_keeps_zero_width_spaces_inside_words():
    record = migrate({"medial": "-", "replacements": []}, 1, Orthography.MIGRATIONS)
    assert Orthography.restore(record).words_in("ke\u200ble--mi") == ["kele", "mi"]


@pytest.mark.parametrize("palochka", "ӀI")
def test_a_capital_that_is_a_letter_is_never_made_small(palochka):
    model = build_from(*with_palochka(palochka))
    shown = [each.display for typed in ("", "к", "т", "ц", "ка", "мат") for each in model.suggest(typed, slots=8)]
    assert any(palochka in display and display.endswith("…") for display in shown)
    assert not any(palochka.lower() in display for display in shown)
    assert model.orthography.normalise(f"К{palochka.lower()}АЛ") == f"к{palochka}ал"


def test_two_apostrophes_that_follow_the_same_letters_are_one_letter():
    assert infer_orthography(with_apostrophes("'", "'") * 2 + with_apostrophes("ʼ", "ʼ")).second_apostrophe == ""


def test_lists_keep_two_apostrophes_apart_but_forbid_with_either(tmp_path):
    model = build_from(*with_apostrophes("ʻ", "ʼ"), never=["ma'lan"])
    assert model.withheld.words == {"maʼlan"}
    morphkey.export_wordlist(model, path := tmp_path / "words.tsv")
    assert "saʼnatkoʻr\t" in path.read_text("utf-8")
