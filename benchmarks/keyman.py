"""Exports in Keyman's prediction worker beside its own word-list model, and in plain Node. Times are CPU time."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from harness import arguments, print_table

import morphkey
from morphkey.corpus.corpus import Passage
from morphkey.evaluate.typist import saved_percent, type_sentences
from morphkey.export.keyman import keyman_script

TYPIST = Path(__file__).with_name("keyman_typist.mjs")
KEYS_A_TOUCH = 4
TOUCHED_CHARACTERS = 1500
LOADS = 5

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


def node(*command: object, stdin: str) -> dict[str, Any]:
    run = subprocess.run(["node", *map(str, command)], input=stdin.encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(run.stdout)


def build(folder: Path, models: Path) -> morphkey.Model:
    path, gold = models / f"{folder.name}.morphkey", folder / "gold.tsv"
    if not path.exists():
        print(f"Building {path}", file=sys.stderr)
        morphkey.build(folder / "text.txt", gold=gold if gold.exists() else None).save(path)
    return morphkey.load(path)


def beginning(text: str, characters: int) -> str:
    """The lines that begin within so many characters."""
    return text[:characters] + text[characters:].partition("\n")[0]


def in_worker(worker: Path, script: Path, text: str) -> list[object]:
    exact = node(TYPIST, worker, script, 1, stdin=text)
    touched = node(TYPIST, worker, script, KEYS_A_TOUCH, stdin=beginning(text, TOUCHED_CHARACTERS))
    loading = np.median([node(TYPIST, worker, script, 1, stdin="")["loading"] for _ in range(LOADS)])
    return [
        100 * (1 - len(exact["milliseconds"]) / exact["characters"]),
        script.stat().st_size / 1e6,
        round(loading),
        *(f"{np.mean(run['milliseconds']):.2f}" for run in (exact, touched)),
        exact["autocorrected"],
        exact["failures"] + touched["failures"],
    ]


def in_node(model: morphkey.Model, lines: list[str], scratch: Path) -> list[object]:
    passages = [Passage(line, "", 0) for line in lines]
    typed = list(type_sentences(model.session(), passages))
    contexts = [sentence.text[: stroke.start] for sentence in typed for stroke in sentence.strokes]
    module = scratch / "keyboard.mjs"
    morphkey.export_js(model, module)
    run = node("--input-type=module", "-e", TIMED_SESSION, module.as_uri(), stdin=json.dumps(contexts))
    return [
        saved_percent(type_sentences(model, passages)),
        saved_percent(typed),
        round(run["loading"]),
        *(f"{time:.2f}" for time in np.percentile(run["milliseconds"], [50, 99])),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=["iku", "zul"])
    parser.add_argument("--worker", type=Path, nargs="*", default=[], help="Keyman's worker, each as one script")
    parser.add_argument("--word-lists", type=Path, help="a folder with LANGUAGE.model.js from Keyman's compiler")
    parser.add_argument("--models", type=Path, help="a folder that keeps LANGUAGE.morphkey between runs")
    parser.add_argument("--characters", type=int, default=100_000, help="how much of each test text to type")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        models = {name: build(options.data / name, options.models or scratch) for name in options.languages}
        tests = {name: (options.data / name / "test.txt").read_text(encoding="utf-8") for name in models}
        texts = {name: beginning(test, options.characters) for name, test in tests.items()}

        def worker_rows() -> Iterator[list[object]]:
            for name, model in models.items():
                scripts = {"morphkey": scratch / "model.js"}
                scripts["morphkey"].write_text(keyman_script(model), encoding="ascii")
                if options.word_lists:
                    scripts["word list"] = options.word_lists / f"{name}.model.js"
                for worker in options.worker:
                    for kind, script in scripts.items():
                        yield [name, worker.stem, kind, *in_worker(worker, script, texts[name])]

        print_table(
            ["language", "saved %, no session", "saved %, session", "load ms", "median ms", "99th percentile ms"],
            ([name, *in_node(model, texts[name].splitlines(), scratch)] for name, model in models.items()),
        )
        if options.worker:
            header = ["language", "worker", "model", "saved %", "script MB", "load ms", "ms a key"]
            print_table([*header, "ms a touch", "words autocorrected", "worker errors"], worker_rows())


if __name__ == "__main__":
    main()
