import csv
import io
import subprocess
import sys

import pytest
import toy_language

import morphkey
from morphkey import Text

GOLD = "+kami\t+ka>mi\n+kalar\t+ka>lar\nt’umi\tt’u>mi\nt’ular\tt’u>lar\nt’ularmi\tt’u>lar>mi\n"


@pytest.fixture(scope="module")
def model():
    text, seeds = Text("t’umi t’umi t’umi +kami\n"), Text("-mi\nlar-\nt’u\n")
    reading = morphkey.ReadOptions(letters="+")
    return morphkey.train_segmenter(
        text, gold=Text(GOLD), affixes=seeds, method="adaptor", grammar="base-suffixes-ending", reading=reading
    )


def test_entries_count_words_and_occurrences_and_know_the_seeds(model):
    entries = morphkey.lexicon(model)
    assert [entry[:5] for entry in entries] == [
        ("t’u", "stem", 3, 6, ("stem",)),
        ("+ka", "stem", 2, 3, ()),
        ("mi", "suffix", 3, 7, ("suffix",)),
        ("lar", "suffix", 3, 3, ("prefix",)),
    ]
    assert [found.word for found in entries[2].examples] == ["t’umi", "+kami", "t’ularmi"]


def test_the_command_writes_the_same_safe_table_to_a_file_and_to_standard_output(model, tmp_path):
    model.save(tmp_path / "model")
    command = [sys.executable, "-m", "morphkey", "lexicon", tmp_path / "model"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    subprocess.run([*command, "-o", tmp_path / "found.csv"], check=True)
    assert (tmp_path / "found.csv").read_bytes() == printed
    rows = list(csv.reader(io.StringIO(printed.decode("utf-8-sig"))))
    assert rows[0] == ["morph", "role", "words", "occurrences", "seed", "examples"]
    assert rows[2] == ["'+ka", "stem", "2", "3", "no", "'+ka>mi, +ka>lar"]
    assert [row[4] for row in rows[3:]] == ["yes", "as a prefix"]


@pytest.mark.parametrize("method", ["bpe", "crf"])
def test_any_segmenter_has_a_lexicon(method):
    model = morphkey.train_segmenter(toy_language.text(), gold=toy_language.gold(), method=method)
    first = morphkey.lexicon(model)[0]
    holders = [found for found in model.segment_words(model.word_counts) if first.morph in found.morphs]
    assert (first.role, first.words) == ("morph", len(holders))
    assert first.occurrences == sum(model.word_counts[found.word] for found in holders)
