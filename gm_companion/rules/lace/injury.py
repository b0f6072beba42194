"""Losing and regaining HP, and when death falls due."""

from collections.abc import Container

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Condition, Doom
from gm_companion.rules.lace.facts import Hit, Resist
from gm_companion.rules.lace.wounds import IGNORE_SECONDS, SHOCK_SECONDS, Blow, Wound, severity
from gm_companion.rules.refusal import require

TEN_MINUTES = 600_000


def wounded(who: Condition, hit: Hit) -> Condition:
    wound = _wound_from(who, hit)
    hp = who.hp - wound.left
    felled = who.felled
    if who.hp > 0 >= hp:
        felled = Doom(who.now, hit.id)
    due = who.due
    if not due and wound.severity == "critical" and wound.on_body:
        due = Doom(who.now, hit.id)
    fatigue = min(who.fatigue, max(0, hp))
    wounds = (*who.wounds, wound)
    return replace(who, hp=hp, fatigue=fatigue, wounds=wounds, felled=felled, due=due, resting_since=None)


def _wound_from(who: Condition, hit: Hit) -> Wound:
    on_body = hit.location == "body"
    how_bad = severity(hit.grade, who.sheet) if hit.grade else None
    critical = how_bad == "critical"
    # A Critical, like a bare report of someone down, takes HP to 0 and no further.
    damage = hit.grade if hit.grade and not critical else max(0, who.hp)
    if not critical:
        window = who.rules.window
    elif on_body:
        window = 0
    else:
        window = who.rules.bleed
    shocks = how_bad == "serious" or (how_bad == "grave" and on_body)
    return Wound(
        hit.id,
        Blow(hit.grade, hit.location),
        how_bad,
        struck=who.now,
        shuts=who.now + window * 1000,
        left=damage,
        open=window > 0,
        bleeding=critical and not on_body,
        severed=critical and not on_body,
        shock_until=who.now + SHOCK_SECONDS * 1000 if shocks else None,
        until_dawn=how_bad == "grave",
    )


def healed(who: Condition, points: int, first: str | None = None) -> Condition:
    """To the wound named, then to open wounds as their windows shut, then to old damage."""
    points = min(points, who.sheet.max_hp - who.hp)
    spare = points
    mended = []
    for wound in sorted(who.wounds, key=lambda w: (w.id != first, not w.open, w.closes)):
        if given := min(spare, wound.left):
            spare -= given
            shock = None if wound.severity == "serious" else wound.shock_until
            mended.append(replace(wound, left=wound.left - given, shock_until=shock))
    return replace(who.with_wounds(mended), hp=who.hp + points)


def with_hp(who: Condition, hp: int) -> Condition:
    """The referee's own figure. It opens no window, and takes back an earlier one before it mends any wound."""
    hp = max(1, min(hp, who.sheet.max_hp))
    from_wounds_alone = max(who.hp, who.sheet.max_hp - sum(wound.left for wound in who.wounds))
    if hp > from_wounds_alone:
        return healed(replace(who, hp=from_wounds_alone), hp - from_wounds_alone)
    return replace(who, hp=hp, fatigue=min(who.fatigue, hp))


def spared(who: Condition) -> Condition:
    who = healed(who, who.needs)
    who = who.with_wounds(replace(wound, bleeding=False, treated=True) for wound in who.wounds if wound.bleeding)
    return replace(who, due=None, dead=False)


def recovered(who: Condition, overruled: bool) -> Condition:
    """Only a lost limb is left of their hurts. Work under way goes on, since it may be the downtime's."""
    who.require_alive(False)
    require(not who.due, overruled, f"{who.name} is due to die: rule on that first, with dead or spare.")
    lost = (replace(w, left=0, open=False, bleeding=False, treatment=None) for w in who.wounds if w.severed)
    return replace(_refreshed(who), wounds=tuple(lost))


def respawned(who: Condition) -> Condition:
    """Someone new on the same sheet: nothing is left of the life before."""
    return replace(_refreshed(who), dead=False, tie_levels=(), effects=())


def _refreshed(who: Condition) -> Condition:
    return replace(
        who,
        hp=who.sheet.max_hp,
        fatigue=who.sheet.max_fatigue,
        drive=who.sheet.max_drive,
        wounds=(),
        afflictions=(),
        felled=None,
        due=None,
        cooldown_ends=None,
        resting_since=None,
    )


def without_healed_wounds(who: Condition, keeping: Container[str]) -> Condition:
    def still_tells(wound: Wound) -> bool:
        return wound.left > 0 or wound.open or wound.disables or wound.until_dawn

    return replace(who, wounds=tuple(wound for wound in who.wounds if wound.id in keeping or still_tells(wound)))


def resisted(who: Condition, fact: Resist) -> Condition:
    wound = who.wound(fact.wound)
    who.require_alive(fact.overruled)
    require(wound.resistible, fact.overruled, f"Drive can do nothing now for {who.name}'s {wound.blow.noun}.")
    if wound.shock_until is not None:
        wound = replace(wound, shock_until=None)
    else:
        wound = replace(wound, ignored_until=(wound.ignored_until or who.now) + IGNORE_SECONDS * 1000)
    return who.paying("drive", 1, fact.overruled).with_wounds([wound])


def at_dawn(who: Condition) -> Condition:
    return who.with_wounds(replace(w, until_dawn=False, ignored_until=None) for w in who.wounds if w.until_dawn)


def doom(who: Condition) -> Doom | None:
    """When death will fall due if no treatment finishes. None unless dying."""
    if who.due or who.dead:
        return None
    dooms = [Doom(wound.closes, wound.id, bleed=True) for wound in who.wounds if wound.bleeding]
    if who.hp <= 0 and who.felled:
        dooms.append(_doom_of_wounds(who, who.felled))
    first = min(dooms, key=lambda each: (each.at, not each.bleed), default=None)
    if first and first.at < who.now:
        return first._replace(at=who.now)
    return first


def doom_unaided(who: Condition) -> Doom | None:
    """The same, but as if nobody were holding a window open by treating it."""
    return doom(unaided(who))


def unaided(who: Condition) -> Condition:
    return who.with_wounds(replace(wound, treatment=None) for wound in who.wounds if wound.treatment)


def _doom_of_wounds(who: Condition, felled: Doom) -> Doom:
    if who.rules.death == "ten-minutes":
        return Doom(felled.at + TEN_MINUTES, felled.wound)
    still_open = sorted((wound for wound in who.wounds if wound.open), key=lambda wound: wound.closes)
    if who.rules.death == "last-window":
        return Doom(still_open[-1].closes, still_open[-1].id) if still_open else felled
    # Fatal once the permanent damage alone is: an old scratch never kills early, and a fresh hit never buys time.
    hope = who.hp + sum(wound.left for wound in still_open)
    for wound in still_open:
        hope -= wound.left
        if hope <= 0:
            return Doom(wound.closes, wound.id)
    return felled
