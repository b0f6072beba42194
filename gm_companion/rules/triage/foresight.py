"""What afflictions will have done to someone, which first aid has to make up for too."""

from msgspec.structs import replace

from gm_companion.rules.lace.afflictions import harmed
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Wound

# Harm that is further off leaves time for an antidote. To count it would give up on a bleed for next week's poison.
HORIZON = 3_600_000


def foreseen(who: Condition) -> Condition:
    """As if the harm of the next hour had been dealt already, each with the window that it will have.

    A treatment whose medic will drop gives nothing, and keeps anyone else from that wound.
    """
    broken = [replace(wound, treatment=None, treated=True) for wound in who.wounds if will_break(wound)]
    if broken:
        who = who.with_wounds(broken)
    if who.afflictions:
        who = harmed(who, who.now + HORIZON)
    return who


def will_break(wound: Wound) -> bool:
    return wound.treatment is not None and wound.treatment.breaks is not None


def is_in_danger(who: Condition) -> bool:
    """They are dying, or an affliction will have them so."""
    return foreseen(who).status == "dying"


def without_afflictions(who: Condition) -> Condition:
    """With none of their own, and no medic about to drop from one."""
    mended = [
        replace(wound, treatment=replace(wound.treatment, breaks=None)) for wound in who.wounds if wound.treatment
    ]
    return replace(who.with_wounds(mended), afflictions=())
