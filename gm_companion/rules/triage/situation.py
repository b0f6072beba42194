"""What a plan is made from, and what it says. Times are instants of play, in milliseconds."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from gm_companion.rules.lace.condition import Condition

Obstacle = Literal["away", "side", "walk", "affliction"]


class Post(NamedTuple):
    """The patient whom a medic last treated or is treating, and when they were or will be done there."""

    medic: str
    patient: str
    until: int


class Situation(NamedTuple):
    """How things stand when a plan is made."""

    now: int
    people: tuple[Condition, ...]  # The dying, the afflicted, and everyone alive who knows first aid.
    walk: int = 0  # The usual one, from one patient to the next.
    posts: tuple[Post, ...] = ()
    first: str | None = None  # Whoever is to be saved before anyone else.
    npcs: frozenset[str] = frozenset()
    away: frozenset[str] = frozenset()  # They know first aid, but aren't to be sent.
    sides: Mapping[str, str] = {}  # Of those who have one.
    scenes: Mapping[str, str] = {}  # Of those who are in one.
    walks: Mapping[frozenset[str | None], int] = {}  # Between two scenes, where that isn't the usual one.
    arrivals: Mapping[str, int] = {}  # When medics who are still on their way to their scene will be there.

    def may_treat(self, medic: str, patient: str) -> bool:
        """A medic with a side treats only that side, and those with none."""
        if medic not in self.sides or patient not in self.sides:
            return True
        return self.sides[medic] == self.sides[patient]

    def walk_between(self, here: str | None, there: str | None) -> int:
        """From a patient in one scene to another patient, in that scene or another."""
        return self.walks.get(frozenset((here, there)), self.walk)

    def journey(self, medic: str, patient: str) -> int:
        """From the medic's scene to the patient's, if that is another."""
        here = self.scenes.get(medic)
        there = self.scenes.get(patient)
        if here == there:
            return 0
        return self.walk_between(here, there)


class Step(NamedTuple):
    """One medic treats one wound."""

    medic: str
    patient: str
    wound: str
    ability: str
    pushes: int
    start: int
    ends: int
    due: int  # When it must be finished.
    latest: int  # Started any later, it or something after it would come too late.
    waits: bool = False  # Its medic has first to be got back on their feet.


class Burning(NamedTuple):
    """Ties that would save someone, each burned from level 3 to 2."""

    ties: tuple[str, ...]
    aid: Literal["none", "spare", "contested"]  # The first aid needed as well: none, or whether the plan has room.
    after: bool = False  # Not until that aid is done: burned now, it would heal the very wound that is to be bound.


class Hindrance(NamedTuple):
    """Something but for which a patient could be saved."""

    kind: Obstacle
    who: str | None  # The medic, or whoever is afflicted. None: it is the walks between patients, added up.


class Loss(NamedTuple):
    """Someone whom the plan doesn't save."""

    who: str
    # hopeless: not even with every medic to themselves. crowded: they could be saved, but not along with the rest.
    # unsure: the search ran out before it could tell.
    why: Literal["hopeless", "crowded", "unsure"]
    burning: Burning | None = None
    hindrances: tuple[Hindrance, ...] = ()


class Help(NamedTuple):
    """Something that is a medic's own to choose, and would save more."""

    medic: str
    how: Literal["resist", "stop", "burn"]
    saves: tuple[str, ...]
    wounds: tuple[str, ...] = ()  # To resist, for 1 Drive each.
    tie: str = ""  # To burn to level 0, for 1 Drive.
    instead_of: tuple[str, ...] = ()  # NPCs who would be lost, for players' characters who would be saved.


class Cost(NamedTuple):
    """What putting someone first changes."""

    lost: tuple[str, ...]
    gained: tuple[str, ...]
    drive: int


class Plan(NamedTuple):
    now: int
    steps: tuple[Step, ...] = ()
    saved: tuple[str, ...] = ()
    losses: tuple[Loss, ...] = ()
    exact: bool = True  # It is proved the best.
    helps: tuple[Help, ...] = ()
    first: str | None = None
    cost: Cost | None = None
    unswayed: tuple[Step, ...] = ()  # With someone put first: the steps as they would otherwise be.

    @property
    def drive(self) -> int:
        return sum(step.pushes for step in self.steps)

    @property
    def in_hand(self) -> tuple[str, ...]:
        """Those who are saved by the first aid under way, and need no step."""
        waiting = {step.patient for step in self.steps}
        return tuple(who for who in self.saved if who not in waiting)
