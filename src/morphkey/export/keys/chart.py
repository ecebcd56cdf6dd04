"""What a printed chart of the keys shows."""

from typing import NamedTuple

from morphkey.export.keys.computer import TURN, Chord, ComputerKeys
from morphkey.keyboard.keys.layout import Key, Layout, label_of
from morphkey.keyboard.layouts import US_ROWS


class ComputerKey(NamedTuple):
    name: str
    """As printed on a US keyboard."""
    plain: str
    shifted: str
    alt: str
    alt_shifted: str


class Chart(NamedTuple):
    phone: list[list[Key]]
    more: list[str]
    computer: list[list[ComputerKey]]
    shift_space: str
    turn_key: str
    turns: list[list[str]]
    """Runs of letters, in which `turn_key` changes each into the next."""
    example: tuple[str, str] | None
    """A key, and the letter that it writes with the right Alt key."""


def chart_of(layout: Layout, computer: ComputerKeys) -> Chart:
    def shown(letter: str) -> str:
        return label_of(layout.written(letter))

    def on(chord: Chord) -> str:
        return label_of(text) if (text := computer.writes.get(chord)) else ""

    def computer_key(key: str) -> ComputerKey:
        plain, shifted, alt, alt_shifted = (
            on(Chord(key, alt, shift)) for alt in (False, True) for shift in (False, True)
        )
        # Capitals go without saying.
        return ComputerKey(key.upper(), plain, _unless_capital(shifted, plain), alt, _unless_capital(alt_shifted, alt))

    with_alt = {text: chord.key for chord, text in computer.writes.items() if chord.alt and not chord.shift}
    letters = (text for text in map(layout.written, layout.letters.ranked) if text in with_alt)
    return Chart(
        phone=[[Key(shown(key.letter), tuple(map(shown, key.held))) for key in row] for row in layout.rows],
        more=list(map(shown, [*layout.more, *layout.foreign])),
        computer=[list(map(computer_key, row)) for row in US_ROWS],
        shift_space=on(Chord(" ", shift=True)),
        turn_key=TURN.key,
        turns=[_run(first, computer.turns) for first in computer.turns if first not in computer.turns.values()],
        example=next(((with_alt[text].upper(), label_of(text)) for text in letters), None),
    )


def _unless_capital(shifted: str, plain: str) -> str:
    return "" if shifted == plain.capitalize() else shifted


def _run(first: str, turns: dict[str, str]) -> list[str]:
    run = [first]
    while run[-1] in turns:
        run.append(turns[run[-1]])
    return list(map(label_of, run))
