"""What an event leaves to be settled. The walk-through and `event end` both work from these lists."""

from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_fallen_extra
from gm_companion.campaign.queries.event_end import Lasting, burned_ties, lasting_effects, unruled
from gm_companion.campaign.queries.outlook import limbs_lost
from gm_companion.campaign.queries.tabletop_duels import tables
from gm_companion.campaign.records import Anyone, Timer, plays
from gm_companion.campaign.tables.events import Event
from gm_companion.features.clock.timers import timers_in_order
from gm_companion.features.duels.overview import AnyDuel, duel_title
from gm_companion.games.lace.rapier import running_duels
from gm_companion.games.registry import game_of
from gm_companion.rules.lace.sheet import Sheet


def running_timers(present: Present) -> list[Timer]:
    return [timer for timer in timers_in_order(present) if present.timer_left(timer)]


def effect_title(present: Present, lasting: Lasting) -> str:
    return f"{lasting.effect.name} on {present.campaign.name_of(lasting.who)}"


def open_duels(present: Present) -> list[AnyDuel]:
    at_the_table = [table for table in tables(present.campaign) if not table.duel.closed]
    return [*running_duels(present), *at_the_table]


def ailments(present: Present, who: Anyone) -> list[str]:
    """What a full recovery would mend; nothing for the dead."""
    return game_of(who).ailments(present, who)


def lost_limbs(present: Present, who: Anyone) -> list[str]:
    if not plays(who, Sheet):
        return []
    places = limbs_lost(present.condition(who.id))
    return [place.replace("unknown", "limb").replace("-", " ") for place in places]


def ailing(present: Present) -> list[Anyone]:
    """Checked in or not: the crew's Ruffians are wounded too. Fallen extras lie there until they respawn."""
    return [who for who in present.campaign.everyone if ailments(present, who) and not is_fallen_extra(present, who)]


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
