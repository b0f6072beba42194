"""A Fudging Blades duel as it is stored, and with its fighters to hand."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_companion.rules.blades.sheet import Sheet
from gm_companion.rules.fields import EntryId, Points
from gm_companion.rules.house import HouseRules
from gm_companion.rules.refusal import Refusal

Stance = Literal["normal", "all-out", "defensive"]
Status = Literal["standing", "prone", "subdued", "out"]
Acrobatics = Literal["off", "evade", "attack"]


class Member(Struct, frozen=True, omit_defaults=True):
    """What is true of a fighter only while the duel lasts."""

    who: str
    joined: EntryId | None = None  # If they came in late.
    prone: bool = False
    subdued: bool = False
    withdrawn: bool = False
    acrobatics: Acrobatics = "off"
    spotted: bool = False  # An improvised weapon, not yet grabbed.
    struck: bool = False  # Since the last roll, so they may still escape it.
    fresh_wound: Points | None = None  # Which of their wounds that strike gave.


class Side(Struct, frozen=True, omit_defaults=True):
    members: Annotated[tuple[Member, ...], Meta(min_length=1)]
    stance: Stance = "normal"


class Beat(Struct, frozen=True, omit_defaults=True):
    """A line of the log. `position` is what the odds need to know of that point, for the chart of the duel."""

    text: str
    position: tuple[int, ...] = ()


class Duel(Struct, frozen=True, omit_defaults=True, tag_field="game", tag="blades"):
    id: EntryId
    sides: tuple[Side, Side]
    rounds: Annotated[int, Meta(ge=0)] = 0
    margin: int = 0  # Of the last roll. This and the bonus are positive for the first side.
    bonus: Annotated[int, Meta(ge=-999_999, le=999_999)] = 0
    acrobatic: bool = False  # The last roll was won with Acrobatics, which deals no damage.
    may_grab: bool = False
    close_quarters: bool = False
    closed: bool = False
    winner: str | None = None  # Kept once it is closed.
    log: tuple[Beat, ...] = ()
    round_lines: tuple[int, ...] = ()  # Which lines of the log are rolls.
    dice: tuple[str, ...] = ()  # Each side's, in the last roll.

    @property
    def fighters(self) -> tuple[tuple[str, ...], ...]:
        """Their ids, by side."""
        return tuple(tuple(member.who for member in side.members) for side in self.sides)

    def member(self, who: str) -> Member:
        return next(member for side in self.sides for member in side.members if member.who == who)

    def at_table(self, sheets: Mapping[str, Any], names: Mapping[str, str], rules: HouseRules) -> "Fight | None":
        """With its fighters' sheets and names. None if a hand edit has given one of them another game."""
        if all(isinstance(sheet, Sheet) for sheet in sheets.values()):
            return Fight(self, sheets, names, rules)
        return None

    def since(self, who: str) -> str:
        """The entry that brought them into it."""
        return self.member(who).joined or self.id

    def holds(self, who: str) -> bool:
        """They are tied up in it."""
        if self.closed or not any(who in side for side in self.fighters):
            return False
        return not self.member(who).withdrawn


def side_ahead(margin: int) -> int:
    """The side that a margin or a bonus, which isn't zero, is in favour of."""
    return 0 if margin > 0 else 1


def status(sheet: Sheet, member: Member | None) -> Status:
    if member and member.subdued:
        return "subdued"
    if sheet.out:
        return "out"
    if member and member.prone:
        return "prone"
    return "standing"


class Fight(NamedTuple):
    """A duel, with its fighters' sheets and names by id. The sides are 0 and 1."""

    duel: Duel
    sheets: Mapping[str, Sheet]
    names: Mapping[str, str]
    rules: HouseRules

    def status(self, who: str) -> Status:
        return status(self.sheets[who], self.duel.member(who))

    def side_of(self, who: str) -> int:
        return 0 if who in self.duel.fighters[0] else 1

    def still_in(self, side: int) -> list[Member]:
        return [member for member in self.duel.sides[side].members if self._fights_on(member)]

    def _fights_on(self, member: Member) -> bool:
        return not (member.withdrawn or member.subdued or self.sheets[member.who].out)

    def standing(self, side: int) -> list[str]:
        """The ids of those who are still in, prone or not."""
        return [member.who for member in self.still_in(side)]

    def just_struck(self, side: int) -> list[str]:
        """The ids of those who have a strike that they may still escape."""
        return [member.who for member in self.duel.sides[side].members if member.struck]

    def side_name(self, side: int) -> str:
        first, *others = self.still_in(side) or self.duel.sides[side].members
        name = self.names[first.who]
        if others:
            return f"{name}'s side"
        return name

    @property
    def over(self) -> bool:
        return self.duel.closed or not (self.still_in(0) and self.still_in(1))

    @property
    def winner(self) -> str | None:
        """The first named on the winning side."""
        if self.duel.closed:
            return self.duel.winner
        left = [side for side in (0, 1) if self.still_in(side)]
        if len(left) == 1:
            return self.duel.fighters[left[0]][0]
        return None

    @property
    def holder(self) -> int | None:
        """The side that has the stored bonus."""
        if not self.duel.bonus:
            return None
        return side_ahead(self.duel.bonus)

    def require_running(self) -> None:
        if self.over:
            raise Refusal("The duel is over.")

    def require_in(self, who: str) -> Member:
        self.require_running()
        member = self.duel.member(who)
        if not self._fights_on(member):
            raise Refusal(f"{self.names[who]} is no longer in the fight.")
        return member

    def with_duel(self, **fields: Any) -> "Fight":
        return self._replace(duel=replace(self.duel, **fields))

    def with_side(self, side: int, **fields: Any) -> "Fight":
        sides = list(self.duel.sides)
        sides[side] = replace(sides[side], **fields)
        return self.with_duel(sides=tuple(sides))

    def with_member(self, who: str, **fields: Any) -> "Fight":
        side = self.side_of(who)
        members = list(self.duel.sides[side].members)
        place = members.index(self.duel.member(who))
        members[place] = replace(members[place], **fields)
        return self.with_side(side, members=tuple(members))

    def with_sheet(self, who: str, sheet: Sheet | None = None, **fields: Any) -> "Fight":
        changed = replace(sheet or self.sheets[who], **fields)
        return self._replace(sheets={**self.sheets, who: changed})


# Every move gives the fight as it then stands, and a line for the log.
Moved = tuple[Fight, str]
