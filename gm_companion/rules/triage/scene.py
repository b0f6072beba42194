"""What a plan is made from, and what it says. Times are instants of play, in milliseconds."""

from typing import Literal, NamedTuple

from gm_companion.rules.lace.condition import Condition


class Post(NamedTuple):
    """The patient whom a medic last treated or is treating, and when they were or will be done there."""

    medic: str
    patient: str
    until: int


class Scene(NamedTuple):
    """How things stand when a plan is made."""

    now: int
    people: tuple[Condition, ...]  # The dying, and everyone alive who knows first aid.
    walk: int = 0  # From one patient to the next.
    posts: tuple[Post, ...] = ()
    first: str | None = None  # Whoever is to be saved before anyone else.
    npcs: frozenset[str] = frozenset()
    away: frozenset[str] = frozenset()  # They know first aid, but aren't at the event to give it.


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


class Loss(NamedTuple):
    """Someone whom the plan doesn't save."""

    who: str
    # hopeless: not even with every medic to themselves. crowded: they could be saved, but not along with the rest.
    # unsure: the search ran out before it could tell.
    why: Literal["hopeless", "crowded", "unsure"]
    burning: Burning | None = None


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
