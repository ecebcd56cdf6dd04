"""The page's main behaviours in Firefox, and in WebKit, which is all that an iPhone has."""

import json

import pytest
import webdriver
from browsing import demo_model, spoken

import morphkey


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def send(request, tmp_path_factory):
    with getattr(webdriver, request.param)(tmp_path_factory.mktemp(request.param)) as sending:
        yield sending


@pytest.fixture
def open_page(send, tmp_path, request):
    """Each test's page has a name of its own, and so starts with nothing stored."""
    people = []

    def opened(model=None, **settings):
        morphkey.export_web(model or demo_model(), tmp_path / "page.html", name=request.node.name, **settings)
        people.append(webdriver.Driven(send, tmp_path / "page.html"))
        return people[-1]

    yield opened
    for person in people:
        person.check()


def test_keys_taps_and_taking_them_back(open_page):
    person, session = open_page(), demo_model().session()
    first = person.offers()
    assert first == spoken(session.suggest(""))
    person.point(*person.centre("#suggestions button", "Ama, word"), times=2)
    assert person.text == "Ama "
    person.backspace()
    assert (person.text, person.offers()) == ("", first)
    person.take("Ama, word")
    person.type(", ")
    person.touch("k", "i", "x", "Backspace")
    person.type("si taqa")
    assert person.text == "Ama, kisi taqa"
    person.move_caret(5)
    person.type("am")
    person.take("ama, word")
    assert person.text == "Ama, ama kisi taqa"
    person.press("Undo")
    assert person.text == "Ama, amkisi taqa"
    person.press("Clear")
    person.press("Undo")
    person.touch("Enter")
    assert person.text == "Ama, amkisi taqa\n"


def test_learning_and_keeping(open_page):
    person = open_page()
    person.type("Ama Zorblat. ")
    person.backspace(13)
    person.type("Vixu ki")
    person.move_caret(0, 4)
    person.page.keyboard.press("Control+c")
    assert person.learned() == ["ama", "zorblat", "vixu"]
    person.open_in_a_new_window()
    assert person.text == "Vixu ki"
    person.press("Clear")
    person.type("Ama Z")
    assert "Zorblat" in str(person.offers())
    person.press("Help and learned words")
    person.press("Forget zorblat")
    person.press("Close")
    person.reload()
    assert person.text == "Ama Z" and "orblat" not in person.kept()


def test_tones(open_page):
    person = open_page(morphkey.build(morphkey.Text("bá bɔ\u0301 ba\n" * 5), segmenter="bpe", size=0.05))
    person.touch("b")
    person.take("ba, word")
    person.touch("combining acute accent", "b", "ɔ", "combining acute accent", "Backspace")
    assert person.text == "bá b"


def test_a_trial(open_page):
    person = open_page(trial=morphkey.Trial(morphkey.Text("Ama, kisi\nTaqa kisi\n"), each=1, practice=0))
    person.page.evaluate("() => document.getElementById('participant').focus()")
    person.type("1\n")
    person.take("Ama, word")
    person.type(",kisx")
    person.backspace()
    person.touch("i")
    person.type("\n")
    kept = json.loads(person.kept())
    (log,) = (text for key, text in kept.items() if key.startswith("morphkey trial "))
    (row,) = morphkey.analyse_trial(morphkey.Text(log)).sentences
    counts = row.counts
    assert (row.typed, counts.keystrokes, counts.word_taps, counts.backspaces) == ("Ama, kisi", 8, 1, 1)
    assert counts.chances >= counts.chances_taken == 1
