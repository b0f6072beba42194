"""The steps of ending an event. Each changes the call, and gives the sentences that say what it did."""

from collections.abc import Container, Mapping, Sequence

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.tables.events import Event
from gm_companion.campaign.tables.experience import Award
from gm_companion.features.duels.moves import close
from gm_companion.features.duels.overview import duel_title
from gm_companion.features.events.loose_ends import (
    ailing,
    burned_ties,
    earners,
    effect_title,
    fallen,
    is_crew,
    lasting_effects,
    lost_limbs,
    open_duels,
    running_timers,
    unruled,
)
from gm_companion.features.events.settlements import RESTORE, TieRuling, XpChange
from gm_companion.games.lace.rapier import DuelView
from gm_companion.games.registry import game_of
from gm_companion.language.call import Call
from gm_companion.rules.lace import facts
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed

NAMED = 8  # In one sentence, before "and 12 more".


def _sentence(label: str, items: Sequence[str]) -> list[str]:
    return [f"{label}: {listed(items, most=NAMED)}."] if items else []


def require_rulings(call: Call) -> set[str]:
    """Gives those whom the referee chooses to leave at death's door."""
    if waiting := unruled(call.present):
        numbers, them = ",".join(str(who.number) for who in waiting), "them all" if waiting[1:] else waiting[0].name
        call.overrule(
            f"{listed([who.name for who in waiting], most=NAMED)} {'are' if waiting[1:] else 'is'} dying or due to "
            "die, and can't recover until you rule dead or spare.",
            Offer(f"Spare {them}", f"spare {numbers}"),
            Offer(f"Rule {them} dead", f"dead {numbers}"),
        )
    return {who.id for who in waiting}


def settle_duels(call: Call, keep: bool) -> list[str]:
    duels = open_duels(call.present)
    titles = [duel_title(call.present, duel) for duel in duels]
    for duel in () if keep else duels:
        if isinstance(duel, DuelView):
            call.record(facts.End, call.campaign.people[duel.fighters[0]])
        else:
            close(call, duel, None)
    return _sentence("Duels left open" if keep else "Duels closed", titles)


def settle_timers(call: Call, cancel: bool) -> list[str]:
    """With the lasting effects of spells. Timers that have run out go in any case."""
    running, effects = running_timers(call.present), lasting_effects(call.present)
    kept = set() if cancel else {timer.id for timer in running}
    call.drop(*(timer for timer in call.campaign.timers.values() if timer.id not in kept))
    if cancel:
        ended = sorted({(each.who, each.name) for each in effects})
        call.put(*(facts.Dispel(id=call.new_id(), at=call.now, who=who, effect=name) for who, name in ended))
    names = [*(timer.name for timer in running), *(effect_title(call.present, each) for each in effects)]
    return _sentence("Timers cancelled" if cancel else "Timers kept", names)


def settle_ties(call: Call, event: Event, usual: TieRuling, rulings: Mapping[tuple[str, str], TieRuling]) -> list[str]:
    """Levels burned for the cause come back. A Tie that is fulfilled, or an Antipathy laid to rest, stays as it is and
    earns XP instead."""
    burned, name_of = burned_ties(call.present, event), call.campaign.name_of
    for who, name in sorted(rulings.keys() - {(tie.who, tie.name) for tie in burned}):
        raise Refusal(
            f"{name_of(who)} has no levels of {name} to settle: none were burned in {event.name}, or they died."
        )
    records: list[facts.Retie | Award] = []
    restored, paid, left = [], [], []
    for tie in burned:
        ruling, title = rulings.get((tie.who, tie.name), usual), f"{name_of(tie.who)} ({tie.name})"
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
    """Naming someone gives them XP even if they are an NPC, or were never checked in."""
    came = earners(call.present, event)
    points = dict.fromkeys((who.id for who in came if not is_crew(who)), each)
    crew = [who.name for who in came if each and is_crew(who) and who.id not in changes]
    points |= {who: max(0, change.points + each * change.relative) for who, change in changes.items()}
    call.put(*(Award(call.new_id(), call.now, who, earned, event.name) for who, earned in points.items() if earned))
    name_of = call.campaign.name_of
    usual = [name_of(who) for who, earned in points.items() if earned == each]
    others = [f"{earned or 'none'} to {name_of(who)}" for who, earned in points.items() if earned != each]
    if each and usual:
        whom = listed(usual) if len(usual) <= 4 else counted(len(usual), "character")
        others.insert(0, f"{each}{' each' * (len(usual) > 1)} to {whom}")
    nobody = ", since no living Lace & Steel character was checked in" * bool(each and not crew)
    more = f"; and {len(others) - NAMED} more" if others[NAMED:] else ""
    awarded = f"XP: {'; '.join(others[:NAMED])}{more}." if others else f"No XP is awarded{nobody}."
    return [awarded, *_sentence("NPCs, who get none unless named", crew)]


def deaths(call: Call, event: Event) -> list[str]:
    return _sentence("Died", [who.name for who in fallen(call.present, event)])


def recover_all(call: Call, event: Event, unhealed: Container[str]) -> list[str]:
    """The unhurt who came recover too, or a hit that is reported after the end would last into the next event."""
    hurt = ailing(call.present)
    named = {who.id for who in hurt}
    unhurt = [who for who in earners(call.present, event) if who.id not in named and who.id not in unhealed]
    said = recover(call, hurt, unhealed, routine=True)
    call.put(*(facts.Recover(id=call.new_id(), at=call.now, who=who.id, routine=True) for who in unhurt))
    return said


def recover(call: Call, people: Sequence[Anyone], unhealed: Container[str] = (), routine: bool = False) -> list[str]:
    """All in one change, since a change at a time would cost as much as the whole cast for each."""
    healed = [who for who in people if who.id not in unhealed]
    call.put(*(game_of(who).recovery(who, call.new_id, call.now, routine) for who in healed))
    call.reported += [who.id for who in healed]
    maimed = [f"{who.name}'s {limb}" for who in healed for limb in lost_limbs(call.present, who)]
    return [
        *_sentence("Recovered", [who.name for who in healed]),
        *_sentence("Lost for good", maimed),
        *_sentence("Not recovered", [who.name for who in people if who.id in unhealed]),
    ]
