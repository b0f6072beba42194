"""What each side may do now, with its consequence. A move is offered only if the rules themselves accept it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from gm_companion.campaign.records import Person
from gm_companion.features.duels import blades_commands, tactics_commands
from gm_companion.features.duels.dice import Rolls
from gm_companion.games.chances import percent
from gm_companion.language.request import Request
from gm_companion.rules.blades import attacks, escapes, tactics
from gm_companion.rules.blades.dice import chance_of_winning
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.sheet import WOUND_LEVELS
from gm_companion.rules.blades.wounds import damage_words
from gm_companion.rules.refusal import Refusal

# A strike; another use of the stored bonus; a way out for whoever is losing; or what the moment allows, such as rising.
Kind = Literal["strike", "spend", "escape", "other"]

MOST_SHARES_SHOWN = 6
_EFFECT_LABELS: dict[attacks.Effect, str] = {
    "disarm": "Disarm",
    "called": "Called shot",
    "other": "Dexterity effect",
    "force": "Strength effect",
}


class Choice(NamedTuple):
    label: str
    request: Request
    with_dice: Callable[[Rolls], Request] | None = None  # If both sides roll for it: the same, with real dice.
    kind: Kind = "other"
    harms: bool = False  # It is a strike that gets through.


def choices(fight: Fight, people: Mapping[str, Person[Any]], side: int, actor: str, target: str) -> list[Choice]:
    """For one side, with `actor` picked out on it and `target` on the other. Any strike comes first."""
    by_label: dict[str, Choice] = {}
    for attempt in _Moves(fight, people).to_try(side, actor, target):
        with suppress(Refusal):
            choice = attempt()
            by_label.setdefault(choice.label, choice)
    return list(by_label.values())


class _Moves:
    """Each move is tried by the rules, which give its consequence or raise a refusal."""

    def __init__(self, fight: Fight, people: Mapping[str, Person[Any]]) -> None:
        self.fight = fight
        self.people = people

    def to_try(self, side: int, actor: str, target: str) -> Iterator[Callable[[], Choice]]:
        if self.fight.holder == side and not self.fight.over:
            yield from self._attacks(self.fight.standing(1 - side), target)
        elif self.fight.holder is not None:
            yield self._retreat
        struck = self.fight.just_struck(side)
        escaper = struck[0] if struck and actor not in struck else actor
        for how in get_args(escapes.Escape):
            yield partial(self._escape, escaper, how)
        yield partial(self._shrug, escaper)
        yield partial(self._rise, actor)
        yield partial(self._grab, actor)
        yield partial(self._grab, actor, offhand=True)
        yield partial(self._grab, actor, item=tactics.IMPROVISED_WEAPON)

    def _attacks(self, foes: list[str], target: str) -> Iterator[Callable[[], Choice]]:
        if target not in foes:
            target = foes[0]
        others = [foe for foe in foes if foe != target]
        yield partial(self._strike, target, named=bool(others))
        yield partial(self._subdue, target)
        yield partial(self._split, [target, *others])
        for kind in _EFFECT_LABELS:
            yield partial(self._effect, target, kind)
        yield self._press

    def _strike(self, who: str, named: bool) -> Choice:
        harm = attacks.harm_to(self.fight, who, attacks.bonus_damage(self.fight))
        deed = f"Strike {self.fight.names[who]}" if named else "Strike"
        request = blades_commands.strike.request([self.people[who]])
        return Choice(f"{deed}: {damage_words(*harm)}", request, kind="strike", harms=harm[0] > 0)

    def _subdue(self, who: str) -> Choice:
        box = attacks.harm_of_subduing(self.fight, who).box
        result = WOUND_LEVELS[box].name if box else "unhurt"
        return Choice(f"Subdue: {result}", blades_commands.subdue.request(self.people[who]))

    def _split(self, foes: list[str]) -> Choice:
        damage = attacks.bonus_damage(self.fight)
        among = foes[:damage]
        if len(among) < 2:
            raise Refusal("There is nothing to split.")
        request = blades_commands.strike.request([self.people[who] for who in among])
        if len(among) > MOST_SHARES_SHOWN:
            return Choice(f"Split {len(among)} ways", request, kind="spend")
        shares = attacks.even_shares(damage, among).values()
        return Choice(f"Split: {'+'.join(map(str, shares))}", request, kind="spend")

    def _effect(self, who: str, kind: attacks.Effect) -> Choice:
        chance = chance_of_winning(attacks.effect_lead(self.fight, kind, who, on_strength=False))
        request = partial(blades_commands.effect.request, kind, self.people[who])
        return Choice(f"{_EFFECT_LABELS[kind]}: {percent(chance, 0)}", request(), request, kind="spend")

    def _press(self) -> Choice:
        after, _ = attacks.pressed(self.fight, 1)
        return Choice(f"Press 1 m: to {abs(after.duel.bonus):+}", blades_commands.press.request(1), kind="spend")

    def _retreat(self) -> Choice:
        after, _ = attacks.retreated(self.fight, 2)
        return Choice(f"Retreat 2 m: to {abs(after.duel.bonus):+}", blades_commands.retreat.request(2), kind="escape")

    def _escape(self, who: str, how: escapes.Escape) -> Choice:
        escapes.escaped(self.fight, who, how, breaks=False)
        costs = {"weapon": "Lose weapon", "offhand": "Lose off hand", "prone": "Drop prone", "point": "Fudge point"}
        cost = costs[escapes.what_is_lost(self.fight.sheets[who], how)]
        gain = "unhurt" if self.fight.duel.member(who).struck else "no bonus"
        return Choice(f"{cost}: {gain}", blades_commands.escape.request(self.people[who], how), kind="escape")

    def _shrug(self, who: str) -> Choice:
        name = self.fight.names[who]
        sheet = self.fight.sheets[who]
        after, _ = escapes.shrugged(name, sheet, escapes.wound_to_shrug(name, sheet), self.fight.rules)
        request = blades_commands.shrug.request(self.people[who])
        if len(after.wounds) < len(sheet.wounds):
            return Choice("Shrug off a Scratch", request, kind="escape")
        return Choice(f"Shrug to {WOUND_LEVELS[after.wounds[-1]].name}", request, kind="escape")

    def _rise(self, who: str) -> Choice:
        chance = chance_of_winning(escapes.rising_lead(self.fight, who))
        request = partial(blades_commands.rise.request, self.people[who])
        return Choice(f"Rise: {percent(chance, 0)}", request(), with_dice=request)

    def _grab(self, who: str, offhand: bool = False, item: str | None = None) -> Choice:
        after, _ = tactics.grabbed(self.fight, who, offhand, item)
        request = tactics_commands.grab.request(self.people[who], item, offhand)
        if after.duel.member(who).spotted != self.fight.duel.member(who).spotted:
            return Choice("Grab improvised", request)
        if after.sheets[who].offhand != self.fight.sheets[who].offhand:
            return Choice("Grab off hand", request)
        return Choice("Grab weapon", request)
