"""Boundary scores, time and memory of `train-segmenter words.txt` with default settings, with and without seeds."""

import tempfile
from pathlib import Path
from statistics import fmean

from harness import MORPHKEY, arguments, measure, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import score_boundaries


def rows(folder, seeded, runs):
    tests, scores, costs = sorted(folder.glob("test*.tsv"), reverse=True), {}, []
    affixes = ("--affixes", folder / "affixes.txt") if seeded else ()
    for seed in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "model")
            costs.append(
                measure(*MORPHKEY, "train-segmenter", folder / "words.txt", *affixes, "--seed", seed, "-o", path)
            )
            model = morphkey.load(path)
        for test in tests:
            found = score_boundaries(model, read_corpus(gold=test))
            scores.setdefault(test, []).append((found.averaged.f1.value, found.pooled.f1.value))
    for test, pairs in scores.items():
        bpr, f1 = zip(*pairs, strict=True)
        yield (
            f"{folder.name}/{test.name}",
            "yes" if seeded else "no",
            fmean(bpr),
            f"{min(bpr):.1f} to {max(bpr):.1f}",
            fmean(f1),
            round(fmean(cost.cpu_seconds for cost in costs)),
            round(fmean(cost.seconds for cost in costs)),
            round(max(cost.peak_megabytes for cost in costs)),
        )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=["ikt", "kat", "iku"])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    # The first run compiles, which is not what is being timed.
    morphkey.train_segmenter(morphkey.Text("walk walked talks"), method="adaptor")
    print_table(
        ["test", "seeds", "BPR", "range", "F1", "CPU s", "wall s", "MB"],
        (
            row
            for language in options.languages
            for seeded in (False, True)
            for row in rows(options.data / language, seeded, options.runs)
        ),
    )


if __name__ == "__main__":
    main()
