"""A fight as a chain of stages from one wound to the next, for working out where it can lead."""

from gm_companion.rules.blades import attacks, rounds, tables
from gm_companion.rules.blades.dice import WIDEST_DIFFERENCE
from gm_companion.rules.blades.duel import Fight, side_ahead
from gm_companion.rules.blades.sheet import WOUND_LEVELS
from gm_companion.rules.blades.wounds import wounded

_SEVERITY = {level: rank for rank, level in enumerate([None, *WOUND_LEVELS])}


def bare(fight: Fight) -> Fight:
    """Without stances, which the odds leave out, or the bonus, which they count apart."""
    for side in (0, 1):
        fight = fight.with_side(side, stance="normal")
    return fight.with_duel(bonus=0, acrobatic=False)


class Stage:
    """A bare fight between two strikes. Its modifiers and strikes are worked out once, however often it is reached."""

    def __init__(self, fight: Fight, known: dict[object, "Stage"]) -> None:
        self.fight = fight
        self.over = fight.over
        self.lead = rounds.lead(fight)
        self._known = known  # Every stage of this fight so far, by its fighters' wounds.
        self._after: dict[int, Stage | None] = {}

    @classmethod
    def of(cls, fight: Fight) -> "Stage":
        return cls(bare(fight), {})

    def struck_with(self, bonus: int) -> "Stage | None":
        """The stage after a strike at whoever it hurts most. None if that bonus can do no harm."""
        if bonus not in self._after:
            self._after[bonus] = self._strike(bonus)
        return self._after[bonus]

    def _strike(self, bonus: int) -> "Stage | None":
        fight = self.fight
        damage = abs(bonus) - tables.STRIKE_COST
        side = side_ahead(bonus)
        if damage < 1 or not rounds.deals_damage(fight, side):
            return None
        boxes = {who: attacks.harm_to(fight, who, damage).box for who in fight.standing(1 - side)}
        target = max(boxes, key=lambda who: _SEVERITY[boxes[who]])
        if not boxes[target]:
            return None
        fight = fight.with_sheet(target, wounded(fight.sheets[target], boxes[target]))
        wounds = tuple(None if sheet.out else sheet.boxes for sheet in fight.sheets.values())
        if wounds not in self._known:
            self._known[wounds] = Stage(fight, self._known)
        return self._known[wounds]

    def is_sure_for(self, side: int, bonus: int) -> bool:
        """One against one: however the dice fall, this side can win from here, with this bonus yet to be used.

        It leaves out a few won positions, such as one where the side is so far ahead that it can take a wound first.
        """
        if self.over:
            return bool(self.fight.still_in(side))
        if after := self.struck_with(bonus):
            return side_ahead(bonus) == side and after.is_sure_for(side, 0)
        if not rounds.deals_damage(self.fight, side):
            return False
        lead = self.lead if side == 0 else -self.lead
        if rounds.deals_damage(self.fight, 1 - side):
            return lead >= WIDEST_DIFFERENCE  # They never lose ground.
        return lead >= 0  # They can't be hurt, and the bonus is sure to come their way in the end.

    def is_sure_after_a_roll(self, side: int, bonus: int) -> bool:
        """The same, if the bonus is kept for one more roll."""
        worst_dice = -WIDEST_DIFFERENCE if side == 0 else WIDEST_DIFFERENCE
        return self.is_sure_for(side, bonus + self.lead + worst_dice)
