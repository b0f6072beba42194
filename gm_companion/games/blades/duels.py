"""Fudging Blades duels."""

from collections.abc import Callable, Container, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Fighter
from gm_companion.games.blades.words import odds_data, odds_words
from gm_companion.games.duels import Challenge, Result, Standing, TabletopDuels
from gm_companion.games.house_marks import house_mark
from gm_companion.rules.blades import tactics
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Beat, Duel, Fight, Member, Moved, Side, status
from gm_companion.rules.blades.escapes import after_losing_wound
from gm_companion.rules.blades.odds import odds, packed
from gm_companion.rules.blades.rounds import modifier, rolled
from gm_companion.rules.blades.sheet import WOUND_LEVELS, Sheet
from gm_companion.rules.blades.tables import STRIKE_COST
from gm_companion.rules.house import HouseRules


class BladesDuels(TabletopDuels[Fight]):
    kind = Fight
    record = Duel
    dice = "fudge"
    in_groups = True
    odds_take_long = True

    def data(self, present: Present, duel: Fight) -> dict[str, Any]:
        record = duel.duel
        modifiers = [modifier(duel, side) for side in (0, 1)]
        return {
            "round": record.rounds,
            "modifiers": [each.total for each in modifiers],
            "itemised": [str(each) for each in modifiers],
            "margin": record.margin,
            "bonus": record.bonus,
            "stances": [side.stance for side in record.sides],
            "close_quarters": record.close_quarters,
            "log": self.log(record),
        }

    def public_standing(self, present: Present, duel: Fight, who: str) -> Standing:
        sheet = duel.sheets[who]
        member = duel.duel.member(who)
        state = "withdrawn" if member.withdrawn else status(sheet, member)
        return Standing(state, _worst_first(sheet))

    def public_result(self, duel: Fight, in_sight: Container[str]) -> Result:
        """A side that fought on with nobody seen standing would give the hidden away."""
        if duel.duel.closed:
            return super().public_result(duel, in_sight)
        standing = [side for side in (0, 1) if any(member.who in in_sight for member in duel.still_in(side))]
        if len(standing) == 1:
            return Result(True, standing[0])
        return Result(not standing, None)

    def lead(self, duel: Fight) -> int:
        return duel.duel.bonus

    def lead_words(self, lead: int) -> str:
        return f"Bonus +{lead}"

    def modifier_words(self, table: Fight, side: int) -> str:
        return str(modifier(table, side))

    def begun(self, duel_id: str, challenge: Challenge) -> tuple[Duel, list[str]]:
        remarks = [
            f"{person.name} is still without their {person.sheet.own_weapon}, and so is Brawling."
            for person in (*challenge.first, *challenge.second)
            if person.sheet.disarmed
        ]
        return Duel(duel_id, (_side(challenge.first), _side(challenge.second))), remarks

    def rolled(self, table: Fight, typed: Sequence[Dice | None] | None, chance: Callable[[], Random]) -> Moved:
        first, second = (dice or Dice.rolled(chance()) for dice in typed or (None, None))
        table = table.with_duel(round_lines=(*table.duel.round_lines, len(table.duel.log)))
        return rolled(table, (first, second))

    def logged(self, table: Fight, text: str) -> Duel:
        return replace(table.duel, log=(*table.duel.log, Beat(text, packed(table))))

    def log(self, record: Duel) -> list[str]:
        return [beat.text for beat in record.log]

    def closed(self, table: Fight, winner: str | None) -> Fight:
        return tactics.closed(table, winner)

    def withdrawal(self, table: Fight, who: str) -> Moved | None:
        return None if table.over else tactics.withdrawn(table, who)

    def after_healing(self, table: Fight, who: str, wound: int | None) -> Fight:
        if wound is not None:
            return after_losing_wound(table, who, wound)
        table = table.with_member(who, subdued=False)
        for index in reversed(range(len(table.sheets[who].wounds))):
            table = after_losing_wound(table, who, index)
        return table

    def odds(self, table: Fight) -> tuple[str, dict[str, Any]]:
        found = odds(table)
        return odds_words(table, found), odds_data(found)

    def rule_of_round(self, record: Duel, rules: HouseRules) -> str:
        if record.margin:
            return f"The margin becomes the winner's stored bonus, and it takes {STRIKE_COST + 1} to strike."
        return f"A tie {rules.tie} the stored bonus{house_mark(rules, 'tie')}."


def _side(fighters: Sequence[Fighter]) -> Side:
    return Side(tuple(Member(each.id) for each in fighters))


def _worst_first(sheet: Sheet) -> str:
    """`Hurt, Scratch ×2`."""
    parts = []
    for key, level in reversed(WOUND_LEVELS.items()):
        count = sheet.wounds.count(key)
        if count == 1:
            parts.append(level.name)
        elif count:
            parts.append(f"{level.name} ×{count}")
    return ", ".join(parts) or "unhurt"
