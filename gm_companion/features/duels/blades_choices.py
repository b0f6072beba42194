"""What each side may do now, with its consequence. A move is offered only if the rules themselves accept it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from gm_companion.games.chances import percent
from gm_companion.rules.blades import attacks, escapes, tactics
from gm_companion.rules.blades.dice import chance_of_winning
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.sheet import WOUND_LEVELS
from gm_companion.rules.blades.wounds import damage_words
from gm_companion.rules.refusal import Refusal

Numbers = Mapping[str, int]


class Choice(NamedTuple):
    label: str
    line: str
    dice: bool = False  # Both sides roll for it.


def choices(fight: Fight, numbers: Numbers, side: int, actor: str, target: str) -> list[Choice]:
    """For one side, with `actor` picked out on it and `target` on the other."""
    tries: list[Callable[[], Choice]] = []
    if fight.holder == side and not fight.over:
        standing = [member.who for member in fight.still_in(1 - side)]
        tries += _attacks(fight, numbers, target if target in standing else standing[0], standing)
    elif fight.holder is not None:
        tries.append(lambda: Choice(f"Retreat 2 m: to {abs(attacks.retreated(fight, 2)[0].duel.bonus):+}", "retreat 2"))
    struck = [member.who for member in fight.duel.sides[side].members if member.struck]
    escaper = struck[0] if struck and actor not in struck else actor
    tries += [partial(_escape, fight, numbers, escaper, how) for how in ("weapon", "offhand", "prone", "point")]
    tries += [partial(move, fight, numbers, who) for move, who in ((_shrug, escaper), (_rise, actor))]
    tries += [partial(_grab, fight, numbers, actor, how) for how in ("", "offhand", "improvised")]
    found: dict[str, Choice] = {}
    for attempt in tries:
        with suppress(Refusal):
            found.setdefault((choice := attempt()).label, choice)
    return list(found.values())


def _strike(fight: Fight, numbers: Numbers, who: str, named: bool) -> Choice:
    consequence = damage_words(*attacks.blow(fight, who, attacks.force(fight)))
    return Choice(f"Strike{f' {fight.names[who]}' * named}: {consequence}", f"strike {numbers[who]}")


def _attacks(fight: Fight, numbers: Numbers, who: str, standing: list[str]) -> Iterator[Callable[[], Choice]]:
    def split() -> Choice:
        among = [who, *(other for other in standing if other != who)][: attacks.force(fight)]
        if len(among) < 2:
            raise Refusal("There is nothing to split.")
        shares = "+".join(map(str, attacks.even_shares(attacks.force(fight), among).values()))
        return Choice(
            f"Split: {shares}" if len(among) < 7 else f"Split {len(among)} ways",
            f"strike {','.join(str(numbers[each]) for each in among)}",
        )

    def subdue() -> Choice:
        level = attacks.subduing(fight, who)[1]
        return Choice(f"Subdue: {WOUND_LEVELS[level].name if level else 'unhurt'}", f"subdue {numbers[who]}")

    def effect(label: str, kind: attacks.Effect) -> Choice:
        chance = chance_of_winning(attacks.effect_lead(fight, kind, who, on_strength=False))
        return Choice(f"{label}: {percent(chance, 0)}", f"effect {kind} {numbers[who]}", dice=True)

    yield partial(_strike, fight, numbers, who, named=len(standing) > 1)
    yield subdue
    yield split
    yield partial(effect, "Disarm", "disarm")
    yield partial(effect, "Called shot", "called")
    yield partial(effect, "Dexterity effect", "other")
    yield partial(effect, "Strength effect", "force")
    yield lambda: Choice(f"Press 1 m: to {abs(attacks.pressed(fight, 1)[0].duel.bonus):+}", "press 1")


def _escape(fight: Fight, numbers: Numbers, who: str, how: escapes.Escape) -> Choice:
    escapes.escaped(fight, who, how, breaks=False)
    sheet = fight.sheets[who]
    lost = "weapon" if escapes.in_hand(sheet, how) == "weapon" else "off hand"
    cost = {"prone": "Drop prone", "point": "Fudge point"}.get(how, f"Lose {lost}")
    gain = "unhurt" if fight.duel.member(who).struck else "no bonus"
    return Choice(f"{cost}: {gain}", f"escape {numbers[who]} {how}")


def _shrug(fight: Fight, numbers: Numbers, who: str) -> Choice:
    sheet = fight.sheets[who]
    after, _ = escapes.shrugged(fight.names[who], sheet, None, fight.rules)
    result = f"to {WOUND_LEVELS[after.wounds[-1]].name}" if len(after.wounds) == len(sheet.wounds) else "off a Scratch"
    return Choice(f"Shrug {result}", f"shrug {numbers[who]}")


def _rise(fight: Fight, numbers: Numbers, who: str) -> Choice:
    return Choice(
        f"Rise: {percent(chance_of_winning(escapes.rising_lead(fight, who)), 0)}", f"rise {numbers[who]}", True
    )


def _grab(fight: Fight, numbers: Numbers, who: str, how: str) -> Choice:
    item = "improvised weapon" if how == "improvised" else None
    grabbed, _ = tactics.grabbed(fight, who, how == "offhand", item)
    before, after = fight.sheets[who], grabbed.sheets[who]
    got = "improvised" if fight.duel.member(who).spotted != grabbed.duel.member(who).spotted else "weapon"
    got = "off hand" if got == "weapon" and after.offhand != before.offhand else got
    return Choice(f"Grab {got}", f"grab {numbers[who]} {item or how}".rstrip())
