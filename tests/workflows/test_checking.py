import pytest
from keyboards import build_from, example_files

from morphkey import InputError, collect_findings
from morphkey.keyboard.alphabet import MOST_LETTERS
from morphkey.workflows.checking import check_letters

LINES = example_files().text.content.splitlines()[:60]


def test_a_build_tells_once_of_each_fault_that_would_spoil_the_keyboard():
    assert build_from(*LINES, LINES[0]).findings == ()
    garbled = [line + " tÃ¡pa" for line in LINES[:7]]
    findings = {finding.kind: finding for finding in build_from(*LINES, *garbled, "ama tаku").findings}
    assert (findings["garbled"].line, findings["garbled"].times) == (61, 7)
    assert findings["look-alike"].changes[0].value == ("а", "a")


def test_letters_past_the_limit_are_never_lost_in_silence():
    words = {chr(0xAC00 + number): 2 for number in range(MOST_LETTERS)}
    with collect_findings() as findings:
        check_letters(words, "a.txt")
        assert not findings
        check_letters(words | {"힣": 1}, "a.txt")
    assert "such as 힣, would cost it 1 of" in findings[0].problem
    with pytest.raises(InputError, match="2,144 different letters"):
        build_from(*(chr(0xAC00 + number) for number in range(MOST_LETTERS + 100)))
