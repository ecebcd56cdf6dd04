"""The tokenizer follows the segmenter, loses no text, and loads in Hugging Face's libraries."""

import pytest
from commands import run_command
from keyboards import example_model, example_sentences
from tokenizers import Tokenizer

import morphkey


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tokenizer")
    return folder, morphkey.export_tokenizer(example_model(), folder)


def test_it_cuts_as_the_segmenter_does_and_says_how_often(exported):
    folder, fit = exported
    tokenizer, model = Tokenizer.from_file(str(folder / "tokenizer.json")), example_model()
    assert tokenizer.encode("Tonalatnga, tonalatnga").tokens == ["▁Tona", "lat", "nga", ",", "▁tona", "lat", "nga"]
    words = model.segment_words(model.word_counts)
    alike = sum("|".join(tokenizer.encode(word.word).tokens)[1:] == "|".join(word.morphs) for word in words)
    assert fit.known_words.same_words == pytest.approx(100 * alike / len(words))
    assert fit.known_words.boundary_f1 > 95


def test_decoding_gives_any_text_back(exported):
    tokenizer = Tokenizer.from_file(str(exported[0] / "tokenizer.json"))
    for text in (*example_sentences(5), "  ᐃᒡᓗ 😀\t<0x41>  k'a\n", "ÉÇ'"):
        assert tokenizer.decode(tokenizer.encode(text).ids) == text


def test_transformers_loads_and_saves_it(exported, tmp_path):
    auto = pytest.importorskip("transformers").AutoTokenizer
    auto.from_pretrained(exported[0]).save_pretrained(tmp_path)
    loaded = auto.from_pretrained(tmp_path)
    assert loaded.tokenize("tonalatnga") == ["▁tona", "lat", "nga"]
    assert loaded(["tona", "tonalatnga"], padding=True)["attention_mask"] == [[1, 0, 0], [1, 1, 1]]


def test_the_command_keeps_to_the_size(tmp_path):
    example_model().save(tmp_path / "a.morphkey")
    result = run_command("export", "tokenizer", tmp_path / "a.morphkey", "-o", tmp_path / "out", "--size", 330)
    assert "boundary F1" in result.stdout
    assert 325 < Tokenizer.from_file(str(tmp_path / "out/tokenizer.json")).get_vocab_size() <= 330
    with pytest.raises(morphkey.InputError, match="cannot hold"):
        morphkey.export_tokenizer(example_model(), tmp_path / "small", size=100)
