"""The steps of ending an event. Each changes the call, and gives the sentences that say what it did."""

from collections.abc import Container, Mapping, Sequence

from gm_companion.campaign.queries.crew import is_fallen_extra
from gm_companion.campaign.queries.cues import to_come
from gm_companion.campaign.queries.doubts import open_doubts
from gm_companion.campaign.queries.event_end import (
    RESTORE,
    TieKey,
    TieRuling,
    XpChange,
    fallen,
    lasting_effects,
    survivors,
    tie_rulings,
    unruled,
    xp_awards,
)
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.tables.events import Event
from gm_companion.campaign.tables.experience import Award
from gm_companion.features.duels.moves import close
from gm_companion.features.duels.overview import duel_title
from gm_companion.features.events.loose_ends import ailing, effect_title, lost_limbs, open_duels, running_timers
from gm_companion.games.lace.rapier import DuelView
from gm_companion.games.registry import game_of
from gm_companion.language.call import Call
from gm_companion.rules.lace import facts
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import MOST_NAMED, listed


def _sentence(label: str, items: Sequence[str]) -> list[str]:
    """One, or with nothing to list none."""
    if not items:
        return []
    return [f"{label}: {listed(items, most=MOST_NAMED)}."]


def require_rulings(call: Call) -> set[str]:
    """Gives those whom the referee chooses to leave at death's door."""
    waiting = unruled(call.present)
    if not waiting:
        return set()
    names = listed([who.name for who in waiting], most=MOST_NAMED)
    numbers = ",".join(str(who.number) for who in waiting)
    if len(waiting) == 1:
        subject = f"{names} is"
        them = names
    else:
        subject = f"{names} are"
        them = "them all"
    call.overrule(
        f"{subject} dying or due to die, and can't recover until you rule dead or spare.",
        Offer(f"Spare {them}", f"spare {numbers}"),
        Offer(f"Rule {them} dead", f"dead {numbers}"),
    )
    return {who.id for who in waiting}


def settle_duels(call: Call, keep: bool) -> list[str]:
    duels = open_duels(call.present)
    titles = [duel_title(call.present, duel) for duel in duels]
    if keep:
        return _sentence("Duels left open", titles)
    for duel in duels:
        if isinstance(duel, DuelView):
            call.record(facts.End, call.campaign.people[duel.fighters[0]], call.now)
        else:
            close(call, duel, None)
    return _sentence("Duels closed", titles)


def settle_timers(call: Call, cancel: bool) -> list[str]:
    """With the lasting effects of spells. Timers that have run out go in any case."""
    running = running_timers(call.present)
    effects = lasting_effects(call.present)
    names = [timer.name for timer in running]
    names += [effect_title(call.present, lasting) for lasting in effects]
    if not cancel:
        kept = {timer.id for timer in running}
        call.drop(*(timer for timer in call.campaign.timers.values() if timer.id not in kept))
        return _sentence("Timers kept", names)
    call.drop(*call.campaign.timers.values())
    ended = sorted({(who, effect.name) for who, effect in effects})
    call.put(*(facts.Dispel(id=call.new_id(), at=call.now, who=who, effect=name) for who, name in ended))
    return _sentence("Timers cancelled", names)


def unfired_cues(call: Call) -> list[str]:
    """They stay in the running order, for the next event."""
    return _sentence("Cues not fired", [cue.name for cue in to_come(call.campaign)])


def doubts_left(call: Call) -> list[str]:
    """They can still be settled afterwards."""
    names = dict.fromkeys(call.campaign.name_of(doubt.who) for doubt in open_doubts(call.campaign))
    return _sentence("Doubts still open", list(names))


def settle_ties(call: Call, event: Event, usual: TieRuling, exceptions: Mapping[TieKey, TieRuling]) -> list[str]:
    """Levels burned for the cause come back. A Tie that is fulfilled, or an Antipathy laid to rest, stays as it is and
    earns XP instead."""
    records: list[facts.Retie | Award] = []
    restored = []
    paid = []
    left = []
    for tie, ruling in tie_rulings(call.present, event, usual, exceptions).items():
        title = f"{call.campaign.name_of(tie.who)} ({tie.name})"
        if ruling == RESTORE:
            records.append(facts.Retie(id=call.new_id(), at=call.now, who=tie.who, tie=tie.name, level=tie.was))
            restored.append(f"{title} to {tie.was}")
        elif isinstance(ruling, int):
            kind = "Antipathy" if tie.antipathy else "Tie"
            records.append(Award(call.new_id(), call.now, tie.who, ruling, f"{kind} to {tie.name}, in {event.name}"))
            paid.append(f"{ruling} XP to {title}")
        else:
            left.append(f"{title} at {tie.level}")
    call.put(*records)
    return [*_sentence("Ties restored", restored), *_sentence("Paid instead", paid), *_sentence("Left burned", left)]


def award_xp(call: Call, event: Event, each: int, changes: Mapping[str, XpChange]) -> list[str]:
    awards = xp_awards(call.present, event, each, changes)
    call.put(*(Award(call.new_id(), call.now, who, points, event.name) for who, points in awards.items() if points))
    passed_over = []
    if each:
        passed_over = [who.name for who in survivors(call.present, event) if who.id not in awards]
    if shares := _shares(call, each, awards):
        said = f"XP: {shares}."
    elif each and not passed_over:
        said = "No XP is awarded, since no living Lace & Steel character was checked in."
    else:
        said = "No XP is awarded."
    return [said, *_sentence("NPCs, who get none unless named", passed_over)]


def _shares(call: Call, each: int, awards: Mapping[str, int]) -> str:
    """`3 each to Guy and Odile; 5 to Rupert`."""
    name_of = call.campaign.name_of
    usual = [name_of(who) for who, points in awards.items() if points == each]
    shares = []
    if each and len(usual) == 1:
        shares.append(f"{each} to {usual[0]}")
    elif each and len(usual) > 4:
        shares.append(f"{each} each to {len(usual)} characters")
    elif each and usual:
        shares.append(f"{each} each to {listed(usual)}")
    shares += [f"{points or 'none'} to {name_of(who)}" for who, points in awards.items() if points != each]
    if len(shares) > MOST_NAMED:
        shares[MOST_NAMED:] = [f"and {len(shares) - MOST_NAMED} more"]
    return "; ".join(shares)


def deaths(call: Call, event: Event) -> list[str]:
    return _sentence("Died", [who.name for who in fallen(call.present, event)])


def recover_all(call: Call, event: Event, unhealed: Container[str]) -> list[str]:
    """The unhurt who came recover too, or a hit that is reported after the end would last into the next event."""
    hurt = ailing(call.present)
    named = {who.id for who in hurt}
    unhurt = [who for who in survivors(call.present, event) if who.id not in named and who.id not in unhealed]
    unhurt = [who for who in unhurt if not is_fallen_extra(call.present, who)]
    said = recover(call, hurt, call.now, unhealed, routine=True)
    call.put(*(facts.Recover(id=call.new_id(), at=call.now, who=who.id, routine=True) for who in unhurt))
    return said


def recover(
    call: Call, people: Sequence[Anyone], at: int, unhealed: Container[str] = (), routine: bool = False
) -> list[str]:
    """All in one change, since a change at a time would cost as much as the whole cast for each."""
    healed = [who for who in people if who.id not in unhealed]
    call.put(*(game_of(who).recovery(who, call.new_id, at, routine) for who in healed))
    call.reported += [who.id for who in healed]
    maimed = [f"{who.name}'s {limb}" for who in healed for limb in lost_limbs(call.present, who)]
    return [
        *_sentence("Recovered", [who.name for who in healed]),
        *_sentence("Lost for good", maimed),
        *_sentence("Not recovered", [who.name for who in people if who.id in unhealed]),
    ]
