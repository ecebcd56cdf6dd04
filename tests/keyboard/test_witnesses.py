import numpy as np
import pytest

from morphkey.keyboard.witnesses import NO_WITNESS, QUOTATION, count_witnesses, retold, witnesses


def vouched(text):
    """The text, whose letters stand for words, with a dot for each that is a copy."""
    sentences = text.split()
    words = np.array([ord(word) for word in "".join(sentences)], dtype=np.int32)
    found = iter(witnesses(words, np.repeat(np.arange(len(sentences)), list(map(len, sentences))).astype(int)))
    return " ".join("".join("." if next(found) == NO_WITNESS else word for word in each) for each in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("ab cd ab", "ab cd .."),
        ("abc xabc abcy", "abc xabc abcy"),
        ("abc x a bc", "abc x . .."),
        ("ab c x a bc", "ab c x . .."),
        ("xabcdy abcd", "xabcdy ...."),
        ("abcd xabcdy", "abcd x....y"),
        ("xabcdefgy zabcdefgw", "xabcdefgy zabcdefgw"),
        ("xabc defghy zabcde fghw", "xabc defghy z..... ...w"),
    ],
)
def test_a_copy_is_found_however_it_is_parted(text, expected):
    assert vouched(text) == expected


def test_a_sentence_vouches_once_however_often_it_has_an_item():
    items, witness = np.array([0, 0, 1, 1, 2, 2]), np.array([3, 3, 3, 4, 4, NO_WITNESS], dtype=np.int32)
    assert count_witnesses(items, witness, 4).tolist() == [1, 2, 1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_retold_words_match_finding_them_by_hand(seed):
    words = np.random.default_rng(seed).integers(4, size=150)
    runs = [tuple(words[start : start + QUOTATION]) for start in range(len(words) - QUOTATION + 1)]
    again = [start for start, run in enumerate(runs) if runs.count(run) == 2 and runs.index(run) < start]
    expected = {start + offset for start in again for offset in range(QUOTATION)}
    assert expected and set(np.flatnonzero(retold(words, np.zeros(len(words), np.int32)))) == expected
