"""Grouping a corpus's files into a few varieties, by how well their runs of letters predict one another's.

Two texts are alike if a run of three letters from one is as likely to match a run from the other as one from itself.
Rare runs count for more. A file is compared with itself only across its two halves, so that a topic which it dwells on
for a page does not set it apart.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import count
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from morphkey.keyboard.lm.fitting.holdout import keep_copies_together
from morphkey.keyboard.lm.fitting.tokens import Tokens
from morphkey.keyboard.witnesses import NO_WITNESS

MOST_VARIETIES = 4
FEWEST_WORDS = 200
"""Less text is no variety of its own, unless it is all that there is of a second language."""

_PLAIN, _TYPICAL, _SECOND_LANGUAGE = range(3)
_RUN, _RARE_SHARE = 3, 1e-4
_MOST_COMPARED = 400
"""More files than this are pooled with their neighbours first."""
# Distances run from 0 to 1. Beyond these, two groups stay apart. The more files there are and the smaller a group is,
# the further it strays by chance. They were set on the training texts, whole and cut into up to 250 files.
_APART, _APART_BY_FILES, _APART_BY_CHANCE = 0.07, 0.025, 2.0
_TYPICAL_APART = 0.02
_STRAY_SHARE = 0.0005
"""Lists of two languages share more of their words than this by chance."""

Floats = NDArray[np.float64]


def sort_into_varieties(tokens: Tokens) -> Tokens:
    """The tokens variety by variety, from the largest down, and with second languages last."""
    kinds = np.zeros(tokens.source.max() + 1, dtype=np.int64)
    kinds[tokens.source[tokens.typical]], kinds[tokens.source[tokens.second_language]] = _TYPICAL, _SECOND_LANGUAGE
    if len(kinds) == 1 or not (variety := _group_sources(tokens, kinds)[tokens.source]).any():
        return tokens
    is_second = np.bincount(variety, tokens.second_language) > 0
    own = variety.copy()
    keep_copies_together(tokens, variety)
    variety = np.where(is_second[own] | is_second[variety], own, variety)
    sizes = np.bincount(variety, tokens.lengths() * tokens.is_word, len(is_second))
    order = np.lexsort((-sizes, is_second, sizes == 0))
    ranked = np.minimum(np.argsort(order), np.count_nonzero(sizes) - 1)[variety]
    # Counting needs the witnesses in rising order.
    witness = np.where(tokens.witness == NO_WITNESS, NO_WITNESS, tokens.witness + ranked * (tokens.witness.max() + 1))
    tokens = replace(tokens, variety=ranked.astype(np.uint8), witness=witness.astype(np.int32))
    return tokens.select(np.argsort(ranked, kind="stable"))


def _group_sources(tokens: Tokens, kinds: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each file's group. The nearest two are merged until all that are left stand apart."""
    rank = np.argsort(np.argsort(kinds, kind="stable"))
    pools = kinds * _MOST_COMPARED + rank * _MOST_COMPARED // max(len(kinds), _MOST_COMPARED)
    _, first, group, _ = np.unique_all(_with_whole_lists(tokens, pools))
    matches, mass, words = _matches(tokens, group)
    kinds, files = kinds[first], len(first)
    while len(kinds) > 1 and (pair := _next_pair(_distances(matches, mass), words, kinds, files)):
        stays, goes = pair
        matches[stays] += matches[goes]
        matches[:, stays] += matches[:, goes]
        mass[stays], words[stays], kinds[stays] = mass[[*pair]].sum(), words[[*pair]].sum(), kinds[[*pair]].max()
        matches = np.delete(np.delete(matches, goes, axis=0), goes, axis=1)
        mass, words, kinds = np.delete(mass, goes), np.delete(words, goes), np.delete(kinds, goes)
        group = np.where(group == goes, stays, group - (group > goes))
    return group


def _with_whole_lists(tokens: Tokens, pools: NDArray[np.int64]) -> NDArray[np.int64]:
    """A list that shares no words with an earlier one is another part of it, as a dictionary's next letter is."""
    words = tokens.select(tokens.is_word)
    pool_of_word, pools = pools[words.source], pools.copy()
    lists: dict[int, set[int]] = {}
    for pool in np.setdiff1d(pools, pool_of_word[words.running]).tolist():
        own = set(words.token[pool_of_word == pool].tolist())
        alike = (other for other in lists if other // _MOST_COMPARED == pool // _MOST_COMPARED)
        whole = next((other for other in alike if _are_disjoint(own, lists[other])), pool)
        lists.setdefault(whole, set()).update(own)
        pools[pools == pool] = whole
    return pools


def _are_disjoint(one: set[int], other: set[int]) -> bool:
    return len(one & other) <= _STRAY_SHARE * min(len(one), len(other))


def _next_pair(distance: Floats, words: Floats, kinds: NDArray[np.int64], files: int) -> tuple[int, int] | None:
    """Groups of one kind are merged first, and a second language only with another."""
    smaller = np.maximum(np.minimum(words[:, None], words), 1)
    like_sized = np.clip(words.sum() / smaller, 2, files)
    is_same_kind, is_second = kinds[:, None] == kinds, kinds == _SECOND_LANGUAGE
    apart = _APART + _APART_BY_FILES * log(files / 2) + _APART_BY_CHANCE * np.log(like_sized) / np.sqrt(smaller)
    # What is too small to stand alone goes to its nearest, however far that is.
    excess = distance - np.where(is_same_kind, apart, _TYPICAL_APART) - 10 * (smaller < FEWEST_WORDS)
    may_merge = np.triu(is_second[:, None] == is_second, 1)
    choices = [may_merge & is_same_kind & (excess < 0), may_merge & (excess < 0)]
    for allowed in [*choices, may_merge & is_same_kind] if len(kinds) > MOST_VARIETIES else choices:
        if allowed.any():
            stays, goes = divmod(int(np.where(allowed, excess, np.inf).argmin()), len(kinds))
            return stays, goes
    return None


def _distances(matches: Floats, mass: Floats) -> Floats:
    rate = matches / np.maximum(np.outer(mass, mass), 1)
    own = np.diag(rate)[:, None] + np.diag(rate)
    return (own - 2 * rate) / np.maximum(own, max(matches.sum(), 1) / max(mass.sum(), 1) ** 2)


def _matches(tokens: Tokens, group: NDArray[np.int64]) -> tuple[Floats, Floats, Floats]:
    """How often the runs of each two groups match; how many runs each has; and how many words."""
    found = tokens.select(tokens.is_word)
    row, groups = group[found.source], int(group.max()) + 1
    words = np.bincount(row, minlength=groups)
    place = np.argsort(np.argsort(row, kind="stable")) - (np.cumsum(words) - words)[row]
    # A list is sorted, so its halves are alternate entries, or the halves of each count.
    in_second = np.where(found.running, 2 * place >= words[row], np.where(found.frequency > 1, 0.5, place % 2))
    runs = _runs_of_types(tokens.types)
    first, second = (
        csr_array((found.frequency * share, (row, found.token)), shape=(groups, len(tokens.types))) @ runs
        for share in (1 - in_second, in_second)
    )
    whole = first + second
    weight = diags_array(1 / (whole.sum(axis=0) / max(1, whole.sum()) + _RARE_SHARE))
    matches = (whole @ weight @ whole.T).toarray()
    np.fill_diagonal(matches, 4 * ((first @ weight) * second).sum(axis=1))
    return matches, whole.sum(axis=1), words.astype(np.float64)


def _runs_of_types(types: list[str]) -> csr_array:
    """A row for each type, with a column for each run of letters."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    columns = [numbers[padded[at : at + _RUN]] for word in types for padded in [f" {word} "] for at in range(len(word))]
    return csr_array(
        (np.ones(len(columns)), columns, np.cumsum([0, *map(len, types)])), shape=(len(types), len(numbers))
    )
