"""What a session has learned from its writer. It is kept apart from the model, and only ever saved on request."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import accumulate

import numpy as np

from morphkey.base.files import StrPath
from morphkey.keyboard.decode.channel import Channel
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lexicon import find_neighbour
from morphkey.keyboard.session.caret import sentence_tokens
from morphkey.keyboard.session.casing import pattern_of
from morphkey.keyboard.session.learned_file import LearnedFile
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, add_strings, follow_all, with_room
from morphkey.text.orthography import GAP, PAUSE, STOP

MOST_LEARNED = 80_000
"""Symbols, or about 10,000 words. Past this, the older half is cut down to its words that the corpus lacks."""
ADAPTED_SYMBOLS, ADAPTED_TOKENS = 1000, 1000
"""To stay quick, the cache's weight follows only so much of one sentence, and of a text that is loaded."""


class Memory:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self.version = 0
        """Changes whenever what is learned does."""
        self._file: LearnedFile | None = None
        self._unsaved: list[Callable[[], None]] = []
        """The changes since the file was last read, to be made again on top of another process's."""
        self._clear()

    def clear(self) -> None:
        """Forget everything."""
        self._change(self._clear)

    def _clear(self) -> None:
        self.channel = self._keyboard.channel
        """Its alphabet has the writer's own letters too."""
        self.language_model = self._keyboard.language_model._replace(learned=np.zeros(1, dtype=NODE))
        self.lexicon = np.zeros(1, dtype=NODE)
        self.patterns: dict[str, int] = {}
        """Each learned word, in normal spelling, with the capitals that it last had inside a sentence."""
        self.names: set[str] = set()
        """Those that had any."""
        self._tokens: list[str] = []
        self._size = 0
        self.version += 1

    def learn(self, text: str) -> None:
        tokens = sentence_tokens(text[-MOST_LEARNED:], self._keyboard.orthography)
        if len(tokens) > 1:
            self._change(partial(self._learn, tokens))

    def words(self) -> dict[str, int]:
        """The learned words in normal spelling, commonest first, with how often each was written."""
        words = (self._keyboard.orthography.normalise(token) for token in self._tokens if is_word(token))
        return dict(Counter(words).most_common())

    def knows(self, prefix: str) -> bool:
        """Whether a word of the corpus or of the writer, with its closing space, begins with this normal text."""
        is_learned = (
            self.patterns and follow_all(self.lexicon, self.channel.alphabet.encode_array(prefix), ROOT) != OUTSIDE
        )
        return bool(is_learned) or self._keyboard.attests(prefix)

    def forget(self, word: str) -> bool:
        """Unlearn one word, however it was spelled, and say whether it had been learned."""
        normal = self._keyboard.orthography.normalise(word.strip())
        was_learned = normal in self.patterns
        self._change(partial(self._forget, normal))
        return was_learned

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a file that only its owner can read. Saving where it last saved or loaded is the same as `sync`."""
        file = LearnedFile(path)
        if self._file and self._file.place == file.place and file.place.exists() and not overwrite:
            self.sync(path)
        else:
            with file.locked():
                file.write(self._tokens, overwrite)
            self._file, self._unsaved = file, []

    def load(self, path: StrPath) -> None:
        """Take the place of what is learned now."""
        self._replace((file := LearnedFile(path)).read())
        self._file, self._unsaved = file, []

    def sync(self, path: StrPath) -> None:
        """Take in what other processes have learned or forgotten in this file, and add this one's changes to it."""
        file = LearnedFile(path)
        if not self._file or self._file.place != file.place:
            self._file, self._unsaved = file, [partial(self._learn, list(self._tokens))] if self._tokens else []
        file = self._file
        if not self._unsaved and not file.has_changed():
            return
        with file.locked():
            known = file.tokens
            if file.read(missing_ok=True) != known:
                self._replace(file.tokens)
                for change in self._unsaved:
                    change()
            if self._unsaved and self._tokens != file.tokens:
                file.write(self._tokens, overwrite=True)
            self._unsaved = []

    def _change(self, change: Callable[[], None]) -> None:
        change()
        if self._file:
            self._unsaved.append(change)

    def _learn(self, tokens: list[str]) -> None:
        self._add(tokens)
        if self._size > MOST_LEARNED:
            self._replace(self._condensed())

    def _forget(self, normal: str) -> None:
        if normal in self.patterns:
            normalise = self._keyboard.orthography.normalise
            self._replace([GAP if normalise(token) == normal else token for token in self._tokens])

    def _replace(self, tokens: list[str]) -> None:
        known = len(self._tokens)
        # Most often another process has only added sentences, and the counts so far still hold.
        if tokens[:known] != self._tokens or tokens[known : known + 1] not in ([], [STOP]):
            self._clear()
            known = 0
        starts = [index for index in range(known, len(tokens)) if tokens[index] == STOP or not index]
        for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
            self._add(tokens[start:end], adapts=len(tokens) - end < ADAPTED_TOKENS)

    def _add(self, tokens: list[str], adapts: bool = True) -> None:
        keyboard, corrections = self._keyboard, []
        normals = keyboard.spell_out(map(keyboard.orthography.normalise, tokens)).split(" ")
        for before, written, normal in zip([STOP, *tokens], tokens, normals, strict=False):
            self._tokens.append(GAP if normal == GAP else written)
            self._size += len(normal) + 1
            corrections.append(self._correction(normal))
            if is_word(normal):
                pattern = self.patterns.get(normal, 0) if before == STOP else pattern_of(written, keyboard.orthography)
                self.patterns[normal] = pattern
                if pattern:
                    self.names.add(normal)
                else:
                    self.names.discard(normal)
        self.version += 1
        # A likely typo is replaced by its correction, and added at the end without context, so it cannot outrank that.
        pairs = list(zip(normals, corrections, strict=False))
        text = "".join(f"{correction or word} " for word, correction in pairs)
        text += "".join(f"{GAP} {word} " for word, correction in pairs if correction)
        if (alphabet := self.channel.alphabet.extended(text)) is not self.channel.alphabet:
            self.channel = Channel(alphabet, keyboard.stand_ins, keyboard.channel.keys)
        symbols = alphabet.encode_array(text)
        if adapts:
            self.language_model = self.language_model.adapted_to(symbols[:ADAPTED_SYMBOLS], len(alphabet))
        self.language_model = self.language_model.having_learned(symbols)
        words = "".join(word + " " + GAP for word, correction in pairs if is_word(word) and not correction)
        self.lexicon = with_room(self.lexicon, len(words))
        add_strings(self.lexicon, alphabet.encode_array(words), alphabet.encode(GAP)[0])

    def _correction(self, normal: str) -> str:
        """The corpus's word that a word may be a slip for, if this is its first use and the corpus lacks it."""
        keyboard = self._keyboard
        if not is_word(normal) or normal in self.patterns or keyboard.attests(normal + " "):
            return ""
        word = keyboard.alphabet.encode_array(normal + " ")
        length = find_neighbour(keyboard.lexicon, word, neighbour := np.empty(len(word) + 1, dtype=np.int64))
        return keyboard.alphabet.decode(neighbour[:length].tolist()).rstrip(" ")

    def _condensed(self) -> list[str]:
        sizes = accumulate(len(token) + 1 for token in reversed(self._tokens))
        split = len(self._tokens) - sum(size <= MOST_LEARNED // 2 for size in sizes)
        kept, room = [], MOST_LEARNED // 4
        for word in dict.fromkeys(filter(is_word, reversed(self._tokens[:split]))):
            is_new = not self._keyboard.attests(self._keyboard.orthography.normalise(word) + " ")
            if is_new and (room := room - len(word) - 3) > 0:
                kept += [word, GAP]
        return kept[::-1] + self._tokens[split:]


def is_word(token: str) -> bool:
    return token not in (GAP, STOP, PAUSE)
