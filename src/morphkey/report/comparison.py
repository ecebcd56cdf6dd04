"""The page that shows the same words as several segmenters cut them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from morphkey.base.files import StrPath
from morphkey.base.outputs import Output
from morphkey.evaluate.boundaries import Judged
from morphkey.report.kinds import COMPARISON
from morphkey.report.pages import render_page
from morphkey.text.segmentation import Segmentation

_MOST_ROWS = 2000


class Piece(NamedTuple):
    """Some letters, and the verdict on the place after them."""

    letters: str
    after: Literal["right", "wrong", "missed", ""]


class Cell(NamedTuple):
    pieces: list[Piece]
    is_right: bool


class Row(NamedTuple):
    gold: list[list[Piece]]
    times: int
    in_training: bool
    cells: list[Cell]


def write_comparison(
    path: StrPath,
    summary: str,
    table: Sequence[Sequence[str]],
    judged: Mapping[str, Sequence[Sequence[Judged]]],
    inputs: object = (),
    overwrite: bool = False,
    signatures: Sequence[str] = (),
) -> None:
    """`judged` holds the same words for each method, the best method first."""
    words = Counter(zip(*map(chain.from_iterable, judged.values()), strict=True))
    # The best method's commonest errors come first, since those are the ones worth mending.
    order = sorted(words, key=lambda word: (word[0].found.cuts == word[0].closest, -words[word]))
    rows = [_row(word, words[word]) for word in order[:_MOST_ROWS]]
    values = {"summary": summary, "table": table, "methods": list(judged), "left_out": len(order) - len(rows)}
    page = render_page("comparison.html", rows=rows, signatures=signatures, **values)
    Output(path, COMPARISON, inputs, overwrite).write(page)


def _row(by_method: Sequence[Judged], times: int) -> Row:
    first = by_method[0]
    gold = [_pieces(Judged(Segmentation(first.found.word, cuts), (cuts,))) for cuts in first.accepted]
    cells = [Cell(_pieces(word), word.found.cuts == word.closest) for word in by_method]
    return Row(gold, times, first.in_training, cells)


def _pieces(word: Judged) -> list[Piece]:
    letters, found, gold = word.found.word, set(word.found.cuts), set(word.closest)
    return [
        Piece(
            letters[start:end],
            "" if end == len(letters) else "missed" if end not in found else "right" if end in gold else "wrong",
        )
        for start, end in pairwise([0, *sorted(found | gold), len(letters)])
    ]
