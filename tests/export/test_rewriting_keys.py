"""Keyboards for syllabics on which a vowel's key rewrites the consonant's sign."""

import json
import subprocess
from functools import cache
from pathlib import Path

import pytest
from needs import program

import morphkey
from morphkey.export.keyman import keyman_script
from morphkey.text.syllabics import TABLES

WORDS = {
    "iu": "tukisivunga nunalingni pinngualauqtut ukiuqtaqtumi sanajaksait miqqulik tamannaguuq ařigaa" + " tamani" * 4,
    "crk": "kiyâm wâpamêw nikwâskwêpicikân pêyakwâw ayamihêw",
}


@cache
def model(language):
    text = morphkey.Text("".join(f"{word}.\n" for word in WORDS[language].split()) * 5)
    return morphkey.build(text, write_as=f"{language}-Cans", segmenter="bpe", size=0.05)


def signs(keys):
    return TABLES["iu-Cans"].convert(keys)


def touch(keys, pressed, near):
    """What Keyman reports when one key is pressed beside another."""
    before = signs(keys)

    def change(key):
        after = signs(keys + key)
        kept = next((place for place, sign in enumerate(before) if sign != after[place]), len(before))
        return {"insert": after[kept:], "deleteLeft": len(before) - kept}

    return {"keys": [change(pressed) | {"p": 0.7}, change(near) | {"p": 0.3}]}


def touches(typed, meant):
    return [touch(typed[:at], key, meant[at] if meant[at] != key else "p") for at, key in enumerate(typed)]


@cache
def script():
    return keyman_script(model("iu"), 2)


def banner_after(folder, version, requests):
    (folder / "model.js").write_text(script(), encoding="ascii")
    command = [program("node"), Path(__file__).with_name("keyman_host.js"), folder / "model.js", str(version)]
    replies = subprocess.check_output(command, input="\n".join(map(json.dumps, requests)), encoding="utf-8")
    return [each["text"] for each in json.loads(replies.splitlines()[-1])["banner"]]


@pytest.mark.parametrize("version", [18, 19])
def test_a_slip_is_mended_whatever_the_later_keys_make_of_it(tmp_path, version):
    slips = {
        # A consonant for a consonant, a consonant for a vowel, a vowel for a consonant, and a vowel for a vowel.
        "tukisivunga": "tulis",
        "sanajaksait": "ssnaj",
        "nunalingni": "nuaali",
        "ukiuqtaqtumi": "ukuuqt",
    }
    offered = [banner_after(tmp_path, version, touches(typed, word)) for word, typed in slips.items()]
    assert [f"{signs(word)} " in texts for word, texts in zip(slips, offered, strict=True)] == [True] * len(slips)


def test_a_last_consonant_begins_a_syllable_only_where_keys_rewrite(tmp_path):
    assert banner_after(tmp_path, 18, touches("taman", "taman"))[0] == signs("tamani") + " "
    one_key_each = [{"before": signs("tama"), "keys": [{"insert": signs("n"), "deleteLeft": 0, "p": 1}]}]
    assert banner_after(tmp_path, 18, one_key_each)[0].startswith(signs("tamanna"))


@pytest.mark.parametrize(
    ("language", "shown", "word"),
    [
        ("crk", "ᑭᕀ", "kiyâm"),
        ("crk", "ᐤ", "wâpamêw"),
        ("crk", "ᓂᐠᐤ", "nikwâskwêpicikân"),
        ("iu", "ᓄᓇᓕᓐ", "nunalingni"),
        ("iu", "ᐱᓐᓐ", "pinngualauqtut"),
        ("iu", "ᒥᖅᖅ", "miqqulik"),
        ("iu", "ᐊᖮ", "ařigaa"),
    ],
)
def test_a_word_is_offered_while_its_last_sign_is_unfinished(language, shown, word):
    offered = [each.display for each in model(language).suggest(shown)]
    assert TABLES[f"{language}-Cans"].convert(word) in offered


def test_every_sign_of_the_keyboards_converts():
    assert TABLES["iu-Latn"].convert("ᖨᖪᖬᖮ") == "řiřuřař"
