"""A Tarafore conflict: who has stunted with what, each side's modifier, and the roll."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_companion.rules.fields import EntryId, Name
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts import dice
from gm_companion.rules.stunts.sheet import Sheet, Trait, Wound, scale_of, trait_called
from gm_companion.rules.stunts.tables import OUTCOMES, Scale

Source = Literal["own", "item", "terrain", "weakness"]


class Stunt(Struct, frozen=True):
    who: str
    trait: Name
    source: Source
    round: int


class Duel(Struct, frozen=True, omit_defaults=True, tag_field="game", tag="stunts"):
    id: EntryId
    sides: tuple[str, str]
    contested: Name
    social: bool = False
    terrain: tuple[Trait, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    rounds: Annotated[int, Meta(ge=0)] = 0
    margin: int = 0
    closed: bool = False
    winner: str | None = None  # Kept once it is closed.
    log: tuple[str, ...] = ()
    round_lines: tuple[int, ...] = ()  # Which lines of the log are rolls.
    against: str = ""  # The second side's Trait, if that isn't `contested` too.
    dice: tuple[str, ...] = ()  # Of the last roll: only the first side has any.

    def trait_of(self, who: str) -> str:
        """The one that they roll."""
        if self.against and who == self.sides[1]:
            return self.against
        return self.contested

    @property
    def fighters(self) -> tuple[tuple[str, ...], ...]:
        return tuple((who,) for who in self.sides)

    def at_table(self, sheets: Mapping[str, Any], names: Mapping[str, str], rules: HouseRules) -> "Conflict | None":
        """With its fighters' sheets and names. None if a hand edit has given one of them another game."""
        if all(isinstance(sheet, Sheet) for sheet in sheets.values()):
            return Conflict(self, sheets, names, rules)
        return None

    def since(self, who: str) -> str:
        return self.id

    def holds(self, who: str) -> bool:
        return not self.closed and who in self.sides


class Conflict(NamedTuple):
    """A duel, with its two characters' sheets and names by id."""

    duel: Duel
    sheets: Mapping[str, Sheet]
    names: Mapping[str, str]
    rules: HouseRules

    @property
    def scale(self) -> Scale:
        return scale_of(self.rules)

    def status(self, who: str) -> str:
        return "out" if self.sheets[who].out else "standing"

    def is_out(self, who: str) -> bool:
        return self.sheets[who].out_of(social=self.duel.social)

    def penalty(self, who: str) -> int:
        return self.sheets[who].penalty(self.scale, social=self.duel.social)

    @property
    def over(self) -> bool:
        return self.duel.closed or any(self.is_out(who) for who in self.duel.sides)

    @property
    def winner(self) -> str | None:
        if self.duel.closed:
            return self.duel.winner
        left = [who for who in self.duel.sides if not self.is_out(who)]
        if len(left) == 1:
            return left[0]
        return None

    def foe(self, who: str) -> str:
        first, second = self.duel.sides
        return second if who == first else first

    def side_name(self, side: int) -> str:
        return self.names[self.duel.sides[side]]

    def require_running(self) -> None:
        if self.over:
            raise Refusal("The conflict is over.")

    def with_duel(self, **fields: Any) -> "Conflict":
        return self._replace(duel=replace(self.duel, **fields))

    def excess(self, stunt: Stunt) -> int:
        """The Trait's level over Average, which is negative for a weakness. One that they lack is Average."""
        if stunt.source == "terrain":
            traits = self.duel.terrain
        elif stunt.source == "weakness":
            traits = self.sheets[self.foe(stunt.who)].traits
        else:
            traits = self.sheets[stunt.who].traits
        trait = trait_called(traits, stunt.trait)
        if not trait:
            return 0
        return trait.level - self.scale.average

    @property
    def declared(self) -> list[Stunt]:
        """The stunts for the coming roll."""
        return [stunt for stunt in self.duel.stunts if stunt.round > self.duel.rounds]


def modifier(conflict: Conflict, side: int) -> Modifier:
    duel = conflict.duel
    who = duel.sides[side]
    sheet = conflict.sheets[who]
    if trait := sheet.trait(duel.trait_of(who)):
        terms = [Term(duel.trait_of(who), trait.level, signed=False)]
    else:
        terms = [Term("Average", conflict.scale.average, signed=False)]
    if not duel.social:
        terms.append(Term("gear", sheet.gear))
    for stunt in conflict.declared:
        excess = conflict.excess(stunt)
        is_theirs = stunt.who == who
        if is_theirs and stunt.source == "weakness":
            terms.append(Term(f"exploiting {stunt.trait}", max(0, -excess)))
        elif is_theirs:
            terms.append(Term(stunt.trait, max(0, excess)))
        elif stunt.source == "weakness":  # It backfires, and costs the intended victim nothing.
            terms.append(Term(f"{stunt.trait} (backfire)", max(0, excess)))
    return Modifier.of(*terms, Term("wounds", conflict.penalty(who)))


def success(conflict: Conflict, margin: int) -> int:
    """Which row of the margin table, which is ours and not the game's, a win by this much reaches."""
    return sum(abs(margin) > ranks * conflict.scale.rank for ranks in conflict.rules.margins)


def wound_of(success_row: int, social: bool, rules: HouseRules) -> Wound:
    if success_row == len(OUTCOMES) - 1:
        return Wound(out=True, social=social)
    return Wound(rules.margin_penalties[success_row], social=social)


def outcomes(conflict: Conflict) -> dict[int, float]:
    """The next roll's chances, from -3 (the second side's Exceptional success) through 0 (a tie) to 3."""
    lead = modifier(conflict, 0).total - modifier(conflict, 1).total
    chances = dict.fromkeys(range(-len(OUTCOMES), len(OUTCOMES) + 1), 0.0)
    for roll, chance in dice.chances(conflict.scale).items():
        margin = lead + roll
        degree = success(conflict, margin) + 1
        if margin > 0:
            chances[degree] += chance
        elif margin < 0:
            chances[-degree] += chance
        else:
            chances[0] += chance
    return chances


class NextRoll(NamedTuple):
    """The first side's chances."""

    win: float
    tie: float
    lose: float


def next_roll(conflict: Conflict) -> NextRoll:
    """Counted in whole throws, so that what is certain is exactly 1."""
    lead = modifier(conflict, 0).total - modifier(conflict, 1).total
    ways = dice.ways(conflict.scale)
    wins = sum(count for roll, count in ways.items() if lead + roll > 0)
    ties = ways[-lead]
    throws = ways.total()
    return NextRoll(wins / throws, ties / throws, (throws - wins - ties) / throws)


def rolled(conflict: Conflict, roll: dice.Roll) -> tuple[Conflict, str]:
    conflict.require_running()
    duel = conflict.duel
    scale = conflict.scale
    dice.require_possible(scale, roll)
    first = modifier(conflict, 0).total
    second = modifier(conflict, 1).total
    margin = first + roll.total - second
    text = f"Round {duel.rounds + 1}: {conflict.side_name(0)} has {first} and rolls {roll}, against {second}."
    conflict = conflict.with_duel(rounds=duel.rounds + 1, margin=margin, dice=(str(roll),))
    if margin == 0:
        return conflict, f"{text} A tie."
    loser = duel.sides[1] if margin > 0 else duel.sides[0]
    row = success(conflict, margin)
    wound = wound_of(row, duel.social, conflict.rules)
    harm = f"is {wound}" if wound.out else f"takes {-wound.ranks * scale.rank:+} ({wound})"
    result = f"{OUTCOMES[row].name} success by {abs(margin)}: {conflict.names[loser]} {harm}"
    return _wounded(conflict, loser, wound), f"{text} {result}."


def _wounded(conflict: Conflict, who: str, wound: Wound) -> Conflict:
    sheet = conflict.sheets[who]
    sheet = replace(sheet, wounds=(*sheet.wounds, wound))
    return conflict._replace(sheets={**conflict.sheets, who: sheet})


def closed(conflict: Conflict, winner: str | None) -> Conflict:
    """`winner` is the one whom the other yields to, if neither is out."""
    return conflict.with_duel(closed=True, winner=conflict.winner or winner)
