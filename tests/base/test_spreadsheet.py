import csv
import io

import pytest

from morphkey.base.spreadsheet import spreadsheet


def cells(text):
    return list(csv.reader(io.StringIO(text.encode().decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("word", ["=1+1", "+kwa", "-mi", "@home", "'ane", "''a", " =1", "\tx", "＝1"])
def test_a_cell_that_would_be_run_or_changed_gets_one_apostrophe(word):
    assert cells(spreadsheet(["word"], [[word]])) == [["word"], ["'" + word]]


def test_other_cells_come_back_as_they_were():
    row = ["ӈэвъэн", 'a,"b";=c', "k'a", "two\nlines", ""]
    assert cells(spreadsheet(list("abcde"), [row]))[1] == row


def test_the_encoding_is_marked_and_numbers_stay_numbers():
    assert spreadsheet(["n", "x"], [[-3, 0.5]]).encode() == b'\xef\xbb\xbf"n","x"\r\n-3,0.5\r\n'
