"""The page in real Chromium, as a phone unless a test says otherwise."""

from browsing import demo_model, spoken

import morphkey

DESKTOP = {"viewport": {"width": 1000, "height": 800}, "has_touch": False, "is_mobile": False}
HEBREW = "אצעגהיכלמנופקרסטזשבח"


def test_keys_and_taps_write_and_are_counted(visit):
    person, session = visit(), demo_model().session()
    assert person.page.get_attribute("#text", "inputmode") == "none"
    assert person.offers() == spoken(session.suggest(""))
    person.touch("T")
    text, keystrokes, kinds = "T", 1, set()
    while len(kinds) < 2:
        suggestions = session.suggest(text)
        assert person.offers() == spoken(suggestions)
        wanted = next((each for each in suggestions if each.kind not in kinds), suggestions[0])
        person.take(spoken([wanted])[0])
        text, keystrokes = text[: len(text) - wanted.delete] + wanted.insert, keystrokes + 1
        kinds.add(wanted.kind)
        assert person.text == text
    assert person.page.text_content("#saved") == f"{len(text) - keystrokes} keystrokes saved"
    assert person.page.evaluate("document.activeElement.id") == "text"


def test_punctuation_after_a_tapped_word_strands_no_space(visit):
    person = visit()
    person.take("Ama, word")
    person.touch(",", "Space", "k", "i", "s")
    person.take("kisi, word")
    person.type("?! ")
    person.take("Ama, word")
    person.touch("Enter")
    person.take("Ama, word")
    person.type('"kis')
    person.take("kisi, word")
    person.type('" ama .')
    assert person.text == 'Ama, kisi?! Ama\nAma "kisi" ama .'


def test_shift_backspace_and_the_caret(visit):
    person = visit()
    person.touch("T", "ö", "Shift", "K", "'", "Numbers and punctuation", "7", "Space", "a")
    assert person.text == "TöK'7 a"
    person.page.keyboard.insert_text("e\u0323\u0301👩‍👧𞤀")
    person.touch("Backspace", "Backspace")
    assert person.text == "TöK'7 ae\u0323\u0301"
    person.touch("Backspace")
    person.page.keyboard.press("ArrowLeft")
    person.touch("m")
    assert person.text == "TöK'7 ma"
    assert person.offers() == [], "a suggestion inside a word would split it"
    person.page.keyboard.press("Control+z")
    assert "m" not in person.text


def test_overlapping_touches_all_count_in_order_and_backspace_repeats(visit):
    person = visit()
    person.touch("K")
    device = person.context.new_cdp_session(person.page)

    def finger(key):
        x, y = person.centre("#keys button", key)
        return {"x": x, "y": y, "id": len(key) + ord(key[0])}

    def send(kind, *fingers):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(fingers)})

    first, second = finger("a"), finger("l")
    send("touchStart", first)
    send("touchStart", first, second)
    send("touchEnd", second)
    send("touchEnd", first)
    assert person.text == "Kal"
    send("touchStart", finger("Backspace"))
    person.page.locator("#clear:disabled").wait_for()
    send("touchEnd")
    assert person.text == ""


def test_a_keyboard_alone_will_do_and_a_screen_reader_is_told(visit):
    person = visit(device=DESKTOP)
    keyboard, page = person.page.keyboard, person.page
    person.type("Kis")
    page.locator("[role=status]", has_text="1: Kisi, word.").wait_for(state="attached")
    keyboard.press("Alt+1")
    person.type("taq")
    keyboard.press("Tab")
    keyboard.press("Enter")
    assert person.text == "Kisi taqa "
    for key in ["Tab"] * (len(person.offers()) + 1) + ["ArrowRight", "Enter", "ArrowDown", "Space"]:
        keyboard.press(key)
    assert person.text in ("Kisi taqa ws", "Kisi taqa wd")
    tree = person.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in tree if node.get("role", {}).get("value") in ("button", "textbox")]
    assert len(controls) > 30
    assert all(node["name"]["value"] for node in controls)


def test_the_phones_own_keyboard_can_compose_and_still_tap(visit):
    person = visit()
    person.press("My keyboard")
    assert person.page.get_attribute("#text", "inputmode") == "text"
    assert person.page.is_hidden("#keys")
    device = person.context.new_cdp_session(person.page)
    for word in ("K", "Ki", "Kis"):
        device.send("Input.imeSetComposition", {"text": word, "selectionStart": len(word), "selectionEnd": len(word)})
    person.take("Kisi, word")
    device.send("Input.imeSetComposition", {"text": "a", "selectionStart": 1, "selectionEnd": 1})
    assert person.text == "Kisi a"
    assert person.page.text_content("#saved") == "1 keystroke saved"


def test_finished_sentences_are_learned_kept_and_forgotten(visit):
    person = visit()
    person.type("Ama zorblat vixu")
    assert person.learned() == []
    person.page.focus("#text")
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
    person = visit(device=DESKTOP | {"permissions": ["clipboard-read", "clipboard-write"]})
    person.type("a.b@mail.org kis")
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
    person.page.evaluate("navigator.clipboard.writeText('Their words. More of them.')")
    person.page.keyboard.press("Control+v")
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


def test_right_to_left_on_the_narrowest_phone(visit):
    person = visit(demo_model(HEBREW), {"viewport": {"width": 320, "height": 568}}, language="he")
    person.touch("ט")
    first, second = (person.centre("#suggestions button", offer) for offer in person.offers()[:2])
    assert first[0] > second[0]
    assert person.page.eval_on_selector("#text", "area => [area.dir, area.lang]") == ["rtl", "he"]
    for _ in range(4):
        person.take(person.offers()[0])
        # However long the word grows, all that a tap would add is in view.
        assert person.page.eval_on_selector_all(
            "#suggestions .added, #keys button",
            """all => all.every((each) => {
                const box = each.getBoundingClientRect(), room = each.closest("button").getBoundingClientRect();
                return box.left >= Math.max(0, room.left) && box.right <= Math.min(320.1, room.right)
                    && box.bottom <= 568;
            })""",
        )


def test_markup_in_names_corpus_and_text_stays_text(visit):
    markup = "</script><script>alert</script>"
    text = morphkey.Text("".join(f"{markup} {word} <!--<script> ama\n" for word in ("kisi", "taqa", "suli") * 5))
    model = morphkey.build(text, segmenter="bpe", size=0.05, reading=morphkey.ReadOptions(letters="<>/!"))
    name = "</title></script><img src=x onerror=alert(1)>{{ 7 * 7 }}\u2028\"'"
    person = visit(model, name=name)
    assert person.page.text_content("h1") == name
    person.take(f"{markup}, word")
    person.type("<b>x</b>. ")
    assert person.text == f"{markup} <b>x</b>. "
    assert person.learned() == [markup, "<b>x</b>"]
    assert person.page.locator("script").count() == 2
    assert person.page.locator("img, b").count() == 0
    assert person.dialogs == []
