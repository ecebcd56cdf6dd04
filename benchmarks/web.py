"""The web page's size and speed in Chromium, and its commands' times. Prints a table in docs/benchmarks/web.md."""

import shutil
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from harness import MORPHKEY, arguments, measure, print_table
from playwright.sync_api import Browser, sync_playwright

KEYS = 400
HEADER = ("model", "page, MB", "export web, s", "export wordlist, s", "opening, ms", "a key, ms", "99th percentile")


def measure_page(browser: Browser, page_file: Path, text: str) -> tuple[float, list[float]]:
    """Milliseconds of CPU on the page's own thread: to open it, and for each key with its layout and painting."""
    page = browser.new_page(viewport={"width": 390, "height": 760})
    device = page.context.new_cdp_session(page)
    device.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = device.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    page.goto(page_file.as_uri())
    times = [spent()]
    for key in text:
        page.keyboard.insert_text(key)
        times.append(spent())
    page.close()
    return times[0], [after - before for before, after in pairwise(times)]


def row(browser: Browser, model: Path, data: Path, folder: Path) -> tuple[object, ...]:
    page_file = folder / "page.html"
    web = measure(*MORPHKEY, "export", "web", model, "-o", page_file)
    words = measure(*MORPHKEY, "export", "wordlist", model, "--language", "qaa", "-o", folder / "words.combined")
    text = (data / model.stem / "test.txt").read_text(encoding="utf-8")[:KEYS]
    opening, keys = measure_page(browser, page_file, text)
    size = page_file.stat().st_size / 1e6
    return (
        model.stem,
        size,
        web.cpu_seconds,
        words.cpu_seconds,
        round(opening),
        median(keys),
        quantiles(keys, n=100)[-1],
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("models", type=Path, nargs="+", help="model files, each named after its language's folder")
    given = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        print_table(HEADER, (row(browser, model, given.data, Path(folder)) for model in given.models))


if __name__ == "__main__":
    main()
