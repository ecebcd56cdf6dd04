"""Files that look like one thing and are another."""

import json

import pytest
from field_files import archive, docx, eaf, lift_entry, paragraph, xlsx

from morphkey import InputError, Text, convert
from morphkey.corpus.collector import excerpt
from morphkey.corpus.formats.counts import read_counts
from morphkey.corpus.reading import read_corpus

LINES = ["Ata tupinni takuvara.", "Nuna ili sinippuq.", "Una kati niriva.", "Ili nuna ata."]
WORDS = ["ata", "ili", "una", "kati", "nuna", "sini"]


def read(tmp_path, content):
    (path := tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
    return convert(path)


def frequencies(content):
    return [passage.frequency for passage in read_corpus(Text(content)).passages()]


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        ("1500.000 666.667", [1500, 667]),
        ("2000 666.667 12", [2000, 667, 12]),
        ("666.667 500 333.333", [667, 500, 333]),
        ("２０００．５５ ７", [2001, 7]),
        ("12.5 666.667", [12, 667]),
        ("666,667 0,125", [667, 1]),
        ("120.250 666.667", [120, 667]),
        ("1.234 999 5", [1234, 999, 5]),
        ("3 1.234 7", [3, 1234, 7]),
        ("1.234.567 1.234", [1234567, 1234]),
        ("5,678 1,234", [5678, 1234]),
        ("1,234.6 666.667", [1235, 667]),
        ("0.5 0.125 0.0625 x", [8, 2, 1, None]),
    ],
)
def test_a_column_decides_what_its_points_and_commas_mean(cells, counts):
    assert read_counts(cells.split()) == counts


def test_a_workbooks_decimals_are_decimals(tmp_path):
    assert read(tmp_path, xlsx(a=[["ata", 3], ["ili", 5.125], ["una", 7]])) == ["ata\t3", "ili\t5", "una\t7"]


@pytest.mark.parametrize(
    ("header", "texts", "numbers"),
    [
        ("", LINES, [31, 4, 17, 2]),
        ("text\ttokens\n", LINES, [3, 3, 3, 3]),
        ("", WORDS, [1998, 1975, 2004, 1998, 1980, 1981]),
        ("", WORDS, [1, 2, 3, 4, 5, 6]),
        ("", WORDS, [11, 11, 12, 14, 14, 15]),
        ("word\tverse\n", WORDS, [90, 4, 3, 2, 1, 1]),
        ("word\tversículo\n", WORDS, [12, 4, 30, 22, 9, 17]),
    ],
)
def test_other_numbers_are_not_counts(header, texts, numbers):
    rows = "".join(f"{text}\t{number}\n" for text, number in zip(texts, numbers, strict=True))
    assert frequencies(header + rows) == [1] * len(texts)


def test_counts_under_an_unknown_name_are_known_by_their_shape():
    assert frequencies("word\tAnzahl\nata\t2\nili\t90\nuna\t1\n") == [2, 90, 1]
    assert frequencies("".join(f"{number} {word}\n" for number, word in enumerate(WORDS, 1))) == [1] * 6


@pytest.mark.parametrize(
    "layout",
    [
        "JHN 3:{n}\t{text}",
        "1 John 3:{n} {text}",
        "3/14/24, 9:0{n}\u202fPM - {name}: {text}",
        "\u200e[14.03.24, 21:0{n}:10] {name}: {text} \u200e<This message was edited>",
        "[21:0{n}, 14/03/2024] +1 867 555 010{n}: {text}",
        "{name}, [14.03.2024 21:0{n}]\n{text}\n",
        "14/03/2024, 21:0{n} - {name}: <Multimedia omitido>\n{text}\n14/03/2024, 21:09 - {name} left",
        "{name}: {text}",
    ],
)
def test_labels_before_lines_are_not_text(layout, caplog):
    content = "\n".join(layout.format(n=n, name=("Ana B", "Q")[n % 2], text=text) for n, text in enumerate(LINES))
    assert convert(Text(content)) == LINES
    assert not caplog.text


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("  12 ata\tata+N+Sg\n   3 ili\tile+V\n", ["ata\t12", "ili\t3"]),
        ("ata+N+Pl,atat,0.000000\nili+V,ilit,0.000000\n", ["atat", "ilit"]),
        ("ata+N+Pl:atat\nilit:>:ili<v>\n", ["atat", "ilit"]),
        ("Una ata sinip-\npuq. Ili nuna.\n", ["Una ata sinippuq.", "Ili nuna."]),
        ("12 ata ata+N\n3 ili ile+V\n", ["ata\t12", "ili\t3"]),
        ("ata+N+Pl\tatat\t2.500000\n\nili+V+9\tili+V+9+?\tinf\n\nuna<n>\tuna\t7.000000\n", ["atat", "una"]),
        ("atat\tata+N+Pl\t0.000000\natat\tata+V\t0.000000\n\nuna\tuna+?\tinf\n", ["atat", "una"]),
        ("atat\tata+t\nilit\tili+t\n", ["atat\tata>t", "ilit\tili>t"]),
        ("atat ata t\nilit ili t, il it\nuna una\n", ["atat\tata>t", "ilit\tili>t\til>it", "una\tuna"]),
        ("Oﬃsi ﬁla.\n", ["Offisi fila."]),
    ],
)
def test_the_output_of_other_tools(content, expected):
    assert convert(Text(content)) == expected


def test_words_broken_at_line_ends_are_joined_and_keep_a_hyphen_of_their_own():
    full = "Ata tupinni takuvara nuna ili ê-nipat"
    lines = convert(Text(f"{full} sinip-\npuq. {full} ê-\nwapamat {full} niri\xad\nva ta-\nata ili\n"))
    assert lines == [f"{full} sinippuq.", f"{full} ê-wapamat", f"{full} niriva", "ta-", "ata ili"]


def test_canonical_gold_is_no_fault(caplog):
    corpus = read_corpus(gold=Text("tupinni\ttupiq @@ni\nka-ka\tka-ka\n"))
    assert [passage.canonical for passage in corpus.passages()] == [("tupiq", "ni"), ("ka-ka",)]
    assert (corpus.entries[0].analyses, caplog.text) == (((5,),), "")


def test_the_sources_at_the_end_of_a_seed_file_are_no_seeds():
    seeds = Text("###SUFFIXES###\nmi\n\n###URLS###\nhttps://example.org/a\n")
    assert read_corpus(affixes=seeds).affixes == [("mi", "suffix")]


def flex(*tokens, status=""):
    morphs = "".join(f'<morph><item type="txt">{form}</item></morph>' for form in ("a", "-ta"))
    morphs = f"<morphemes{status}>{morphs}</morphemes>"
    words = "".join(
        f'<word><item type="{"txt" if token.isalpha() else "punct"}">{token}</item>{morphs * (token == "ata")}</word>'
        for token in tokens
    )
    phrase = f"<phrases><phrase><words>{words}</words></phrase></phrases>"
    return Text(f"<document><interlinear-text>{phrase}</interlinear-text></document>")


def test_flex_guesses_are_not_gold():
    assert convert(flex("ata", status=' analysisStatus="humanApproved"')) == ["ata\ta>ta"]
    guessed = flex("ata", status=' analysisStatus="guess"')
    assert convert(guessed) == ["ata"]
    with pytest.raises(InputError, match=r"only guessed.*Approve"):
        convert(gold=guessed)


def test_words_that_flex_cut_at_an_apostrophe_are_whole_again(caplog):
    phrase = "'ata, ch'ab'al nuna' sini-sini tik' ch'a."
    tokens = phrase.replace("'", " ' ").replace("-", " - ").replace(",", " ,").replace(".", " .").split()
    assert convert(flex(*tokens)) == [phrase]
    assert "Valid Characters" in caplog.text


def test_a_citation_form_is_a_word():
    cited = '<citation><form lang="qaa"><text>{}</text></form></citation>'
    entries = [("taku", "stem", "takuvara"), ("una", "particle", "una"), ("mi", "suffix", "mi")]
    lift = "".join(lift_entry(form, kind, cited.format(word)) for form, kind, word in entries)
    assert convert(Text(f"<lift>{lift}</lift>")) == ["takuvara", "una"]


def test_a_note_may_stand_for_a_space():
    verse = r"\id MAT" "\n" r"\c 1 \p \v 1 ata\f + \ft a\f*ili\x - \xt b\x*, (\f + \ft c\f*una).\f + \ft d\f*Nuna"
    assert convert(Text(verse)) == ["ata ili, (una). Nuna"]


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def test_word_is_read_as_it_prints(tmp_path):
    runs = [run("ta"), '<w:r><w:sym w:char="014B"/></w:r>', run("a "), run("hidden ", "<w:vanish/>")]
    runs += [run("struck ", "<w:strike/>"), run("shown ", '<w:vanish w:val="0"/>'), run("i", "<w:strike/>"), run("li")]
    assert read(tmp_path, docx(f"<w:p>{''.join(runs)}</w:p>")) == ["taŋa shown ili"]


def test_a_style_may_hide_text(tmp_path):
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    styles = f'<w:styles {names}><w:style w:styleId="N"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>'
    note = run("note", '<w:rStyle w:val="N"/>')
    body = f'<w:p>{run(LINES[0])}{note}</w:p><w:p><w:pPr><w:pStyle w:val="N"/></w:pPr>{run("a note")}</w:p>'
    parts = {"word/document.xml": f"<w:document {names}>{body}</w:document>", "word/styles.xml": styles}
    assert read(tmp_path, archive(parts)) == LINES[:1]


def test_a_word_tables_columns_keep_their_places(tmp_path):
    def cell(text, more=""):
        return f"<w:tc>{more}{paragraph(text)}</w:tc>"

    rows = [
        cell("no") + cell("English") + cell("text"),
        f"<w:sdt><w:sdtContent>{cell('1')}</w:sdtContent></w:sdt>" + cell("He sees.") + cell(LINES[0]),
        cell("2 He sleeps.", '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>') + cell(LINES[1]),
        '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + cell("He eats.") + cell(LINES[2]),
    ]
    table = "".join(f"<w:customXml><w:tr>{row}</w:tr></w:customXml>" for row in rows)
    assert read(tmp_path, docx(f"<w:tbl>{table}</w:tbl>")) == LINES[:3]


def test_a_zipped_cldf_table_with_its_own_separator_and_judgements(tmp_path):
    terms = {"A": "primaryText", "B": "analyzedWord", "C": "grammaticalityJudgement"}
    columns = [
        {"name": name, "propertyUrl": f"http://cldf.clld.org/v1.0/terms.rdf#{term}"} for name, term in terms.items()
    ]
    columns[1]["separator"] = "|"
    table = {"url": "e.csv", "dc:conformsTo": "#ExampleTable", "tableSchema": {"columns": columns}}
    (tmp_path / "metadata.json").write_text(json.dumps({"tables": [table]}), "utf-8")
    rows = "A,B,C\natat ilit,ata-t|ili-t,\ntata una,t-ata|una,?\n*tili una,t-ili|una,\n"
    (tmp_path / "e.csv.zip").write_bytes(archive({"e.csv": rows}))
    assert convert(tmp_path) == ["atat ilit\tata>t ili>t"]


def test_saymores_skipped_segments_are_not_text():
    assert convert(Text(eaf(("Transcription", None, [(LINES[0], 0.0), ("%ignore%", 9.0)])))) == LINES[:1]


@pytest.mark.parametrize(
    "form",
    [
        "[14:3{n}] <{who}> {line}",
        "14:3{n}:02 <{who}> {line}",
        "14:3{n}:02 From {who} to Everyone: {line}",
        "14:3{n}:02 From {who} to Everyone:\n\t{line}",
        "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n<i>{line}</i>\n",
        "cue-{who}\n00:0{n}.000 --> 00:0{n}.900 align:start\n<v {who}>{line}\n",
    ],
)
def test_other_chats_and_subtitles_give_only_what_was_said(form, tmp_path):
    content = "\n".join(form.format(n=n, who=("Mary", "Bob")[n % 2], line=line) for n, line in enumerate(LINES))
    assert read(tmp_path, content) == LINES


def test_apertiums_stream_gives_the_text(tmp_path):
    assert read(tmp_path, "^Ata/ata<n><sg>$ ^ili/*ili$^./.<sent>$\n^una/una<prn>/u<det>$ ^kati/kati<n>$") == [
        "Ata ili.",
        "una kati",
    ]


def test_a_count_may_share_any_cell_with_its_word(tmp_path):
    assert read(tmp_path, "ata+N+Pl\t   37 atat\nili+N\t    5 ili\n") == ["atat\t37", "ili\t5"]


@pytest.mark.parametrize(("counts", "is_guessed"), [("1.234 5.100 2.345", True), ("1.234 5.1 2.345", False)])
def test_a_guess_between_decimals_and_thousands_is_reported(counts, is_guessed):
    rows = "".join(f"{word}\t{count}\n" for word, count in zip(WORDS, counts.split(), strict=False))
    [report] = read_corpus(Text(rows)).files
    assert ["It is read as 1.234." in finding.problem for finding in report.findings] == [True] * is_guessed


@pytest.mark.parametrize("place", ["MAT\t1\t{}\t", "Matthew\t2\t{}\t", "MAT 1:{}|", "b.MAT.1.{} ", "MAT_001_00{} "])
def test_a_verses_place_is_not_its_text(place, tmp_path):
    assert read(tmp_path, "\n".join(place.format(verse) + line for verse, line in enumerate(LINES, 1))) == LINES


def test_a_repeated_name_before_a_number_is_not_taken_for_keymans_list(tmp_path):
    assert read(tmp_path, "\n".join(f"story\t{number}\t{line}" for number, line in enumerate(LINES))) == LINES


@pytest.mark.parametrize("bullet", ["•", "1.", "(12)"])
def test_a_list_inside_prose_is_no_table(bullet, tmp_path):
    assert read(tmp_path, "\n".join([*LINES[:2], *(f"{bullet}\t{line}" for line in LINES[2:])])) == LINES


def test_the_prompt_in_an_empty_field_is_not_text(tmp_path):
    field = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click here.')}</w:sdtContent></w:sdt>"
    assert read(tmp_path, docx(f"<w:p>{run('Ata')}<w:r><w:ptab/></w:r>{field}</w:p>{paragraph('ili')}")) == [
        "Ata",
        "ili",
    ]


def test_a_message_does_not_show_a_joiner_as_a_damaged_letter():
    assert excerpt("می\u200cروم\x1b") == "می\u200cروم\ufffd"


def test_a_fault_that_a_line_has_twice_is_told_once():
    [report] = read_corpus(Text("\\tx ata nuna ata\n\\mb pil-o nuna pil-o\n")).files
    assert [finding.kind for finding in report.findings] == ["unaligned"]
