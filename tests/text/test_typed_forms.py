import sys

import pytest

from morphkey.text.typed_forms import typed_forms


@pytest.mark.parametrize(
    ("letter", "typed"),
    [
        *zip("łıǫǘɛɔʉɓӄөʷǃ׳ŋß", [*"lioüeoubкоw!'", "ng", "ss"], strict=True),
        *zip("ᑳᐚᐚᑕ", ["ᑲ", "ᐘ", "ᐊᐧ", "ᐟ"], strict=True),
        *zip("생생과닭교", "새ㅅ고달굥", strict=True),
        *zip("ᔭᐩᕀᐘᒁᖕᖓᖖᙱᙱᖨᖠᕽ", [*"ᕀᕀᐩᐤ", "ᐠᐤ", *"ᓐᓐ", "ᓐᓐ", "ᓐ", "ᓐᓐ", *"ᖮᓪ", "ᐦᐠ"], strict=True),
        ("ሳ", "ስ"),
        ("\u0301", ""),
    ],
)
def test_a_letter_may_be_typed_plainly_or_unfinished(letter, typed):
    assert typed in typed_forms(letter)


def test_a_basic_letter_is_typed_as_itself():
    assert not any(map(typed_forms, "abcdefghijklmnopqrstuvwxyzабвгклмнop"))


def test_every_character_has_a_few_short_forms():
    for code in range(0, sys.maxunicode // 8, 7):
        assert len(typed_forms(chr(code))) < 20
