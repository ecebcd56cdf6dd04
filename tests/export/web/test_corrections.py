"""“Never suggest this”, on the page alone and in a frame."""

from browsing import DEMO, DESKTOP, demo_model

import morphkey
from morphkey.export.web.page import render_page


def hold(person, offer):
    person.finger("Start", person.centre("#suggestions button", offer))
    person.page.locator("#correct[open]").wait_for()
    person.finger("End")


def test_holding_a_suggestion_forbids_it_until_it_is_allowed_again(visit, tmp_path):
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

    person.press("Help and learned words")
    path = person.download("Save my corrections", tmp_path)
    assert path.name == "Demo-never.txt" and path.name in person.page.inner_text("#corrections-note")
    rebuilt = morphkey.build(DEMO.text, never=path, segmenter="bpe", size=0.05)
    assert "kisi" not in rebuilt.vocabulary.counts and len(rebuilt.vocabulary.counts) > 100
    assert not [finding for finding in rebuilt.findings if "never" in finding.source]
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
        frame.click("#never")
        page.wait_for_function("heard.length === 2")
        assert [(each["morphkey"], each["entry"]) for each in page.evaluate("heard")] == [
            ("ready", None),
            ("forbid", "ama"),
        ]
        assert word.count() == 1, "nothing is shown as decided until it is kept"
        page.evaluate("answer(['ama'])")
        word.wait_for(state="detached")
        page.evaluate("answer([])")
        word.wait_for()
