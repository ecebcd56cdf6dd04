"""The JavaScript runtime must do what the Python keyboard does."""

import json
import random
import unicodedata

import pytest
from exported import SPELLINGS, evaluate, model, never_words, node, sentences

import morphkey
from morphkey.keyboard.session.caret import read_lead
from morphkey.keyboard.session.casing import PATTERN_BITS, pattern_of
from morphkey.keyboard.session.memory import MOST_LEARNED

ODD_PIECES = [
    *"'’ʼ‘ꞋʻaAkKtIİıiΣσßǅ+-‐7:.,!?…—“”»)(@_/\\ ",
    *"\n\t\0\u00a0\u00ad\u200b\u200d\u0301\u0307\u0303\x1c\x85\ufeff\u202f\u180e\u0304\u0302፡ê%٣。ᐃ𐐀𐐨😀\ud800",
    *[
        "--",
        "www.",
        "https://",
        "a@b.org",
        "x.y",
        "Abc.DE",
        "a.com/",
        "kh",
        "x_",
        "X_",
        "ˈ",
        "q",
        "ng",
        "__proto__",
        "constructor",
        "</script>",
        ". ",
        ", ",
    ],
]
RESPELLINGS = [
    *[str] * 4,
    str.upper,
    str.lower,
    str.title,
    str.swapcase,
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: unicodedata.normalize("NFC", text).replace("'", "ʼ"),
    lambda text: "".join(c for c in unicodedata.normalize("NFD", text) if c not in "'’\u0301\u0303\u0308"),
    lambda text: "'" + text.replace("q", "kh").replace("'", "7"),
]
REWRITINGS = {"\bk": 0.4, "\bta": 0.2, "ka": 0.3, "\b": 0.2}


def typing(spelling, session, chance):
    """Requests as a careless writer makes them: with slips, deletions, taps, and sentences learned and forgotten."""
    text = ""
    for line in chance.sample(sentences(spelling), 16) + sentences(spelling)[:4]:
        line = chance.choice(RESPELLINGS)(line)
        text = "" if chance.random() < 0.1 else text
        for letter in line + chance.choice(["", " ", " ", "\n"]):
            near = {text[-1:]: 0.6, chance.choice("aeKt'."): 0.3, "": 0.1} | REWRITINGS
            yield {"context": text, "touches": chance.choice([[], [], [near], [near, None], [None, near], [{"a": 2}]])}
            luck = chance.random()
            if luck < 0.03:
                yield {"context": text + chance.choice(ODD_PIECES)}
            elif luck < 0.08:
                yield {"context": text[:-1] + chance.choice([letter + text[-1:], letter, "a" + letter])}
            elif luck < 0.2 and (shown := session.suggest(text)):
                yield {"context": text}
                tapped = chance.choice(shown)
                yield {"context": text[: len(text) - tapped.delete] + tapped.insert}
            # Now and then a space is missed, or strays into a word.
            text += letter.strip() if luck > 0.97 else letter + " " * (luck > 0.96)
        if chance.random() < 0.5:
            yield {
                "learn": line + chance.choice(["", " Zoë xylo Zoë", " ᐃᓄᒃ a\u0330b", f" {never_words(spelling)[0]}"])
            }
            yield from ({"context": start} for start in ("z", "a Zo", "ᐃ", "a"))
        if chance.random() < 0.15:
            yield {"forget": chance.choice([*line.split(), " ZOË "])}
    yield from ({"context": "".join(chance.choices("aakemt", k=length))} for length in (40, 100, 101, 10_000))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_whole_sessions_get_the_same_replies(spelling, tmp_path):
    requests = list(map(json.dumps, typing(spelling, model(spelling).session(), random.Random(spelling))))
    wanted = list(map(json.loads, morphkey.answer_requests(model(spelling).session(), requests)))
    morphkey.export_js(model(spelling), tmp_path / "keyboard.mjs")

    replies = node(tmp_path / "keyboard.mjs", "--jsonl", stdin="\n".join(requests).encode())

    for request, reply, right in zip(requests, replies, wanted, strict=True):
        assert reply == right, request
    shown = [suggestion for reply in wanted for suggestion in reply.get("suggestions", ())]
    assert len(shown) > 1000
    assert {suggestion["kind"] for suggestion in shown} == {"word", "morph"}
    assert any(suggestion["delete"] for suggestion in shown)


def test_the_spellings_reach_every_setting_of_an_orthography():
    written = {spelling: model(spelling).orthography for spelling in SPELLINGS}
    assert {orthography.capitals for orthography in written.values()} == {"none", "sentences", "all"}
    assert written["turkish"].dotless_i
    assert written["tones"].decomposed
    assert written["names"].apostrophe == "’"
    assert written["symbols"].replacements
    assert written["separated"].separator == "\u1361"
    assert list(map(len, written["separated"].variants)) == [2]
    assert set(map(frozenset, written["mixed"].variants)) == {frozenset(["'", "ˈ"]), frozenset(["q", "x_"])}
    assert [each.is_second_language for each in model("mixed").tables.varieties] == [False, False, True]
    assert model("mixed").tables.network.outputs.size and model("mixed").tables.accepted.words.size
    assert any(pattern >> PATTERN_BITS for pattern in model("separated").keyboard.patterns)
    assert {0, 1, 2} <= set(model("names").keyboard.patterns)


@pytest.mark.parametrize("spelling", ["names", "symbols", "turkish", "capitals", "separated", "mixed"])
def test_odd_text_is_read_alike(spelling):
    chance, orthography = random.Random(0), model(spelling).orthography
    texts = ["".join(chance.choices(ODD_PIECES, k=chance.randint(0, 9))) for _ in range(2000)]

    found = evaluate(
        model(spelling),
        """({orthography}, texts) => texts.map((text) => {
            const {tokens, style, wantsSpace} = orthography.readLead(text), word = orthography.wordAtEnd(text);
            const written = [style.apostrophe, style.decomposed, style.variants, style.secondApostrophe];
            return [tokens, written, wantsSpace, word, orthography.patternOf(word)];
        })""",
        texts,
    )

    for text, read in zip(texts, found, strict=True):
        lead, word = read_lead(text, orthography), orthography.word_at_end(text)
        assert read == [
            lead.tokens,
            json.loads(json.dumps(lead.style)),
            lead.wants_space,
            word,
            pattern_of(word, orthography),
        ], text


def test_every_letter_changes_case_alike():
    orthography = model("plain").orthography
    letters = [letter for letter in map(chr, range(0x1F000)) if letter.lower() != letter.upper()]
    function = (
        "({orthography}, letters) => letters.map((each) => [orthography.normalise(each), orthography.upper(each)])"
    )
    wanted = [[orthography.normalise(letter), orthography.upper(letter)] for letter in letters]
    assert evaluate(model("plain"), function, letters) == wanted


def test_a_full_memory_is_cut_down_and_saved_alike(tmp_path):
    lines = sentences("astral")
    texts = [" ".join(lines[start:]) + f" {'z' * start}o" for start in range(0, 60, 4)]
    assert sum(map(len, texts)) > MOST_LEARNED
    contexts = [lines[-1][:end] for end in range(len(lines[-1]))]
    session = model("astral").session()
    for text in texts:
        session.learn(text)
    session.memory.save(tmp_path / "learned.json")
    saved = (tmp_path / "learned.json").read_text(encoding="utf-8")
    session.memory.load(tmp_path / "learned.json")

    own_file, words, suggestions = evaluate(
        model("astral"),
        """(keyboard, [texts, saved, contexts]) => {
            const first = keyboard.session(), second = keyboard.session();
            texts.forEach((text) => first.learn(text));
            second.load(saved);
            return [first.save(), [...second.words()], contexts.map((context) => second.suggest(context))];
        }""",
        [texts, saved, contexts],
    )

    assert json.loads(own_file) == json.loads(saved)
    assert words == list(map(list, session.memory.words().items()))
    assert suggestions == [[each._asdict() for each in session.suggest(context)] for context in contexts]
