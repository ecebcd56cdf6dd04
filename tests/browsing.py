"""Small models, and a person's actions on the web page."""

import copy
import time
from contextlib import contextmanager
from functools import cache

from needs import program

import morphkey

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Each new profile would start processes for an address bar and a spare tab, which cost more than most tests do. This
# list takes the place of Playwright's, so its last line repeats what we need of that one.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,"
    "PaintHolding,Translate,OptimizationHints,MediaRouter,DialMediaRouteProvider,HttpsUpgrades,AutoDeElevate"
)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1000, "height": 800}, "has_touch": False, "is_mobile": False}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
READING_TIME = 0.36
DEMO = morphkey.demo_files(300, 60)


@cache
def demo_model(letters=""):
    """The synthetic language, with other letters in the place of its own if they are given."""
    table = str.maketrans("aceghiklmnopqrstuwö'", letters) if letters else {}
    text, gold = (morphkey.Text(each.content.lower().translate(table)) if letters else each for each in DEMO[:2])
    return morphkey.build(text, gold=gold, size=0.1)


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, f"--disable-features={UNUSED}"])


class Person:
    """What a person does and sees in any browser, given its `page` and a way to `point` at a place on it."""

    _last_tap = (None, None, 0)

    def read(self, selector, quality="textContent"):
        script = "([selector, name]) => [...document.querySelectorAll(selector)].map((each) => each[name])"
        return self.page.evaluate(script, [selector, quality])

    @property
    def text(self):
        return self.read("#text", "value")[0]

    def offers(self):
        """The suggestions as a screen reader names them."""
        return self.read("#suggestions button", "ariaLabel")

    def centre(self, selector, name):
        """Of the button with this text or label, which must be in reach. Only lists may be scrolled to find it.

        Playwright's own locators take several times the CPU.
        """
        return self.page.evaluate(
            """([selector, name]) => {
                const found = [...document.querySelectorAll(selector)].find(
                    (each) => each.offsetParent && [each.textContent.trim(), each.ariaLabel].includes(name));
                if (found.closest(".grid, .panel, dialog")) found.scrollIntoView({block: "nearest"});
                const box = found.getBoundingClientRect();
                const point = [box.x + box.width / 2, box.y + box.height / 2];
                if (!found.contains(document.elementFromPoint(...point))) throw new Error(`${name} is out of reach`);
                return point;
            }""",
            [selector, name],
        )

    def touch(self, *keys):
        for key in keys:
            self.point(*self.centre("#keys button", key))

    def take(self, offer):
        """After time to read it, if the last suggestion was taken at the same place."""
        point = self.centre("#suggestions button", offer)
        text, place, when = self._last_tap
        if place == point and text == self.text:
            time.sleep(max(0, when + READING_TIME - time.monotonic()))
        self.point(*point)
        self._last_tap = (self.text, point, time.monotonic())

    def press(self, name):
        self.point(*self.centre("button", name))

    def type(self, text):
        """On the device's own keyboard."""
        self.page.keyboard.type(text)

    def move_caret(self, start, end=None):
        self.page.evaluate(
            """([start, end]) => new Promise((moved) => {
                document.addEventListener("selectionchange", () => moved(), {once: true});
                document.getElementById("text").setSelectionRange(start, end ?? start);
            })""",
            [start, end],
        )

    def backspace(self, times=1):
        for _ in range(times):
            self.page.keyboard.press("Backspace")

    def learned(self):
        self.press("Help and learned words")
        words = self.read("#learned bdi")
        self.page.keyboard.press("Escape")
        return words

    def kept(self):
        """All that would outlast the tab."""
        return self.page.evaluate("() => JSON.stringify(localStorage)")


class Visitor(Person):
    """One Chromium profile on one page. It notes each request, error and dialog."""

    def __init__(self, browser, path, **device):
        self.context = browser.new_context(**PHONE | device)
        self.has_touch = (PHONE | device)["has_touch"]
        self.address, self.requests, self.errors, self.dialogs = path.as_uri(), [], [], []
        self._open()

    def _open(self):
        self.page = page = self.context.new_page()
        self.point = page.touchscreen.tap if self.has_touch else page.mouse.click
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("dialog", lambda dialog: (self.dialogs.append(dialog.message), dialog.accept()))
        page.goto(self.address)

    def new_tab(self):
        tab = copy.copy(self)
        tab._open()
        return tab

    def reopen(self):
        """Close the tab, and open the page in another."""
        self.page.close()
        self._open()

    def fall_asleep(self):
        """As a phone's tab does in the background: from now on it hears nothing from the others."""
        self.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
        self.page.reload()

    def leave(self):
        self.context.close()
        assert self.errors == []
        assert set(self.requests) == {self.address}

    def begin(self, letters):
        """A word's first letters. Leaving the word and coming back makes the keyboard forget what was passed over."""
        self.page.keyboard.insert_text(letters + " ")
        self.page.keyboard.press("Backspace")

    def send(self, method, **parameters):
        """A command of Chromium's own protocol, for the fingers and compositions that Playwright cannot make."""
        if "device" not in vars(self):
            self.device = self.context.new_cdp_session(self.page)
        return self.device.send(method, parameters)

    def finger(self, phase, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.send("Input.dispatchTouchEvent", type=f"touch{phase}", touchPoints=touches)

    def compose(self, text):
        self.send("Input.imeSetComposition", text=text, selectionStart=len(text), selectionEnd=len(text))

    def out_of_view(self, selector):
        """Those shown whose box is not wholly on the screen, or is too small to touch."""
        return self.page.eval_on_selector_all(
            selector,
            """all => all.filter((each) => {
                const {left, top, right, bottom, height} = each.getBoundingClientRect();
                const fits = left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
                return each.offsetParent && !(fits && height >= 24);
            }).map((each) => each.id || each.ariaLabel || each.textContent)""",
        )

    def download(self, button, folder):
        with self.page.expect_download() as download:
            self.press(button)
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path


def spoken(suggestions):
    return [f"{each.display.rstrip('…')}, {'word' if each.kind == 'word' else 'word part'}" for each in suggestions]
