"""One person's typing."""

from morphkey.keyboard.decode.completion import Completer
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lexicon import LONGEST_WORD
from morphkey.keyboard.session.caret import CONTEXT, read_lead
from morphkey.keyboard.session.casing import write_offers
from morphkey.keyboard.session.memory import Memory
from morphkey.keyboard.suggestion import Suggestion


class Session:
    """Remembers what it showed within the word being typed, and learns the sentences that it is given."""

    def __init__(self, keyboard: Keyboard, *, learning: bool = True) -> None:
        self.learning = learning
        """While this is off, `learn` does nothing."""
        self.memory = Memory(keyboard)
        self._keyboard = keyboard
        self._word: _Word | None = None

    def suggest(self, context: str) -> list[Suggestion]:
        """Up to three ways to go on from `context`, the text before the caret."""
        typed = self._typed(context[-2 * LONGEST_WORD :])
        if len(typed) > LONGEST_WORD:
            return []
        end = len(context) - len(typed)
        before = context[max(0, end - CONTEXT) : end]
        if not self._word or self._word.before != before or self._word.memory_version != self.memory.version:
            self._word = _Word(self._keyboard, self.memory, before)
        return self._word.suggest(typed)

    def learn(self, sentence: str) -> None:
        if self.learning:
            self.memory.learn(sentence)

    def _typed(self, context: str) -> str:
        """The word at the caret. An apostrophe that begins it is a quotation mark if only that makes it known."""
        orthography, attests = self._keyboard.orthography, self._keyboard.attests
        typed = orthography.word_at_end(context)
        normal = orthography.normalise(typed)
        if normal[:1] == "'" and len(normal) > 2 and not attests(normal[:3]) and attests(normal[1:]):
            return typed[1:]
        return typed


class _Word:
    """The typing of one word."""

    def __init__(self, keyboard: Keyboard, memory: Memory, before: str) -> None:
        self.before, self.memory_version = before, memory.version
        self._keyboard = keyboard
        self._lead = read_lead(before, keyboard.orthography)
        self._completer = Completer(keyboard, memory, self._lead.tokens)
        self._shown: dict[str, list[str]] = {}

    def suggest(self, typed: str) -> list[Suggestion]:
        normal = self._keyboard.orthography.normalise(typed)
        # Asking twice changes nothing, and deleting a letter brings back what was shown before it.
        self._shown = {start: texts for start, texts in self._shown.items() if normal[:-1].startswith(start) and normal}
        offers = self._completer.offers(normal, [text for texts in self._shown.values() for text in texts])
        # A careless cut can leave a forbidden word as the part that a tap adds.
        offers = [offer for offer in offers if not self._keyboard.never.forbids(offer.text[len(normal) :])]
        self._shown[normal] = [offer.text for offer in offers]
        return write_offers(offers, typed, self._lead, self._keyboard.orthography)
