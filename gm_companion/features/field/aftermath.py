"""What a change did beyond what it said: a late report or a correction can reach other people's stories."""

from collections.abc import Iterator

from gm_companion.campaign.queries.outlook import hindrances, limb_words, limbs_lost, outlook
from gm_companion.language.call import Call, sentences
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition
from gm_companion.rules.lace.facts import Hit, Set, Stop, Timed
from gm_companion.rules.lace.injury import doom_unaided
from gm_companion.rules.time_grades import countdown

_WORSENING = list(STATUS_WORDS)


def aftermath(call: Call) -> list[str]:
    before, after = call.before, call.present
    if before is after:
        return []
    notes, lesser = [], []
    correcting = any(isinstance(change.before, Timed) for change in call.changes)
    altered = after.campaign.conditions.altered_since(before.campaign.conditions)
    for_everyone = after.play != before.play or any(change.table == "rules" for change in call.changes)
    reached = sorted(
        (after.campaign.characters[who] for who in altered & after.campaign.characters.keys()),
        key=lambda each: each.number,
    )
    for character in after.campaign.cast if for_everyone else reached:
        if not (known := before.campaign.characters.get(character.id)) or known.removed or character.removed:
            continue
        was, now = before.condition(character.id), after.condition(character.id)
        if was is now:
            continue
        if character.id not in call.reported and (was.status, was.hp) != (now.status, now.hp):
            # "No longer dying" would be good news, of someone who has got worse.
            no_better = was.status != "standing" and _WORSENING.index(now.status) > _WORSENING.index(was.status)
            change = (
                "is now at" if was.status == now.status or no_better else f"is no longer {STATUS_WORDS[was.status]}:"
            )
            notes.append(f"{character.name} {change} {outlook(after, character.id)}.")
        elif correcting and character.id not in call.reported:
            lesser += _moved_on(call, was, now)
        if back := [limb for limb in limbs_lost(was) if limb not in limbs_lost(now)]:
            notes.append(f"{character.name} has {'their ' * (back != ['unknown'])}{limb_words(back)} back.")
        if correcting and now.dead and was.dead and was.due and not now.due:
            notes.append(
                f"{now.name} was ruled dead, but death no longer fell due: spare them, or let the ruling stand."
            )
        if correcting:
            lesser += _windows(call, was, now)
        if was.task and was.task.patient and not now.task and was.task.ends > after.play and not _stopped(call, now.id):
            notes.append(f"{character.name} is no longer {was.task.name} {after.campaign.name_of(was.task.patient)}.")
        old, new = before.campaign.conditions.void(character.id), after.campaign.conditions.void(character.id)
        notes += [f"{fact} now has no effect: {new[fact].message}" for fact in new if fact not in old]
        notes += [f"{fact} counts again." for fact in old if fact not in new and fact in after.campaign.facts]
    notes += [*_overridden(call), *lesser]
    return [sentences(notes, 12 if correcting else 6)] if notes else []


def _moved_on(call: Call, was: Condition, now: Condition) -> list[str]:
    """Their HP and status are as they were, but a correction may still have moved a death or freed a limb."""
    old, new = doom_unaided(was), doom_unaided(now)
    if old and new and (left := call.present.left(new.at)) != (had := call.before.left(old.at)):
        return [f"{now.name} now {'bleeds out' if new.bleed else 'dies'} in {countdown(left)}, not {countdown(had)}."]
    if now.status == "standing" and hindrances(was) != hindrances(now):
        return [f"{now.name} is now at {outlook(call.present, now.id)}."]
    return []


def _windows(call: Call, was: Condition, now: Condition) -> Iterator[str]:
    """Those that a correction moved, except the one that brings a death, which has been said."""
    old, death = {wound.id: wound for wound in was.wounds}, doom_unaided(now)
    for wound in () if now.dead or now.due else now.wounds:
        if (
            (had := old.get(wound.id))
            and (had.wants_aid or wound.wants_aid)
            and not (death and death.wound == wound.id)
        ):
            left = call.present.left(wound.closes)
            if wound.wants_aid and (not had.wants_aid or left != call.before.left(had.closes)):
                yield f"{now.name}'s {wound.blow.noun} can be treated for {countdown(left)}."
            elif not wound.open:
                yield f"{now.name}'s {wound.blow.noun} is now past first aid."


def _overridden(call: Call) -> list[str]:
    """A late hit from before the referee set someone's HP leaves that figure standing, which may surprise."""
    hits = [change.after for change in call.changes if isinstance(change.after, Hit) and change.after.at < call.now]
    later = {
        fact.id: fact
        for hit in hits
        for fact in call.campaign.facts_of[hit.who]
        if isinstance(fact, Set) and fact.pool == "hp" and fact.at > hit.at
    }
    return [
        f"{call.campaign.name_of(fact.who)}'s HP was set to {fact.points} after that ({fact.id}), and so it stays."
        for fact in later.values()
    ]


def _stopped(call: Call, character_id: str) -> bool:
    """They were told to stop, so the message has said so."""
    return any(isinstance(change.after, Stop) and change.after.who == character_id for change in call.changes)
