"""What `bpe` and `unigram` share: the SentencePiece library (Kudo and Richardson, 2018)."""

import io
from collections.abc import Sequence
from typing import Literal

import numpy as np
import sentencepiece

from morphkey.base.progress import Progress
from morphkey.base.storage import Record
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.subwords.counts import training_counts, vocabulary_size
from morphkey.text.segmentation import Segmentation


class SentencePieceSegmenter:
    def __init__(self, proto: bytes) -> None:
        self.proto = proto
        self.processor = sentencepiece.SentencePieceProcessor(model_proto=proto)

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        pieces = self.processor.encode(list(words), out_type=str, num_threads=1)
        # The first piece begins with the library's mark for the start of a word.
        return [
            Segmentation(word, Segmentation.from_morphs([first[1:], *rest]).cuts)
            for word, (first, *rest) in zip(words, pieces, strict=True)
        ]

    def to_record(self) -> Record:
        return {"proto": np.frombuffer(self.proto, dtype=np.uint8)}


def train_pieces(
    kind: Literal["bpe", "unigram"], data: TrainingData, settings: SegmenterSettings, progress: Progress
) -> SentencePieceSegmenter:
    progress("Choosing subwords")
    counts, proto = training_counts(data), io.BytesIO()
    marks = 2  # for an unknown letter and for the start of a word
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{count}" for word, count in counts.items()),
        input_format="tsv",
        model_writer=proto,
        model_type=kind,
        vocab_size=vocabulary_size(data, settings, len(set("".join(counts))) + marks),
        hard_vocab_limit=False,
        bos_id=-1,
        eos_id=-1,
        # The Orthography has already said what is a letter and what is the same letter.
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        character_coverage=1.0,
        split_by_unicode_script=False,
        split_by_number=False,
        num_threads=1,
        minloglevel=2,
    )
    return SentencePieceSegmenter(proto.getvalue())


def restore(record: Record) -> SentencePieceSegmenter:
    return SentencePieceSegmenter(record["proto"].tobytes())
