"""Boundary scores of `auto` and of plain CRFsuite on each language that has gold."""

import logging
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import segment_peer
from harness import arguments, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import BoundaryScores, Judged, judge, score_judged
from morphkey.segment.data import training_data
from morphkey.segment.gold import usable_analyses


def peer_scores(folder: Path, model: morphkey.Model, judged: list[list[Judged]]) -> BoundaryScores:
    """Train the peer on the folder's gold, and score it on the words of `judged`."""
    spelling = model.orthography
    analyses = usable_analyses(training_data(read_corpus(gold=folder / "gold.tsv"), spelling))
    with tempfile.TemporaryDirectory() as scratch:
        segment_peer.train(((analysis.word, analysis.cuts) for analysis in analyses), Path(scratch, "peer"))
        peer = segment_peer.Peer(Path(scratch, "peer"))

    def cut(word: str) -> morphkey.Segmentation:
        normal = spelling.normalise(word)
        return spelling.to_written(morphkey.Segmentation(normal, peer.cuts(normal)), word)

    return score_judged([[word._replace(found=cut(word.found.word)) for word in words] for words in judged])


def rows(data: Path) -> Iterator[list[object]]:
    ours, peers = [], []
    for folder in sorted(gold.parent for gold in data.glob("*/gold.tsv")):
        start = time.process_time()
        model = morphkey.train_segmenter(list(folder.glob("text.txt")), gold=folder / "gold.tsv")
        seconds = time.process_time() - start
        judged = judge(model, read_corpus(gold=folder / "test.tsv"))
        scores, peer = score_judged(judged), peer_scores(folder, model, judged)
        f1, new = scores.pooled.f1, scores.pooled_on_new_words
        ours.append(f1.value)
        peers.append(peer.pooled.f1.value)
        yield [
            folder.name,
            peers[-1],
            f"{f1:.1f}",
            scores.pooled.precision,
            scores.pooled.recall,
            scores.word_accuracy.value,
            100 * scores.words_in_training / scores.words,
            new.f1.value if new else "",
            seconds,
        ]
    yield ["mean", fmean(peers), fmean(ours), *[""] * 6]


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    header = [
        "",
        "CRFsuite F1",
        "`auto` F1",
        "precision",
        "recall",
        "words right",
        "% in gold",
        "F1, new words",
        "CPU s",
    ]
    print_table(header, rows(arguments(__doc__).parse_args().data))
