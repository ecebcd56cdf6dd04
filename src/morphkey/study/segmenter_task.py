"""The task that trains one segmenter, scores it on the gold, and cuts the study's words."""

from pathlib import Path

from morphkey.base.progress import Progress
from morphkey.base.storage import Record, pack_strings, unpack_strings
from morphkey.corpus.corpus import Affix, Corpus, Passage
from morphkey.evaluate.boundaries import score_boundaries
from morphkey.model import Model
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings
from morphkey.study.jobs import Job
from morphkey.study.material import Material
from morphkey.study.units import line_of, text_of
from morphkey.text.orthography import Orthography

_Contents = tuple[list[Passage], list[Passage], list[Affix]]
"""A corpus's sentences, entries and affixes: plain data, of which a job's key can be made."""


def segmenter_job(material: Material, settings: SegmenterSettings, *, cut_text: bool) -> Job:
    sentences = [*material.modelling, *material.test] * cut_text + list(map(text_of, material.typed))
    words = sorted({word for sentence in sentences for word in sentence.split(" ")})
    # A grammar file goes by its name in the settings, so its rules must be in the key too.
    rules = Path(settings.grammar).read_bytes().hex() if settings.grammar and Path(settings.grammar).is_file() else ""
    corpora = map(_unplaced, (material.for_segmenters, material.gold_test))
    arguments = (*corpora, material.orthography, (settings, rules), words)
    return Job(f"The segmenter {settings.method}", train_segmenter, arguments)


def _unplaced(corpus: Corpus) -> _Contents:
    """Without files and lines, which would make a moved file look like new data."""
    sentences, entries = ([p._replace(source="", line=0) for p in part] for part in (corpus.sentences, corpus.entries))
    return sentences, entries, corpus.affixes


def train_segmenter(
    progress: Progress,
    _: None,
    training: _Contents,
    gold_test: _Contents,
    orthography: Orthography,
    settings: tuple[SegmenterSettings, str],
    words: list[str],
) -> Record:
    method, data = settings[0].method, training_data(Corpus(*training), orthography)
    model = Model.train(orthography, method, data, settings[0], progress)
    scores = score_boundaries(model, Corpus(*gold_test))
    return {
        "model": model.to_record(),
        "scores": {
            "precision": scores.pooled.precision,
            "recall": scores.pooled.recall,
            "f1": scores.pooled.f1.value,
            "f1_low": scores.pooled.f1.low,
            "f1_high": scores.pooled.f1.high,
            "words": scores.word_accuracy.value,
        },
        "cut_words": pack_strings(line_of([word]) for word in model.segment_words(words)),
    }


class Cutter:
    """Turns sentences into lines of units as a finished segmenter job cut their words."""

    def __init__(self, result: Record) -> None:
        self._words = {text_of(line): line for line in unpack_strings(result["cut_words"])}
        self._lines: dict[str, str] = {}

    def __call__(self, sentence: str) -> str:
        # Every fold and model holds the same lines, so each is made once.
        if sentence not in self._lines:
            self._lines[sentence] = " ".join(map(self._words.__getitem__, sentence.split(" ")))
        return self._lines[sentence]
