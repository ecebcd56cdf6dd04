import json
import re

import field_files as files
import pytest
from field_files import GOLD, PLAIN

from morphkey import InputError, ReadOptions, Text, convert
from morphkey.corpus.reading import read_corpus

SAMPLES = files.ANALYSED | files.UNANALYSED
SAVINGS = {
    "clean": lambda text: text.encode(),
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "padded": lambda text: (" " + text.replace("\n", "  \n ")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_sentences_however_it_is_saved(saved, name, saving):
    assert convert(saved(SAVINGS[saving](SAMPLES[name]))) == (GOLD if name in files.ANALYSED else PLAIN)


@pytest.mark.parametrize("name", files.ANALYSED)
def test_analyses_are_the_same_as_text_and_as_gold(name):
    assert convert(gold=Text(SAMPLES[name])) == GOLD


@pytest.mark.parametrize(
    ("name", "lines"), [("toolbox", [5, 16]), ("flex", [4, 9]), ("usfm", [7, 10]), ("conllu", [1, 7])]
)
def test_sentences_know_their_lines(name, lines):
    assert [sentence.line for sentence in read_corpus(Text(SAMPLES[name])).sentences] == lines


@pytest.mark.parametrize("name", ["flex", "toolbox", "elan"])
def test_interlinear_texts_give_seeds(name):
    corpus = read_corpus(affixes=Text(SAMPLES[name]))
    assert {("ka", "prefix"), ("vara", "suffix"), ("ni", "suffix")} <= set(corpus.affixes)
    assert not corpus.sentences


def test_a_word_without_morphs_is_not_taken_for_one_morph():
    [sentence] = read_corpus(Text("\\tx iglumi tupinni nuna\n\\mb iglu -mi *** nuna\n")).sentences
    assert (sentence.analyses, sentence.unanalysed) == (((4,),), (7,))


def test_an_unlike_morph_and_a_zero_do_not_make_a_word_whole():
    assert convert(Text("\\tx takuvara\n\\mb ili -Ø\n")) == ["takuvara"]


def test_a_second_writing_system_needs_a_choice():
    text = Text(files.flextext(extra='<item type="txt" lang="qaa-fonipa">ipa</item>'))
    assert convert(text) == GOLD
    forms = iter(["kaiɣlumi", "nunɑ", "takuvɑʁa", "tupinːi"])
    text = Text(re.sub("(?<=>)ipa", lambda _: next(forms), text.content))
    with pytest.raises(InputError, match=r"qaa \(4\), qaa-fonipa \(4\).*languages='qaa'"):
        convert(text)
    assert convert(text, reading=ReadOptions(languages=["qaa"])) == GOLD
    assert [line.split("\t")[0] for line in convert(text, reading=ReadOptions(languages=["qaa-fonipa"]))] == [
        "kaiɣlumi nunɑ.",
        "takuvɑʁa tupinːi!",
    ]


def test_lift_entries_are_seeds_and_examples_are_text():
    corpus = read_corpus(Text(files.LIFT))
    assert corpus.affixes == [
        ("ka", "prefix"),
        ("mi", "suffix"),
        ("ni", "suffix"),
        ("ta", "prefix"),
        ("si", "suffix"),
        ("iglu", "stem"),
    ]
    assert [passage.text for passage in corpus.passages()] == ["Kaiglumi nuna.", "aakka"]


def test_a_toolbox_dictionary():
    corpus = read_corpus(
        Text("\\lx iglu 2\n\\ge house\n\\xv Kaiglumi nuna.\n\\xe In it.\n\n\\lx -mi\n\\a -ni\n\\lx nuna\n")
    )
    assert [passage.text for passage in corpus.passages()] == ["Kaiglumi nuna.", "iglu", "nuna"]
    assert corpus.affixes == [("mi", "suffix"), ("ni", "suffix")]


def test_unknown_markers_are_listed_and_can_be_picked():
    text = Text(files.TOOLBOX.replace("\\tx", "\\qq").replace("\\mb", "\\zz"))
    with pytest.raises(InputError, match=r"tiers='qq' for “Kaiglumi”"):
        convert(text)
    assert convert(text, reading=ReadOptions(tiers=["\\qq"], morph_tiers=["zz"])) == GOLD


def test_a_misspelled_pick_is_refused():
    with pytest.raises(InputError, match=r"'txx'.*tx@A"):
        convert(Text(files.ELAN), reading=ReadOptions(tiers=["txx"]))


def test_speakers_take_turns():
    text = files.eaf(
        ("A-utterance", None, [("ata ata", 0.0), ("ili ili", 20.0)]),
        ("B-utterance", None, [("uku uku", 10.0)]),
        ("Free translation", None, [("the end", 0.0)]),
    )
    assert convert(Text(text)) == ["ata ata", "uku uku", "ili ili"]


def test_tiers_with_unknown_names_need_a_choice_only_if_two_may_be_the_language():
    text = Text(files.eaf(("One", None, [("ata ata", 0.0)]), ("Two", None, [("the end", 0.0)])))
    assert convert(text) == ["ata ata"]
    text = Text(text.content.replace("the end", "uku ili"))
    with pytest.raises(InputError, match=r"'One' for “ata ata” or tiers='Two' for “uku ili”"):
        convert(text)
    assert convert(text, reading=ReadOptions(tiers=["one"])) == ["ata ata"]


def test_morphs_that_hang_from_the_sentence_by_time():
    morphs = [("taku", 0.0), ("vara", 1.0), ("iglu", 2.0), ("mi", 3.0), ("nuna", 10.0)]
    text = files.eaf(("tx", None, [("takuvara iglumi", 0.0), ("nuna", 10.0)]), ("morphemes", "tx", morphs))
    assert convert(Text(text)) == ["takuvara iglumi\ttaku>vara iglu>mi", "nuna\tnuna"]


def test_a_tier_that_divides_words_holds_morphs_whatever_spelling_it_is_named_for():
    text = files.eaf(
        ("ref", None, [("1", 0.0), ("2", 50.0)]), ("words", "ref", files.WORDS), ("orthography", "words", files.MORPHS)
    )
    assert convert(Text(text)) == [line.replace(".", "").replace("!", "") for line in GOLD]


def test_a_heading_of_any_level_is_no_fault():
    corpus = read_corpus(Text("\\id MAT\n\\s5\n\\c 1\n\\p\n\\v 1 ata ili\n\\s5\n\\v 2 uku ata\n"))
    assert [verse.text for verse in corpus.sentences] == ["ata ili", "uku ata"]
    assert not corpus.files[0].findings


def test_glosses_in_a_tier_named_like_morphs_are_not_used():
    assert convert(
        Text(files.eaf(("tx", None, [("iglumi nuna", 0.0)]), ("mb", "tx", [("house", 0), ("-LOC", 0), ("earth", 0)])))
    ) == ["iglumi nuna"]


def test_whole_words_of_a_treebank_that_splits_only_clitics_are_unanalysed():
    words = [("1-2", "iglulu"), ("1", "iglu"), ("2", "lu"), ("3", "takuvara"), ("4", "nunami"), ("5", "tupinni")]
    [sentence] = read_corpus(Text("".join(files.conllu_word(*word) for word in words))).sentences
    assert (sentence.analyses, sentence.unanalysed) == (((4,),), (7, 16, 23))


def test_a_long_book_keeps_its_verses_and_lines():
    book = "\\id MAT\n\\c 1\n\\p\n" + "".join(f"\\v {n} ata ili\\f + \\ft A note\\f* uku\n" for n in range(1, 700))
    assert [(verse.text, verse.line) for verse in read_corpus(Text(book)).sentences] == [
        ("ata ili uku", n + 3) for n in range(1, 700)
    ]


def test_a_note_that_is_never_closed_loses_no_verse(caplog):
    assert convert(Text("\\id MAT\n\\c 1\n\\p\n\\v 1 ata ili\\f + \\ft A note\n\\v 2 uku ili\n")) == [
        "ata ili",
        "uku ili",
    ]
    assert "line 4: A note is not closed" in caplog.text


def test_a_cldf_folder_is_read_through_its_metadata(saved):
    terms = {"Said": "primaryText", "Parts": "analyzedWord", "Text": "translatedText"}
    columns = [
        {"name": name, "propertyUrl": f"http://cldf.clld.org/v1.0/terms.rdf#{term}"} for name, term in terms.items()
    ]
    table = {"url": "said.csv", "dc:conformsTo": "x#ExampleTable", "tableSchema": {"columns": columns}}
    saved(
        files.CLDF.replace("Primary_Text,Analyzed_Word,Gloss,Translated_Text", "Said,Parts,Gloss,Text"), "cldf/said.csv"
    )
    saved("ID,Name\nqaa,Some language\n", "cldf/languages.csv")
    assert convert(saved(json.dumps({"tables": [table]}), "cldf/Generic-metadata.json").parent) == GOLD
    with pytest.raises(InputError, match="outside its folder"):
        convert(saved(json.dumps({"tables": [table | {"url": "../file.txt"}]}), "cldf/Generic-metadata.json"))


def test_examples_in_several_languages_need_a_choice():
    text = Text(files.CLDF.replace("2,qaa", "2,qab"))
    with pytest.raises(InputError, match=r"qaa \(1\), qab \(1\)"):
        convert(text)
    assert convert(text, reading=ReadOptions(languages=["qab"])) == GOLD[1:]


def test_a_word_document_with_tracked_changes(saved):
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Kai</w:t></w:r><w:ins><w:r><w:t>glumi</w:t></w:r></w:ins>"
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:t> nuna.</w:t><w:br/><w:t>Takuvara tupinni!</w:t>"
        "</w:r></w:p><w:p/>"
    )
    assert convert(saved(files.docx(body), "a.docx")) == PLAIN


def test_a_word_table_keeps_its_translations_out(saved):
    table = files.word_table([["Sentence", "English"], *([line, "A translation."] for line in PLAIN)])
    assert convert(saved(files.docx(files.paragraph("Title") + table), "a.docx")) == PLAIN


def test_glossed_text_in_a_word_document(saved):
    assert convert(saved(files.docx("".join(map(files.paragraph, files.GLOSSED.splitlines()))), "a.docx")) == GOLD


def test_a_workbook_with_a_title_and_a_sheet_of_notes(saved, caplog):
    rows = [
        ["Our words"],
        [],
        [None, "WORD", "Meaning", "Count"],
        [None, "iglu", "house", 1200],
        [None, "nuna", "land", 3.0],
    ]
    corpus = read_corpus(saved(files.xlsx(Notes=[["Collected last year."]], List=rows), "a.xlsx"))
    assert [(entry.text, entry.frequency, entry.line) for entry in corpus.passages()] == [
        ("iglu", 1200, 4),
        ("nuna", 3, 5),
    ]
    assert "The sheet “Notes” has no column in the language" in caplog.text


def test_sheets_named_for_affixes(saved):
    path = saved(files.xlsx(Prefixes=[["ka"]], Suffixes=[["mi", "in"], ["-ni", "on"]]), "a.xlsx")
    assert read_corpus(affixes=path).affixes == [("ka", "prefix"), ("mi", "suffix"), ("ni", "suffix")]


def test_a_folder_gives_its_texts_once_and_names_the_rest(saved, tmp_path, caplog):
    saved(PLAIN[1], "more/b.txt"), saved(PLAIN[0], "a.txt"), saved("In English.", "README.md"), saved("x", ".hidden")
    saved(b"RIFF\0\0", "a.wav"), saved("", "empty.txt"), saved('<?xml version="1.0"?><Settings/>', "Settings.xml")
    saved("A deleted story.", "$Recycle.Bin/a.txt")
    gold = saved("iglu>mi", "gold.txt")
    assert convert([tmp_path, tmp_path / "a.txt"], gold=gold) == [*PLAIN, "iglumi\tiglu>mi"]
    assert all(name in caplog.text for name in ("README.md", "a.wav", "empty.txt", "Settings.xml"))
