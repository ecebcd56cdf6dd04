import csv
import json
import random
import re
from contextlib import suppress

import pytest
from browsing import DEMO
from commands import run_command
from mutations import mutate
from rapidfuzz.distance import Prefix

import morphkey
from morphkey.base.kinds import kind_of
from morphkey.report.kinds import TRIAL_SHEET


def sentence(condition, target, steps, pace=500, **more):
    """A step is a key, a backspace as None, or the suggestions in view with the slot taken or the key pressed."""
    text, events = "", []
    for number, step in enumerate(steps, 1):
        shown, action = step if isinstance(step, tuple) else ([], step)
        event = {"time": number * pace, "kind": "key", "before": text, "removed": "", "inserted": action}
        if action is None:
            event |= {"kind": "backspace", "removed": text[-1], "inserted": ""}
        elif isinstance(action, int):
            removed = text[len(text) - shown[action][0] :]
            event |= {"kind": "tap", "slot": action, "removed": removed, "inserted": shown[action][1]}
        text = text[: len(text) - len(event["removed"])] + event["inserted"]
        events.append(event | {"shown": shown})
    saved = {"condition": condition, "practice": False, "target": target, "typed": text, "interrupted": False}
    return saved | {"events": events} | more


def log(participant, sentences, **more):
    order = ["a", "b"] if participant % 2 else ["b", "a"]
    saved = {
        "morphkey trial": 1,
        "trial": "t",
        "run": f"r{participant}",
        "participant": participant,
        "dotless_i": False,
    }
    saved |= {"conditions": ["a", "b"], "order": order, "ratings": [4, 2], "sentences": sentences}
    return morphkey.Text(json.dumps(saved | more, ensure_ascii=False), f"{participant}.json")


def paced(participant, pace_a, pace_b):
    return log(participant, [sentence("a", "ri xin", "ri xin", pace_a), sentence("b", "ri xin", "ri xin", pace_b)])


def values(results, condition):
    return {measure: mean and mean.value for measure, mean in results.means[condition].items()}


WORKED = sentence(
    "a",
    "Ri xinwarik, kʼa.",
    [
        ([[0, "Re ", "word"], [0, "Ri ", "word"]], 1),
        ([[0, "xin", "morph"]], "x"),  # passed over
        ([[0, "i", "morph"], [0, "at", "morph"]], 1),  # wrong, beside one that saves nothing
        None,
        None,
        ([[0, "in ", "word"], [0, "inwar", "morph"]], 1),
        "o",
        ([[1, "ik ", "word"]], 0),  # mends a slip, and is right although a comma follows
        *"k'a.",
    ],
)


def test_a_worked_sentence():
    results = morphkey.analyse_trial(log(1, [sentence("a", "skip", "oops", practice=True), WORKED]))
    assert results.sentences[0].typed == "Ri xinwarik k'a."
    assert values(results, "a") == pytest.approx(
        {
            "characters_per_minute": 60 * (16 - 3) / 5.5,
            "words_per_minute": 12 * (16 - 3) / 5.5,
            "keystrokes_per_character": 12 / 16,
            "word_taps_per_100_characters": 200 / 16,
            "part_taps_per_100_characters": 200 / 16,
            "errors_left_percent": 100 / 17,
            "deleted_percent": 200 / 18,
            "wrong_taps_percent": 25,
            "uptake_percent": 75,
            "written_by_taps_percent": 1200 / 18,
            "suggestions_per_character": 8 / 16,
            "ease": 4,
        }
    )
    assert set(values(results, "b").values()) == {None}


def test_an_earlier_slip_and_turkish_capitals_do_not_make_a_tap_wrong():
    copy = sentence("a", "Irmak ılık", [*"ırrmak ı", ([[0, "lık ", "word"]], 0)])
    (row,) = morphkey.analyse_trial(log(1, [copy], dotless_i=True)).sentences
    assert (row.counts.errors, row.counts.wrong_taps, row.counts.chances_taken) == (1, 0, 1)


def test_intervals_and_tests_are_students_over_people(caplog):
    from scipy import stats

    paces = [(400, 500), (600, 800), (300, 320), (1000, 1500)]
    results = morphkey.analyse_trial([paced(number, *each) for number, each in enumerate(paces, 1)])
    first, second = ([60_000 / each[side] for each in paces] for side in (0, 1))
    expected = stats.ttest_rel(first, second)
    found = results.differences["a", "b"]["characters_per_minute"]
    assert (found.low, found.high, found.p_value) == pytest.approx((*expected.confidence_interval(), expected.pvalue))
    assert results.means["a"]["characters_per_minute"].value == pytest.approx(sum(first) / 4)
    assert results.means["a"]["ease"].value == 3
    assert caplog.text == ""


def test_faults_of_the_design_are_named_and_no_run_counts_twice(caplog):
    slow = sentence("a", "ri xin", "ri xin", 60_000, interrupted=True)
    early = log(1, [slow], ratings=[])
    later = log(1, [slow, sentence("a", "ri xin", "ri xin")], ratings=[5])
    results = morphkey.analyse_trial([later, early, log(1, [], run="again", ratings=[])])
    assert (results.people, len(results.sentences)) == (1, 2)
    assert values(results, "a")["characters_per_minute"] == 120
    for warning in ("counts once", "stopped early", "started over", "page was left", "multiple of 2"):
        assert warning in caplog.text


def test_the_command_reads_a_folder_and_writes_a_safe_sheet(tmp_path):
    formula = sentence("b", "=1+1", "=1+1")
    for each in (log(1, [WORKED, formula]), paced(2, 400, 500)):
        (tmp_path / each.name).write_text(each.content, encoding="utf-16")
    (tmp_path / "notes.txt").write_text("Two people came.", encoding="utf-8")
    result = run_command("trial", str(tmp_path), "--sheet", str(tmp_path / "rows.csv"))
    assert "2 people copied 4 sentences." in result.stdout
    assert "Characters a minute 145.9 (93.9 to 197.9) 120.0" in " ".join(result.stdout.split())
    assert "a less b, within each person" in result.stdout
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["condition"], row["turn"]) for row in rows] == [("a", "1"), ("b", "2"), ("a", "2"), ("b", "1")]
    assert rows[1]["typed"] == "'=1+1"
    assert kind_of((tmp_path / "rows.csv").rename(tmp_path / "moved.csv")) is TRIAL_SHEET
    printed = json.loads(run_command("trial", str(tmp_path), "--json").stdout)
    assert printed["conditions"]["b"]["words_per_minute"] == {"value": 24, "low": None, "high": None, "people": 2}


@pytest.mark.parametrize(
    ("logs", "message"),
    [
        ([], "no logs"),
        (morphkey.Text(""), "not a trial's log"),
        (morphkey.Text("[1]"), "not a trial's log"),
        (morphkey.Text("[" * 100_000), "not a trial's log"),
        (morphkey.Text(log(1, [WORKED]).content[:-9]), "cut short"),
        (log(1, [WORKED], **{"morphkey trial": 2}), "newer morphkey"),
        (log(1, [WORKED | {"condition": "c"}]), "damaged"),
        (log(1, [WORKED | {"events": WORKED["events"][::-1]}]), "damaged"),
        (log(1, [WORKED | {"typed": "a" * 20_000}]), "damaged"),
        (morphkey.Text(log(1, [WORKED]).content.replace('"word"', '"mot"')), "damaged"),
        (log(1, [WORKED], offers={"a": "some"}), "damaged"),
        (log(1, [WORKED], begun=[]), "damaged"),
        (log(0, [WORKED]), "damaged.*participant"),
        (log(1, []), "No sentence was finished"),
        ([log(1, [WORKED]), log(2, [WORKED], trial="u")], r"2\.json: This log is of another trial than 1\.json"),
    ],
)
def test_bad_logs_are_refused(logs, message):
    with pytest.raises(morphkey.InputError, match=message):
        morphkey.analyse_trial(logs)


def test_damage_never_gives_a_traceback():
    chance, whole, read = random.Random(0), log(1, [WORKED]).content, 0
    odd = [None, -1, 1e999, 10**400, "", " ", "\ud800", [], {}, True, [[]]]

    def spoil(value):
        if chance.random() < 0.01:
            return chance.choice(odd)
        if isinstance(value, dict):
            return {key: spoil(each) for key, each in value.items()}
        return list(map(spoil, value)) if isinstance(value, list) else value

    for _ in range(300):
        for damaged in (mutate(whole, chance), json.dumps(spoil(json.loads(whole)))):
            with suppress(morphkey.InputError):
                json.dumps(morphkey.analyse_trial(morphkey.Text(damaged)).as_json(), allow_nan=False)
                read += 1
    assert 0 < read < 600


def tapping(words):
    """Each word is written by its first letter and a tap."""
    return [step for word in words.split() for step in (word[0], ([[0, word[1:] + " ", "word"]], 0))]


SENTENCE = "kelemi osutangik tami kelumi wansaki tamilu osu nakamiklu"


@pytest.mark.parametrize(
    "steps",
    [
        [*tapping("kelemi"), *tapping("tami kelumi wansaki tamilu osu nakamiklu")],
        [*"kel ost ", *tapping("tami kelumi wansaki tamilu osu nakamiklu")],
        [*"kelemi kelemi osutangik ", *tapping("tami kelumi wansaki tamilu osu nakamiklu")],
        [*"kelemiosutangik ", *tapping("tami kelumi wansaki tamilu osu nakamiklu")],
        [*"kelemi osu tangik ", *tapping("tami kelumi wansaki tamilu osu nakamiklu")],
    ],
    ids=["word skipped", "letters dropped", "word doubled", "space dropped", "space added"],
)
def test_an_uncorrected_slip_does_not_spoil_the_rest_of_the_sentence(steps):
    (row,) = morphkey.analyse_trial(log(1, [sentence("a", SENTENCE, steps)])).sentences
    assert row.counts.wrong_taps == 0
    assert row.counts.chances == row.counts.chances_taken == row.counts.word_taps >= 6


@pytest.mark.parametrize("separator", ["፡", "\u200b"])
def test_taps_are_judged_by_the_word_where_a_script_has_its_own_separator(separator):
    steps = [step for word in ("ሰላም", "ለዓለም", "ይሁን") for step in (word[0], ([[0, word[1:] + separator, "word"]], 0))]
    (row,) = morphkey.analyse_trial(log(1, [sentence("a", separator.join(["ሰላም", "ለዓለም", "ይሁን"]), steps)])).sentences
    assert (row.counts.wrong_taps, row.counts.chances_taken, row.counts.errors) == (0, 3, 0)


def test_chances_that_were_passed_over_count_after_a_skipped_word():
    passed_over = [([[0, word + " ", "word"]], word[0]) for word in ("tami", "kelumi")]
    steps = [*tapping("kelemi"), passed_over[0], *"ami ", passed_over[1], *"elumi wansaki tamilu osu nakamiklu"]
    assert values(morphkey.analyse_trial(log(1, [sentence("a", SENTENCE, steps)])), "a")["uptake_percent"] == 100 / 3


def test_a_tap_is_judged_by_its_place_even_if_the_text_before_it_is_mended_later():
    steps = [*"kel ", *tapping("osutangik"), *[None] * 11, *"emi ", *tapping("tami"), *[None] * 5, *SENTENCE[7:]]
    (row,) = morphkey.analyse_trial(log(1, [sentence("a", SENTENCE, steps)])).sentences
    assert (row.counts.word_taps, row.counts.wrong_taps, row.counts.errors) == (2, 1, 0)


def test_what_the_page_flags_is_left_out_or_named():
    hidden = sentence("a", "ri xin", tapping("ri xin"))
    hidden["events"][-1]["in_view"] = False
    copies = [hidden, sentence("a", SENTENCE, "k"), sentence("a", "ri xin", "ri xi", cut_short=True)]
    results = morphkey.analyse_trial(log(1, copies, familiar=["b"], changed_page=True))
    assert [row.counts.chances for row in results.sentences] == [1]
    found = {finding.kind: finding.times for finding in results.findings}
    assert found == {"cut short": 2, "changed page": 1, "familiar": 1, "unbalanced": 1}


def test_intervals_stay_inside_the_range_of_their_measure():
    keen, slow = tapping("ri xin"), [*tapping("ri"), ([[0, "xin ", "word"]], "x"), *"in"]
    logs = [log(1, [sentence("a", "ri xin", keen), sentence("b", "ri xin", slow, 5000)])]
    logs += [log(2, [sentence("a", "ri xin", slow, 5000), sentence("b", "ri xin", keen)])]
    results = morphkey.analyse_trial(logs)
    means, gaps = results.means["a"], results.differences["a", "b"]
    assert 0 <= means["uptake_percent"].low < 75 < means["uptake_percent"].high <= 100
    assert (means["ease"].low, means["ease"].high, means["characters_per_minute"].low) == (1, 5, 0)
    assert (gaps["uptake_percent"].low, gaps["uptake_percent"].high, gaps["ease"].high) == (-100, 100, 4)


@pytest.mark.parametrize(
    ("before", "shown", "rest", "is_chance"),
    [
        ("ri xo", [1, "i", "morph"], "n", True),
        ("ri xinw", [1, " ", "word"], "kam", True),
        ("rx", [1, "i ", "word"], "xin kam", True),
        ("ri xi", [0, "n ", "word"], "kam", True),
        ("rixi", [2, " xin ", "word"], "kam", True),
        ("ri x i", [2, "in ", "word"], "kam", True),
        ("ri xin kan", [1, "m ", "word"], "", True),
        ("ri xin ka", [0, "m ", "word"], "", False),
        ("ri xin ka", [2, "Kam ", "word"], "", False),
        ("ri xin", [0, " ", "word"], "kam", False),
    ],
)
@pytest.mark.parametrize("stop", ["", "."])
def test_a_chance_is_a_suggestion_that_does_the_work_of_two_keys(before, shown, rest, is_chance, stop):
    ending = " kam" if shown[2] == "morph" else ""
    copy = sentence("a", f"ri xin kam{stop}", [*before, ([shown], 0), *rest, *ending])
    (row,) = morphkey.analyse_trial(log(1, [copy])).sentences
    assert (row.counts.wrong_taps, row.counts.chances, row.counts.chances_taken) == (0, is_chance, is_chance)


def test_a_tap_that_parts_two_words_is_wrong_if_either_is():
    for shown in ([3, "a xin ", "word"], [2, " xil ", "word"]):
        copy = sentence("a", "ri xin kam", [*"rixi", ([shown], 0), *"kam"])
        assert morphkey.analyse_trial(log(1, [copy])).sentences[0].counts.wrong_taps == 1


def test_the_next_word_is_no_chance_while_a_wrong_one_is_being_deleted():
    steps = [([[0, "re ", "word"]], 0), ([[0, "xin ", "word"]], None), None, *"i xin"]
    assert morphkey.analyse_trial(log(1, [sentence("a", "ri xin", steps)])).sentences[0].counts.chances == 0


@pytest.mark.parametrize("dated", [False, True])
def test_someone_who_starts_over_is_one_person_and_no_retry_is_timed(dated):
    first, again = ({"started": f"2027-01-0{day}T10:00:00.000Z"} if dated else {} for day in (1, 2))
    begun = {"1": sentence("a", "xin kam", "xin")}
    stopped = log(1, [sentence("a", "ri xin", "ri xin")], run="z", ratings=[], begun=begun, **first)
    copies = [sentence(*each, each[1], 100) for each in (("a", "ri xin"), ("a", "xin kam"), ("b", "kam ri"))]
    results = morphkey.analyse_trial([log(1, copies, **again), stopped, paced(2, 500, 100)])
    assert [(row.run, row.counts.seconds) for row in results.sentences[:3]] == [("z", 2.5), ("r1", 0), ("r1", 0.5)]
    assert results.people == results.means["a"]["ease"].people == 2
    assert {finding.kind for finding in results.findings} == {"started over", "interrupted"}


def test_two_finished_runs_with_one_number_are_two_people(caplog):
    assert morphkey.analyse_trial([log(1, [WORKED]), log(1, [WORKED], run="other")]).people == 2
    assert "2 finished runs have the number 1" in caplog.text


def suggestion(text, target, chance):
    """Right or wrong, for a word or a part of it, and mending any slip."""
    sound = Prefix.similarity(text, target)
    rest = re.match(r"\S* ", f"{target} "[sound:])[0]
    insert = chance.choice(["", "z"]) + rest[: chance.randint(1, len(rest))]
    return [len(text) - sound, insert, "word" if insert.endswith(" ") else "morph"]


def copy_with_slips(target, chance):
    """The steps of a typist who takes some right suggestions, and their own count of chances and of those taken."""
    text, steps, chances, taken = "", [], 0, 0
    while text.strip() != target:
        shown = [suggestion(text, target, chance) for _ in range(chance.randrange(4))]
        results = [text[: len(text) - delete] + insert for delete, insert, _ in shown]
        right = [slot for slot, result in enumerate(results) if f"{target} ".startswith(result)]
        # By hand, it is a backspace for each letter after the slip, and then a key for each letter.
        sound = Prefix.similarity(text, target)
        saving = [slot for slot in right if len(text) - sound + len(results[slot][: len(target)]) - sound > 1]
        chances += bool(saving)
        if saving and chance.random() < 0.4:
            action, text, taken = saving[0], results[saving[0]], taken + 1
        elif sound < len(text):
            action, text = None, text[:-1]
        else:
            action = chance.choice("aeiklmnost") if chance.random() < 0.05 else target[sound]
            text += action
        steps.append((shown, action))
    return steps, chances, taken


def test_uptake_agrees_with_the_typists_own_count():
    chance = random.Random(0)
    for line in DEMO.test.content.splitlines()[:20]:
        target = " ".join(re.findall(r"[\w']+", line.split("\t")[0].lower()))
        steps, *counted = copy_with_slips(target, chance)
        (row,) = morphkey.analyse_trial(log(1, [sentence("a", target, steps)])).sentences
        assert [row.counts.chances, row.counts.chances_taken, row.counts.wrong_taps] == [*counted, 0], target
