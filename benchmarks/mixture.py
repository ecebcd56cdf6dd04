"""A small source beside a large one, with and without hints; a second language; and what privacy costs."""

import tempfile
import time
from pathlib import Path

from harness import arguments, print_table

import morphkey
from morphkey import Text

SECOND_LANGUAGE = "quc-spa"
SWITCHED_SENTENCES = 200


class Bench:
    def __init__(self, data: Path, models: Path) -> None:
        self.data, self.models, self.seconds = data, models, {}

    def model(self, folder: str, name: str, files: str = "", **options: str) -> Path:
        """`files` and the options name the folder's texts."""
        path, texts = self.models / f"{folder}-{name}.morphkey", self.data / "mixed" / folder
        if not path.exists():
            start, given = time.process_time(), {option: texts / f"{file}.txt" for option, file in options.items()}
            morphkey.build([texts / f"{file}.txt" for file in files.split()], output=path, **given)
            self.seconds[path] = time.process_time() - start
        return path

    def test(self, folder: str, name: str) -> Path:
        return self.data / "mixed" / folder / f"{name}-test.txt"


def saved(model: Path, test: Path | Text) -> float:
    return morphkey.evaluate_model(model, test).keystrokes.keyboard.saved.value


def sources(bench: Bench, folders: list[str]) -> None:
    def row(folder: str) -> list[object]:
        small, big = bench.model(folder, "small", "small"), bench.model(folder, "big", "big")
        mixtures = [bench.model(folder, "both", "big small"), bench.model(folder, "typical", "big", typical="small")]
        on_small = [saved(model, bench.test(folder, "small")) for model in (small, *mixtures)]
        on_big = [saved(model, bench.test(folder, "big")) for model in (big, *mixtures)]
        return [folder, *on_small, *on_big, *(bench.seconds.get(model, "") for model in (big, mixtures[0]))]

    tests = (f"{test} test: {build}" for test in ("small", "large") for build in ("alone", "both", "typical"))
    print_table(["folder", *tests, "CPU seconds: large alone", "both"], map(row, folders))


def second_language(bench: Bench, folders: list[str]) -> None:
    tests = [bench.test(SECOND_LANGUAGE, name) for name in ("small", "big")]
    own, other = ([line.split() for line in test.read_text("utf-8").splitlines()] for test in tests)
    pairs = list(zip(own, other * len(own), strict=False))[:SWITCHED_SENTENCES]
    halves = [(first[: len(first) // 2 + 1], second[len(second) // 2 :][:6]) for first, second in pairs]
    switched = Text("\n".join(" ".join(first + second) for first, second in halves))
    models = {
        "its own language alone": bench.model(SECOND_LANGUAGE, "small", "small"),
        "both as texts": bench.model(SECOND_LANGUAGE, "both", "big small"),
        "`--second-language`": bench.model(SECOND_LANGUAGE, "second", "small", second_language="big"),
    }
    rows = ([name, *(saved(model, test) for test in (*tests, switched))] for name, model in models.items())
    print_table(["build", "own language", "second language", "switching halfway"], rows)


def privacy(bench: Bench, folders: list[str]) -> None:
    def row(folder: str) -> list[object]:
        alone = (bench.model(folder, "small", "small"), bench.model(folder, "private", private="small"))
        beside = (
            bench.model(folder, "typical", "big", typical="small"),
            bench.model(folder, "typical-private", "big", typical="small", private="small"),
        )
        return [folder, *(saved(model, bench.test(folder, "small")) for model in (*alone, *beside))]

    header = ["folder", "alone: public", "private", "beside the large text: public", "private"]
    print_table(header, (row(folder) for folder in folders if folder != SECOND_LANGUAGE))


def main() -> None:
    tables = {table.__name__: table for table in (sources, second_language, privacy)}
    parser = arguments(__doc__)
    parser.add_argument("--folders", nargs="+", help="of DATA/mixed; by default, all")
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    options = parser.parse_args()
    folders = options.folders or sorted(path.name for path in (options.data / "mixed").iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.data, options.models or Path(scratch))
        bench.models.mkdir(parents=True, exist_ok=True)
        for name in options.tables:
            tables[name](bench, folders)


if __name__ == "__main__":
    main()
