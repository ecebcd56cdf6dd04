import json

import pytest
from field_files import eaf, lift_entry

from morphkey import Text
from morphkey.corpus.reading import read_corpus
from morphkey.text.labels import form_line, gloss_line

EXPECTED = [(0, "umiaq-mi=lu", "boat-LOC=and"), (2, "ka-taku-∅", "3SG-look.at-PST")]
WORDS = {
    "Umiarmilu": [("umiaq", "boat"), ("-mi", "LOC"), ("=lu", "and")],
    "kataku": [("ka-", "3SG"), ("taku", "look at"), ("-∅", "PST")],
}
MORPHS = [(*morph, word) for word, morphs in enumerate(WORDS.values()) for morph in morphs]
TEXT, FORMS, GLOSSES = "Umiarmilu — kataku.", "umiaq-mi=lu — ka-taku-∅", "boat-LOC=and — 3SG-look.at-PST"


def item(kind, text):
    return f'<item type="{kind}" lang="{"en" if kind == "gls" else "qaa"}">{text}</item>'


def flex_word(word):
    morphs = (
        item("txt", form.replace("q", "r")) + item("cf", form) + item("gls", gloss) for form, gloss in WORDS[word]
    )
    return f"<word>{item('txt', word)}<morphemes><morph>{'</morph><morph>'.join(morphs)}</morph></morphemes></word>"


FILES = {
    "sigmorphon": f"\\t {TEXT}\n\\m {FORMS}\n\\g {GLOSSES}\n",
    "punctuated": f"\\t {TEXT}\n\\m {FORMS}.\n\\g {GLOSSES}.\n",
    "toolbox": "\\ref 1\n\\tx Umiarmilu —\n\\mb umiaq -mi  = lu\n\\ge boat  -LOC = and\n\\gn bateau -LOC = et\n\n"
    "\\tx kataku.\n\\mb ka-  taku    -∅\n\\ge 3SG- look.at -PST\n\\ft He saw.\n",
    "flex": f"<document><interlinear-text><phrases><phrase>{item('txt', TEXT)}<words>{''.join(map(flex_word, WORDS))}"
    "</words></phrase></phrases></interlinear-text></document>",
    "elan": eaf(
        ("tx", None, [(TEXT, 0.0)]),
        ("wd", "tx", [(word, 0) for word in WORDS]),
        ("mb", "wd", [(form, word) for form, _, word in MORPHS]),
        ("ge", "mb", [(gloss, place) for place, (_, gloss, _) in enumerate(MORPHS)]),
    ),
    "elan, by lines": eaf(("tx", None, [(TEXT, 0.0)]), ("mb", "tx", [(FORMS, 0)]), ("gloss", "tx", [(GLOSSES, 0)])),
    "cldf": "ID,Primary_Text,Analyzed_Word,Gloss\n" + f"1,{TEXT},{FORMS},{GLOSSES}\n".replace("lu — k", "lu —\tk"),
    "conllu": f"# text = {TEXT}\n1\tUmiarmilu" + "\t_" * 7 + "\tMSeg=umiaq-mi=lu|MGloss=boat-LOC=and\n"
    "2\tkataku" + "\t_" * 7 + "\tMSeg=ka-taku-∅|MGloss=3SG-look.at-PST\n",
}


def labels(source):
    passages = read_corpus(gold=Text(source) if isinstance(source, str) else source).passages()
    return [(token, form_line(word), gloss_line(word)) for passage in passages for token, word in passage.morphemes]


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_forms_and_glosses(name):
    assert labels(FILES[name]) == EXPECTED


def test_cldf_metadata_names_the_gloss_column(tmp_path):
    terms = {"a": "primaryText", "b": "analyzedWord", "c": "gloss"}
    columns = [
        {"name": name, "propertyUrl": f"http://cldf.clld.org/v1.0/terms.rdf#{term}"} for name, term in terms.items()
    ]
    columns[1]["separator"] = columns[2]["separator"] = "|"
    table = {"url": "e.csv", "dc:conformsTo": "#ExampleTable", "tableSchema": {"columns": columns}}
    (tmp_path / "metadata.json").write_text(json.dumps({"tables": [table]}), "utf-8")
    (tmp_path / "e.csv").write_text(f"a,b,c\n{TEXT}," + f"{FORMS},{GLOSSES}\n".replace(" ", "|"), "utf-8")
    assert labels(tmp_path / "metadata.json") == EXPECTED


@pytest.mark.parametrize(
    ("forms", "glosses", "expected"),
    [
        ("iglu-mi nuna", "house-LOC big land", [("iglu-mi", "???-???"), ("nuna", "???")]),
        ("iglu-mi nuna", "***-LOC ?", [("iglu-mi", "???-LOC"), ("nuna", "???")]),
        ("ig~lu-mi nuna", "house-LOC land", [("ig~lu-mi", "house-LOC"), ("nuna", "land")]),
        ("iglu-mi nuna", "indoors land", [("iglu-mi", "indoors"), ("nuna", "land")]),
        ("iglu-mi ***", "house-LOC ***", [("iglu-mi", "house-LOC")]),
        ("iglu-mi zzz", "house-LOC land", [("iglu-mi", "house-LOC"), ("zzz", "land")]),
    ],
)
def test_no_gloss_is_given_to_the_wrong_morph(forms, glosses, expected):
    assert [found[1:] for found in labels(f"\\t iglumi nuna\n\\m {forms}\n\\g {glosses}\n")] == expected


def sense(gloss):
    return f'<sense><gloss lang="en"><text>{gloss}</text></gloss></sense>'


@pytest.mark.parametrize(
    "content",
    [
        f"<lift>{lift_entry('nanuq', 'stem', sense('polar bear'))}{lift_entry('-mi', 'suffix', sense('LOC'))}</lift>",
        "\\lx nanuq\n\\ge polar bear; bear\n\n\\lx -mi2\n\\ge LOC\n",
        "headword,gloss\nnanuq,polar bear\n-mi,LOC\n",
    ],
)
@pytest.mark.parametrize("use", ["files", "affixes"])
def test_a_dictionary_gives_its_glosses(content, use):
    assert read_corpus(**{use: Text(content)}).dictionary == [("nanuq", "polar.bear", ""), ("mi", "LOC", "")]
