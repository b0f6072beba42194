"""The choice of who gives first aid."""

from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition
from gm_companion.rules.lace.first_aid import Method, methods
from gm_companion.rules.time_grades import typed


class Medic(NamedTuple):
    character: Character
    label: str  # "1 Anna (3m)"
    is_trained: bool
    is_free: bool


def medics_for(present: Present, patient: Character, *, cauterising: bool) -> list[Medic]:
    """Everyone: first those who know this kind of first aid, and of them those who could start now."""
    medics = [_medic(present, character, cauterising) for character in present.campaign.cast]
    return sorted(medics, key=lambda each: (not each.is_trained, not each.is_free, each.character.id == patient.id))


def _medic(present: Present, character: Character, cauterising: bool) -> Medic:
    known = methods(character.sheet, cauterising)
    hindrance = _hindrance(character, present.condition(character.id))
    label = f"{character.number} {character.name}"
    if note := hindrance or _speed(known):
        label += f" ({note})"
    return Medic(character, label, bool(known), not hindrance)


def _hindrance(character: Character, medic: Condition) -> str:
    if medic.status != "standing":
        return STATUS_WORDS[medic.status]
    if medic.task:
        return "busy"
    if not character.available:
        return "unavailable"
    return ""


def _speed(known: list[Method]) -> str:
    if not known:
        return ""
    quickest = known[0]
    if quickest.singles_only:
        return f"{typed(quickest.seconds)}, Singles"
    return typed(quickest.seconds)
