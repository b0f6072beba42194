"""Small forms for scenes and halts. With no scene, a halt is the whole game's."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.scenes import scene_named
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.commands import go, halt
from gm_companion.features.clock.scenes import commands
from gm_companion.features.field.casualties import places_in_use
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt, as_when, minutes_ago, typed_time
from gm_companion.ui.widgets.inputs import as_is

USUAL_REASONS = ("", "a real injury", "a passer-by", "a rules query", "broken kit")


def ask_halt(parent: QWidget, controller: Controller, scene: Scene | None) -> None:
    def request(reason: str, *times: str) -> Request:
        start, end = (as_when(time).replace(" ", "") for time in times)
        span = f"{start}..{end}" if end else start
        return halt.request(scene, as_typed(span), reason or None)

    fields = {
        "For": as_is(USUAL_REASONS),
        "Halted from": [("now", "now"), *minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)],
        "Until": [("it is still halted", ""), ("just now", "now"), *minutes_ago(1, 2, 3, 4, 5, 10)],
    }
    Prompt(parent, controller, f"Halt {_name(controller, scene)}", fields, request)


def ask_go(parent: QWidget, controller: Controller, scene: Scene | None) -> None:
    fields = {"Play resumed": minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15)}
    title = f"Resume {_name(controller, scene)}, reported late"
    Prompt(parent, controller, title, fields, lambda when: go.request(scene, typed_time(when)))


def ask_new_scene(parent: QWidget, controller: Controller, people: Sequence[Character] = ()) -> None:
    """It can be named by mouse alone: by its number, or for a place where someone lies."""
    campaign = controller.present.campaign
    numbered = (f"Scene {number}" for number in range(1, len(campaign.scenes) + 2))
    free = next(name for name in numbered if not scene_named(campaign, name))
    fields = {"Name": as_is([free, *places_in_use(controller.present)])}
    Prompt(parent, controller, "A new scene", fields, lambda name: commands.scene.request(name, list(people) or None))


def ask_scene_name(parent: QWidget, controller: Controller, scene: Scene) -> None:
    fields = {"Name": as_is([scene.name, *places_in_use(controller.present)])}
    Prompt(parent, controller, "Rename the scene", fields, partial(commands.rename_scene.request, scene))


def _name(controller: Controller, scene: Scene | None) -> str:
    if not scene:
        return "the game"
    if controller.present.secrets_hidden:
        return "the scene"
    return scene.name
