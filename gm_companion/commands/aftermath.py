"""What a change did beyond what it said: a late report or a correction can reach other people's stories."""

from gm_companion.commands.call import Call, sentences
from gm_companion.rules.lace.condition import STATUS_WORDS
from gm_companion.rules.lace.facts import Hit, Set, Stop
from gm_companion.views.characters import outlook


def aftermath(call: Call) -> list[str]:
    before, after = call.before, call.present
    if before is after:
        return []
    notes = []
    altered = after.campaign.conditions.altered_since(before.campaign.conditions)
    for_everyone = after.play != before.play or any(change.table == "rules" for change in call.changes)
    for character in (each for each in after.campaign.cast if for_everyone or each.id in altered):
        if not (known := before.campaign.characters.get(character.id)) or known.removed:
            continue
        was, now = before.condition(character.id), after.condition(character.id)
        if was is now:
            continue
        if character.id not in call.reported and (was.status, was.hp) != (now.status, now.hp):
            change = "is now at" if was.status == now.status else f"is no longer {STATUS_WORDS[was.status]}:"
            notes.append(f"{character.name} {change} {outlook(after, character.id)}.")
        if was.task and was.task.patient and not now.task and was.task.ends > after.play and not _stopped(call, now.id):
            notes.append(f"{character.name} is no longer {was.task.name} {after.campaign.name_of(was.task.patient)}.")
        old, new = before.campaign.conditions.void(character.id), after.campaign.conditions.void(character.id)
        notes += [f"{fact} now has no effect: {new[fact].message}" for fact in new if fact not in old]
        notes += [f"{fact} counts again." for fact in old if fact not in new and fact in after.campaign.facts]
    notes += _overridden(call)
    return [sentences(notes)] if notes else []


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
