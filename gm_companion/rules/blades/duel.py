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


class Member(Struct, frozen=True, omit_defaults=True):
    """What is true of a fighter only while the duel lasts."""

    who: str
    joined: EntryId | None = None  # If they came in late.
    prone: bool = False
    subdued: bool = False
    withdrawn: bool = False
    acrobatics: Literal["off", "evade", "attack"] = "off"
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

    @property
    def fighters(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(member.who for member in side.members) for side in self.sides)

    def member(self, who: str) -> Member:
        return next(member for side in self.sides for member in side.members if member.who == who)

    def since(self, who: str) -> str:
        return self.member(who).joined or self.id

    def holds(self, who: str) -> bool:
        """They are tied up in it."""
        return not self.closed and any(who in side for side in self.fighters) and not self.member(who).withdrawn


def status(sheet: Sheet, member: Member | None) -> Status:
    if member and member.subdued:
        return "subdued"
    return "out" if sheet.out else "prone" if member and member.prone else "standing"


class Fight(NamedTuple):
    duel: Duel
    sheets: Mapping[str, Sheet]
    names: Mapping[str, str]
    rules: HouseRules

    def side_of(self, who: str) -> int:
        return int(who not in self.duel.fighters[0])

    def still_in(self, side: int) -> list[Member]:
        members = self.duel.sides[side].members
        return [each for each in members if not (each.withdrawn or each.subdued or self.sheets[each.who].out)]

    def side_name(self, side: int) -> str:
        first, *others = self.still_in(side) or self.duel.sides[side].members
        return self.names[first.who] + "'s side" * bool(others)

    @property
    def over(self) -> bool:
        return self.duel.closed or not (self.still_in(0) and self.still_in(1))

    @property
    def winner(self) -> str | None:
        """The first named on the winning side."""
        if self.duel.closed:
            return self.duel.winner
        left = [side for side in (0, 1) if self.still_in(side)]
        return self.duel.fighters[left[0]][0] if len(left) == 1 else None

    @property
    def holder(self) -> int | None:
        """The side that has the stored bonus."""
        return None if self.duel.bonus == 0 else int(self.duel.bonus < 0)

    def require_running(self) -> None:
        if self.over:
            raise Refusal("The duel is over.")

    def require_in(self, who: str) -> Member:
        self.require_running()
        if (member := self.duel.member(who)) not in self.still_in(self.side_of(who)):
            raise Refusal(f"{self.names[who]} is no longer in the fight.")
        return member

    def with_duel(self, **fields: Any) -> "Fight":
        return self._replace(duel=replace(self.duel, **fields))

    def with_side(self, side: int, **fields: Any) -> "Fight":
        return self.with_duel(
            sides=tuple(replace(s, **fields) if n == side else s for n, s in enumerate(self.duel.sides))
        )

    def with_member(self, who: str, **fields: Any) -> "Fight":
        side = self.side_of(who)
        members = tuple(replace(m, **fields) if m.who == who else m for m in self.duel.sides[side].members)
        return self.with_side(side, members=members)

    def with_sheet(self, who: str, sheet: Sheet | None = None, **fields: Any) -> "Fight":
        return self._replace(sheets={**self.sheets, who: replace(sheet or self.sheets[who], **fields)})


# Every move gives the fight as it then stands, and a line for the log.
Moved = tuple[Fight, str]
