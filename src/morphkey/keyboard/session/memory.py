"""What a session has learned from its writer. It is kept apart from the model, and only ever saved on request."""

import json
from collections import Counter
from itertools import accumulate
from pathlib import Path

import numpy as np

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, write_whole
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lm.language_model import CACHE_ORDER, count_into
from morphkey.keyboard.session.caret import sentence_tokens
from morphkey.keyboard.session.casing import pattern_of
from morphkey.keyboard.trie import NODE, ROOT
from morphkey.text.orthography import GAP, PAUSE, STOP

FORMAT_VERSION = 1
MOST_LEARNED = 80_000
"""Symbols, or about 10,000 words. Past this, the older half is cut down to its words that the corpus lacks."""


class Memory:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self.version = 0
        """Changes whenever what is learned does."""
        self.clear()

    def clear(self) -> None:
        """Forget everything."""
        self.alphabet = self._keyboard.alphabet
        self.counts = np.zeros(1, dtype=NODE)
        self.patterns: dict[str, int] = {}
        """Each learned word, in normal spelling, with the capitals that it last had inside a sentence."""
        self._tokens: list[str] = []
        self._size = 0
        self.version += 1

    def learn(self, text: str) -> None:
        tokens = sentence_tokens(text[-MOST_LEARNED:], self._keyboard.orthography)
        if len(tokens) > 1:
            self._add(tokens)
        if self._size > MOST_LEARNED:
            self._replace(self._condensed())

    def words(self) -> dict[str, int]:
        """The learned words in normal spelling, commonest first, with how often each was written."""
        words = (self._keyboard.orthography.normalise(token) for token in self._tokens if _is_word(token))
        return dict(Counter(words).most_common())

    def forget(self, word: str) -> bool:
        """Unlearn one word, however it was spelled, and say whether it had been learned."""
        normalise = self._keyboard.orthography.normalise
        normal = normalise(word.strip())
        if normal not in self.patterns:
            return False
        self._replace([GAP if normalise(token) == normal else token for token in self._tokens])
        return True

    def save(self, path: StrPath) -> None:
        """Write a file that only its owner can read: it holds the writer's recent sentences."""
        saved = {"morphkey learned": FORMAT_VERSION, "tokens": self._tokens}
        write_whole(path, json.dumps(saved, ensure_ascii=False).encode(), private=True)

    def load(self, path: StrPath) -> None:
        """Take the place of what is learned now."""
        try:
            saved = json.loads(Path(path).read_bytes())
            if saved["morphkey learned"] > FORMAT_VERSION:
                raise InputError("These learned words were saved by a newer morphkey.", "Upgrade morphkey.", path)
            tokens = [str.__str__(token) for token in saved["tokens"]]
        except OSError as error:
            raise InputError(f"This cannot be read: {error.strerror}.", "Check the name.", path) from error
        except (ValueError, KeyError, TypeError) as error:
            raise InputError("This is not a file of learned words, or it is damaged.", "Name another.", path) from error
        self._replace(tokens)

    def _replace(self, tokens: list[str]) -> None:
        self.clear()
        starts = [index for index, token in enumerate(tokens) if token == STOP or not index]
        for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
            self._add(tokens[start:end])

    def _add(self, tokens: list[str]) -> None:
        orthography = self._keyboard.orthography
        text = self._keyboard.spell_out(map(orthography.normalise, tokens))
        for before, written, normal in zip([STOP, *tokens], tokens, text.split(" "), strict=False):
            self._tokens.append(GAP if normal == GAP else written)
            if _is_word(normal):
                self.patterns[normal] = (
                    self.patterns.get(normal, 0) if before == STOP else pattern_of(written, orthography)
                )
        self._size += len(text)
        self.version += 1
        self.alphabet = self.alphabet.extended(text)
        needed = self.counts[ROOT]["sibling"] + 1 + CACHE_ORDER * len(text)
        if needed > len(self.counts):
            self.counts = np.concatenate([self.counts, np.zeros(needed // 2 + CACHE_ORDER * len(text), dtype=NODE)])
        count_into(self.counts, np.array(self.alphabet.encode(text), dtype=np.int64))

    def _condensed(self) -> list[str]:
        sizes = accumulate(len(token) + 1 for token in reversed(self._tokens))
        split = len(self._tokens) - sum(size <= MOST_LEARNED // 2 for size in sizes)
        kept, room = [], MOST_LEARNED // 4
        for word in dict.fromkeys(filter(_is_word, reversed(self._tokens[:split]))):
            is_new = not self._keyboard.attests(self._keyboard.orthography.normalise(word) + " ")
            if is_new and (room := room - len(word) - 3) > 0:
                kept += [word, GAP]
        return kept[::-1] + self._tokens[split:]


def _is_word(token: str) -> bool:
    return token not in (GAP, STOP, PAUSE)
