"""A simulated typist who looks at the suggestions before every key and taps the one that gets furthest."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from morphkey.base.errors import Change, InputError
from morphkey.corpus.corpus import Passage
from morphkey.keyboard.layouts import neighbours
from morphkey.keyboard.suggestion import SLOTS, Predictor

USUAL_SLIPS = 0.05
UNNOTICED_LETTERS = 3
"""How many letters are typed after a slip before it is noticed, unless the word ends first."""
IN_VIEW = 2000
"""A predictor gets only so many characters before the caret, so that a key costs no more in a text without stops."""


class Stroke(NamedTuple):
    """One key or one tap, and the stretch of the sentence that it wrote. A wasted key writes none."""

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
    words_shown: list[str] = field(default_factory=list)
    """Each whole word that was offered, as often as it was."""
    mended_by_a_tap: int = 0
    mended_by_hand: int = 0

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


@dataclass(frozen=True)
class Typist:
    """A letter, a space, a backspace and a tap cost one keystroke each, and every sentence ends with a space."""

    slots: int = SLOTS
    """How many suggestions are in view."""
    slips: float = 0.0
    """The share of letters whose first touch lands on a neighbouring key."""
    overlook: float = 0.0
    """The probability of missing a useful suggestion."""
    learn: bool = False
    """Whether the predictor's `learn` gets each finished sentence."""
    missed_spaces: float = 0.0
    """The share of the spaces between words that are left out, unless a tap brings them."""

    def __post_init__(self) -> None:
        for name, share in (("slips", self.slips), ("overlook", self.overlook), ("missed_spaces", self.missed_spaces)):
            if not 0 <= share <= 1:
                remedy = "Give a share from 0 to 1, where 0.05 is one in twenty."
                raise InputError(f"{share} is not a share.", remedy, changes=[Change(name)])

    def signed(self) -> dict[str, object]:
        """Its settings for a signature, which names missed spaces only if there are any."""
        return {name: value for name, value in asdict(self).items() if value or name != "missed_spaces"}

    def type(self, predictor: Predictor, sentences: Iterable[Passage]) -> Iterator[TypedSentence]:
        # The thumb has a generator of its own, so that the same letters slip whatever the predictor.
        thumb, eye = random.Random(0), random.Random(0)
        for sentence in sentences:
            typed = TypedSentence(sentence.text + " ", frozenset(sentence.analyses[0]) if sentence.analyses else None)
            self._type_sentence(predictor, typed, self._draw_slips(sentence.text, thumb), eye)
            if self.learn:
                predictor.learn(sentence.text)  # type: ignore[attr-defined]
            yield typed

    def _draw_slips(self, text: str, thumb: random.Random) -> dict[int, str]:
        """What is typed in place of each character that slips."""
        slips = {
            place: thumb.choice(keys)
            for place, letter in enumerate(text if self.slips else "")
            if (keys := neighbours(letter)) and thumb.random() < self.slips
        }
        spaces = (place for place, letter in enumerate(text if self.missed_spaces else "") if letter == " ")
        return slips | {place: "" for place in spaces if thumb.random() < self.missed_spaces}

    def _type_sentence(
        self, predictor: Predictor, typed: TypedSentence, slips: dict[int, str], eye: random.Random
    ) -> None:
        # The screen holds the sentence up to `caret`, and then `astray`: a slip, and the letters typed since.
        caret, astray = 0, list[str]()
        while caret < len(typed.text):
            place, on_screen = caret + len(astray), "".join(astray)
            # A missed space shows only with the next letter.
            ends = set() if astray and not on_screen else self._useful_ends(predictor, typed, caret, on_screen)
            if ends and eye.random() >= self.overlook:
                typed.strokes.append(Stroke(caret, max(ends), True))
                typed.mended_by_a_tap += bool(astray)
                caret, astray = max(ends), []
            elif len(on_screen) > UNNOTICED_LETTERS or (astray and typed.text[place] == " "):
                typed.strokes += [Stroke(caret, caret, False)] * len(on_screen)
                typed.mended_by_hand += 1
                astray = []
            elif astray or place in slips:
                astray.append(slips.pop(place, typed.text[place]))
                typed.strokes += [Stroke(caret, caret, False)] * len(astray[-1])
            else:
                typed.strokes.append(Stroke(caret, caret + 1, False))
                caret += 1

    def _useful_ends(self, predictor: Predictor, typed: TypedSentence, caret: int, astray: str) -> set[int]:
        """Where the caret would stand after each suggestion that mends the slip or saves a key, within one word."""
        start = max(0, caret - IN_VIEW)
        screen = typed.text[start:caret] + astray
        suggestions = predictor.suggest(screen)[: self.slots]
        results = [screen[: len(screen) - each.delete] + each.insert for each in suggestions]
        right = {start + len(result) for result in results if typed.text.startswith(result, start)}
        ends = {end for end in right if end > caret + (not astray) and len(typed.text[caret:end].split()) == 1}
        typed.shown += len(suggestions)
        typed.useful += len(ends)
        typed.words_shown += [result[result.rfind(" ", 0, -1) + 1 : -1] for result in results if result.endswith(" ")]
        return ends


def type_sentences(predictor: Predictor, sentences: Iterable[Passage]) -> Iterator[TypedSentence]:
    """As the typist who never slips and misses nothing."""
    return Typist().type(predictor, sentences)


def saved_percent(sentences: Iterable[TypedSentence]) -> float:
    counts = [(sentence.keystrokes, sentence.characters) for sentence in sentences]
    return 100 * (1 - sum(keys for keys, _ in counts) / sum(characters for _, characters in counts))
