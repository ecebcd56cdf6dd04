"""How long the app keeps a person waiting, in Chromium against the real server."""

import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median

from harness import MORPHKEY, arguments, print_table
from playwright.sync_api import Browser, Locator, Page, sync_playwright

import morphkey
from morphkey.project.folder import Project
from morphkey.project.summary import last_build

# The page's own clock, from the press until the server's answer has been painted.
_PRESS = """async (selector) => {
    const start = performance.now();
    document.querySelector(selector).click();
    await queue;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
}"""


def visit(browser: Browser, folder: Path, times: dict[str, list[float]]) -> None:
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page = context.new_page()

    def timed(name: str, action: Callable[[], object]) -> None:
        start = time.perf_counter()
        action()
        times[name].append(1000 * (time.perf_counter() - start))

    def screen(name: str) -> None:
        press("open a screen", f"#steps [href^='/{name}']")
        if page.query_selector("#keyboard"):
            timed("background: the keyboard appears on its screen", offers(page).first.wait_for)

    def press(name: str, selector: str) -> None:
        times[name].append(page.evaluate(_PRESS, selector))

    def settle() -> None:
        page.wait_for_selector("body:not([data-busy])", timeout=0)

    start = time.perf_counter()
    with subprocess.Popen([*MORPHKEY, "app", folder, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            page.goto(address, wait_until="commit")
            page.wait_for_selector("#savings")
            times["first screen, from the command"].append(1000 * (time.perf_counter() - start))
            offers(page).first.wait_for()
            times["background: the keyboard is ready, from the command"].append(1000 * (time.perf_counter() - start))
            screen("texts")
            timed("background: the texts are read", settle)
            screen("alphabet")
            for button in ("[aria-pressed=false]", ".quiet"):
                press("overrule a letter", f"#signs {button}")
            settle()
            screen("check")
            for pile in ("word-parts", "new-words", "names"):
                press("open a screen", f"#piles [href*={pile}]")
                for _ in range(3):
                    press("answer a card", ".answers button")
                    press("undo", "#tally button")
            screen("share")
            page.fill("#find", "Chukot")
            press("find a language", "#search")
            press("choose its tag", "#tags .list button")
            press("start making the files", "#make")
            timed("background: the files are made", settle)
            screen("try")
            word = offers(page).first.get_attribute("aria-label").partition(",")[0]
            page.fill("#entry", word.lower())
            gone = offers(page).and_(page.frame_locator("#keyboard").locator(f'[aria-label^="{word},"]'))
            timed(
                "a wrong word is gone from Try",
                lambda: (press("forbid a word", "#forbid"), gone.wait_for(state="detached")),
            )
            press("undo", "#forbidding li button")
            screen("build")
            press("start a build", "#build-button")
            screen("check")
            for _ in range(5):
                time.sleep(0.5)
                press("answer a card during a build", ".answers button")
                press("undo", "#tally button")
            screen("build")
            press("cancel a build", "#build-button")
        finally:
            server.terminate()
    context.close()


def offers(page: Page) -> Locator:
    return page.frame_locator("#keyboard").locator("#suggestions button")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--language", default="ckt")
    parser.add_argument("--project", type=Path, help="a folder in which to keep the project, so as to build it once")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        project = Project(given.project or scratch)
        if not last_build(project):
            project.set(author="A benchmark")
            for name, role in (("text.txt", "text"), ("gold.tsv", "gold")):
                shutil.copyfile(given.data / given.language / name, project.path(name))
                project.set_source(name, role=role)
            morphkey.build_project(project.folder)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-background-networking"]
        )
        times: dict[str, list[float]] = defaultdict(list)
        for _ in range(given.runs):
            visit(browser, project.folder, times)
    rows = ([name, len(found), round(median(found)), round(max(found))] for name, found in times.items())
    print_table(["action", "times", "median, ms", "longest, ms"], rows)


if __name__ == "__main__":
    main()
