"""How a character stands at one instant of play."""

from collections.abc import Callable, Iterable
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.rules.clock import GAME, Clock
from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.sheet import Sheet, Tie
from gm_companion.rules.lace.wounds import Location, Wound
from gm_companion.rules.refusal import Refusal, require
from gm_companion.rules.text import plain

Status = Literal["standing", "down", "dying", "death-due", "dead"]
STATUS_WORDS: dict[str, str] = {
    "standing": "standing",
    "down": "knocked out",
    "dying": "dying",
    "death-due": "due to die",
    "dead": "dead",
}


def status_words(status: str) -> str:
    """A status of any of the games, as people read it. The tabletop games' are words already."""
    return STATUS_WORDS.get(status, status)


class Doom(NamedTuple):
    """When death falls due, and which wound brings it."""

    at: int
    wound: str
    bleed: bool = False


class Task(Struct, frozen=True):
    """Work under way: an Ability, or first aid on `patient`'s `wound`."""

    name: str
    ends: int
    patient: str | None = None
    wound: str | None = None
    targets: tuple[str, ...] = ()  # Those on whom its lasting effect is waiting to begin.


class Effect(Struct, frozen=True):
    """A lasting effect, on its target. It is there from when the work starts, and goes if that is broken off."""

    name: str
    source: str
    ends: int
    begins: int | None = None  # None: it has begun.
    breaks: int | None = None  # When an affliction will drop its source, if that is before it begins.
    source_scene: str | None = None  # Until it begins, its times keep pace with this scene.


class Affliction(Struct, frozen=True):
    """A poison, curse or spell. It is there from when it is given, and takes hold when it `begins`."""

    id: str
    name: str
    begins: int
    ends: int | None  # None: it lasts until something ends it.
    every: int  # Milliseconds between harms; 0 if it harms only once.
    harm: int
    done: int = 0  # How many of its harms have gone by.
    delay: int = 0  # Milliseconds from when it was given to when it begins.


class Bout(Struct, frozen=True):
    """One fighter's side of a duel. It is kept when over, until their next."""

    id: str
    first: str  # The fighter who was named first.
    foe: str
    first_blood: bool
    spent: int = 0  # Technique.
    desperate: bool = False
    desperate_ends: int | None = None
    over: bool = False
    winner: str | None = None
    breaks: int | None = None  # When an affliction will drop the foe.
    foe_scene: str | None = None  # `breaks` keeps pace with it.


class Condition(Struct, frozen=True, dict=True):
    """What every view asks of it is worked out once, since a veteran has dozens of healed wounds to go through."""

    id: str
    name: str
    sheet: Sheet
    rules: HouseRules
    now: int
    hp: int
    fatigue: int
    drive: int
    wounds: tuple[Wound, ...] = ()
    felled: Doom | None = None  # The blow that last took HP to 0 or less.
    due: Doom | None = None
    dead: bool = False
    task: Task | None = None
    cooldown_ends: int | None = None
    resting_since: int | None = None
    tie_levels: tuple[tuple[str, int], ...] = ()  # Those that differ from the sheet, latest last.
    bout: Bout | None = None
    effects: tuple[Effect, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    later_sheets: tuple[Sheet, ...] = ()  # What `sheet` becomes, at each change that their story has yet to reach.
    clock: Clock = GAME  # Every time here, `now` included, is on this and on no other.

    @property
    def scene(self) -> str | None:
        return self.clock.scene

    @property
    def in_force(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.begins is None]

    @cached_property
    def status(self) -> Status:
        if self.dead:
            return "dead"
        if self.due:
            return "death-due"
        if self.hp <= 0 or any(wound.bleeding for wound in self.wounds):
            return "dying"
        return "down" if any(wound.disables and wound.on_body for wound in self.wounds) else "standing"

    @cached_property
    def wanting_aid(self) -> tuple[Wound, ...]:
        """The wounds that first aid could still do something for, with the window that shuts soonest first."""
        return tuple(sorted((wound for wound in self.wounds if wound.wants_aid), key=attrgetter("closes")))

    @property
    def is_dying_or_due(self) -> bool:
        return self.status in ("dying", "death-due")

    @property
    def needs(self) -> int:
        return max(0, 1 - self.hp)

    @property
    def savable(self) -> bool:
        return not (self.dead or self.due) and len(self.wanting_aid) >= self.needs

    @property
    def disabled(self) -> list[Location]:
        return sorted({wound.blow.location for wound in self.wounds if wound.disables})

    @property
    def half_speed(self) -> bool:
        return any(wound.slows for wound in self.wounds)

    @property
    def fatigue_cap(self) -> int:
        return max(0, min(self.sheet.max_fatigue, self.hp))

    @property
    def duel(self) -> Bout | None:
        """The duel that is being fought now."""
        return self.bout if self.bout and not self.bout.over else None

    @property
    def technique(self) -> int:
        return self.sheet.technique - (self.duel.spent if self.duel else 0)

    def tie_level(self, tie: Tie) -> int:
        return dict(self.tie_levels).get(plain(tie.name), tie.level)

    def wound(self, wound_id: str) -> Wound:
        for wound in self.wounds:
            if wound.id == wound_id:
                return wound
        raise Refusal(f"{self.name} had no such wound at that time.")

    def with_wounds(self, changed: Iterable[Wound]) -> "Condition":
        by_id = {wound.id: wound for wound in changed}
        return replace(self, wounds=tuple(by_id.get(wound.id, wound) for wound in self.wounds))

    def paying(self, pool: Literal["drive", "fatigue"], points: int, overruled: bool) -> "Condition":
        held: int = getattr(self, pool)
        require(held >= points, overruled, f"{self.name} has {held} {pool.title()}, and that costs {points}.")
        return replace(self, **{pool: max(0, held - points)}) if points else self

    def gaining(self, pool: Literal["drive", "fatigue"], points: int) -> "Condition":
        cap = self.sheet.max_drive if pool == "drive" else self.fatigue_cap
        return replace(self, **{pool: max(0, min(cap, getattr(self, pool) + points))})

    def require_standing(self, overruled: bool, to: str) -> None:
        require(self.status == "standing", overruled, f"{self.name} is {STATUS_WORDS[self.status]} and can't {to}.")

    def require_alive(self, overruled: bool) -> None:
        require(not self.dead, overruled, f"{self.name} has been ruled dead.")


# Anyone's condition at the instant of a fact; None for someone who is no longer in the file.
Cast = Callable[[str], Condition | None]


def unhurt(character_id: str, name: str, sheet: Sheet, rules: HouseRules, now: int) -> Condition:
    return Condition(character_id, name, sheet, rules, now, sheet.max_hp, sheet.max_fatigue, sheet.max_drive)
