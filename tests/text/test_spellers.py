import random
import sys
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from tiny_spellers import hfstol, paths, write_analyser, write_dictionary

from morphkey.base.errors import InputError
from morphkey.text.spellers import open_speller
from morphkey.text.transducer import Transducer

WORDS = ["tânisi", "atim", "k'ak'", "Regina"]


def write_archive(path, words):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("errmodel.default.hfst", hfstol(paths(["x"]), {1}, weighted=True))
        archive.writestr("acceptor.default.hfst", hfstol(paths(words), {1}, weighted=True))
    return path


@pytest.fixture(params=[("a.hfstol", write_analyser), ("a.zhfst", write_archive), ("nêhiyaw.dic", write_dictionary)])
def checker(request, tmp_path):
    name, write = request.param
    if write is write_dictionary:
        pytest.importorskip("hunspell")
    return write(tmp_path / name, WORDS)


def test_every_format_gives_the_same_verdicts(checker):
    right = [*WORDS, "Atim", "ATIM", "ta\u0302nisi", "kʼakʼ", "K’ak’"]
    wrong = ["tanisi", "ati", "atimm", "atimж", "жatim", "regina", "x", ""]
    assert open_speller(checker).accepts(right + wrong) == [True] * len(right) + [False] * len(wrong)
    assert open_speller(checker).accepts([]) == []


def test_a_checker_for_another_language_is_refused(checker):
    assert open_speller(checker, ["atim", "iglu"]).name == checker.name
    with pytest.raises(InputError, match="only 0 of 2 words"):
        open_speller(checker, ["nuna", "iglu"])


@pytest.mark.parametrize("content", [b"", b"atim\ntanisi\n", b"HFST\0\x10\0\0type\0FOMA\0" + bytes(200)])
def test_another_kind_of_file_is_refused(checker, content):
    checker.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        open_speller(checker)
    checker.unlink()
    with pytest.raises(InputError, match="cannot be read"):
        open_speller(checker)


@pytest.mark.parametrize("name, write", [("a.hfstol", write_analyser), ("a.zhfst", write_archive)])
def test_damage_never_gives_a_raw_error(tmp_path, name, write):
    path, chance = write(tmp_path / name, WORDS), random.Random(0)
    whole = path.read_bytes()
    path.write_bytes(whole[:-9])
    with pytest.raises(InputError, match="damaged"):
        open_speller(path)
    for _ in range(200):
        damaged = bytearray(whole)
        for _ in range(5):
            damaged[chance.randrange(len(whole))] = chance.randrange(256)
        path.write_bytes(damaged)
        with suppress(InputError):
            assert len(open_speller(path).accepts(WORDS)) == len(WORDS)


def test_a_generator_is_refused(tmp_path):
    inverted = [(state, written, read, target) for state, read, written, target in paths(WORDS)]
    (tmp_path / "g.hfstol").write_bytes(hfstol(inverted, {1}))
    with pytest.raises(InputError, match="generator"):
        open_speller(tmp_path / "g.hfstol")


@pytest.mark.parametrize(
    "flags, passes",
    [
        ("P.F.a R.F.a", True),
        ("P.F.a R.F.b", False),
        ("P.F.a R.F", True),
        ("P.G.a R.F", False),
        ("P.F.a D.F.a", False),
        ("P.F.a D.F.b", True),
        ("P.F.a D.F", False),
        ("P.F.a C.F D.F", True),
        ("U.F.a U.F.a R.F.a", True),
        ("U.F.a U.F.b", False),
        ("N.F.a U.F.a", False),
        ("N.F.a U.F.b R.F.b", True),
    ],
)
def test_flag_diacritics_tie_an_ending_to_a_beginning(flags, passes):
    first, *others = (f"@{flag}@" for flag in flags.split())
    assert Transducer(hfstol(paths([[first, "n", "ng", *others]]), {1})).accepts(["nng"]) == [passes]


@pytest.mark.parametrize("wildcard", ["@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"])
def test_a_wildcard_reads_one_letter_from_outside_the_alphabet(wildcard):
    transducer = Transducer(hfstol(paths([["a", wildcard, "b"]]), {1}))
    assert transducer.accepts(["aжb", "aᐃb", "aab", "ab", "aжжb", f"a{wildcard}b"]) == [True] * 2 + [False] * 4


def test_a_verdict_does_not_depend_on_the_words_before():
    transducer, chance = Transducer(hfstol(paths(known := ["a", "ab", "abba", "bab"]), {1})), random.Random(0)
    words = ["".join(chance.choices("aabbx", k=chance.randrange(6))) for _ in range(500)]
    for order in (words, sorted(words)):
        assert transducer.accepts(order) == [word in known for word in order]


def test_loops_and_ambiguity_end():
    arcs = [(0, "", "+A", 0), (0, "@P.F.a@", "", 0), (0, "@C.F@", "", 0), (0, "a", "a", 0), (0, "a", "b", 0)]
    assert Transducer(hfstol([*arcs, (0, "b", "b", 1)], {1})).accepts(["a" * 200, "a" * 200 + "b"]) == [False, True]


def test_hunspell_applies_affixes_in_its_own_encoding(tmp_path):
    pytest.importorskip("hunspell")
    path = write_dictionary(tmp_path / "tr.dic", ["kuş/A", "ev"], "SFX A Y 1\nSFX A 0 lar .\n", "ISO8859-9")
    assert open_speller(path).accepts(["kuşlar", "evlar", "кuş"]) == [True, False, False]


def test_hunspell_reads_a_dictionary_as_an_old_windows_editor_left_it(tmp_path):
    pytest.importorskip("hunspell")
    (tmp_path / "BG.DIC").write_bytes("2 \r\nкотка \r\nкуче\r\n".encode("cp1251"))
    (tmp_path / "BG.AFF").write_bytes(b"SET microsoft-cp1251\r\n")
    assert open_speller(tmp_path / "BG.DIC").accepts(["Котка", "куче", "кучка"]) == [True, True, False]


def test_hunspell_names_what_is_missing(tmp_path, monkeypatch):
    path = write_dictionary(tmp_path / "tr.dic", ["ev"])
    monkeypatch.setitem(sys.modules, "hunspell", None)
    with pytest.raises(InputError, match=r"morphkey\[spellers\]"):
        open_speller(path)
    path.with_suffix(".aff").unlink()
    with pytest.raises(InputError, match=r"tr\.aff is missing"):
        open_speller(path)
