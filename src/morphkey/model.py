"""A trained model, and its file."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property

from morphkey.files import StrPath
from morphkey.segment.protocol import Segmenter
from morphkey.segment.registry import find_method
from morphkey.storage import Record, read_record, write_record
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation


class Model:
    """A segmenter, and the keyboard too if the model comes from `build`. Each part is unpacked on first use."""

    def __init__(self, record: Record) -> None:
        self.record = record
        written = record["orthography"]
        self.orthography = Orthography(**written | {"replacements": tuple(map(tuple, written["replacements"]))})
        self.method: str = record["method"]

    @classmethod
    def assemble(cls, orthography: Orthography, method: str, segmenter: Segmenter) -> "Model":
        model = cls({"orthography": asdict(orthography), "method": method, "segmenter": segmenter.to_record()})
        model.segmenter = segmenter
        return model

    @cached_property
    def segmenter(self) -> Segmenter:
        return find_method(self.method).restore(self.record["segmenter"])

    def segment(self, word: str) -> Segmentation:
        """Cut one word, keeping its spelling."""
        return self.segment_words([word])[0]

    def segment_words(self, words: Sequence[str]) -> list[Segmentation]:
        """Cut many words at once, which is much faster than one by one."""
        normal = [self.orthography.normalise(word) for word in words]
        found = iter(self.segmenter.segment([word for word in normal if word]))
        return [
            self.orthography.to_written(next(found), word) if key else Segmentation(word)
            for word, key in zip(words, normal, strict=True)
        ]

    def save(self, path: StrPath) -> None:
        write_record(path, self.record)


def load(path: StrPath) -> Model:
    """Open a model file. No code in it is run."""
    return Model(read_record(path))
