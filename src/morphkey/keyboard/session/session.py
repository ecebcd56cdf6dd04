"""One person's typing."""

from collections.abc import Sequence

from morphkey.base.errors import InputError
from morphkey.keyboard.decode.channel import Touch
from morphkey.keyboard.decode.completion import Completer, Completion
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lexicon import LONGEST_WORD
from morphkey.keyboard.session.caret import CONTEXT, read_lead, word_at_caret
from morphkey.keyboard.session.casing import Offer, write_offers
from morphkey.keyboard.session.memory import Memory
from morphkey.keyboard.suggestion import MOST_SLOTS, SLOTS, Suggestion

NAME_STEM = 4
"""A new word gets the capitals of the names that share at least this many letters with it."""


class Session:
    """Remembers what it showed within the word being typed, and learns the sentences that it is given."""

    def __init__(self, keyboard: Keyboard, *, learning: bool = True, slots: int = SLOTS) -> None:
        if slots not in range(1, MOST_SLOTS + 1):
            raise InputError(f"A keyboard cannot show {slots} suggestions.", f"Give a number from 1 to {MOST_SLOTS}.")
        self.slots = slots
        self.learning = learning
        """While this is off, `learn` does nothing."""
        self.memory = Memory(keyboard)
        self._keyboard = keyboard
        self._word: _Word | None = None

    def suggest(self, context: str, touches: Sequence[Touch] = ()) -> list[Suggestion]:
        """Up to `slots` ways to go on from `context`, the text before the caret, best first.

        `touches` says, for each of its last characters, how likely each key near the finger was. Where it says
        nothing, the script's usual layout is assumed.
        """
        typed = word_at_caret(context[-2 * LONGEST_WORD :], self._keyboard)
        if len(typed) > LONGEST_WORD:
            return []
        end = len(context) - len(typed)
        before = context[max(0, end - CONTEXT) : end]
        if not self._word or self._word.before != before or self._word.memory_version != self.memory.version:
            self._word = _Word(self._keyboard, self.memory, before)
        return self._word.suggest(typed, touches[max(0, len(touches) - len(typed)) :], self.slots)

    def seen(self, count: int) -> None:
        """Say that only so many of the last suggestions were in view. The rest do not count as passed over."""
        if self._word and self._word.shown:
            del list(self._word.shown.values())[-1][count:]

    def learn(self, sentence: str) -> None:
        if self.learning:
            self.memory.learn(sentence)


class _Word:
    """The typing of one word."""

    def __init__(self, keyboard: Keyboard, memory: Memory, before: str) -> None:
        self.before, self.memory_version = before, memory.version
        self._keyboard, self._memory = keyboard, memory
        self._lead = read_lead(before, keyboard.orthography)
        spelled = keyboard.spell_out(self._lead.tokens)
        self._completer = Completer(keyboard, memory.language_model, memory.channel, memory.lexicon, spelled)
        self.shown: dict[str, list[str]] = {}

    def suggest(self, typed: str, touches: Sequence[Touch], slots: int) -> list[Suggestion]:
        normalise = self._keyboard.orthography.normalise
        normal = normalise(typed)
        # Asking twice changes nothing, and deleting a letter brings back what was shown before it.
        self.shown = {start: texts for start, texts in self.shown.items() if normal[:-1].startswith(start) and normal}
        keys = [touch and {normalise(key): share for key, share in touch.items()} for touch in touches]
        # A name that the writer has taught it stays in view, since few look for one at its first letter.
        names = [word + " " for word in self._memory.names if word.startswith(normal)]
        passed = {text for texts in self.shown.values() for text in texts}
        passed -= {text for name in names for text in passed if name.startswith(text)}
        # Where letters have been composed or replaced, touches no longer line up with them.
        found = self._completer.complete(normal, keys if len(normal) == len(typed) else (), passed, slots)
        self.shown[normal] = [each.text for each in found]
        return write_offers(list(map(self._offer, found)), typed, self._lead, self._keyboard.orthography, slots)

    def _offer(self, found: Completion) -> Offer:
        is_attested = found.attested == len(found.text)
        pattern = None if is_attested else self._memory.patterns.get(found.text.rstrip(" "))
        if is_attested or (pattern is None and found.attested >= NAME_STEM):
            pattern = self._keyboard.patterns[self._keyboard.lexicon["value"][found.word]]
        return Offer(found.text, found.gain, is_attested, pattern or 0)
