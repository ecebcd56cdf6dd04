"""Time, peak memory and longest silence of every command, and the time of every public function and app action.

The large text is the whole of one language's text.txt, and the small one its first hundredth. What stands in for gold
is the text as the built model cuts it. The app gets at most 30,000 lines, which is about a New Testament.
A silence is a time without a call of `progress` or a piece of output.
"""

import atexit
import gc
import json
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import chain, pairwise
from pathlib import Path
from types import FunctionType, GeneratorType
from urllib.parse import unquote

from harness import MORPHKEY, arguments, measure, print_table

import morphkey

SMALL_SHARE = 100
MOST_PROJECT_LINES = 30_000
HEADER = ["command", "seconds", "CPU seconds", "MB", "longest silence", "seconds in functions"]


def commands(text: Path, folder: Path) -> Iterator[tuple[str, list[object], str]]:
    """Each step's name, arguments and standard input. Later steps read what earlier ones wrote."""
    lines = text.read_text(encoding="utf-8").splitlines()
    model, gold, test = folder / "m.morphkey", folder / "gold.tsv", folder / "test.txt"
    spread = lines[:: max(1, len(lines) // 1000)]
    test.write_text("\n".join(spread[: max(50, len(lines) // 250)]), encoding="utf-8")
    yield "inspect", ["inspect", text], ""
    yield "convert", ["convert", text], ""
    yield "build", ["build", text, "-o", model], ""
    sample = lines[: max(100, len(lines) // 250)]
    cut = "".join(morphkey.segment_text(morphkey.load(model), morphkey.Text("\n".join(sample)))).splitlines()
    gold.write_text("".join(f"{line}\t{analysis}\n" for line, analysis in zip(sample, cut, strict=True)), "utf-8")
    yield "inspect MODEL", ["inspect", model], ""
    yield "suggest", ["suggest", model, lines[0][:5]], ""
    learned = ["--learned", folder / "learned.json"]
    requests = "".join(f"{json.dumps({'context': line[:9]})}\n{json.dumps({'learn': line})}\n" for line in sample)
    yield "suggest --jsonl --learned", ["suggest", model, "--jsonl", *learned], requests
    yield "learned", ["learned", model, learned[1]], ""
    yield "evaluate", ["evaluate", model, test], ""
    yield "evaluate --learn, on gold", ["evaluate", model, gold, "--learn"], ""
    yield "segment", ["segment", model, text], ""
    yield "lexicon", ["lexicon", model], ""
    yield "train-segmenter --gold", ["train-segmenter", text, "--gold", gold, "-o", folder / "s.morphkey"], ""
    yield "review", ["review", text, "--gold", gold, "-o", folder / "review.csv"], ""
    yield "compare crf bpe", ["compare", text, "--gold", gold, "--methods", "crf,bpe", "-o", folder / "c.html"], ""
    names = ["--language", "qaa", "--name", "Test", "--author", "Test"]
    yield "export keyman", ["export", "keyman", model, *names, "-o", folder / "m.kmp"], ""
    baseline = ["--baseline", "word-list"]
    for kind, suffix in (("js", "mjs"), ("web", "html"), ("wordlist", "tsv")):
        yield f"export {kind}", ["export", kind, model, "-o", folder / f"m.{suffix}"], ""
    yield "export web --trial", ["export", "web", model, "--trial", test, *baseline, "-o", folder / "trial.html"], ""
    yield "export labels", ["export", "labels", "-o", folder / "labels.ini"], ""
    yield "export tokenizer", ["export", "tokenizer", model, "-o", folder / "tokenizer"], ""
    yield "try", ["try", model], ""
    yield "trial", ["trial", write_logs(folder / "logs", sample)], ""


def write_logs(folder: Path, sentences: list[str]) -> Path:
    """Logs of a trial in which each person copies twenty sentences key by key."""
    folder.mkdir()
    for person in range(len(sentences) // 20):
        copied = [
            {"condition": "ab"[number % 2], "practice": False, "target": text, "typed": text, "interrupted": False}
            | {"events": [key_event(text, at, 300 + person + number) for at in range(len(text))]}
            for number, text in enumerate(sentences[20 * person : 20 * person + 20])
        ]
        log = {"morphkey trial": 1, "trial": "t", "run": str(person), "participant": person + 1, "dotless_i": False}
        log |= {"conditions": ["a", "b"], "order": ["ab"[person % 2], "ba"[person % 2]], "ratings": [3, 3]}
        (folder / f"{person}.json").write_text(json.dumps(log | {"sentences": copied}), encoding="utf-8")
    return folder


def key_event(text: str, at: int, pace: int) -> dict[str, object]:
    return {"time": at * pace, "kind": "key", "before": text[:at], "removed": "", "inserted": text[at], "shown": []}


def row(name: str, command: list[object], stdin: str, folder: Path, **environment: str) -> list[object]:
    """Run one command through `traced_command`, in which `try` finds a browser that does nothing."""
    record = folder / "functions.json"
    environment |= {"BROWSER": f'"{sys.executable}" -c pass %s', "TMPDIR": str(folder)}
    start = time.time()
    cost = measure(sys.executable, __file__, "--trace", record, *command, stdin=stdin, env=os.environ | environment)
    spent, signs = json.loads(record.read_text(encoding="utf-8"))
    silence = max(later - earlier for earlier, later in pairwise([start, *signs, start + cost.seconds]))
    functions = ", ".join(f"`{function}` {seconds:.2f}" for function, seconds in spent.items())
    return [name, cost.seconds, cost.cpu_seconds, round(cost.peak_megabytes), silence, functions]


def traced_command(record: Path) -> None:
    """Run the command line, and note the seconds that it spends in each public function and each sign of life."""
    from morphkey.cli import main

    spent: Counter[str] = Counter()
    signs: list[float] = []
    find = morphkey.__getattr__

    def watched(function: Callable[..., object]) -> Callable[..., object]:
        def call(*given: object, **named: object) -> object:
            signs.append(time.time())
            return function(*given, **named)

        return call

    def timed(name: str, function: Callable[..., object]) -> Callable[..., object]:
        def call(*given: object, **named: object) -> object:
            if callable(progress := named.get("progress")):
                named["progress"] = watched(progress)
            start = time.perf_counter()
            result = function(*(watched(each) if callable(each) else each for each in given), **named)
            spent[name] += time.perf_counter() - start
            if isinstance(result, GeneratorType):
                return iter(watched(timed(name, lambda: next(result, None))), None)
            return result

        return call

    def find_timed(name: str) -> object:
        if isinstance(found := find(name), FunctionType):
            setattr(morphkey, name, found := timed(name, found))
        return found

    morphkey.__getattr__ = find_timed
    atexit.register(lambda: record.write_text(json.dumps([spent, signs]), encoding="utf-8"))
    main()


def command_rows(text: Path, folder: Path) -> Iterator[list[object]]:
    for name, command, stdin in commands(text, folder):
        yield row(f"`{name}`", command, stdin, folder)


def compile_kernels(lines: list[str]) -> None:
    """Build with gold and without, so that a fresh installation gives the same figures as a used one."""
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch, "text.txt")
        text.write_text("".join(lines[:200]), encoding="utf-8")
        measure(*MORPHKEY, "demo")
        measure(*MORPHKEY, "build", text, "-o", Path(scratch, "m.morphkey"))


def method_rows(text: Path, folder: Path) -> Iterator[list[object]]:
    model, lines = morphkey.load(folder / "m.morphkey"), text.read_text(encoding="utf-8").splitlines()[:200]
    session, words = model.session(), [word for line in lines for word in line.split()]
    contexts = [line[:end] for line in lines[:30] for end in range(len(line))]
    learned = folder / "memory.json"
    calls = {
        "Model.suggest": (model.suggest, contexts),
        "Session.suggest": (session.suggest, contexts),
        "Session.learn": (session.learn, lines),
        "Model.session": (lambda _: model.session(), range(3)),
        "Model.segment": (model.segment, words),
        "Model.segment_words, 1,000 words": (model.segment_words, [words[:1000]] * 3),
        # A file that is up to date is not written again, so each of these follows a new sentence.
        "Memory.save": (lambda line: (session.learn(line), session.memory.save(learned)), lines[:3]),
        "Memory.sync": (lambda line: (session.learn(line), session.memory.sync(learned)), lines[:3]),
        "Memory.load": (lambda path: model.session().memory.load(path), [learned] * 3),
        "Memory.forget": (session.memory.forget, list(dict.fromkeys(words))[:10]),
        "Model.save": (model.save, [folder / "copy.morphkey"] * 3),
    }
    for name, (function, inputs) in calls.items():
        function(inputs[0])
        # A full collection left over from earlier work would outweigh a few short calls.
        gc.collect()
        start = time.perf_counter()
        for each in inputs:
            function(each)
        yield [f"`{name}`", f"{1000 * (time.perf_counter() - start) / len(inputs):.2f}"]


def first_run_rows(folder: Path) -> Iterator[list[object]]:
    yield ["`--help`", f"{measure(*MORPHKEY, '--help').seconds:.2f}", "", "", "", ""]
    example = folder / "example"
    study = ["study", example / "text.txt", "--gold", example / "gold.tsv", "--preset", "smoke", "-o", folder / "study"]
    for name, command in (
        ("`demo`, compiling", ["demo", "--files", example]),
        ("`demo`", ["demo"]),
        ("`build` without gold, compiling", ["build", example / "text.txt", "-o", folder / "m.morphkey"]),
        ("`study --preset smoke`", study),
    ):
        yield row(name, command, "", folder, NUMBA_CACHE_DIR=str(folder / "cache"))


def corpus_row(originals: Path, folder: Path) -> list[object]:
    """Download the Chukchi files from a server on this machine, so that the network plays no part."""
    from morphkey.corpus.published import CORPORA

    files = {f"/{file.commit}/{file.path}": originals / f"ckt-{file.name}" for file in CORPORA["ckt"].files}

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(files[unquote(self.path)].read_bytes())

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = ["corpus", "ckt", "-o", folder / "ckt", "--mirror", f"http://127.0.0.1:{server.server_port}"]
        found = row("`corpus`", command, "", folder, no_proxy="127.0.0.1")
        server.shutdown()
    return found


def main() -> None:
    # A traced command runs this file too, and must not pay for the whole app.
    import app_actions

    parser = arguments(__doc__)
    parser.add_argument("--language", default="kin")
    parser.add_argument("--parts", nargs="+", choices=["first", "small", "large"], default=["first", "small", "large"])
    parser.add_argument("--lines", type=int, help="the most lines of the large text")
    options = parser.parse_args()
    lines = (options.data / options.language / "text.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    if options.parts != ["first"]:
        compile_kernels(lines)
    for part in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            if part == "first":
                originals = options.data / "originals"
                downloads = [corpus_row(originals, folder)] if originals.is_dir() else []
                print_table(HEADER, chain(downloads, first_run_rows(folder)))
                continue
            text = "".join(chosen := lines[: options.lines] if part == "large" else lines[: len(lines) // SMALL_SHARE])
            (folder / "text.txt").write_text(text, encoding="utf-8")
            print(f"{len(text.split()):,} words\n")
            print_table(HEADER, command_rows(folder / "text.txt", folder))
            print_table(["call", "milliseconds"], method_rows(folder / "text.txt", folder))
            (folder / "part.txt").write_text("".join(chosen[:MOST_PROJECT_LINES]), encoding="utf-8")
            actions = app_actions.app_rows(folder / "part.txt", folder / "gold.tsv", folder / "project")
            print_table(app_actions.HEADER, actions)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--trace"]:
        record_path = Path(sys.argv[2])
        del sys.argv[1:3]
        traced_command(record_path)
    else:
        main()
