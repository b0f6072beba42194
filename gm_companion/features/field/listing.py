"""Who is in the Field tab's list, and in what order."""

from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.records import Character
from gm_companion.features.field.casualties import filtered
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.injury import doom

SMALL_CAST = 8  # So few are always listed whole.


class Need(IntEnum):
    """Worst first."""

    DYING = auto()
    RULING = auto()
    FIRST_AID = auto()
    WATCHING = auto()
    NOTHING = auto()
    DEAD = auto()


class Heading(NamedTuple):
    """The row over a scene's people, or over those who are in none."""

    scene: str | None


Row = str | Heading  # A character's id, or a heading.


class Listed(NamedTuple):
    rows: list[Row]
    at_stake: int  # So many of the first rows are dying, or wait for a ruling.
    anyone_dying: bool


class _Standing(NamedTuple):
    """Sorts the worst first."""

    need: Need
    deadline: int
    number: int
    id: str


class Listing:
    """Puts the cast in order, looking again only at those who have changed."""

    def __init__(self) -> None:
        self._standings = Remembered(_standing)

    def rows(self, present: Present, *, everyone: bool = False, find: str = "", also: Collection[str] = ()) -> Listed:
        """Those at stake, whatever is asked for. Then those whom `find` matches; or else everyone; or else those who
        need attention, and `also` these."""
        cast = present.campaign.cast
        standings = self._standings.each(present, cast)
        at_stake = sorted(each for each in standings if each.need <= Need.RULING)
        others = [each for each in standings if each.need > Need.RULING]
        if find:
            found = {character.id for character in filtered(cast, find)}
            others = [each for each in others if each.id in found]
        elif not everyone and len(cast) > SMALL_CAST:
            others = [each for each in others if each.need <= Need.WATCHING or each.id in also]
        rows: list[Row] = [*_ids(at_stake), *_ids(sorted(others))]
        return Listed(rows, len(at_stake), any(each.need == Need.DYING for each in at_stake))


def _ids(standings: Sequence[_Standing]) -> list[str]:
    return [each.id for each in standings]


def _standing(_: Present, character: Character, who: Condition) -> _Standing:
    need, deadline = _need(character, who)
    return _Standing(need, deadline, character.number, character.id)


def _need(character: Character, who: Condition) -> tuple[Need, int]:
    """And by when."""
    if who.dead:
        return Need.DEAD, 0
    if who.due:
        return Need.RULING, who.due.at
    if death := doom(who):
        return Need.DYING, death.at
    if windows := [wound.closes for wound in who.wounds if wound.wants_aid]:
        return Need.FIRST_AID, min(windows)
    if who.status == "down" or character.provisional:
        return Need.WATCHING, 0
    return Need.NOTHING, 0
