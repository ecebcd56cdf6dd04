"""The script under the rules of Keyman's engine."""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from exported import model, never_words, sentences

from morphkey.export.keyman import keyman_script

both_versions = pytest.mark.parametrize("version", [18, 19])


class Phone:
    def __init__(self, process):
        self._process = process
        self.configuration = json.loads(process.stdout.readline())

    def touch(self, before, key="", near="", delete=0, **context):
        keys = [
            {"insert": each, "deleteLeft": delete, "p": 0.1 if rank else 0.6} for rank, each in enumerate([key, *near])
        ]
        print(json.dumps({"before": before, "keys": keys, **context}), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def texts(self, *touch, **context):
        return [each["text"] for each in self.touch(*touch, **context)]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(spelling="plain", version=18):
            script = tmp_path / "model.js"
            script.write_text(keyman_script(model(spelling)), encoding="ascii")
            command = ["node", Path(__file__).with_name("keyman_host.js"), script, str(version)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
            return Phone(stack.enter_context(subprocess.Popen(command, **pipes)))

        yield start


def results(predictor, text):
    return [text[: len(text) - each.delete] + each.insert for each in predictor.suggest(text)]


@pytest.mark.parametrize(("spelling", "version"), [("names", 18), ("astral", 19)])
def test_a_typist_is_shown_what_a_session_shows_whatever_else_is_asked(start, spelling, version):
    phone, session = start(spelling, version), model(spelling).session()
    target = " ".join(sentences(spelling)[150:170]) + " "
    before, key, taps = "", "", []
    while (text := before + key) != target:
        phone.touch(before, "x", near="k,")
        shown, wanted = phone.texts(before, key), results(session, text)
        assert [each for each in shown if each != text + " " or each in wanted] == wanted
        useful = [each for each in wanted if target.startswith(each) and len(each) > len(text)]
        taps += [each[-1] == " " for each in useful]
        before, key = (max(useful, key=len), "") if useful else (text, target[len(text)])
    assert len(target) > 600
    assert min(taps.count(True), taps.count(False)) > 10


def test_the_configuration_keeps_to_what_is_offered(start):
    configuration = start().configuration
    assert configuration["leftContextCodePoints"] == 64
    assert configuration["insertAfterWord"] == ""
    assert not any(configuration[key] for key in ("wordbreaksAfterSuggestions", "hasTraversal", "isRTL"))
    assert start("hebrew").configuration["isRTL"]


@both_versions
def test_autocorrect_finds_nothing_to_replace_a_word_with(start, version):
    phone, lone = start("plain", version), 0
    for line in sentences("plain")[150:165]:
        for end, key in enumerate(line):
            banner = phone.touch(line[:end], key, near="ae" if end % 2 else "")
            assert not any(each.get("autoAccept") for each in banner)
            if key.isalpha() and not end % 2 and not banner[0]["isKeep"]:
                best = max(banner, key=lambda each: each["p"])
                assert best["text"] == line[: end + 1] + " " or best["p"] < 0.66 * sum(each["p"] for each in banner)
            lone += line[: end + 1] + " " in [each["text"] for each in banner]
    assert lone > 20


@both_versions
def test_a_forbidden_word_is_not_offered_even_as_typed(start, version):
    phone = start("plain", version)
    for word in never_words("plain"):
        assert not {word, word + " "} & {text for end, key in enumerate(word) for text in phone.texts(word[:end], key)}


def test_a_space_before_punctuation_is_taken_back_by_the_next_tap(start):
    phone = start()
    after_the_mark = phone.touch("kisi ", "?")
    assert (after_the_mark[0]["text"], after_the_mark[0]["display"]) == ("kisi? ", "kisi?")
    later = [*phone.texts("kisi ?", " "), *phone.texts("kisi ? ", "k"), *(each["text"] for each in after_the_mark)]
    assert len(later) > 6
    assert all(text.startswith("kisi? ") and "  " not in text for text in later)


def test_a_doubled_space_is_taken_back_by_the_next_tap(start):
    phone = start()
    texts = phone.texts("kisi ", " ") + phone.texts("kisi  ", "k")
    assert texts
    assert all(text.startswith("kisi ") and "  " not in text for text in texts)


def test_a_space_that_the_writer_typed_stays(start):
    phone = start()
    phone.touch("kisi ", "?")
    phone.touch("kisi", " ")
    texts = phone.texts("kisi ", "?") + phone.texts("kisi ?", " ")
    assert texts
    assert all(text.startswith("kisi ? ") for text in texts)


def test_version_19_is_left_to_add_and_take_back_spaces(start):
    phone = start("symbols", 19)
    banner = [each for line in sentences("symbols")[:20] for each in phone.touch(line[:3], line[3])]
    assert {(each["display"].endswith("…"), "appended" in each) for each in banner} >= {(True, False), (False, True)}
    assert not any("appended" in each for each in banner if each["display"].endswith("…"))
    assert set(" .,?!)") <= set(phone.configuration["appendsWordbreaks"]["breakingMarks"])


@both_versions
@pytest.mark.parametrize("right", [" ama", ", ama"])
def test_no_space_is_added_before_one_or_before_punctuation(start, version, right):
    texts = start("plain", version).texts("k", "i", right=right)
    assert "kisi" in texts
    assert not any(text.endswith(" ") for text in texts)


def test_shift_and_caps_lock_reach_the_suggestions(start):
    phone = start()
    plain = [text.removeprefix("ama ") for text in phone.texts("ama", " ")]
    assert plain
    assert phone.texts("ama", " ", casingForm="initial") == [f"ama {word.capitalize()}" for word in plain]
    assert phone.texts("ama", " ", casingForm="upper") == [f"ama {word.upper()}" for word in plain]
    assert "Kisi " in phone.texts("K", "i", casingForm="initial")


def test_deleting_and_rewriting_keys_and_near_misses_are_followed(start):
    phone = start()
    assert "kisi " in phone.texts("kix", delete=1)
    assert "kisi " in phone.texts("kx", "i", delete=1)
    assert phone.texts("", "j", near="k")[:3] == phone.texts("", "k")
