"""The rules for the end of an event: who needs a ruling, who earns XP, which Ties come back, and who recovers."""

from collections.abc import Mapping
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_extra, is_npc, is_on_the_crew
from gm_companion.campaign.queries.schedule import events, visits
from gm_companion.campaign.records import Character, entered, order
from gm_companion.campaign.settled import end_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.events import Event, TieMark
from gm_companion.rules.lace.condition import Effect
from gm_companion.rules.lace.facts import AnyFact, Dead, Recover, Retie
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

AT_DEATHS_DOOR = ("dying", "death-due", "dead")
RESTORE = "restore"
BURNED = "burned"
TieRuling = str | int  # One of those two, or the XP that is paid in place of restoring it.
TieKey = tuple[str, str]  # Whose it is, and its name.


class XpChange(NamedTuple):
    """The referee's ruling on one character's XP."""

    points: int
    relative: bool = False  # To what everyone gets.


class BurnedTie(NamedTuple):
    who: str
    name: str
    antipathy: bool
    was: int
    level: int

    @property
    def key(self) -> TieKey:
        return self.who, self.name


class Lasting(NamedTuple):
    """A spell or the like that is still in force on someone."""

    who: str
    effect: Effect


def unruled(present: Present) -> list[Character]:
    """The dying, and those due to die. The app kills nobody, and spares nobody either. Extras are left lying."""
    fallen = [who for who in present.campaign.cast if present.condition(who.id).is_dying_or_due]
    return [who for who in fallen if not is_extra(present.campaign, who)]


def lasting_effects(present: Present) -> list[Lasting]:
    found = []
    for who in present.campaign.cast:
        condition = present.condition(who.id)
        if not condition.dead:
            found += [Lasting(who.id, effect) for effect in condition.in_force]
    return found


def survivors(present: Present, event: Event) -> list[Character]:
    """The living who came, even for part of it, and play Lace & Steel: the only game with XP."""
    came = visits(present.campaign, event)
    return [who for who in present.campaign.cast if who.id in came and not present.condition(who.id).dead]


def is_crew(campaign: Campaign, who: Character) -> bool:
    """An NPC with no player, or with one of the crew. A player's character may have the short form too."""
    return is_npc(who) and (who.extra or not who.player or is_on_the_crew(campaign, who.player))


def xp_awards(present: Present, event: Event, each: int, changes: Mapping[str, XpChange]) -> dict[str, int]:
    """By character. The survivors get `each`, but for the crew. Anyone with a change gets that, even if they are
    crew or never came, and nobody loses XP."""
    awards = {who.id: each for who in survivors(present, event) if not is_crew(present.campaign, who)}
    for who, change in changes.items():
        points = each + change.points if change.relative else change.points
        awards[who] = max(0, points)
    return awards


def tie_marks(present: Present, at: int) -> tuple[TieMark, ...]:
    """For an event that starts then: the Ties that earlier play has left at another level than the sheet's."""
    marks = []
    for who in present.campaign.cast:
        if not who.sheet.ties or not present.condition(who.id).tie_levels:
            continue
        then = present.campaign.conditions.then(who.id, at)
        for tie in who.sheet.ties:
            if then.tie_level(tie) != tie.level:
                marks.append(TieMark(who.id, tie.name, then.tie_level(tie)))
    return tuple(marks)


def burned_ties(present: Present, event: Event) -> list[BurnedTie]:
    """Those of the living that are lower than the event found them, or than the referee has put them since."""
    found = []
    for who in present.campaign.cast:
        if not who.sheet.ties:
            continue
        now = present.condition(who.id)
        if now.dead or not now.tie_levels:
            continue
        unburned = _unburned_levels(present.campaign, event, who)
        for tie in who.sheet.ties:
            was = unburned.get(plain(tie.name), tie.level)
            if now.tie_level(tie) < was:
                found.append(BurnedTie(who.id, tie.name, tie.antipathy, was, now.tie_level(tie)))
    return found


def _unburned_levels(campaign: Campaign, event: Event, who: Character) -> dict[str, int]:
    """By plain name, where that may not be the sheet's level."""
    levels = {plain(mark.tie): mark.level for mark in event.ties if mark.who == who.id}
    reties = [fact for fact in campaign.facts_of.get(who.id, ()) if isinstance(fact, Retie)]
    for fact in sorted(reties, key=order):
        if _is_first(campaign, event) or order(fact) > order(event):
            levels[plain(fact.tie)] = fact.level
    return levels


def tie_rulings(
    present: Present, event: Event, usual: TieRuling, exceptions: Mapping[TieKey, TieRuling]
) -> dict[BurnedTie, TieRuling]:
    """A ruling for every burned Tie. An exception for any other is refused, since it would pay XP for nothing."""
    burned = burned_ties(present, event)
    if strays := exceptions.keys() - {tie.key for tie in burned}:
        who, tie_name = min(strays)
        name = present.campaign.name_of(who)
        raise Refusal(f"{name} has no levels of {tie_name} to settle: none were burned in {event.name}, or they died.")
    return {tie: exceptions.get(tie.key, usual) for tie in burned}


def fallen(present: Present, event: Event) -> list[Character]:
    """Those who were ruled dead in it."""
    campaign = present.campaign
    dead = [who for who in campaign.cast if present.condition(who.id).dead]
    if _is_first(campaign, event):
        return dead
    came = visits(campaign, event)  # In a long event, the ruling itself may have been sealed.
    return [who for who in dead if who.id in came or _ruled_dead_since(campaign, who, event)]


def _ruled_dead_since(campaign: Campaign, who: Character, event: Event) -> bool:
    theirs = campaign.facts_of.get(who.id, ())
    return any(isinstance(fact, Dead) and order(fact) > order(event) for fact in theirs)


def ended_event_of(campaign: Campaign, fact: AnyFact) -> Event | None:
    """The event that it happened in, if that is over."""
    for event in events(campaign):
        if event.until is not None and event.at <= fact.at and order(fact) <= end_of(event):
            return event
    return None


def missed_the_recovery(campaign: Campaign, who: str, event: Event) -> bool:
    """They lived to the event's end and weren't left out of its recovery, yet it gave them none."""
    if who in event.unhealed or campaign.conditions.just_after(who, end_of(event)).dead:
        return False
    _, ending_entry, _ = end_of(event)
    recoveries = [fact for fact in campaign.facts_of.get(who, ()) if isinstance(fact, Recover)]
    return all(entered(fact.id)[0] != ending_entry for fact in recoveries)


def is_owed_recovery(present: Present, who: Character, event: Event) -> bool:
    """For someone who was dying as the event ended: they are out of danger now, and all their hurt is from then."""
    if who.removed or who.id in event.unhealed:
        return False
    now = present.condition(who.id)
    if now.status in AT_DEATHS_DOOR or now.hp >= who.sheet.max_hp:
        return False
    for wound in now.wounds:  # Not their facts, which may be sealed.
        struck = (present.campaign.struck_at(who.id, wound.id), *entered(wound.id))
        if struck > end_of(event):
            return False
    return True


def _is_first(campaign: Campaign, event: Event) -> bool:
    """The first event answers for all the play before it, too."""
    return event == events(campaign)[0]
