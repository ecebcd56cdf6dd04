"""From private text, nothing is stored that fewer than three sentences have."""

import random
import zipfile

import numpy as np
import pytest
import regex
from commands import run_command
from keyboards import stored_ngrams, strings_of, tapped

import morphkey
from morphkey import Text
from morphkey.export.javascript import keyboard_literal
from morphkey.segment.semimarkov.encoding import encode
from morphkey.segment.semimarkov.evidence import _whole_keys
from morphkey.text.syllabics import TABLES

# No file's own words are in these letters, so every run of them comes from the text.
GREEK, SYLLABICS = "αεικμνπτ", "".join(map(chr, range(0x1431, 0x1471)))
RUN = regex.compile(rf"[{GREEK}{SYLLABICS}]{{2,}}")
STORY = morphkey.demo_files(sentences=60).text.content.lower().replace(".", "").splitlines()


def sentences(seed, letters, count):
    """Common words with common endings, and in most sentences a word of their own."""
    chance = random.Random(seed)

    def word(shortest, longest):
        return "".join(chance.choices(letters, k=chance.randint(shortest, longest)))

    stems, endings = [word(2, 4) for _ in range(12)], [word(2, 3) for _ in range(4)]
    return [
        [(chance.choice(stems) if chance.random() < 0.8 else word(4, 7), chance.choice(endings)) for _ in range(5)]
        for _ in range(count)
    ]


def as_text(analysed, mark=""):
    return [" ".join(map(mark.join, sentence)) for sentence in analysed]


def strings_in(value):
    if isinstance(value, np.ndarray):
        yield value.tobytes().decode(errors="ignore")
    elif isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from strings_in(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize(
    ("seed", "letters", "method", "longest_harmless"),
    [(0, GREEK, "bpe", 3), (1, GREEK, "adaptor", 3), (2, GREEK, "crf", 3), (3, SYLLABICS, "morfessor", 2)],
    ids=["bpe", "adaptor", "crf", "syllabics"],
)
def test_no_part_of_a_model_or_an_export_has_what_few_private_sentences_have(
    seed, letters, method, longest_harmless, tmp_path
):
    analysed = sentences(seed, letters, 230)
    public, private = as_text(analysed[:20]), as_text(analysed[20:])
    kept, *rare = [stem + ending for sentence in analysed[20:] for stem, ending in sentence if len(stem) > 5]
    gold = Text("\n".join(map("\t".join, zip(private, as_text(analysed[20:60], ">"), strict=False))), "gold")
    # A message that is passed on counts once.
    secret = Text("\n".join([*private, *private[:50], *private[:50]]))
    options = {"sweeps": 5, "chains": 1} if method == "adaptor" else {}
    model = morphkey.build(
        Text("\n".join(public)), gold=gold, private=[secret, gold], keep=[kept], segmenter=method, size=0.2, **options
    )

    def is_allowed(run):
        sentences_with_it = sum(run in f" {line} " for line in set(private))
        return sentences_with_it >= 3 or any(run in f" {line} " for line in (*public, kept))

    def is_from_text(run):
        return any(run in f" {line} " for line in private)

    morphkey.export_js(model, tmp_path / "m.mjs")
    morphkey.export_web(model, tmp_path / "m.html")
    morphkey.export_keyman(model, tmp_path / "m.kmp", language="qaa", name="M", author="A")
    morphkey.export_wordlist(model, tmp_path / "m.tsv")
    morphkey.export_wordlist(model, tmp_path / "m.combined", language="qaa-Latn")
    with zipfile.ZipFile(tmp_path / "m.kmp") as package:
        files = [package.read(name) for name in package.namelist()]
    files += [path.read_bytes() for path in tmp_path.glob("m.*") if path.suffix != ".kmp"]
    assert sum(keyboard_literal(model).encode() in file for file in files) == 3

    texts = [*strings_in(model.to_record()), *(file.decode(errors="ignore") for file in files)]
    runs = {run for text in texts for run in RUN.findall(text)}
    runs |= {run for run in stored_ngrams(model.tables) if "\n" not in run}
    runs |= strings_of(model.keyboard.lexicon, model.tables.letters)
    telling = [run for run in runs if len(run) > longest_harmless and is_from_text(run)]
    assert len(telling) > 200
    assert [run for run in telling if not is_allowed(run)] == []
    assert all(is_allowed(f" {word} ") for word in (*model.word_counts, *model.gold_words))
    assert kept in model.word_counts and set(rare) & model.withheld.private
    assert not len(model.tables.network.outputs)
    if method == "crf":
        keys = _whole_keys(encode(sorted(model.withheld.private & set(rare)), ""))
        assert not np.isin(keys, model.segmenter.evidence.keys).any()


def test_what_private_words_show_of_how_words_are_built_still_counts():
    chance = random.Random(0)
    stems = ["".join(chance.choices("ptkmnsl") + chance.choices("aiu") + chance.choices("ptkmnsl")) for _ in range(300)]
    lines = [f"{stem}{chance.choice('aiu')}{chance.choice(['vorege', 'dobeze'])} ama {stem[::-1]}" for stem in stems]
    model = morphkey.build(private=Text("\n".join(lines)), sweeps=20, chains=1)
    assert not any("vorege" in word for word in model.word_counts)
    assert "kusavorege " in tapped(model, "kusavo")
    assert len("kusa") in model.segment("kusavorege").cuts


def chat(*messages, senders=("Zövexa Dubi", "Quri")):
    lines = (f"05/03/2026, 10:{at % 60:02} - {senders[at % len(senders)]}: {text}" for at, text in enumerate(messages))
    return Text("\n".join(lines), "chat")


def words_of(*files, **options):
    return morphkey.build(list(files), **{"segmenter": "bpe", "size": 0.05} | options).word_counts.keys()


def test_a_chat_is_private_unless_it_is_declared_public(tmp_path):
    messages = chat(*STORY, "ama zuzubeka")
    assert "zuzubeka" not in words_of(messages)
    assert "zuzubeka" in words_of(public=messages) & words_of(messages, Text("kisi zuzubeka"))
    (tmp_path / "chats").mkdir()
    (file := tmp_path / "chats/a.txt").write_text(messages.content, "utf-8")
    assert "zuzubeka" in words_of(private=file.parent, public=file), "What is said of the file itself holds."
    assert "zuzubeka" not in words_of(public=file.parent, private=file) | words_of(private=file, public=file)


def test_a_private_file_that_is_also_given_as_text_counts_once(tmp_path):
    (text := tmp_path / "a.txt").write_text("\n".join([*STORY, "ama zuzubeka", "zuzubeka kisi"]), "utf-8")
    for name, more in (("once", []), ("twice", [text]), ("folder", [tmp_path])):
        run_command("build", *more, "--private", text, "--segmenter", "bpe", "-o", tmp_path / f"{name}.morphkey")
    assert len({path.read_bytes() for path in tmp_path.glob("*.morphkey")}) == 1
    run_command("train-segmenter", "--private", text, "--method", "morfessor", "-o", tmp_path / "cutter.morphkey")
    assert all(b"zuzubek" not in path.read_bytes() for path in tmp_path.glob("*.morphkey"))


def test_texts_in_memory_are_told_apart_though_they_share_a_name():
    assert "zuzubeka" in words_of(Text("ama zuzubeka"), private=Text("\n".join(STORY)))


def test_too_little_private_text_is_refused_with_the_reason():
    with pytest.raises(morphkey.InputError, match="the text is private"):
        morphkey.build(private=Text("ama kisi\nsuli taqa"))


def test_senders_are_names_however_often_and_in_whatever_case():
    forms = ("zovexa", "ZÖVEXA", "zövexami", "dubi", "quri", "Quri")
    messages = chat(*(f"{line} {forms[at % len(forms)]}" for at, line in enumerate(STORY)))
    names = {"zovexa", "zövexa", "zövexami", "dubi", "quri"}
    assert not names & (words_of(messages) | words_of(public=messages))
    assert not names & morphkey.train_segmenter(messages, method="bpe").word_counts.keys()
    assert names & words_of(messages, keep=["Quri"]) == {"quri"}


def test_a_sender_who_is_called_by_an_ordinary_word_leaves_it():
    messages = chat(*STORY, senders=("Kisi", "Suli"))
    assert {"kisi", "suli"} & words_of(messages, Text("ama kisi taqa")) == {"kisi"}


def test_a_forbidden_word_without_capitals_takes_its_inflections_and_no_other():
    stems, endings = ("iglu", "nuna", "tuktu", "qimmi", "arna", "umia", "tuumasi"), ("", "mut", "mik", "mi", "kkut")
    words = [*(stem + ending for stem in stems for ending in endings), "tuumasijuq", "miaq", "mia", "miamut"]
    signs = TABLES["iu-Cans"].convert
    cuts = [(signs(stem + ending), [signs(stem), signs(ending)]) for stem in stems[:-1] for ending in endings[1:4]]
    text = Text("\n".join(" ".join(map(signs, words[at : at + 3])) for at in range(len(words))))
    built = morphkey.build(text, gold=cuts, never=[signs("tuumasi"), signs("mia")], size=0.05)
    later = morphkey.build(text, gold=cuts, size=0.05).forbidding([signs("tuumasi"), signs("mia")])
    for model in (built, later):
        gone = {word for word in words if signs(word) not in model.word_counts}
        assert gone >= {"tuumasi", "tuumasimut", "tuumasimik", "tuumasimi", "mia", "miamut"}
        assert not any(word.startswith("umia") for word in gone)
        assert not any(signs("tuumasim")[:3] + "ᒧ" in each.display for each in model.suggest(signs("tuuma")))
    assert signs("tuumasimut").encode() not in built.to_bytes()
