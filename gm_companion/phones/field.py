"""What a referee's page draws. It is an allow-list: a field that isn't copied here can't reach a phone."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present, as_numbered
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.crew import is_fallen_extra, is_npc
from gm_companion.campaign.queries.outlook import hindrances
from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.records import Character
from gm_companion.features.field.patient_rows import treatment_name
from gm_companion.phones.permit import halted_by
from gm_companion.phones.veil import handle, shown
from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.afflictions import coming_death
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Wound


class Pace(NamedTuple):
    """How the timeline stood to real time."""

    real: int  # Milliseconds, as `Timeline.real`.
    speed: int


class Countdown:
    """A length of time that is worked out as each reply is written, so what holds it needn't be built again."""

    def __init__(self, present: Present, pace: Pace, clock: Clock, ends: int) -> None:
        self._left = present.until(ends, clock)
        self._since = pace.real
        self._speed = 0 if present.is_stopped(clock) else pace.speed

    def seconds_at(self, real: int) -> float:
        return max(0, self._left - (real - self._since) * self._speed) / 1000


Until = Callable[[int], Countdown]


def clock_setting(present: Present, pace: Pace, clock: Clock) -> tuple[int, int]:
    """It stays the same for as long as the countdowns made on this clock stay right."""
    if present.is_stopped(clock):
        return 0, present.play_on(clock)
    return pace.speed, present.play_on(clock) - present.moment.at


def character_row(present: Present, pace: Pace, character: Character, in_doubt: bool) -> dict[str, Any]:
    who = present.condition(character.id)
    sheet = character.sheet
    until = partial(Countdown, present, pace, who.clock)
    death = coming_death(who)
    abilities = (*sheet.abilities, *catalogue_of(present.campaign).racial(sheet))
    return {
        "id": handle(character.id),
        "number": character.number,
        "name": shown(character.name),
        "place": shown(character.place),
        "scene": who.scene,
        "hidden": character.hidden,
        "npc": is_npc(character),
        "fallen": is_fallen_extra(present, character),
        "doubt": in_doubt,
        "medic": is_medic(sheet),
        "status": who.status,
        "hp": who.hp,
        "max_hp": sheet.max_hp,
        "fatigue": who.fatigue,
        "max_fatigue": sheet.max_fatigue,
        "drive": who.drive,
        "max_drive": sheet.max_drive,
        "running": not present.is_stopped(who.clock),
        "death_in": until(death.at) if death else None,
        "savable": who.savable,
        "hindrances": hindrances(who),
        "busy": _busy(who, until),
        "cooldown": None if who.cooldown_ends is None else until(who.cooldown_ends),
        "afflictions": [shown(each.name) for each in who.afflictions],
        "effects": [{"name": shown(each.name), "left": until(each.ends)} for each in who.in_force],
        "wounds": [_wound(wound, number, until) for number, wound in enumerate(as_numbered(who.wounds), 1)],
        "abilities": [
            {"name": shown(each.name), "seconds": each.seconds, "reaction": each.reaction} for each in abilities
        ],
    }


def _handle_of(who: str | None) -> str | None:
    return handle(who) if who else None


def _busy(who: Condition, until: Until) -> dict[str, Any] | None:
    if not who.task:
        return None
    return {"name": shown(who.task.name), "patient": _handle_of(who.task.patient), "left": until(who.task.ends)}


def _wound(wound: Wound, number: int, until: Until) -> dict[str, Any]:
    treatment = wound.treatment
    return {
        "id": wound.id,
        "number": number,
        "name": shown(str(wound.blow)),
        "severity": wound.severity,
        "bleeding": wound.bleeding,
        "treated": wound.treated,
        "aid": treatment_name(wound).lower() if wound.wants_aid else None,
        "window": until(wound.closes) if wound.wants_aid else None,
        "treatment": {"medic": _handle_of(treatment.medic), "left": until(treatment.ends)} if treatment else None,
    }


def scene_rows(present: Present, history: History) -> list[dict[str, Any]]:
    """Never with a halt's reason, which may be a real injury."""
    rows = []
    for scene in open_scenes(present):
        halt = present.halt_of(scene.id)
        whose = halted_by(history, halt) if halt else ""
        rows.append({"id": scene.id, "name": shown(scene.name), "halted": bool(halt), "halted_by": whose or None})
    return rows
