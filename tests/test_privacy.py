"""What a model file and its exports give away."""

import json
import random
import re
import textwrap
import zipfile
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from keyboards import build_from, stored_ngrams

import morphkey
from morphkey import Text
from morphkey.evaluate.new_words import count_new_words
from morphkey.export import digits
from morphkey.keyboard.lm.automaton import BYTES_AN_NGRAM


def story(seed):
    chance = random.Random(seed)
    words = ["".join(chance.choices("aikmnu", k=chance.randint(2, 5))) for _ in range(25)]
    return [" ".join(chance.choices(words, k=chance.randint(3, 9))) for _ in range(40)]


def exported_ngrams(script):
    written, _ = json.JSONDecoder().raw_decode(script.partition('"ngrams":')[2])
    text, numbers = iter(written["digits"].encode()), []
    for digit in text:
        width = written["width"]
        while digit == digits.WIDER:
            digit, width = next(text), width + 1
        number = digits.DIGITS.index(digit)
        for _ in range(width - 1):
            number = number * digits.BASE + digits.DIGITS.index(next(text))
        numbers.append(number)
    return np.array(numbers, dtype="<u4").view(np.uint8).reshape(-1, 4)[:, :BYTES_AN_NGRAM]


COPIES = {
    "none": lambda lines: "",
    "pasted": lambda lines: "\n".join(lines),
    "shuffled": lambda lines: "\n".join(sorted(lines)),
    "wrapped": lambda lines: textwrap.fill(" ".join(lines), 37),
    "punctuated": lambda lines: " ".join(line.capitalize().replace(" ", ", ", 1) + "!" for line in lines),
}


@pytest.mark.parametrize(("seed", "copy"), list(enumerate(COPIES)))
def test_no_file_holds_a_sequence_that_fewer_than_three_sentences_have(seed, copy, tmp_path):
    lines = story(seed)
    texts = [Text("\n".join(lines)), Text(COPIES[copy](lines) or lines[0], "copy")]
    gold = Text("\n".join(f"{line}\t{line[0]}>{line[1:]}" for line in lines[:10]), "gold")
    morphkey.build(texts, gold=gold, segmenter="bpe").save(tmp_path / "m.morphkey")
    model = morphkey.load(tmp_path / "m.morphkey")
    morphkey.export_js(model, tmp_path / "m.mjs")
    morphkey.export_web(model, tmp_path / "m.html")
    morphkey.export_keyman(model, tmp_path / "m.kmp", language="quc", name="M", author="A")
    morphkey.export_wordlist(model, tmp_path / "m.combined", language="quc")

    with zipfile.ZipFile(tmp_path / "m.kmp") as package:
        scripts = [package.read(name).decode() for name in package.namelist() if name.endswith(".js")]
    scripts += [(tmp_path / name).read_text("utf-8") for name in ("m.mjs", "m.html")]
    assert len(scripts) == 3
    sequences = set()
    for packed in (model.tables.ngrams, *map(exported_ngrams, scripts)):
        sequences |= {" ".join(text.split()) for text in stored_ngrams(replace(model.tables, ngrams=packed))}
    words = list(model.vocabulary.counts)
    sequences |= {f" {words[first]} {words[second]} " for first, second, _ in model.vocabulary.pairs}
    for word, rest in re.findall(r" word=(\w+).*((?:\n  .*)*)", (tmp_path / "m.combined").read_text("utf-8")):
        sequences |= {f" {word} {follower} ".lower() for follower in re.findall(r"bigram=(\w+)", rest)}

    spanning = [text for text in sequences if len(text.split()) > 1]
    assert len(spanning) > 50
    assert [text for text in spanning if sum(text in f" {line} " for line in set(lines)) < 3] == []


def test_an_entry_of_several_words_is_one_witness_whatever_its_count():
    model = morphkey.build(Text("kelemi osuta\t50\nnewiko\t3\ntemilo\t2\n"), segmenter="bpe")
    assert not any(len(text.split()) > 1 for text in stored_ngrams(model.tables))
    assert not len(model.vocabulary.pairs)


@pytest.mark.parametrize("segmenter", ["crf", "morfessor"])
def test_no_list_of_words_is_in_the_order_of_the_text(segmenter, tmp_path):
    words = ["tukani", "kelemi", "wasuta", "newiko", "zemilo", "asuka", "pilota", "bekani"]
    gold = Text(" ".join(words) + "\t" + " ".join(f"{word[:3]}>{word[3:]}" for word in words))
    model = morphkey.build(gold=gold, segmenter=segmenter)
    morphkey.export_wordlist(model, tmp_path / "w.tsv")
    for held in (model.to_bytes(), (tmp_path / "w.tsv").read_bytes()):
        letters = re.sub(b"[^a-z]", b"", held).decode()
        assert sum(first + second in letters for first, second in pairwise(words)) < 3
    assert list(model.vocabulary.counts) == sorted(words)


@pytest.mark.parametrize("segmenter", ["bpe", "crf", "morfessor"])
def test_no_part_of_a_model_holds_a_rare_name_an_address_or_the_never_list(segmenter):
    lines = [*story(0), "ka uBongekile ma", "ka Zweli.Dube@EXAMPLE.COM ma xolelwa"]
    gold = Text("ka ubongekile ma\tka u>bongekile ma\nkamu nami\tka>mu na>mi")
    model = build_from(*lines, gold=gold, never=["xolelwa", "qhubeka*"], segmenter=segmenter)
    assert set(model.tables.letters) == set("aikmnu")
    assert not re.search(b"(?i)bongek|zweli|xolel|qhube", model.to_bytes())
    assert not any("bong" in word for word in model.gold_words)


def test_a_forbidden_stem_is_not_stored_as_a_seed():
    seeds = Text("###STEMS###\nxolelwa\nqhubekani\nkamu\n")
    model = build_from(*story(0), affixes=seeds, never=["xolelwa", "qhubeka*"], segmenter="adaptor", sweeps=2, chains=1)
    assert not re.search(b"xolel|qhube", model.to_bytes())


def test_the_made_up_words_of_a_test_do_not_follow_its_text():
    typed = [SimpleNamespace(text=word, words_shown=[word + "ni"]) for word in ("tuka", "kele", "wasu", "newi")]
    assert count_new_words(typed, ()).doubtful == count_new_words(typed[::-1], ()).doubtful
