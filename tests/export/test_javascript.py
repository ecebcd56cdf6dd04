import json
import subprocess
import sys

import numpy as np
import pytest
from exported import evaluate, model, never_words, node, sentences
from hypothesis import given, settings
from hypothesis import strategies as st
from needs import program

import morphkey
from morphkey import InputError, Text
from morphkey.evaluate.wordlist import WordList, by_frequency
from morphkey.export.digits import write_numbers
from morphkey.export.javascript import closed_runtime, keyboard_literal, literal, runtime_source
from morphkey.export.keyman import keyman_script

# Node carries the Acorn parser, which knows each edition of the language, regular expressions included.
OLD_PHONE = """
const {parse} = require("internal/deps/acorn/acorn/dist/acorn"), vm = require("vm");
const [script, exportedModule, text] = JSON.parse(require("fs").readFileSync(0, "utf8"));
const parseOld = (source, sourceType = "script") => parse(source, {ecmaVersion: 2015, sourceType});
parseOld(script);
parseOld(exportedModule, "module");
let model;
const phone = vm.createContext({
  LMLayerWorker: {loadModel: (loaded) => (model = loaded)},
  RegExp: function (pattern, flags) {
    parseOld(String(new RegExp(pattern, flags)));
    return new RegExp(pattern, flags);
  },
});
vm.runInContext(`
  const later = [
    [Object, "values entries fromEntries hasOwn"],
    [Array.prototype, "includes flat flatMap at findLast toSorted toReversed"],
    [String.prototype, "padStart padEnd trimStart trimEnd matchAll replaceAll at"],
    [this, "globalThis WebAssembly BigInt"],
  ];
  for (const [owner, names] of later) for (const name of names.split(" ")) delete owner[name];
`, phone);
vm.runInContext(script, phone);
const answers = [...text].map((insert, at) => model.predict({insert, deleteLeft: 0}, {left: text.slice(0, at)}));
console.log(JSON.stringify([answers.flat().length, Object.keys(phone)]));
"""


@pytest.fixture
def module(tmp_path):
    morphkey.export_js(model("plain"), tmp_path / "my kéyboard (1).mjs")
    return tmp_path / "my kéyboard (1).mjs"


def test_exports_need_nothing_later_than_es2015_and_leak_no_name(module):
    text = sentences("symbols")[160].replace(" ", " , ", 1)
    given = json.dumps([keyman_script(model("symbols")), module.read_text(encoding="ascii"), text])
    [[answers, names]] = node("--expose-internals", "-e", OLD_PHONE, stdin=given.encode())
    assert answers > len(text)
    assert names == ["LMLayerWorker", "RegExp"]


def test_numbers_come_back_as_they_were_written():
    random = np.random.default_rng(0)
    edges = [0, 90, 91, 91**2 - 1, 91**2, 91**3, 91**4, 2**31 - 1]
    arrays = [[], edges, [1] * 50 + edges, *(random.integers(2**bits, size=200).tolist() for bits in (5, 7, 19, 24))]
    written = literal([write_numbers(np.array(numbers)) for numbers in arrays])
    script = closed_runtime(f"console.log(JSON.stringify({written}.map((each) => [...readNumbers(each)])));")
    assert node("-", stdin=script.encode()) == [arrays]
    assert "\\" not in written


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.text() | st.sampled_from(["</script>", "<!--", "\u2028", "\ud800", '"'])).map("".join))
def test_a_literal_stays_data(text):
    assert json.loads(literal(text)) == text
    assert literal(text).isascii()
    assert "<" not in literal(text)


def test_the_runtime_can_stand_inside_a_page():
    assert runtime_source().isascii()
    assert "</" not in runtime_source()
    assert "<!--" not in runtime_source()


def test_markup_and_pattern_signs_in_a_corpus_stay_text():
    words = ["</script>", "a${b}c", "k\\]^a", 'm"`n', "x{letter}y"]
    reading = morphkey.ReadOptions(letters='</>${}\\]^"`', replacements=Text("(*\tq\n", "replace.tsv"))
    built = morphkey.build(Text((" ".join(words) + "\n") * 30, "text.txt"), segmenter="bpe", reading=reading)
    contexts = [word[:2] for word in words]
    shown = evaluate(built, "(keyboard, contexts) => contexts.map((context) => keyboard.suggest(context))", contexts)
    assert shown == [[each._asdict() for each in built.suggest(context)] for context in contexts]
    assert set(words) <= {each["display"] for suggestions in shown for each in suggestions}
    assert "<" not in keyboard_literal(built)


def test_an_export_holds_no_learned_word_and_does_not_list_forbidden_ones():
    before = keyboard_literal(model("plain"))
    model("plain").session().learn("zuzuzu zuzuzu")
    assert keyboard_literal(model("plain")) == before
    assert not any(word in before for word in never_words("plain"))


def test_sessions_keep_what_they_learn_to_themselves():
    found = evaluate(
        model("plain"),
        """(keyboard) => {
            const [on, off] = [keyboard.session(), keyboard.session({learning: false})];
            const knows = (each) => each.suggest("zuz").some((suggestion) => suggestion.display === "zuzumbe");
            [on, off].forEach((session) => session.learn("zuzumbe zuzumbe"));
            const before = [on, off, keyboard].map(knows);
            on.clear();
            return [...before, knows(on)];
        }""",
    )
    assert found == [True, False, False, False]


def test_a_damaged_file_of_learned_words_is_refused_and_loses_nothing():
    files = ["", "null", "[]", '{"morphkey learned": 1, "tokens": [1]}', '{"morphkey learned": 99, "tokens": []}']
    errors, words = evaluate(
        model("plain"),
        """(keyboard, files) => {
            const session = keyboard.session();
            session.learn("zuzumbe");
            const errors = files.map((file) => { try { session.load(file); } catch (error) { return error.message; } });
            return [errors, [...session.words().keys()]];
        }""",
        files,
    )
    assert all("damaged" in error for error in errors[:-1])
    assert "newer" in errors[-1]
    assert words == ["zuzumbe"]


def test_a_trials_word_list_offers_what_the_simulated_one_does():
    counts = model("plain").vocabulary.counts
    lines = [line.rstrip(".") for line in sentences("plain")[140:165] if line.replace(" ", "")[:-1].isalpha()]
    contexts = [line[:end] for line in lines for end in range(len(line) + 1)]
    function = "(keyboard, [words, contexts]) => contexts.map(keyboard.wordList(words).suggest)"
    found, python = evaluate(model("plain"), function, [by_frequency(counts), contexts]), WordList(counts)
    assert len(contexts) > 200
    assert found == [[each._asdict() for each in python.suggest(context)] for context in contexts]


def test_the_word_list_offers_its_first_matches_with_the_typed_capital():
    function = "(keyboard, words) => keyboard.wordList(words).suggest('Ka').map((each) => each.display)"
    assert evaluate(model("plain"), function, ["ka", "kab", "x", "kac", "kad", "kae"]) == ["Ka", "Kab", "Kac"]


def test_bad_requests_get_errors_and_the_process_goes_on(module):
    bad = [b"", b"{", b"null", b"[]", b'{"context": 1}', b'{"context": "\xff"}', b"[" * 100_000]
    good = [b'\xef\xbb\xbf{"context": "ka"}\r', json.dumps({"context": "a " * 200_000 + "'" * 200_000}).encode()]
    replies = node(module, "--jsonl", stdin=b"\n".join([*bad, *good, b'{"learn": "ka"}']))
    assert [list(reply) for reply in replies] == [["error"]] * len(bad) + [["suggestions"]] * len(good) + [["ok"]]


def test_each_reply_comes_before_the_next_request(module):
    with subprocess.Popen(
        [program("node"), module, "--jsonl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b'{"learn": "ka"}\n')
        process.stdin.flush()
        assert json.loads(process.stdout.readline()) == {"ok": True}


def test_the_number_of_slots_is_followed_or_refused_in_a_line(module):
    for option in (["--slots", "1"], ["--slots=1"]):
        assert len(node(module, "--jsonl", *option, stdin=b'{"context": ""}')[0]["suggestions"]) == 1
    for option in (["--slots", "9"], ["--slot", "1"]):
        refused = subprocess.run([program("node"), module, "--jsonl", *option], input=b"", capture_output=True)
        assert (refused.returncode, refused.stderr.count(b"\n")) == (1, 1)


def test_an_app_that_imports_the_module_keeps_its_own_input(module):
    app = module.with_name("app.mjs")
    source = f"import keyboard from {literal(module.as_uri())}; console.log(JSON.stringify(keyboard.suggest('ka')));"
    app.write_text(source, encoding="ascii")
    wanted = [each._asdict() for each in model("plain").suggest("ka")]
    assert node(app, "--jsonl", stdin=b'{"learn": "ka"}\n') == [wanted]


def test_a_segmenter_alone_is_refused(tmp_path):
    segmenter = morphkey.train_segmenter(Text("\n".join(sentences("plain")), "text.txt"), method="bpe")
    with pytest.raises(InputError, match="no keyboard"):
        morphkey.export_js(segmenter, tmp_path / "keyboard.mjs")
    assert not list(tmp_path.iterdir())


def test_the_command_writes_the_same_module(module, tmp_path):
    model("plain").save(tmp_path / "model")
    command = [sys.executable, "-m", "morphkey", "export", "js", tmp_path / "model", "-o", tmp_path / "k.mjs"]
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "k.mjs").read_bytes() == module.read_bytes()
