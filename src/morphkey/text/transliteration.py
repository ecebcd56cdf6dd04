"""Writing a word in another script by a table, and carrying its cuts across."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import regex

from morphkey.text.breaks import NARROW_SPACE
from morphkey.text.segmentation import Segmentation

Rows = tuple[tuple[str, str], ...]

_APOSTROPHES = str.maketrans(dict.fromkeys("’ʼ‘", "'") | dict.fromkeys("‐‑", "-"))


def script(letter: str) -> str:
    """Such as LATIN or CANADIAN, or nothing for what is no letter or belongs to every script."""
    name = unicodedata.name(letter, "").partition(" ")[0] if letter.isalpha() else ""
    return "" if name == "MODIFIER" else name


@dataclass(frozen=True)
class Transliteration:
    """One direction of a table. At each place the longest row wins, and of equal rows the first."""

    rows: Rows
    rewrites: Rows = ()
    """Patterns that are replaced before the rows are looked up, for rules that depend on their neighbours."""
    conventions: tuple[tuple[Sequence[str], ...], ...] = ()
    """Groups of ways to write the same thing. The rows use each group's first, and the others match it item by item."""

    def reversed(self) -> "Transliteration":
        return Transliteration(tuple((target, source) for source, target in self.rows if target))

    def following(self, usual: Sequence[str], other: Sequence[str]) -> "Transliteration":
        """The same table in another of its conventions."""
        swap = str.maketrans(dict(zip(usual, other, strict=True)))
        return replace(self, rows=tuple((source, target.translate(swap)) for source, target in self.rows))

    def find_words(self, text: str) -> Iterator[regex.Match[str]]:
        """The words that are not yet in the target script."""
        return (found for found in self._word.finditer(text) if self.applies_to(found[0]))

    def applies_to(self, word: str) -> bool:
        return bool(self._source_character.search(word)) or any(map(self._is_stray, set(word)))

    def convert(self, word: str) -> str | None:
        """None unless the whole word converts."""
        pieces = self._pieces(self._fold(word))
        return None if pieces is None else "".join(target for _, target in pieces)

    def strays(self, word: str) -> list[str]:
        """The letters that keep a word from converting."""
        pieces = self._piece.findall(self._fold(word))
        return [piece for piece in dict.fromkeys(pieces) if self._look_up(piece) is None]

    def carry(self, word: Segmentation) -> Segmentation | None:
        """Convert a word with its cuts. One that falls inside a sign moves to its edge."""
        folded = self._fold(word.word)
        if (pieces := self._pieces(folded)) is None:
            return None
        converted = "".join(target for _, target in pieces)
        return moved_to(respelled(word, folded), converted, self._edges(pieces))

    def carry_back(self, converted: Segmentation, word: str) -> Segmentation:
        """The cuts of a converted word, on the word itself."""
        folded = self._fold(word)
        edges = [(there, here) for here, there in self.edges(folded)]
        return respelled(moved_to(converted, folded, edges), word)

    def edges(self, word: str) -> list[tuple[int, int]]:
        """The offsets in a word that match offsets in its conversion, from its start to its end."""
        return self._edges(self._pieces(word) or [])

    @cached_property
    def writes_syllables(self) -> bool:
        """Whether the target is a syllabary: it has many more letters than the source, and spells with fewer."""
        sources, targets = ("".join(side) for side in zip(*self.rows, strict=True))
        return len(set(targets)) > 1.5 * len(set(sources)) and len(sources) > 1.25 * len(targets)

    @cached_property
    def changes_script(self) -> bool:
        """Otherwise it is between two spellings of one script, and no word shows which of them it is in."""
        return any(self._is_stray(char) for source, _ in self.rows for char in source if char.isalpha())

    @property
    def keeps_capitals(self) -> bool:
        return any(target.upper() != target.lower() for _, target in self.rows)

    def _fold(self, word: str) -> str:
        word = unicodedata.normalize("NFC", word).translate(_APOSTROPHES)
        for pattern, replacement in self._rewrites:
            word = pattern.sub(replacement, word)
        return word

    def _pieces(self, folded: str) -> list[tuple[str, str]] | None:
        pieces, all_capitals = [], folded.isupper() and sum(map(str.isupper, folded)) > 1
        for source in self._piece.findall(folded):
            if (target := self._look_up(source)) is None:
                return None
            pieces.append((source, target.upper() if all_capitals else target))
        return pieces

    def _look_up(self, source: str) -> str | None:
        if (target := self._targets.get(source)) is not None:
            return target
        if (target := self._targets.get(source.lower())) is not None:
            return target.capitalize()
        return None if any(map(self._is_stray, source)) else source

    def _edges(self, pieces: Iterable[tuple[str, str]]) -> list[tuple[int, int]]:
        """The offsets that match in the two spellings: between pieces, and where one begins with a shorter row."""
        edges, here, there = [(0, 0)], 0, 0
        for source, target in pieces:
            for end in range(1, len(source)):
                start = self._targets.get(source[:end].lower(), "")
                if 0 < len(start) < len(target) and target.startswith(start) and source[end:].lower() in self._targets:
                    edges.append((here + end, there + len(start)))
            edges.append((here := here + len(source), there := there + len(target)))
        return edges

    def _is_stray(self, char: str) -> bool:
        """Whether a character would be out of place in the target script."""
        if unicodedata.category(char).startswith("M"):
            return self.writes_syllables
        return script(char) not in ("", self._target_script) and char.lower() not in self._target_letters

    @cached_property
    def _target_letters(self) -> set[str]:
        """Some alphabets borrow a letter or two from another script."""
        return {char for _, target in self.rows for char in target.lower()}

    @cached_property
    def _target_script(self) -> str:
        scripts = Counter(name for _, target in self.rows if (name := script(target[:1] or " ")))
        return max(scripts, key=scripts.__getitem__, default="")

    @cached_property
    def _targets(self) -> dict[str, str]:
        return {unicodedata.normalize("NFC", old).translate(_APOSTROPHES): new for old, new in reversed(self.rows)}

    @cached_property
    def _rewrites(self) -> list[tuple[regex.Pattern[str], str]]:
        return [(regex.compile(pattern, regex.IGNORECASE), replacement) for pattern, replacement in self.rewrites]

    @cached_property
    def _piece(self) -> regex.Pattern[str]:
        return regex.compile(r"\L<sources>|.", regex.IGNORECASE | regex.DOTALL, sources=list(self._targets))

    @cached_property
    def _source_character(self) -> regex.Pattern[str]:
        letters = {char for source in self._targets for char in source if char.isalpha()}
        return regex.compile(f"[{''.join(letters)}]" if letters else ".", regex.IGNORECASE)

    @cached_property
    def _word(self) -> regex.Pattern[str]:
        symbols = {char for source in self._targets for char in source if not char.isalpha()} - {"-", NARROW_SPACE}
        own = regex.escape("".join(symbols).replace("'", "'’"), special_only=False)
        letters = rf"[\p{{L}}\p{{M}}{own}]++"
        return regex.compile(rf"{letters}(?:['’\-‐‑{NARROW_SPACE}]{letters})*+")


def moved_to(word: Segmentation, spelling: str, edges: Sequence[tuple[int, int]]) -> Segmentation:
    """The cuts on another spelling, given the offsets that match. A cut between two of them takes the earlier."""
    exact = dict(edges)
    taken = {exact[cut]: cut for cut in word.cuts if cut in exact}
    for cut in word.cuts:
        if cut not in exact:
            taken.setdefault(max(there for here, there in edges if here < cut), cut)
    return word.moved(spelling, {cut: there for there, cut in taken.items() if 0 < there < len(spelling)})


def respelled(word: Segmentation, spelling: str) -> Segmentation:
    """The cuts on a spelling that differs in a few letters, which are matched by edit distance."""
    if len(spelling) == len(word.word) or not word.cuts:
        return word._replace(word=spelling)
    from rapidfuzz.distance import Levenshtein

    edges = [(0, 0)]
    for block in Levenshtein.opcodes(word.word.lower(), spelling.lower()):
        if block.tag in ("equal", "replace"):
            edges += zip(range(block.src_start, block.src_end), range(block.dest_start, block.dest_end), strict=False)
        edges.append((block.src_end, block.dest_end))
    return moved_to(word, spelling, edges)
