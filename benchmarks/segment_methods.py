"""Table 2 of Kosyak and Tyers (2022) for every method: F1 over seeds, and the cost of `morphkey train-segmenter`."""

import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from harness import MORPHKEY, arguments, measure, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import score_boundaries
from morphkey.segment.registry import METHODS

# These have nothing random in them.
SAME_FOR_ANY_SEED = ("bpe", "unigram", "wordpiece")


def cells(folder: Path, method: str, seeds: int, paper: bool) -> Iterator[str]:
    scores, costs, test = [], [], read_corpus(gold=folder / "test.tsv")
    given = (folder / "text.txt", "--gold", folder / "gold.tsv", *(["--preset", f"paper-{folder.name}"] * paper))
    for seed in range(1 if method in SAME_FOR_ANY_SEED else seeds):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "model")
            costs.append(measure(*MORPHKEY, "train-segmenter", *given, "--method", method, "--seed", seed, "-o", path))
            scores.append(score_boundaries(morphkey.load(path), test).pooled.f1.value)
    yield f"{fmean(scores):.1f}" + (f" ({min(scores):.1f} to {max(scores):.1f})" if len(scores) > 1 else "")
    yield f"{fmean(cost.cpu_seconds for cost in costs):.0f}"
    yield f"{max(cost.peak_megabytes for cost in costs):.0f}"


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--methods", nargs="+", default=METHODS)
    parser.add_argument("--languages", nargs="+", default=["ckt", "quc"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--paper", action="store_true", help="use the paper's preset for each language")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    folders = [options.data / language for language in options.languages]
    print_table(
        ["method", *(name for folder in folders for name in (f"{folder.name} F1", "CPU s", "MB"))],
        (
            [method, *(cell for folder in folders for cell in cells(folder, method, options.seeds, options.paper))]
            for method in options.methods
        ),
    )
