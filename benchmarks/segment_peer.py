"""The peer of the segmenter benchmarks: a plain CRFsuite tagger on letter n-grams up to five long.

As a script it is the least program that cuts text with such a tagger: `segment_peer.py MODEL < FILE`.
"""

import sys
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import pycrfsuite


def features(word: str) -> list[list[str]]:
    padded = f"^{word}$"
    return [
        ["bias"]
        + [f"<{padded[place - size : place]}" for size in range(1, min(place, 5) + 1)]
        + [f">{padded[place : place + size]}" for size in range(1, min(len(padded) - place, 5) + 1)]
        for place in range(1, len(word) + 1)
    ]


def train(gold: Iterable[tuple[str, tuple[int, ...]]], path: Path) -> None:
    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "max_iterations": 100}, verbose=False)
    for word, cuts in gold:
        tags = [
            tag
            for start, end in pairwise((0, *cuts, len(word)))
            for tag in ("S" if end - start == 1 else "B" + "M" * (end - start - 2) + "E")
        ]
        trainer.append(features(word), tags)
    trainer.train(str(path))


class Peer:
    def __init__(self, path: Path) -> None:
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open(str(path))

    def cuts(self, word: str) -> tuple[int, ...]:
        return tuple(place for place, tag in enumerate(self.tagger.tag(features(word))) if place and tag in "BS")

    def marked(self, word: str) -> str:
        return ">".join(word[start:end] for start, end in pairwise((0, *self.cuts(word), len(word))))


if __name__ == "__main__":
    peer = Peer(Path(sys.argv[1]))
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write((" ".join(map(peer.marked, line.decode().split())) + "\n").encode())
