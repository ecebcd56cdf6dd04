"""The Keyman keyboard: its package, and what its keys write on phones and computers."""

import json
import re
import struct
import unicodedata
import zipfile
import zlib
from configparser import ConfigParser
from pathlib import Path
from string import ascii_letters, printable
from xml.etree import ElementTree

import pytest
from commands import run_command
from exported import model, node
from hypothesis import given, settings
from hypothesis import strategies as st

import morphkey
from morphkey import InputError
from morphkey.export.keyman_listing import checked_listing
from morphkey.export.keys.accents import joining_rules
from morphkey.export.keys.computer import TURN, Chord, ComputerKeys
from morphkey.export.keys.kmx import kmx
from morphkey.export.keys.rules import CAPS_LOCK, NO_CAPS_LOCK, RIGHT_ALT, SHIFT, VIRTUAL_KEYS, KeyboardRules
from morphkey.export.keys.script import keyboard_script
from morphkey.keyboard.keys.layout import Layout
from morphkey.keyboard.keys.letters import Letters
from morphkey.text.orthography import Orthography

ABOUT = {"language": "quc", "name": "K'iche'", "author": "Council"}
UNSET = dict.fromkeys(("notice", "package_id", "description", "licence"))
LISTING = checked_listing(kind="keyboard", tags=["qaa"], name="a", author="b", version="1.0", **UNSET)
TONED = [
    unicodedata.normalize("NFC", vowel + tone) for vowel in "aeiouɛọê" for tone in "\u0301\u0300\u0303\u0309\u0304"
]
CORPORA = {
    "turkish": ({"ışığı": 900, "çöl": 500, "bir": 900, "hâlâ": 1}, Orthography(dotless_i=True, capitals="sentences")),
    "cyrillic": ({"ӈэвысӄэт": 900, "ынкъам": 500, "а'ёп": 90, "ok": 1}, Orthography(apostrophe="ʼ")),
    "persian": ({"یک": 500, "کتاب": 300, "می\u200cرود": 100, "آب": 100}, Orthography()),
    "tones": ({f"t{vowel}n": 100 for vowel in TONED}, Orthography()),
    "decomposed": ({"tánọ": 900, "ǘ": 1}, Orthography(decomposed=True)),
    "ethiopic": (
        {chr(code): 2000 - code % 1000 for code in range(0x1200, 0x1348) if chr(code).isalpha()},
        Orthography(),
    ),
    "adlam": ({"".join(map(chr, range(0x1E922, 0x1E944))): 5}, Orthography()),
}


def keyboard_for(name):
    words, orthography = CORPORA[name]
    return KeyboardRules.of(Layout(Letters.of(words), orthography))


def stroke(chord, caps_lock=False):
    modifiers = RIGHT_ALT * chord.alt | SHIFT * chord.shift | CAPS_LOCK * caps_lock
    return {"key": VIRTUAL_KEYS[chord.key][1], "modifiers": modifiers, "otherwise": chord.on_us_layout}


def strokes_for(text, keys):
    chords = {written: chord for chord, written in keys.writes.items()}
    if text in chords:
        return [stroke(chords[text])]
    if earlier := [first for first, turned in keys.turns.items() if turned == text]:
        return [*strokes_for(earlier[0], keys), stroke(TURN)]
    return [stroke(chords[part]) for part in unicodedata.normalize("NFD", text)]


def on_a_phone(keyboard, tmp_path, *lists):
    (script := tmp_path / "keys.js").write_text(keyboard_script(keyboard, LISTING), encoding="ascii")
    return node(Path(__file__).with_name("keys_host.js"), script, stdin=json.dumps(lists).encode())[0]


def on_a_computer(file, strokes):
    """A slow reading of the .kmx format, as Keyman Core runs it."""

    def string(at):
        return re.match(rb"(?:..)*?(?=\0\0)", file[at:], re.DOTALL)[0].decode("utf-16-le")

    def run(group, text, key=0, modifiers=0):
        _, rules_at, match, _, count, _ = struct.unpack_from("<6I", file, header[9] + 24 * group)
        for own_key, _, flags, output, context in struct.iter_unpack("<H2x4I", file[rules_at:][: 20 * count]):
            refused = NO_CAPS_LOCK if modifiers & CAPS_LOCK else CAPS_LOCK
            is_pressed = (own_key, flags & 0xFF, flags & refused) == (key, modifiers & 0xFF, 0)
            if is_pressed and text.endswith(string(context)):
                text = text.removesuffix(string(context)) + string(output)
                return run(ord(string(match)[2]) - 1, text) or text if match else text
        return None

    header, text = struct.unpack_from("<16I", file), ""
    assert header[2] == zlib.crc32(file[:8] + bytes(4) + file[12:]) ^ 0xFFFFFFFF
    for each in strokes:
        text = run(header[11], text, each["key"], each["modifiers"]) or text + each["otherwise"]
    return text


@pytest.mark.parametrize("name", CORPORA)
def test_every_letter_capital_and_sign_can_be_typed(name, tmp_path):
    keyboard = keyboard_for(name)
    layout, keys, file = keyboard.layout, keyboard.computer, kmx(keyboard, LISTING)
    letters = [*layout.letters.own, *layout.letters.foreign]
    wanted = [*map(layout.written, letters), *filter(None, map(layout.capital, letters)), *layout.own_digits]
    wanted += [*"".join(layout.punctuation), *(sign for sign in printable.strip() if sign not in ascii_letters)]
    lists = [strokes_for(text, keys) for text in wanted]
    assert [on_a_computer(file, strokes) for strokes in lists] == wanted
    assert [text for text, _ in on_a_phone(keyboard, tmp_path, *lists)] == wanted
    # Keyman's compiler refuses a key of whose rules only some name Caps Lock.
    named = {(rule.chord.key, rule.caps_lock is None) for rule in keys.rules()}
    assert len(named) == len(dict(named))
    assert set(wanted) <= set(keyboard.touch.texts())
    for layer in keyboard.touch.as_json()["phone"]["layer"]:
        widths = [sum(key["width"] + key["pad"] for key in row["key"]) for row in layer["row"]]
        assert max(len([key for key in row["key"] if key["text"]]) for row in layer["row"]) <= 12
        assert min(key["width"] for row in layer["row"] for key in row["key"]) > 0 and max(widths) <= 12 * 110 + 3


def test_a_special_letter_is_right_alt_with_its_base_and_nothing_else_changes():
    keyboard = keyboard_for("turkish")
    rules, file = keyboard.computer.rules(), kmx(keyboard, LISTING)
    assert all(rule.chord.alt and rule.chord.key not in "q2 " for rule in rules)
    chords = [Chord(key, True, shift) for key in "sgcoia" for shift in (False, True)]
    assert on_a_computer(file, map(stroke, chords)) == "şŞğĞçÇöÖıİâÂ"
    assert on_a_computer(file, [stroke(chord, caps_lock=True) for chord in chords[:2]]) == "Şş"


def test_another_script_has_its_standard_layout():
    cyrillic, persian = (ComputerKeys(keyboard_for(name).layout).writes for name in ("cyrillic", "persian"))
    assert [cyrillic[each] for each in (Chord("q"), Chord("]", shift=True), Chord("r", alt=True))] == [*"йЪӄ"]
    assert [persian[each] for each in (*map(Chord, "d;1"), Chord(" ", shift=True))] == [*"یک۱\u200c"]


def test_shift_and_marks_on_a_phone(tmp_path):
    stop, space, signs = "U_002E", "K_SPACE", "K_NUMERALS"
    lists = [[], ["U_0130"], ["U_0042", stop, space], ["U_0042", signs, "U_0031"], ["U_0042", signs, "U_003F", space]]
    assert on_a_phone(keyboard_for("turkish"), tmp_path, *lists) == [
        ["", "shift"],
        ["İ", "default"],
        ["B. ", "shift"],
        ["B1", "numeric"],
        ["B? ", "shift"],
    ]
    lists = [["U_00EA", "U_0301"], ["K_SHIFT", "U_0190", "U_0301"], ["U_0065", "K_SHIFT", "U_0300"]]
    assert [text for text, _ in on_a_phone(keyboard_for("tones"), tmp_path, *lists)] == ["ế", "Ɛ\u0301", "è"]


MARKS = "\u0301\u0302\u0323\u0328"
LETTERS = [*"aebɛÊọǘ"]
JOINING = {
    form: joining_rules([unicodedata.normalize(form, each) for each in (*LETTERS, *MARKS)], form)
    for form in ("NFC", "NFD")
}


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(list(JOINING)), st.sampled_from(LETTERS), st.text(MARKS, max_size=2))
def test_marks_in_any_order_give_the_corpuss_form(form, letter, marks):
    text = unicodedata.normalize(form, letter)
    for mark in marks:
        text += mark
        typed = next((each for each in JOINING[form] if text.endswith(each)), "")
        text = text.removesuffix(typed) + JOINING[form].get(typed, "")
    assert text == unicodedata.normalize(form, letter + marks)


def test_the_package_has_what_each_installer_reads_and_no_word(tmp_path):
    model("hebrew").save(tmp_path / "model")
    options = ["--language", "heb", "--name", "<b>Ours</b>", "--author", "Council", "--version", "2.1"]
    assert (
        "council_he_b_ours_b"
        in run_command("export", "keys", tmp_path / "model", *options, "-o", tmp_path / "a.kmp").stdout
    )
    with zipfile.ZipFile(tmp_path / "a.kmp") as package:
        contents = {name: package.read(name) for name in package.namelist()}
    manifest = json.loads(contents["kmp.json"])
    (keyboard,) = manifest["keyboards"]
    assert (keyboard["version"], keyboard["rtl"], keyboard["languages"][0]["id"]) == ("2.1", True, "he")
    assert "lexicalModels" not in manifest and {file["name"] for file in manifest["files"]} == contents.keys()
    assert {f"{keyboard['id']}.js", f"{keyboard['id']}.kmx", *manifest["options"].values()} <= contents.keys()
    assert f'"KI":"Keyboard_{keyboard["id"]}"'.encode() in contents[f"{keyboard['id']}.js"]
    (older := ConfigParser()).read_string(contents["kmp.inf"].decode("cp1252"))
    assert {line.split('"')[3] for line in older["Files"].values()} == contents.keys()
    assert (older["Keyboard0"]["ID"], older["Keyboard0"]["Language0"]) == (keyboard["id"], "he,<b>Ours</b>")
    assert b"<b>Ours" not in contents["welcome.htm"] + contents["readme.htm"]
    everything = b"".join(contents.values())
    words = [word for word in model("hebrew").vocabulary.counts if len(word) > 3]
    forms = (form for word in words for form in (word.encode(), word.encode("utf-16-le"), ascii(word)[1:-1].encode()))
    assert len(words) > 100 and not [form for form in forms if form in everything]


def test_a_source_project_names_only_files_that_it_has_or_builds(tmp_path):
    name = morphkey.export_keys(model("tones"), tmp_path, source=True, licence="MIT", **ABOUT | {"name": 'Say "a" & b'})
    source = (tmp_path / "source" / f"{name}.kmn").read_text("utf-8")
    assert 'store(&NAME) "Say " U+0022 "a" U+0022 " & b"' in source and "+ [NCAPS RALT K_O] >" in source
    layout = json.loads((tmp_path / "source" / f"{name}.keyman-touch-layout").read_text("utf-8"))
    assert layout == KeyboardRules.of(model("tones").layout).touch.as_json()
    files = [each.text for each in ElementTree.parse(tmp_path / "source" / f"{name}.kps").iterfind("Files/File/Name")]
    assert [file for file in files if not (tmp_path / "source" / file).exists()] == [
        f"../build/{name}.js",
        f"../build/{name}.kmx",
    ]
    assert ElementTree.parse(tmp_path / f"{name}.kpj").findtext("Options/ProjectType") == "keyboard"


@pytest.mark.parametrize(
    ("file", "settings", "message"),
    [
        ("a.zip", {}, "only files that end in .kmp"),
        ("a.model.kmp", {}, "for a dictionary's"),
        ("a.kmp", {"keyboard_id": "a.b"}, "not a Keyman id"),
        ("a.kmp", {"version": "one"}, "not a version"),
        ("a.kmp", {"language": []}, "keyboard must name its language"),
    ],
)
def test_bad_settings_are_refused(tmp_path, file, settings, message):
    with pytest.raises(InputError, match=message):
        morphkey.export_keys(model("plain"), tmp_path / file, **ABOUT | settings)
    assert not list(tmp_path.iterdir())
