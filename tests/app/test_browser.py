"""A language worker's whole job, in Chromium, against the real server."""

import zipfile
from contextlib import contextmanager
from itertools import pairwise

import pytest
from browsing import DESKTOP, PHONE, chromium
from commands import run_command
from projects import EXAMPLE, App, built_project, lines_in_use, story

from morphkey.app.screens import SCREENS
from morphkey.app.wording import shipped
from morphkey.project.folder import Project
from morphkey.project.keys import key_choices
from morphkey.project.summary import last_build
from morphkey.project.tables import Table

SCRIPT = "<script>alert(1)</script>"
BUILD_MILLISECONDS = 120_000


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def app(tmp_path_factory, tmp_path):
    built_project(tmp_path_factory, tmp_path)
    with App(tmp_path) as app:
        yield app


@contextmanager
def visiting(browser, app, screen, device=DESKTOP):
    """Whatever is done, no script fails, no dialog opens, and no request goes anywhere but to the app."""
    with browser.new_context(**device) as context:
        faults, requests = [], []
        context.on("request", lambda request: requests.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        (page := context.new_page()).goto(app.at(screen))
        yield page
        assert faults == []
        assert all(address.startswith(f"http://{app.host}/") for address in requests)


def screens_too_wide(page, app):
    def width_of(screen):
        app.settled(screen)
        page.goto(app.at(screen))
        return page.evaluate("document.documentElement.scrollWidth")

    return [screen for screen in SCREENS if width_of(screen) > page.viewport_size["width"]]


def file(name, content):
    return {
        "name": name,
        "mimeType": "text/plain",
        "buffer": content if isinstance(content, bytes) else content.encode(),
    }


def test_from_files_to_a_package(browser, tmp_path, monkeypatch):
    with App(tmp_path) as app, visiting(browser, app, "") as page:
        page.set_input_files(
            "#files",
            [
                file("stories.txt", f"{SCRIPT} {EXAMPLE.text.content}"),
                file("gold.tsv", EXAMPLE.gold.content),
                file("old.txt", "Zözö kisi.\n".encode("cp1252")),
            ],
        )
        page.wait_for_selector(".file")
        dropped = page.evaluate_handle(
            "() => { const data = new DataTransfer(); data.items.add(new File([], 'empty.txt')); return data; }"
        )
        page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
        page.wait_for_selector("text=This file is empty")
        page.check(".choice:has-text('Zözö') input")
        page.click("text=Read it this way")
        page.wait_for_selector("blockquote:has-text('Zözö kisi.')")
        assert SCRIPT in page.inner_text("main")

        page.click("#steps >> text=Build")
        page.click("#builder >> text=Build")
        page.click("#builder >> text=Cancel")
        page.wait_for_selector("text=The build was cancelled")
        page.click("#build-button")
        # A reload that overtook the press would show a page on which no build has begun.
        page.wait_for_selector("#progress")
        page.reload()
        page.wait_for_selector("#advice >> text=files that were not read", timeout=BUILD_MILLISECONDS)

        page.click("#steps >> text=Share")
        page.wait_for_selector("#account")
        page.go_back()
        page.click("#advice a")
        page.wait_for_selector("#drop")
        assert page.title().startswith("Texts")
        page.click("#steps >> text=Share")
        page.fill("#author", "Council")
        page.fill("#find", "kiche")
        page.press("#find", "Enter")
        page.click("text=Use quc")
        page.wait_for_selector(".chip")
        page.click("#make")
        with page.expect_download(timeout=BUILD_MILLISECONDS) as download:
            page.click("text=Keyman package >> nth=-1", timeout=BUILD_MILLISECONDS)
        assert b"council.quc." in zipfile.ZipFile(download.value.path()).read("kmp.json")

        with page.expect_download() as download:
            page.click("text=Save it as a zip file")
        assert set(zipfile.ZipFile(download.value.path()).namelist()) == {
            each.name for each in tmp_path.glob("share/*")
        }

        app.ask("try", {"do": "forbid", "entry": "kisi"})
        assert app.ask("download", file="share/quc.model.kmp")[0] == 404, "It still holds the word."
        app.ask("try", {"do": "allow", "entry": "kisi"})

    by_the_app = Project(tmp_path).model_path().read_bytes()
    monkeypatch.chdir(tmp_path)
    run_command("build")
    assert Project(tmp_path).model_path().read_bytes() == by_the_app


def test_cards_by_keys_with_undo_a_second_tab_and_a_kill(browser, app):
    def answers():
        return Project(app.folder).decisions.answers(Table.PARTS)

    def shows(tab, card):
        tab.wait_for_selector(f'#card input[name=word][value="{card.word}"]', state="attached")

    first, second, third, *_ = last_build(Project(app.folder)).cards[Table.PARTS.stem]
    with visiting(browser, app, "check") as page:
        (other := page.context.new_page()).goto(app.at("check"))
        for key in ("ArrowRight", "Space", "Enter"):
            page.keyboard.press(key)
        shows(page, second)
        edges = [0, *sorted({1} ^ set(first.cuts)), None]
        cut = {first.word: ">".join(first.word[start:end] for start, end in pairwise(edges))}
        assert answers() == cut
        shows(other, second)
        other.keyboard.press("3")
        shows(page, third)
        assert page.inner_text("#checked") == "1 checked"
        page.keyboard.press("Backspace")
        shows(page, second)

        app.process.kill()
        app.process.wait()
        page.keyboard.press("Enter")
        page.wait_for_selector("text=this was not saved")
        shows(page, second)
        assert answers() == cut


def test_a_folder_dropped_again_and_a_colleagues_copy(browser, tmp_path):
    def drop_folder(page, folder, **files):
        for name, content in files.items():
            (path := tmp_path / folder / name.replace("__", "/").replace("_", ".")).parent.mkdir(
                parents=True, exist_ok=True
            )
            path.write_text(content, encoding="utf-8")
        page.set_input_files("#folder", tmp_path / folder)

    (ours := tmp_path / "ours").mkdir()
    Project(ours).decisions.decide(Table.NEW_WORDS, {"kisi": "right"})
    with App(ours) as app, visiting(browser, app, "texts") as page:
        drop_folder(page, "1/stories", a_txt=story(0, "Ama zuzu."), b_txt=story(1))
        page.wait_for_selector("text=2 files")
        drop_folder(page, "2/stories", a_txt=story(0))
        page.wait_for_selector("text=no longer has this file")
        page.wait_for_selector("text=Earlier versions: 2")

        page.goto(app.at("check", pile="answers"))
        answers = "word,answer\nkisi,wrong\n"
        copy = {"morphkey_toml": "version = 1", "texts__b_txt": story(1), "decisions__new-words_csv": answers}
        drop_folder(page, "theirs", **copy)
        page.click("#conflicts button:has-text('Right')")
        page.wait_for_selector("#conflicts", state="detached")
    assert Project(ours).decisions.answers(Table.NEW_WORDS) == {"kisi": "right"}
    assert [line for line in lines_in_use(Project(ours)) if " " in line] == sorted(story(0).splitlines())


def test_keys_are_changed_and_tried_at_once(browser, app):
    with visiting(browser, app, "keys") as page:
        keyboard = page.frame_locator("#keyboard")
        keyboard.locator("#keys button").first.wait_for(timeout=BUILD_MILLISECONDS)
        page.click("#board button[value=n]")
        page.wait_for_selector("#add-under")
        page.fill("#new-letter", "Ŋ")
        page.click("#add-under")
        keyboard.locator("#keys [data-held=ŋ]").click(button="right")
        keyboard.locator(".held button").click()
        assert keyboard.locator("#text").input_value() == "Ŋ"

        page.drag_and_drop("#board button[value=q]", "#board button[value=m]")
        page.wait_for_selector(".board div:last-child button[value=q]")
        page.click("#remove-key")
        keyboard.locator("#keys .page:not([hidden]) >> text='q'").wait_for(state="detached")
        assert keyboard.locator("#text").input_value() == "Ŋ", "The page was not loaded again."
    arrangement = key_choices(Project(app.folder), "").arrangement
    assert (arrangement.rows[0][0].letter, arrangement.removed) == ("m", ("q",))


def test_a_wrong_word_leaves_try_at_once_on_a_phone(browser, app):
    with visiting(browser, app, "try", PHONE) as page:
        keyboard, built = page.frame_locator("#keyboard"), Project(app.folder).model_path().read_bytes()
        offers = keyboard.locator("#suggestions button")
        offers.first.wait_for(timeout=BUILD_MILLISECONDS)
        word, other = (label.partition(",")[0] for label in offers.evaluate_all("all => all.map(e => e.ariaLabel)")[:2])

        app.ask("check", {"do": "answer", "pile": "new-words", "word": word.lower(), "answer": "wrong"})
        corrections = file("afar-never.txt", f"# morphkey: never suggest these\n{other.lower()}\n")
        page.set_input_files("#files", corrections)
        for gone in (word, other):
            keyboard.locator(f"#suggestions [aria-label^='{gone},']").wait_for(state="detached")

        page.tap("text=Allow again")
        keyboard.locator(f"#suggestions [aria-label^='{word},']").click(button="right")
        keyboard.locator("#never").click()
        page.wait_for_selector("#forbidding li")
        assert Project(app.folder).decisions.answers(Table.NEVER) == {word.lower(): "never"}
        assert Project(app.folder).model_path().read_bytes() == built
        assert screens_too_wide(page, app) == []


def test_no_screen_is_wider_than_a_small_phone_in_any_language(browser, app):
    for locale in shipped():
        phone = PHONE | {"viewport": {"width": 320, "height": 568}, "locale": locale}
        with visiting(browser, app, "", phone) as page:
            assert screens_too_wide(page, app) == [], locale
