"""Who is in the Field tab's list, and in what order."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_extra, is_fallen_extra
from gm_companion.campaign.queries.doubts import in_doubt
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.records import Character
from gm_companion.features.clock.scenes.views import halt_words, scene_title
from gm_companion.features.field.casualties import filtered
from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.afflictions import coming_death
from gm_companion.rules.lace.condition import Condition

SMALL_CAST = 8  # So few are always listed whole.


class Need(IntEnum):
    """Worst first."""

    DYING = auto()
    RULING = auto()
    FIRST_AID = auto()
    WATCHING = auto()
    NOTHING = auto()
    DEAD = auto()


_AT_STAKE = {Need.DYING, Need.RULING}
_WANT_ATTENTION = {Need.FIRST_AID, Need.WATCHING}


class Heading(NamedTuple):
    """The row over a scene's people, or over those who are in none."""

    scene: str | None


Row = str | Heading  # A character's id, or a heading.


class Listed(NamedTuple):
    rows: list[Row]
    at_stake: int  # So many of the first rows are dying, or wait for a ruling.
    anyone_dying: bool
    members: Counter[str | None]  # How many are in each scene, listed or not.


class _Standing(NamedTuple):
    """Within a scene it sorts the worst first."""

    need: Need
    deadline: int  # In the play time of their scene.
    number: int
    id: str
    scene: str | None


class Listing:
    """Puts the cast in order, looking again only at those who have changed."""

    def __init__(self) -> None:
        self._standings = Remembered(_standing)

    def rows(self, present: Present, *, everyone: bool = False, find: str = "", also: Collection[str] = ()) -> Listed:
        """Those at stake, whatever is asked for. Then, by scene, those whom `find` matches; or else everyone; or else
        those who need attention or are in doubt, and `also` these."""
        cast = present.campaign.cast
        standings = self._standings.each(present, cast)
        at_stake = [each for each in standings if each.need in _AT_STAKE]
        at_stake.sort(key=partial(_urgency, present))
        others = [each for each in standings if each.need not in _AT_STAKE]
        if find:
            found = {character.id for character in filtered(cast, find)}
            others = [each for each in others if each.id in found]
        elif not everyone and len(cast) > SMALL_CAST:
            wanted = in_doubt(present.campaign).union(also)
            others = [each for each in others if each.need in _WANT_ATTENTION or each.id in wanted]
        rows: list[Row] = [each.id for each in at_stake]
        rows += _by_scene(present, others, every_scene=not find)
        anyone_dying = any(each.need == Need.DYING for each in at_stake)
        return Listed(rows, len(at_stake), anyone_dying, Counter(map(attrgetter("scene"), standings)))


def _urgency(present: Present, standing: _Standing) -> tuple[Need, bool, int, int]:
    """As on the rail, someone whose scene is halted can wait."""
    can_wait = standing.need == Need.DYING and bool(standing.scene and present.halt_of(standing.scene))
    return standing.need, can_wait, present.until(standing.deadline, Clock(standing.scene)), standing.number


def _by_scene(present: Present, standings: Sequence[_Standing], every_scene: bool) -> list[Row]:
    """With no scenes there are no headings."""
    groups: dict[str | None, list[str]] = {scene.id: [] for scene in open_scenes(present)}
    if not groups:
        return [each.id for each in sorted(standings)]
    for each in sorted(standings):
        groups.setdefault(each.scene, []).append(each.id)
    rows: list[Row] = []
    for scene, people in groups.items():
        if people or every_scene:
            rows += [Heading(scene), *people]
    return rows


def _standing(present: Present, character: Character, who: Condition) -> _Standing:
    need, deadline = _need(present, character, who)
    if deadline is None:
        return _Standing(need, 0, character.number, character.id, who.scene)
    return _Standing(need, deadline + who.clock.behind, character.number, character.id, who.scene)


def _need(present: Present, character: Character, who: Condition) -> tuple[Need, int | None]:
    """And by when, on their own clock."""
    if who.dead or is_fallen_extra(present, character):
        return Need.DEAD, None
    if is_extra(present.campaign, character):
        return Need.NOTHING, None
    if who.due:
        return Need.RULING, who.due.at
    if who.status == "dying" and (death := coming_death(who)):
        return Need.DYING, death.at
    if who.wanting_aid:
        return Need.FIRST_AID, who.wanting_aid[0].closes
    if who.status != "standing" or who.afflictions or character.provisional:
        return Need.WATCHING, None
    return Need.NOTHING, None


def heading_cells(present: Present, scene: str | None, members: int) -> tuple[Cell, Cell]:
    """Its name over how it stands, and its button."""
    title = f"{scene_title(present, scene)} ▾"
    people = "1 person" if members == 1 else f"{members} people"
    if scene is None:
        return Cell(title, below=people), Cell()
    if halt := present.halt_of(scene):
        words = halt_words(present, halt)
        return Cell(title, "warning", below=f"■ {words}"), Cell("Go", "accent", button=True)
    state = "■ stopped with the game" if present.halted else "▶ running"
    return Cell(title, below=f"{state} · {people}"), Cell("Halt", button=True)
