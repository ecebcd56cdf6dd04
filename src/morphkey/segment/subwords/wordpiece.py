"""WordPiece (Schuster and Nakajima, 2012), as the tokenizers library trains it."""

from collections.abc import Sequence

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from morphkey.base.progress import Progress
from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.subwords.counts import training_counts, vocabulary_size
from morphkey.text.segmentation import Segmentation

# No word holds a control character, so neither mark can be mistaken for letters, as the usual "##" can.
_CONTINUES, _UNKNOWN = "\x01", "\x02"


class WordPieceSegmenter:
    """A word with a letter that training never saw stays whole."""

    def __init__(self, pieces: list[str]) -> None:
        self.pieces = pieces
        vocabulary = {piece: number for number, piece in enumerate([_UNKNOWN, *pieces])}
        self.model = models.WordPiece(vocabulary, unk_token=_UNKNOWN, continuing_subword_prefix=_CONTINUES)

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        return [Segmentation(word, Segmentation.from_morphs(self._pieces_of(word)).cuts) for word in words]

    def _pieces_of(self, word: str) -> list[str]:
        first, *rest = (token.value for token in self.model.tokenize(word))
        return [first, *(piece[1:] for piece in rest)]

    def to_record(self) -> Record:
        return {"pieces": pack_strings(self.pieces)}


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> WordPieceSegmenter:
    progress("Choosing subwords")
    counts = training_counts(data)
    letters = sorted(set("".join(counts)))
    tokenizer = Tokenizer(models.WordPiece())
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.WordPieceTrainer(
        vocab_size=vocabulary_size(data, settings, 2 * len(letters)),
        continuing_subword_prefix=_CONTINUES,
        # The trainer would number these in hash order, and it breaks ties by number. This makes it repeatable.
        special_tokens=[_CONTINUES + letter for letter in letters],
        show_progress=False,
    )
    tokenizer.train_from_iterator((f"{word} " * count for word, count in counts.items()), trainer)
    return WordPieceSegmenter(sorted(tokenizer.get_vocab()))


def restore(record: Record) -> WordPieceSegmenter:
    return WordPieceSegmenter(unpack_strings(record["pieces"]))
