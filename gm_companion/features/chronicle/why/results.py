"""What differs between two conditions, in words."""

from collections import Counter
from collections.abc import Iterator

from gm_companion.campaign.queries.outlook import hindrances
from gm_companion.campaign.state import Campaign
from gm_companion.features.chronicle.why.deeds import BINDING, CAUTERISING
from gm_companion.features.chronicle.why.reasons import cause_of_death, lasting, named
from gm_companion.features.chronicle.why.steps import Said
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition, Doom, Task
from gm_companion.rules.lace.injury import doom_unaided
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.time_grades import spoken

BROKEN_OFF = "Work that is broken off gives nothing, and nothing is refunded."


def standing(who: Condition) -> str:
    """`2 HP, knocked out`."""
    state = hindrances(who) if who.status == "standing" else [STATUS_WORDS[who.status]]
    return ", ".join([f"{who.hp} HP", *state])


def new_state(before: Condition, after: Condition) -> str:
    parts = []
    if standing(before) != standing(after):
        parts.append(standing(after))
    if after.fatigue != before.fatigue and after.hp >= before.hp:  # It falls with HP as a matter of course.
        parts.append(f"Fatigue {after.fatigue}")
    if after.drive != before.drive:
        parts.append(f"Drive {after.drive}")
    if after.duel and after.technique != before.technique:
        parts.append(f"Technique {after.technique}")
    return ", ".join(parts)


def wound_pairs(before: Condition, after: Condition) -> Iterator[tuple[Wound, Wound]]:
    """Those that changed."""
    was = {wound.id: wound for wound in before.wounds}
    return ((was[wound.id], wound) for wound in after.wounds if was.get(wound.id, wound) != wound)


def _work(campaign: Campaign, task: Task) -> str:
    """`binding Guy`."""
    return f"{task.name} {campaign.name_of(task.patient)}" if task.patient else task.name


def by_time(campaign: Campaign, before: Condition, after: Condition) -> Iterator[Said]:
    """What the passing of time did."""
    for was, now in wound_pairs(before, after):
        if was.treatment and was.treatment.breaks is not None and not now.treatment:
            medic = campaign.name_of(was.treatment.medic)
            yield Said(f"{medic} drops, and their work on {named(now)} is broken off.", BROKEN_OFF, "warning")
        elif was.treatment and not now.treatment:
            medic = campaign.name_of(was.treatment.medic)
            if now.severed:
                yield Said(f"{medic} finishes cauterising {named(now)}.", CAUTERISING, "good")
            else:
                yield Said(f"{medic} finishes binding {named(now)}.", BINDING, "good")
        elif was.shock_until is not None and now.shock_until is None and not (after.due or after.dead):
            yield Said(f"The shock of {named(now)} wears off.", f"It lasts {lasting(was.shock_until - was.struck)}.")
        elif was.ignored_until is not None and now.ignored_until is None:
            yield Said(f"{after.name} feels {named(now)} again.")
        if was.open and not now.open and now.left and not was.bleeding and not (before.due or after.dead):
            what = f"The window of {named(now)} shuts, with {now.left} damage unhealed."
            rule = f"First aid can't reach it after {lasting(now.shuts - now.struck)} of play."
            if now.blow.cause:
                rule = "From then on it counts as permanent damage."
            yield Said(what, rule, "warning")
    yield from _by_afflictions(before, after)
    if before.task and not after.task and before.task.patient != after.id:
        if before.task.ends > after.now:
            yield Said(f"{after.name} has to stop {_work(campaign, before.task)}.", BROKEN_OFF, "warning")
        else:
            yield Said(f"{after.name} finishes {_work(campaign, before.task)}.")
    if before.duel and not after.duel:
        yield Said("The duel ends, since one of the two has dropped.")
    yield from (Said(f"{each.name} wears off.") for each in before.afflictions if each.ends == after.now > before.now)
    if before.cooldown_ends is not None and after.cooldown_ends is None:
        yield Said("The Reaction cooldown ends.", tone="muted")
    if after.fatigue > before.fatigue:
        yield Said("Resting gives back a Fatigue.")
    if after.duel and after.technique > before.technique:
        yield Said("Desperate Measures give back a Technique.")
    still = {(effect.name, effect.ends) for effect in after.effects}
    yield from (Said(f"{each.name} wears off.") for each in before.effects if (each.name, each.ends) not in still)


def _by_afflictions(before: Condition, after: Condition) -> Iterator[Said]:
    for affliction in after.afflictions:
        if before.now < affliction.begins <= after.now:
            yield Said(f"{affliction.name} takes hold.", tone="warning")
    points = Counter[str]()
    for wound in new_harm(before, after):
        points[wound.blow.cause] += wound.left
    rule = ""
    if points and not any(each.blow.cause for each in before.wounds):
        rule = f"Each harm is a wound that first aid can't bind. It is permanent after {spoken(after.rules.window)}."
    for cause, harm in points.items():
        yield Said(f"{cause} does {harm} HP of harm.", rule, "danger")


def new_harm(before: Condition, after: Condition) -> list[Wound]:
    return [wound for wound in after.wounds[len(before.wounds) :] if wound.blow.cause]


def by_the_way(campaign: Campaign, before: Condition, after: Condition) -> Iterator[Said]:
    """What a fact did besides its own business."""
    yield from _by_afflictions(before, after)
    for was, now in wound_pairs(before, after):
        if was.treatment and not now.treatment and not now.treated:
            medic = campaign.name_of(was.treatment.medic)
            left = lasting(was.treatment.ends - after.now)
            yield Said(f"{medic}'s work on {named(now)} is broken off, {left} from its end.", BROKEN_OFF, "warning")
    if before.task and before.task != after.task and before.task.patient != after.id:
        yield Said(f"{after.name} has to stop {_work(campaign, before.task)}.", BROKEN_OFF, "warning")
    if before.duel and not after.duel and after.bout and after.bout.winner:
        yield Said(f"{campaign.name_of(after.bout.winner)} wins the duel.")


def fate(before: Condition, after: Condition, to_come: bool) -> Iterator[Said]:
    """Whatever changed about when they die."""
    if after.due and not before.due:
        if not after.dead:
            cause, rule = cause_of_death(after, after.due, to_come)
            yield Said(f"DEATH FALLS DUE: {cause}.", rule, "danger")
    elif after.due and not after.dead and after.hp > before.hp:
        yield Said("That is too late.", "Once death is due it stays due, until the referee rules on it.", "warning")
    elif (death := doom_unaided(after)) and _could_move(before, after):
        yield from _new_doom(doom_unaided(before), death, after)
    elif before.status == "dying" and after.status in ("standing", "down"):
        yield Said(f"{after.name} is no longer dying.", "With 1 HP and no bleed, they are out of danger.", "good")


def _could_move(before: Condition, after: Condition) -> bool:
    """They weren't dying, or the time of their death had not yet come."""
    was = doom_unaided(before)
    return not was or was.at > after.now


def _new_doom(was: Doom | None, death: Doom, who: Condition) -> Iterator[Said]:
    if not was and death.at > who.now:
        rule = "Anyone at 0 HP or less, or bleeding from a Critical, is dying."
        yield Said(f"{who.name} is dying, with {lasting(death.at - who.now)} left.", rule, "danger")
    elif was and was.at != death.at:
        moved = "later" if death.at > was.at else "sooner"
        yield Said(f"Death now comes {moved}: {who.name} has {lasting(death.at - who.now)} left.", tone="warning")
