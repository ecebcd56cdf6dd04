"""What the page learns, forgets and keeps, in real Chromium."""

import json
from pathlib import Path

from browsing import CLIPBOARD, DESKTOP, demo_model

import morphkey

RELEASED = json.loads((Path(__file__).parents[2] / "stored" / "format-1-page.json").read_bytes())


def paste(person, text):
    person.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    person.page.keyboard.press("Control+v")


def forget(person, word):
    person.press("Help and learned words")
    person.press(f"Forget {word}")
    person.press("Close")


def learned_tokens(person):
    return json.loads(json.loads(json.loads(person.kept())["morphkey learned Keyboard"]))["tokens"]


def test_finished_sentences_are_learned_kept_and_forgotten(visit):
    person = visit()
    person.type("Ama zorblat vixu")
    assert person.learned() == []
    person.type(". ")
    person.page.reload()
    assert person.text == "Ama zorblat vixu. "
    assert person.learned() == ["ama", "zorblat", "vixu"]
    person.press("Clear")
    person.type("Ama z")
    assert "zorblat" in str(person.offers())

    person.press("Help and learned words")
    person.press("Forget zorblat")
    assert "zorblat" not in str(person.offers())
    assert "zorblat" not in person.page.evaluate("JSON.stringify(localStorage)")
    person.page.uncheck("#learning")
    person.page.reload()
    person.type("ebra. ")
    assert person.learned() == ["ama", "vixu"]
    person.press("Help and learned words")
    person.press("Forget all")
    assert "vixu" not in person.page.evaluate("JSON.stringify(localStorage)")


def test_copy_clear_and_paste(visit):
    person = visit(device=DESKTOP | CLIPBOARD)
    person.type("a.b@mail.org ")
    person.begin("kis")
    person.take("kisi, word")
    person.press("Copy")
    person.page.locator("#copy", has_text="Copied").wait_for()
    assert person.page.evaluate("navigator.clipboard.readText()") == "a.b@mail.org kisi"
    assert person.learned() == ["kisi"]
    person.press("Clear")
    assert person.text == ""
    person.press("Undo")
    assert person.text == "a.b@mail.org kisi "
    person.press("Clear")
    paste(person, "Their words. More of them.")
    person.type(" Ama. ")
    assert person.text == "Their words. More of them. Ama. "
    assert person.page.text_content("#saved") == "0 keystrokes saved"
    assert person.learned() == ["kisi", "ama"]


def test_it_works_where_the_browser_lends_no_storage(visit):
    person = visit()
    person.page.add_init_script(
        "for (const area of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, area, {get() { throw new Error('denied'); }})"
    )
    person.page.reload()
    person.type("Zorblat. ")
    assert person.learned() == ["zorblat"]
    assert "until you close it" in person.page.text_content("#learned-note")


def test_pasted_words_are_not_learned_however_their_sentence_goes_on(visit):
    person = visit(device=DESKTOP | CLIPBOARD)
    person.type("Ama ")
    paste(person, "secret. Hidden name")
    person.type(" kisi. ")
    person.move_caret(len("Ama secret. Hidden"))
    person.type(" taqa")
    person.page.reload()
    # The clipboard of a phone's keyboard writes like this.
    person.page.keyboard.insert_text("Other people")
    person.page.click("#copy")
    person.page.keyboard.press("Control+a")
    person.page.keyboard.press("Delete")
    person.page.keyboard.press("Control+z")
    person.page.click("#copy")
    assert "Hidden taqa name" in person.text
    assert sorted(person.learned()) == ["ama", "kisi", "taqa"]


def test_a_forgotten_name_stays_forgotten_while_it_stands_in_any_text(visit):
    person = visit(device=DESKTOP | CLIPBOARD)
    other = person.new_tab()
    other.type("Horplat horplat ho")
    assert "horplat" in str(other.offers())
    person.type("Ama Horplat kisi. Taqa Horplat, Ho")
    forget(person, "horplat")
    other.page.wait_for_function("!document.getElementById('suggestions').textContent.includes('horplat')")
    person.press("Clear")
    person.page.reload()
    person.press("Undo")
    assert "orplat" not in str(person.offers())
    for tab in (person, other):
        tab.press("Copy")
        tab.type("k. ")
    person.move_caret(3)
    person.type("t")
    assert sorted(person.learned()) == ["amat", "hok", "kisi", "taqa"]
    assert "orplat" not in person.page.evaluate("JSON.stringify(localStorage)")


def test_a_mend_takes_the_place_of_its_typo(visit):
    person = visit(device=DESKTOP | CLIPBOARD)
    person.type("Ama zorblta. ")
    for key in ["Backspace"] * 4:
        person.page.keyboard.press(key)
    person.type("at. Vxu kisi. Taqq")
    person.move_caret(len("Ama zorblat. V"))
    person.type("i")
    person.page.click("#copy")
    person.page.keyboard.press("End")
    person.page.keyboard.press("Backspace")
    person.type("a")
    person.page.click("#copy")
    assert sorted(person.learned()) == ["ama", "kisi", "taqa", "vixu", "zorblat"]
    for _ in person.text:
        person.page.keyboard.press("Backspace")
    assert len(person.learned()) == 5, "deleting a message that was copied is no mend"


def test_deleting_finished_sentences_unlearns_nothing(visit):
    person = visit(device=DESKTOP)
    person.type("Ama Horplat. Kisi Vixu. ")
    person.backspace(len("Horplat. Kisi Vixu. "))
    person.type("taqa. Zrb Quon.")
    person.backspace(len("rb Quon."))
    person.type("orb. Ilaa Blen.")
    person.move_caret(len("Ama taqa. Zorb. "))
    for _ in "Ilaa Blen.":
        person.page.keyboard.press("Delete")
    person.backspace(len(person.text))
    person.type("Ama Horplit.")
    names = ["horplat", "vixu", "quon", "blen", "horplit"]
    assert sorted(person.learned()) == sorted(["ama", "kisi", "taqa", "zorb", "ilaa", *names]), "only the typo goes"


def test_copying_or_cutting_a_selection_teaches(visit):
    person = visit(device=DESKTOP | CLIPBOARD)
    person.type("Ama zorblat vix")
    person.move_caret(4, 9)
    person.page.keyboard.press("Control+c")
    assert person.learned() == ["ama", "zorblat"]
    assert "zorblat vix" in person.kept()
    person.page.keyboard.press("End")
    person.type("u")
    for key in ("Control+a", "Control+x"):
        person.page.keyboard.press(key)
    assert person.learned() == ["ama", "zorblat", "vixu"]
    assert person.kept().count("zorblat") == 1, "the longer copy takes the place of the shorter"


def test_an_unfinished_message_outlasts_its_tab_until_it_is_done_with(visit):
    person = visit(device=DESKTOP | CLIPBOARD)
    person.type("Zorb. Quon secret")
    person.backspace(6)
    person.reopen()
    assert person.text == "Zorb. Quon " and "secre" not in person.kept()
    assert person.learned() == ["zorb"] and learned_tokens(person).count("Zorb") == 1
    person.press("Copy")
    person.page.locator("#copy", has_text="Copied").wait_for()
    assert "unfinished" not in person.kept()

    def in_menu(name):
        person.press("Help and learned words")
        person.page.uncheck("#learning") if name == "off" else person.press(name)
        person.press("Close")

    for way in ("Forget zorb", "Clear", "Forget all", "off"):
        person.type("ki")
        assert "unfinished" in person.kept()
        person.press(way) if way == "Clear" else in_menu(way)
        person.page.reload()
        assert "unfinished" not in person.kept(), way
        if way == "Forget zorb":
            person.press("Clear")
    person.type("si")
    assert "unfinished" not in person.kept()


def test_a_kept_message_has_no_trace_of_a_name_that_was_deleted_and_forgotten(visit):
    person = visit()
    person.type("Ama Horplat.")
    forget(person, "horplat")
    person.backspace(len("Horplat."))
    assert '"Ama ' in person.kept() and "orplat" not in person.kept()


def test_two_tabs_lose_neither_message(visit):
    person = visit()
    person.type("Ama ")
    other = person.new_tab()
    other.type("kisi")
    person.type("taqa")
    other.page.close()
    person.reopen()
    assert person.text == "Ama taqa"
    person.press("Help and learned words")
    person.press("Clear Ama kisi")
    assert "kisi" not in person.kept()
    person.press("Bring back Ama kisi")
    assert person.text == "Ama kisi"


def test_a_stop_is_enough_and_a_sleeping_tab_drops_no_words(visit):
    person = visit()
    person.fall_asleep()
    other = person.new_tab()
    other.type("Zorblat.")
    other.page.close()
    person.type("Vixu!")
    assert person.learned() == ["zorblat", "vixu"]


def test_cleared_texts_can_be_brought_back(visit):
    person = visit()
    tops = [person.page.locator(each).bounding_box()["y"] for each in ("#clear", "#suggestions")]
    assert tops[1] - tops[0] > 150, "a thumb that misses a suggestion does not land on Clear"
    person.type("First text")
    person.press("Clear")
    person.type("Second text")
    person.page.keyboard.press("Control+a")
    person.type("K")
    person.page.reload()
    person.press("Undo")
    assert person.text == "Second text"
    person.press("Help and learned words")
    person.press("Bring back First text")
    assert person.text == "First text"
    person.press("Undo")
    assert person.text == "Second text"
    person.press("Help and learned words")
    person.press("Bring back First text")
    person.press("Help and learned words")
    person.press("Delete these texts")
    assert "Second" not in person.page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_what_the_first_release_stored_still_opens(visit, tmp_path):
    fill = "(stored) => { for (const area in stored) Object.assign(window[area], stored[area]); }"
    person = visit(name="Demo")
    person.page.add_init_script(f"({fill})({json.dumps(RELEASED)})")
    person.page.reload()
    assert (person.text, person.learned()) == ("Ama zorblat. Kisi vi", ["ama", "zorblat"])

    trial = morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\nAma suli\nSuli ama\n"), each=2, practice=0)
    person = visit({"one": demo_model()}, trial=trial)
    person.page.evaluate(fill, RELEASED)
    person.page.reload()
    (row,) = morphkey.analyse_trial(person.download("Save Number 1, 1 sentence", tmp_path)).sentences
    assert row.typed == "kisi taqa"
    person.press("Go on Number 1, 1 sentence")
    person.type("ama suli\n")
    person.page.check("[name=ease]")
    person.press("Go on")
    person.press("Stop")
    path = person.download("Save the log", tmp_path)
    assert [row.typed for row in morphkey.analyse_trial(path).sentences] == ["kisi taqa", "ama suli"]
    assert json.loads(path.read_bytes())["changed_page"]
