"""Rapier duels, which are fought for real and recorded as facts."""

from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.games.duels import Duels, Sides, Standing
from gm_companion.games.lace.rapier import DuelView, duel_log, duel_of


class RapierDuels(Duels[DuelView]):
    kind = DuelView
    terms_taken = ("first-blood", "weapons")

    def latest(self, present: Present, who: str) -> DuelView | None:
        return duel_of(present, who)

    def id_of(self, duel: DuelView) -> str:
        return duel.id

    def sides(self, duel: DuelView) -> Sides:
        return tuple((who,) for who in duel.fighters)

    def is_closed(self, duel: DuelView) -> bool:
        return duel.over

    def holds(self, duel: DuelView, who: str) -> bool:
        return not duel.over

    def next_round(self, duel: DuelView) -> None:
        return None

    def terms(self, duel: DuelView) -> str:
        return "to first blood" if duel.first_blood else ""

    def state_words(self, present: Present, duel: DuelView) -> str:
        name_of = present.campaign.name_of
        points = [f"{name_of(who)} {present.condition(who).technique}" for who in duel.fighters]
        return f"Technique: {', '.join(points)}"

    def data(self, present: Present, duel: DuelView) -> dict[str, Any]:
        return {
            "technique": [present.condition(who).technique for who in duel.fighters],
            "first_blood": duel.first_blood,
            "log": duel_log(present, duel),
        }

    def public_standing(self, present: Present, duel: DuelView, who: str) -> Standing:
        fighter = present.condition(who)
        harm = f"{fighter.hp}/{fighter.sheet.max_hp} HP"
        if fighter.sheet.technique and not duel.over:
            harm += f", Technique {fighter.technique}"
        return Standing(fighter.status, harm)
