"""One person's typing."""

from collections.abc import Sequence

from morphkey.base.errors import InputError
from morphkey.keyboard.decode.channel import Touch
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lexicon import LONGEST_WORD
from morphkey.keyboard.session.caret import CONTEXT, word_at_caret
from morphkey.keyboard.session.memory import Memory
from morphkey.keyboard.session.word import Word
from morphkey.keyboard.suggestion import MOST_SLOTS, SLOTS, HowMany, Suggestion
from morphkey.keyboard.tuning import SLOT_COSTS


class Session:
    """Remembers what it showed within the word being typed, and learns the sentences that it is given."""

    def __init__(
        self, keyboard: Keyboard, *, learning: bool = True, slots: int = SLOTS, offer: HowMany | None = None
    ) -> None:
        """`offer` overrules the keyboard's own."""
        if offer and offer not in SLOT_COSTS:
            raise InputError(f"A keyboard cannot offer {offer!r}.", "Choose many or few.")
        if slots not in range(1, MOST_SLOTS + 1):
            raise InputError(f"A keyboard cannot show {slots} suggestions.", f"Give a number from 1 to {MOST_SLOTS}.")
        self.slots, self.offer = slots, offer or keyboard.offer
        self.learning = learning
        """While this is off, `learn` does nothing."""
        self.memory = Memory(keyboard)
        self._keyboard = keyboard
        self._word: Word | None = None
        self._left: Word | None = None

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
        if not self._word or not self._word.follows(before):
            # When a tap is undone, the finger probably missed its neighbour, so the same suggestions must come back.
            undone = self._left if self._left and self._left.follows(before) and self._left.typed == typed else None
            self._left, self._word = self._word, undone or Word(self._keyboard, self.memory, before, self.offer)
        return self._word.suggest(typed, touches[max(0, len(touches) - len(typed)) :], self.slots)

    def seen(self, count: int) -> None:
        """Say that only so many of the last suggestions were in view. The rest do not count as passed over."""
        if self._word:
            self._word.seen(count)

    def learn(self, sentence: str) -> None:
        if self.learning:
            self.memory.learn(sentence)
