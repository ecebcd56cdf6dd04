import random
from pathlib import Path

import pytest
from commands import run_command
from exported import evaluate
from keyboards import build_from, tapped

import morphkey
from morphkey.base.storage import migrate
from morphkey.keyboard.forbidding import split_entries
from morphkey.keyboard.never import NeverList, rules_of, words_against
from morphkey.keyboard.tables import KeyboardTables
from morphkey.text.orthography import Orthography

LINES = [
    f"{start} {rest}"
    for start in ("le", "ri", "pa")
    for rest in (
        "uBongekile no-Bongekile Sarah's",
        "uSam Sam's same samela",
        "uThemba ithemba bathemba ngiyathemba",
        "bulala bulalani ukubula hambani",
    )
]


def removed(*entries):
    model = build_from(*LINES, never=entries)
    return {each.entry: " ".join(each.words) for each in model.withheld.forbidden}


def test_entries_are_parted_by_whatever_is_not_a_letter():
    lines = ["# a comment", "ab,cd; ef\tgh/ij  # why", "“kl”. 12", "* mn* *op", "q/r"]
    assert split_entries(lines[:-1], Orthography()) == ["ab", "cd", "ef", "gh", "ij", "kl", "mn*", "*op"]
    assert split_entries(lines[-1:], Orthography(medial="/")) == ["q/r"]


def test_entries_may_be_quoted_or_cited_as_stems():
    lines = ["'ab', ‘cd’, ef＊", "-bulala", "hamba-", "-mi"]
    assert split_entries(lines, Orthography(medial="'-", final="'")) == ["ab", "cd", "ef*", "*bulala", "hamba*", "mi"]


def test_a_name_is_caught_inside_its_inflections_and_takes_no_innocent_word():
    assert removed("Bongekile", "sarah", "Sam", "Themba", "bula", "absent") == {
        "Bongekile": "no-bongekile ubongekile",
        "sarah": "sarah's",
        "Sam": "sam's usam",
        "Themba": "uthemba",
        "bula": "",
        "absent": "",
    }


def test_a_star_stands_for_any_letters():
    assert removed("bula*", "*ani", "*kubu*") == {
        "bula*": "bulala bulalani",
        "*ani": "bulalani hambani",
        "*kubu*": "ukubula",
    }


def test_forms_that_the_corpus_lacks_are_forbidden_too():
    session = build_from(*LINES, never=["uBongekile", "bula*"]).session()
    session.learn("kuBongekile bulalile ukubulala")
    assert list(session.memory.words()) == ["ukubulala"]


def test_one_more_word_is_forbidden_without_a_build():
    model = build_from(*LINES)
    stricter = model.forbidding(["hambani", "Bongekile"])
    assert "le hambani " in tapped(model, "le ham")
    assert "le hambani " not in tapped(stricter, "le ham")
    assert model.vocabulary.counts.keys() - stricter.vocabulary.counts.keys() == {
        "hambani",
        "no-bongekile",
        "ubongekile",
    }

    def pairs(vocabulary):
        words = list(vocabulary.counts)
        return {(words[first], words[second]) for first, second, _ in vocabulary.pairs}

    assert {("bulala", "bulalani")} <= pairs(stricter.vocabulary) < pairs(model.vocabulary)


def test_both_runtimes_and_the_build_agree_on_what_is_forbidden():
    chance = random.Random(0)
    words = ["".join(chance.choices("aa𐐨𐐨-'", k=chance.randint(1, 9))) for _ in range(2000)]
    stored, added = ["a𐐨a𐐨a", "𐐨𐐨𐐨*", "aa"], ["*aa-", "*a'a*", "𐐨", "aa𐐨𐐨𐐨", "*"]
    rules = [rule for entry in stored + added for rule in rules_of(entry)]
    expected = list(filter(NeverList().with_rules(rules).forbids, words))
    assert 100 < len(expected) < 1000
    assert set().union(*words_against(rules, words).values()) == set(expected)
    script = """(keyboard, [added, words]) => {
      added.forEach((entry) => keyboard.forbid(entry));
      return words.filter((word) => keyboard.never.forbids(word));
    }"""
    assert evaluate(build_from(*LINES, never=stored), script, [added, words]) == expected


def test_an_open_javascript_session_obeys_at_once():
    script = """(keyboard) => {
      const session = keyboard.session(), shown = () => session.suggest("le ham").map((each) => each.display);
      const before = shown();
      keyboard.forbid("Hambani");
      return [before, shown()];
    }"""
    assert ["hambani" in shown for shown in evaluate(build_from(*LINES), script)] == [True, False]


def test_the_clear_list_of_a_first_version_model_still_forbids():
    record = morphkey.load(Path(__file__).parents[1] / "stored/format-1-crf.morphkey").to_record()["keyboard"]["record"]
    never = KeyboardTables.restore(migrate(record | {"never": ["suli"]}, 1, KeyboardTables.MIGRATIONS)).never
    assert [never.forbids(word) for word in ("suli", "sulini")] == [True, False]


@pytest.mark.parametrize("content", ["hambani,bulala,absent", "hambani/bulala/absent"])
def test_the_command_says_what_each_entry_did(content, tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(LINES))
    (tmp_path / "never.txt").write_text(content)
    options = ["--never", tmp_path / "never.txt", "--segmenter", "bpe", "-o", tmp_path / "m.morphkey"]
    printed = run_command("build", tmp_path / "text.txt", *options).stdout
    assert "hambani removed 1 word: hambani" in printed
    assert "bulala removed 1 word" in printed
    assert "still forbidden: absent" in printed
    assert "It matched nothing" in (tmp_path / "m.morphkey.html").read_text("utf-8")
