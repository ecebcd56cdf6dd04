"""Letters tagged as the beginning, middle or end of a morph or as a morph by themselves, and sums over such tags."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from morphkey.text.segmentation import Cuts

BEGIN, MIDDLE, END, SINGLE = range(4)
TAGS = 4
UNKNOWN_LETTER, WORD_EDGE, FIRST_LETTER = range(3)

_ILLEGAL = -1e4  # finite, so that gradients stay so
_OPENS = torch.tensor([True, False, False, True])
_CLOSES = torch.tensor([False, False, True, True])
_LEGAL_STEPS = _ILLEGAL * (_CLOSES[:, None] != _OPENS[None, :])


class Batch(NamedTuple):
    """Words end to end, each between two WORD_EDGE symbols. Nothing is padded, so no word affects another."""

    symbols: Tensor
    word_numbers: Tensor
    is_letter: Tensor
    present: Tensor
    """By word and offset: whether the word is long enough to have a letter there."""


def make_batch(words: Sequence[str], alphabet: dict[str, int], device: torch.device) -> Batch:
    spelled = ([WORD_EDGE, *(alphabet.get(letter, UNKNOWN_LETTER) for letter in word), WORD_EDGE] for word in words)
    symbols = torch.from_numpy(np.array([symbol for word in spelled for symbol in word])).to(device)
    lengths = torch.tensor(list(map(len, words)), device=device)
    present = torch.arange(max(map(len, words)), device=device) < lengths[:, None]
    return Batch(symbols, torch.repeat_interleave(lengths + 2), symbols != WORD_EDGE, present)


def tags_of(length: int, cuts: Cuts) -> list[int]:
    return [
        tag
        for start, end in pairwise((0, *cuts, length))
        for tag in ([SINGLE] if end - start == 1 else [BEGIN, *[MIDDLE] * (end - start - 2), END])
    ]


def log_partition(scores: Tensor, transitions: Tensor, present: Tensor) -> Tensor:
    """For each word, the log of the summed exponentiated scores of all legal tag sequences."""
    steps = _steps(scores, transitions, present)
    # Multiplying neighbours in pairs takes log2(length) rounds, where a forward pass takes one for each letter.
    while (length := steps.shape[1]) > 1:
        pairs = steps[:, : length - 1 : 2, :, :, None] + steps[:, 1::2, None, :, :]
        steps = torch.cat([pairs.logsumexp(dim=3), steps[:, length - length % 2 :]], dim=1)
    return (steps[:, 0, 0] + _ILLEGAL * ~_CLOSES.to(scores.device)).logsumexp(dim=1)


def best_cuts(scores: Tensor, transitions: Tensor, present: Tensor) -> list[Cuts]:
    """Viterbi decoding over legal tag sequences."""
    steps = _steps(scores, transitions, present).cpu().numpy()
    words, length = present.shape
    best, came_from = steps[:, 0, 0], np.zeros((length, words, TAGS), dtype=np.int64)
    for offset in range(1, length):
        paths = best[:, :, None] + steps[:, offset]
        best, came_from[offset] = paths.max(axis=1), paths.argmax(axis=1)
    tag, is_cut = (best + _ILLEGAL * ~_CLOSES.numpy()).argmax(axis=1), np.zeros((words, length), dtype=bool)
    for offset in range(length - 1, 0, -1):
        is_cut[:, offset] = _OPENS.numpy()[tag]
        tag = came_from[offset, np.arange(words), tag]
    return [tuple(row.nonzero()[0].tolist()) for row in is_cut & present.cpu().numpy()]


def _steps(scores: Tensor, transitions: Tensor, present: Tensor) -> Tensor:
    """The score of each step from one tag to the next, by word and offset. Past a word's end the tag stays as it is."""
    device = scores.device
    padded = scores.new_zeros(*present.shape, TAGS).masked_scatter(present[..., None], scores)
    first = (padded[:, :1, None, :] + _ILLEGAL * ~_OPENS.to(device)).expand(-1, -1, TAGS, -1)
    later = padded[:, 1:, None, :] + transitions + _LEGAL_STEPS.to(device)
    stay = _ILLEGAL * (1 - torch.eye(TAGS, device=device))
    return torch.where(present[..., None, None], torch.cat([first, later], dim=1), stay)
