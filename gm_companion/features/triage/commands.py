"""Triage"""

from typing import Literal

from msgspec.structs import replace

from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.queries.triage import settings, walk_between
from gm_companion.campaign.records import Character
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.campaign.tables.triage import Triage, Walk
from gm_companion.features.triage.arguments import USUAL, TwoScenes, WalkTime
from gm_companion.features.triage.brief import brief_of, tag_of
from gm_companion.features.triage.planning import plan_answer, sitting
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Job
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Clause
from gm_companion.language.kinds.names import Who
from gm_companion.rules.lace.condition import STATUS_WORDS
from gm_companion.rules.lace.facts import Move
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import spoken
from gm_companion.rules.triage.foresight import is_in_danger


@command("plan", about=Subject.FIELD)
def plan(call: Call) -> str:
    """Work out which medic should treat which wound, in what order and with what Drive, and who can't be saved. It
    saves the most players' characters, then the most NPCs, and then spends the least Drive. It starts nothing."""
    return _plan(call)


def _plan(call: Call, lead: str = "") -> str:
    """`lead`: what the reply says before the plan."""
    call.effect = Job(plan_answer, (brief_of(call.present), sitting(call.history), lead))
    if lead:
        return lead
    return call.answer("Working out the plan…", {"query": "plan"})


@command("plan first", Maybe(Who()), example="plan first Odile")
def plan_first(call: Call, who: Character | None = None) -> str:
    """Have the plan save someone before anyone else, and say what that costs. With no name, nobody is put first."""
    if not who:
        _keep(call, replace(settings(call.campaign), first=None, wound=None))
        return _plan(call, "Nobody is put first.")
    patient = call.then(who)
    if not is_in_danger(patient):
        raise Refusal(f"{who.name} is {STATUS_WORDS[patient.status]}, and the plan is only for the dying.")
    if not patient.wounds:
        raise Refusal(f"{who.name} has no wound to treat. Only dispelling the affliction would help.")
    wound = max(patient.wounds, key=lambda each: each.closes)
    _keep(call, replace(settings(call.campaign), first=who.id, wound=wound.id))
    return _plan(call, f"{tag_of(who)} goes first.")


@command("plan walk", WalkTime(), Clause("between", TwoScenes()), example="plan walk 30s")
def plan_walk(call: Call, seconds: int | Literal["usual"], scenes: tuple[Scene, Scene] | None = None) -> str:
    """Set how long a medic needs to get from one patient to the next, or 0 for no time. Name two scenes to set the walk
    between those, and give `usual` as the time to take that back."""
    if scenes:
        return _set_walk_between(call, seconds, *scenes)
    if seconds == USUAL:
        raise Refusal("Say which scenes are to have the usual walk, as in: plan walk usual between Gate Ford")
    _keep(call, replace(settings(call.campaign), walk=seconds))
    return f"The plan allows {_allowed(seconds)} for walking between patients."


def _set_walk_between(call: Call, seconds: int | Literal["usual"], one: Scene, other: Scene) -> str:
    known = [walk for walk in call.campaign.tables["walks"].values() if walk.ends == {one.id, other.id}]
    call.drop(*known)
    if seconds != USUAL:
        walk = known[0] if known else Walk(call.new_id(), one.id, other.id, seconds)
        call.put(replace(walk, seconds=seconds))
    allowed = _allowed(walk_between(call.campaign, one.id, other.id))
    return f"The plan allows {allowed} for the walk between {one.name} and {other.name}."


def _allowed(seconds: int) -> str:
    return spoken(seconds) if seconds else "no time"


@command("plan send", Who(), Clause("to", Who(), needed=True), example="plan send Guy to Odile")
def plan_send(call: Call, medic: Character, patient: Character) -> str:
    """A medic sets out for a patient in another scene. They join that scene, and the plan counts their walk down."""
    at = call.dated(None)
    walker = call.then(medic, at)
    there = call.then(patient, at).scene
    if walker.scene == there:
        return f"{tag_of(medic)} has no other scene to walk to, and can start on {tag_of(patient)}."
    walker.require_standing(False, "walk")
    if walker.task and walker.task.patient:
        raise Refusal(f"{medic.name} is still {walker.task.name}. Wait for that, or stop it first.")
    seconds = walk_between(call.campaign, walker.scene, there)
    call.record(Move, medic, at, scene=there, walk=seconds)
    message = f"{tag_of(medic)} sets out for {tag_of(patient)} in {scene_name(call.campaign, there) or 'no scene'}"
    return f"{message}{call.when(at)}, which takes {_allowed(seconds)}."


def _keep(call: Call, told: Triage) -> None:
    """The defaults need no record."""
    if told == Triage():
        call.drop(told)
    else:
        call.put(told)
