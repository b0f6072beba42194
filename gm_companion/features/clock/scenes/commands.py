"""Scenes"""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.queries.scenes import members, open_scenes, scene_name, scene_named, timers_by_scene
from gm_companion.campaign.records import Character, Go, MoveTimer, Timer, after_all_at
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.scenes.arguments import NO_SCENE, Destination, SceneName
from gm_companion.features.clock.scenes.views import scenes_data, scenes_text
from gm_companion.features.clock.timer_commands import TIMER
from gm_companion.features.clock.timers import timer_words
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Clause, Name
from gm_companion.language.kinds.names import Several, near_name
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace.facts import Move
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import MOST_NAMED, counted, listed, plain


@command("scene", Destination(), Maybe(Several()), When(), example="scene Ford Odile,Guy")
def scene(call: Call, name: str, people: list[Character] | None = None, at: int | None = None) -> str:
    """Put people in a scene, which is made if it is new, or take them out with `none`. Their countdowns carry on, and
    stop while that scene is halted. A medic and their patient move together. A new name of several words needs
    quotes."""
    if not people:
        return _make_empty(call, name)
    at = call.dated(at)
    where = destination(call, name)
    there = scene_name(call.campaign, where) or "no scene"
    moving = [who for who in people if call.then(who, at).scene != where]
    if not moving and not call.changes:
        return f"{_names(people)}: in {there} already{call.when(at)}."
    call.put(*(Move(id=call.new_id(), at=at, who=who.id, scene=where) for who in moving))
    message = f"{_names(people)}: in {there}{call.when(at)}."
    if since := [who for who in people if call.present.condition(who.id).scene != where]:
        message += f" Moved on since: {_names(since)}."
    if where and call.present.halt_of(where) and len(since) < len(people):
        message += f" {there} is HALTED, so their countdowns stop."
    return message


def _make_empty(call: Call, name: str) -> str:
    if name == NO_SCENE or any(plain(who.name) == plain(name) for who in call.campaign.everyone):
        raise Refusal("Give the scene and then who is in it, as in: scene Ford Odile,Guy")
    where = destination(call, name)
    there = scene_name(call.campaign, where)
    if not call.changes:
        return f"{there} is a scene already."
    return f"Nobody is in {there} yet."


def destination(call: Call, name: str) -> str | None:
    """The id of the scene with this name, which is made or opened again if need be."""
    if name == NO_SCENE:
        return None
    found = scene_named(call.campaign, name)
    if found and found.closed:
        call.put(replace(found, closed=False))
        call.remarks.append(f"{found.name} is open again.")
    if found:
        return found.id
    remark = f"{name} is a new scene."
    if near := near_name(name, open_scenes(call.present)):
        remark += f" If you meant {near.name}, undo this."
    call.remarks.append(remark)
    made = Scene(call.new_id(), name)
    call.put(made)
    return made.id


def _names(people: Sequence[Character]) -> str:
    return listed([who.name for who in people], most=MOST_NAMED)


@command("scene timer", TIMER, Clause("to", Destination(), needed=True), When(), example="scene timer Fuse to Ford")
def move_timer(call: Call, timer: Timer, name: str, at: int | None = None) -> str:
    """Move a timer to a scene, or to `none`. It keeps the time that it had left."""
    if timer.real:
        raise Refusal(f"{timer.name} is a real timer, which ignores every halt, so it is in no scene.")
    at = call.dated(at)
    where = destination(call, name)
    if call.campaign.timer_clock(timer, until=after_all_at(at)).scene != where:
        call.put(MoveTimer(id=call.new_id(), at=at, timer=timer.id, scene=where))
    there = scene_name(call.campaign, where) or "no scene"
    return f"Timer {timer.name}: in {there}{call.when(at)}. {timer_words(call.present, timer)}."


@command("scene rename", SceneName(), Clause("to", Name(), needed=True), example="scene rename Ford to Bridge")
def rename_scene(call: Call, scene: Scene, name: str) -> str:
    """Give a scene another name."""
    if plain(name) == NO_SCENE:
        raise Refusal("A scene can't be called “none”, which takes people out of theirs.")
    namesake = scene_named(call.campaign, name)
    if namesake and namesake.id != scene.id:
        kind = "closed scene" if namesake.closed else "scene"
        raise Refusal(f"There is a {kind} called {namesake.name} already.")
    call.put(replace(scene, name=name))
    return f"{scene.name} is now called {name}."


@command("scene close", SceneName(), example="scene close Ford")
def close_scene(call: Call, scene: Scene) -> str:
    """Close a scene that is over. Its halt ends, and its people and timers are no longer in any scene. Putting someone
    in it opens it again."""
    if scene not in open_scenes(call.present):
        return f"{scene.name} is closed already."
    people = members(call.present).get(scene.id, [])
    was_halted = call.present.halt_of(scene.id)
    close(call, [scene], call.dated(None))
    message = f"{scene.name} is closed."
    if people:
        message += f" In no scene now: {_names(people)}."
    if was_halted:
        message += " Its halt is over."
    return message


def close(call: Call, scenes: Sequence[Scene], at: int) -> None:
    people = members(call.present)
    timers = timers_by_scene(call.present)
    for each in scenes:
        call.put(*(Move(id=call.new_id(), at=at, who=who.id) for who in people.get(each.id, ())))
        call.put(*(MoveTimer(id=call.new_id(), at=at, timer=timer.id) for timer in timers.get(each.id, ())))
        if call.present.halt_of(each.id):
            call.put(Go(id=call.new_id(), at=at, scene=each.id))
        call.put(replace(each, closed=True))


def close_all(call: Call) -> list[str]:
    """At an event's end, so that nobody starts the next in last month's halted scene. Gives what to say."""
    scenes = open_scenes(call.present)
    if not scenes:
        return []
    close(call, scenes, call.now)
    return [f"Closed {counted(len(scenes), 'scene')}: {listed([each.name for each in scenes], most=MOST_NAMED)}."]


@command("show scenes")
def show_scenes(call: Call) -> str:
    """Every open scene, in the order made: whether it is halted, and who is in it."""
    return call.answer(scenes_text(call.present), {"scenes": scenes_data(call.present)})
