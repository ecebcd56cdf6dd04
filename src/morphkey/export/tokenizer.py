"""A tokenizer for Hugging Face's libraries that cuts as the segmenter does, as nearly as a unigram model can.

It is a standard `tokenizer.json`, so it loads without morphkey and runs no code of ours. Its pieces are the
segmenter's morphs, scored by their log frequencies in the distinct words (Kudo, 2018).
"""

import json
import math
import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from morphkey.base.errors import InputError
from morphkey.base.extras import require_extra
from morphkey.base.files import StrPath
from morphkey.base.outputs import write_folder
from morphkey.base.progress import Meter, Progress, silent
from morphkey.export.kinds import TOKENIZER
from morphkey.model import Model
from morphkey.project.built import as_exportable
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_SPACE = "▁"
_SPECIAL = {"unk_token": "<unk>", "pad_token": "<pad>", "bos_token": "<s>", "eos_token": "</s>", "mask_token": "<mask>"}
_BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
_COMMON_SIGNS = "0123456789.,:;!?"
_HELD_OUT, _FEWEST_HELD_OUT = 0.1, 100
_LETTER_SCORE = -25.0
"""Of a letter that is no morph. It is there so that any word can be spelled."""


class Fidelity(NamedTuple):
    """How closely the tokenizer follows the segmenter on distinct words, in percent."""

    boundary_f1: float
    same_words: float


class TokenizerFit(NamedTuple):
    size: int
    known_words: Fidelity
    """On the words that the model learned from."""
    new_words: Fidelity | None
    """On a tenth of them, for a tokenizer fitted without those. None if there are too few."""


def export_tokenizer(
    model: Model | StrPath, folder: StrPath, *, size: int = 32_000, overwrite: bool = False, progress: Progress = silent
) -> TokenizerFit:
    """Write a folder for `AutoTokenizer.from_pretrained`, with at most `size` tokens. Decoding gives the text back."""
    require_extra("tokenizers", "A tokenizer", "tokenizers")
    loaded = as_exportable(model)
    orthography = loaded.orthography
    spellings = [_written(word, orthography) for word in loaded.word_counts]
    words = loaded.segment_words(spellings, Meter(progress, "Cutting the words"))
    random.Random(0).shuffle(words)
    held_out = int(_HELD_OUT * len(words))
    progress("Fitting the tokenizer")
    on_new = None
    if held_out >= _FEWEST_HELD_OUT:
        on_new = _fidelity(_fit(words[held_out:], size, orthography), words[:held_out])
    tokenizer = _fit(words, size, orthography)
    settings = {"tokenizer_class": "PreTrainedTokenizerFast", "clean_up_tokenization_spaces": False, **_SPECIAL}
    contents = {"tokenizer.json": tokenizer.to_str().encode(), "tokenizer_config.json": json.dumps(settings).encode()}
    write_folder(folder, contents, TOKENIZER, model, overwrite)
    return TokenizerFit(tokenizer.get_vocab_size(), _fidelity(tokenizer, words), on_new)


def _written(normal: str, orthography: Orthography) -> str:
    word = normal.replace("'", orthography.apostrophe)
    word = orthography.upper(word) if orthography.capitals == "all" else word
    return unicodedata.normalize("NFD", word) if orthography.decomposed else word


def _fit(words: Sequence[Segmentation], size: int, orthography: Orthography) -> "Tokenizer":
    counts = Counter(chain.from_iterable(map(_pieces, words)))
    letters = sorted({_SPACE, *_COMMON_SIGNS, *"".join(counts)})
    room = size - len(_SPECIAL) - len(_BYTES) - len(letters)
    if room < 0:
        raise InputError(f"{size:,} tokens cannot hold the letters and bytes.", f"Give at least {size - room:,}.")
    kept = list(letters)
    for piece, _ in counts.most_common():
        forms = [form for form in _cased(piece, orthography) if len(form) > 1]
        if (room := room - len(forms)) < 0:
            break
        kept += [piece] if forms else []
    total = counts.total()
    scores = {piece: math.log(counts[piece] / total) if counts[piece] else _LETTER_SCORE for piece in kept}
    return _unigram(scores, orthography)


def _pieces(word: Segmentation) -> list[str]:
    first, *rest = word.morphs
    return [_SPACE + first, *rest]


def _cased(piece: str, orthography: Orthography) -> list[str]:
    """A word's first morph also comes with a capital, if the corpus has capitals."""
    if orthography.capitals == "sentences" and piece.startswith(_SPACE):
        return list(dict.fromkeys([piece, _SPACE + orthography.upper(piece[1:2]) + piece[2:]]))
    return [piece]


def _unigram(scores: dict[str, float], orthography: Orthography) -> "Tokenizer":
    from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

    pieces = {form: score for piece, score in scores.items() for form in _cased(piece, orthography)}
    reserved = dict.fromkeys([*_SPECIAL.values(), *_BYTES], 0.0)
    tokenizer = Tokenizer(models.Unigram(list((reserved | pieces).items()), unk_id=0, byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend(_SPACE), normalizers.Replace(" ", _SPACE)])
    symbols = "".join(rf"\x{{{ord(symbol):X}}}" for symbol in orthography.letter_classes[1] if symbol not in "<>")
    word = rf"[\p{{L}}\p{{M}}{symbols}]+"
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(rf"{_SPACE}?(?:{word}|[^{_SPACE}])|{_SPACE}"), "isolated")
    spaces = decoders.Replace(_SPACE, " ")
    tokenizer.decoder = decoders.Sequence([spaces, decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", 1, 0)])
    tokenizer.add_special_tokens(list(_SPECIAL.values()))
    return tokenizer


def _fidelity(tokenizer: "Tokenizer", words: Sequence[Segmentation]) -> Fidelity:
    shared = cuts = same = 0
    for word, encoding in zip(words, tokenizer.encode_batch([word.word for word in words]), strict=True):
        found = {start for start, _ in encoding.offsets} - {0}
        shared += len(found.intersection(word.cuts))
        cuts += len(found) + len(word.cuts)
        same += found == set(word.cuts)
    return Fidelity(200 * shared / cuts if cuts else 100.0, 100 * same / len(words))
