"""Exports in Keyman's full engine, typed by touch, beside its own word-list model; and in plain Node."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from harness import arguments, print_table
from playwright.sync_api import Page, sync_playwright

import morphkey
from morphkey.corpus.corpus import Passage
from morphkey.evaluate.typist import saved_percent, type_sentences
from morphkey.export.keyman import BANNER_SLOTS, keyman_script

HERE = Path(__file__).resolve().parent
ANDROID = "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Mobile Safari/537.36"
PHONE = {"viewport": {"width": 360, "height": 280}, "has_touch": True, "is_mobile": True, "user_agent": ANDROID}
# The standard deviation of a touch, across and down, in keys. About one touch in twenty lands on another letter.
SPREAD = (0.25, 0.19)

TIMED_SESSION = """
import { readFileSync } from "node:fs";
const now = ({ user, system } = process.cpuUsage()) => (user + system) / 1000;
const start = now();
const session = (await import(process.argv[1])).default.session();
const loading = now() - start;
const milliseconds = JSON.parse(readFileSync(0, "utf8")).map((context) => {
  const before = now();
  session.suggest(context);
  return now() - before;
});
console.log(JSON.stringify({ loading, milliseconds }));
"""


def build(folder: Path, models: Path, write_as: str | None = None) -> morphkey.Model:
    path, gold = models / f"{write_as or folder.name}.morphkey", folder / "gold.tsv"
    if not path.exists():
        print(f"Building {path}", file=sys.stderr)
        text = folder / "text.txt" if (folder / "text.txt").exists() else folder / "words.tsv"
        morphkey.build(text, gold=gold if gold.exists() else None, write_as=write_as).save(path)
    return morphkey.load(path)


def beginning(text: str, characters: int) -> list[str]:
    """The lines that begin within so many characters."""
    return (text[:characters] + text[characters:].partition("\n")[0]).splitlines()


@contextmanager
def phone(engine: Path, keyboard: Path, script: Path) -> Iterator[Page]:
    """A page in which `phone` is the engine with this dictionary. Like the app's, it reads files and has no network."""
    sources = [*sorted(HERE.glob("keyman_*.js")), engine.resolve() / "keymanweb-webview.js"]
    head = "".join(f'<script src="{source.as_uri()}"></script>' for source in sources)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Path(folder, "keyboard.html")
        host.write_text(
            f'<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">{head}'
            '<body class="kmw-embedded keyman-app">',
            encoding="utf-8",
        )
        options = ["--allow-file-access-from-files", "--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        page = browser.new_page(offline=True, **PHONE)
        page.on("pageerror", lambda error: print(error.stack, file=sys.stderr))
        page.goto(host.as_uri())
        keyboard_url, model_url = keyboard.resolve().as_uri(), script.resolve().as_uri()
        setup = {"keyboardId": keyboard.stem, "keyboardUrl": keyboard_url, "modelUrl": model_url}
        page.evaluate("async (setup) => void (window.phone = await Phone.start(setup))", setup)
        yield page
        browser.close()


def worker_milliseconds() -> float:
    """The CPU time of the browser's prediction worker so far. Only Linux names a process's threads in this way."""
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        for thread in process.threads():
            with suppress(FileNotFoundError):
                if Path(f"/proc/{process.pid}/task/{thread.id}/comm").read_bytes().startswith(b"DedicatedWorker"):
                    seconds += thread.user_time + thread.system_time
    return 1000 * seconds


def by_touch(page: Page, typist: str, lines: list[str]) -> Counter[str]:
    tally, random = Counter[str](), np.random.default_rng(0)
    for line in lines:
        # JavaScript counts a letter outside the basic plane as two.
        misses = random.normal(0, SPREAD, (2 * len(line) + 1, 2)).tolist()
        tally.update(page.evaluate(f"([line, misses]) => {typist}(phone, line, misses)", [line, misses]))
    return tally


def in_engine(page: Page, lines: list[str]) -> list[object]:
    loading = worker_milliseconds()
    typed = by_touch(page, "typeSentence", lines)
    touching = worker_milliseconds() - loading
    slips = by_touch(page, "typeSlips", lines)
    return [
        100 * (1 - typed["keystrokes"] / sum(len(line) + 1 for line in lines)),
        *(f"{tally['tapped']} of {tally['tapped'] + tally['deleted']}" for tally in (typed, slips)),
        touching / typed["keystrokes"],
        round(loading),
        page.evaluate("workerErrors"),
    ]


def in_node(model: morphkey.Model, lines: list[str], scratch: Path) -> list[object]:
    passages = [Passage(line, "", 0) for line in lines]
    typed = list(type_sentences(model.session(), passages))
    contexts = [sentence.text[: stroke.start] for sentence in typed for stroke in sentence.strokes]
    module = scratch / "keyboard.mjs"
    morphkey.export_js(model, module)
    command = ["node", "--input-type=module", "-e", TIMED_SESSION, module.as_uri()]
    run = json.loads(subprocess.check_output(command, input=json.dumps(contexts).encode()))
    return [
        saved_percent(type_sentences(model, passages)),
        saved_percent(typed),
        round(run["loading"]),
        *(f"{time:.2f}" for time in np.percentile(run["milliseconds"], [50, 99])),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=["iku", "quc"])
    parser.add_argument("--engine", type=Path, nargs="+", help="folders of Keyman's engine; without any, plain Node")
    parser.add_argument("--keyboard", default="sil_euro_latin", help="the id of a keyboard in each engine's folder")
    parser.add_argument("--word-lists", type=Path, help="a folder with LANGUAGE.model.js from Keyman's compiler")
    parser.add_argument("--models", type=Path, help="a folder that keeps LANGUAGE.morphkey between runs")
    parser.add_argument("--characters", type=int, default=100_000, help="how much of each test text to type")
    parser.add_argument("--slots", type=int, default=BANNER_SLOTS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        models = {name: build(options.data / name, options.models or scratch) for name in options.languages}
        tests = {name: (options.data / name / "test.txt").read_text(encoding="utf-8") for name in models}
        texts = {name: beginning(test, options.characters) for name, test in tests.items()}

        def engine_rows() -> Iterator[list[object]]:
            for name, model in models.items():
                scripts = {"morphkey": scratch / "model.js"}
                scripts["morphkey"].write_text(keyman_script(model, options.slots), encoding="ascii")
                if options.word_lists:
                    scripts["word list"] = options.word_lists / f"{name}.model.js"
                for engine in options.engine:
                    for kind, script in scripts.items():
                        with phone(engine, engine / f"{options.keyboard}.js", script) as page:
                            yield [name, engine.name, kind, script.stat().st_size / 1e6, *in_engine(page, texts[name])]

        if options.engine:
            header = ["language", "engine", "dictionary", "MB", "saved %", "slips mended", "same slips mended"]
            print_table([*header, "ms a touch", "ms to load", "worker errors"], engine_rows())
        else:
            print_table(
                ["language", "saved %, no session", "saved %, session", "load ms", "median ms", "99th percentile ms"],
                ([name, *in_node(model, texts[name], scratch)] for name, model in models.items()),
            )


if __name__ == "__main__":
    main()
