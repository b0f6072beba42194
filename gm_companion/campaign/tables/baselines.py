"""What stands in for sealed facts: how each character stood when the last of them had happened.

Times here are milliseconds of play, each on its owner's clock.
These records are the file's own, so that the rules' working values may change.
"""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name, Points, WoundId
from gm_companion.rules.lace.sheet import TieLevel
from gm_companion.rules.lace.wounds import Location, Severity
from gm_companion.rules.refusal import Refusal


class Sealed(Refusal):
    """A command reaches back to sealed facts. It can be tried again once they are reopened.

    `is_still_so` is given the campaign as each sealing is taken back, and saves trying the command after every one.
    """

    reason = "That reaches back to sealed history, which is reopened when you press Enter."

    def __init__(self, is_still_so: Callable[[Any], bool] = lambda _: False) -> None:
        super().__init__(self.reason)
        self.is_still_so = is_still_so


class TimerStart(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    when: int  # On the timeline.
    play: int
    scene: EntryId | None = None  # This and `behind` are as a baseline's.
    behind: int = 0


class Seal(Struct, frozen=True, omit_defaults=True):
    """Everything up to `last`, which happened at `at`, is sealed."""

    at: int
    last: EntryId
    line: int  # The journal line that holds what this sealing took away.
    shift: int = 0  # What the sealed halts and advances came to.
    timers: tuple[TimerStart, ...] = ()


class OldWound(Struct, frozen=True, omit_defaults=True):
    id: WoundId
    when: int  # On the timeline.
    struck: int
    shuts: int
    left: int = 0
    grade: int | None = None
    location: Location = "unknown"
    severity: Severity | None = None
    open: bool = False
    treated: bool = False
    bleeding: bool = False
    severed: bool = False
    shock_until: int | None = None
    until_dawn: bool = False
    ignored_until: int | None = None
    aid_ends: int | None = None
    aid_heals: int = 1
    medic: str | None = None
    aid_breaks: int | None = None
    cause: str = ""


class OldDoom(Struct, frozen=True, omit_defaults=True):
    play: int
    wound: WoundId
    bleed: bool = False


class OldTask(Struct, frozen=True, omit_defaults=True):
    name: str
    ends: int
    patient: str | None = None
    wound: str | None = None
    targets: tuple[str, ...] = ()


class OldEffect(Struct, frozen=True, omit_defaults=True):
    name: str
    source: str
    ends: int
    begins: int | None = None
    breaks: int | None = None
    source_scene: EntryId | None = None


class OldAffliction(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    when: int  # On the timeline.
    name: Name
    begins: int
    ends: int | None = None
    every: Annotated[int, Meta(ge=0)] = 0
    harm: Points = 0
    done: Annotated[int, Meta(ge=0)] = 0
    delay: int = 0


class OldTie(Struct, frozen=True):
    name: Name
    level: TieLevel


class OldBout(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    first: str
    foe: str
    first_blood: bool = False
    spent: int = 0
    desperate: bool = False
    desperate_ends: int | None = None
    over: bool = False
    winner: str | None = None
    breaks: int | None = None
    foe_scene: EntryId | None = None


class Baseline(Struct, frozen=True, omit_defaults=True):
    """The pools are given by what they lack, so that a corrected sheet still tells."""

    id: Name  # The character's.
    hp_lost: int = 0
    fatigue_spent: int = 0
    drive_spent: int = 0
    dead: bool = False
    wounds: tuple[OldWound, ...] = ()
    felled: OldDoom | None = None
    due: OldDoom | None = None
    task: OldTask | None = None
    cooldown_ends: int | None = None
    resting_since: int | None = None
    ties: tuple[OldTie, ...] = ()
    bout: OldBout | None = None
    effects: tuple[OldEffect, ...] = ()
    afflictions: tuple[OldAffliction, ...] = ()
    scene: EntryId | None = None
    behind: int = 0  # How far the halts of their scenes had put their clock behind the game's.


TABLES = (Table("seal", Seal, single=True), Table("baselines", Baseline))
