import pytest

from morphkey.evaluate.morph_typist import type_by_morphs
from morphkey.evaluate.typist import saved_percent
from morphkey.text.segmentation import Segmentation

WORDS = [Segmentation.from_morphs(word.split(">")) for word in ["x>in>war>ik", "ri", "nu>kinaq"]]


@pytest.mark.parametrize(
    ("offered", "marked", "clicks"),
    [
        ("0000 0 00", "xinwarik ri nukinaq", 20),
        # First morphs and spaces are typed even when everything is offered: 1+3+1, 2+1 and 2+1+1.
        ("1111 1 11", "x[in][war][ik] ri nu[kinaq]", 12),
        # After the miss on war, ik is typed although it is offered. The next word starts afresh.
        ("0101 0 01", "x[in]warik ri nu[kinaq]", 15),
        ("1011 1 10", "xinwarik ri nukinaq", 20),
    ],
)
def test_cases_worked_by_hand(offered, marked, clicks):
    typed = type_by_morphs(WORDS, [flag == "1" for flag in offered.replace(" ", "")])
    assert (typed.marked(), typed.keystrokes, typed.characters) == (marked, clicks, 20)
    assert saved_percent([typed]) == pytest.approx(100 - 5 * clicks)
