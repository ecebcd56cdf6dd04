"""A trained model, and its file."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.progress import UNMETERED, Meter, Progress
from morphkey.base.storage import Record, pack_strings, read_record, write_record
from morphkey.keyboard.suggestion import Suggestion
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.segment.protocol import Segmenter, SegmenterSettings, TrainingData
from morphkey.segment.registry import find_method
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation

if TYPE_CHECKING:
    from morphkey.keyboard.keyboard import Keyboard
    from morphkey.keyboard.session.session import Session

# Anything longer is no word, and is left whole so that it cannot stall a job.
_LONGEST_CUT_WORD = 1000
_BATCH_WORDS = 8192


class Model:
    """A segmenter, and the keyboard too if the model comes from `build`. Each part is unpacked on first use."""

    def __init__(self, record: Record, source: StrPath | None = None) -> None:
        self.record, self._source = record, source
        written = record["orthography"]
        self.orthography = Orthography(**written | {"replacements": tuple(map(tuple, written["replacements"]))})
        self.method: str = record["method"]

    @classmethod
    def train(
        cls, orthography: Orthography, method: str, data: TrainingData, settings: SegmenterSettings, progress: Progress
    ) -> "Model":
        """A model that has only a segmenter. Its gold words are kept, so that scores can count those in a test."""
        segmenter = find_method(method).train(data, settings, progress)
        parts = {"segmenter": segmenter.to_record(), "gold_words": pack_strings(data.gold)}
        model = cls({"orthography": asdict(orthography), "method": method} | parts)
        model.segmenter = segmenter
        return model

    @cached_property
    def segmenter(self) -> Segmenter:
        return find_method(self.method).restore(self.record["segmenter"])

    @cached_property
    def keyboard(self) -> "Keyboard":
        from morphkey.keyboard.keyboard import Keyboard

        return Keyboard(self.built("keyboard"), self.orthography)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.restore(self.built("vocabulary"))

    @property
    def has_keyboard(self) -> bool:
        return "keyboard" in self.record

    @property
    def estimate(self) -> Record | None:
        """Savings on the text that `build` held out, as `evaluate --json` gives them. None if it had too little."""
        return self.record.get("estimate")

    def built(self, part: str) -> Record:
        """A part of the record that only `build` makes."""
        if part not in self.record:
            problem = "This model only cuts words: it has no keyboard."
            raise InputError(problem, "Make one with `morphkey build`.", self._source)
        return self.record[part]

    def suggest(self, context: str) -> list[Suggestion]:
        """Up to three ways to go on from `context`, the text before the caret. They depend on nothing else."""
        return self.session().suggest(context)

    def session(self, *, learning: bool = True) -> "Session":
        """One person's typing: it remembers what it showed, and learns. The model stays unchanged."""
        from morphkey.keyboard.session.session import Session

        return Session(self.keyboard, learning=learning)

    def segment(self, word: str) -> Segmentation:
        """Cut one word, keeping its spelling."""
        return self.segment_words([word])[0]

    def segment_words(self, words: Sequence[str], meter: Meter = UNMETERED) -> list[Segmentation]:
        """Cut many words at once, which is much faster than one by one."""
        return [found for batch in meter.batches(words, _BATCH_WORDS) for found in self._segment_batch(batch)]

    def _segment_batch(self, words: Sequence[str]) -> list[Segmentation]:
        normal = [self.orthography.normalise(word) if len(word) <= _LONGEST_CUT_WORD else "" for word in words]
        found = iter(self.segmenter.segment([word for word in normal if word]))
        return [
            self.orthography.to_written(next(found), word) if key else Segmentation(word)
            for word, key in zip(words, normal, strict=True)
        ]

    def save(self, path: StrPath) -> None:
        write_record(path, self.record)


def load(path: StrPath) -> Model:
    """Open a model file. No code in it is run."""
    return Model(read_record(path), path)


def as_model(model: Model | StrPath) -> Model:
    """For functions that take a model or its path."""
    return model if isinstance(model, Model) else load(model)
