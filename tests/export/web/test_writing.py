"""The page in real Chromium, as a phone unless a test says otherwise."""

import random
import time
from dataclasses import replace

import pytest
from browsing import DESKTOP, READING_TIME, demo_model, spoken

import morphkey
from morphkey.keyboard.keys.layout import Arrangement, Key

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
    person.touch(",", "Space")
    person.begin("kis")
    person.take("kisi, word")
    person.type("?! ")
    person.take("Ama, word")
    person.touch("Enter")
    person.take("Ama, word")
    person.type('"')
    person.begin("kis")
    person.take("kisi, word")
    person.type('" ama .')
    assert person.text == 'Ama, kisi?! Ama\nAma "kisi" ama .'


def test_shift_backspace_and_the_caret(visit):
    person = visit()
    person.touch("T", "ö", "Shift", "K", "'", "Numbers and punctuation", "7", "Space", "a")
    assert person.text == "TöK'7 a"
    person.page.keyboard.insert_text("e\u0323\u0301👩‍👧𞤀")
    person.page.keyboard.insert_text("क्षि")
    person.touch("Backspace", "Backspace")
    assert person.text.endswith("क्"), "a syllable of several keys goes key by key"
    person.touch(*["Backspace"] * 4)
    assert person.text == "TöK'7 ae\u0323\u0301"
    person.touch("Backspace")
    person.page.keyboard.press("ArrowLeft")
    person.touch("m")
    assert person.text == "TöK'7 ma"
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
    person.begin("Kis")
    page.locator("[role=status]", has_text="1: Kisi, word.").wait_for(state="attached")
    keyboard.press("Alt+1")
    person.begin("kis")
    for key in ["Tab"] * (person.offers().index("kisi, word") + 1) + ["Enter"]:
        keyboard.press(key)
    assert person.text == "Kisi kisi "
    for key in ["Tab"] * (len(person.offers()) + 1) + ["ArrowRight", "Enter", "ArrowDown", "Space"]:
        keyboard.press(key)
    assert person.text in ("Kisi kisi ws", "Kisi kisi wd")
    tree = person.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in tree if node.get("role", {}).get("value") in ("button", "textbox")]
    assert len(controls) > 30
    assert all(node["name"]["value"] for node in controls)


def test_the_phones_own_keyboard_can_compose_and_still_tap(visit):
    person = visit()
    person.press("My keyboard")
    assert person.page.get_attribute("#text", "inputmode") == "text"
    assert person.page.is_hidden("#keys")
    for word in ("K", "Ki", "Kis"):
        person.compose(word)
    person.take("Kisi, word")
    person.compose("a")
    assert person.text == "Kisi a"
    assert person.page.text_content("#saved") == "1 keystroke saved"

    person.take("ama, word")
    for sign in ",  ":
        person.compose(sign)
        person.page.keyboard.insert_text(sign)
    assert person.text == "Kisi ama,  ", (
        "composed punctuation goes before the space, and the first space is not doubled"
    )


def caret_line_is_in_view(person, line):
    return person.page.eval_on_selector(
        "#text",
        """(area, line) => {
            const {lineHeight, paddingTop} = getComputedStyle(area);
            const top = parseFloat(paddingTop) + line * parseFloat(lineHeight) - area.scrollTop;
            return top > -5 && top + parseFloat(lineHeight) < area.clientHeight + 5;
        }""",
        line,
    )


def test_the_text_follows_the_caret(visit):
    person = visit()
    person.page.keyboard.insert_text("ama\n" * 40)
    scroll = "(area, top) => area.scrollTop = top"
    for line, write in ((40, lambda: person.touch("K")), (40, lambda: person.take(person.offers()[0]))):
        person.page.eval_on_selector("#text", scroll, 0)
        write()
        assert caret_line_is_in_view(person, line)
    person.page.reload()
    assert caret_line_is_in_view(person, 40)
    person.move_caret(4 * 20 + 3)
    for top in (0, 5000):
        person.page.eval_on_selector("#text", scroll, top)
        person.touch("a")
        assert caret_line_is_in_view(person, 20)


def test_a_tap_inside_earlier_text_spares_its_neighbours(visit):
    person = visit()
    start = 'Kis, ta\'qa "kis" (kis) kis ama'
    person.page.keyboard.insert_text(start)
    for offset in (26, 21, 15, 3):
        person.move_caret(offset)
        person.take(next(each for each in person.offers() if each.lower() == "kisi, word"))
    assert person.text == 'Kisi, ta\'qa "kisi" (kisi) kisi ama'
    person.touch("Backspace")
    assert person.text.startswith("Kis, ta")
    for offset in (7, 8):
        person.move_caret(offset)
        assert person.offers() == [], "an apostrophe does not end the word"


@pytest.mark.parametrize("device_key", [False, True])
def test_one_backspace_takes_back_a_tap(visit, device_key):
    person = visit()
    backspace = (lambda: person.page.keyboard.press("Backspace")) if device_key else (lambda: person.touch("Backspace"))
    person.page.keyboard.insert_text("Ama kis taqa")
    person.move_caret(7)
    person.take("kisi, word")
    backspace()
    person.touch("k")
    assert person.text == "Ama kisk taqa", "the space and the caret are as they were"
    backspace()
    person.touch("Shift")
    person.take("Kisi, word")
    assert person.text == "Ama Kisi taqa"
    backspace()
    assert person.text == "Ama kis taqa", "letters that the tap rewrote come back"
    backspace()
    assert person.text == "Ama ki taqa"


def test_sliding_off_a_suggestion_cancels_it(visit):
    person = visit()
    x, y = person.centre("#suggestions button", "Ama, word")
    for path, text in (([(x, y - 80)], ""), ([(x + 120, y)], ""), ([(x, y - 80), (x + 3, y)], "Ama ")):
        person.finger("Start", (x, y))
        for point in path:
            person.finger("Move", point)
        person.finger("End")
        assert person.text == text


def test_shift_reaches_suggestions_and_the_menu_gives_the_caret_back(visit):
    person = visit()
    person.touch("Shift")
    person.take("ama, word")
    person.begin("kis")
    person.press("Help and learned words")
    person.press("Close")
    shift = person.centre("#keys button", "Shift")
    # Two presses must come quickly to lock it, however busy the machine is.
    person.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    person.point(*shift)
    person.point(*shift)
    person.take("KISI, word")
    person.touch("Shift")
    person.type("ta")
    assert person.text == "ama KISI ta"


def test_the_decoder_is_told_where_each_finger_landed(visit):
    person = visit()
    person.page.evaluate(
        """() => {
            const data = JSON.parse(document.getElementById("data").textContent);
            const sessions = Object.getPrototypeOf(new morphkey.Keyboard(data.keyboards[0]).session());
            const { suggest } = sessions;
            sessions.suggest = function (context, touches) {
                window.touches = touches;
                return suggest.call(this, context, touches);
            };
        }"""
    )
    person.type("K")
    (left, y), (right, _) = (person.centre("#keys button", key) for key in "io")
    person.point(0.55 * left + 0.45 * right, y)
    person.touch("s", "a", "Backspace")
    unknown, edge, middle = person.page.evaluate("touches")
    assert (person.text, unknown) == ("Kis", None)
    assert edge["i"] > edge["o"] > 0.3 and sum(edge.values()) == pytest.approx(1)
    assert middle["s"] > 0.85 and middle["a"] == pytest.approx(middle["d"], rel=0.3) and "l" not in middle
    person.move_caret(2)
    person.move_caret(3)
    assert person.page.evaluate("touches") == [], "a caret that has moved may stand after other letters"


def test_a_slip_is_mended_only_by_a_tap_which_backspace_takes_back(visit):
    person = visit()
    person.begin("Ama k")
    person.touch("o", "s", "i", "Space")
    assert person.text == "Ama kosi "
    person.touch("Backspace")
    person.take("kisi, word")
    assert person.text == "Ama kisi "
    person.touch("Backspace")
    assert person.text == "Ama kosi"


def test_a_script_with_a_word_separator_of_its_own(visit):
    person = visit(morphkey.build(morphkey.Text("ሰላም፡ለዓለም፡ይሁን።\nይሁን፡ሰላም፡ለዓለም።\n" * 5), segmenter="bpe", size=0.05))
    person.take("ሰላም, word")
    person.touch("፡", "ለ")
    person.take("ለዓለም, word")
    person.touch("።", "ይ")
    assert (person.text, person.learned()) == ("ሰላም፡ለዓለም።ይ", ["ሰላም", "ለዓለም"])
    person.page.keyboard.press("Control+a")
    person.touch("ሰ")
    person.press("Undo")
    assert person.text == "ሰላም፡ለዓለም።ይ"


def test_a_tone_key_writes_as_the_corpus_does(visit):
    text = morphkey.Text("bá bɔ\u0301 tɔ\u0301 tá ba taː\n" * 5)
    person = visit(morphkey.build(text, segmenter="bpe", size=0.05))
    person.touch("b", "a", "combining acute accent", "ɔ", "combining acute accent", "More letters", "ŋ")
    assert person.text == "b\u00e1ɔ\u0301ŋ"
    acute = "\u0301"
    for strike, word in (
        (lambda: person.touch("combining acute accent"), "bá"),
        (lambda: person.page.keyboard.insert_text(acute), "bá"),
        (lambda: (person.compose(acute), person.page.keyboard.insert_text(acute)), "bá"),
        (lambda: person.type("ː"), "baː"),
    ):
        person.press("Clear")
        person.touch("b")
        person.take("ba, word")
        strike()
        assert person.text == f"{word} ", "after a tapped word, a tone goes on the word and not on its space"


@pytest.mark.parametrize(
    "trial", [None, morphkey.Trial(morphkey.Text(f"{'Кысы тақа ' * 19}\n{'Тақа кысы ' * 19}\n"), each=1, practice=0)]
)
def test_everything_is_in_reach_on_small_screens_in_long_labels(visit, trial):
    person = visit(demo_model("аҫеғһыклмңопқрстуўөъ"), trial=trial, labels="ru")
    if trial:
        person.page.fill("#participant", "1")
        person.press("Начать")
    person.type("к\n")
    if not trial:
        person.press("Стереть")
    for width, height in ((360, 560), (320, 480), (568, 320), (740, 300)):
        person.page.set_viewport_size({"width": width, "height": height})
        person.page.wait_for_function("(height) => document.getElementById('page').offsetHeight === height", arg=height)
        assert person.out_of_view("#page button, #text, #target") == []
        person.centre("#keys button", "Пробел")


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


def test_a_long_press_offers_a_keys_other_letters_to_slide_to_or_tap(visit):
    person = visit(replace(demo_model(), arrangement=Arrangement(((Key("a"), Key("e", ("é", "ə"))),))))
    for slides in (True, False):
        person.finger("Start", person.centre("#keys button", "E" if slides else "e"))
        person.page.wait_for_selector(".held:not([hidden])")
        if slides:
            person.finger("Move", person.centre(".held button", "Ə"))
        person.finger("End")
    person.touch("é", "e")
    assert person.text == "Əée"


def test_undo_takes_back_the_last_thing_done(visit):
    person = visit()
    person.type("Kisi taqa")
    person.press("Clear")
    person.take("Ama, word")
    person.type(",suli")
    person.backspace(2)
    person.page.reload()
    person.move_caret(0)
    person.touch("T")
    for text in ("Ama, su", "Ama, suli", "Ama, ", "Ama ", "", "Kisi taqa", "Kisi ", ""):
        person.press("Undo")
        assert person.text == text
    assert person.page.is_hidden("#undo")


def test_undo_retraces_any_typing(visit):
    person, chance = visit(), random.Random(0)
    texts = [""]
    for _ in range(40):
        key = chance.choice([*"ak ,.", "Backspace", "Backspace", "ArrowLeft", "Delete", "Alt+1", "Shift+ArrowLeft"])
        person.page.keyboard.press(key)
        texts.append(person.text)
    undone = person.page.evaluate(
        """() => {
            const [undo, area, texts] = [document.getElementById("undo"), document.getElementById("text"), []];
            while (!undo.hidden) undo.click(), texts.push(area.value);
            return texts;
        }"""
    )
    earlier = reversed(texts)
    assert len(undone) > 10 and undone[-1] == "" and all(text in earlier for text in undone)


def test_the_same_suggestions_come_back_when_a_tap_is_taken_back(visit):
    person = visit()
    person.type("Ama ")
    person.touch("t", "a", "Shift")
    offers = person.offers()
    for take_back in (person.backspace, lambda: person.touch("Backspace"), lambda: person.press("Undo")):
        person.take(offers[-1])
        take_back()
        assert (person.text, person.offers()) == ("Ama ta", offers)


def test_a_double_tap_takes_one_suggestion(visit):
    person = visit()
    x, y = person.centre("#suggestions button", "Ama, word")
    # The events carry their own times, so a busy machine cannot part the two taps.
    now = time.time()
    for phase, points in [("Start", [{"x": x, "y": y}]), ("End", [])] * 2:
        person.send("Input.dispatchTouchEvent", type=f"touch{phase}", touchPoints=points, timestamp=now)
    assert person.text == "Ama "
    time.sleep(READING_TIME)
    person.point(x, y)
    written = person.text
    assert len(written) > len("Ama ")
    person.page.keyboard.down("Alt")
    person.page.keyboard.down("1")
    once = person.text
    person.page.keyboard.down("1")
    assert written != once == person.text, "a key that is held down takes one too"


def test_a_word_written_just_before_another_gets_suggestions(visit):
    person = visit()
    person.type("Ama taqa")
    person.move_caret(4)
    assert person.offers()
    person.begin("kis")
    person.take("kisi, word")
    assert person.text == "Ama kisi taqa"
    person.touch(",", "a")
    assert person.text == "Ama kisi, ataqa" and person.offers()
    person.move_caret(12)
    assert person.offers() == [], "inside a word"


def test_a_tap_puts_in_a_missed_space_or_takes_out_a_stray_one(visit):
    person = visit()
    for typed, offer, mended in (("Amakis", "Ama kisi", "Ama kisi "), ("Ki si", "Kisi", "Kisi ")):
        person.begin(typed)
        person.take(f"{offer}, word")
        assert person.text == mended
        person.backspace()
        assert person.text == typed
        person.press("Clear")
    person.begin("Amakis")
    person.page.get_by_label("Ama kisi, word").dispatch_event("contextmenu")
    assert "“\u2068kisi\u2069”" in person.page.text_content("#correct-meaning"), "the first word is the writer's own"
