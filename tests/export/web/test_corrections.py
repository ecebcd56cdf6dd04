"""A speaker's corrections and their file, on the page alone and in a frame."""

import re
from datetime import UTC, datetime, timedelta

from browsing import DEMO, DESKTOP, demo_model

import morphkey
from morphkey.export.web.page import render_page

MENU = "Help and learned words"


def hold(person, offer):
    person.finger("Start", person.centre("#suggestions button", offer))
    person.page.locator("#correct[open]").wait_for()
    person.finger("End")


def add(person, word):
    person.press(MENU)
    person.press("Add a missing word")
    person.page.fill("#word", word)
    person.page.keyboard.press("Enter")


def offers_for(person, letters):
    person.page.fill("#text", "")
    person.begin(f"Ama {letters}")
    return person.offers()


def open_menu_of(person, letters, word):
    offers_for(person, letters)
    person.page.mouse.click(*person.centre("#suggestions button", f"{word}, word"), button="right")


def respell(person, wrong, right):
    open_menu_of(person, wrong[:3], wrong)
    person.press("Give the right spelling")
    person.page.fill("#word", right)
    person.press("Done")


def listed(person):
    return person.page.locator(":is(#corrections, #spellings, #additions) li > :first-child").all_text_contents()


def save(person, folder, name=None):
    """The file's id, and its lines after those that say who saved it and when."""
    person.press(MENU)
    if name:
        person.page.fill("#sender", name)
    lines = person.download("Save my corrections", folder).read_text(encoding="utf-8").splitlines()
    person.press("Close")
    return lines[2], lines[4:]


def test_holding_a_suggestion_forbids_it_until_it_is_allowed_again(visit):
    person = visit(name="Demo")
    person.type("Zorblat. ")
    person.begin("Kis")
    for undoes in (True, False):
        hold(person, "Kisi, word")
        person.press("Never suggest this")
        assert (person.text, "Kisi, word" in person.offers()) == ("Zorblat. Kis", False)
        if undoes:
            person.press("Undo")
            assert "Kisi, word" in person.offers()
    person.page.reload()
    assert "Kisi, word" not in person.offers()
    assert person.learned() == ["zorblat"]

    person.press(MENU)
    person.press("Allow kisi")
    assert "Kisi, word" in person.offers()


def test_a_word_part_is_forbidden_by_keys_alone(visit):
    person = visit(device=DESKTOP)
    person.type("Ama t")
    while not (parts := [each for each in person.offers() if each.endswith("part")]):
        person.type("u")
    text, beginning = person.text, parts[0].partition(",")[0]
    for key in ["Tab"] * (person.offers().index(parts[0]) + 1) + ["Delete", "Enter"]:
        person.page.keyboard.press(key)
    assert not any(each.startswith(beginning) for each in person.offers())
    person.type(beginning[len(text) - 4 :])
    assert person.text == f"Ama {beginning}"
    assert not any(each.startswith(beginning) for each in person.offers())


def test_the_keys_of_the_page_write_a_spelling_and_a_missing_word(visit):
    person = visit()
    offers_for(person, "kis")
    hold(person, "kisi, word")
    person.press("Give the right spelling")
    assert person.out_of_view("#word-form *:not(p, label), #keys button") == []
    person.touch("Backspace", "u", "u", "Enter")
    assert person.text == "Ama kis" and "kisi, word" not in person.offers()
    person.take("kisuu, word")
    person.touch("q", "q")
    person.press(MENU)
    person.page.uncheck("#learning")
    person.press("Add a missing word")
    assert person.page.input_value("#word") == "qq"
    person.touch("Shift", "Q", "q", "a", "t")
    person.press("Add")
    person.page.reload()
    assert (person.text, listed(person)) == ("Ama kisuu qq", ["kisi → kisuu", "Qqat"])
    assert "Qqat, word" in person.offers()

    person.press(MENU)
    person.press("Take back Qqat")
    assert "Qqat, word" not in person.offers()
    person.press("Take back kisi → kisuu")
    person.press("Close")
    assert "kisi, word" in offers_for(person, "kis")


def test_the_file_says_who_and_when_and_is_still_a_never_list(visit, tmp_path):
    person = visit(name="Demo")
    respell(person, "kisi", "kisuu")
    add(person, "ama")
    person.press(MENU)
    person.press("Save my corrections")
    assert "write your name" in person.page.inner_text("#sender-prompt")
    person.page.fill("#sender", "  Speaker \t <b>/Ñ ")
    person.page.reload()
    person.press(MENU)
    path = person.download("Save my corrections", tmp_path)
    assert path.name == "Demo-Speaker-b-Ñ-never.txt" and path.name in person.page.inner_text("#corrections-note")
    heading, sender, identity, saved, *lines = path.read_bytes().decode().split("\n")
    assert (heading, sender) == ("# morphkey: never suggest these", "# from: Speaker <b>/Ñ")
    assert re.fullmatch("# id: [0-9a-f]{16}", identity)
    assert abs(datetime.now(UTC) - datetime.fromisoformat(saved.removeprefix("# saved: "))) < timedelta(minutes=5)
    assert lines == ["kisi", "# add: ama", "# spell: kisi kisuu", ""]
    rebuilt = morphkey.build(DEMO.text, never=path, segmenter="bpe", size=0.05)
    assert "kisi" not in rebuilt.vocabulary.counts and "ama" in rebuilt.vocabulary.counts
    assert not [finding for finding in rebuilt.findings if "never" in finding.source]

    person.press("Take back ama")
    person.press("Take back kisi → kisuu")
    person.page.reload()
    assert save(person, tmp_path, "Another speaker")[0] != identity
    assert save(person, tmp_path, "speaker <b>/ñ") == (identity, [])


def test_what_is_no_word_is_refused_with_its_reason(visit):
    person = visit()
    respell(person, "kisi", "KISI")
    assert "same spelling" in person.page.inner_text("#word-problem")
    reasons = {" ": "one letter", "12": "one letter", "a\u00a0b": "one word", "a*": "*", "#a": "#", "a" * 101: "100"}
    for word, reason in reasons.items():
        person.page.fill("#word", word)
        person.press("Done")
        assert reason in person.page.inner_text("#word-problem")
    assert person.page.eval_on_selector("#word", "field => field.scrollHeight <= field.clientHeight")
    person.page.keyboard.press("Escape")
    person.touch("a")
    assert (person.text, listed(person)) == ("Ama kisa", [])
    add(person, " <i>a\u202fb ")
    assert listed(person) == ["<i>a\u202fb"]


def test_of_two_corrections_that_contradict_the_newer_holds(visit):
    person = visit()
    respell(person, "kisi", "kisuu")
    # The keyboard forbids this wrong spelling before an apostrophe too, and the right one must come all the same.
    respell(person, "kisuu", "kisuu'")
    assert listed(person) == ["kisuu → kisuu'", "kisi → kisuu'"] and "kisuu', word" in person.offers()
    add(person, "kisi")
    assert listed(person) == ["kisuu → kisuu'", "kisi"] and "replaces" in person.page.inner_text("#notice")
    open_menu_of(person, "kis", "kisi")
    person.press("Never suggest this")
    assert person.page.locator("#additions li").count() == 0 and "kisi, word" not in person.offers()
    person.page.click("#notice-action")
    assert person.page.locator("#additions li").count() == 1 and "kisi, word" in person.offers()


def test_a_word_that_the_build_forbids_is_not_suggested_though_it_is_added(visit):
    person = visit(demo_model().forbidding(["qqat"]))
    add(person, "qqat")
    assert listed(person) == ["qqat"] and "qqat, word" not in offers_for(person, "qq")


def test_the_corrections_of_an_older_page_open_whole_and_tabs_share_them(visit, tmp_path):
    person = visit(name="Demo")
    person.page.evaluate("""localStorage.setItem("morphkey never Demo", '["kisi","taq*","Zorblat"]')""")
    person.fall_asleep()
    assert listed(person) == ["Zorblat", "taq…", "kisi"] and "kisi, word" not in offers_for(person, "kis")
    other = person.new_tab()
    add(other, "qqat")
    identity, _ = save(other, tmp_path, "Speaker")
    assert save(person, tmp_path, "Speaker") == (identity, ["kisi", "taq*", "Zorblat", "# add: qqat"])
    add(person, "taqa")
    other.page.locator("#additions li").nth(1).wait_for(state="attached")
    assert listed(other) == ["Zorblat", "kisi", "taqa", "qqat"]


def test_a_browser_that_keeps_nothing_saves_with_one_id(visit, tmp_path):
    person = visit()
    person.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})")
    person.page.reload()
    add(person, "qqat")
    identity, _ = save(person, tmp_path, "Speaker")
    add(person, "qqit")
    assert "keeps nothing" in person.page.text_content("#corrections-note")
    assert save(person, tmp_path) == (identity, ["# add: qqat", "# add: qqit"])


def test_in_a_frame_the_page_around_keeps_the_list(browser):
    host = """<!doctype html><input autofocus><iframe src="frame" width="400" height="600"></iframe><script>
        window.heard = [];
        window.answer = (entries) => frames[0].postMessage({morphkey: "never", entries}, location.origin);
        addEventListener("message", ({data}) => heard.push(data));
    </script>"""
    pages = {"host": host.encode(), "frame": render_page(demo_model(), embedded=True)}
    with browser.new_context() as context:
        # The browser asks these routes, and no network.
        context.route(
            "**/*",
            lambda route: route.fulfill(
                body=pages.get(route.request.url.rpartition("/")[2], b""), content_type="text/html"
            ),
        )
        page = context.new_page()
        page.goto("http://app.test/host")
        frame = page.frames[1]
        word = frame.get_by_label("Ama, word")
        word.wait_for()
        assert page.evaluate("document.activeElement.tagName") != "IFRAME"
        word.click(button="right")
        assert frame.locator("#respell").is_hidden() and not frame.locator("#add-word, #sending, #word-form").count()
        frame.click("#never")
        page.wait_for_function("heard.length === 2")
        assert [(each["morphkey"], each["entry"]) for each in page.evaluate("heard")] == [
            ("ready", None),
            ("forbid", "ama"),
        ]
        assert word.count() == 1, "nothing is shown as decided until it is kept"
        page.evaluate("answer(['ama'])")
        word.wait_for(state="detached")
        frame.click("#notice-action")
        page.wait_for_function("heard.length === 3")
        assert page.evaluate("heard[2]") == {"morphkey": "allow", "entry": "ama"}
        page.evaluate("answer([])")
        word.click()
        assert frame.input_value("#text") == "Ama " and "Ama" not in frame.evaluate("JSON.stringify(localStorage)")
