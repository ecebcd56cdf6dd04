"""Text, word lists, gold and seeds in plain files."""

import pytest
from commands import run_command

from morphkey import FileOptions, InputError, ReadOptions, Text, convert
from morphkey.base.spreadsheet import spreadsheet
from morphkey.corpus.reading import read_corpus, read_never
from morphkey.corpus.replacements import read_replacements
from morphkey.workflows.prepare import as_recipe, read

WORDS = ["kaiglumi\tka>iglu>mi", "nuna\tnuna", "takuvara\ttaku>vara"]


@pytest.mark.parametrize(
    "content",
    [
        "iglu\t1200\nnuna\t3\n",
        "# Word\t# Count\niglu\t1,200\ta house\nnuna\t3\t# land\n",
        "iglu,1200\nnuna,3\n",
        "```\niglu\t1.2E+03\nnuna\t3\nTotal\t1203\n```\n",
        '"iglu";"1.200"\n"nuna";"3"\n',
        "iglu 1200\nnuna 3\n",
        "   1200 iglu\n      3 nuna\n",
        "1200\tiglu\n3\tnuna\n",
        "1\tiglu\t1200\n2\tnuna\t3\n",
        "sep=;\nOur words;;\n;;\nGloss;WORD;Frequency\nhouse;iglu;1 200\nland;nuna;3.0\n;;\n",
        "Kalaallisut\tHow often\niglu\t1200\nnuna\t3\n",
        "Details,Values\nword,count\niglu,1200\nnuna,3\n",
        "\x1b[01;32m\x1b[Kiglu\x1b[0m\t1200\nnuna\t\x1b[31m3\x1b[m\n",
    ],
)
def test_word_lists_with_counts(content):
    corpus = read_corpus(Text(content))
    assert [(entry.text, entry.frequency) for entry in corpus.entries] == [("iglu", 1200), ("nuna", 3)]
    assert not corpus.sentences


@pytest.mark.parametrize(
    "content", ["iglu\nnuna\n", "Word\niglu\nnuna", "iglu\t\thouse\nnuna\t\tland\n", "# A list\niglu\t\nnuna\t"]
)
def test_word_lists_without_counts(content):
    assert [entry.text for entry in read_corpus(Text(content)).entries] == ["iglu", "nuna"]


@pytest.mark.parametrize(
    "lines",
    [
        ["iglu", "nuna", "iglumi nuna", "taku", "aakka"],
        ["Iglu, nuna.", "Taku, aakka.", "Nuna, iglu."],
        ['"Iglu nuna," taku.', "Aakka <b>iglu</b> nuna -> taku.", "5 > 3 nuna"],
        ["Iglu&a; nuna.", "Taku &not;aakka <i>iglu</i>.", *["Nuna iglu."] * 40],
        ["$iki nuna $ita", "#iglu nuna # taku"],
        ["Nikî-nipân ê-wâpamât.", "Kikî-mîcison nuna."],
    ],
)
def test_running_text_is_left_as_it_is(lines):
    corpus = read_corpus(Text("\n".join(lines)))
    assert [(sentence.text, sentence.analyses) for sentence in corpus.sentences] == [(line, ()) for line in lines]


def test_references_before_sentences_are_not_text():
    assert convert(Text("MAT 1:1\tIglu nuna.\nMAT 1:2\tTaku aakka.\n")) == ["Iglu nuna.", "Taku aakka."]


def test_a_parallel_text_needs_a_choice_only_between_two_minor_languages():
    assert convert(Text("In the house.\tIglumi nuna.\nI saw it.\tTakuvara iglu.\n")) == [
        "Iglumi nuna.",
        "Takuvara iglu.",
    ]
    text = Text("Pa ri ochoch.\tIglumi nuna.\nXinwilo ri tz'i'.\tTakuvara iglu.\n")
    with pytest.raises(InputError, match=r"'1' for “Pa ri ochoch.” or tiers='2' for “Iglumi nuna.”"):
        convert(text)
    assert convert(text, reading=ReadOptions(tiers=["2"])) == ["Iglumi nuna.", "Takuvara iglu."]


@pytest.mark.parametrize(
    "content",
    [
        "kaiglumi\tka>iglu>mi\nnuna\tnuna>∅\ntakuvara\ttaku>vara\n",
        "ka>iglu>mi\nnuna>∅\n∅>taku>vara>\n",
        "ka>iglu>mi\nnuna\tnuna\ntakuvara\ttaku>vara\n",
        "ka>iglu>mi\tkaiglumi\nnuna\tnuna\ntaku>vara\ttakuvara\n",
        "Our words\n\nkaiglumi\tka>iglu>mi\nnuna\tnuna\ntakuvara\ttaku>vara\n",
        'Word\tMorphs\tNote\nkaiglumi\tka>iglu>mi\t"two\nlines\t"\nnuna\tnuna\t\ntakuvara\ttaku>vara\t\n',
        "ka# iglu# mi$\nnuna\ntaku# vara$\n",
        "# Output from Morfessor\n1 ka + iglu + mi\n1 nuna\n1 taku + vara\n",
        "kaiglumi\tka:ka_p iglu:iglu_N mi:+LOC\nnuna\tnuna:nuna_N ~:+ABS\ntakuvara\ttaku:taku_V vara:+1SG\n",
        "kaiglumi\tka @@iglu @@mi\t110\nnuna\tnuna\t000\ntakuvara\ttaku @@vara\t100\n",
        "kaiglumi\tka iglu mi\nnuna\tnuna\ntakuvara\ttaku vara\n",
        "kaiglumi,ka-iglu-mi\nnuna,nuna\ntakuvara,taku=vara\n",
        "Word;Gloss;Morphemes\nkaiglumi;in it;ka-iglu-mi\nnuna;land;nuna\ntakuvara;I saw;taku-vara\n",
    ],
)
@pytest.mark.parametrize("role", ["files", "gold"])
def test_gold_that_shows_itself(content, role):
    assert convert(**{role: Text(content)}) == WORDS


@pytest.mark.parametrize(
    "content",
    [
        "ka iglu mi\nnuna\ntaku vara \n",
        "ka-iglu-mi\nnuna\ntaku=vara\n",
        "ka+iglu+mi\nnuna\ntaku+vara\n",
        "ka- iglu -mi\nnuna\ntaku -vara\n",
        "kaiglumi ka iglu mi\nnuna nuna\ntakuvara taku vara\n",
        "ka/PRE + iglu/STM + mi/SUF\nnuna/STM\ntaku/STM + vara/SUF\n",
    ],
)
def test_gold_that_must_be_named(content):
    assert convert(gold=Text(content)) == WORDS


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("$i# ki$ ke$ki ta# e$$, te$# o$ti$", "$iki ke$ki tae$, te$o$ti\t$i>ki ke$ki ta>e$, te$>o$ti"),
        ("ta# ka\\$$ \\#1 a\\\\", "taka$ #1 a\\\tta>ka$ #1 a\\"),
        ("ni+ki-ta\tni+>ki->ta", "ni+ki-ta\tni+>ki->ta"),
        ("a>b iglumi\ta>b iglu>mi", "a>b iglumi\ta>b iglu>mi"),
        ("K’ása\tk'a\u0301>sa", "K’ása\tK’á>sa"),
        ("iglumi\tiglu>mi\tig>lumi", "iglumi\tiglu>mi\tig>lumi"),
        ("iglumi\tiglu mi, ig lumi", "iglumi\tiglu>mi\tig>lumi"),
        ("p+ ka m+k+ ri", "p+kam+k+ri\tp+>ka>m+k+>ri"),
    ],
)
def test_marks_that_are_letters_too_and_alternatives(content, line):
    assert convert(gold=Text(content + "\n" + "ta ka\n" * content.startswith("p+")))[0] == line


def test_conflicting_analyses_are_all_kept():
    assert convert(gold=Text("iglu>mi\nig>lumi\n")) == ["iglumi\tiglu>mi", "iglumi\tig>lumi"]


def test_converted_lines_read_back_the_same():
    lines = ["Iglu nuna.", "Iglumi nuna.\tIglu>mi nuna.", *(f"Taku aakka {'a' * size}." for size in range(1, 9))]
    assert convert(Text("\n".join(lines))) == lines


def test_morphs_that_do_not_spell_their_word_are_named(caplog):
    corpus = read_corpus(gold=Text("iglumi\tiglu>mi\n\nnunami\ttaku>vara\n", "gold.tsv"))
    assert "gold.tsv, line 3: The morphs “taku>vara” do not spell “nunami”. Make both" in caplog.text
    assert [(entry.text, entry.analyses) for entry in corpus.entries] == [("iglumi", ((4,),)), ("nunami", ())]


def test_skipped_lines_are_counted(caplog):
    corpus = read_corpus(Text("word,count\n" + "iglu,1\n" * 9 + ",2\n" * 7, "list.csv"))
    assert corpus.files[0].skipped_lines == 7
    assert "list.csv, line 11: Skipped" in caplog.text
    assert "Lines skipped: 7" in caplog.text


@pytest.mark.parametrize("header", ["word,count", ""])
@pytest.mark.parametrize("count", ["NaN", "Infinity", "NA"])
def test_a_faulty_count_loses_no_word(header, count, caplog):
    assert convert(Text(f"{header}\niglu,{count}\nnuna,2\ntaku,3\n")) == ["iglu\t1", "nuna\t2", "taku\t3"]
    assert f"line 2: “{count}” is not a count" in caplog.text


@pytest.mark.parametrize(
    ("above", "kept", "warning"),
    [
        ("Words", [], "Skipped: “Words”"),
        ("Our list\t", [], "Skipped: “Our list”"),
        ("Values\n", [], "Skipped: “Values”"),
        ("aakka\t", ["aakka"], "line 1: “aakka” stands alone"),
    ],
)
def test_a_lone_cell_above_a_table_is_never_passed_in_silence(above, kept, warning, caplog):
    assert convert(Text("\n".join([above, *WORDS]))) == [*kept, *WORDS]
    assert warning in caplog.text


def test_a_review_sheet_reads_back():
    rows = [
        ("'ane", "'a>ne", 3, "'ane +kwa"),
        ("+kwa", "+>kwa / +k>wa", 2, "=x"),
        ("'+x", "'+>x", 1, ""),
        ("ta", "", 1, "ta"),
    ]
    sheet = spreadsheet(["word", "morphs", "count", "example"], rows)
    assert convert(gold=Text(sheet, "sheet.csv")) == ["'ane\t'a>ne", "+kwa\t+>kwa\t+k>wa", "'+x\t'+>x", "ta"]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff###PREFIXES###\r\nka \r\n\r\n###STEMS###\r\niglu\r\n###SUFFIXES###\r\nmi\r\nn'ni\r\n",
        "### Prefixes ###\nka-\n###stems###\niglu-\n###SUFFIXES###\n-mi\n-n'ni-\n",
        "ka-\niglu\n-mi\n=n'ni\n",
        "# From the grammar\nka‑ 'first person'\n*iglu\n–mi, -n'ni (locative)\n-∅\n",
        "Prefixes:\nka\nStems:\niglu\nSuffixes:\nmi\nn'ni\n",
        "ka-\tmy\niglu\thouse\n-mi\tin\n-n'ni\ton\n",
        "Form,Type,Gloss\nka,prefix,my\niglu,root,house\nmi,Suffix,in\nn'ni,enclitic,on\n",
        "Prefixes;Stems;Suffixes\nka;iglu;mi\n;;n'ni\n",
    ],
)
def test_seed_files_lose_nothing(content):
    corpus = read_corpus(affixes=Text(content))
    assert corpus.affixes == [("ka", "prefix"), ("iglu", "stem"), ("mi", "suffix"), ("n'ni", "suffix")]


def test_optional_letters_give_both_seeds():
    assert read_corpus(affixes=Text("-(u)ni")).affixes == [("uni", "suffix"), ("ni", "suffix")]


def test_a_seed_file_given_as_text_gives_no_words():
    corpus = read_corpus(Text("###SUFFIXES###\nmi\n"))
    assert (corpus.affixes, corpus.entries) == ([("mi", "suffix")], [])


@pytest.mark.parametrize(
    "content",
    ["\ufeffata\r\n\r\n Ili \r\n", "# Rude words\nata\t# very rude\nIli\t3\n", "word,reason\nata,a\nIli,b\n"],
)
def test_never_lists(content):
    assert read_never(Text(content)) == ["ata", "Ili"]


@pytest.mark.parametrize("content", ["ata\tili*\n*una\n", "ata\tili*\t*una", '"ata"\t\n\tili*\n###\n*una'])
def test_every_cell_of_a_never_list_counts(content):
    assert read_never(Text(content)) == ["ata", "ili*", "*una"]


def test_an_encoding_belongs_to_the_file_that_it_is_given_for(tmp_path, caplog):
    (story := tmp_path / "a.txt").write_text("abʼraham iglu", "utf-8")
    (sheet := tmp_path / "b.csv").write_text("word,morphs\ntápani,tápa>ni\nk?iche,k?i>che\n", "cp1252")
    with pytest.raises(InputError) as refusal:
        read_corpus(tmp_path)
    advice = refusal.value.changes[0]
    assert (advice.file, advice.value, advice.sample) == (str(sheet), "windows-1252", "tápani,tápa>ni")
    corpus = read_corpus(tmp_path, options=ReadOptions(per_file={sheet: FileOptions(encoding=advice.value)}))
    assert [passage.text for passage in corpus.passages()][:2] == ["abʼraham iglu", "tápani"]
    assert "line 3: A ? inside a word" in caplog.text
    assert run_command("convert", tmp_path, "--encoding", f"{sheet}=latin-1").stdout.startswith("abʼraham iglu\ntá")
    for options in (ReadOptions("windows-1252"), ReadOptions(per_file={tmp_path: FileOptions(encoding="cp1252")})):
        with pytest.raises(InputError, match=r"a\.txt: This file is UTF-8"):
            read_corpus(tmp_path, options=options)
    story.write_text("plain iglu", "utf-8")
    assert len(list(read_corpus(tmp_path, options=ReadOptions("windows-1252")).passages())) == 3


def test_a_column_can_be_picked_for_one_file(tmp_path):
    (first := tmp_path / "a.tsv").write_text("In the house.\tIglumi nuna.\n", "utf-8")
    (tmp_path / "b.tsv").write_text("Takujuq ata.\tHe sees.\n", "utf-8")
    assert (
        run_command("convert", tmp_path, "--tier", "1", "--tier", f"{first}=2").stdout == "Iglumi nuna.\nTakujuq ata.\n"
    )


@pytest.mark.parametrize(
    "content",
    ["word\ntext\n", "form\nata\n", "#ata\nili\n", "ata\n\nili\t1\nuna\t2\ntaa\t3"],
)
def test_a_never_list_loses_no_line(content):
    assert read_never(Text(content)) == [line.split("\t")[0] for line in content.splitlines() if line]


@pytest.mark.parametrize(
    "content",
    [
        "к'\tӄ\na\tа\n",
        "Our table\nWrong;Right;Note\nк';ӄ;hook\nU+0061;а;\n",
        "right,wrong\nӄ,к'\nа,a",
        "# Fixes\nк' -> ӄ\na а\n",
        '"к\'","ӄ"\r\na,а',
    ],
)
def test_replacement_tables(content):
    assert read_replacements(Text(content)) == [("к'", "ӄ"), ("a", "а")]


@pytest.mark.parametrize("content", ["a b\nc\n", "a b\nA c\n", "a b\nc d\te\n"])
def test_faulty_replacements_are_refused_with_their_line(content):
    with pytest.raises(InputError, match="line 2"):
        read_replacements(Text(content))


def test_lists_for_options_are_not_text_for_lying_in_its_folder(tmp_path):
    contents = {"a.txt": "Iglu nuna.", "affixes.txt": "-uku\nile", "never.txt": "ata", "fixes.tsv": "q\tk"}
    for name, content in (contents | {"glossed.txt": "\\t iglumi taku\n\\m iglu -mi taku"}).items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    recipe = as_recipe(
        tmp_path,
        affixes=[tmp_path / "affixes.txt", tmp_path / "glossed.txt"],
        never=tmp_path / "never.txt",
        reading=ReadOptions(replacements=tmp_path / "fixes.tsv"),
    )
    corpus = read(recipe).corpus
    assert [passage.text for passage in corpus.passages()] == ["Iglu nuna.", "iglumi taku"]
    assert [affix.form for affix in corpus.affixes] == ["uku", "ile", "mi"]
