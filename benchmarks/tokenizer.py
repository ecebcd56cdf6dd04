"""How closely the exported tokenizer follows each model's segmenter."""

import argparse
import tempfile
from pathlib import Path

from harness import print_table

import morphkey


def row(path: Path) -> list[object]:
    model = morphkey.load(path)
    with tempfile.TemporaryDirectory() as folder:
        fit = morphkey.export_tokenizer(model, folder)
    return [path.stem, model.method, f"{fit.size:,}", *fit.known_words, *(fit.new_words or "--")]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    header = ["model", "segmenter", "tokens", "known: F1", "known: words", "new: F1", "new: words"]
    print_table(header, map(row, parser.parse_args().models))
