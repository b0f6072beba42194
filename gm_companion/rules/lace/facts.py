"""The things that can happen to a character. These are what a campaign stores; everything else is worked out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_companion.rules.fields import EntryId, Name, Points, SomePoints
from gm_companion.rules.lace.figures import Figures
from gm_companion.rules.lace.sheet import StatName, TieLevel
from gm_companion.rules.lace.wounds import HIGHEST_GRADE, Location
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import LONGEST

Seconds = Annotated[int, Meta(ge=0, le=LONGEST)]
Grade = Annotated[int, Meta(ge=1, le=HIGHEST_GRADE)]
Pool = Literal["drive", "fatigue"]
EVERY_POINT = 999  # As many as any pool holds.


class Timed(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    """`id` is the entry that recorded it (e41, then e41.2), and `at` is milliseconds on the campaign's timeline."""

    id: EntryId
    at: int


class Fact(Timed, frozen=True, kw_only=True):
    who: str
    overruled: bool = False

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.who,)


class Report(Fact, frozen=True, kw_only=True):
    """A wound or a treatment, which more than one call may tell of."""

    via: str = ""  # The referee who reported it.
    repeats: str = ""  # Another report of the same thing, which counts in its place.


def is_repeat(fact: object) -> bool:
    return isinstance(fact, Report) and bool(fact.repeats)


class Hit(Report, frozen=True, kw_only=True):
    grade: Grade | None = None  # None: reported down, with no details.
    location: Location = "unknown"
    after_down: str = ""  # The bare `down` whose details it may yet prove to be. The rules take no notice of it.
    told_after: Annotated[int, Meta(ge=0)] | None = None  # For a detail: how long after the `down` its call placed it.
    told_location: Location | None = None  # Where its own call put it, if a repeat has been more exact.


class Treat(Report, frozen=True, kw_only=True):
    """First aid that starts at `at`. With no `seconds` it is a report of one that was finished then."""

    wound: str
    cauterise: bool = False
    medic: str | None = None
    seconds: Seconds = 0
    heals: SomePoints = 1
    singles_only: bool = False
    pushes: Points = 0

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.who, self.medic) if self.medic else (self.who,)


class Heal(Fact, frozen=True, kw_only=True):
    points: SomePoints
    wound: str | None = None


class Resist(Fact, frozen=True, kw_only=True):
    wound: str


class Dead(Fact, frozen=True, kw_only=True):
    pass


class Spare(Fact, frozen=True, kw_only=True):
    pass


class Depart(Fact, frozen=True, kw_only=True):
    """Removed from the cast."""


class Recover(Fact, frozen=True, kw_only=True):
    """Full recovery, between events. Lost limbs and deaths stay."""

    routine: bool = False  # Given to all at an event's end, so it is no ruling on someone found to have been dying.


class Respawn(Fact, frozen=True, kw_only=True):
    """An NPC comes back fresh, even from death."""


class Improve(Fact, frozen=True, kw_only=True):
    """A stat went up by one. The sheet has the new figure; wounds from before are still graded by the old."""

    stat: StatName


class Interposed(Fact, frozen=True, kw_only=True):
    """Put into the past by the app, straight after the entry `after`. Nobody reported it, or can correct it."""

    after: EntryId


class Revise(Interposed, frozen=True, kw_only=True):
    """The sheet has been changed since, and all that happened until here stands by the figures that it had."""

    had: Figures


class Unlist(Interposed, frozen=True, kw_only=True):
    """Wounds that have healed leave the list here, but for those that it `keeps`."""

    keeps: tuple[EntryId, ...] = ()


class Use(Fact, frozen=True, kw_only=True):
    """What work and Reactions share. If it `lasts`, a countdown starts on each target once it is done."""

    ability: Name
    seconds: Seconds
    targets: tuple[str, ...] = ()
    lasts: Seconds = 0

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.who, *self.targets)


class Work(Use, frozen=True, kw_only=True):
    """An Ability, with the time that it took then, pushes included: later advancement doesn't rewrite it."""

    pushes: Points = 0


class React(Use, frozen=True, kw_only=True):
    pays: Literal["nothing", "fatigue", "technique"] = "nothing"  # If a cooldown is running.


class Afflict(Fact, frozen=True, kw_only=True):
    """A poison, curse or spell. It takes hold `after` so long, and `lasts` from then."""

    name: Name
    after: Seconds = 0
    every: Seconds = 0  # 0: it harms only as it takes hold.
    harm: Points = 0
    lasts: Seconds = 0  # 0: until something ends it.


class Dispel(Fact, frozen=True, kw_only=True):
    """A lasting effect or an affliction on `who` was ended early."""

    effect: Name


class Rest(Fact, frozen=True, kw_only=True):
    pass


class Sleep(Fact, frozen=True, kw_only=True):
    """A night's rest, and what the referee has it give back. The dying get nothing from it."""

    hp: Points = 0
    fatigue: Points = 0
    drive: Points = 0

    @property
    def gains(self) -> str:
        """`1 HP and all their Drive`."""
        pools = {"HP": self.hp, "Fatigue": self.fatigue, "Drive": self.drive}
        some = [f"{points} {pool}" for pool, points in pools.items() if 0 < points < EVERY_POINT]
        if filled := [pool for pool, points in pools.items() if points == EVERY_POINT]:
            some.append(f"all their {listed(filled)}")
        return listed(some) or "nothing"


class Stop(Fact, frozen=True, kw_only=True):
    pass


class Spend(Fact, frozen=True, kw_only=True):
    pool: Pool
    points: SomePoints = 1


class Restore(Fact, frozen=True, kw_only=True):
    pool: Pool
    points: SomePoints = 1


class Set(Fact, frozen=True, kw_only=True):
    pool: Literal["hp", "drive", "fatigue"]
    points: Points


class Burn(Fact, frozen=True, kw_only=True):
    tie: Name
    levels: SomePoints = 1


class Retie(Fact, frozen=True, kw_only=True):
    """A burned Tie's new level."""

    tie: Name
    level: TieLevel


class Move(Fact, frozen=True, kw_only=True):
    """Into a scene, or into none."""

    scene: EntryId | None = None
    walk: Seconds = 0  # For a medic who has only set out. The triage plan counts it; the rules take no notice.


class Duel(Fact, frozen=True, kw_only=True):
    foe: str
    first_blood: bool = False

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.who, self.foe)


class Touch(Fact, frozen=True, kw_only=True):
    """The Technique side of a blow against `who`. The wound or the Dodge is a fact of its own."""

    grade: Grade = 1
    result: Literal["parried", "dodged", "landed"]


class Desperate(Fact, frozen=True, kw_only=True):
    pass


class End(Fact, frozen=True, kw_only=True):
    """`who`'s duel was stopped."""

    won: bool = False


AnyFact = (
    Hit | Treat | Heal | Resist | Dead | Spare | Depart | Recover | Respawn | Improve | Revise | Unlist
    | Work | React | Afflict | Dispel | Rest | Sleep | Stop | Spend | Restore | Set | Burn | Retie
    | Duel | Touch | Desperate | End | Move
)  # fmt: skip
