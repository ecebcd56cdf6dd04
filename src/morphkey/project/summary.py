"""What the last build came to, and the cards that it left for a speaker."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import ValidationError, convert

from morphkey.base.files import StrPath, digest_of, patiently, replace_together
from morphkey.keyboard.varieties import VarietyFigures, most_wanted
from morphkey.project.folder import Project
from morphkey.project.layout import BUILD
from morphkey.project.recipes import project_stamps
from morphkey.project.tables import PILES, Table
from morphkey.recipe import Stamp

SUMMARY = f"{BUILD}/last-build.json"
LEFT_OUT = ("sender", "left-out", "start")
"""The reasons for which a name is not in the keyboard, with those first that a speaker is likeliest to know."""
_ENOUGH_CHECKED = {Table.PARTS: 200, Table.NEW_WORDS: 100}
_WORTHWHILE_POINTS = 0.5


class Card(NamedTuple):
    word: str
    cuts: tuple[int, ...] = ()
    """The keyboard's guess at the word's parts."""
    uses: int = 0
    example: str = ""
    reason: str = ""
    """Why a name or a foreign word is in its pile: "kept", "left-out", "start", "sender", "foreign" or "letter"."""
    words: tuple[str, ...] = ()
    """The words of the texts that an answer on a name keeps or drops."""


class Built(NamedTuple):
    digest: str
    """Of the model's file."""
    stamp: Stamp
    """Of the recipe that it was built from."""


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
    private_words: int = 0
    """How many were left out, as only private text has them."""


class Difference(NamedTuple):
    words: int
    commonest: list[str]


@dataclass(frozen=True)
class Summary:
    keyboards: list[Figures]
    earlier: list[Figures]
    """The same of the build before."""
    added: Difference
    removed: Difference
    warnings: list[str]
    unread: list[str]
    """The files that were left out, as they could not be read."""
    cards: dict[str, list[Card]]
    models: dict[str, Built] = field(default_factory=dict)
    """By script. A build by the first release with projects recorded none."""
    varieties: list[VarietyFigures] = field(default_factory=list)
    """Of the first script's keyboard."""
    is_overruled: bool = False
    """Whether options for this one build took the place of the project's."""

    def save(self, project: Project, made: Mapping[StrPath, bytes]) -> None:
        """Together with the files that it describes, so that it never vouches for another build's."""
        replace_together({**made, project.path(SUMMARY): json.dumps(vars(self)).encode()})

    def outdated_by(self, project: Project) -> list[str]:
        """What has changed since, of "texts", "settings" and "answers", or else "version", "model" or "options"."""
        if not self.models:
            return ["version"]
        if any(digest_of(project.model_path(script)) != built.digest for script, built in self.models.items()):
            return ["model"]
        now = project_stamps(project)
        changed = set() if list(now) == list(self.models) else {"settings"}
        for built, stamp in zip(self.models.values(), now.values(), strict=False):
            changed |= {part for part in Stamp._fields if getattr(built.stamp, part) != getattr(stamp, part)}
        return ["options"] if changed and self.is_overruled else [part for part in Stamp._fields if part in changed]

    def waiting(self, project: Project, pile: Table) -> list[Card]:
        answered = project.decisions.of(pile)
        return [card for card in self.cards.get(pile.stem, ()) if pile.key(card.word) not in answered]

    @property
    def most_wanted(self) -> VarietyFigures | None:
        return most_wanted(self.varieties)

    def advice(self, project: Project) -> list[str]:
        """What would help most next, best first: "unread", "more-text", a pile's name or "share".

        Checking makes suggestions more natural, but saves no keystrokes. So text comes first wherever it saves any.
        """
        figures = self.keyboards[0]
        checked = {pile: len(project.decisions.checked(pile)) for pile in PILES}
        checked[Table.PARTS] = max(checked[Table.PARTS], figures.gold_words)
        wanted = {
            "unread": bool(self.unread),
            "more-text": not self.most_wanted or (self.most_wanted.gain or 0) >= _WORTHWHILE_POINTS,
            **{
                pile.stem: checked[pile] < _ENOUGH_CHECKED[pile] and self.waiting(project, pile)
                for pile in _ENOUGH_CHECKED
            },
            Table.NAMES.stem: any(card.reason not in LEFT_OUT for card in self.waiting(project, Table.NAMES)),
            "share": True,
        }
        return [name for name, is_wanted in wanted.items() if is_wanted]


def last_build(project: Project) -> Summary | None:
    """None also if what it made is gone or cannot be read, since a new build is then all that is needed."""
    try:
        summary = convert(json.loads(patiently(project.path(SUMMARY).read_bytes)), Summary)
        is_whole = summary.keyboards and all(project.model_path(each.script).is_file() for each in summary.keyboards)
    except (OSError, ValueError, ValidationError):
        return None
    return summary if is_whole else None
