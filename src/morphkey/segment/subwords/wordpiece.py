"""WordPiece (Schuster and Nakajima, 2012), as the tokenizers library trains it."""

from collections.abc import Sequence

from morphkey.base.extras import require_extra
from morphkey.base.progress import Progress
from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.subwords.counts import training_counts, vocabulary_size
from morphkey.text.segmentation import Cuts, Segmentation

# No word holds a control character, so this mark cannot be mistaken for letters, as the usual "##" can.
_CONTINUES = "\x01"
_LONGEST_WORD = 100


class WordPieceSegmenter:
    """It takes the longest piece at each place. A word with a letter that training never saw stays whole."""

    def __init__(self, pieces: list[str]) -> None:
        self.pieces, self._known = pieces, frozenset(pieces)

    def segment(self, words: Sequence[str]) -> list[Segmentation]:
        return [Segmentation(word, self._cuts(word) if len(word) <= _LONGEST_WORD else ()) for word in words]

    def _cuts(self, word: str) -> Cuts:
        ends, mark = [0], ""
        while (start := ends[-1]) < len(word):
            fitting = (end for end in range(len(word), start, -1) if mark + word[start:end] in self._known)
            if not (end := next(fitting, 0)):
                return ()
            ends.append(end)
            mark = _CONTINUES
        return tuple(ends[1:-1])

    def to_record(self) -> Record:
        return {"pieces": pack_strings(self.pieces)}


def train(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> WordPieceSegmenter:
    require_extra("tokenizers", "The method wordpiece", "tokenizers")
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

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
