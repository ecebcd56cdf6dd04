"""The spelling in which words and forms are compared, and the way back to the gold's own."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from morphkey.segment.labels.examples import Example
from morphkey.text.labels import Morpheme
from morphkey.text.orthography import Orthography


class Spelling(NamedTuple):
    orthography: Orthography
    in_letters: bool
    """Whether syllabic words are spelled in letters first. They are unless the gold's forms are syllabic too."""
    keeps_first_capital: bool
    """Whether the gold's forms keep the capital that opens a sentence."""
    keeps_other_capitals: bool

    @classmethod
    def of(cls, examples: Sequence[Example], orthography: Orthography) -> "Spelling":
        def is_syllabic(text: str) -> bool:
            return orthography.in_letters(normal := orthography.normalise(text)) != normal

        capitals = [each for each in examples if each.word[0].isupper()]
        return cls(
            orthography,
            not _mostly(is_syllabic(each.word) and is_syllabic(each.morphemes[0].form) for each in examples[:1000]),
            _mostly(each.morphemes[0].form[0].isupper() for each in capitals if each.opens),
            not _mostly(each.morphemes[0].form[0].islower() for each in capitals if not each.opens),
        )

    def key(self, written: str) -> str:
        normal = self.orthography.normalise(written)
        return (self.orthography.in_letters(normal) if self.in_letters else normal) or written

    def stored(self, example: Example) -> tuple[Morpheme, ...]:
        """Its morphemes without a capital that only repeats the word's."""
        first, *others = example.morphemes
        if self.keeps_first_capital and example.word[0].isupper():
            return (first._replace(form=self.orthography.lower(first.form[0]) + first.form[1:]), *others)
        return example.morphemes

    def new_form(self, form: str, stretch: str) -> str:
        """A form that the gold lacks, in its way of writing. Capitals inside it follow those of the word's stretch."""
        if stretch[1:] != stretch[1:].lower() and self.keeps_other_capitals:
            pairs = zip(form[1:], stretch[1:].ljust(len(form)), strict=False)
            form = form[0] + "".join(written if written.lower() == letter else letter for letter, written in pairs)
        form = form.replace("'", self.orthography.apostrophe)
        return unicodedata.normalize("NFD", form) if self.orthography.decomposed else form

    def with_capital(self, form: str, is_new: bool, opens: bool) -> str:
        """The first form of a word that has a capital."""
        if (self.keeps_first_capital and opens) or (
            not opens and self.keeps_other_capitals and (is_new or self.keeps_first_capital)
        ):
            return self.orthography.upper(form[0]) + form[1:]
        return form


def _mostly(facts: Iterable[bool]) -> bool:
    return sum(1 if fact else -1 for fact in facts) > 0
