"""A condition to its baseline, and back."""

from collections.abc import Callable, Container
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.tables.baselines import (
    Baseline,
    OldAffliction,
    OldBout,
    OldDoom,
    OldEffect,
    OldTask,
    OldTie,
    OldWound,
)
from gm_companion.rules.lace.condition import Affliction, Bout, Condition, Doom, Effect, Task
from gm_companion.rules.lace.wounds import Blow, Treatment, Wound
from gm_companion.rules.text import plain

Kind = TypeVar("Kind", bound=Struct)


def _copied_as(kind: type[Kind], source: Struct, **more: Any) -> Kind:
    """A struct of another kind, with the fields that the two have in common."""
    shared = _shared_fields(kind, type(source))
    return kind(**{name: getattr(source, name) for name in shared} | more)


@cache
def _shared_fields(kind: type[Struct], other: type[Struct]) -> tuple[str, ...]:
    return tuple(name for name in kind.__struct_fields__ if name in other.__struct_fields__)


def baseline_of(who: Condition, struck_at: Callable[[str], int]) -> Baseline:
    return Baseline(
        who.id,
        who.sheet.max_hp - who.hp,
        who.sheet.max_fatigue - who.fatigue,
        who.sheet.max_drive - who.drive,
        who.dead,
        tuple(_old_wound(wound, struck_at(wound.id)) for wound in who.wounds),
        OldDoom(*who.felled) if who.felled else None,
        OldDoom(*who.due) if who.due else None,
        _copied_as(OldTask, who.task) if who.task else None,
        who.cooldown_ends,
        who.resting_since,
        _old_ties(who),
        _copied_as(OldBout, who.bout) if who.bout else None,
        tuple(_copied_as(OldEffect, effect) for effect in who.effects),
        tuple(_copied_as(OldAffliction, each, when=struck_at(each.id)) for each in who.afflictions),
    )


def _old_ties(who: Condition) -> tuple[OldTie, ...]:
    """Named as on the sheet, so that the file doesn't depend on how names are compared."""
    spelled = {plain(tie.name): tie.name for tie in who.sheet.ties}
    return tuple(OldTie(spelled.get(key, key), level) for key, level in dict(who.tie_levels).items())


def _old_wound(wound: Wound, when: int) -> OldWound:
    old = _copied_as(OldWound, wound, when=when, **wound.blow._asdict())
    aid = wound.treatment
    if not aid:
        return old
    return replace(old, aid_ends=aid.ends, aid_heals=aid.heals, medic=aid.medic, aid_breaks=aid.breaks)


def resumed(unhurt: Condition, old: Baseline, cast: Container[str]) -> Condition:
    hp = min(unhurt.hp, unhurt.hp - old.hp_lost)
    if not old.felled:  # A smaller sheet kills nobody in hindsight.
        hp = max(1, hp)
    who = replace(
        unhurt,
        hp=hp,
        wounds=tuple(map(_wound, old.wounds)),
        felled=_doom(old.felled),
        due=_doom(old.due),
        dead=old.dead,
        task=_copied_as(Task, old.task) if old.task else None,
        cooldown_ends=old.cooldown_ends,
        resting_since=old.resting_since,
        tie_levels=tuple((plain(tie.name), tie.level) for tie in old.ties),
        bout=_copied_as(Bout, old.bout) if old.bout and old.bout.foe in cast else None,
        effects=tuple(_copied_as(Effect, effect) for effect in old.effects),
        afflictions=tuple(_copied_as(Affliction, each) for each in old.afflictions),
    )
    return who.gaining("fatigue", -old.fatigue_spent).gaining("drive", -old.drive_spent)


def _doom(old: OldDoom | None) -> Doom | None:
    return Doom(old.play, old.wound, old.bleed) if old else None


def _wound(old: OldWound) -> Wound:
    aid = None if old.aid_ends is None else Treatment(old.aid_ends, old.aid_heals, old.medic, old.aid_breaks)
    return _copied_as(Wound, old, blow=Blow(old.grade, old.location, old.cause), treatment=aid)
