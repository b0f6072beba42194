"""Countdowns while Hide secrets is ticked. The referee still has every one, but a secret one loses its name."""

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.features.clock.deadlines import Deadline, Kind
from gm_companion.features.public.screen import is_public

# What is said of each kind, while it is coming and once it has come.
_UNNAMED: dict[Kind, tuple[str, str]] = {
    "timer": ("A timer", "A timer: time is up"),
    "cue": ("A cue", "A cue is due"),
    "death": ("{who} dies", "{who} is due to die"),
    "window": ("{who}: a wound", "{who}: a wound is past aid"),
    "work": ("{who}: at work", "{who} has finished"),
    "cooldown": ("{who}: Reaction", "{who} may use a Reaction"),
    "recovery": ("", "{who}: a countdown has ended"),
    "effect": ("An effect on {who}", "An effect on {who} has worn off"),
    "affliction": ("{who}: a countdown", "{who}: a countdown has ended"),
}


def as_shown(present: Present, deadline: Deadline) -> Deadline:
    """The deadline in words that may be on screen. A character goes by their number."""
    if not present.secrets_hidden or not _is_secret(present, deadline):
        return deadline
    character = present.campaign.characters.get(deadline.subject)
    who = f"No. {character.number}" if character else "Someone"
    coming, come = _UNNAMED[deadline.kind]
    return replace(deadline, coming=coming.format(who=who), come=come.format(who=who), masked=True)


def _is_secret(present: Present, deadline: Deadline) -> bool:
    campaign = present.campaign
    if deadline.kind == "cue":
        return True
    if deadline.kind == "timer":
        timer = campaign.timers.get(deadline.subject)
        return not timer or not is_public(present, timer)
    if deadline.subject not in campaign.characters or not in_sight(campaign, deadline.subject):
        return True
    who = present.condition(deadline.subject)
    if who.afflictions or deadline.kind == "affliction":  # The victim may not know.
        return True
    if who.task and who.task.patient and not in_sight(campaign, who.task.patient):
        return True
    beneath = [campaign.characters[who.id].place, *(effect.name for effect in who.in_force)]
    return any(gives_away(campaign, text) for text in (deadline.coming, deadline.come, *beneath))
