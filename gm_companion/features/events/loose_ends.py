"""What an event leaves to be settled. The walk-through and `event end` both work from these lists."""

from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.schedule import events, visits
from gm_companion.campaign.queries.tabletop_duels import tables
from gm_companion.campaign.records import Anyone, Character, Timer, order, plays
from gm_companion.campaign.tables.events import Event
from gm_companion.features.clock.timers import timers_in_order
from gm_companion.features.duels.overview import AnyDuel, duel_title
from gm_companion.games.lace.rapier import running_duels
from gm_companion.games.registry import game_of
from gm_companion.rules.lace.facts import Dead, Retie
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import plain


class BurnedTie(NamedTuple):
    who: str
    name: str
    antipathy: bool
    was: int
    level: int


class Lasting(NamedTuple):
    """A spell or the like that is still in force on someone."""

    who: str
    name: str
    ends: int


def unruled(present: Present) -> list[Character]:
    """The dying, and those due to die. The app kills nobody, and spares nobody either."""
    return [who for who in present.campaign.cast if present.condition(who.id).status in ("dying", "death-due")]


def running_timers(present: Present) -> list[Timer]:
    return [timer for timer in timers_in_order(present) if present.left(present.timer_ends(timer), timer.real)]


def lasting_effects(present: Present) -> list[Lasting]:
    living = (now for who in present.campaign.cast if not (now := present.condition(who.id)).dead)
    return [Lasting(who.id, effect.name, effect.ends) for who in living for effect in who.in_force]


def effect_title(present: Present, effect: Lasting) -> str:
    return f"{effect.name} on {present.campaign.name_of(effect.who)}"


def open_duels(present: Present) -> list[AnyDuel]:
    return [*running_duels(present), *(table for table in tables(present.campaign) if not table.duel.closed)]


def burned_ties(present: Present, event: Event) -> list[BurnedTie]:
    """Those of the living that are lower than the event found them, or than the referee has put them since."""
    campaign, found = present.campaign, []
    at_first = {(mark.who, plain(mark.tie)): mark.level for mark in event.ties}
    is_first = event == events(campaign)[0]  # It answers for all the play before it.
    for who in (each for each in campaign.cast if each.sheet.ties):
        now = present.condition(who.id)
        if now.dead or not now.tie_levels:
            continue
        reties = sorted((fact for fact in campaign.facts_of.get(who.id, ()) if isinstance(fact, Retie)), key=order)
        ruled = {plain(fact.tie): fact.level for fact in reties if is_first or order(fact) > order(event)}
        for tie in who.sheet.ties:
            was = ruled.get(plain(tie.name), at_first.get((who.id, plain(tie.name)), tie.level))
            if now.tie_level(tie) < was:
                found.append(BurnedTie(who.id, tie.name, tie.antipathy, was, now.tie_level(tie)))
    return found


def earners(present: Present, event: Event) -> list[Character]:
    """The living who came, even for part of it. Only Lace & Steel has XP."""
    came = visits(present.campaign, event)
    return [who for who in present.campaign.cast if who.id in came and not present.condition(who.id).dead]


def is_crew(who: Character) -> bool:
    """An NPC earns XP only by being named. A player's character may have the short form too."""
    return who.sheet.is_npc and not who.player


def fallen(present: Present, event: Event) -> list[Character]:
    """Those who were ruled dead in it."""
    campaign = present.campaign
    is_first = event == events(campaign)[0]  # It answers for all the play before it.

    def in_it(who: Character) -> bool:
        rulings = (fact for fact in campaign.facts_of.get(who.id, ()) if isinstance(fact, Dead))
        return is_first or who.id in came or any(order(fact) > order(event) for fact in rulings)

    came = visits(campaign, event)  # In a long event, the ruling itself may have been sealed.
    return [who for who in campaign.cast if present.condition(who.id).dead and in_it(who)]


def ailments(present: Present, who: Anyone) -> list[str]:
    """What a full recovery would mend; nothing for the dead."""
    return game_of(who).ailments(present, who)


def lost_limbs(present: Present, who: Anyone) -> list[str]:
    wounds = present.condition(who.id).wounds if plays(who, Sheet) else ()
    places = sorted({wound.blow.location for wound in wounds if wound.severed})
    return ["limb" if place == "unknown" else place.replace("-", " ") for place in places]


def ailing(present: Present) -> list[Anyone]:
    """Checked in or not: the crew's Ruffians are wounded too."""
    return [who for who in present.campaign.everyone if ailments(present, who)]


def open_data(present: Present, event: Event) -> dict[str, Any]:
    name_of = present.campaign.name_of
    return {
        "dying": [who.name for who in unruled(present)],
        "timers": [timer.name for timer in running_timers(present)],
        "effects": [effect_title(present, effect) for effect in lasting_effects(present)],
        "duels": [duel_title(present, duel) for duel in open_duels(present)],
        "burned_ties": [
            {"who": name_of(tie.who), "name": tie.name, "was": tie.was, "level": tie.level}
            for tie in burned_ties(present, event)
        ],
        "to_recover": [who.name for who in ailing(present)],
    }
