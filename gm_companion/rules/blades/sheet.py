"""A Fudging Blades fighter: their Traits and gear, and the wounds that outlast a duel."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_companion.rules.blades import tables
from gm_companion.rules.fields import Name, Points
from gm_companion.rules.text import squash

Level = Literal["terrible", "poor", "mediocre", "fair", "good", "great", "superb", "legendary"]
WoundLevel = Literal["scratch", "hurt", "very-hurt", "incapacitated", "near-death"]
Armour = Literal["none", "buffcoat", "cuirass", "plate"]
Length = Literal["extra-short", "short", "normal", "long", "extra-long"]
LEVELS: dict[Level, int] = dict(zip(get_args(Level), tables.LADDER.values(), strict=True))
WOUND_LEVELS: dict[WoundLevel, tables.WoundLevel] = dict(zip(get_args(WoundLevel), tables.WOUND_TRACK, strict=True))
_NO_ARMOUR = tables.Armour("", stops=0, skill=0)
ARMOURS: dict[Armour, tables.Armour] = dict(zip(get_args(Armour), (_NO_ARMOUR, *tables.ARMOURS), strict=True))
LENGTHS: tuple[Length, ...] = get_args(Length)
UNARMED = "unarmed"
# What goes back to its default when a sheet is given another weapon.
WITH_A_NEW_WEAPON = {"improvised": False, "dropped": "", "usual_weapon": "", "length": None}

_LENGTH_OF = {squash(weapon): tables.LENGTHS.index(length) for weapon, length in tables.WEAPON_LENGTHS.items()}
_ALSO_CALLED = {
    "knife": "dagger",
    "zweihander": "twohandedsword",
    "twohanded": "twohandedsword",
    "pike": "polearm",
    "polearms": "polearm",
    "halberd": "polearm",
    "spear": "polearm",
}


class Trait(Struct, frozen=True, omit_defaults=True):
    """A skill or an attribute besides those that every sheet has."""

    name: Name
    level: Level
    attribute: bool = False


class Sheet(Struct, frozen=True, omit_defaults=True, tag_field="game", tag="blades"):
    skill: Level = "fair"  # With their own weapon.
    dexterity: Level = "fair"
    strength: Level = "fair"
    endurance: Level = "fair"
    acrobatics: Level = "fair"
    luck: Level = "fair"
    missile: Level | None = None
    brawling: Level = "poor"
    weapon: Name = "rapier"
    length: Length | None = None  # For a weapon that the game's table lacks, which is otherwise of normal length.
    improvised: bool = False
    offhand: str = ""
    offhand_skill: Level | None = None
    offhand_improvised: bool = False
    armour: Armour = "none"
    helmet: bool = False
    trained: bool = False
    fudge_points: Points = 0
    wounds: tuple[WoundLevel, ...] = ()  # Latest last.
    exhaustion: Annotated[int, Meta(ge=0, le=8)] = 0  # Levels of Endurance lost.
    dropped: str = ""  # Their weapon, while it lies on the ground.
    dropped_offhand: str = ""
    usual_weapon: str = ""  # What the sheet was entered with, while play has left something else in hand.
    traits: tuple[Trait, ...] = ()
    gifts: tuple[Name, ...] = ()
    faults: tuple[Name, ...] = ()

    @property
    def armed(self) -> bool:
        return squash(self.weapon) != UNARMED

    @property
    def own_weapon(self) -> str:
        """The one that `skill` is with, whether it is in hand, on the ground or broken."""
        return self.usual_weapon or self.dropped or self.weapon

    @property
    def disarmed(self) -> bool:
        """They have lost their weapon and hold no other. Someone entered as unarmed has none to lose."""
        return not self.armed and squash(self.own_weapon) != UNARMED

    @property
    def fighting_skill(self) -> Level:
        if self.disarmed:
            return self.brawling
        return self.skill

    @property
    def reach(self) -> int:
        """Steps up from extra short."""
        if self.length and self.armed and not self.improvised:
            return LENGTHS.index(self.length)
        name = squash(self.weapon)
        return _LENGTH_OF.get(_ALSO_CALLED.get(name, name), LENGTHS.index("normal"))

    @property
    def boxes(self) -> tuple[int, ...]:
        """Ticked, by level."""
        return tuple(self.wounds.count(level) for level in WOUND_LEVELS)

    @property
    def collapsed(self) -> bool:
        return LEVELS[self.endurance] - self.exhaustion < LEVELS["terrible"]

    @property
    def out(self) -> bool:
        return self.collapsed or any(WOUND_LEVELS[wound].penalty is None for wound in self.wounds)


def rearmed(sheet: Sheet) -> Sheet:
    """With their own weapon back in hand."""
    if not (sheet.usual_weapon or sheet.dropped):
        return sheet
    return replace(sheet, weapon=sheet.own_weapon, improvised=False, dropped="", usual_weapon="")
