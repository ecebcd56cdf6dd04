import json
import random

import field_files as files
import pytest
from commands import run_command

import morphkey
from morphkey import ReadOptions, Text
from morphkey.cli.options import as_option
from morphkey.corpus.checks import find_problems
from morphkey.corpus.reading import corpus_orthography, read_corpus

CYRILLIC = ["ӄо", "ра", "ны", "ӈэ", "тык", "вал", "мо", "гым"]
LATIN = ["ta", "ku", "mi", "na", "qi", "lu", "sa", "pi"]


def sentences(syllables, count=200, seed=0):
    chance = random.Random(seed)
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(150)]
    return [" ".join(chance.choices(words, k=5)) for _ in range(count)]


def problems(lines, gold=None, options=None):
    corpus = read_corpus(Text("\n".join(lines)), gold=gold and Text("\n".join(gold), "gold"))
    return find_problems(corpus, corpus_orthography(corpus, options or ReadOptions()))


@pytest.mark.parametrize("syllables", [CYRILLIC, LATIN, [*LATIN, "χa", "θi", "k'a"]])
def test_a_clean_corpus_has_no_findings(syllables):
    assert problems(sentences(syllables)) == []


@pytest.mark.parametrize(
    ("syllables", "line", "kind", "shown"),
    [
        (CYRILLIC, "ӄорa ныра", "look-alike", "row: a а"),
        (LATIN, "tаku mina", "look-alike", "row: а a"),
        (CYRILLIC, "к’ора ныра", "look-alike", "row: к' ӄ"),
        (CYRILLIC, "қора ныра", "look-alike", "row: қ ӄ"),
        (LATIN, "They went to the house of his mother.", "foreign", "They went"),
        (LATIN, "schwarze Hunde bellen fröhlich vorbei", "foreign", "schwarze"),
        (LATIN, "καλή μέρα σου", "foreign", "καλή"),
        (LATIN, "tápani".encode().decode("cp1252"), "garbled", "tÃ¡pani"),
    ],
)
def test_one_bad_line_is_found(syllables, line, kind, shown):
    lines = sentences(syllables)
    [finding] = problems([*lines[:7], line, *lines[7:]])
    assert (finding.kind, finding.line) == (kind, 8)
    assert shown in finding.worded(as_option)


def test_translations_between_all_the_lines():
    lines = [line for index, own in enumerate(sentences(LATIN)) for line in (own, f"He saw the {index} dogs and left.")]
    findings = problems(lines)
    assert [finding.line for finding in findings] == [2, 4, 6, 8, 10]
    assert findings[-1].times == 200


def test_repeated_lines():
    lines = sentences(LATIN)
    [finding] = problems(lines + lines[2:5])
    assert (finding.kind, finding.line, finding.times) == ("repeated", 201, 3)
    assert "line 3" in finding.problem


def test_gold_in_another_spelling_and_its_cure():
    lines = sentences(LATIN)
    gold = [f"{word[:2]}>{word[2:]}".replace("k", "c") for word in sorted(set(" ".join(lines).split()))]
    assert {finding.kind for finding in problems(lines, gold)} == {"variants"}
    # Where the gold has both, they cannot be one letter.
    findings = problems(lines, [word.replace("c", "k") if at % 2 else word for at, word in enumerate(gold)])
    assert {(finding.kind, finding.source) for finding in findings} == {("gold spelling", "gold")}
    assert findings[0].changes[0].value == ("c", "k")
    assert problems(lines, gold, ReadOptions(replacements=Text("c k"))) == []


def test_quotation_marks_are_learned_as_no_part_of_a_word_but_converted_as_written():
    lines = ["'ama ta'a ri", "ri 'ama wa", "ta'a: 'ri 'ama wa.'"]
    assert read_corpus(Text("\n".join(lines))).sentences[2].text == "ta'a: “ri 'ama wa.”"
    assert morphkey.convert(Text("\n".join(lines))) == lines


def run(*arguments):
    result = run_command(*arguments)
    return result.stdout


@pytest.fixture
def toolbox(tmp_path):
    (path := tmp_path / "story.txt").write_text(files.TOOLBOX, encoding="utf-8")
    return path


def test_inspect_shows_format_counts_and_alphabet(toolbox):
    shown = run("inspect", toolbox)
    assert "story.txt: Toolbox text\n  2 sentences or paragraphs, 4 words\n  read: \\tx, \\mb\n" in shown
    assert "3 words have several morphs: 2 spelled by them, 1 cut by alignment, 0 left uncut" in shown
    assert "Alphabet: a g i k l m n p r t u v\n" in shown
    assert json.loads(run("inspect", toolbox, "--json"))["files"][0]["words"] == 4


def test_convert_writes_gold_lines_words_or_seeds(toolbox):
    assert run("convert", toolbox).splitlines() == files.GOLD
    assert run("convert", toolbox, "--words").splitlines()[:2] == ["Kaiglumi\tKa>iglu>mi", "nuna\tnuna"]
    assert run("convert", "--affixes", toolbox).split()[:4] == ["###PREFIXES###", "ka", "###SUFFIXES###", "vara"]


def test_a_model_keeps_its_replacements_and_shows_them(toolbox, tmp_path):
    (table := tmp_path / "fixes.tsv").write_text("c\tk\n", encoding="utf-8")
    run("train-segmenter", toolbox, "--method", "morfessor", "--replacements", table, "-o", model := tmp_path / "model")
    shown = run("inspect", model)
    assert "Method: morfessor" in shown
    assert "Replacements: c → k" in shown
    assert "segmenter" in shown.splitlines()[-1]
