"""Underlying forms and glosses on the SIGMORPHON sets: scores, calibration, and the time of `segment` with labels."""

import logging
import tempfile
from pathlib import Path

import numpy as np
from harness import MORPHKEY, arguments, measure, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.segment.labels.examples import labelled_words

SETS = {"mon": "canonical/mon/{}.tsv", "ces": "canonical/ces/{}.tsv"}
SETS |= {"ddo": "glossed/ddo/{}.txt", "lez": "glossed/lez/{}.txt"}
STYLES = ("marks", "glossed", "json")
# The model, the text and its copies. In another language's text, every word is new and long.
TIMED = [("ddo", "glossed/ddo/test.txt", 1), ("mon", "canonical/mon/test.tsv", 1), ("ddo", "glossed/ddo/train.txt", 1)]
TIMED += [("ddo", "glossed/ddo/train.txt", 10), ("mon", "ckt/text.txt", 1)]


def calibration(model, test):
    """The mean confidence of the glosses that are given, and the share of them that their word has in the gold."""
    pairs = []
    for passage in read_corpus(gold=test).passages():
        for word, (_, gold) in zip(model.label(passage.text), labelled_words(passage, model.orthography), strict=True):
            right = {morpheme[:2] for morpheme in gold}
            pairs += [(each.gloss_confidence, each[1:3] in right) for each in word.labels if gold and each.gloss]
    return (100 * np.mean(pairs, axis=0)).tolist() if pairs else ["", ""]


def scores(name, data, split, folder):
    path, test = folder / name, data / SETS[name].format(split)
    cost = measure(*MORPHKEY, "train-segmenter", "--gold", data / SETS[name].format("train"), "-o", path)
    model = morphkey.load(path)
    found = morphkey.evaluate_model(model, test).boundaries
    shares = [f"{each.value:.2f}" if each else "" for each in (found.shared_task.f1, *(found.labels or (0, 0))[:2])]
    return name, *shares, *calibration(model, test), cost.cpu_seconds, path.stat().st_size / 1e6


def times(name, file, copies, data, folder):
    passages = read_corpus(data / file).passages()
    text = "".join(f"{passage.text}\n" for passage in passages) * copies
    (source := folder / "text.txt").write_text(text, encoding="utf-8")
    commands = ((*MORPHKEY, "segment", folder / name, source, "--style", style) for style in STYLES)
    seconds = (min(measure(*command).cpu_seconds for _ in range(2)) for command in commands)
    return f"{name}: {file} × {copies}", f"{len(text.split()):,}", *seconds


def main():
    parser = arguments(__doc__)
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        header = ["", "morph F1", "forms", "glosses", "confidence", "right", "CPU s to train", "MB"]
        print_table(header, (scores(name, options.data, options.split, Path(scratch)) for name in SETS))
        rows = (times(*each, options.data, Path(scratch)) for each in TIMED)
        print_table(["CPU s", "words", *STYLES], rows)


if __name__ == "__main__":
    main()
