"""The script under the rules of Keyman's engine."""

import json
import re
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from exported import model, never_words, sentences
from needs import program

import morphkey
from morphkey.export.keyman import keyman_script

both_versions = pytest.mark.parametrize("version", [18, 19])
BACKSPACE = "\b"
WORD, PART = "[^“…]+", ".*…"


class Phone:
    def __init__(self, process):
        self._process = process
        self.configuration = json.loads(process.stdout.readline())

    def touch(self, before, key="", near="", delete=0, **context):
        """Put the caret after a text, and touch a key."""
        return self._ask(before=before, keys=self._keys(key, near, delete), **context)

    def type(self, text, near=""):
        for key in text:
            self._ask(keys=self._keys("", near, 1) if key == BACKSPACE else self._keys(key, near, 0))

    def tap(self, pattern):
        """Tap the first suggestion that reads like this, and check that it does what it said."""
        place, shown = next(each for each in enumerate(self.banner) if re.fullmatch(pattern, each[1]["display"]))
        self._ask(place=place)
        assert shown["display"].strip("“” …") in self.text[-len(shown["display"]) - 1 :]

    def _keys(self, key, near, delete):
        neighbours = [{"insert": each, "deleteLeft": 0, "p": 0.4 / len(near)} for each in near]
        return [{"insert": key, "deleteLeft": delete, "p": 0.6 if near else 1}, *neighbours]

    def _ask(self, **request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        self.text, self.banner = reply["text"], reply["banner"]
        return self.banner

    def texts(self, *touch, **context):
        return [each["text"] for each in self.touch(*touch, **context)]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(spelling="plain", version=18, slots=3, keyboard=None):
            script = tmp_path / "model.js"
            script.write_text(keyman_script(keyboard or model(spelling), slots), encoding="ascii")
            command = [program("node"), Path(__file__).with_name("keyman_host.js"), script, str(version)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
            return Phone(stack.enter_context(subprocess.Popen(command, **pipes)))

        yield start


def results(predictor, text, touches):
    return [text[: len(text) - each.delete] + each.insert for each in predictor.suggest(text, touches)]


@pytest.mark.parametrize(("spelling", "version"), [("names", 18), ("astral", 19)])
def test_a_typist_is_shown_what_a_session_shows(start, spelling, version):
    phone, session = start(spelling, version), model(spelling).session()
    target = " ".join(sentences(spelling)[150:170]) + " "
    before, key, taps, touches = "", "", [], []
    while (text := before + key) != target:
        # What was tapped is certain, and a key without neighbours says nothing about the finger.
        touches = [*touches, None] if key else [{letter: 1} for letter in text.rpartition(" ")[2]]
        shown, wanted = phone.texts(before, key), results(session, text, touches)
        if version == 19:
            wanted = [each for place, each in enumerate(wanted) if each.rstrip() not in map(str.rstrip, wanted[:place])]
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
    assert not any(configuration[key] for key in ("hasTraversal", "isRTL"))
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
    assert {(each["display"].endswith("…"), "appendedTransform" in each) for each in banner} >= {
        (True, False),
        (False, True),
    }
    assert not any("appendedTransform" in each for each in banner if each["display"].endswith("…"))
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


def test_deleting_and_rewriting_keys_are_followed(start):
    phone = start()
    assert "kisi " in phone.texts("kix", delete=1)
    assert "kisi " in phone.texts("kx", "i", delete=1)


@both_versions
def test_a_neighbouring_key_adds_no_punctuation_and_cuts_no_word(start, version):
    phone = start("plain", version)
    for line in sentences("plain")[150:156]:
        first, second = line.split()[:2]
        phone.touch(first + " ")
        for key in [*second[:4], BACKSPACE]:
            phone.type(key, near=".,?1")
            assert all(re.fullmatch(f"{first} [^ .,?1]+ ?", each["text"]) for each in phone.banner)


@pytest.mark.parametrize("version", [17, 18, 19])
@pytest.mark.parametrize("before", ["", "ama kisi " * 80], ids=["short", "long"])
def test_backspace_offers_to_undo_any_tap_and_the_banner_returns(start, version, before):
    phone, undone = start("plain", version), set()
    for typed in ["k", "ki", "ama ", "tuk", f"kix{BACKSPACE}", *(line[:3] for line in sentences("plain")[:5])]:
        phone.touch(before)
        phone.type(typed)
        text, banner = phone.text, [(each["display"], each["text"]) for each in phone.banner]
        for display, result in banner:
            if result[:-1] != text:
                phone.tap(re.escape(display))
                assert phone.text == result
                phone.type(BACKSPACE)
                [undo] = [each["display"] for each in phone.banner if each["text"] == text and "“" in each["display"]]
                phone.tap(re.escape(undo))
                assert phone.text == text
                assert {(each["display"], each["text"]) for each in phone.banner} == set(banner)
                undone.add(display.endswith("…"))
    assert undone == {True, False}


@both_versions
def test_a_space_typed_after_a_tap_is_neither_doubled_nor_lost(start, version):
    phone, tried = start("plain", version), set()
    for line in sentences("plain")[:12]:
        for taps in [(WORD,), (PART,), (PART, PART), (PART, WORD)]:
            phone.touch(line[:1], line[1])
            with suppress(StopIteration):
                for pattern in taps:
                    phone.tap(pattern)
                word = phone.text.rstrip()
                phone.type(" k")
                assert phone.text == f"{word} k"
                tried.add(taps)
    assert len(tried) == 4


@pytest.mark.parametrize(("separator", "first", "stop"), [("\u200b", "ក", "។"), ("፡", "ሀ", "።")], ids=ascii)
def test_words_are_parted_as_the_corpus_parts_them(start, separator, first, stop):
    table = {code: ord(first) + code - ord("a") for code in range(ord("a"), ord("z") + 1)} | {ord(" "): separator}
    lines = [re.sub("[^a-z ]", "", line).translate(table) for line in sentences("plain")[:60]]
    keyboard = morphkey.build(morphkey.Text("\n".join(lines)), segmenter="bpe", size=0.05)
    word = lines[0].split(separator)[0]
    for version in (18, 19):
        phone = start(version=version, keyboard=keyboard)
        texts = phone.texts(word, separator)
        assert texts
        assert all(re.fullmatch(rf"{word}{separator}\w+{separator}?", text) for text in texts)
        phone.touch(word[:-2], word[-2])
        phone.tap(WORD)
        tapped = phone.text
        assert re.fullmatch(rf"\w+{separator}", tapped)
        phone.type(stop)
        assert phone.banner[0]["text"].startswith(tapped[:-1] + stop)


@both_versions
def test_a_slip_is_mended_by_where_the_finger_was(start, version):
    phone = start("plain", version)
    for slip in "zx":
        for near in ("k", "n"):
            phone.touch("")
            phone.type(slip, near=near)
            assert phone.banner[0]["text"][0] == near


def test_suggestions_beyond_the_screen_are_not_taken_as_passed_over(start):
    def after_seeing(count, letter):
        session = model("plain").session(slots=8)
        session.suggest("ama ")
        session.seen(count)
        return results(session, "ama " + letter, [])

    phone, hidden_ones_return = start(slots=8), False
    for letter in "aeiklmnpstu":
        phone.touch("ama ")
        phone.type(letter)
        shown = [each["text"] for each in phone.banner]
        assert len(shown) < 3 or any(shown == after_seeing(count, letter) for count in range(3, 8))
        hidden_ones_return |= len(shown) > 2 and shown != after_seeing(8, letter)
    assert hidden_ones_return
