"""Byte-pair encoding (Sennrich et al., 2016)."""

from functools import partial

from morphkey.segment.subwords.sentence_piece import restore, train_pieces

__all__ = ["restore", "train"]

train = partial(train_pieces, "bpe")
