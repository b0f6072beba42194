"""Scenes and their halts, as words and as JSON. A halt's reason is in them, so none of this is for players."""

from typing import Any

from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.scenes import (
    all_scenes,
    halted_scenes,
    members,
    open_scenes,
    scene_name,
    timers_by_scene,
)
from gm_companion.rules.clock import GAME
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import MINUTE, countdown

MOST_NAMED = 12
REMIND_EVERY = 10 * MINUTE * 1000


def scene_title(present: Present, scene: str | None) -> str:
    """Its name; but a name may give the plot away, so only its number while players can see the window."""
    if scene is None:
        return "No scene"
    if not present.secrets_hidden:
        return scene_name(present.campaign, scene)
    numbers = {each.id: number for number, each in enumerate(all_scenes(present.campaign), 1)}
    return f"Scene {numbers.get(scene, '')}"


def halt_words(present: Present, halt: Stoppage) -> str:
    """`halted 3:10, for a twisted ankle`. The reason is left out while players can see the window."""
    words = f"halted {countdown((present.moment.at - halt.at) // 1000)}"
    if halt.reason and not present.secrets_hidden:
        words += f", for {halt.reason}"
    return words


def still_halted(present: Present) -> str:
    """`Ford is still halted.`; nothing if no scene is."""
    names = [scene.name for scene, _ in halted_scenes(present)]
    if not names:
        return ""
    verb = "is" if len(names) == 1 else "are"
    return f"{listed(names)} {verb} still halted."


def halts_changed(before: Present, after: Present) -> list[str]:
    """What to say when a correction or an undo has halted or resumed the game, or a scene."""
    said = []
    for scene, name in [(None, "Play"), *((each.id, each.name) for each in all_scenes(after.campaign))]:
        is_halted = after.halt_of(scene) is not None
        if is_halted != (before.halt_of(scene) is not None):
            state = "HALTED" if is_halted else "running"
            said.append(f"{name} is {state} now.")
    return said


def reminders_due(present: Present, halt: Stoppage) -> int:
    """How many times the referee should have been reminded of it. Time counts while the rest of the game goes on."""
    played = present.play_on(GAME) - present.campaign.clocks.game.play_at(halt.at)
    return min(played, present.moment.at - halt.at) // REMIND_EVERY


def scenes_data(present: Present) -> list[dict[str, Any]]:
    people = members(present)
    timers = timers_by_scene(present)
    found = []
    for scene in open_scenes(present):
        halt = present.halt_of(scene.id)
        data: dict[str, Any] = {
            "name": scene.name,
            "halted": halt is not None,
            "members": [who.name for who in people.get(scene.id, ())],
            "timers": [timer.name for timer in timers.get(scene.id, ())],
            "since": None,
            "reason": None,
        }
        if halt:
            data["since"] = present.moment.local(halt.at).isoformat(timespec="seconds")
        if halt and halt.reason and not present.secrets_hidden:
            data["reason"] = halt.reason
        found.append(data)
    return found


def scenes_text(present: Present) -> str:
    people = members(present)
    timers = timers_by_scene(present)
    lines = []
    for scene in open_scenes(present):
        state = "stopped with the game" if present.halted else "running"
        if halt := present.halt_of(scene.id):
            state = halt_words(present, halt)
        names = [who.name for who in people.get(scene.id, ())]
        names += [f"the timer {timer.name}" for timer in timers.get(scene.id, ())]
        lines.append(f"{scene.name} ({state}): {listed(names, most=MOST_NAMED) or 'nobody'}.")
    return "\n".join(lines) or "There are no scenes. Make one by putting people in it, as in: scene Ford Odile,Guy"
