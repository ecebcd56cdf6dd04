"""A simulated typist who looks at the suggestions before every key and taps the one that gets furthest."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from morphkey.corpus.corpus import Passage
from morphkey.keyboard.suggestion import SLOTS, Predictor


class Stroke(NamedTuple):
    """One key or one tap, and the stretch of the sentence that it wrote."""

    start: int
    end: int
    tapped: bool


@dataclass
class TypedSentence:
    text: str
    """The sentence with its closing space."""
    morph_ends: frozenset[int] | None = None
    """The offsets of gold boundaries, if the sentence has an analysis."""
    strokes: list[Stroke] = field(default_factory=list)
    shown: int = 0
    useful: int = 0

    @property
    def characters(self) -> int:
        return len(self.text)

    @property
    def keystrokes(self) -> int:
        return len(self.strokes)

    @property
    def word_part_taps(self) -> list[int]:
        """Where each tap that stopped inside a word ended."""
        ends = (stroke.end for stroke in self.strokes if stroke.tapped)
        return [end for end in ends if " " not in self.text[end - 1 : end + 1]]

    def marked(self) -> str:
        """The sentence with what each tap wrote in square brackets."""
        return "".join(
            f"[{self.text[start:end]}]" if tapped else self.text[start:end] for start, end, tapped in self.strokes
        ).rstrip()


def type_sentences(
    predictor: Predictor, sentences: Iterable[Passage], *, learn: bool = False, overlook: float = 0.0
) -> Iterator[TypedSentence]:
    """A letter, a space and a tap cost one keystroke each, and every sentence ends with a space.

    With `learn`, the predictor's `learn` gets each finished sentence. `overlook` is the chance of missing a useful
    suggestion.
    """
    chance = random.Random(0)
    for sentence in sentences:
        typed = TypedSentence(sentence.text + " ", frozenset(sentence.analyses[0]) if sentence.analyses else None)
        caret = 0
        while caret < len(typed.text):
            ends = _useful_ends(predictor, typed, caret)
            tapped = bool(ends) and chance.random() >= overlook
            end = max(ends) if tapped else caret + 1
            typed.strokes.append(Stroke(caret, end, tapped))
            caret = end
        if learn:
            predictor.learn(sentence.text)  # type: ignore[attr-defined]
        yield typed


def _useful_ends(predictor: Predictor, typed: TypedSentence, caret: int) -> set[int]:
    suggestions = predictor.suggest(typed.text[:caret])[:SLOTS]
    ends = set()
    for suggestion in suggestions:
        start = caret - suggestion.delete
        end = start + len(suggestion.insert)
        if end > caret + 1 and typed.text.startswith(suggestion.insert, start):
            ends.add(end)
    typed.shown += len(suggestions)
    typed.useful += len(ends)
    return ends


def saved_percent(sentences: Iterable[TypedSentence]) -> float:
    counts = [(sentence.keystrokes, sentence.characters) for sentence in sentences]
    return 100 * (1 - sum(keys for keys, _ in counts) / sum(characters for _, characters in counts))
