"""What a change did beyond what it said: a late report or a correction can reach other people's stories."""

from collections.abc import Iterator, Sequence

from gm_companion.campaign.queries.outlook import hindrances, limb_words, limbs_lost, outlook
from gm_companion.campaign.records import Character, entered
from gm_companion.language.call import Call, sentences
from gm_companion.rules.lace.afflictions import death_unaided
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition
from gm_companion.rules.lace.facts import Hit, Set, Stop, Timed
from gm_companion.rules.time_grades import countdown

_WORSENING = list(STATUS_WORDS)
MOST_NOTES = 6
MOST_NOTES_OF_A_CORRECTION = 12


def aftermath(call: Call) -> list[str]:
    """What to add to the reply, if anything."""
    if call.before is call.present:
        return []
    correcting = any(isinstance(change.before, Timed) for change in call.changes)
    notes: list[str] = []
    lesser: list[str] = []  # These come last, so they are the first to be cut.
    for was, now in _changed(call):
        if now.id not in call.reported:
            if (was.status, was.hp) != (now.status, now.hp):
                notes.append(_new_state(call, was, now))
            elif correcting:
                lesser += _moved_on(call, was, now)
        notes += _limbs_back(was, now)
        if correcting:
            lesser += _windows(call, was, now)
        notes += _aid_broken_off(call, was, now)
        notes += _voided_or_restored(call, now.id)
    notes += _overridden(call)
    notes += lesser
    if not notes:
        return []
    if correcting:
        return [sentences(notes, MOST_NOTES_OF_A_CORRECTION)]
    return [sentences(notes, MOST_NOTES)]


def _changed(call: Call) -> Iterator[tuple[Condition, Condition]]:
    """The conditions, before and after, of those who were in the cast and still are."""
    time_has_moved = not call.present.keeps_time_with(call.before)
    for character in _reached(call, time_has_moved):
        known = call.before.campaign.characters.get(character.id)
        if not known or known.removed or character.removed:
            continue
        was = call.before.condition(character.id)
        now = call.present.condition(character.id)
        if time_has_moved or was is not now:
            yield was, now


def _reached(call: Call, time_has_moved: bool) -> Sequence[Character]:
    """Everyone whom the change may have touched, by number."""
    campaign = call.campaign
    if time_has_moved or any(change.table == "rules" for change in call.changes):
        return campaign.cast
    altered = campaign.conditions.altered_since(call.before.campaign.conditions)
    characters = [campaign.characters[who] for who in altered if who in campaign.characters]
    return sorted(characters, key=lambda character: character.number)


def _new_state(call: Call, was: Condition, now: Condition) -> str:
    state = outlook(call.present, now.id)
    # "No longer dying" would be good news, of someone who has got worse.
    worse_still = was.status != "standing" and _WORSENING.index(now.status) > _WORSENING.index(was.status)
    if was.status == now.status or worse_still:
        return f"{now.name} is now at {state}."
    return f"{now.name} is no longer {STATUS_WORDS[was.status]}: {state}."


def _limbs_back(was: Condition, now: Condition) -> Iterator[str]:
    back = [limb for limb in limbs_lost(was) if limb not in limbs_lost(now)]
    if back == ["unknown"]:
        yield f"{now.name} has {limb_words(back)} back."
    elif back:
        yield f"{now.name} has their {limb_words(back)} back."


def _aid_broken_off(call: Call, was: Condition, now: Condition) -> Iterator[str]:
    task = was.task
    if not task or not task.patient or now.task:
        return
    if call.present.left(task.ends, now.clock) and not _stopped(call, now.id):
        yield f"{now.name} is no longer {task.name} {call.campaign.name_of(task.patient)}."


def _voided_or_restored(call: Call, who: str) -> Iterator[str]:
    """Their facts that the rules now refuse, and those that the rules no longer do."""
    void_before = call.before.campaign.conditions.void(who)
    void_now = call.campaign.conditions.void(who)
    for fact, refusal in void_now.items():
        is_its_own = not call.kind and entered(fact)[0] == call.entry  # Its reply has said what came of those.
        if fact not in void_before and not is_its_own:
            yield f"{fact} now has no effect: {refusal.message}"
    for fact in void_before:
        if fact not in void_now and fact in call.campaign.facts:
            yield f"{fact} counts again."


def _moved_on(call: Call, was: Condition, now: Condition) -> list[str]:
    """Their HP and status are as they were, but a correction may still have moved a death or freed a limb."""
    old = death_unaided(was)
    new = death_unaided(now)
    if old and new:
        had = call.before.left(old.at, was.clock)
        has = call.present.left(new.at, now.clock)
        if has != had:
            dies = "bleeds out" if new.bleed else "dies"
            return [f"{now.name} now {dies} in {countdown(has)}, not {countdown(had)}."]
    if now.status == "standing" and hindrances(was) != hindrances(now):
        return [f"{now.name} is now at {outlook(call.present, now.id)}."]
    return []


def _windows(call: Call, was: Condition, now: Condition) -> Iterator[str]:
    """Those that a correction moved, except the one that brings a death, which has been said."""
    if now.dead or now.due:
        return
    old_wounds = {wound.id: wound for wound in was.wounds}
    death = death_unaided(now)
    for wound in now.wounds:
        old = old_wounds.get(wound.id)
        if not old or not (old.wants_aid or wound.wants_aid) or (death and death.wound == wound.id):
            continue
        left = call.present.left(wound.closes, now.clock)
        if wound.wants_aid and (not old.wants_aid or left != call.before.left(old.closes, was.clock)):
            yield f"{now.name}'s {wound.blow.noun} can be treated for {countdown(left)}."
        elif old.wants_aid and not wound.open:
            yield f"{now.name}'s {wound.blow.noun} is now past first aid."


def _overridden(call: Call) -> list[str]:
    """A late hit from before the referee set someone's HP leaves that figure standing, which may surprise."""
    hits = [change.after for change in call.changes if isinstance(change.after, Hit) and change.after.at < call.now]
    victims = {hit.who for hit in hits}
    sets = {who: [fact for fact in call.campaign.facts_of[who] if isinstance(fact, Set)] for who in victims}
    later = {fact.id: fact for hit in hits for fact in sets[hit.who] if fact.pool == "hp" and fact.at > hit.at}
    return [
        f"{call.campaign.name_of(fact.who)}'s HP was set to {fact.points} after that ({fact.id}), and so it stays."
        for fact in later.values()
    ]


def _stopped(call: Call, character_id: str) -> bool:
    """They were told to stop, so the message has said so."""
    return any(isinstance(change.after, Stop) and change.after.who == character_id for change in call.changes)
