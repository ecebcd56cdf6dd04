"""A trained model, and its file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from morphkey.base import outputs
from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, digest_of
from morphkey.base.findings import Finding
from morphkey.base.kinds import MODEL
from morphkey.base.notebook import html_table
from morphkey.base.parts import Kind, Part
from morphkey.base.progress import UNMETERED, Meter, Progress
from morphkey.base.storage import Record, newer_model, pack_strings, read_record, record_bytes, unpack_strings
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.suggestion import SLOTS, HowMany, Suggestion
from morphkey.keyboard.tables import KeyboardTables
from morphkey.keyboard.varieties import VarietyFigures
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.segment.alphabetic import in_letters, segment_in_letters
from morphkey.segment.boundaries import Boundaries
from morphkey.segment.data import training_data
from morphkey.segment.protocol import Segmenter, SegmenterSettings, TrainingData
from morphkey.segment.registry import METHODS, find_method
from morphkey.text.breaks import split_at_spaces
from morphkey.text.labels import Analysis, Labelling, unlabelled
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation

if TYPE_CHECKING:
    from morphkey.keyboard.keyboard import Keyboard
    from morphkey.keyboard.keys.layout import Arrangement, Layout
    from morphkey.keyboard.lm.fitting.fitter import KeyboardSettings
    from morphkey.keyboard.session.session import Session
    from morphkey.keyboard.withheld import Withheld
    from morphkey.segment.labels.labeller import Labeller

# Anything longer is no word, and is left whole so that it cannot stall a job.
_LONGEST_CUT_WORD = 1000
_BATCH_WORDS = 8192

Value = TypeVar("Value")


class Origin(NamedTuple):
    """A model file as it was at one time. A project knows its own models by this."""

    path: Path
    digest: str


class _GoldWords:
    @staticmethod
    def restore(record: Record) -> frozenset[str]:
        return frozenset(unpack_strings(record["words"]))


class _Estimate:
    @staticmethod
    def restore(record: Record) -> Record:
        return deepcopy(record)


class _Labels:
    @staticmethod
    def restore(record: Record) -> Record:
        return record


# These parts' kinds have the parts' own names. The one other part is "segmenter", whose kind is its method.
_KINDS: dict[str, Kind[Any]] = {
    "orthography": Orthography,
    "gold_words": _GoldWords,
    "word_counts": Vocabulary,
    "labels": _Labels,
    "keyboard": KeyboardTables,
    "vocabulary": Vocabulary,
    "estimate": _Estimate,
}


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A segmenter, and the keyboard too if the model comes from `build`. It never changes.

    Each part is unpacked on first use, so that typing never waits for the segmenter, nor cutting for the keyboard.
    """

    _parts: Mapping[str, Part]
    source: StrPath | None = None
    """The file that it was loaded from."""
    origin: Origin | None = None
    """The file that it, or the model that it was made from, was loaded from or built as."""
    inputs: tuple[object, ...] = ()
    """What it was trained on, which no output may overwrite. Like `findings`, this is not saved."""
    findings: tuple[Finding, ...] = ()
    """What looked wrong while it was trained."""
    withheld: "Withheld | None" = None
    """The names that `build` found, and what each entry of the never list removed. This is private, and not saved."""
    varieties: tuple[VarietyFigures, ...] = ()
    """The kinds of text that `build` found, with their files. This is not saved either."""
    arrangement: "Arrangement | None" = None
    """The keys as a language worker left them. A project keeps these apart, so that a change needs no new build."""

    @classmethod
    def train(
        cls, orthography: Orthography, method: str, data: TrainingData, settings: SegmenterSettings, progress: Progress
    ) -> "Model":
        """A model that has only a segmenter."""
        kind = find_method(method)
        spelled = in_letters(data, orthography.to_letters) if orthography.to_letters else data
        segmenter = Part.of(method, kind, kind.train(spelled, settings, progress).to_record())
        others = _pack(
            orthography=orthography.to_record(),
            gold_words={"words": pack_strings(word for word in data.gold if word not in data.guessed)},
            word_counts=Vocabulary(data.words, {}, np.zeros((0, 3), dtype=np.uint8)).to_record(),
        )
        return cls({"segmenter": segmenter} | others)

    def train_keyboard(self, corpus: Corpus, settings: "KeyboardSettings | None" = None) -> "Model":
        """A new model with this one's segmenter, and a keyboard that has no estimate."""
        from morphkey.keyboard.lm.fitting.fitter import KeyboardFitter, KeyboardSettings

        boundaries = self.boundaries(training_data(corpus, self.orthography))
        fitter = KeyboardFitter(corpus, self.orthography, boundaries, settings or KeyboardSettings())
        return self.with_keyboard(fitter.fit(fitter.tokens), fitter.vocabulary())

    def with_keyboard(self, tables: KeyboardTables, vocabulary: Vocabulary, estimate: Record | None = None) -> "Model":
        """A new model, with this one's segmenter. Underlying forms and glosses are left behind."""
        kept = {name: self._parts[name] for name in ("segmenter", "orthography", "gold_words")}
        added = _pack(keyboard=tables.to_record(), vocabulary=vocabulary.to_record(), estimate=estimate)
        return replace(self, _parts=kept | added, source=None)

    def with_labels(self, record: Record | None) -> "Model":
        return replace(self, _parts={**self._parts, **_pack(labels=record)})

    def forbidding(self, entries: Iterable[str]) -> "Model":
        """A new model that never suggests these either, given as in a never list.

        Only a new build takes the words out of the tables, where a program could still read them.
        """
        from morphkey.keyboard.forbidding import forbid_more

        never, vocabulary = forbid_more(entries, self.orthography, self.tables.never, self.vocabulary, self.segmenter)
        return self.with_keyboard(replace(self.tables, never=never), vocabulary, self.estimate)

    @cached_property
    def orthography(self) -> Orthography:
        return self._unpack("orthography", Orthography)

    @property
    def method(self) -> str:
        return self._parts["segmenter"].kind

    @cached_property
    def segmenter(self) -> Segmenter:
        if self.method not in METHODS:
            raise newer_model(f"it cuts words by the method {self.method}", self.source)
        return self._unpack("segmenter", find_method(self.method))

    @property
    def has_labels(self) -> bool:
        """Whether it has learned underlying forms or glosses. Only `train_segmenter` does."""
        return "labels" in self._parts

    @cached_property
    def labeller(self) -> "Labeller":
        from morphkey.segment.labels.labeller import Labeller

        return Labeller(self._unpack("labels", _Labels), self.orthography)

    @cached_property
    def gold_words(self) -> frozenset[str]:
        """The words of the segmenter's gold, in normal spelling, so that scores can tell them from new words."""
        return self._unpack("gold_words", _GoldWords)

    @cached_property
    def word_counts(self) -> dict[str, int]:
        """The words that it learned from, in normal spelling."""
        if self.has_keyboard:
            return self.vocabulary.counts
        if "word_counts" in self._parts:
            return self._unpack("word_counts", Vocabulary).counts
        # In format 1, a segmenter alone kept only the words that it needed.
        if counts := getattr(self.segmenter, "frequencies", dict)() or dict.fromkeys(sorted(self.gold_words), 1):
            return counts
        raise InputError("This model does not hold the words that it learned from.", "Train it again.", self.source)

    @property
    def has_keyboard(self) -> bool:
        return "keyboard" in self._parts

    @cached_property
    def tables(self) -> KeyboardTables:
        return self._unpack("keyboard", KeyboardTables)

    @cached_property
    def keyboard(self) -> "Keyboard":
        from morphkey.keyboard.keyboard import Keyboard

        return Keyboard(self.tables, self.orthography, self.layout.neighbours)

    @cached_property
    def layout(self) -> "Layout":
        """The keys of the page and of the Keyman keyboard, from which the decoder knows each key's neighbours."""
        from morphkey.keyboard.keys.layout import Layout
        from morphkey.keyboard.keys.letters import Letters

        return Layout(Letters.of(self.vocabulary.counts, self.tables.letters), self.orthography, self.arrangement)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self._unpack("vocabulary", Vocabulary)

    @property
    def estimate(self) -> Record | None:
        """Savings on the text that `build` held out, as in `Evaluation.as_json`. None if it had too little."""
        return self._unpack("estimate", _Estimate) if "estimate" in self._parts else None

    @property
    def bytes_in(self) -> dict[str, int]:
        """The stored size of each part."""
        return {name: part.size for name, part in self._parts.items() if name != "orthography"}

    def _unpack(self, name: str, kind: Kind[Value]) -> Value:
        if name not in self._parts:
            problem = "This model only cuts words: it has no keyboard."
            raise InputError(problem, "Make one with `morphkey build`.", self.source)
        return self._parts[name].unpack(kind, self.source)

    def suggest(self, context: str, *, slots: int = SLOTS) -> list[Suggestion]:
        """Up to `slots` ways to go on from `context`, the text before the caret. They depend on nothing else."""
        return self.session(slots=slots).suggest(context)

    def session(self, *, learning: bool = True, slots: int = SLOTS, offer: HowMany | None = None) -> "Session":
        """One person's typing: it remembers what it showed, and learns. The model stays unchanged.

        `offer` overrules the choice that the model was built with.
        """
        from morphkey.keyboard.session.session import Session

        return Session(self.keyboard, learning=learning, slots=slots, offer=offer)

    def segment(self, word: str) -> Segmentation:
        """Cut one word, keeping its spelling."""
        return self.segment_words([word])[0]

    def segment_words(self, words: Iterable[str], meter: Meter = UNMETERED) -> list[Segmentation]:
        """Cut many words at once, which is much faster than one by one. A string is parted at its spaces."""
        words = split_at_spaces(words) if isinstance(words, str) else list(words)
        return [found for batch in meter.batches(words, _BATCH_WORDS) for found in self._segment_batch(batch)]

    def label(self, text: str) -> list[Analysis]:
        """The underlying forms and glosses of each word of a text. A word's neighbours are those on its line.

        A model without labels gives the morphs as they are cut, and no glosses.
        """
        return self.labelling(confidence=True)(*self.orthography.words_and_gaps(text))

    def labelling(self, confidence: bool = False) -> Labelling:
        """For the parts of one text in turn. It is faster to leave each `confidence` at zero."""
        if not self.has_labels:
            return self._as_cut
        from morphkey.segment.labels.running_text import RunningText

        return partial(RunningText(self.labeller).label, confidence=confidence)

    def _as_cut(self, words: Sequence[str], _gaps: Sequence[str]) -> list[Analysis]:
        distinct = list(dict.fromkeys(words))
        found = dict(zip(distinct, map(unlabelled, self.segment_words(distinct)), strict=True))
        return [found[word] for word in words]

    def boundaries(self, data: TrainingData) -> Boundaries:
        """What a keyboard learns of morphs: the gold's cuts where a word has any, and otherwise the segmenter's."""
        return Boundaries(self.segmenter, self.orthography.to_letters, data.gold)

    def _segment_batch(self, words: Sequence[str]) -> list[Segmentation]:
        normal = [self.orthography.normalise(word) if len(word) <= _LONGEST_CUT_WORD else "" for word in words]
        cuttable, table = list(filter(None, normal)), self.orthography.to_letters
        found = iter(segment_in_letters(self.segmenter, cuttable, table) if table else self.segmenter.segment(cuttable))
        return [
            self.orthography.to_written(next(found), word) if key else Segmentation(word)
            for word, key in zip(words, normal, strict=True)
        ]

    def __repr__(self) -> str:
        return f"<Model: {'a keyboard and ' if self.has_keyboard else ''}the {self.method} segmenter>"

    def _repr_html_(self) -> str:
        rows = [["morphkey model", ""], ["Segmenter", self.method], ["Gold words", f"{len(self.gold_words):,}"]]
        if not self.has_keyboard:
            return html_table([*rows, ["Keyboard", "none"]])
        counts = self.word_counts
        rows.append(["Words", f"{sum(counts.values()):,} ({len(counts):,} distinct)"])
        rows.append(["Keyboard", f"{self.bytes_in['keyboard'] / 1e6:.2f} MB"])
        if estimate := self.estimate:
            saved = f"{estimate['saved_percent']:.1f}% (a word list: {estimate['word_list']['saved_percent']:.1f}%)"
            rows.append(["Keystrokes saved on held-out text", saved])
        return html_table(rows)

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        outputs.Output(path, MODEL, self.inputs, overwrite).write(self.to_bytes())

    def to_bytes(self) -> bytes:
        return record_bytes(self.to_record(), _FORMAT_MIGRATIONS)

    def to_record(self) -> Record:
        return {name: part._asdict() for name, part in self._parts.items()}

    @classmethod
    def restore(cls, record: Record, source: StrPath | None = None) -> "Model":
        if unknown := sorted(record.keys() - {"segmenter", *_KINDS}):
            raise newer_model(f"it has a part called {unknown[0]}", source)
        return cls({name: Part(**part) for name, part in record.items()}, source)


def _pack(**records: Record | None) -> dict[str, Part]:
    return {name: Part.of(name, _KINDS[name], record) for name, record in records.items() if record}


def _label_parts(record: Record) -> Record:
    """In format 1, parts had no kind or version, and the method stood beside the segmenter."""
    parts: Record = record | {"gold_words": {"words": record["gold_words"]}}
    method = parts.pop("method")
    return {name: Part(method if name == "segmenter" else name, 1, part)._asdict() for name, part in parts.items()}


_FORMAT_MIGRATIONS = (_label_parts,)


def load(path: StrPath) -> Model:
    """Open a model file. No code in it is run."""
    origin = Origin(Path(os.path.realpath(path)), digest_of(path))
    return replace(Model.restore(read_record(path, _FORMAT_MIGRATIONS), path), origin=origin)


def as_model(model: Model | StrPath) -> Model:
    """For functions that take a model or its path."""
    return model if isinstance(model, Model) else load(model)
