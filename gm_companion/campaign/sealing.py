"""Old facts leave the campaign for a baseline, so that its file doesn't grow with years of play.

The journal line that seals them holds them all. A command that reaches back to them reopens them from there.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from msgspec.structs import replace

from gm_companion.campaign.play_clock import Clocks
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.doubts import facts_in_doubt, open_doubts
from gm_companion.campaign.queries.schedule import last_ended
from gm_companion.campaign.rapier import duel_facts
from gm_companion.campaign.records import (
    Change,
    ClockFact,
    Dawn,
    Go,
    Halt,
    Order,
    Record,
    Rule,
    Timer,
    address,
    entered,
    order,
)
from gm_companion.campaign.settled import a_day_of_play_before, end_of, settled_until
from gm_companion.campaign.snapshot import baseline_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.baselines import Baseline, Seal, TimerStart
from gm_companion.campaign.tables.cues import Firing
from gm_companion.campaign.work import Work, for_each, those
from gm_companion.rules.lace.facts import AnyFact, Dead, Duel, Hit, Interposed, Retie, Timed
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import HOUR

WORTH_SEALING = 300  # With fewer than this, opening is quick enough and every detail may as well stay to hand.
SECOND_THOUGHTS = 3 * HOUR * 1000  # Late reports still come in for a while after an event's end.
_SEALING = "Sealing old history"


def sealing(present: Present, line: int, least: int = WORTH_SEALING) -> Work[list[Change]]:
    """The changes that seal whatever is from an ended event, or over a day of play old; none if there is too little."""
    campaign = present.campaign
    last = yield from _last_to_seal(present, least)
    if not last:
        return []
    horizon = order(last)
    clock_facts = _sealed_clock_facts(campaign, last)
    seal = _seal(campaign, last, line, clock_facts)
    old = yield from those(campaign.facts.values(), lambda fact: order(fact) <= horizon, _SEALING)
    baselines = yield from _baselines(campaign, old, horizon)
    of_each = yield from for_each(baselines, lambda each: list(_still_told(campaign, each, horizon)), _SEALING)
    told = {fact.id for fact in chain(*of_each)}
    told |= {fact.id for doubt in open_doubts(campaign) for fact in facts_in_doubt(campaign, doubt)}
    facts = [fact for fact in old if fact.id not in told]
    anchors = [each for each in campaign.tables["anchors"].values() if each is not campaign.anchor_on(each.only_on)]
    coming = [_change(campaign, record, record) for record in (seal, *baselines)]
    going = yield from for_each([*facts, *clock_facts, *anchors], lambda each: _change(campaign, each, None), _SEALING)
    return [*(change for change in coming if change.before != change.after), *going]


def _last_to_seal(present: Present, least: int) -> Work[Timed | None]:
    """The latest fact that is old enough, if there are at least so many."""
    campaign = present.campaign
    timed: list[Timed] = [*campaign.facts.values(), *campaign.tables["clock"].values()]
    if len(timed) < least:
        return None
    until = _old_enough(present)

    def is_old(fact: Timed) -> bool:
        return not isinstance(fact, Interposed) and campaign.horizon < order(fact) <= until

    old = yield from those(timed, is_old, _SEALING)
    if not old or len(old) < least:
        return None
    positions = yield from for_each(old, order, _SEALING)
    return old[positions.index(max(positions))]


def _sealed_clock_facts(campaign: Campaign, last: Timed) -> list[ClockFact]:
    old = [each for each in campaign.tables["clock"].values() if order(each) <= order(last)]
    staying = {fact.id for fact in _of_the_halts_in_force(campaign, old, last.at)}
    return [fact for fact in old if fact.id not in staying]


def _seal(campaign: Campaign, last: Timed, line: int, clock_facts: Sequence[ClockFact]) -> Seal:
    """It holds what the clock facts that leave came to, so that play time stays as it is."""
    horizon = order(last)
    gone = {fact.id for fact in clock_facts}
    remaining = Clocks(each for each in campaign.tables["clock"].values() if each.id not in gone)
    shift = campaign.clocks.game.play(horizon) - remaining.game.play(horizon)
    timers = [timer for timer in campaign.timers.values() if order(timer) <= horizon]
    starts = tuple(_timer_start(campaign, timer, horizon) for timer in timers)
    firings = [each for each in campaign.tables["firings"].values() if order(each) <= horizon]
    starts += tuple(TimerStart(each.id, each.at, campaign.timer_start(each)) for each in firings)
    return Seal(last.at, last.id, line, shift, starts)


def _timer_start(campaign: Campaign, timer: Timer, horizon: Order) -> TimerStart:
    start = TimerStart(timer.id, timer.at, campaign.timer_start(timer))
    if timer.real:
        return start
    clock = campaign.timer_clock(timer, until=horizon)
    return replace(start, scene=clock.scene, behind=campaign.clocks.lag(clock, horizon))


def _baselines(campaign: Campaign, old: Sequence[AnyFact], horizon: Order) -> Work[list[Baseline]]:
    """For everyone whom a sealed fact has touched."""
    newly_sealed = yield from those(old, lambda fact: campaign.horizon < order(fact), _SEALING)
    touched = {*campaign.baselines, *(party for fact in newly_sealed for party in fact.parties)}
    people = sorted(touched & campaign.characters.keys())
    return (yield from for_each(people, lambda who: _baseline(campaign, who, horizon), _SEALING))


def _old_enough(present: Present) -> Order:
    campaign = present.campaign
    now = present.moment.at
    event = last_ended(campaign)
    if event and end_of(event)[0] > now - SECOND_THOUGHTS:
        return a_day_of_play_before(campaign, now)
    return settled_until(campaign, now)


def _change(campaign: Campaign, record: Record, after: Record | None) -> Change:
    table, record_id = address(record)
    return Change(table, record_id, campaign.tables[table].get(record_id), after)


def _of_the_halts_in_force(campaign: Campaign, clock: Sequence[ClockFact], instant: int) -> list[ClockFact]:
    """The game's and each scene's, with those that they overlap, which say how long play has stood still.

    A dawn that came with one stays too, since it shows that the halt is a night.
    """
    facts = [fact for fact in clock if isinstance(fact, Halt | Go)]
    since = {}
    for scene in {fact.scene for fact in facts}:
        in_force = [campaign.clocks.halt_at(scene, at) for at in (instant - 1, instant)]
        since[scene] = min((halt.at for halt in in_force if halt), default=instant)
    staying = [fact for fact in facts if fact.at >= since[fact.scene]]
    entries = {entered(fact.id)[0] for fact in staying}
    nights = [fact for fact in clock if isinstance(fact, Dawn) and entered(fact.id)[0] in entries]
    return [*staying, *nights]


def _still_told(campaign: Campaign, baseline: Baseline, horizon: Order) -> Iterator[AnyFact]:
    """Sealed facts that stay in the file, since a command or a view reads them. The fold doesn't."""
    theirs = sorted((fact for fact in campaign.facts_of.get(baseline.id, ()) if order(fact) <= horizon), key=order)
    yield from {plain(fact.tie): fact for fact in theirs if isinstance(fact, Retie)}.values()
    yield from [fact for fact in theirs if isinstance(fact, Dead)][-1:]
    if baseline.felled and not baseline.dead and campaign.conditions.just_after(baseline.id, horizon).hp <= 0:
        fall = baseline.felled.wound
        yield from (fact for fact in theirs if isinstance(fact, Hit) and fall in (fact.id, fact.after_down))
    start = campaign.facts.get(baseline.bout.id) if baseline.bout else None
    if isinstance(start, Duel):
        yield start
        yield from duel_facts(campaign, start.parties, order(start))


def _baseline(campaign: Campaign, character_id: str, horizon: Order) -> Baseline:
    who = campaign.conditions.just_after(character_id, horizon)
    baseline = baseline_of(who, partial(campaign.struck_at, character_id))
    return replace(baseline, scene=who.scene, behind=campaign.clocks.lag(who.clock, horizon))


def is_sealed(campaign: Campaign, record: Record | None) -> bool:
    """It lies among what was sealed, so it can't be added, changed or taken away as things are."""
    if not campaign.seal or not isinstance(record, Timed | Rule | Timer | Firing):
        return False
    if isinstance(record, Timer | Firing) and (record.id, record.at) in campaign.sealed_starts:
        return False
    return order(record) <= campaign.horizon
