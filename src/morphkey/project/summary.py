"""What the last build came to, and the cards that it left for a speaker."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from morphkey.base.files import StrPath, patiently, replace_together
from morphkey.project.decisions import PILES, Table
from morphkey.project.folder import BUILD, Project
from morphkey.project.stamps import stamps

_PATH = f"{BUILD}/last-build.json"
_ENOUGH_CHECKED = {Table.PARTS: 200, Table.NEW_WORDS: 100}
_MANY_UNSEEN_PERCENT = 15


class Card(NamedTuple):
    word: str
    cuts: tuple[int, ...] = ()
    """The keyboard's guess at the word's parts."""
    uses: int = 0
    example: str = ""
    reason: str = ""
    """Why a name or a foreign word is in its pile: "kept", "left-out", "foreign" or "letter"."""


class Figures(NamedTuple):
    """Of one script's keyboard. The percentages are None if the text was too small to hold any out."""

    script: str
    words: int
    distinct: int
    gold_words: int
    names_kept: int
    names_left_out: int
    saved: float | None = None
    low: float | None = None
    high: float | None = None
    word_list: float | None = None
    unseen: float | None = None


class Difference(NamedTuple):
    words: int
    commonest: list[str]


@dataclass(frozen=True)
class Summary:
    stamps: dict[str, str]
    """The project's, as the build began."""
    keyboards: list[Figures]
    earlier: list[Figures]
    """The same of the build before."""
    added: Difference
    removed: Difference
    warnings: list[str]
    unread: list[str]
    """The files that were left out, as they could not be read."""
    cards: dict[str, list[Card]]

    def save(self, project: Project, made: Mapping[StrPath, bytes]) -> None:
        """Together with the files that it describes, so that it never vouches for another build's."""
        replace_together({**made, project.path(_PATH): json.dumps(vars(self)).encode()})

    def outdated_by(self, project: Project) -> list[str]:
        """Which of "texts", "settings" and "answers" have changed since."""
        return [name for name, stamp in stamps(project).items() if self.stamps.get(name) != stamp]

    def waiting(self, project: Project, pile: Table) -> list[Card]:
        answers = project.answers(pile)
        return [card for card in self.cards.get(pile.stem, ()) if card.word not in answers]

    def advice(self, project: Project) -> list[str]:
        """What would help most next, best first: "unread", a pile's name, "more-text" or "share"."""
        figures = self.keyboards[0]
        checked = {pile: len(project.checked(pile)) for pile in PILES}
        checked[Table.PARTS] = max(checked[Table.PARTS], figures.gold_words)
        wanted = {
            "unread": bool(self.unread),
            **{
                pile.stem: checked[pile] < _ENOUGH_CHECKED[pile] and self.waiting(project, pile)
                for pile in _ENOUGH_CHECKED
            },
            Table.NAMES.stem: any(card.reason != "left-out" for card in self.waiting(project, Table.NAMES)),
            "more-text": figures.unseen is None or figures.unseen > _MANY_UNSEEN_PERCENT,
            "share": True,
        }
        return [name for name, is_wanted in wanted.items() if is_wanted]


def last_build(project: Project) -> Summary | None:
    """None also if what it made is gone or cannot be read, since a new build is then all that is needed."""
    try:
        saved = json.loads(patiently(project.path(_PATH).read_bytes))
        typed = {
            **{name: [Figures(*each) for each in saved[name]] for name in ("keyboards", "earlier")},
            **{name: Difference(*saved[name]) for name in ("added", "removed")},
            "cards": {pile: [Card(*each) for each in cards] for pile, cards in saved["cards"].items()},
        }
        summary = Summary(**saved | typed)
        is_whole = summary.keyboards and all(project.model_path(each.script).is_file() for each in summary.keyboards)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None
    return summary if is_whole else None
