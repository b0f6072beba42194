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
from gm_companion.rules.stunts.sheet import Sheet, Trait, Wound, scale_of
from gm_companion.rules.stunts.tables import OUTCOMES, Scale
from gm_companion.rules.text import plain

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

    @property
    def fighters(self) -> tuple[tuple[str, ...], ...]:
        return tuple((who,) for who in self.sides)

    def since(self, who: str) -> str:
        return self.id

    def holds(self, who: str) -> bool:
        return not self.closed and who in self.sides


class Conflict(NamedTuple):
    duel: Duel
    sheets: Mapping[str, Sheet]
    names: Mapping[str, str]
    rules: HouseRules

    @property
    def scale(self) -> Scale:
        return scale_of(self.rules)

    def is_out(self, who: str) -> bool:
        return self.sheets[who].out_of(social=self.duel.social)

    def penalty(self, who: str) -> int:
        return self.sheets[who].penalty(self.scale, social=self.duel.social)

    @property
    def over(self) -> bool:
        return self.duel.closed or any(self.is_out(who) for who in self.duel.sides)

    @property
    def winner(self) -> str | None:
        left = [who for who in self.duel.sides if not self.is_out(who)]
        return self.duel.winner if self.duel.closed else left[0] if len(left) == 1 else None

    def foe(self, who: str) -> str:
        return self.duel.sides[who == self.duel.sides[0]]

    def side_name(self, side: int) -> str:
        return self.names[self.duel.sides[side]]

    def require_running(self) -> None:
        if self.over:
            raise Refusal("The conflict is over.")

    def with_duel(self, **fields: Any) -> "Conflict":
        return self._replace(duel=replace(self.duel, **fields))

    def excess(self, stunt: Stunt) -> int:
        """The Trait's level over Average, which is negative for a weakness. One that they lack is Average."""
        owner = self.foe(stunt.who) if stunt.source == "weakness" else stunt.who
        traits = self.duel.terrain if stunt.source == "terrain" else self.sheets[owner].traits
        return next((t.level - self.scale.average for t in traits if plain(t.name) == plain(stunt.trait)), 0)

    @property
    def declared(self) -> list[Stunt]:
        """For the coming roll."""
        return [stunt for stunt in self.duel.stunts if stunt.round > self.duel.rounds]


def modifier(conflict: Conflict, side: int) -> Modifier:
    duel = conflict.duel
    who = duel.sides[side]
    sheet, terms = conflict.sheets[who], []
    for stunt in conflict.declared:
        excess = conflict.excess(stunt)
        if stunt.source != "weakness":
            terms += [Term(stunt.trait, max(0, excess))] * (stunt.who == who)
        elif stunt.who == who:
            terms.append(Term(f"exploiting {stunt.trait}", max(0, -excess)))
        else:  # It backfires, and costs the intended victim nothing.
            terms.append(Term(f"{stunt.trait} (backfire)", max(0, excess)))
    trait = sheet.trait(duel.contested)
    level = Term(duel.contested, trait.level, False) if trait else Term("Average", conflict.scale.average, False)
    gear = Term("gear", 0 if duel.social else sheet.gear)
    return Modifier.of(level, gear, *terms, Term("wounds", conflict.penalty(who)))


def success(conflict: Conflict, margin: int) -> int:
    """Which row of the margin table, which is ours and not the game's, a win by this much reaches."""
    return sum(abs(margin) > ranks * conflict.scale.rank for ranks in conflict.rules.margins)


def wound_of(success_row: int, social: bool, rules: HouseRules) -> Wound:
    out = success_row == len(OUTCOMES) - 1
    return Wound(0 if out else rules.margin_penalties[success_row], out, social)


def outcomes(conflict: Conflict) -> dict[int, float]:
    """The next roll's, from -3 (the second side's Exceptional success) through 0 (a tie) to 3."""
    lead = modifier(conflict, 0).total - modifier(conflict, 1).total
    chances = dict.fromkeys(range(-len(OUTCOMES), len(OUTCOMES) + 1), 0.0)
    for roll, chance in dice.chances(conflict.scale).items():
        margin = lead + roll
        chances[margin and (success(conflict, margin) + 1) * (1 if margin > 0 else -1)] += chance
    return chances


def rolled(conflict: Conflict, roll: dice.Roll) -> tuple[Conflict, str]:
    conflict.require_running()
    duel, scale, most = conflict.duel, conflict.scale, max(dice.chances(conflict.scale))
    if abs(roll.total) > most:
        raise Refusal(f"{scale.dice} gives -{most} to +{most}, not {roll.total:+}.")
    first, second = (modifier(conflict, side).total for side in (0, 1))
    margin = first + roll.total - second
    text = f"Round {duel.rounds + 1}: {conflict.side_name(0)} has {first} and rolls {roll}, against {second}."
    conflict = conflict.with_duel(rounds=duel.rounds + 1, margin=margin)
    if margin == 0:
        return conflict, f"{text} A tie."
    loser, row = duel.sides[margin > 0], success(conflict, margin)
    wound, sheet = wound_of(row, duel.social, conflict.rules), conflict.sheets[loser]
    conflict = conflict._replace(sheets={**conflict.sheets, loser: replace(sheet, wounds=(*sheet.wounds, wound))})
    harm = f"is {wound}" if wound.out else f"takes {-wound.ranks * scale.rank:+} ({wound})"
    return conflict, f"{text} {OUTCOMES[row].name} success by {abs(margin)}: {conflict.names[loser]} {harm}."
