"""The unigram language model (Kudo, 2018)."""

from functools import partial

from morphkey.segment.subwords.sentence_piece import restore, train_pieces

__all__ = ["restore", "train"]

train = partial(train_pieces, "unigram")
