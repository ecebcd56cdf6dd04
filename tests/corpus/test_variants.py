"""A letter that one file writes in one way, and another in another."""

import unicodedata
from functools import partial

import pytest

import morphkey
from morphkey import ReadOptions, Text

LINES = morphkey.demo_files(900).text.content.lower().replace(".", "").splitlines()


def spelled(start, end, **ways):
    content = "\n".join(LINES[start:end]).translate(str.maketrans({"'": ways.pop("stop", "'"), **ways}))
    return Text(unicodedata.normalize("NFC", content), f"from {start}")


def variants(*files, **options):
    return set(morphkey.inspect(list(files), **options).orthography.variants)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"stop": "ˈ"}, {"stop": "ʼ"}, ("ˈ", "'")),
        ({"q": "k\u0331"}, {"q": "k_"}, ("\u0331", "_")),
        ({"q": "č"}, {"q": "tz"}, ("c\u030c", "tz")),
        ({"u": "ɨ"}, {"u": "+"}, ("ɨ", "+")),
    ],
)
def test_two_ways_are_found_from_the_words_that_become_equal(first, second, expected):
    assert variants(spelled(0, 600, **first), spelled(600, 800, **second)) == {expected}


def test_three_ways_are_one_letter_however_many_files_have_them():
    ways = ("x\u0331", "x\u0331", "x\u0332", "x_")
    files = [spelled(at, at + 30, q=ways[at // 30 % 4]) for at in range(0, 900, 30)]
    assert list(map(set, variants(*files))) == [{"\u0331", "\u0332", "_"}]


def test_letters_that_share_a_file_or_are_of_another_language_stay_apart():
    assert not variants(spelled(0, 600), spelled(600, 800, q="k"))
    assert not variants(spelled(0, 600), Text(spelled(600, 800, q="z").content[::-1]))
    files = spelled(0, 600), spelled(600, 800, q="z")
    assert variants(*files) and not variants(*files, reading=ReadOptions(letters="z"))


def test_suggestions_follow_the_writer_or_else_the_typical_text(tmp_path):
    big, small = spelled(0, 600, q="k\u0331"), spelled(600, 800, q="k_")
    assert [each.kind for each in morphkey.inspect([big, small]).findings if each.kind == "variants"] == ["variants"]
    build = partial(morphkey.build, segmenter="bpe")
    for model, usual in ((build([big, small]), "taḵa"), (build(big, typical=small), "tak_a")):
        assert len(model.varieties) == 1
        for context, word in (("ama ta", usual), ("tak_a ta", "tak_a"), ("taḵa ta", "taḵa"), ("ama tak_", "tak_a")):
            assert word in [each.display for each in model.suggest(context, slots=8)]
        morphkey.export_wordlist(model, tmp_path / "words.tsv")
        listed = (tmp_path / "words.tsv").read_text("utf-8")
        assert ("_" in listed, "ḵ" in listed) == ("_" in usual, "ḵ" in usual)
