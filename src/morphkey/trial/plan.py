"""The plan of a typing trial: its conditions, its sentences, and the order in which each person meets them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import regex

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding, warn
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.sources import Sources
from morphkey.text.orthography import Orthography
from morphkey.trial.log import LONGEST_SENTENCE

WORD_LIST, NO_SUGGESTIONS = "word-list", "none"
MOST_CONDITIONS = 8

_SENTENCE_BREAK = regex.compile(r"(?<=\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"]?) ")


@dataclass(frozen=True)
class Trial:
    """What a page's trial is made of, beside its models."""

    sentences: Sources
    """The text to copy, which the models were not built from."""
    baselines: Sequence[str] = ()
    """Any of "word-list", the first model's words by frequency, and "none". A sole model gets the word list."""
    each: int = 10
    """The most sentences that a person copies under one condition."""
    practice: int = 1
    """Unscored sentences before them."""
    reading: ReadOptions | None = None


class Sentences(NamedTuple):
    practice: list[str]
    sets: list[list[str]]
    """One for each turn. As the conditions rotate through the turns, each meets every set equally often."""

    def text(self) -> str:
        return " ".join(sentence for group in (self.practice, *self.sets) for sentence in group)


def plan_conditions(model_names: Sequence[str], baselines: Sequence[str]) -> list[dict[str, Any]]:
    """Each has a name of its own, and a model's also has the model's place among the page's keyboards."""
    if unknown := [each for each in baselines if each not in (WORD_LIST, NO_SUGGESTIONS)]:
        raise InputError(f"There is no baseline {unknown[0]!r}.", f"Choose {WORD_LIST} or {NO_SUGGESTIONS}.")
    baselines = list(dict.fromkeys(baselines)) or [WORD_LIST] * (len(model_names) == 1)
    names = [*model_names, *baselines]
    if len(names) > MOST_CONDITIONS:
        raise InputError(f"A trial compares {MOST_CONDITIONS} conditions at most.", "Give fewer models.")
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"Two conditions would both be called {twice!r}.", "Give each model file a name of its own.")
    return [{"name": name} | ({"keyboard": place} if name in model_names else {}) for place, name in enumerate(names)]


def balanced_orders(count: int) -> list[list[int]]:
    """A Williams design: each condition stands in each place, and right after each other one, equally often."""
    first = [(step + 1) // 2 if step % 2 else -(step // 2) % count for step in range(count)]
    orders = [[(condition + shift) % count for condition in first] for shift in range(count)]
    return orders + [order[::-1] for order in orders] if count % 2 else orders


def deal_sentences(trial: Trial, turns: int, orthography: Orthography) -> Sentences:
    """The first sentences of the text, dealt into sets of about the same length."""
    if trial.each < 1 or trial.practice < 0:
        raise InputError("A trial needs at least one sentence a condition, and no negative number for practice.")
    sentences, source = _read_sentences(trial, orthography)
    each = min(trial.each, (len(sentences) - trial.practice) // turns)
    if each < 1:
        problem = f"The trial needs {trial.practice + turns} different sentences or more, and has {len(sentences)}."
        raise InputError(problem, f"Give {trial.practice + turns * trial.each}, one a line.", source)
    if each < trial.each:
        problem = f"There are sentences enough for {each} a condition, not {trial.each}."
        warn(Finding("few sentences", problem, source=source))
    scored = sentences[trial.practice : trial.practice + each * turns]
    longest_first = sorted(scored, key=len, reverse=True)
    sets: list[list[str]] = [[] for _ in range(turns)]
    for start in range(0, len(scored), turns):
        shortest_first = sorted(sets, key=lambda group: sum(map(len, group)))
        for group, sentence in zip(shortest_first, longest_first[start : start + turns], strict=True):
            group.append(sentence)
    place = {sentence: index for index, sentence in enumerate(scored)}
    return Sentences(sentences[: trial.practice], [sorted(group, key=place.__getitem__) for group in sets])


def _mended(sentence: str, orthography: Orthography) -> str:
    """With the model's replacements and its usual variants, or the suggestions that have them would count as wrong."""
    unmended = replace(orthography, replacements=(), variants=())
    for word in reversed(list(orthography.find_words(sentence))):
        if (right := orthography.normalise(word[0])) != unmended.normalise(word[0]):
            sentence = sentence[: word.start()] + right.replace("'", orthography.apostrophe) + sentence[word.end() :]
    return sentence


def _read_sentences(trial: Trial, orthography: Orthography) -> tuple[list[str], str]:
    from morphkey.corpus.reading import log_findings, read_as_written

    corpus = read_as_written(trial.sentences, options=trial.reading)
    log_findings(corpus.files)
    respells = orthography.replacements or orthography.variants
    pieces = dict.fromkeys(
        _mended(piece, orthography) if respells and len(piece) <= LONGEST_SENTENCE else piece
        for passage in corpus.passages()
        for piece in (_SENTENCE_BREAK.split(passage.text) if len(passage.text) > LONGEST_SENTENCE else [passage.text])
    )
    sentences = [piece for piece in pieces if len(piece) <= LONGEST_SENTENCE]
    if too_long := len(pieces) - len(sentences):
        problem = f"Sentences of over {LONGEST_SENTENCE} characters are left out ({too_long})."
        warn(Finding("long sentences", problem, source=corpus.source))
    return sentences, corpus.source
