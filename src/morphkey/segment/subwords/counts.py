"""What the libraries' trainers are given."""

from morphkey.segment.protocol import LONGEST_TRAINING_WORD, SegmenterSettings, TrainingData

_LARGEST_DEFAULT_VOCABULARY = 4000
# Counts are scaled down to these totals, because a word list may claim billions and the trainers walk each one.
_MOST_TOKENS, _MOST_TOKENS_A_WORD = 3_000_000, 100


def training_counts(data: TrainingData) -> dict[str, int]:
    scale = min(1.0, min(_MOST_TOKENS, _MOST_TOKENS_A_WORD * len(data.words)) / max(1, data.words.total()))
    return {word[:LONGEST_TRAINING_WORD]: max(1, round(count * scale)) for word, count in data.words.items()}


def vocabulary_size(data: TrainingData, settings: SegmenterSettings, single_letters: int) -> int:
    """The size asked for, but never too small to spell every word. By default it grows with the corpus."""
    default = min(_LARGEST_DEFAULT_VOCABULARY, single_letters + len(data.words) // 4)
    return max(settings.vocabulary_size or default, single_letters)
