"""The scenes that there are, who is in each, and which are halted."""

from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character, Timer, entered
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.rules.clock import Clock
from gm_companion.rules.text import plain


def all_scenes(campaign: Campaign) -> list[Scene]:
    """In the order made."""
    return sorted(campaign.scenes.values(), key=lambda scene: entered(scene.id))


def open_scenes(present: Present) -> list[Scene]:
    """In the order made. A closed one is among them if a late report has left it halted, or someone in it."""
    scenes = all_scenes(present.campaign)
    if not any(scene.closed for scene in scenes):
        return scenes
    in_use = {*members(present), *timers_by_scene(present)}
    return [scene for scene in scenes if not scene.closed or scene.id in in_use or present.halt_of(scene.id)]


def halted_scenes(present: Present) -> list[tuple[Scene, Stoppage]]:
    """Those with a halt of their own in force."""
    halts = ((scene, present.halt_of(scene.id)) for scene in all_scenes(present.campaign))
    return [(scene, halt) for scene, halt in halts if halt]


def members(present: Present) -> dict[str | None, list[Character]]:
    """By the id of each scene that has any, in order of number. Those in none are under None."""
    conditions = present.campaign.conditions
    found: dict[str | None, list[Character]] = {}
    for who in present.campaign.cast:
        found.setdefault(conditions.clock(who.id).scene, []).append(who)
    return found


def timers_by_scene(present: Present) -> dict[str | None, list[Timer]]:
    """Those that are still running."""
    found: dict[str | None, list[Timer]] = {}
    for timer in present.campaign.timers.values():
        if present.timer_left(timer):
            found.setdefault(present.timer_clock(timer).scene, []).append(timer)
    return found


def scene_name(campaign: Campaign, scene: str | None) -> str:
    """Nothing, for no scene."""
    found = campaign.scenes.get(scene or "")
    return found.name if found else ""


def scene_named(campaign: Campaign, name: str) -> Scene | None:
    """Whether it is open or closed."""
    return next((scene for scene in all_scenes(campaign) if plain(scene.name) == plain(name)), None)


def halt_note(present: Present, clock: Clock) -> str:
    """`Ford halted`, for a countdown whose scene is; otherwise nothing."""
    if clock.scene and present.halt_of(clock.scene):
        return f"{scene_name(present.campaign, clock.scene)} halted"
    return ""
