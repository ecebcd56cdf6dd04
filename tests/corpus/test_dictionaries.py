"""Dictionaries and paradigms give the language's words, whatever their columns are called."""

import json
import random
from itertools import permutations, starmap

import pytest
import wordfreq
from commands import run_command
from field_files import docx, eaf, paragraph, word_table, xlsx

from morphkey import FileOptions, InputError, ReadOptions, Text, convert
from morphkey.corpus.content import PASSING, score
from morphkey.corpus.major_languages import common_words, frequencies
from morphkey.corpus.reading import read_as_written
from morphkey.corpus.spelling import Spelling

WORDS = ["angut", "arnaq", "imiq", "nutaraq", "qimmiq", "tuktu"]
MEANINGS = {
    "en": ["man", "woman", "water", "small child", "dog", "caribou"],
    "es": ["hombre", "mujer", "agua", "niño pequeño", "perro", "venado"],
    "ru": ["мужчина", "женщина", "вода", "маленький ребёнок", "собака", "олень"],
}
STEMS = {"taku": "see", "pisuk": "walk", "niri": "eat", "tikit": "arrive"}
ENDINGS = {"1sg": "junga", "2sg": "jutit", "3sg": "juq"}
FORMS = sorted(stem + ending for stem in STEMS for ending in ENDINGS.values())
LINES = ["Qimmiq anijuq ullumi.", "Arnaq tikittuq iglumut.", "Angut takujuq nanurmik.", "Nutaraq sinittuq maanna."]


def read(content, name="file.txt", **options):
    corpus = read_as_written(Text(content, name), options=ReadOptions(**options))
    return [passage.text for passage in corpus.passages()], corpus.affixes


def entries(layout, language="en"):
    pairs = enumerate(zip(WORDS, MEANINGS[language], strict=True), 1)
    return "\n".join(layout.format(n=n, word=word, gloss=gloss) for n, (word, gloss) in pairs)


@pytest.mark.parametrize(
    "cells",
    [
        *MEANINGS.values(),
        ["V;IND;1;SG", "V;IND;2;SG", "N;PL"],
        ["1sg", "2sg", "3pl"],
        ["n", "v", "n", "adj", "v"],
        ["iku"] * 4,
        ["LX0001", "LX0002", "LX0003"],
        [f"{word}.wav" for word in WORDS],
    ],
)
def test_what_is_not_the_language_scores_low(cells):
    assert score(cells) < PASSING < min(map(score, (WORDS, LINES, [word.upper() for word in WORDS])))


def test_the_major_languages_lists_are_read_as_their_library_reads_them():
    spanish = wordfreq.get_frequency_dict("es", "small")
    assert frequencies()[1] == spanish
    assert common_words()[1] == spanish


def test_a_spellings_own_words_cost_what_new_ones_do():
    chance = random.Random(0)
    ours, theirs = (
        ["".join(chance.choices(parts, k=5)) for _ in range(600)]
        for parts in (["ta", "ku", "mi", "q"], ["x", "at", "ik"])
    )
    spelling = Spelling(ours[:300])
    assert abs(spelling.strangeness(ours[300:])) < 0.1 < 1 < spelling.strangeness(theirs)


@pytest.mark.parametrize("language", MEANINGS)
@pytest.mark.parametrize(
    "layout",
    [
        "{word} - {gloss}",
        "{word} – {gloss}",
        "{word}: {gloss}",
        "{word} = {gloss}",
        "{word}:{gloss}",
        "{word} /{word}/ {gloss}",
        "{word} [n] {gloss}",
        "{word}, {gloss}",
        "{word},{gloss}",
        "{word} ({gloss})",
        "{word} ‘{gloss}’",
        "{word} '{gloss}'",
        "{word} n. {gloss}",
        "{word} (n.) {gloss}.",
        "{word} {gloss}",
        "{word}    {gloss}",
        "{n}. {word} - {gloss}",
        "• {word} — {gloss}; {gloss}",
        "{gloss} - {word}",
        "{gloss}: {word}",
        "{word}\t{gloss}",
        "{gloss}\t{word}",
        "{n}\t{gloss}\tn\t{word}\t{word}.wav",
    ],
)
def test_meanings_are_not_words(layout, language):
    assert read(entries(layout, language)) == (WORDS, [])


@pytest.mark.parametrize(
    ("header", "layout"),
    [
        ("Word,Inuktitut", "{gloss},{word}"),
        ("Word,Translation", "{gloss},{word}"),
        ("English;Kalaallisut", "{gloss};{word}"),
        ("Tuluttut,Kalaallisut", "{gloss},{word}"),
        ("front,back", "{gloss},{word}"),
        ("eng,iku", "{gloss},{word}"),
        ("iu-Latn,en", "{word},{gloss}"),
        ("Our dictionary,,\nID,Headword,Sense", "e{n},{word},{gloss}"),
    ],
)
def test_a_header_is_only_a_hint(header, layout):
    assert read(f"{header}\n{entries(layout)}", "a.csv") == (WORDS, [])


@pytest.mark.parametrize("numbered", ["{}{}", "{} {}", "{} ({})", "{}_{}", "{}#{}"])
@pytest.mark.parametrize("layout", ["{}", "{}\ta house", "{} - a house"])
def test_homograph_numbers_are_not_letters(numbered, layout):
    words = [numbered.format("iglu", 1), numbered.format("iglu", 2), "ullu¹", "ullu²", *WORDS * 4]
    if layout != "{}":
        words = words[:10]
    assert read("\n".join(map(layout.format, words)))[0] == ["iglu", "iglu", "ullu", "ullu", *words[4:]]


@pytest.mark.parametrize(
    "words", [["ma1", "ma2", "ta4", "ki3"], ["sq7a", "ta7", "ma7", "nuna"], ["ka3ta3", "mi1na2", "ti"]]
)
def test_digits_may_be_letters(words):
    assert read("\n".join(words))[0] == words


def test_bound_forms_are_seeds_in_a_sheet_a_word_file_or_a_list(tmp_path):
    rows = [
        ["qimmiq", "dog"],
        ["tikit-", "arrive"],
        ["ka-", "my"],
        ["-mut", "to"],
        ["–lu", "and"],
        ["iglu, illu (n.)", "house"],
    ]
    (tmp_path / "a.xlsx").write_bytes(xlsx(a=rows))
    (tmp_path / "a.docx").write_bytes(docx(word_table(rows)))
    (tmp_path / "b.docx").write_bytes(
        docx("".join(paragraph(" – ".join(row)) for row in [*rows[:5], ["iglu / illu", "house"]]))
    )
    (tmp_path / "a.txt").write_text("\n".join([*(row[0] for row in rows[:5]), "iglu", "illu"]), "utf-8")
    for path in tmp_path.iterdir():
        corpus = read_as_written(path)
        assert [entry.text for entry in corpus.passages()] == ["qimmiq", "iglu", "illu"], path
        assert corpus.affixes == [("tikit", "stem"), ("ka", "prefix"), ("mut", "suffix"), ("lu", "suffix")]


def test_a_part_of_speech_may_say_that_an_entry_is_bound():
    table = f"headword,class,gloss\n{entries('{word},noun,{gloss}')}\nmut,suffix,to\ntaku,root,see"
    assert read(table, "a.csv") == (WORDS, [("mut", "suffix"), ("taku", "stem")])
    assert read(f"{entries('{word},{gloss}')}\nmangaq,root", "a.csv") == ([*WORDS, "mangaq"], [])


@pytest.mark.parametrize("layout", ["{} - {}\n", "{}\t{}\n", "\\lx {}\n\\ge {}\n", "\\lx_iku {}\n\\g_Eng {}\n"])
def test_a_gloss_belongs_to_its_headword_without_the_number(layout):
    glossed = {"iglu1": "house", "iglu2": "side", "ta7": "water", "qimmiq": "dog", "arnaq": "woman"}
    content = ("headword\tgloss\n" if "\t" in layout else "") + "".join(starmap(layout.format, glossed.items()))
    found = [(each.form, each.gloss) for each in read_as_written(Text(content)).dictionary]
    assert found == [("iglu", "house"), ("iglu", "side"), ("ta7", "water"), ("qimmiq", "dog"), ("arnaq", "woman")]


def test_flexs_markers_name_their_writing_systems():
    entry = f"\\lx iglu\n\\lx_iku iglu\n\\xv_iku {LINES[0]}\n\\xv_ipa qimːiq anijuq\n\\x_Eng The dog left."
    assert read(entry)[0] == [LINES[0], "iglu"]


def wide(header, start="{gloss}", empty=()):
    rows = (
        [start.format(gloss=gloss, stem=stem), *(stem + ending for ending in ENDINGS.values()), *empty]
        for stem, gloss in STEMS.items()
    )
    return "\n".join([header, *map(",".join, rows)])


@pytest.mark.parametrize(
    "table",
    [
        wide("gloss,1sg,2sg,3sg"),
        wide(",1SG,2SG,3SG"),
        wide("verb,I,you,he or she"),
        wide("Verbo,Yo,Tú,Él"),
        wide("Meaning,Word,Second,Third,Dual", empty=["—"]),
        wide(""),
        wide(",yo,tú,él/ella,ambos", empty=["n/a"]),
        "\n".join(
            [
                ",see,walk,eat,arrive",
                *(",".join([tag, *(stem + end for stem in STEMS)]) for tag, end in ENDINGS.items()),
            ]
        ),
        wide("gloss,1sg,2sg,3sg").replace("\neat", "\n,,,\nmore,first,second,third\neat"),
    ],
)
def test_every_cell_of_a_paradigm_is_a_word(table):
    words, seeds = read(table, "a.csv")
    assert (sorted(words), seeds) == (FORMS, [])


def test_a_paradigm_may_give_each_word_a_column():
    rows = [[stem + ending for stem in ("riku", "puñu", "chaya")] for ending in ("ni", "nki", "n", "nchik")]
    lines = [",ver,dormir,llegar", *(",".join([f"{n}sg", *row]) for n, row in enumerate(rows, 1))]
    assert sorted(read("\n".join(lines), "a.csv")[0]) == sorted(form for row in rows for form in row)


def test_the_stems_of_a_paradigm_are_seeds():
    long = "\n".join(f"{stem}\t{stem}{ending}\tV;{tag.upper()}" for stem in STEMS for tag, ending in ENDINGS.items())
    for words, seeds in (read(long), read(wide("stem,gloss,1sg,2sg,3sg", "{stem},{gloss}"), "a.csv")):
        assert (sorted(words), seeds) == (FORMS, [(stem, "stem") for stem in STEMS])


def test_forms_that_are_the_same_as_their_lemmas_make_no_analyses():
    rows = [*((word, word) for word in WORDS), ("qimmiq", "qimmit"), ("imiq", "imirmi")]
    assert sorted(set(convert(Text("\n".join(f"{lemma}\t{form}\tN;SG" for lemma, form in rows))))) == sorted(
        [*WORDS, "qimmit", "imirmi"]
    )


def test_a_paradigm_with_its_morphs_and_empty_cells():
    rows = [
        f"ROOT-{tag.upper()}\t{gloss}-{tag.upper()}\t{stem}-{end}\t{stem}{end}\t{stem}-{tag.upper()}\nROOT-DU\t_\t_\t_\t_"
        for stem, gloss in STEMS.items()
        for tag, end in ENDINGS.items()
    ]
    lines = convert(Text("\n".join(["TEMPLATE\tSENSE\tPIECES\tWRITTEN\tMIXED", *rows])))
    assert lines == [f"{stem}{end}\t{stem}>{end}" for stem in STEMS for end in ENDINGS.values()]


def test_a_dictionarys_examples_are_text():
    rows = (
        f"{line.split()[0].lower()},{gloss},{line},The {gloss} left."
        for line, gloss in zip(LINES, MEANINGS["en"], strict=False)
    )
    assert read("\n".join(["headword,gloss,example,translation", *rows]), "a.csv")[0] == [
        *LINES,
        "qimmiq",
        "arnaq",
        "angut",
        "nutaraq",
    ]


@pytest.mark.parametrize(
    "layout",
    [
        '<doc id="1" title="A">{}</doc>',
        '<doc id="1">\n{}<br>\n__NOTOC__\n</doc>',
        "<s> {} </s>",
        "{}&nbsp;",
        "7\t<p>{}&#32;</p>",
        '{{"url": "a", "title": "b", "text": "{}"}}',
    ],
)
def test_what_an_extractor_leaves_is_not_text(layout):
    assert read("\n".join(map(layout.format, LINES)))[0] == LINES


def test_the_other_texts_say_which_language_it_is_in_any_order(tmp_path):
    theirs = ["achi", "ixoq", "joron", "ak'al", "tz'i'", "kej"]
    contents = {
        "a.tsv": "\n".join(map("\t".join, zip(theirs, WORDS, strict=True))),
        "b.txt": "\n".join(LINES),
        "c.eaf": eaf(("One", None, [("Xb'e ri achi pa ja.", 0.0)]), ("Two", None, [("Arnaq takujuq qimmirmik.", 0.0)])),
    }
    for name, content in contents.items():
        (tmp_path / name).write_text(content, "utf-8")
    for name in ("a.tsv", "c.eaf"):
        with pytest.raises(InputError, match="Pick"):
            convert(tmp_path / name)
    for order in permutations(contents):
        assert sorted(convert([tmp_path / name for name in order])) == sorted(
            [*WORDS, *LINES, "Arnaq takujuq qimmirmik."]
        )


def test_a_column_that_is_left_out_is_named(caplog):
    rows = map(",".join, zip(WORDS, ["achi", "ixoq", "joron", "ak'al", "tz'i'", "kej"], strict=True))
    assert convert(Text("\n".join(["Word,Other", *rows]), "a.csv")) == WORDS
    assert "The column “Other” is spelled unlike the rest" in caplog.text


def test_every_column_is_offered_by_its_name():
    [report] = read_as_written(Text(wide("gloss,1sg,2sg,3sg"), "a.csv"), options=ReadOptions(tiers=["2sg"])).files
    assert [(offer.name, offer.use) for offer in report.offers] == [
        ("gloss", ""),
        ("1sg", ""),
        ("2sg", "text"),
        ("3sg", ""),
    ]
    assert report.offers[0].sample == "see · walk · eat · arrive"


def test_morphs_can_be_turned_down():
    assert convert(Text("iglumi\tiglu>mi\nnunami\tnuna>mi"), reading=ReadOptions(tiers="1", morph_tiers="none")) == [
        "iglumi",
        "nunami",
    ]


def test_every_speakers_tier_is_read_and_no_other():
    text = eaf(
        ("Transcription", None, [(LINES[0], 0.0), (LINES[2], 20.0)]),
        ("Grandmother", None, [(LINES[1], 10.0), (LINES[3], 30.0)]),
        ("Sense", None, [("The dog went out.", 1.0), ("The woman came home.", 11.0)]),
        ("Sounds", None, [("qimːiq anijuq ulːumi", 0.0), ("aŋut takujuq nanuʁmik", 20.0)]),
    )
    assert convert(Text(text)) == LINES


def test_speakers_whom_their_tiers_name_may_speak_at_once():
    assert convert(Text(eaf(("tx@A", None, [(LINES[0], 0.0)]), ("tx@B", None, [(LINES[1], 0.0)])))) == LINES[:2]


def test_a_hunspell_dictionary_with_its_rules(tmp_path):
    (tmp_path / "a.aff").write_text("SET ISO8859-1\nFLAG long\nNEEDAFFIX Na\nFORBIDDENWORD Xx\n", "ascii")
    (path := tmp_path / "a.dic").write_text(
        "5\ntápa/AaBb po:noun\nnuna\ttag\n\n# note\ntaku/AaNa\nnunna/Xx\nili/aN\n", "latin-1"
    )
    corpus = read_as_written(path)
    assert ([entry.text for entry in corpus.entries], corpus.affixes) == (["tápa", "nuna", "ili"], [("taku", "stem")])


def test_an_android_list_keeps_its_proportions():
    lines = [
        "dictionary=main:iu,locale=iu",
        " word=ata,f=150",
        "  bigram=uku,f=9",
        " word=ili,f=145",
        " word=una,f=0",
        " word=x,f=99,not_a_word=true",
    ]
    assert convert(Text("\n".join(lines))) == ["ata\t2", "ili\t1"]


@pytest.mark.parametrize(
    "content",
    [
        '<wordlist><item word="ata" spelling="Unknown"/><item word="atta" spelling="Incorrect"/></wordlist>',
        '<wordlist><w f="200">ata</w></wordlist>',
        '<SpellingStatus><Status Word="ata" State="R"/><Status Word="atta" State="W"/></SpellingStatus>',
    ],
)
def test_paratexts_wrong_words_stay_out(content):
    assert convert(Text(content)) == ["ata"]


def test_a_cldf_dictionary_gives_headwords_and_examples(tmp_path):
    def table(url, kind, column, term):
        columns = [{"name": column, "propertyUrl": f"http://cldf.clld.org/v1.0/terms.rdf#{term}"}]
        return {"url": url, "dc:conformsTo": f"#{kind}", "tableSchema": {"columns": columns}}

    tables = [table("e.csv", "EntryTable", "H", "headword"), table("x.csv", "ExampleTable", "P", "primaryText")]
    (tmp_path / "metadata.json").write_text(json.dumps({"tables": tables}), "utf-8")
    (tmp_path / "e.csv").write_text("ID,H\n1,qimmiq\n2,-mut\n3,imiq\n", "utf-8")
    (tmp_path / "x.csv").write_text(f"ID,P\n1,{LINES[0]}\n", "utf-8")
    corpus = read_as_written(tmp_path)
    assert [passage.text for passage in corpus.passages()] == [LINES[0], "qimmiq", "imiq"]
    assert {passage.source for passage in corpus.passages()} == {corpus.files[0].source}


def test_a_format_can_be_named(tmp_path):
    (glossary := tmp_path / "a.txt").write_text("angut - achi\narnaq - ixoq\n", "utf-8")
    (text := tmp_path / "b.txt").write_text(entries("{word} - {gloss}"), "utf-8")
    assert convert(glossary, reading=ReadOptions(per_file={glossary: FileOptions(format="glossary")})) == WORDS[:2]
    written = run_command("convert", tmp_path, "--format", "text", "--format", f"{glossary}=glossary").stdout
    assert written == text.read_text("utf-8") + "\nangut\narnaq\n"
    with pytest.raises(InputError, match=r"no format called 'doc'.*docx"):
        ReadOptions(format="doc")


def test_a_chat_that_is_named_as_text_stays_private():
    lines = [f"[21:1{n}] {('Ana', 'Kim')[n % 2]}: {line}" for n, line in enumerate(LINES)]
    corpus = read_as_written(Text("\n".join(lines)), options=ReadOptions(format="text"))
    assert ([each.text for each in corpus.sentences], len(corpus.senders), corpus.private_sources) == (
        lines,
        2,
        {"text"},
    )
