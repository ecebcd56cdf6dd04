"""Each kind of spelling is tried on a tiny corpus and on a large one, both generated."""

import random
import unicodedata

import pytest

from morphkey.text.inference import infer_orthography
from morphkey.text.quotations import mark_quotations

SIZES = pytest.mark.parametrize("size", [(12, 14), (600, 400)], ids=["tiny", "large"])


def language(size, symbol="", places="", seed=0):
    """Sentences, as lists of words. About half the words have the symbol, at one of the places i, m and f."""
    chance = random.Random(seed)
    types, count = size
    words = []
    for index in range(types):
        syllables = [chance.choice("ptkmnswhr") + chance.choice("aeiou") for _ in range(chance.randint(2, 4))]
        if places and index % 2:
            place = places[index // 2 % len(places)]
            syllables.insert({"i": 0, "m": 1, "f": len(syllables)}[place], symbol)
        words.append("".join(syllables))
    return [[chance.choice(words) for _ in range(chance.randint(4, 7))] for _ in range(count)]


def prose(words):
    text = " ".join(words[:2]) + ", " + " ".join(words[2:]) + "."
    return text[0].upper() + text[1:]


def assert_words(lines, sentences):
    """The words that would be learned from the lines are those of the sentences."""
    orthography, quoted = infer_orthography(lines), mark_quotations(lines)
    for index, (line, words) in enumerate(zip(lines, sentences, strict=True)):
        assert [
            orthography.normalise(found[0]) for found in orthography.find_words(quoted.get(index, line))
        ] == words, line


@SIZES
@pytest.mark.parametrize("write", [" ".join, prose], ids=["bare", "punctuated"])
@pytest.mark.parametrize(
    ("symbol", "places"),
    [
        *((symbol, "imf") for symbol in "+37&$@=·?'¸#"),
        *((symbol, "m") for symbol in "+37&$@=·?':-!/"),
        *((symbol, "mf") for symbol in ":·7'?"),
        *((symbol, "i") for symbol in "'$7+!"),
        *((symbol, "f") for symbol in "'7+·"),
    ],
)
def test_symbols_that_the_corpus_uses_as_letters(size, write, symbol, places):
    sentences = language(size, symbol, places)
    assert_words([write(words) for words in sentences], sentences)


@pytest.mark.parametrize("symbol", "+7:?'")
def test_symbols_in_a_word_list(symbol):
    words = sorted({word for sentence in language((300, 300), symbol, "mf") for word in sentence})
    assert_words(words, [[word] for word in words])


@SIZES
@pytest.mark.parametrize(
    "noise",
    [
        "{n} {0} {1}",
        "{n}{0} {1}",
        "{n}:{n} {0}. {n}{title}",
        "{0} {n}, {1} 19{n}",
        "{0}: {1}?",
        "{0}! {1};",
        "{0},{1}",
        "{0}.{title}",
        "{0}?{title}",
        "{0}:{1}",
        "{0}/{1}",
        "{0}—{1}",
        "{0}--{1}",
        "{0} - {1}",
        "{0}...{1}",
        "*{0}* _{1}_",
        "#{0} ~{1}",
        "►{0} {1}◄",
        "↑{0} {1}™",
        "{0}՝ {1}",
        "{0}* {1} & $5 + 3 = 8%",
        "({0}) [{1}]",
        '"{0}" «{1}»',
        "{0}😀 {1}❤️",
        "{0} https://example.org/a_b?c={n}&d=e+f {1}",
        "{0} www.example.org, {1} name.{n}@example.org.",
    ],
)
def test_symbols_that_are_not_letters(size, noise):
    sentences = language(size)
    lines = [
        f"{noise.format(*words, n=number % 30 + 1, title=words[1].title())} {' '.join(words[2:])}"
        if number % 3 == 0
        else " ".join(words)
        for number, words in enumerate(sentences)
    ]
    assert_words(lines, sentences)
    assert infer_orthography(lines).medial == ""


@SIZES
@pytest.mark.parametrize(("symbol", "places"), [("3", "imf"), ("7", "mf"), (":", "m"), ("?", "m")])
def test_a_letter_keeps_its_other_use(size, symbol, places):
    sentences = language(size, symbol, places)
    lines = [
        f"{number + 1}:{number % 9} {words[0]}: {' '.join(words[1:]).title().lower()}?"
        for number, words in enumerate(sentences)
    ]
    assert_words(lines, sentences)


@SIZES
@pytest.mark.parametrize("tones", [["1", "2", "3", "4"], ["55", "35", "21", "214"], ["¹", "²", "³⁴"]])
@pytest.mark.parametrize("syllables", [1, 2])
def test_tone_numbers(size, tones, syllables):
    chance = random.Random(1)
    sentences = [
        [word[:2] + chance.choice(tones) + (word[2:4] + chance.choice(tones)) * (syllables - 1) for word in words]
        for words in language(size)
    ]
    assert_words([f"{number} {prose(words)}" for number, words in enumerate(sentences)], sentences)


@SIZES
@pytest.mark.parametrize("marks", ["''", "‘’", "`'"])
@pytest.mark.parametrize("letter", ["'", "’", "ʼ"])
@pytest.mark.parametrize("places", ["", "m", "mf", "imf"])
@pytest.mark.parametrize("form", ["{0}: {open}{rest}.{close}", "{0} {open}{1}{close} {tail}."], ids=["speech", "word"])
def test_apostrophes_that_quote_beside_those_that_are_letters(size, marks, letter, places, form):
    # Each word comes often enough to be seen outside quotation marks.
    sentences = language((size[0] // 3 + 6, size[1]), "'", places)
    lines = []
    for number, sentence in enumerate(sentences):
        words = [word.replace("'", letter) for word in sentence]
        parts = {"open": marks[0], "close": marks[1], "rest": " ".join(words[1:]), "tail": " ".join(words[2:])}
        lines.append(form.format(*words, **parts) if number % 4 == 0 else " ".join(words))
    assert_words(lines, sentences)
    assert ("'" in infer_orthography(lines).initial) == ("i" in places)


def test_the_preferred_apostrophe_is_that_of_words_not_of_quotations():
    assert infer_orthography(["‘Ri wa.’ ‘Le wa.’ ‘Pa ri.’", "kʼo ri wa le pa"]).apostrophe == "ʼ"


def test_options_overrule_the_evidence():
    orthography = infer_orthography(["ta+ka ni+ki ma%"], letters="%", not_letters="+")
    assert orthography.tokens("ta+ka ma%") == ["ta", "ka", "ma%"]


@pytest.mark.parametrize(
    ("lines", "capitals"),
    [
        (["Ri wa.", "“Le pa.”", *["word"] * 10], "sentences"),
        (["ri Nunavut", "le pa"], "none"),
        (["TŦE SEN", "ȻSE LÁ¸E"], "all"),
    ],
)
def test_capitals(lines, capitals):
    assert infer_orthography(lines).capitals == capitals


def test_dotless_i_and_decomposed_accents():
    assert infer_orthography(["Işık ılık İyi"]).normalise("IŞIK") == "ışık"
    assert infer_orthography(["Iglu iglumi"]).normalise("IGLU") == "iglu"
    assert infer_orthography([unicodedata.normalize("NFD", "tápani kómali")]).decomposed
    assert not infer_orthography(["tápani kómali"]).decomposed


@pytest.mark.parametrize(
    "lines", [[], [""], ["123 ..."], ["'" * 5000], ["a" + "+" * 5000], ["'a " * 3000 + "b' " * 3000]]
)
def test_degenerate_corpora_still_give_an_orthography(lines):
    assert infer_orthography(lines).tokens("ri wa") == ["ri", "wa"]
