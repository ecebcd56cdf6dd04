"""The typing of one word."""

from collections.abc import Sequence
from functools import cached_property

from morphkey.keyboard.decode.channel import Touch
from morphkey.keyboard.decode.completion import Completer, Completion
from morphkey.keyboard.decode.spacing import JOINED, Spacer
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lexicon import LONGEST_WORD, shared_length
from morphkey.keyboard.session.caret import read_lead, word_at_caret
from morphkey.keyboard.session.casing import Offer, write_offers
from morphkey.keyboard.session.memory import Memory, is_word
from morphkey.keyboard.suggestion import HowMany, Suggestion
from morphkey.keyboard.tuning import SLOT_COSTS

NAME_STEM = 4
"""A new word gets the capitals of the names that share at least this many letters with it."""


class Word:
    def __init__(self, keyboard: Keyboard, memory: Memory, before: str, offer: HowMany) -> None:
        self.typed = ""
        """What was last asked about."""
        self._keyboard, self._memory, self._before, self._offer = keyboard, memory, before, offer
        self._memory_version, self._lead = memory.version, read_lead(before, keyboard.orthography)
        self._spelled = keyboard.spell_out(map(self._readable, self._lead.tokens))
        self._completer = Completer(
            keyboard, memory.language_model, memory.channel, memory.lexicon, self._spelled, offer
        )
        self._shown: dict[str, list[str]] = {}
        self._earlier = ("", self._shown)
        """What was asked about before that, and what had then been shown."""
        self._respaced: Word | None = None

    def follows(self, before: str) -> bool:
        return self._before == before and self._memory_version == self._memory.version

    def suggest(self, typed: str, touches: Sequence[Touch], slots: int) -> list[Suggestion]:
        if typed != self.typed:
            # A tap that mends the word loses what was shown for it, and undoing the tap must bring that back.
            shown = self._earlier[1] if self._earlier[0] == typed else self._shown
            self._earlier, self.typed, self._shown = (self.typed, self._shown), typed, shown
        normalise = self._keyboard.orthography.normalise
        normal = self._readable(normalise(typed))
        # Asking twice changes nothing, and deleting a letter brings back what was shown before it.
        self._shown = {start: texts for start, texts in self._shown.items() if normal[:-1].startswith(start) and normal}
        keys = [touch and {normalise(key): share for key, share in touch.items()} for touch in touches]
        # A name that the writer has taught it stays in view, since few look for one at its first letter.
        names = [word + " " for word in self._memory.names if word.startswith(normal)]
        passed = {text for texts in self._shown.values() for text in texts}
        passed -= {text for name in names for text in passed if name.startswith(text)}
        # Where letters have been composed or replaced, touches no longer line up with them.
        found = self._completer.complete(normal, keys if len(normal) == len(typed) else (), passed, slots)
        found, respaced, respaced_lead = self._with_other_spacing(typed, normal, found, slots)
        own_slots = slots - len(respaced)
        if len(found) < own_slots and self._offer == "many" and self._memory.knows(normal + " "):
            found += self._completer.endings(normal, passed, found, own_slots)
        self._shown[normal] = [each.text for each in found]
        written = self._written(found, typed, normal, own_slots)
        return respaced + written if respaced_lead else written + respaced

    def seen(self, count: int) -> None:
        if self._shown:
            del list(self._shown.values())[-1][count:]

    def _with_other_spacing(
        self, typed: str, normal: str, found: list[Completion], slots: int
    ) -> tuple[list[Completion], list[Suggestion], bool]:
        """Those of `found` that keep their slots, the suggestions that mend a space, and whether those come first."""
        symbols = self._memory.channel.alphabet.encode_array(normal)
        if not normal or not (spacing := self._spacer.other_spacing(symbols, self._completer.log_probability)):
            return found, [], False
        # `head` is the word that the mend finishes, and `rest` the one that it goes on with.
        if spacing.place == JOINED:
            old, head, rest = self._previous + self._before[-1] + typed, "", self._previous + typed
            before = self._before[: -len(self._previous) - 1]
        elif end := self._written_length(typed, normal[: spacing.place]):
            old, head, rest = typed, typed[:end] + self._keyboard.orthography.separator, typed[end:]
            before = self._before + head
        else:
            return found, [], False
        if not self._respaced or not self._respaced.follows(before):
            self._respaced = Word(self._keyboard, self._memory, before, self._offer)
        word, letters = self._respaced, self._readable(self._keyboard.orthography.normalise(rest))
        mends = word._completer.complete(letters, (), (), slots, is_respaced=True) if len(rest) <= LONGEST_WORD else []
        gains = [each.gain * spacing.probability for each in mends]
        own = [each.gain * (1 - spacing.probability) for each in found]
        least = sorted([*gains, *own, *[SLOT_COSTS[self._offer]] * slots], reverse=True)[slots - 1]
        mends = [each for each, gain in zip(mends, gains, strict=True) if gain >= least]
        found = [each for each, gain in zip(found, own, strict=True) if gain >= least][: slots - len(mends)]
        written = word._written(mends, rest, letters, len(mends))
        return found, [_in_place_of(old, head, rest, each) for each in written], gains[:1] > own[:1]

    @cached_property
    def _spacer(self) -> Spacer:
        memory, symbols = self._memory, len(self._memory.channel.alphabet)
        return Spacer(memory.language_model, memory.lexicon, self._completer.unspaced, symbols, bool(self._previous))

    @cached_property
    def _previous(self) -> str:
        """The word before, if only a space parts it from this one."""
        is_spaced = self._before[-1:] in (" ", self._keyboard.orthography.separator) and is_word(self._spelled[-2])
        return word_at_caret(self._before[:-1], self._keyboard) if is_spaced else ""

    def _written_length(self, typed: str, start: str) -> int:
        """How many of the typed characters spell this start of the word, or 0."""
        spelled = self._keyboard.orthography.normalise
        return next((end for end in range(len(typed) - 1, 0, -1) if self._readable(spelled(typed[:end])) == start), 0)

    def _readable(self, normal: str) -> str:
        """Marks that the corpus omits count only in words that the writer has taught it."""
        plain = self._keyboard.readable(normal)
        return normal if plain == normal or self._memory.knows(normal) else plain

    def _written(self, found: list[Completion], typed: str, normal: str, slots: int) -> list[Suggestion]:
        offers, least_gain = list(map(self._as_offer, found)), SLOT_COSTS[self._offer] * (self._offer == "few")
        return write_offers(offers, typed, normal, self._lead, self._keyboard.orthography, slots, least_gain)

    def _as_offer(self, found: Completion) -> Offer:
        is_attested = found.attested == len(found.text)
        pattern = None if is_attested else self._memory.patterns.get(found.text.rstrip(" "))
        if is_attested or (pattern is None and found.attested >= NAME_STEM):
            pattern = self._keyboard.patterns[self._keyboard.lexicon["value"][found.word]]
        return Offer(found.text, found.gain, is_attested, pattern or 0)


def _in_place_of(old: str, head: str, rest: str, suggestion: Suggestion) -> Suggestion:
    """A suggestion for `rest` after `head`, as one for the text `old` that stands in their place."""
    new = head + rest[: len(rest) - suggestion.delete] + suggestion.insert
    kept = shared_length(old, new)
    return suggestion._replace(insert=new[kept:], delete=len(old) - kept, display=head + suggestion.display)
